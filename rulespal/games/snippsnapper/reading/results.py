"""Reads the end of a game: who went out, what each player has, and the card on the table."""

from dataclasses import replace

from rulespal.games.snippsnapper.reading.captures import doubtful, without_their_sum
from rulespal.games.snippsnapper.reading.going_out import goes_out, going_out_sentences
from rulespal.games.snippsnapper.reading.holders import holders
from rulespal.games.snippsnapper.reading.holdings import Holding
from rulespal.games.snippsnapper.reading.table_card import (
    is_counted_in,
    is_on_the_table,
    says_the_table_is_included,
)
from rulespal.games.snippsnapper.situations import Result
from rulespal.referee.reading.story import Clause, Mention, Sentence, Story
from rulespal.referee.situation import MAX_CARDS


def read_results(story: Story) -> tuple[list[Result], int | None]:
    """Each player's result, and the points on the table's battle card."""
    holdings, table_card = _gather(story)
    _copy_like_results(holdings, story)
    _settle_who_went_out(holdings, story)
    _settle_empty_piles(holdings, story)
    _check_figures(holdings, story)
    _repeat_shared_values(holdings, story)
    results = [holding.result(player) for player, holding in holdings.items()]
    if not any(each.went_out for each in results):
        return results, table_card
    if says_the_table_is_included(story, table_card):
        return results, 0
    if table_card is None and _gives_final_figures(holdings, story):
        story.assume("The points of whoever went out include the battle card from the table.")
        return results, 0
    return results, table_card


def _gather(story: Story) -> tuple[dict[str, Holding], int | None]:
    holdings: dict[str, Holding] = {}
    table_card = None
    finishers = {each.player for each in story if goes_out(each) and not each.negated}
    for mention in story:
        if mention.used or _adds_nothing(mention):
            mention.used = True
        elif is_on_the_table(mention):
            mention.used, table_card = True, mention.number
        else:
            for player in holders(mention, finishers, story):
                holding = holdings.get(player, Holding())
                holding.note(mention)
                if holding != Holding():
                    holdings[player] = holding
    return holdings, table_card


def _copy_like_results(holdings: dict[str, Holding], story: Story) -> None:
    """One result for two players: "Bo has the same as Ann"."""
    for same in story.all("same"):
        model = same.next.next
        if not same.next.isa("as") or model.value not in holdings or same.player in holdings:
            continue
        holdings[same.player] = replace(holdings[model.value], went_out=False)
        if len(model.clause.subjects) > 1:
            story.misread.append(same)


def _adds_nothing(mention: Mention) -> bool:
    is_a_reason = mention.clause.has("because") and not mention.isa("out")
    if is_a_reason or _is_already_counted(mention) or _is_lost(mention):
        return True
    return mention.isa("number") and (_is_disputed(mention) or _is_pooled(mention))


def _is_disputed(number: Mention) -> bool:
    """A score that somebody has worked out, and that is in question: "Bo put down 35"."""
    clause = number.clause
    if number.counts("card", "battle") or clause.has("battle", "capture", "win", "table"):
        return False
    return number.before(4).until("number", "person", "colon").has("written")


def _is_pooled(number: Mention) -> bool:
    """Cards that are no one player's: "the rest hold 9 cards between them"."""
    return number.counts("card") and number.clause.has("others") and number.after(4).has("pooled")


def _is_already_counted(number: Mention) -> bool:
    """A part of a figure that was given before: "that includes the 15"."""
    if not number.isa("number") or not number.clause.has("include") or number.before(3).has("be"):
        return False
    if number.owner or number.article == "the":
        return True
    cue = number.before(4).until("be").first("include")
    return bool(cue) and not cue.isa("total")


def _is_lost(mention: Mention) -> bool:
    """The battle card of a broken spell, which nobody captured: "the 15 fizzled"."""
    if not mention.isa("number", "battle") or mention.counts("card"):
        return False
    if mention.counts("point") and mention.prev.isa("lose", "minus"):
        return False  # a penalty in points
    sequel = mention.after(5, across=True).until("number")
    if sequel.has("but") and sequel.affirms("broken"):
        return True
    held = mention.clause.has("win", "capture", "hand", "left", "have")
    return not held and mention.clause.sentence.affirms("broken")


