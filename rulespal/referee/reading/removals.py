"""A follow-up that takes a card out of what was told."""

from rulespal.referee.reading.edits import is_same, strike
from rulespal.referee.reading.story import Ask, Mention

TAKES_AWAY = ("without", "ignore", "remove", "forget", "no", "scratch", "scrap", "delete", "minus")
_PARTS_WITH = ("rid of", "shot of", "away", "down", "drop", "dropped", "dump", "dumped", "removed")


def take_away(values: list[Mention], olds: list[Mention], ask: Ask) -> bool:
    """Apply "and without the 5?", "ignore the 5", "there is no 5" and "if the 5 was gone"."""
    if not values or values[0].unit or not _is_taken_away(values[0], olds, ask):
        return False
    if len(values) > 1 and not all(each.isa("repeated") for each in values):
        return False
    meant = [old for old in olds if is_same(old, values[0]) and not old.unit and not old.count]
    if len(meant) != len(values) or meant[0].negated:
        return False
    for each in (
        *meant,
        *values,
        *values[0].before(1).all("verb"),
        *values[0].after(3).all("name"),
    ):
        strike(each)
    return True


def _is_taken_away(card: Mention, olds: list[Mention], ask: Ask) -> bool:
    """Where a score is asked for, a card that is parted with no longer counts."""
    before = card.prev
    if before.word in TAKES_AWAY or (card.next.isa("be") and _is_elsewhere(card.next.next)):
        return True
    if card.after(3).has("not") and card.after(3).first("allowed").word == "count":
        return True
    if _is_an_outsiders(card, olds):
        return ask is Ask.SCORE
    if before.word == "take" and card.next.word in ("out", "away", "off"):
        return ask is Ask.SCORE
    parts = before.isa("discard", "lose") or before.word.endswith(_PARTS_WITH)
    return ask is Ask.SCORE and parts and not card.negated and not card.after(2).has("on", "for")


def _is_an_outsiders(card: Mention, olds: list[Mention]) -> bool:
    """As in "the 5 is Ida's" or "the 5 belongs to Ida", where she has nothing else."""
    owner = card.after(3).first("person")
    belongs = card.next.isa("belong") or (card.next.isa("be") and owner.isa("possessive"))
    return belongs and bool(owner) and not any(owner.value in old.players for old in olds)


def _is_elsewhere(word: Mention) -> bool:
    """What follows "the 5 is": "gone", "not mine", "on a different pile"."""
    if word.word == "not":
        return word.next.word in ("there", "mine", "his", "hers") and not word.after(4).has("piece")
    return word.word == "gone" or (
        word.isa("on", "in") and word.next.word in ("different", "another")
    )
