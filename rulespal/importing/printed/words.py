"""The words in a PDF page's text layer, with their place and their type."""

import ctypes
import math
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from rulespal.importing.printed.lines import Face

_BOLD = re.compile(r"bold|black|heavy|demi|[-,]bd", re.IGNORECASE)
_SUBSET = re.compile(r"^[A-Z]{6}\+")

Bounds = tuple[float, float, float, float]  # left, bottom, right, top


class Type(NamedTuple):
    face: Face
    size: float
    turn: int  # quarter turns anticlockwise


@dataclass(slots=True)
class Word:
    """Letters in one type with no space among them, in the PDF's own coordinates."""

    text: str
    type: Type
    spaced: bool  # a space comes before it
    origin: tuple[float, float]
    bounds: Bounds

    def extent(self, turn: int) -> tuple[float, float]:
        """Where it starts and ends, along text that has so many quarter turns."""
        left, bottom, right, top = self.bounds
        return ((left, right), (bottom, top), (-right, -left), (-top, -bottom))[turn]


def read_words(page: Any) -> list[Word]:
    """In the order that the file has them."""
    text_page = page.get_textpage()
    try:
        return _Reader(text_page.raw).words()
    finally:
        text_page.close()


class _Reader:
    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._types: dict[bytes, Type] = {}

    def words(self) -> list[Word]:
        words: list[Word] = []
        letters, first, spaced, current = "", 0, True, None
        count = pdfium.FPDFText_CountChars(self._handle)
        for index in range(count + 1):
            letter = self._letter(index) if index < count else " "
            type = None if letter.isspace() else self._type(index)
            if current and (type != current or letters[-1] in "-/"):
                words.append(self._word(letters, current, spaced, first, index - 1))
                letters, spaced = "", False
            if type is None:
                spaced = True
            else:
                first = first if letters else index
                letters += letter
            current = type
        return words

    def _letter(self, index: int) -> str:
        code = pdfium.FPDFText_GetUnicode(self._handle, index)
        if (code in (2, 0xFFFE) and pdfium.FPDFText_IsHyphen(self._handle, index)) or code == 0xAD:
            return "-"
        return chr(code) if code < 0x110000 else "\ufffd"

    def _word(self, letters: str, type: Type, spaced: bool, first: int, last: int) -> Word:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._handle, first, x, y)
        a, b = pdfium.FS_RECTF(), pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._handle, first, a)
        pdfium.FPDFText_GetLooseCharBox(self._handle, last, b)
        bounds = (
            min(a.left, b.left),
            min(a.bottom, b.bottom),
            max(a.right, b.right),
            max(a.top, b.top),
        )
        return Word(letters, type, spaced, (x.value, y.value), bounds)

    def _type(self, index: int) -> Type:
        text_object = pdfium.FPDFText_GetTextObject(self._handle, index)
        address = bytes(text_object)
        if address not in self._types:
            matrix = pdfium.FS_MATRIX()
            pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
            size = pdfium.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d)
            turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
            face = self._face(index, text_object)
            self._types[address] = Type(face, max(round(abs(size), 1), 1), turn)
        return self._types[address]

    def _face(self, index: int, text_object: Any) -> Face:
        buffer = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._handle, index, buffer, len(buffer), None)
        name = _SUBSET.sub("", buffer.value.decode("latin-1"))
        red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
        pdfium.FPDFText_GetFillColor(self._handle, index, red, green, blue, alpha)
        colour = red.value // 64 * 16 + green.value // 64 * 4 + blue.value // 64
        unnamed = "" if name else "#" + bytes(pdfium.FPDFTextObj_GetFont(text_object)).hex()
        mode = pdfium.FPDFTextObj_GetTextRenderMode(text_object)
        bold = bool(_BOLD.search(name)) or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        return Face(name or unnamed, bold, colour)
