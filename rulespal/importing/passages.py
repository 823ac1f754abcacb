"""Cuts a section into passages: whole rules of about 30 to 70 words.

Every gap between two sentences has a cost of cutting there, and every length of passage has a
cost too. The cheapest set of cuts wins.
"""

import math
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rulespal.importing.headings import is_aside, lead_of
from rulespal.importing.pieces import Box, Piece
from rulespal.importing.sentences import is_closed, leans_back, sentences
from rulespal.rulebook import MAX_QUOTE_LETTERS, MAX_QUOTE_WORDS, Block, Passage

_SHORTEST, _LONGEST = 30, 70  # words
_ALWAYS, _NEVER = -1000.0, 30.0  # costs of a cut
_MOST_SENTENCES = 40
_LONGEST_TITLE = 120  # letters
_ENDLESS_WORDS = 2 * MAX_QUOTE_WORDS
_QUESTION = re.compile(r"(?:Q|Question|Вопрос)\d*[:.] ")
_ANSWER = re.compile(r"(?:A|Answer|Ответ)\d*[:.] ")


class _Sentence(NamedTuple):
    position: int  # of its piece
    piece: Piece
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.piece.text[self.start : self.end].strip()


def cut_passages(pieces: list[Piece]) -> Iterator[tuple[Passage, list[Box]]]:
    """Each passage, with no anchor yet, and the printed lines that it stands on."""
    units = [
        _Sentence(position, piece, start, end)
        for position, piece in enumerate(pieces)
        for start, end in _stretches(piece)
    ]
    contexts = list(_contexts(units))
    for start, end in pairwise(_cuts(units)):
        run, context = units[start:end], contexts[start]
        blocks = tuple(_block(list(group)) for _, group in groupby(run, lambda s: s.position))
        if context.header and blocks[0].kind == "row":
            blocks = (context.header, *blocks)
        boxes = list(dict.fromkeys(b for s in run for b in s.piece.boxes(s.start, s.end)))
        page = boxes[0].page if boxes else None
        yield Passage("", blocks, context.title, context.number, page), boxes


def _stretches(piece: Piece) -> Iterator[tuple[int, int]]:
    """A piece's sentences. One too long to quote is cut at semicolons, or at last anywhere."""
    if piece.cells:
        yield 0, len(piece.text)
        return
    for start, end in sentences(piece.text):
        cuts = []
        if piece.text.count(" ", start, end) > MAX_QUOTE_WORDS:
            cuts = [start + found.end() for found in re.finditer("; ", piece.text[start:end])]
        for left, right in pairwise([start, *cuts, end]):
            words = [left + found.start() for found in re.finditer(r"\S+", piece.text[left:right])]
            forced = words[_LONGEST::_LONGEST] if len(words) > _ENDLESS_WORDS else []
            yield from pairwise([left, *forced, right])


def _block(run: list[_Sentence]) -> Block:
    first = run[0]
    text = first.piece.text[first.start : run[-1].end].strip()
    return Block(text) if first.start else replace(first.piece.block(), text=text)


def _cuts(units: list[_Sentence]) -> list[int]:
    sizes = [
        max(len(s.text.split()), len(s.text) * MAX_QUOTE_WORDS / MAX_QUOTE_LETTERS) for s in units
    ]
    gaps = [0.0, *(_cut_cost(before, after) for before, after in pairwise(units))]
    best: list[tuple[float, int]] = [(0.0, 0)]  # for each end, the cost and the last start
    for end in range(1, len(units) + 1):
        options, size = [], 0.0
        for start in range(end - 1, max(end - _MOST_SENTENCES, 0) - 1, -1):
            size += sizes[start]
            options.append((best[start][0] + gaps[start] + _size_cost(size), start))
            if gaps[start] == _ALWAYS or size > _ENDLESS_WORDS:
                break
        best.append(min(options))
    cuts = [len(units)]
    while cuts[-1]:
        cuts.append(best[cuts[-1]][1])
    return cuts[::-1]


def _size_cost(words: float) -> float:
    if words < _SHORTEST:
        return 8 * math.pow(1 - words / _SHORTEST, 1.5)
    if words <= MAX_QUOTE_WORDS:
        return max(words - _LONGEST, 0) / 5 + ((words - 50) / 40) ** 2
    return _NEVER + words - MAX_QUOTE_WORDS + 5


def _cut_cost(before: _Sentence, after: _Sentence) -> float:
    piece, leaning = after.piece, 2.5 * leans_back(after.text)
    if after.start:
        is_title = not before.start and len(before.text.split()) <= 4
        if is_title or before.text.endswith("?"):
            return _NEVER / 2
        return 4.5 + leaning + 2 * before.text.endswith(";")
    if piece.number or _QUESTION.match(piece.text):
        return _ALWAYS
    if (piece.kind == "caption") != (before.piece.kind == "caption"):
        return _ALWAYS
    if (
        before.text.endswith((":", "?"))
        or before.piece.kind == "header"
        or _ANSWER.match(piece.text)
    ):
        return _NEVER
    if piece.kind == "row":
        return 6
    if piece.kind == "header":
        return 3
    if lead_of(piece) or after.text.endswith("?"):
        return -5
    if piece.kind == "item" and before.piece.kind == "item":
        nested = piece.depth > before.piece.depth
        return 6 if nested else leaning + (2 if piece.depth or not is_closed(before.text) else -0.5)
    if piece.kind == "item":
        return 1
    if is_aside(piece.text.partition(":")[0]):
        return 0.5
    label = (
        before.piece.kind == "paragraph" and before.piece.words < 8 and not is_closed(before.text)
    )
    return leaning - 1.5 + 5 * label


class _Context(NamedTuple):
    """What a passage that starts at some sentence needs from the text before it."""

    number: str = ""
    title: str = ""
    header: Block | None = None


def _contexts(units: list[_Sentence]) -> Iterator[_Context]:
    context, lead_in, depth = _Context(), "", 0
    for before, unit in zip([None, *units], units, strict=False):
        piece = unit.piece
        if not unit.start:
            if piece.kind not in ("item", "header", "row") or piece.depth < depth:
                lead_in, depth = "", 0
            elif before and before.text.endswith(":"):
                telling = len(before.text) <= _LONGEST_TITLE and not is_aside(before.text)
                lead_in, depth = before.text if telling else "", piece.depth
            lead = lead_of(piece)
            header = piece.block() if piece.kind == "header" else context.header
            context = _Context(
                "" if piece.kind == "caption" else piece.number or context.number,
                lead[1] if lead else lead_in,
                header if piece.cells else None,
            )
        yield context
