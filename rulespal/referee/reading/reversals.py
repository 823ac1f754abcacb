"""Corrections of what is no card or amount: a place in order, a deed, or having any at all."""

from rulespal.referee.reading.edits import MOST_EDITS, strike
from rulespal.referee.reading.story import Mention, Span


def reverse_details(told: Span, said: Span) -> None:
    if said.has("correction", "variation"):
        _change_a_place(told, said)
        for state in said.all("adjective")[:MOST_EDITS]:
            _deny(state, told)
    for word in said.all("nothing"):
        if word.prev.word in ("has", "had") and word.word == "none" and not word.next.isa("left"):
            word.kinds, word.number = frozenset(["number"]), 0
            word.negated = word.prev.negated = False
            word.clause.changed()
    said.changed()


def _change_a_place(told: Span, said: Span) -> None:
    """Apply "it was the second card" where just one card was given its place."""
    new = said.first("nth")
    if not new.unit or not new.prev.isa("be", "as") or said.has("number", "piece"):
        return
    olds = [each for each in told.all("nth") if each.unit == new.unit]
    if len(olds) == 1:
        olds[0].number = new.number
        strike(new)


def _deny(state: Mention, told: Span) -> None:
    """Apply "it isn't sealed" where just one thing was said to be."""
    olds = [each for each in told.all("adjective") if each.kinds == state.kinds]
    if len(olds) == 1 and state.negated and not olds[0].negated:
        strike(olds[0])
