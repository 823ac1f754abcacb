"""Removes running headers, footers and page numbers."""

import re
from bisect import bisect_left
from collections import defaultdict

from rulespal.importing.printed.lines import Line
from rulespal.importing.printed.tables import ROW_PITCH

_MARGIN = 0.1  # of the page's height
_PAGE_NUMBER = re.compile(r"\W*(?:page |p\. ?|стр\. ?)?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?\W*", re.I)


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Furniture stands in a margin, and is a bare number or recurs at the same height."""
    margins = [_in_margins(lines) for lines in pages]
    recurring: defaultdict[str, list[Line]] = defaultdict(list)
    for lines in margins:
        for line in lines:
            recurring[_wording(line)].append(line)
    enough = 2 if len(pages) <= 3 else 3
    furniture = {
        id(line)
        for lines in margins
        for line in lines
        if _PAGE_NUMBER.fullmatch(line.text) or _recurs(line, recurring[_wording(line)], enough)
    }
    return [[line for line in lines if id(line) not in furniture] for lines in pages]


def _wording(line: Line) -> str:
    return re.sub(r"[\W\d]+", "", line.text)


def _recurs(line: Line, alike: list[Line], enough: int) -> bool:
    """On enough pages, and on pages close enough together that it is no coincidence."""
    here = bisect_left(alike, line.box.page, key=lambda other: other.box.page)
    pages = {
        other.box.page
        for other in alike[max(here - 12, 0) : here + 12]
        if abs(other.box.top - line.box.top) < 0.01 and abs(other.box.page - line.box.page) <= 4
    }
    return len(pages) >= enough and bool(_wording(line))


def _in_margins(lines: list[Line]) -> list[Line]:
    """The lines near the top or bottom edge, but for those that are part of a paragraph."""
    return [
        line
        for line in lines
        if not _MARGIN < (line.box.top + line.box.bottom) / 2 < 1 - _MARGIN
        and not (line.cells and any(_is_next_row(line, other) for other in lines))
        and not any(_adjoins(line, other) for other in lines)
    ]


def _is_next_row(line: Line, other: Line) -> bool:
    apart = abs(line.baseline - other.baseline)
    return len(other.cells) == len(line.cells) and 0 < apart < line.size * ROW_PITCH


def _adjoins(line: Line, other: Line) -> bool:
    return (
        line.size * 0.5 < abs(line.baseline - other.baseline) < line.size * 1.7
        and abs(line.size - other.size) < line.size * 0.1
        and line.overlaps(other)
        and _MARGIN / 2 < other.box.top < 1 - _MARGIN / 2
    )
