"""Reads a picture of a page with RapidOCR, which is an optional extra."""

import math
from functools import cache
from importlib.util import find_spec
from statistics import median
from typing import Any, NamedTuple

from PIL import Image

from rulespal.importing.letters import clean
from rulespal.importing.pieces import Box
from rulespal.importing.printed.lines import Line, around

PIXELS = 3_000_000  # a page is read at about this size
INSTALL = "install the OCR extra (in the clone: pip install '.[ocr]')"

_LEGIBLE, _SURE = 0.5, 0.85  # scores
_BODY_POINTS = 10


class _Found(NamedTuple):
    text: str
    corners: list[list[float]]  # clockwise from the top left
    score: float

    @property
    def width(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def read_picture(picture: Image.Image, page: int) -> list[Line]:
    turn, found = _upright(picture)
    if not found:
        return []
    size = picture.size[::-1] if turn % 2 else picture.size
    long = [each for each in found if len(each.text) > 20] or found
    slant = median(
        math.atan2(b[1] - a[1], b[0] - a[0]) for a, b, *_ in (each.corners for each in long)
    )
    height = median(each.height for each in long)
    lines = [_line(each, slant, height, _box(each, page, size, turn)) for each in found]
    return _joined(sorted(lines, key=lambda line: line.baseline))


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.max_side_len": 4000,
            "Global.use_cls": False,
            "Global.text_score": 0,
        }
    )


def _recognise(picture: Image.Image) -> list[_Found]:
    result = _engine()(picture)
    if not getattr(result, "txts", None):
        return []
    found = map(_Found, map(clean, result.txts), result.boxes.tolist(), result.scores)
    return list(found)


def _upright(picture: Image.Image) -> tuple[int, list[_Found]]:
    """The quarter turns anticlockwise that make a page read best, and what it then says.

    A page that reads badly every way, as one in an unknown alphabet does, says nothing.
    """
    attempts = []
    for turn in (0, 3, 1, 2):
        found = _recognise(picture.rotate(90 * turn, expand=True))
        attempts.append((_share_read(found), turn, found))
        if attempts[-1][0] > 0.6 or not found:
            break
    share, turn, found = max(attempts, key=lambda attempt: attempt[0])
    return turn, [each for each in found if each.text and each.score > _LEGIBLE and share > 0.3]


def _share_read(found: list[_Found]) -> float:
    """Of the lines' length, how much gave sure text with enough letters to fill it."""
    read = sum(
        each.width
        for each in found
        if each.score > _SURE and each.height < each.width < each.height * len(each.text) * 1.2
    )
    return read / (sum(max(each.width, each.height) for each in found) or 1)


def _box(found: _Found, page: int, size: tuple[int, ...], turn: int) -> Box:
    points = [(x / size[0], y / size[1]) for x, y in found.corners]
    for _ in range(turn):
        points = [(1 - y, x) for x, y in points]
    xs, ys = zip(*points, strict=True)
    return Box(page, min(xs), min(ys), max(xs), max(ys))


def _line(found: _Found, slant: float, body_height: float, box: Box) -> Line:
    """A line with the page's slant taken out, scaled as if the body were in 10-point type."""
    scale = _BODY_POINTS * 1.15 / body_height
    cos, sin = math.cos(slant) * scale, math.sin(slant) * scale
    xs = [x * cos + y * sin for x, y in found.corners]
    middle = sum(y * cos - x * sin for x, y in found.corners) / 4
    ratio = found.height / body_height
    size = _BODY_POINTS * (1 if 0.6 < ratio < 1.45 else ratio)  # smaller differences are noise
    return Line(found.text, min(xs), max(xs), middle + size * 0.3, size, box)


def _joined(lines: list[Line]) -> list[Line]:
    """Rejoin the parts of a line that were found one by one."""
    whole: list[Line] = []
    for line in lines:
        for other in whole[-4:]:
            left, right = sorted((line, other), key=lambda each: each.left)
            level = abs(line.baseline - other.baseline) < line.size * 0.4
            if level and abs(right.left - left.right) < line.size * 0.6:
                other.text, other.box = f"{left.text} {right.text}", around(left.box, right.box)
                other.left, other.right = left.left, right.right
                break
        else:
            whole.append(line)
    return whole
