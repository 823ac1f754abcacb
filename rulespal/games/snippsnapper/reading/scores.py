"""Reads a question about scores: what is wanted, of whom, and the earlier games' totals."""

from rulespal.games.snippsnapper.reading.adjustments import adjusted, read_adjustment
from rulespal.games.snippsnapper.reading.championship import (
    count_the_games,
    doubt_a_single_game,
    games_left,
    pass_over_also_rans,
    yet_to_report,
)
from rulespal.games.snippsnapper.reading.going_out import goes_out, going_out_sentences
from rulespal.games.snippsnapper.reading.results import read_results
from rulespal.games.snippsnapper.situations import Result, Scores, Sum
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Story
from rulespal.referee.reading.tallies import is_points, read_totals, with_everyone
from rulespal.referee.situation import ME

_NAMELESS = (SOMEONE, "he", "she", "they")
_THIS_GAME = ("battle", "card", "out")


def read_scores(story: Story) -> Scores | None:
    overlooked = read_adjustment(story)
    champion = bool(overlooked) or _asks_for_the_champion(story)
    if not champion and story.ask is not Ask.SCORE and not _leaves_only_the_sum(story):
        return None
    count_the_games(story)
    ended = not overlooked and _tells_how_a_game_ended(story, champion)
    tallies = _tallies(story, ended)
    Span(tallies).use()
    has_results = ended or (story.has("battle", "capture") and not champion)
    results, table_card = read_results(story) if has_results else ([], None)
    has_totals = bool(tallies or (champion and story.table.rounds))
    if not results and not has_totals:
        return None
    earlier = read_totals(story, tallies) if has_totals else ()
    if overlooked:
        earlier = adjusted(earlier, overlooked, story)
    if champion and not results:
        earlier = with_everyone(story, earlier)
        doubt_a_single_game(story, earlier)
        pass_over_also_rans(story, earlier)
        scored = {each.player for each in earlier}
        story.unexplained += [each for each in yet_to_report(story) if each.value not in scored]
    Span(story.counting("period", "player")).use()
    wanted = Sum.CHAMPION if champion else _wanted(story, bool(tallies))
    player = None if champion else _whose_score(story, results)
    results = _without_bystanders(results, wanted)
    if player is None and not table_card:
        results = _without_mere_finishers(results, story)
    to_play = games_left(story) if champion else None
    return Scores(tuple(results), table_card, earlier, to_play, wanted, player)


def _asks_for_the_champion(story: Story) -> bool:
    """Who wins it all, and not who wins one battle."""
    if story.ask is Ask.SCORE and story.question.has("who") and story.question.has("winner"):
        return True
    if story.ask is not Ask.WINNER or story.question.has("prize"):
        return False
    if len(story.people) < 3 and _gives_a_result(story) and not story.has("who", "winner"):
        return False  # "I won 15 and hold 2 cards" only tells of winning
    if story.has("spell") and all(each.suit for each in story.all("number")):
        return False
    if story.has("point", "total") or (story.has("out") and len(story.all("left")) > 1):
        return True
    if story.has("suited", "spell"):
        return False
    if story.question.has("winner", "game", "total") or (
        story.has("game") and not story.has("battle", "nth", "power")
    ):
        return True
    return not story.has("power", "battle", "nth", "quicker", "both")


def _leaves_only_the_sum(story: Story) -> bool:
    """A result with a question or a quarrel, which is about its score however it is put."""
    if not _gives_a_result(story) or story.ask is Ask.STARTER:
        return False
    if (story.claims and story.has("left", "hand")) or story.question.has("score"):
        return True
    in_play = story.has("spell", "deal", "can") or (
        story.has("play") and story.has("suited", "power")
    )
    wanted = bool(story.question) or len(story.counting("card")) > 1 or len(story.people) > 2
    return wanted and not in_play and not story.question.has("finish", "on")


def _gives_a_result(story: Story) -> bool:
    """Both halves of a score: battle cards, and a count of the cards in hand."""
    if any(map(goes_out, story)) and story.has("table") and len(story.people) > 2:
        return bool(story.counting("card"))
    held = story.has("left", "hand", "hold") or any(map(goes_out, story))
    return (
        held and story.has("battle", "point", "capture") and bool(story.counting("card", "power"))
    )