def _settle_who_went_out(holdings: dict[str, Holding], story: Story) -> None:
    """A what-if overrides whoever was said to go out. Having the table's card also tells."""
    cues = [each for each in story.all("out") if not each.negated and goes_out(each)]
    if cues and cues[-1].proposed:
        for player, holding in holdings.items():
            holding.went_out = player == cues[-1].player
    if not any(each.went_out or each.cards_left == 0 for each in holdings.values()):
        takers = {each.player for each in story.all("table") if is_counted_in(each)}
        for player in takers.intersection(holdings):
            holdings[player].went_out = holdings[player].cards_left is None


def _settle_empty_piles(holdings: dict[str, Holding], story: Story) -> None:
    """No battle cards, told sideways: "nobody has a monster", "only the one in the centre"."""
    nobody_won = any(
        each.negated and each.clause.has("nobody") for each in story.all("battle", "capture", "win")
    )
    table = story.first("table")
    just_the_table = table.before(7).has("just") or table.after(4, across=True).has("just")
    for holding in holdings.values():
        if nobody_won or (holding.went_out and just_the_table):
            holding.capture()


def _check_figures(holdings: dict[str, Holding], story: Story) -> None:
    """Have the referee ask about figures that disagree, or that a penalty may have changed."""
    endings = going_out_sentences(story)
    for holding in holdings.values():
        if holding.figures:
            holding.figures = without_their_sum(holding.figures)
            story.unexplained += doubtful(holding.figures, holding.battles)
        if holding.went_out and holding.cards_left:
            story.unexplained += [each for each in holding.counts if _is_as_late(each, endings)]
    # A card that goes out is a player with its name.
    story.misread += [each for each in story.all("power", "spell") if each.next.isa("out")]
    for claim in story.claims:
        if _tells_of_a_penalty(claim):
            story.unexplained += claim.counting("point")


def _tells_of_a_penalty(claim: Clause) -> bool:
    """What a battle card's penalty says, and not what the cards in hand cost."""
    if claim.has("hand", "left", "each"):
        return False
    return claim.sentence.has("penalty") and claim.has("card", "lose")


def _is_as_late(count: Mention, endings: set[Sentence]) -> bool:
    """Cards in hand that no follow-up or what-if about going out has overtaken."""
    turn = count.clause.sentence.turn
    return not any(each.turn > turn or each.has("if") for each in endings)


def _repeat_shared_values(holdings: dict[str, Holding], story: Story) -> None:
    """One value for several battle cards: "3 monsters, 15 apiece"."""
    for holding in holdings.values():
        values, battles = holding.figures or [], holding.battles or 0
        if len(values) != 1 or not _is_said_of_each(values[0]):
            continue
        if battles > MAX_CARDS:
            story.unexplained += values
        elif battles > 1:
            holding.figures = values * battles


def _is_said_of_each(number: Mention) -> bool:
    if (
        number.prev.isa("of")
        and number.prev.prev.word == "cards"
        and not number.clause.has("total")
    ):
        return True  # "2 cards of 15"
    return number.after(2).has("each") or number.before(3).has("each", "all", "both")


def _gives_final_figures(holdings: dict[str, Holding], story: Story) -> bool:
    """Figures from after the table was cleared: a score sheet with 0 cards left, or a total."""
    if story.has("table", "before"):
        return False
    on_a_sheet = any(each.cards_left == 0 and each.figures for each in holdings.values())
    return (on_a_sheet and len(holdings) > 1) or _gives_a_final_total(story)


def _gives_a_final_total(story: Story) -> bool:
    """A total told along with going out: "Bo is out, 85 overall"."""
    endings = {each for each in going_out_sentences(story) if not each.question}
    return any(
        each.clause.has("total") and each.clause.sentence in endings for each in story.all("number")
    )
