"""Gathers a page's lines into stacks, and puts the stacks in reading order.

A file usually holds its text in the order meant, so that order stands unless the page
contradicts it: nothing is read before what is above it, or beside it on the left.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from rulespal.importing.printed.lines import Line
from rulespal.importing.printed.tables import ROW_PITCH

_MOST_STACKS = 400  # a page with more is a map or a chart, and keeps the file's order
_LABEL_WORDS = 6
_WIDE = 0.7  # of the page: text as wide as this is in no column
_WIDEST_LEADING = 2.6


@dataclass(eq=False)
class Stack:
    """Lines of one size, each close under the one before."""

    lines: list[Line]

    @cached_property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @cached_property
    def words(self) -> int:
        return sum(len(line.text.split()) for line in self.lines)

    @property
    def top(self) -> float:
        return self.lines[0].top

    @property
    def bottom(self) -> float:
        return self.lines[-1].baseline

    def is_beside(self, other: "Stack") -> bool:
        return min(self.bottom, other.bottom) > max(self.top, other.top)

    def distance_to(self, other: "Stack") -> float:
        across = max(other.left - self.right, self.left - other.right, 0)
        return across + max(other.top - self.bottom, self.top - other.bottom, 0)

    def gap_to(self, below: "Stack") -> float | None:
        """How far under this one another starts, or None if it is not under it."""
        shared = min(self.right, below.right) - max(self.left, below.left)
        under = below.lines[0].baseline > self.bottom and below.lines[0].turn == self.lines[0].turn
        return below.top - self.bottom if under and shared > 0 else None


def stacked(lines: list[Line]) -> list[Stack]:
    reach = max(_usual_leading(lines) * 1.2, 1.75)
    stacks: list[Stack] = []
    for line in lines:
        recent = reversed(stacks[-12:])
        if stack := next((s for s in recent if _is_under(s.lines[-1], line, reach)), None):
            stack.lines.append(line)
        else:
            stacks.append(Stack([line]))
    return stacks


def _usual_leading(lines: list[Line]) -> float:
    """From one line to the next within a sentence, in ems."""
    steps = [
        (line.baseline - above.baseline) / line.size
        for above, line in pairwise(lines)
        if line.text[0].islower() and _is_under(above, line, _WIDEST_LEADING)
    ]
    return median(steps) if steps else 0


def _is_under(above: Line, line: Line, reach: float) -> bool:
    small, large = sorted((above.size, line.size))
    reach = ROW_PITCH if above.cells and line.cells else reach
    return (
        small * 0.5 < line.baseline - above.baseline < small * reach
        and large < small * 1.14
        and above.overlaps(line)
    )


def opens_columns(heading: Stack, stacks: list[Stack]) -> bool:
    """Whether a column starts right under a heading, and another level with it on the right."""
    size = heading.lines[0].size
    tops = [stack for stack in stacks if 0 < stack.top - heading.bottom < size * 2]
    return any(
        other.left > first.right and abs(other.lines[0].baseline - first.lines[0].baseline) < 1
        for first in tops
        if heading.gap_to(first) is not None
        for other in tops
    )


def in_reading_order(stacks: list[Stack], *, trust_file: bool) -> list[Stack]:
    upright = [stack for stack in stacks if not stack.lines[0].turn]
    if len(upright) > _MOST_STACKS:
        return stacks
    width = max((s.right for s in upright), default=0) - min((s.left for s in upright), default=0)
    waiting = {stack: {a for a in upright if _precedes(a, stack, width)} for stack in upright}
    successor = dict(pairwise(upright)) if trust_file else {}
    ordered: list[Stack] = []
    while waiting:
        fewest = min(map(len, waiting.values()))
        ready = [stack for stack, earlier in waiting.items() if len(earlier) == fewest]
        last = ordered[-1] if ordered else None
        if last and (text := successor.get(last)) and text in waiting and _heads(last, text):
            ready = [text]
        ordered.append(_next(last, ready, successor))
        del waiting[ordered[-1]]
        for earlier in waiting.values():
            earlier.discard(ordered[-1])
    return ordered + [stack for stack in stacks if stack.lines[0].turn]


def _heads(heading: Stack, text: Stack) -> bool:
    """Nothing comes between a short line and the text that starts right under it."""
    gap, size = heading.gap_to(text), heading.lines[0].size
    return (
        heading.words <= _LABEL_WORDS < text.words
        and size > text.lines[0].size
        and gap is not None
        and gap < size * 2
        and abs(heading.left - text.left) < size
    )


def _precedes(a: Stack, b: Stack, page_width: float) -> bool:
    if a.bottom < b.top and a.right - a.left > page_width * _WIDE:
        return True
    shared = min(a.right, b.right) - max(a.left, b.left)
    if shared > min(a.right - a.left, b.right - b.left) * 0.25:
        return a.top < b.top
    return a.is_beside(b) and a.left < b.left


def _next(last: Stack | None, ready: list[Stack], successor: dict[Stack, Stack]) -> Stack:
    if last:
        under = {stack: gap for stack in ready if (gap := last.gap_to(stack)) is not None}
        nearest = min(under, key=lambda stack: (under[stack] // 8, stack.left), default=None)
        heads_it = (
            nearest
            and last.words <= _LABEL_WORDS
            and nearest.lines[0].size < last.lines[0].size * 1.2
        )
        if successor.get(last) in ready and not heads_it:
            return successor[last]
        if nearest:
            return nearest
    return min(ready, key=lambda stack: (stack.left // 40, stack.top))
