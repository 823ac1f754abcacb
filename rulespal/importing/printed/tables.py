"""Finds tables whose cells come one by one, as from OCR or from a file that goes by columns."""

import re
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from rulespal.importing.printed.lines import Line, around

_CELL_LETTERS = 32
LEAST_ROWS = 3
ROW_PITCH = 3.2  # ems, at most
_MOST_LINES = 600


def with_tables_joined(lines: list[Line]) -> list[Line]:
    """Each row of such a table becomes one line of cells."""
    if len(lines) > _MOST_LINES:
        return lines
    joined: dict[int, list[Line]] = {}
    for table in _tables(_rows(lines)):
        joined |= {id(cell): [] for row in table for cell in row}
        joined[id(table[0][0])] = [_as_line(row) for row in table]
    return [each for line in lines for each in joined.get(id(line), [line])]


def _cell(line: Line) -> str:
    return re.sub(r"(?: ?[._…]){2,} ?$|^(?:[._…] ?){2,}", "", line.text)


def _rows(lines: list[Line]) -> list[list[Line]]:
    """Runs of short lines that are level with each other, from the top down."""
    across = sorted((x for x in lines if re.search(r"[\w?]", x.text)), key=lambda x: x.left)
    rows = []
    taken: set[int] = set()
    for position, first in enumerate(across):
        if id(first) in taken or not _is_short(first):
            continue
        level = (x for x in across[position:] if abs(x.baseline - first.baseline) < x.size * 0.5)
        rows.append(list(takewhile(_is_short, level)))
        taken.update(map(id, rows[-1]))
    return sorted((row for row in rows if len(row) > 1), key=lambda row: row[0].baseline)


def _is_short(line: Line) -> bool:
    return len(_cell(line)) <= _CELL_LETTERS and not line.turn


def _tables(rows: list[list[Line]]) -> list[list[list[Line]]]:
    tables: list[list[list[Line]]] = []
    for row in rows:
        for table in reversed(tables):
            if cells := _cells_under(table[-1], row):
                table.append(cells)
                break
        else:
            tables.append([row])
    return [table for table in tables if len(table) >= LEAST_ROWS and _has_figures(table)]


def _cells_under(above: list[Line], row: list[Line]) -> list[Line]:
    """A cell under each cell of the row above, or none. The rest belong to another column."""
    cells = [line for line in row if any(map(line.overlaps, above))]
    near = 0 < row[0].baseline - above[0].baseline < row[0].size * ROW_PITCH
    aligned = len(cells) == len(above) and all(map(Line.overlaps, above, cells))
    return cells if near and aligned else []


def _has_figures(table: list[list[Line]]) -> bool:
    """Whether a later column is mostly bare figures, and the first is not running text."""
    columns = list(zip(*table, strict=True))
    running = sum(line.text[0].islower() and line.text.count(" ") > 1 for line in columns[0])
    return running < len(table) / 3 and any(
        sum(bool(re.fullmatch(r"\W*\d[\d\W]*\w{0,7}\W*", _cell(cell))) for cell in column)
        > len(column) * 0.6
        for column in columns[1:]
    )


def _as_line(row: list[Line]) -> Line:
    cells = tuple(cell for line in row for cell in line.cells or [_cell(line)])
    box = reduce(around, (line.box for line in row))
    return replace(row[0], text=" ".join(cells), right=row[-1].right, box=box, cells=cells)