def _whose_score(story: Story, results: list[Result]) -> str | None:
    """The player asked about, but not a writer who only keeps the score for others."""
    player = story.asked_about
    keeps_score = player == ME and len(results) > 2 and all(each.player != ME for each in results)
    return None if keeps_score and not story.question.first("my").next.isa("score") else player


def _tells_how_a_game_ended(story: Story, champion: bool) -> bool:
    """Cards left in hand or somebody going out, as against bare totals."""
    if story.has("hand", "hold") or story.counting("card"):
        return True
    if any(each.word != "still" or each.clause.has("number", "card") for each in story.all("left")):
        return True
    return not champion and any(map(goes_out, story))


def _tallies(story: Story, ended: bool) -> list[Mention]:
    """The numbers that are scores of earlier games."""
    numbers = [each for each in story.all("number") if is_points(each) and not each.used]
    if not ended:
        return [each for each in numbers if not each.clause.has("battle", "capture")]
    endings = going_out_sentences(story)
    return [each for each in numbers if _is_a_tally(each, each.clause.sentence in endings)]


def _is_a_tally(number: Mention, beside_going_out: bool) -> bool:
    """An earlier score among this game's figures: "before this game I stood at 80"."""
    if _belongs_to_this_game(number):
        return False
    sentence = number.clause.sentence
    lead = number.before(24, across=True).until(*_THIS_GAME, "hand")
    near = Span([*lead, *number.after(5).until("person")])
    period = near.first("period")
    if _is_an_earlier_game(period):
        return period.clause is number.clause or not sentence.has(*_THIS_GAME)
    return near.has("total") and not sentence.has(*_THIS_GAME, "table") and not beside_going_out


def _belongs_to_this_game(number: Mention) -> bool:
    """A number beside this game's cards, or further on in a list of them."""
    if number.clause.has(*_THIS_GAME, "table", "hand", "captured-points"):
        return True
    listed = number.before(3, across=True).has("number")
    return listed and number.before(8, across=True).has("battle")


def _is_an_earlier_game(period: Mention) -> bool:
    """A game with a label: "game 2", "our 2nd round"."""
    return (
        period.next.isa("nth")
        or period.prev.isa("nth", "before", "last", "number")
        or period.before(3).has("before", "earlier")
    )


def _without_bystanders(results: list[Result], wanted: Sum) -> list[Result]:
    """Leave out nameless players with no figures, and those with nothing to deduct."""
    if len(results) > 1:
        results = [
            each
            for each in results
            if each.player not in _NAMELESS or each.captured is not None or each.cards_left
        ]
    if wanted is Sum.DEDUCTION:
        return [each for each in results if not each.went_out] or results
    return results


def _without_mere_finishers(results: list[Result], story: Story) -> list[Result]:
    """Leave out a player who is only said to have gone out, unless every score is wanted."""
    if len(results) < 2 or story.question.has("all", "both", "scores", "each", "we"):
        return results
    return [each for each in results if each.captured is not None or not each.went_out]


def _wanted(story: Story, has_tallies: bool) -> Sum:
    if _asks_about_the_hand(story) or _asks_for_the_deduction(story.question):
        return Sum.DEDUCTION
    if has_tallies and story.question.has("total", "now", "on", "in", "all"):
        return Sum.TOTAL
    return Sum.POINTS


def _asks_about_the_hand(story: Story) -> bool:
    """What the cards left come to: "only the hand, please", "what will they do to the score?"."""
    if any(map(_is_just_the_hand, story.clauses)):
        return True
    if story.has("battle", "point", "capture"):
        return False
    return story.question.has("card") or story.question.first("to").next.next.isa("score")


def _is_just_the_hand(clause: Clause) -> bool:
    return clause.has("just") and clause.has("hand") and not clause.has("number", "revised", "if")


def _asks_for_the_deduction(question: Span) -> bool:
    """What comes off, and not what is left afterwards: "how much is Bo docked?"."""
    if question.has("total", "after"):
        return False
    if question.has("deduction") and not question.has("with"):
        return True
    return question.has("deduction", "lose", "penalty") and not question.has("score")
