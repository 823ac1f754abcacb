"""Reads what a story says of the cards that are still to come."""

from rulespal.games.snippsnapper.situations import SPELL, Play, Word
from rulespal.referee.reading.story import Ask, Mention, Story


def asks_for_a_number(story: Story) -> bool:
    """As in "which number follows?", but not "which colour and number?"."""
    if not story.has("suited") or story.question.has("colour", "word"):
        return False
    numbers = [each for each in story.question or story if each.word == "number"]
    return any(each.prev.isa("what") or each.prev.word == "next" for each in numbers)


def words_to_come(story: Story) -> set[Mention]:
    """The word that names the card asked for: "what do I need for Snurre?"."""
    if story.ask is not Ask.NEXT:
        return set()
    asked = story.question.first("what").index
    return {each for each in story.question.all("spell") if each.index > asked}


def _place_asked_for(story: Story) -> int | None:
    """The card that is asked for, by its word or its place: "the 4th card", "the last card"."""
    if story.ask is not Ask.NEXT:
        return None
    for word in words_to_come(story):
        return SPELL.index(Word(word.value)) + 1
    asked = story.question.first("what").after(8).until("suited", "power", "after", "on", "if")
    if asked.first("last").next.isa("card"):
        return len(SPELL)
    return min(asked.first("nth").number or 0, len(SPELL))


def untold_plays(place: int | None, told: int, story: Story) -> list[Play]:
    """The cards up to the one that is asked for, or a sixth that somebody wants to add."""
    if place is None:
        if _place_asked_for(story):
            story.misread += story.question.all("last")
        return []
    last = place + told - 1
    if asked := _place_asked_for(story):
        return [Play(fits=True)] * (asked - last - 1)
    sixths = [each for each in story.all("nth") if each.number == last + 1 and each.proposed]
    if last == len(SPELL) and sixths:
        return [Play(player=sixths[0].player, fits=True)]
    return []
