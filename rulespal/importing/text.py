"""Reads plain or pasted text."""

import re
from itertools import pairwise

from rulespal.importing.letters import clean
from rulespal.importing.markers import starts_marked
from rulespal.importing.pieces import Piece
from rulespal.importing.sentences import is_closed
from rulespal.importing.spelling import Spelling

_FURNITURE = re.compile(r"([-=_*~#] ?){3,}|[Pp]age \d+(?: of \d+)?|- ?\d+ ?-")
_COLUMN_GAP = re.compile(r"\t+| {3,}| \| ")


def read_text(text: str) -> list[Piece]:
    """A piece for each line, or for each paragraph where lines were wrapped to a width."""
    raw = text.splitlines()
    lines = ["" if _FURNITURE.fullmatch(line) else line for line in map(clean, raw)]
    width = _wrap_width(lines)
    rows = _table_rows(raw)
    spelling = Spelling(lines if width else [])
    pieces: list[Piece] = []
    indents: list[int] = []  # of the lists that are open
    for position, line in enumerate(lines):
        before = lines[position - 1] if position else ""
        if not line:
            continue
        if position in rows:
            pieces.append(Piece.row(rows[position], header=position - 1 not in rows))
        elif starts_marked(line):
            pieces.append(Piece(line, depth=_nesting(raw[position], indents)))
        elif width and _is_full(before, line, width) and position - 1 not in rows:
            spelling.join(pieces[-1], Piece(line))
        else:
            pieces.append(Piece(line, soft=bool(width and before)))
            indents.clear()
    return pieces


def _wrap_width(lines: list[str]) -> int:
    """The width that the lines were wrapped to, or 0 if each is a paragraph."""
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    full = [(line, after) for line, after in pairwise(lines) if len(line) > width * 0.8]
    broken = sum(not is_closed(line) and after[:1].islower() for line, after in full)
    return width if 30 <= width <= 140 and broken > len(full) * 0.3 else 0


def _is_full(line: str, after: str, width: int) -> bool:
    return bool(line) and len(line) + len(after.split()[0]) >= width * 0.95


def _nesting(line: str, indents: list[int]) -> int:
    indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
    while indents and indent < indents[-1] - 1:
        indents.pop()
    if not indents or indent > indents[-1] + 1:
        indents.append(indent)
    return len(indents) - 1


def _table_rows(lines: list[str]) -> dict[int, list[str]]:
    """The cells of each line that is one of three or more with the same short columns."""
    grid = [[clean(cell) for cell in _COLUMN_GAP.split(line.strip())] for line in lines]
    rows: dict[int, list[str]] = {}
    for first in range(len(grid) - 2):
        three = grid[first : first + 3]
        if all(
            len(cells) == len(three[0]) > 1
            and max(map(len, cells)) < 60
            and not starts_marked(" ".join(cells))
            for cells in three
        ):
            rows.update(enumerate(three, first))
    return rows
