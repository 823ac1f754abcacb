"""From the lines of printed pages to pieces: headings, paragraphs, rows and captions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulespal.importing import markers
from rulespal.importing.headings import could_be_title
from rulespal.importing.pieces import Piece
from rulespal.importing.printed.furniture import without_furniture
from rulespal.importing.printed.lines import (
    Line,
    commonest,
    with_markers_attached,
    without_overprint,
)
from rulespal.importing.printed.order import Stack, in_reading_order, stacked
from rulespal.importing.printed.paragraphs import Spelling, as_piece, is_row, paragraphs
from rulespal.importing.sentences import is_closed, is_dangling, is_finished

_LARGER = 1.12  # than the body text, for a heading
_MUCH_LARGER = 1.4
_FIGURE_LABEL = re.compile(r"(illustration|figure|fig\.|diagram|рис\.) ?\w{1,2}", re.IGNORECASE)


@dataclass
class _Paragraph:
    piece: Piece
    lines: list[Line]


def lay_out(pages: list[list[Line]]) -> list[Piece]:
    pages = without_furniture([without_overprint(lines) for lines in pages])
    pages = [with_markers_attached(lines) for lines in pages]
    everything = [line for lines in pages for line in lines]
    if not everything:
        return []
    spelling, body = Spelling(everything), _body_size(everything)
    pieces = [piece for lines in pages if lines for piece in _Page(lines, body, spelling).pieces()]
    return _rejoined(pieces, spelling)


def _body_size(lines: list[Line]) -> float:
    return commonest((round(line.size * 2) / 2, len(line.text)) for line in lines)


class _Page:
    def __init__(self, lines: list[Line], body: float, spelling: Spelling) -> None:
        self._scanned = not lines[0].face.font
        full = sum(len(line.text) for line in lines) > 600
        self._body = _body_size(lines) if self._scanned or full else body
        self._rank_by = self._body if self._scanned else body
        self._stacks = stacked([line for line in lines if re.search(r"\w", line.text)])
        self._paragraphs = {
            stack: [_Paragraph(as_piece(part, spelling), part) for part in paragraphs(stack)]
            for stack in self._stacks
        }

    def pieces(self) -> Iterator[Piece]:
        for stack in self._stacks:
            self._find_headings(stack)
        labels = [stack for stack in self._stacks if self._is_label(stack)]
        flow = [stack for stack in self._stacks if stack not in labels]
        for stack in in_reading_order(flow, trust_file=not self._scanned):
            yield from self._stack_pieces(stack)
            for label in [label for label in labels if _nearest(label, flow) is stack]:
                yield from self._caption(label)
        if not flow:
            yield from (piece for label in labels for piece in self._caption(label))

    def _under(self, stack: Stack, reach: float) -> list[Stack]:
        gaps = {other: gap for other in self._stacks if (gap := stack.gap_to(other)) is not None}
        return sorted((other for other in gaps if gaps[other] < reach), key=gaps.__getitem__)

    def _find_headings(self, stack: Stack) -> None:
        parts = self._paragraphs[stack]
        for position, part in enumerate(parts):
            if not could_be_title(part.piece.text) or len(part.lines) > 3 or is_row(part.lines[0]):
                continue
            line = part.lines[0]
            following = parts[position + 1 :] or [
                paragraph
                for other in self._under(stack, self._body * 4)[:1]
                for paragraph in self._paragraphs[other]
            ]
            if self._is_heading(part, following[0] if following else None):
                part.piece.kind = "heading"
                part.piece.depth = -round(line.size / self._rank_by * 12) * 2 - line.text.isupper()

    def _is_heading(self, part: _Paragraph, below: _Paragraph | None) -> bool:
        line = part.lines[0]
        scale = line.size / self._body
        if scale >= _MUCH_LARGER:
            return True
        if below is None or scale < 0.93:
            return False
        under = below.lines[0]
        if scale >= _LARGER and line.size > under.size * 1.05:
            return True
        set_off = line.face.bold or line.face.colour != under.face.colour
        prose = (
            below.piece.words > 6
            or is_closed(below.piece.text)
            or markers.starts_marked(under.text)
        )
        return (
            all(each.uniform for each in part.lines)
            and (set_off or (line.face.font != under.face.font and "talic" not in line.face.font))
            and (line.face != under.face or not under.uniform)
            and prose
            and not (part.piece.text.endswith((":", "!")) and part.piece.words > 4)
        )

    def _is_label(self, stack: Stack) -> bool:
        """Whether these are a few words by a picture, and no part of the running text."""
        parts = self._paragraphs[stack]
        if stack.words > 12 or any(
            part.piece.kind == "heading"
            or is_closed(part.piece.text)
            or is_dangling(part.piece.text)
            or is_row(part.lines[0])
            or markers.starts_marked(part.piece.text)
            for part in parts
        ):
            return False
        size = stack.lines[0].size
        return not any(
            abs(other.left - stack.left) < size * 1.5
            and other.words > 12
            and size > other.lines[0].size * 0.95
            and any(
                gap is not None and gap < size * 2.5
                for gap in (stack.gap_to(other), other.gap_to(stack))
            )
            for other in self._stacks
        )

    def _caption(self, stack: Stack) -> Iterator[Piece]:
        first, *rest = (part.piece for part in self._paragraphs[stack])
        for piece in rest:
            first.extend(piece)
        if re.search(r"[^\W\d]{3}", first.text) and not _FIGURE_LABEL.fullmatch(first.text):
            first.kind = "caption"
            yield first

    def _stack_pieces(self, stack: Stack) -> Iterator[Piece]:
        for part in self._paragraphs[stack]:
            if is_row(part.lines[0]):
                row = Piece.row(part.lines[0].cells)
                row.spans = part.piece.spans
                yield row
            elif re.search(r"\w\w", part.piece.text):
                yield part.piece


def _nearest(label: Stack, flow: list[Stack]) -> Stack:
    def distance(stack: Stack) -> float:
        across = max(stack.left - label.right, label.left - stack.right, 0)
        return across + max(stack.top - label.bottom, (label.top - stack.bottom) / 2, 0)

    return min(flow, key=distance)


def _rejoined(pieces: list[Piece], spelling: Spelling) -> list[Piece]:
    """Join the halves of each sentence that a column's end, a picture or a sidebar parted."""
    whole: list[Piece] = []
    for piece in pieces:
        if piece.kind == "row" and (not whole or whole[-1].kind not in ("row", "header")):
            piece.kind = "header"
        if piece.kind in ("paragraph", "caption") and (start := _start_of(piece, whole)):
            spelling.join(start, piece)
        else:
            whole.append(piece)
    return whole


def _start_of(piece: Piece, earlier: list[Piece]) -> Piece | None:
    if markers.starts_marked(piece.text):
        return None
    flow = [each for each in earlier[-20:] if each.kind != "caption"]
    lower = piece.text[0].islower()
    for each in reversed(flow[-6 if lower and piece.kind == "paragraph" else -1 :]):
        if each.kind != "paragraph" or is_closed(each.text):
            continue
        if piece.kind == "caption":
            return each if lower and each.text.endswith("-") else None
        runs_on = (
            each.page != piece.page
            and each.words > 12
            and is_finished(piece.text)
            and not piece.bold
        )
        if (lower and (each is flow[-1] or each.words > 5)) or is_dangling(each.text) or runs_on:
            return each
    return None
