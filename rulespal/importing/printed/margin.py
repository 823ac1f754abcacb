"""Finds the few words that stand to the left of a paragraph, level with its first line."""

from collections.abc import Iterator
from typing import NamedTuple

from rulespal.importing.printed.lines import Line
from rulespal.importing.printed.order import Stack
from rulespal.importing.sentences import is_finished

_NAME_WORDS = 8
_LEVEL, _CLEAR, _FARTHEST = 0.6, 4, 12  # ems
_MOST_STACKS = 200  # a page with more is a map or a chart


class Note(NamedTuple):
    name: Stack
    text: Stack
    beside: Line  # the first of its paragraph
    is_listed: bool = False  # another such pair is in line with it


def margin_notes(starts: dict[Stack, list[Line]]) -> Iterator[Note]:
    """`starts` has the first line of each paragraph, for each of a page's stacks."""
    if len(starts) > _MOST_STACKS:
        return
    prose = [stack for stack in starts if stack.words > _NAME_WORDS]
    notes = [
        note
        for name in starts
        if _is_name(name) and _is_clear(name, prose) and (note := _note(name, prose, starts))
    ]
    for note in notes:
        listed = any(
            other.name is not note.name
            and abs(other.name.left - note.name.left) < 1
            and abs(other.beside.left - note.beside.left) < 1
            for other in notes
        )
        yield note._replace(is_listed=listed)


def heads_a_table(stack: Stack, notes: list[Note], stacks: list[Stack]) -> bool:
    """Whether a short line is over a table's texts, and level with one over their names."""
    if any(stack is note.name for note in notes):
        return False
    return stack.words <= _NAME_WORDS and any(
        _is_over(other, note.name) and other is not stack and other.is_beside(stack)
        for note in notes
        if note.is_listed and _is_over(stack, note.text)
        for other in stacks
    )


def _is_over(head: Stack, cell: Stack) -> bool:
    gap = head.gap_to(cell)
    return gap is not None and gap < head.lines[0].size * _CLEAR


def _is_name(stack: Stack) -> bool:
    first, last = stack.lines[0], stack.lines[-1]
    opens = first.text[0].isupper() and len(first.text) > 2
    return stack.words <= _NAME_WORDS and opens and not (first.cells or is_finished(last.text))


def _is_clear(name: Stack, prose: list[Stack]) -> bool:
    """A heading in a column has text under it, as one in a margin has not."""
    return not any(
        name.left < stack.right
        and stack.left < name.right
        and stack.bottom > name.top
        and name.distance_to(stack) < name.lines[0].size * _CLEAR
        for stack in prose
    )


def _note(name: Stack, prose: list[Stack], starts: dict[Stack, list[Line]]) -> Note | None:
    first = name.lines[0]
    level = (
        Note(name, stack, line)
        for stack in prose
        for line in starts[stack]
        if 0 < stack.left - name.right < line.size * _FARTHEST
        and line.turn == first.turn
        and not (line.cells or line.text[0].islower())
        and min(abs(line.baseline - first.baseline), abs(line.top - first.top)) < line.size * _LEVEL
    )
    return min(level, key=lambda note: note.text.left, default=None)
