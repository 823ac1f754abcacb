"""One printed page: which of its lines are headings, running text, tables and captions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulespal.importing import headings, markers
from rulespal.importing.pieces import Piece
from rulespal.importing.printed.lines import UNKNOWN_FACE, Line, commonest
from rulespal.importing.printed.margin import Note, heads_a_table, margin_notes
from rulespal.importing.printed.order import Stack, in_reading_order, opens_columns, stacked
from rulespal.importing.printed.paragraphs import as_piece, is_row, paragraphs
from rulespal.importing.printed.sidebars import Run, find_sidebars
from rulespal.importing.sentences import is_closed, is_dangling
from rulespal.importing.spelling import Spelling

# Sizes, against the body text's.
_ARTWORK, _SMALLER, _LARGER, _MUCH_LARGER = 0.68, 0.93, 1.12, 1.4
_RANK_STEPS = 12  # to the body text's size
LARGE_RANK = -round(1.25 * _RANK_STEPS) * 2
_FULL_PAGE_LETTERS = 600
_LABEL_WORDS = 12
_NO_RULE = re.compile(r"(?:illustration|figure|fig\.|diagram|рис\.) ?\w{1,2}|©.{,40}", re.I)


class _Paragraph(NamedTuple):
    piece: Piece
    lines: list[Line]


def body_size(lines: list[Line]) -> float:
    return commonest((round(line.size * 2) / 2, len(line.text)) for line in lines)


class Page:
    def __init__(self, lines: list[Line], book_size: float, spelling: Spelling) -> None:
        self._face = commonest((line.face, len(line.text)) for line in lines)
        self._scanned = self._face == UNKNOWN_FACE
        full = sum(len(line.text) for line in lines) > _FULL_PAGE_LETTERS
        self._body = body_size(lines) if self._scanned or full else book_size
        self._book_size, self._spelling = book_size, spelling
        self._smallest = min(self._body, book_size) * _ARTWORK
        self._stacks = stacked([line for line in lines if re.search(r"\w", line.text)])
        self._paragraphs = {
            stack: [_Paragraph(as_piece(part, spelling), part) for part in paragraphs(stack)]
            for stack in self._stacks
        }
        self._text = [stack for stack in self._stacks if stack.lines[0].size >= self._smallest]

    def runs(self) -> Iterator[Run]:
        notes = list(
            margin_notes({s: [part.lines[0] for part in self._paragraphs[s]] for s in self._text})
        )
        self._text = [stack for stack in self._text if not heads_a_table(stack, notes, self._text)]
        for stack in self._text:
            self._find_headings(stack)
        for note in notes:
            self._take_in(note)
        flow = [stack for stack in self._text if not self._is_label(stack)]
        captions: dict[Stack | None, list[Piece]] = {}
        for label in (stack for stack in self._stacks if stack not in flow):
            nearest = min(flow, key=label.distance_to, default=None)
            captions.setdefault(nearest, []).extend(self._caption(label))
        self._widen_headings(flow)
        ordered = in_reading_order(flow, trust_file=not self._scanned)
        headed = {stack for stack in flow if self._paragraphs[stack][0].piece.kind == "heading"}
        sidebars = find_sidebars(ordered, headed)
        for stack in ordered:
            yield Run([*self._running_text(stack), *captions.get(stack, [])], stack in sidebars)
        yield Run(captions.get(None, []))

    def _take_in(self, note: Note) -> None:
        """Words in the margin head the paragraph beside them, or name it as in a table's row."""
        parts = self._paragraphs[note.text]
        position = next(n for n, part in enumerate(parts) if part.lines[0] is note.beside)
        piece = as_piece(note.name.lines, self._spelling)
        name, text = _Paragraph(piece, note.name.lines), parts[position]
        if headings.could_be_title(piece.text) and self._is_heading(name, [text]):
            piece.kind, piece.depth = "heading", self._rank(name.lines[0])
            parts.insert(position, name)
        elif note.is_listed and text.piece.kind != "heading":
            piece.extend(text.piece, " " if is_closed(piece.text) else ": ")
            parts[position] = text._replace(piece=piece)
        else:
            return
        self._text.remove(note.name)
        self._stacks.remove(note.name)

    def _find_headings(self, stack: Stack) -> None:
        parts = self._paragraphs[stack]
        for position, (piece, lines) in enumerate(parts):
            if (
                headings.could_be_title(piece.text)
                and len(lines) <= 3
                and not (is_row(lines[0]) or _NO_RULE.fullmatch(piece.text))
                and self._is_heading(parts[position], parts[position + 1 :] or self._under(stack))
            ):
                piece.kind, piece.depth = "heading", self._rank(lines[0])

    def _rank(self, line: Line) -> int:
        if self._scanned:  # where sizes are too rough to compare
            return headings.CAPITALS if line.text.isupper() else headings.PLAIN
        return -round(line.size / self._book_size * _RANK_STEPS) * 2 - line.text.isupper()

    def _under(self, stack: Stack) -> list[_Paragraph]:
        """The text that a short line would head. A row of labels over one text heads nothing."""
        gaps = {other: gap for other in self._text if (gap := stack.gap_to(other)) is not None}
        below = min(gaps, key=gaps.__getitem__, default=None)
        large = stack.lines[0].size > self._body * _LARGER and stack.lines[0].face.bold
        past_picture = large and below and abs(below.left - stack.left) < 1
        if below is None or gaps[below] > self._body * (12 if past_picture else 4):
            return []
        level = (other for other in self._text if abs(other.bottom - stack.bottom) < self._body / 2)
        alike = [other for other in level if other.lines[0].face == stack.lines[0].face]
        shared = sum(other.gap_to(below) is not None for other in alike) > 1
        return [] if shared else self._paragraphs[below]

    def _is_heading(self, part: _Paragraph, following: list[_Paragraph]) -> bool:
        line, text = part.lines[0], part.piece.text
        scale = line.size / self._body
        if scale >= _MUCH_LARGER:
            return True
        if not following or scale < _SMALLER:
            return False
        below, under = following[0].piece, following[0].lines[0]
        if scale >= _LARGER and line.size > under.size * 1.05:
            return True
        other_font = line.face.font != under.face.font and "talic" not in line.face.font
        return (
            all(each.uniform for each in part.lines)
            and line.face != self._face
            and (line.face.bold or line.face.colour != under.face.colour or other_font)
            and (
                line.face != under.face
                or not under.uniform
                or (headings.is_prose(below) and len(following[0].lines) == 1)
            )
            and (below.words > 6 or headings.is_prose(below) or markers.starts_marked(below.text))
            and not (text.endswith((":", "!")) and part.piece.words > 4)
        )

    def _is_label(self, stack: Stack) -> bool:
        """Whether these are a few words by a picture, and no part of the running text."""
        if stack.words > _LABEL_WORDS or any(
            piece.kind == "heading"
            or is_closed(piece.text)
            or is_dangling(piece.text)
            or is_row(lines[0])
            or markers.starts_marked(piece.text)
            for piece, lines in self._paragraphs[stack]
        ):
            return False
        size = stack.lines[0].size
        as_body = stack.lines[0].face == self._face and size > self._body * _SMALLER
        if as_body and not self._scanned and stack.words > _LABEL_WORDS / 2:
            return False
        column = [
            other
            for other in self._text
            if other.words > _LABEL_WORDS
            and abs(other.left - stack.left) < size * 1.5
            and size > other.lines[0].size * _SMALLER
        ]
        if as_body and not self._scanned and any(abs(x.left - stack.left) < 0.5 for x in column):
            return False
        return not any(stack.distance_to(other) < size * 3 for other in column)

    def _widen_headings(self, flow: list[Stack]) -> None:
        """A heading with nothing beside it divides every column, if centred or over them all."""
        left = min((stack.left for stack in flow), default=0)
        right = max((stack.right for stack in flow), default=0)
        for stack in flow:
            if (
                all(part.piece.kind == "heading" for part in self._paragraphs[stack])
                and not any(stack.is_beside(other) for other in flow if other is not stack)
                and (stack.left < (left + right) / 2 < stack.right or opens_columns(stack, flow))
            ):
                stack.left, stack.right = left, right

    def _caption(self, stack: Stack) -> Iterator[Piece]:
        first, *rest = (part.piece for part in self._paragraphs[stack])
        for piece in rest:
            first.extend(piece)
        if re.search(r"[^\W\d]{3}", first.text) and not _NO_RULE.fullmatch(first.text):
            first.kind = "caption"
            yield first

    def _running_text(self, stack: Stack) -> Iterator[Piece]:
        for piece, lines in self._paragraphs[stack]:
            if is_row(lines[0]):
                *cells, last = lines[0].cells
                row = Piece.row([*cells, " ".join([last, *(line.text for line in lines[1:])])])
                row.spans = piece.spans
                yield row
            elif re.search(r"\w.*\w", piece.text) and not _NO_RULE.fullmatch(piece.text):
                yield piece
