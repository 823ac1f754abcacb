"""Sets a PDF page's words into lines."""

from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from rulespal.importing import markers
from rulespal.importing.pieces import Box
from rulespal.importing.printed.glyphs import ICON, without_stutter
from rulespal.importing.printed.lines import Face, Line, commonest
from rulespal.importing.printed.words import Word

Locate = Callable[[float, float, float, float], Box]

_CELL_GAP = 1.6  # in ems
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


def set_lines(words: list[Word], locate: Locate) -> list[Line]:
    if not words:
        return []
    main = commonest((word.type.turn, len(word.text)) for word in words)
    lines = [_line(cells, locate, main) for row in _rows(words) for cells in _columns(row)]
    return [line for line in lines if _is_on_page(line.box)]


def _is_on_page(box: Box) -> bool:
    return box.right > 0 and box.left < 1 and box.bottom > 0 and box.top < 1


def _place(word: Word) -> _Placed:
    (x, y), (left, bottom, right, top) = word.origin, word.bounds
    frames = (left, right, -y), (bottom, top, x), (-right, -left, y), (-top, -bottom, -x)
    return _Placed(word, *frames[word.type.turn])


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
    return (
        before.word.type.turn == word.word.type.turn
        and abs(word.baseline - before.baseline) < size * 0.55
        and word.left > before.left - size * 0.2
    )


def _columns(row: list[_Placed]) -> list[list[list[_Placed]]]:
    """A row as one line of cells, or as several lines where it runs across columns."""
    cells = [[row[0]]]
    for before, word in pairwise(row):
        if _is_lettered(word) and word.left - before.right > _CELL_GAP * min(
            word.size, before.size
        ):
            cells.append([])
        cells[-1].append(word)
    lengths = [len(_text(cell)) for cell in cells]
    sizes = [max(word.size for word in cell) for cell in cells]
    far = any(b[0].left - a[-1].right > 4 * a[-1].size for a, b in pairwise(cells))
    if (
        sum(length >= _COLUMN_LETTERS for length in lengths) > 1
        or max(sizes) > min(sizes) * 1.15
        or (
            len(cells) == 2
            and (
                (far and min(lengths) > 7)
                or (markers.ALONE.fullmatch(_text(cells[0])) and lengths[1] >= _COLUMN_LETTERS)
            )
        )
    ):
        return [[cell] for cell in cells]
    return [cells]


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


def _line(cells: list[list[_Placed]], locate: Locate, main_turn: int) -> Line:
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
