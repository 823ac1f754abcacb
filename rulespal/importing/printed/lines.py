"""A line of type, and how lines stand to each other."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rulespal.importing import markers
from rulespal.importing.pieces import Box

T = TypeVar("T", bound=Hashable)


class Face(NamedTuple):
    """How letters look, apart from their size."""

    font: str = ""
    bold: bool = False
    colour: int = 0


UNKNOWN_FACE = Face()  # of what OCR reads


@dataclass(slots=True)
class Line:
    """Lengths are in points, measured with the text upright and downward from the top."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    box: Box
    face: Face = UNKNOWN_FACE  # of most of its letters
    uniform: bool = True  # all its words have that face
    lead: int = 0  # letters at its start that are set off from the rest
    cells: tuple[str, ...] = ()  # its parts, where wide gaps divide it
    turn: int = 0  # quarter turns from the page's main direction

    @property
    def top(self) -> float:
        return self.baseline - self.size * 0.8

    def overlaps(self, other: "Line") -> bool:
        """Whether one is at least partly above the other."""
        return self.turn == other.turn and self.left < other.right and other.left < self.right


def commonest(weighted: Iterable[tuple[T, int]]) -> T:
    counts: Counter[T] = Counter()
    for value, weight in weighted:
        counts[value] += weight
    return counts.most_common(1)[0][0]


def around(a: Box, b: Box) -> Box:
    return Box(
        a.page,
        min(a.left, b.left),
        min(a.top, b.top),
        max(a.right, b.right),
        max(a.bottom, b.bottom),
    )


def without_overprint(lines: list[Line]) -> list[Line]:
    """Shadows and outlines are made by printing a line twice."""
    seen: dict[str, list[Line]] = {}
    kept = []
    for line in lines:
        twins = seen.setdefault(line.text, [])
        near = line.size / 2
        if not any(
            abs(twin.left - line.left) < near and abs(twin.baseline - line.baseline) < near
            for twin in twins[-20:]
        ):
            twins.append(line)
            kept.append(line)
    return kept


def with_markers_attached(lines: list[Line]) -> list[Line]:
    """Join each bullet, number or drop capital that stands apart to the line on its right."""
    alone = [line for line in lines if markers.ALONE.fullmatch(line.text)]
    others = [line for line in lines if not markers.ALONE.fullmatch(line.text)]
    attached = set()
    for marker in alone:
        reach = 3 if len(marker.text) > 2 else 1.6
        kerned = marker.right - max(marker.size * 0.1, 1)
        right = [line for line in others if kerned < line.left < marker.right + line.size * reach]
        level = [line for line in right if abs(line.baseline - marker.baseline) < line.size * 0.45]
        if opening := _opened_by(marker, right):
            opening.text = marker.text + opening.text
            opening.box = around(opening.box, marker.box)
        elif level:
            _attach(marker, min(level, key=lambda line: line.left))
        else:
            continue
        attached.add(id(marker))
    return [line for line in lines if id(line) not in attached]


def _opened_by(capital: Line, right: list[Line]) -> Line | None:
    """The line whose first word a drop capital begins."""
    beside = [line for line in right if capital.top < line.baseline <= capital.baseline + 1]
    first = min(beside, key=lambda line: line.baseline, default=None)
    is_capital = len(capital.text) == 1 and capital.text.isupper()
    if first and is_capital and capital.size > first.size * 1.8 and first.text[0].islower():
        return first
    return None


def _attach(marker: Line, line: Line) -> None:
    label = marker.text
    if label.isalpha() and not line.text[0].islower():
        label += "."
    line.text = f"{label} {line.text}"
    line.lead += len(label) + 1 if line.lead else 0
    line.cells = line.cells and (label, *line.cells)
    line.left = marker.left
    line.box = around(line.box, marker.box)
