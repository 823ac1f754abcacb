"""Checks that the points given are every player's whole score, and given once."""

from rulespal.games.snack_attack.scoring import ROUNDS
from rulespal.referee.reading.story import Mention, Sentence, Story
from rulespal.referee.totals import Totals


def gaps(story: Story, totals: Totals) -> list[Mention]:
    """Signs of scores missing or mixed up: a player with none, or with more Rounds than another."""
    lengths = {len(each.points) for each in totals if each.points}
    if lengths and (max(lengths) > ROUNDS or (len(lengths) > 1 and min(lengths) > 1)):
        return story.all("number")
    scored = {each.player for each in totals}
    names = (each for each in story.all("name") if each.value not in scored)
    return [each for each in names if each.prev.isa("both") or each.clause.denies("sum", "score")]


def without_repeats(points: list[Mention]) -> list[Mention]:
    """Leave out one Round's points where totals that include that Round are given too."""
    sentences = dict.fromkeys(each.clause.sentence for each in points)
    totalled = {each for each in sentences if each.has("total") and each.has("after")}
    reached = max(map(_round_named, totalled), default=0)
    repeats = {each for each in sentences if 0 < _round_named(each) <= reached} - totalled
    for number in points:
        number.used |= number.clause.sentence in repeats
    return [each for each in points if each.clause.sentence not in repeats]


def is_one_round_only(story: Story, totals: Totals) -> bool:
    """The points are those of the second Round, with nothing said of the first."""
    if story.has("total", "after", "scores") or story.table.rounds:
        return False
    places = [each for each in story.everything.all("nth") if each.counts("round")]
    within = any(each.number == 2 and each.before(2).has("in") for each in places)
    last = any(each.number == ROUNDS for each in places)
    return within and last and all(len(each.points) == 1 for each in totals)


def _round_named(sentence: Sentence) -> int:
    """The first Round that a sentence names, or 0."""
    numbers = (each for each in sentence.all("nth", "number") if each.counts("round"))
    return next((each.number or 0 for each in numbers), 0)
