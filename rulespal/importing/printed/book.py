"""Reads a PDF or a set of photos page by page, with OCR where a page needs it."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing import headings
from rulespal.importing.limits import MAX_PAGES
from rulespal.importing.pieces import Piece
from rulespal.importing.printed import glyphs, ocr, pdf, pictures
from rulespal.importing.printed.cropping import View, hidden_views
from rulespal.importing.printed.layout import lay_out
from rulespal.importing.printed.lines import Line
from rulespal.importing.printed.spacing import closed_up
from rulespal.importing.printed.typeset import set_lines

Tick = Callable[[], None]  # called as each page is begun

_FEW_LETTERS = 60  # no more than a stamp or a page number on a scan
_HIDDEN_TITLE = "Text cropped from the pages"


def read_pdf(content: bytes, tick: Tick) -> tuple[list[Piece], str]:
    """The pieces, and a notice of any page that gave none or that a crop box hid."""
    document = pdf.open_pdf(content)
    count = len(document)
    _check_pages(count)
    views = []
    for leaf in range(count):
        tick()
        views.append(pdf.view_of(document, leaf))
    views += hidden_views(views)
    _check_pages(len(views))
    pages, unread = _read_text_layer(document, views, tick)
    if unread and not ocr.is_installed():
        notice = _notice_of_unread(unread, count)
    else:
        sample = [line for lines in pages[:20] for line in lines]
        for number in unread:
            tick()
            picture = pdf.render(pdf.page_of(document, views[number - 1]), ocr.PIXELS)
            seen = ocr.read_picture(picture, number)
            if not _is_other_alphabet(seen, sample):
                pages[number - 1] = max(pages[number - 1], seen, key=_letters)
        notice = _notice_of_empty(pages)
    pieces = _with_hidden(lay_out(pages[:count]), lay_out(pages[count:]))
    return pieces, f"{_notice_of_hidden(views, count)} {notice}".strip()


def _read_text_layer(
    document: Any, views: list[View], tick: Tick
) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that need OCR."""
    words, unread = [], []
    for number, view in enumerate(views, 1):
        tick()
        shown = view.shown()
        words.append([] if glyphs.is_garbage(shown) else closed_up(shown))
        letters = sum(len(word.text) for word in words[-1])
        if letters < _FEW_LETTERS:
            page = document[view.leaf]
            if pdf.has_artwork(page) if letters else not pdf.is_blank(page):
                unread.append(number)
            page.close()
    glyphs.mend(words)
    locators = (pdf.locator(view, number) for number, view in enumerate(views, 1))
    return list(map(set_lines, words, locators)), unread


def _with_hidden(shown: list[Piece], hidden: list[Piece]) -> list[Piece]:
    """Hidden text comes last, under a heading as high as any but the book's title."""
    if not hidden:
        return shown
    ranks = sorted(piece.depth for piece in shown if piece.kind == "heading")
    rank = min([*ranks[1:2], headings.NUMBERED - 1])
    lesser = [piece for piece in hidden if piece.kind == "heading"]
    lowering = max([0, *(rank + 1 - piece.depth for piece in lesser)])
    for piece in lesser:
        piece.depth += lowering
    return [*shown, Piece(_HIDDEN_TITLE, "heading", rank, spans=hidden[0].spans[:1]), *hidden]


def read_photos(photos: Sequence[bytes], tick: Tick) -> tuple[list[Piece], str]:
    frames = pictures.frames(photos)
    _check_pages(len(frames))
    pages = []
    for number, (photo, frame) in enumerate(frames, 1):
        tick()
        picture = pictures.open_photo(photo, frame, ocr.PIXELS)
        if not ocr.is_installed():
            raise BadInputError("needs_ocr", f"To read photos of pages, {ocr.INSTALL}.")
        pages.append(ocr.read_picture(picture, number))
    return lay_out(pages), _notice_of_empty(pages)


def _letters(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _is_other_alphabet(seen: list[Line], book: list[Line]) -> bool:
    """OCR makes Latin nonsense of an alphabet that it does not know."""

    def latin_share(lines: list[Line]) -> float:
        letters = [letter for line in lines for letter in line.text if letter.isalpha()]
        return sum(map(str.isascii, letters)) / len(letters) if letters else 1

    return latin_share(book) < 0.3 and latin_share(seen) > 0.8


def _check_pages(count: int) -> None:
    if count > MAX_PAGES:
        message = f"The file has {count:,} pages, and the limit is {MAX_PAGES:,}."
        raise TooLargeError("too_many_pages", message)


def _notice_of_unread(unread: list[int], count: int) -> str:
    """A book may go without its cover or a full-page picture, but not without half its pages."""
    cause = f"There is no readable text on {_name_pages(unread)}"
    if sum(number <= count for number in unread) * 2 >= count:
        raise BadInputError("needs_ocr", f"{cause}: {ocr.INSTALL}.")
    return f"{cause}: {ocr.INSTALL}, then replace the rulebook."


def _notice_of_hidden(views: list[View], count: int) -> str:
    if not views[count:]:
        return ""
    cropped = _name_pages(sorted({view.leaf + 1 for view in views[count:]}))
    added = _name_pages(list(range(count + 1, len(views) + 1)))
    return (
        f"The PDF has text beyond the edge of {cropped}, which a viewer does not show. "
        f"It is added as {added}, under “{_HIDDEN_TITLE}”: check that it belongs to the rules."
    )


def _notice_of_empty(pages: list[list[Line]]) -> str:
    if not any(pages):
        message = "No page has legible text. OCR needs sharp print, and does not read Cyrillic."
        raise BadInputError("empty_file", message)
    empty = [number for number, lines in enumerate(pages, 1) if not lines]
    return f"No text was found on {_name_pages(empty)}." if empty else ""


def _name_pages(numbers: list[int]) -> str:
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    named = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"pages {named}" if numbers[1:] else f"page {named}"
