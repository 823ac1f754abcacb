"""What every reader hands to the outliner: headings, paragraphs, list items and table rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from rulespal.rulebook import Block

CELL_GAP = " | "


class Box(NamedTuple):
    """A line's place on a page, in shares of the page's width and height from its top left."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class Span(NamedTuple):
    """A printed line, and where in its piece's text it starts."""

    start: int
    box: Box


@dataclass(slots=True)
class Piece:
    text: str
    kind: Literal["heading", "paragraph", "quote", "item", "header", "row"] = "paragraph"
    depth: int = 0  # a heading's rank, lowest for the top; an item's nesting
    marker: str = ""  # an item's number or letter
    cells: tuple[str, ...] = ()
    bold: int = 0  # how many letters at its start are emphasised
    spans: list[Span] = field(default_factory=list)

    @classmethod
    def row(cls, cells: Sequence[str], *, header: bool = False) -> Self:
        text = CELL_GAP.join(cell for cell in cells if cell)
        return cls(text, "header" if header else "row", cells=tuple(cells))

    def block(self, *, quotes_are_readings: bool = False) -> Block:
        if self.kind in ("item", "header", "row"):
            return Block(self.text, self.kind, self.marker, self.depth, self.cells)
        reading = quotes_are_readings and self.kind == "quote"
        return Block(self.text, "reading" if reading else "paragraph")
