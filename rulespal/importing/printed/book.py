"""Reads a PDF or a set of photos page by page, with OCR where a page needs it."""

from collections.abc import Callable, Sequence
from itertools import groupby

import pypdfium2

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing.limits import MAX_PAGES
from rulespal.importing.pieces import Piece
from rulespal.importing.printed import glyphs, ocr, pdf, pictures
from rulespal.importing.printed.layout import lay_out
from rulespal.importing.printed.lines import Line
from rulespal.importing.printed.typeset import set_lines
from rulespal.importing.printed.words import Word, read_words

Tick = Callable[[], None]  # called as each page is begun

_FEW_LETTERS = 60  # no more than a stamp or a page number on a scan


def read_pdf(content: bytes, tick: Tick) -> tuple[list[Piece], str]:
    """The pieces, and a notice of any page that gave none."""
    document = pdf.open_pdf(content)
    _check_pages(len(document))
    words: list[list[Word]] = []
    locators, unread = [], []
    for index in range(len(document)):
        tick()
        try:
            page = document[index]
        except pypdfium2.PdfiumError as error:
            raise pdf.damaged() from error
        found = read_words(page)
        letters = sum(len(word.text) for word in found)
        if glyphs.is_garbage(found):
            found, letters = [], 0
        if letters < _FEW_LETTERS and (
            pdf.has_artwork(page) if letters else not pdf.is_blank(page)
        ):
            unread.append(index + 1)
        words.append(found)
        locators.append(pdf.locator(page, index + 1))
        page.close()
    glyphs.mend(words)
    pages = list(map(set_lines, words, locators))
    if unread and not ocr.is_installed():
        return _without_ocr(pages, unread)
    sample = [line for lines in pages[:20] for line in lines]
    for number in unread:
        tick()
        seen = ocr.read_picture(pdf.render(document[number - 1], ocr.PIXELS), number)
        if not _is_other_alphabet(seen, sample):
            pages[number - 1] = max(pages[number - 1], seen, key=_letters)
    return lay_out(pages), _notice_of_empty(pages)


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


def _without_ocr(pages: list[list[Line]], unread: list[int]) -> tuple[list[Piece], str]:
    """A book may go without its cover or a full-page picture, but not without half its pages."""
    cause = f"There is no readable text on {_name_pages(unread)}"
    if len(unread) * 2 >= len(pages):
        raise BadInputError("needs_ocr", f"{cause}: {ocr.INSTALL}.")
    return lay_out(pages), f"{cause}: {ocr.INSTALL}, then replace the rulebook."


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
