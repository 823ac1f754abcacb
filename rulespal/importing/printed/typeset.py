"""Sets a PDF page's words into lines."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from rulespal.importing import markers
from rulespal.importing.pieces import Box
from rulespal.importing.printed.glyphs import ICON, without_stutter
from rulespal.importing.printed.lines import Face, Line, commonest
from rulespal.importing.printed.tables import LEAST_ROWS, ROW_PITCH
from rulespal.importing.printed.words import Word

Locate = Callable[[float, float, float, float], Box]

_CELL_GAP, _PICTURE, _FAR = 1.6, 3, 4  # in ems
_COLUMN_LETTERS = 25  # parts of a line as long as this are columns of text, not cells


class _Placed(NamedTuple):
    """A word, measured as if its text were upright."""

    word: Word
    left: float
    right: float
    baseline: float

    @property
    def size(self) -> float:
        return self.word.type.size


_Row = list[list[_Placed]]  # of cells, of words


def set_lines(words: list[Word], locate: Locate) -> list[Line]:
    if not words:
        return []
    main = commonest((word.type.turn, len(word.text)) for word in words)
    rows = _past_pictures(list(map(_cells, _rows(words))))
    return [_line(cells, locate, main) for cells in _untangled(rows)]


def _place(word: Word) -> _Placed:
    (x, y), turn = word.origin, word.type.turn
    return _Placed(word, *word.extent(turn), (-y, x, y, -x)[turn])


def _rows(words: list[Word]) -> Iterator[list[_Placed]]:
    row: list[_Placed] = []
    for placed in map(_place, words):
        if row and not _follows(row[-1], placed):
            yield row
            row = []
        row.append(placed)
    yield row


def _follows(before: _Placed, word: _Placed) -> bool:
    size = max(before.size, word.size)
    is_drop_capital = (
        len(before.word.text) == 1 and before.size > word.size * 1.8 and word.word.text.islower()
    )
    return not is_drop_capital and (
        before.word.type.turn == word.word.type.turn
        and abs(word.baseline - before.baseline) < size * 0.55
        and word.left > before.left - size * 0.2
    )


def _cells(row: list[_Placed]) -> _Row:
    cells = [[row[0]]]
    for before, word in pairwise(row):
        if _is_lettered(word) and word.left - before.right > _CELL_GAP * min(
            word.size, before.size
        ):
            cells.append([])
        cells[-1].append(word)
    return cells


def _past_pictures(rows: list[_Row]) -> list[_Row]:
    """A sentence runs on past a small picture. A column or a cell has others in line with it."""
    edges = Counter(round(cell[0].left) for row in rows for cell in row)
    whole = []
    for first, *rest in rows:
        cells = [first]
        for cell in rest:
            start, end = cell[0], cells[-1][-1]
            near = start.left - end.right < _PICTURE * start.size
            runs_on = start.word.text[0].islower() and len(_text(cell)) > 1
            if near and runs_on and edges[round(start.left)] == 1:
                cells[-1] += cell
            else:
                cells.append(cell)
        whole.append(cells)
    return whole


def _untangled(rows: list[_Row]) -> Iterator[_Row]:
    """A row stays one line of cells, unless its parts only happen to be level."""
    runs = [[rows[0]]]
    for above, row in pairwise(rows):
        step = row[0][0].baseline - above[0][0].baseline
        if len(row) != len(above) or not 0 < step < row[0][0].size * ROW_PITCH:
            runs.append([])
        runs[-1].append(row)
    for run in runs:
        for cells in run:
            if len(cells) > 1 and _are_apart(cells, in_table=len(run) >= LEAST_ROWS):
                yield from ([cell] for cell in cells)
            else:
                yield cells


def _are_apart(cells: _Row, *, in_table: bool) -> bool:
    texts = list(map(_text, cells))
    sizes = [max(word.size for word in cell) for cell in cells]
    columns = sum(len(text) >= _COLUMN_LETTERS for text in texts)
    far = any(b[0].left - a[-1].right > _FAR * a[-1].size for a, b in pairwise(cells))
    marked = columns and len(cells) == 2 and markers.ALONE.fullmatch(texts[0])
    return columns > 1 or max(sizes) > min(sizes) * 1.15 or bool(marked) or (far and not in_table)


def _is_lettered(placed: _Placed) -> bool:
    """Punctuation after a gap follows a small picture, and starts no cell."""
    return placed.word.text[0] not in ".,;:)"


def _text(words: list[_Placed]) -> str:
    text = words[0].word.text
    for before, placed in pairwise(words):
        word = placed.word
        if word.text == before.word.text == ICON:
            continue
        apart = placed.left - before.right > placed.size * 0.3
        by_icon = ICON in (word.text, before.word.text) and _is_lettered(placed)
        text += " " * (word.spaced or apart or by_icon) + word.text
    return without_stutter(text)


def _size(words: list[_Placed], face: Face) -> float:
    """Small capitals are as large as their initials, or as the plain letters among them."""
    usual = commonest((p.size, len(p.word.text)) for p in words)
    larger = [p for p in words if usual < p.size <= usual * 1.5]
    initials = all(len(p.word.text) == 1 or p.word.type.face == face for p in larger)
    return larger[0].size if larger and (initials or len(larger) * 4 > len(words)) else usual


def _line(cells: _Row, locate: Locate, main_turn: int) -> Line:
    row = [placed for cell in cells for placed in cell]
    lettered = [p for p in row if any(map(str.isalpha, p.word.text))] or row
    face = commonest((p.word.type.face, len(p.word.text)) for p in lettered)
    text = " ".join(map(_text, cells))
    size = _size(lettered, face)
    opening = lettered[0].word.type.face
    first = row.index(lettered[0])
    lead = row[:first] + list(takewhile(lambda p: p.word.type.face == opening, row[first:]))
    lefts, bottoms, rights, tops = zip(*(p.word.bounds for p in row), strict=True)
    uniform = all(p.word.type.face == face for p in lettered)
    return Line(
        text,
        row[0].left,
        row[-1].right,
        max(lettered, key=lambda p: len(p.word.text)).baseline,
        size,
        locate(min(lefts), min(bottoms), max(rights), max(tops)),
        face,
        uniform,
        len(_text(lead)) if opening.bold or (opening.font[0] == "#" and not uniform) else 0,
        tuple(map(_text, cells)) if len(cells) > 1 else (),
        (row[0].word.type.turn - main_turn) % 4,
    )
