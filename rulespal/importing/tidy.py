"""Mends broken sentences, and removes doubled text and printed tables of contents."""

import re
from itertools import groupby

from rulespal.importing import markers
from rulespal.importing.letters import squash
from rulespal.importing.pieces import Piece
from rulespal.importing.sentences import is_closed, is_dangling

_CONTENTS = re.compile(r"(tableof)?contents|содержание|оглавление|inhalt|sommaire|índice")
_PAGE_REFERENCE = re.compile(r"[ .…|]+(?:p\.? ?|page )?\d{1,4}$")
_LEADER_TO_PAGE = re.compile(r"(?:…|\.{4}) ?\d{1,4}$")
_LEAST_ENTRIES = 4


def tidy(pieces: list[Piece]) -> list[Piece]:
    return _without_contents(_without_doubles(_mended(pieces)))


def _mended(pieces: list[Piece]) -> list[Piece]:
    whole: list[Piece] = []
    for piece in pieces:
        if whole and _runs_on(whole[-1], piece):
            whole[-1].extend(piece)
        elif re.search(r"\w", piece.text):
            whole.append(piece)
    return whole


def _runs_on(before: Piece, piece: Piece) -> bool:
    if (
        before.kind != piece.kind
        or piece.kind not in ("paragraph", "quote")
        or markers.starts_marked(piece.text)
        or is_closed(before.text)
    ):
        return False
    if piece.text[0].islower():
        return piece.soft or before.words > 6 or is_dangling(before.text)
    return piece.soft and (is_dangling(before.text) or (len(before.text) > 55 and not piece.bold))


def _without_doubles(pieces: list[Piece]) -> list[Piece]:
    """Drop a stretch that repeats what came just before it, or a long one from anywhere.

    A short rule that stands under two headings is meant to, and stays.
    """
    keys = [squash(piece.text) for piece in pieces]
    first: dict[str, int] = {}
    kept: list[Piece] = []
    position = 0
    while position < len(pieces):
        source = first.setdefault(keys[position], position)
        length = 0
        while (
            source + length < position < len(pieces) - length
            and keys[source + length] == keys[position + length]
        ):
            length += 1
        words = sum(piece.words for piece in pieces[position : position + length])
        between = position - source - length
        is_table = bool(pieces[position].cells)
        if words >= 300 or (words >= 8 and not between and not is_table):
            position += length
        else:
            kept.append(pieces[position])
            position += 1
    return kept


def _without_contents(pieces: list[Piece]) -> list[Piece]:
    """We make our own table of contents. A printed one is a run of later headings."""
    names = [_name(piece) for piece in pieces]
    last = {name: position for position, name in enumerate(names)}
    entries = [
        bool(name) and (last[name] > position or bool(_LEADER_TO_PAGE.search(piece.text)))
        for position, (name, piece) in enumerate(zip(names, pieces, strict=True))
    ]
    kept: list[Piece] = []
    for is_entry, group in groupby(range(len(pieces)), entries.__getitem__):
        run = list(group)
        if is_entry and _is_contents(run, pieces, [last[names[each]] for each in run], kept):
            while kept and _CONTENTS.fullmatch(squash(kept[-1].text)):
                kept.pop()
            run = _first_headings(run, names)
        kept += [pieces[position] for position in run]
    return kept


def _name(piece: Piece) -> str:
    text = _PAGE_REFERENCE.sub("", piece.text) if len(piece.text) < 160 else ""
    bullet = markers.BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    return squash(text) if len(text.split()) <= 12 and not text.endswith(".") else ""


def _is_contents(
    run: list[int], pieces: list[Piece], targets: list[int], kept: list[Piece]
) -> bool:
    led_in = kept and kept[-1].text.endswith(":") and kept[-1].words > 3
    if len(run) < _LEAST_ENTRIES or led_in:
        return False
    if any(_CONTENTS.fullmatch(squash(piece.text)) for piece in [*kept[-1:], pieces[run[0]]]):
        return max(targets) - min(targets) > len(run) or targets == run
    paged = sum(bool(_PAGE_REFERENCE.search(pieces[each].text)) for each in run) > len(run) * 0.8
    spread = len(set(targets)) > len(run) / 2 and max(targets) - min(targets) > len(run) * 2
    return run[0] < len(pieces) / 4 and (paged or spread) and (len(run) > 7 or paged)


def _first_headings(run: list[int], names: list[str]) -> list[int]:
    """The end of a run that is the book's own first headings, which the contents also named."""
    listed = [names[position] for position in run]
    again = [n for n in range(max(len(run) - 3, 1), len(run)) if listed[n] in listed[:3][:n]]
    return run[again[0] :] if again else []
