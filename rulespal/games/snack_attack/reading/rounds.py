"""Reads how a Round is set up, who starts it, and whether it is over."""

from rulespal.games.snack_attack.reading.candy import candy_eater, is_candy
from rulespal.games.snack_attack.reading.standings import is_one_round_only, without_repeats
from rulespal.games.snack_attack.situations import RoundEnd, SetUp, Start
from rulespal.referee.reading.starts import proposed_starter
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.tallies import (
    is_points,
    periods_played,
    players_present,
    read_totals,
    with_everyone,
)


def read_set_up(story: Story) -> SetUp | None:
    if story.ask is not Ask.LEGAL or story.question.has("how-many") or _is_under_way(story):
        return None
    Span(story.all("piece")).use()
    if _tells_the_direction(story):
        story.use()
        return SetUp(to_the_left=not story.affirms("rightward"))
    dealt = Span(filter(_is_dealt, story.all("number")))
    dealt.use()
    players = players_present(story) or (2 if story.affirms("duel") else None)
    dishes = _dishes_set_out(story, players)
    if players == dishes:
        Span(each.prev for each in story.all("each") if each.prev.number == 1).use()
    if _tells_of_a_claim(story) or not (dealt or _lays_the_table(story, players, dishes)):
        return None
    return SetUp(players, dishes, dealt.last("number").number)


def _is_under_way(story: Story) -> bool:
    """Tells of a Round being played: "Bo holds more than Ann", "Ann ditched a Sour"."""
    if story.has("unclaimed") and story.has("finish", "draw", "discard"):
        return True
    if story.has("have") and story.has("than"):
        return True
    return story.has("piece", "claim", "discard") and not _counts_the_table(story)


def _dishes_set_out(story: Story, players: int | None) -> int | None:
    dishes = story.count_of("dish") or _listed_dishes(story)
    Span(each for each in story.all("number") if not each.unit and each.number == dishes).use()
    if _is_the_whole_box(story):
        dishes = None if story.has("leftward") else story.last("quantifier").number
        story.unexplained += story.counting("dish") if dishes is None else []
    elif dishes and any(map(_is_per_player, story.all("dish"))):
        story.unexplained += [] if players else story.counting("dish")
        dishes *= players or 1
    return dishes


def _listed_dishes(story: Story) -> int | None:
    """A count of dishes without its noun: "bowls used: 4", "we laid out 4"."""
    bare = (each for each in reversed(story.all("number", "quantifier")) if not each.unit)
    return next((each.number for each in bare if _is_set_out(each)), None)


def _is_set_out(number: Mention) -> bool:
    if number.prev.isa("colon"):
        return number.before(3).has("dish")
    return number.prev.isa("setup") or (number.prev.isa("all") and number.next.word == "out")


def _is_per_player(dish: Mention) -> bool:
    """So many for each player: "2 bowls apiece", but not "2 bowls, each gets 3 cards"."""
    each = dish.next
    return (
        each.isa("each") and not each.next.isa("number", "verb") and not each.after(3).has("card")
    )


def _is_the_whole_box(story: Story) -> bool:
    """Counts the dishes there were to choose from: the 4 of "3 of the 4 bowls"."""
    return any(each.prev.isa("of") and each.prev.prev.number for each in story.counting("dish"))


def _tells_of_a_claim(story: Story) -> bool:
    """A dish is claimed, as against "3 cards taken"."""
    claims = (each for each in story.all("claim") if not each.after(2).has("card"))
    return any(not each.prev.isa("card") for each in claims)


def _counts_the_table(story: Story) -> bool:
    """Counts dishes or players for their own sake: "we laid out 5 bowls"."""
    if story.counting("dish") and story.has("setup"):
        return True
    return bool(story.counting("dish", "player")) and not story.has("move", "flavor")


def _tells_the_direction(story: Story) -> bool:
    """Says which way play passes: "turns went clockwise"."""
    if story.has("rightward"):
        return True
    return story.has("leftward") and story.has("then", "go", "skip") and not story.has("number")


def _is_dealt(number: Mention) -> bool:
    """The size of a starting hand: "Bo dealt 7", "7 cards apiece"."""
    if number.counts("player", "dish"):
        return False
    if number.counts("card"):
        return number.clause.has("deal", "start", "each", "all", "setup")
    heading = number.before(4) if number.prev.isa("colon") else Span()
    return not number.unit and (number.clause.has("deal") or heading.has("card", "hand"))


def _lays_the_table(story: Story, players: int | None, dishes: int | None) -> bool:
    """Gives the players or dishes as a set-up, and not in passing: "we began with 5 bowls"."""
    if players is None:
        return dishes is not None and story.has("setup", "start", "play", "unclaimed")
    return dishes is not None or not story.has("draw", "card")


def read_start(story: Story) -> Start | None:
    starter = proposed_starter(story)
    if story.ask is not Ask.STARTER and (not starter or _tells_of_cards(story)):
        return None
    periods_played(story)  # accounts for the Round's number, so that it isn't taken for points
    if eater := candy_eater(story):
        story.use()
        return Start(starter, ate_candy=eater)
    points = without_repeats([each for each in story.all("number") if is_points(each)])
    if not points and not story.table.rounds:
        return Start(starter) if starter and _is_a_later_round(story) else None
    totals = with_everyone(story, read_totals(story, points))
    return Start(starter, () if is_one_round_only(story, totals) else totals)


def _tells_of_cards(story: Story) -> bool:
    return any(not each.negated and not is_candy(each) for each in story.all("piece"))


def _is_a_later_round(story: Story) -> bool:
    later = any(each.counts("round") and each.number != 1 for each in story.all("nth"))
    return later and not story.has("play", "dish")


def read_round_end(story: Story) -> RoundEnd | None:
    if _wants_to_end_early(story):
        story.use()
        return RoundEnd(1, ending=True)
    if story.ask is not Ask.OVER or not story.has("dish", "claim", "unclaimed"):
        return None
    story.use()
    for number in story.all("number", "one"):
        if number.clause.has("unclaimed", "left") or number.clause.denies("claim"):
            return RoundEnd(number.number)
    if not story.has("past", "now", "we", "just", "number", "be"):  # asked in general
        return None
    return RoundEnd(0 if _all_are_claimed(story) else None)


def _wants_to_end_early(story: Story) -> bool:
    """Proposes to stop with a dish to go: "a bowl is untaken, may Bo end the Round?"."""
    if story.ask is not Ask.LEGAL or story.has("piece") or not story.affirms("unclaimed"):
        return False
    return any(each.proposed and each.after(2).has("round") for each in story.all("finish"))


def _all_are_claimed(story: Story) -> bool:
    """No dish is left: "Bo bagged the final bowl"."""
    claims = (each for each in story.all("claim") if not each.negated)
    return any(each.clause.has("all", "last", "both") for each in claims)
