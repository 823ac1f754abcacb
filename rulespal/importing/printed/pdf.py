"""Opens a PDF, and gives each page's words and its picture."""

import math
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from rulespal.errors import BadInputError
from rulespal.importing.pieces import Box
from rulespal.importing.printed.cropping import View, hidden_views
from rulespal.importing.printed.typeset import Locate
from rulespal.importing.printed.words import read_words

_LONGEST_SIDE = 4000  # pixels
_EVERYWHERE = (-1e6, -1e6, 1e6, 1e6)


def open_pdf(content: bytes) -> Any:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            message = "The PDF is encrypted: save a copy without its password."
            raise BadInputError("encrypted_file", message) from error
        raise damaged() from error
    # PDFium opens the first part of some PDFs, and would pass it off as the whole.
    if b"%%EOF" not in content.rstrip(b"\0")[-4096:]:
        raise damaged()
    return document


def damaged() -> BadInputError:
    return BadInputError("damaged_file", "The PDF is truncated or damaged.")


def view_of(document: Any, leaf: int) -> View:
    """One of the file's pages, as a viewer shows it."""
    try:
        page = document[leaf]
    except pypdfium2.PdfiumError as error:
        raise damaged() from error
    window, turns, words = page.get_bbox(), page.get_rotation() // 90, read_words(page)
    # PDFium gives no media box that a page inherits, but it does hold the crop box within it.
    page.set_cropbox(*_EVERYWHERE)
    sheet = page.get_bbox()
    page.set_cropbox(*window)
    page.close()
    return View(leaf, window, sheet, turns, words)


def page_of(document: Any, view: View) -> Any:
    page = document[view.leaf]
    page.set_cropbox(*view.window)
    return page


def numbered_page(document: Any, number: int) -> Any:
    """The pages that crop boxes hide are numbered on from the file's last."""
    if number <= len(document):
        return document[number - 1]
    hidden = hidden_views([view_of(document, leaf) for leaf in range(len(document))])
    return page_of(document, hidden[number - len(document) - 1])


def render(page: Any, pixels: int) -> Image.Image:
    width, height = page.get_size()
    scale = min(math.sqrt(pixels / (width * height)), _LONGEST_SIDE / max(width, height))
    picture: Image.Image = page.render(scale, may_draw_forms=False).to_pil().convert("RGB")
    return picture


def is_blank(page: Any) -> bool:
    return not pdfium.FPDFPage_CountObjects(page.raw)


def has_artwork(page: Any) -> bool:
    """Whether a page holds a picture, or enough shapes to be lettering in outline."""
    kinds = [each.type for each in page.get_objects()]
    return pdfium.FPDF_PAGEOBJ_IMAGE in kinds or kinds.count(pdfium.FPDF_PAGEOBJ_PATH) > 50


def locator(view: View, number: int) -> Locate:
    """Turns the PDF's coordinates into shares of the page as it is shown."""
    x0, y0, x1, y1 = view.window
    width, height = x1 - x0 or 1, y1 - y0 or 1

    def locate(left: float, bottom: float, right: float, top: float) -> Box:
        a, b = (left - x0) / width, (y1 - top) / height
        c, d = (right - x0) / width, (y1 - bottom) / height
        for _ in range(view.turns):
            a, b, c, d = 1 - d, a, 1 - b, c
        return Box(number, a, b, c, d)

    return locate
