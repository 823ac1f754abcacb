"""Cuts a stack of lines into paragraphs and table rows, and mends line-end hyphens."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rulespal.importing import markers
from rulespal.importing.pieces import Piece, Span
from rulespal.importing.printed.lines import Line
from rulespal.importing.printed.order import Stack
from rulespal.importing.sentences import is_closed, is_dangling

_RUN_IN_CAPITALS = re.compile(r"[^\Wa-zа-я\d][^a-zа-я]{2,40}[:.] ")
_LEADER = re.compile(r"(?: ?[._…]){5,} ?")


class Spelling:
    """The words of a book, which tell a hyphen that belongs from one that breaks a line."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._words: set[str] = set()
        broken = False
        for line in lines:
            words = re.findall(r"\w+(?:-\w+)*", line.text.casefold())
            self._words.update(words[broken : len(words) - line.text.endswith("-")])
            broken = line.text.endswith("-")

    def join(self, piece: Piece, rest: Piece) -> None:
        head = re.search(r"(\w+)-$", piece.text[-40:])
        tail = re.match(r"\w+", rest.text)
        if head and tail and self._is_one_word(head[1], tail[0]):
            piece.text = piece.text[:-1]
            piece.bold = min(piece.bold, len(piece.text))
        unspaced = (head and tail) or re.search(r"\w[/—]$", piece.text[-2:])
        piece.extend(rest, "" if unspaced else " ")

    def _is_one_word(self, head: str, tail: str) -> bool:
        if not (head + tail).isalpha() or (tail[0].isupper() and not head.isupper()):
            return False
        head, tail = head.casefold(), tail.casefold()
        if f"{head}-{tail}" in self._words:
            return False
        compound = all(len(part) > 2 and part in self._words for part in (head, tail))
        return head + tail in self._words or not compound


def paragraphs(stack: Stack) -> Iterator[list[Line]]:
    lines = stack.lines
    steps = sorted(b.baseline - a.baseline for a, b in pairwise(lines))
    paragraph = [lines[0]]
    for position, (above, line) in enumerate(pairwise(lines)):
        edge = max(near.right for near in lines[max(position - 2, 0) : position + 3])
        if _starts_anew(paragraph, line, steps[len(steps) // 4], edge - above.right):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _starts_anew(paragraph: list[Line], line: Line, leading: float, room: float) -> bool:
    """`room` is what the paragraph's last line leaves unused on its right."""
    above = paragraph[-1]
    closed = is_closed(above.text)
    if is_row(line) or is_row(above) or _LEADER.search(line.text):
        return True
    if markers.BULLET.match(line.text):
        return closed or line.text[0] not in "–—◆" or line.text[0] == paragraph[0].text[0]
    first_word = len(line.text.split()[0]) + 1
    short = room > (line.right - line.left) * first_word / len(line.text) + line.size
    if markers.starts_marked(line.text):
        return closed or short or line.left < above.left - 1 or not is_dangling(above.text)
    if line.text[0].islower() or is_dangling(above.text) or above.text.endswith("-"):
        return False
    if line.baseline - above.baseline > leading + line.size * 0.2:
        return True
    restyled = above.uniform and above.face != line.face
    if restyled and len(paragraph) <= 2 and (short or line.uniform):
        return True
    if above.text.isupper() != line.text.isupper() and short:
        return True
    if not closed:
        return short and len(paragraph) == 1 and room > above.right - above.left
    indented = abs(line.left - above.left) > line.size * 0.6 and len(paragraph) > 1
    return short or indented or bool(line.lead or _RUN_IN_CAPITALS.match(line.text))


def is_row(line: Line) -> bool:
    return (
        bool(line.cells)
        and not markers.starts_marked(line.text)
        and (len(line.cells) > 2 or len(line.text) < 40)
    )


def as_piece(lines: list[Line], spelling: Spelling) -> Piece:
    first, *rest = (
        Piece(_LEADER.sub(" … ", line.text).strip(), bold=line.lead, spans=[Span(0, line.box)])
        for line in lines
    )
    for piece in rest:
        spelling.join(first, piece)
    first.bold = min(first.bold, len(first.text))
    return first
