"""Changes a mention where it stands, so that a game reads the story as if told that way."""

from dataclasses import replace

from rulespal.referee.reading.story import Mention

MOST_EDITS = 24
DEFINITE = ("the", "this")

_REVISED = frozenset(["revised"])
_NOUN_REACH = 3


def family(mention: Mention, pieces: frozenset[str]) -> str:
    """The kind of value that this is. A value stands in only for one of its own family."""
    return "number" if mention.isa("number") else min(mention.kinds & pieces, default="")


def is_same(old: Mention, new: Mention) -> bool:
    """Whether `new` names the value that `old` has: "the 7" for "green 7"."""
    if new.isa("number"):
        return old.isa("number") and old.number == new.number and new.suit in ("", old.suit)
    return old.value == new.value and not new.isa("suit")


def recalls(value: Mention, olds: list[Mention]) -> bool:
    """Whether a value only points back at an earlier one: "the 7"."""
    return value.article in DEFINITE and any(is_same(old, value) for old in olds)


def copy_onto(old: Mention, new: Mention) -> None:
    """Give `old` the value of `new`: its suit, its number, or the piece that it names."""
    if not new.isa("number", "suit"):
        old.kinds, old.value, old.suit, old.number = new.kinds, new.value, "", None
        return
    if new.isa("suit"):
        old.suit = new.value
    else:
        old.number, old.suit = new.number, new.suit or old.suit
        for noun in _counted_by(old):
            noun.count = new.number
    if not old.isa("number"):
        old.kinds = new.kinds
    if old.suit:
        old.kinds |= {"suited", "term"}


def overwrite(old: Mention, new: Mention) -> None:
    """Move the value of `new` to where `old` stands."""
    copy_onto(old, replace(new))
    strike(new)


def strike(mention: Mention) -> None:
    """Take a mention out of the story, with the noun that it counts."""
    for noun in _counted_by(mention):
        noun.kinds = _REVISED
    mention.kinds = _REVISED


def strike_value(mention: Mention) -> None:
    """Take a mention out of the story, and leave its noun."""
    mention.kinds = _REVISED


def _counted_by(number: Mention) -> list[Mention]:
    if not number.unit:
        return []
    return [noun for noun in number.after(_NOUN_REACH) if noun.kinds == number.unit]
