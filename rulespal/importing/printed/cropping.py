"""Finds the text that a PDF's crop boxes hide, and frames it as further pages.

A leaflet is often one printer's sheet, with each page a window on it. What no window shows
may be only printer's marks, or it may be a whole side of the rules.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulespal.importing.printed.lines import commonest
from rulespal.importing.printed.words import Bounds, Word

_LEAST_LETTERS = 250  # more than printer's marks come to
_PHRASE = 5  # words that, found together on a page, are the same text
_APART, _MARGIN = 72, 12  # points

_Phrase = tuple[str, ...]


class View(NamedTuple):
    """A window on the sheet of one of the file's pages."""

    leaf: int  # counted from 0
    window: Bounds
    sheet: Bounds
    turns: int  # quarter turns clockwise, with which it is shown
    words: list[Word]  # of the whole sheet

    def shown(self) -> list[Word]:
        return [word for word in self.words if _meet(word.bounds, self.window)]


def hidden_views(pages: Sequence[View]) -> list[View]:
    """A window on each large stretch of text that none of the pages shows."""
    outside = [(page, side) for page in pages for side in _sides(page) if _is_much(side.shown())]
    if not outside:
        return []
    seen = {phrase for page in pages for phrase in _phrases(page.shown())}
    views = []
    for page, side in outside:
        for words in filter(_is_much, _clusters(_unseen(side.shown(), seen))):
            views.append(page._replace(window=_frame(words, side.window)))
            seen.update(_phrases(views[-1].shown()))
    return views


def _sides(page: View) -> list[View]:
    """The sheet to the left of the page, above it, below it and to its right."""
    (left, bottom, right, top), (x0, y0, x1, y1) = page.window, page.sheet
    if page.window == page.sheet:
        return []
    hidden = [word for word in page.words if not _meet(word.bounds, page.window)]
    sides = (
        (x0, y0, left, y1),
        (left, top, right, y1),
        (left, y0, right, bottom),
        (right, y0, x1, y1),
    )
    return [
        page._replace(window=side, words=hidden)
        for side in sides
        if side[0] < side[2] and side[1] < side[3]
    ]


def _meet(a: Bounds, b: Bounds) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _is_much(words: list[Word]) -> bool:
    return sum(len(word.text) for word in words) >= _LEAST_LETTERS


def _phrases(words: list[Word]) -> Iterator[_Phrase]:
    return zip(*([word.text for word in words[n:]] for n in range(_PHRASE)), strict=False)


def _unseen(words: list[Word], seen: set[_Phrase]) -> list[Word]:
    starts = (start for start, phrase in enumerate(_phrases(words)) if phrase in seen)
    known = {start + n for start in starts for n in range(_PHRASE)}
    return [word for position, word in enumerate(words) if position not in known]


def _clusters(words: list[Word]) -> list[list[Word]]:
    """Groups with a wide gutter between them, in the order of reading."""
    turn = commonest((word.type.turn, len(word.text)) for word in words) if words else 0
    groups: list[list[Word]] = []
    reach = -math.inf
    for word in sorted(words, key=lambda word: word.extent(turn)[0]):
        start, end = word.extent(turn)
        if start > reach + _APART:
            groups.append([])
        groups[-1].append(word)
        reach = max(reach, end)
    return groups


def _frame(words: list[Word], within: Bounds) -> Bounds:
    lefts, bottoms, rights, tops = zip(*(word.bounds for word in words), strict=True)
    return (
        max(min(lefts) - _MARGIN, within[0]),
        max(min(bottoms) - _MARGIN, within[1]),
        min(max(rights) + _MARGIN, within[2]),
        min(max(tops) + _MARGIN, within[3]),
    )
