"""Opens a PDF, and gives each page's words and its picture."""

import math
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from rulespal.errors import BadInputError
from rulespal.importing.pieces import Box
from rulespal.importing.printed.typeset import Locate

_LONGEST_SIDE = 4000  # pixels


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


def locator(page: Any, number: int) -> Locate:
    """Turns the PDF's coordinates into shares of the page as it is shown."""
    x0, y0, x1, y1 = page.get_bbox()
    width, height, turns = x1 - x0 or 1, y1 - y0 or 1, page.get_rotation() // 90

    def locate(left: float, bottom: float, right: float, top: float) -> Box:
        a, b = (left - x0) / width, (y1 - top) / height
        c, d = (right - x0) / width, (y1 - bottom) / height
        for _ in range(turns):
            a, b, c, d = 1 - d, a, 1 - b, c
        return Box(number, a, b, c, d)

    return locate
