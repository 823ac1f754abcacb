"""Reads a follow-up that adds to a champion's totals, or takes from them."""

from dataclasses import dataclass

from rulespal.games.snippsnapper.scoring import CARD_COST
from rulespal.referee.reading.story import Mention, Span, Story
from rulespal.referee.totals import Total
from rulespal.referee.wording import figure, whose


@dataclass(frozen=True)
class Adjustment:
    player: str
    points: int
    told: Mention


def read_adjustment(story: Story) -> Adjustment | None:
    """One player's overlooked cards or points: "Bo never deducted 2 cards", "add 15 for Ann"."""
    first = Span(each for each in story if not each.clause.sentence.turn)
    later = Span(each for each in story if each.clause.sentence.turn)
    if not first.has("winner", "win") or first.has("battle", "card", "out", "suited"):
        return None
    people = later.all("person")  # in "I forgot Bo's", the writer only keeps the score
    players = {each.value for each in people if each.word != "i"} or {each.value for each in people}
    numbers = [each for each in later.all("number") if not each.counts("period")]
    if len(players) != 1 or len(numbers) != 1 or later.has("revised", "total"):
        return None
    [number] = numbers
    points = _change(number, later)
    if not points:
        return None
    number.used = True
    return Adjustment(players.pop(), points, number)


def _change(number: Mention, words: Span) -> int:
    value = number.number or 0
    if words.has("twice"):
        return 0
    overlooked = words.has("not", "overlooked", "correction")
    if words.has("lose", "deduction"):
        due = overlooked or number.clause.opener.isa("lose", "deduction")
        return -abs(value) * (CARD_COST if number.counts("card") else 1) if due else 0
    if number.counts("card", "battle") and value < CARD_COST:
        return 0
    adds = any(each.word.startswith("add") for each in number.before(3)) or number.next.isa("more")
    return value if adds or (overlooked and words.has("battle", "card")) else 0


def adjusted(totals: tuple[Total, ...], change: Adjustment, story: Story) -> tuple[Total, ...]:
    """The totals with the change made, which must be to one of them."""
    if all(each.player != change.player for each in totals):
        story.unexplained.append(change.told)
    story.assume(f"The {figure(change.points)} was missing from {whose(change.player)} total.")
    return tuple(
        Total(each.player, (*each.points, change.points)) if each.player == change.player else each
        for each in totals
    )
