"""Reads who last ate candy, and so starts the game."""

from rulespal.games.snack_attack.situations import Card
from rulespal.referee.reading.story import Mention, Story


def is_candy(word: Mention) -> bool:
    """Something to eat, which "a sweet" is if it is eaten or dated."""
    eaten = word.value == Card.SWEET and word.clause.has("eat", "ago")
    return word.isa("candy") or eaten


def candy_eater(story: Story) -> str | None:
    """The one player who ate candy, or the latest of several, with no scores to weigh."""
    candy = [each for each in story.all("candy", "flavor") if is_candy(each)]
    if not candy or any(map(_may_be_points, story.all("number"))):
        return None
    eating = (*candy, *story.all("eat"), *story.all("ago"))
    clauses = [each.clause for each in eating if each.clause.subjects and not each.negated]
    eaters = {each.subjects[0] for each in clauses}
    if len(eaters) == 1:
        return eaters.pop()
    times = {each.player: each.value for each in story.all("ago") if not each.negated}
    if not eaters or set(times) != eaters:
        return None
    latest = [player for player, time in times.items() if time == min(times.values())]
    return latest[0] if len(latest) == 1 else None


def _may_be_points(number: Mention) -> bool:
    return number.word != "one" and not number.clause.has("candy", "eat")
