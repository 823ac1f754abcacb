"""Reads whether the spell broke, and who played last before it did."""

from rulespal.referee.reading.story import Mention, Story

_TOLD_AFTERWARDS = 6  # how far past the break the last card may still be told


def spell_broke(story: Story) -> bool:
    return any(map(_is_a_break, story.all("broken"))) or any(
        map(_nobody_can, story.all("play", "broken", "go", "have"))
    )


def _is_a_break(verb: Mention) -> bool:
    """The spell's breaking, and no other kind: "it fizzled", but not "a tea break"."""
    if verb.after(2).has("the-spell"):
        return True
    return not verb.negated and not verb.next.isa("unknown") and verb.word != "break"


def _nobody_can(verb: Mention) -> bool:
    """A dead end: "none of us can follow"."""
    return verb.negated and verb.clause.has("nobody") and not verb.before(2).has("unknown")


def last_to_play(story: Story) -> str | None:
    for last in story.all("last"):
        if _names_the_last_player(last):
            return last.clause.last("person").value or last.player
    for after in story.all("after"):
        if after.next.isa("person") and after.clause.has("nobody"):
            return after.next.value  # "nobody could follow after Bo"
    end = max(story.first("broken").index, story.first("nobody").index) + _TOLD_AFTERWARDS
    for card in reversed(story.all("suited", "power", "spell", "card")):
        if card.index < end and _is_somebodys_play(card):
            return card.player
    return None


def _names_the_last_player(last: Mention) -> bool:
    """Somebody said to be last: "the final player was Bo"."""
    clause = last.clause
    if not clause.has("play", "card", "be", "player"):
        return False
    return bool(clause.subjects) or clause.has("person")


def _is_somebodys_play(card: Mention) -> bool:
    """A card or word with a player to it: "Bo's card", "Ann adds teal 2"."""
    if card.owner:
        return True
    return bool(card.clause.subjects) and not card.negated and not card.isa("card")
