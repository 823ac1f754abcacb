"""Finds the sidebars of a page, and moves each to the end of the section that it interrupts."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from rulespal.importing.pieces import Piece
from rulespal.importing.printed.lines import commonest
from rulespal.importing.printed.order import Stack

_PROSE_WORDS = 12
_NEAR, _IN_LINE = 3, 0.4  # ems
_NARROW = 0.6  # of a column's width


class Run(NamedTuple):
    """Pieces that are read together."""

    pieces: list[Piece]
    is_sidebar: bool = False


def find_sidebars(ordered: list[Stack], headed: Collection[Stack]) -> set[Stack]:
    """A sidebar has a heading and stands out of line, and after it the text goes on with none.

    `headed` are the stacks that open with a heading.
    """
    if not ordered:
        return set()
    body = commonest((_style(stack), stack.words) for stack in ordered)
    main = {stack for stack in ordered if _style(stack) == body}
    found: set[Stack] = set()
    for start, stack in enumerate(ordered):
        if stack not in headed:
            continue
        block = _block(ordered[start:], headed)
        rest = ordered[start + len(block) :]
        if not rest or rest[0] in headed or rest[0] not in main:
            continue
        others = [each for each in main if each not in block]
        leading = [a for a, b in pairwise(ordered) if a in headed and a is not stack and b in main]
        if _stands_apart(block, rest[0], others) and (
            any(_goes_on(before, rest[0]) for before in ordered[:start])
            or (start and all(_style(each, 0) != _style(stack, 0) for each in leading))
        ):
            found.update(block)
    return found


def with_sidebars_deferred(runs: Iterable[Run]) -> list[Piece]:
    pieces: list[Piece] = []
    waiting: list[Piece] = []
    for run in runs:
        if run.is_sidebar:
            waiting += run.pieces
            continue
        for piece in run.pieces:
            if piece.kind == "heading":
                pieces += _no_higher(waiting, piece.depth)
                waiting = []
            pieces.append(piece)
    return pieces + waiting


def _no_higher(sidebars: list[Piece], rank: int) -> Iterator[Piece]:
    """A sidebar is never the parent of the section after it."""
    for piece in sidebars:
        if piece.kind == "heading":
            piece.depth = max(piece.depth, rank)
        yield piece


def _style(stack: Stack, position: int = -1) -> tuple[str, int]:
    line = stack.lines[position]
    return line.face.font, round(line.size * 2)


def _block(stacks: list[Stack], headed: Collection[Stack]) -> list[Stack]:
    """A heading, and the text of one style that stands close under it."""
    block = stacks[:1]
    for stack in stacks[1:]:
        gap, size = block[-1].gap_to(stack), stack.lines[0].size
        if stack in headed or gap is None or gap > size * _NEAR:
            break
        if block[1:] and (_style(stack) != _style(block[1]) or _is_narrow(block[1:], stack)):
            break
        block.append(stack)
    return block


def _stands_apart(block: list[Stack], after: Stack, main: list[Stack]) -> bool:
    """Whether a heading and its text are in no column of the page, and unlike the text after."""
    heading, reach = block[0], after.lines[0].size * _IN_LINE
    left = min(stack.left for stack in block)
    centred = abs(heading.left + heading.right - after.left - after.right) < reach * 5
    return (
        sum(stack.words for stack in block) > _PROSE_WORDS
        and not any(abs(stack.left - left) < reach for stack in main)
        and not (centred and abs(heading.left - block[-1].left) > reach)
        and (
            _style(block[-1]) != _style(after)
            or (_is_narrow(block, after) and any(map(heading.is_beside, main)))
        )
    )


def _is_narrow(block: list[Stack], other: Stack) -> bool:
    width = max(stack.right for stack in block) - min(stack.left for stack in block)
    return width < (other.right - other.left) * _NARROW


def _goes_on(before: Stack, after: Stack) -> bool:
    gap, size = before.gap_to(after), after.lines[0].size
    return gap is not None and gap < size * _NEAR and abs(before.left - after.left) < size * 2
