"""What every reader hands to the outliner: headings, paragraphs, list items and table rows."""

from bisect import bisect_right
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
    kind: Literal["heading", "paragraph", "quote", "caption", "item", "header", "row"] = "paragraph"
    depth: int = 0  # a heading's rank, lowest for the top; an item's nesting
    marker: str = ""  # an item's number or letter
    cells: tuple[str, ...] = ()
    bold: int = 0  # how many letters at its start are emphasised
    soft: bool = False  # only a line break parts it from the piece before
    number: str = ""  # a numbered rule's number
    spans: list[Span] = field(default_factory=list)

    @classmethod
    def row(cls, cells: Sequence[str], *, header: bool = False) -> Self:
        text = CELL_GAP.join(cell for cell in cells if cell)
        return cls(text, "header" if header else "row", cells=tuple(cells))

    @property
    def words(self) -> int:
        return self.text.count(" ") + 1

    @property
    def page(self) -> int | None:
        return self.spans[0].box.page if self.spans else None

    def extend(self, other: "Piece", gap: str = " ") -> None:
        """Take in the piece that carries on this one's text."""
        start = len(self.text) + len(gap)
        if other.bold and self.bold == len(self.text):
            self.bold = start + other.bold
        self.text += gap + other.text
        self.spans += [Span(start + span.start, span.box) for span in other.spans]

    def drop(self, letters: int) -> None:
        """Remove the start of the text."""
        self.text = self.text[letters:]
        self.bold = max(self.bold - letters, 0)
        self.spans = [Span(max(span.start - letters, 0), span.box) for span in self.spans]

    def boxes(self, start: int, end: int) -> list[Box]:
        """The printed lines that hold this stretch of the text."""
        first = max(bisect_right(self.spans, start, key=lambda span: span.start) - 1, 0)
        last = bisect_right(self.spans, end - 1, key=lambda span: span.start)
        return [span.box for span in self.spans[first:last]]

    def block(self, *, quotes_are_readings: bool = False) -> Block:
        if self.kind in ("item", "header", "row"):
            return Block(self.text, self.kind, self.marker, self.depth, self.cells)
        if self.kind == "caption":
            return Block(self.text, "item")
        reading = quotes_are_readings and self.kind == "quote"
        return Block(self.text, "reading" if reading else "paragraph")
