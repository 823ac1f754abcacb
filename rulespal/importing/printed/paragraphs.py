"""Cuts a stack of lines into paragraphs and table rows."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rulespal.importing import markers
from rulespal.importing.headings import could_be_title
from rulespal.importing.pieces import Piece, Span
from rulespal.importing.printed.glyphs import ICON
from rulespal.importing.printed.lines import Line
from rulespal.importing.printed.order import Stack
from rulespal.importing.sentences import is_closed, is_dangling
from rulespal.importing.spelling import Spelling

_RUN_IN_CAPITALS = re.compile(r"[^\Wa-zа-я\d][^a-zа-я]{2,40}[:.] ")
_COUNT = re.compile(r"\d+ [^\W\d][^.]*$")  # as a list of components has
_LEADER = re.compile(r"(?: ?[._…]){5,} ?")


def paragraphs(stack: Stack) -> Iterator[list[Line]]:
    lines = stack.lines
    steps = sorted(b.baseline - a.baseline for a, b in pairwise(lines))
    short = [_ends_early(lines, position) for position in range(len(lines) - 1)]
    titles = {n for n, early in enumerate(short) if early and _is_title(lines, n)}
    paragraph = [lines[0]]
    for position, line in enumerate(lines[1:], 1):
        leading = steps[len(steps) // 4]
        if titles & {position - 1, position} or _starts_anew(
            paragraph, line, leading, short[position - 1]
        ):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _ends_early(lines: list[Line], position: int) -> bool:
    """Whether the next line's first word would have fitted on this one."""
    line, below = lines[position : position + 2]
    edge = max(near.right for near in lines[max(position - 2, 0) : position + 3])
    first_word = (below.right - below.left) * (len(below.text.split()[0]) + 1) / len(below.text)
    return edge - line.right > first_word + line.size


def _is_title(lines: list[Line], position: int) -> bool:
    """Whether a line that ends early stands alone between two sentences."""
    line, below = lines[position : position + 2]
    centred = abs(line.left + line.right - below.left - below.right) < line.size
    return (
        len(lines) > position + 2
        and (not position or is_closed(lines[position - 1].text))
        and could_be_title(line.text)
        and not (centred or is_closed(line.text) or below.text[0].islower() or below.text.isupper())
    )


def _starts_anew(paragraph: list[Line], line: Line, leading: float, short: bool) -> bool:
    """`short` says that the paragraph's last line ends early."""
    above = paragraph[-1]
    if is_row(paragraph[0]) and _wraps(paragraph, line):
        return False
    if is_row(line) or is_row(paragraph[0]) or _LEADER.search(line.text):
        return True
    if markers.starts_marked(line.text):
        return short or _is_item(paragraph, line)
    if line.text[0].islower() or is_dangling(above.text) or above.text.endswith("-"):
        return False
    if line.baseline - above.baseline > leading + line.size * 0.2:
        return True
    restyled = above.uniform and above.face != line.face
    if restyled and len(paragraph) <= 2 and (short or line.uniform):
        return True
    if not is_closed(above.text):
        counted = _COUNT.match(line.text) and _COUNT.match(above.text)
        return bool(counted) or (short and above.text.isupper() != line.text.isupper())
    indented = abs(line.left - above.left) > line.size * 0.6 and len(paragraph) > 1
    return short or indented or bool(line.lead or _RUN_IN_CAPITALS.match(line.text))


def _wraps(row: list[Line], line: Line) -> bool:
    """Whether a line carries on the last cell of a row."""
    indented = line.left > row[0].left + line.size * 2
    return indented and not line.cells and line.text[0].islower() and not is_closed(row[-1].text)


def _is_item(paragraph: list[Line], line: Line) -> bool:
    """A dash, an icon or a number may also come first in a line by chance."""
    above = paragraph[-1]
    if is_closed(above.text) or line.left < above.left - 1:
        return True
    if markers.BULLET.match(line.text):
        return line.text[0] not in "–—◆" or line.text[0] == paragraph[0].text[0]
    return not is_dangling(above.text)


def is_row(line: Line) -> bool:
    """Two cells of a long line are more often a sentence with a small picture in it."""
    if sum(cell != ICON for cell in line.cells) < 2 or markers.starts_marked(line.text):
        return False
    return len(line.cells) > 2 or len(line.text) < 40 or not line.cells[1][0].islower()


def as_piece(lines: list[Line], spelling: Spelling) -> Piece:
    first, *rest = (
        Piece(_LEADER.sub(" … ", line.text).strip(), bold=line.lead, spans=[Span(0, line.box)])
        for line in lines
    )
    for piece in rest:
        spelling.join(first, piece)
    first.bold = min(first.bold, len(first.text))
    return first
