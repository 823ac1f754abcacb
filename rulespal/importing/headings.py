"""Finds the headings that a file does not mark, and its lists and numbered rules."""

import re

from rulespal.importing import markers
from rulespal.importing.pieces import Piece
from rulespal.importing.sentences import is_closed, is_dangling, is_finished

# Ranks below those of any heading that a reader marks, from the highest down.
NUMBERED, BOLD, PLAIN, CAPITALS, RUN_IN, TOPIC = 10, 20, 21, 22, 30, 40

_ASIDE = re.compile(
    r"\W*(?:(?:important |please |special )?notes?|n\.?b|important|examples?|for example|tips?"
    r"|hints?|exceptions?|warning|caution|remember|reminder|attention|either|or|and|then|q|a"
    r"|answer|question|важно|пример|примечание|внимание|или)(?: ?\d+)?\W*",
    re.IGNORECASE,
)
_CHAPTER = re.compile(r"(\d{1,3})\.? (?=[^\W\d])")
_LEAD = re.compile(r"(.{2,60}?)(?:[:.!?]| ?[–—]| -) (?=\S)")
_ENOUGH = 3


def could_be_title(text: str) -> bool:
    words = text.split()
    counter = markers.COUNTER.match(text) or markers.RULE_NUMBER.match(text)
    name = text[counter.end() :] if counter else text
    return (
        len(words) <= 12
        and len(text) <= 90
        and bool(re.search(r"[^\W\d]{2}", name))
        and not (name[0].islower() or name[0] in "(©" or markers.BULLET.match(text))
        and not re.search(r"[;,]$|[^.]\.[\"”)]?$|[a-z]{3}[.!] \w|www\.|https?:|\w\.com|@", name)
        and not (is_dangling(text) or _ASIDE.fullmatch(text))
    )


def lead_of(piece: Piece) -> re.Match[str] | None:
    """The run-in heading, in bold or capitals, that a paragraph opens with."""
    found = _LEAD.match(piece.text)
    if not found or len(found[1].split()) > 7 or not could_be_title(found[1]):
        return None
    capitals = found[1].isupper() and len(found[1]) > 3 and not piece.text.isupper()
    bold = len(found[1]) <= piece.bold <= found.end()
    return found if capitals or bold else None


def mark_up(pieces: list[Piece]) -> list[Piece]:
    words = sum(piece.words for piece in pieces)
    marked = sum(piece.kind == "heading" for piece in pieces)
    unmarked = marked < _ENOUGH or words / marked > 700
    numbered = sum(bool(markers.RULE_NUMBER.match(piece.text)) for piece in pieces) >= _ENOUGH
    for position, piece in enumerate(pieces):
        if piece.kind == "paragraph":
            before = pieces[position - 1] if position else None
            rank = _rank(piece, before, pieces[position + 1 : position + 4], unmarked, numbered)
            if rank is not None:
                piece.kind, piece.depth = "heading", rank
                piece.drop(bullet.end() if (bullet := markers.BULLET.match(piece.text)) else 0)
    _take_markers(pieces, numbered)
    return pieces


def _rank(
    piece: Piece, before: Piece | None, after: list[Piece], unmarked: bool, numbered: bool
) -> int | None:
    """The rank of a paragraph that is really a heading."""
    text = piece.text
    if text.isupper() and text.startswith("* "):
        text = text[2:]
    if not after or not could_be_title(text):
        return None
    led_in = before and before.kind != "heading" and before.text.endswith(":")
    if numbered and (rank := _numbered_rank(text, after)):
        return rank
    if led_in or not any(_is_prose(each) for each in after[: 3 if text.isupper() else 2]):
        return None
    counted = markers.COUNTER.match(text)
    if counted and markers.COUNTER.match(after[0].text):
        return None
    exclaimed = text.endswith((":", "!"))
    if piece.bold >= len(text) - 1 and not (exclaimed and piece.words > 4):
        return BOLD
    if text.isupper() and len(text) > 3 and not text.endswith("!"):
        return CAPITALS
    if (
        text.endswith((":", "?"))
        or piece.words > (3 if exclaimed else 8)
        or (text[0].isdigit() and not counted)
    ):
        return None
    in_list = before and before.kind != "heading" and not _is_prose(before)
    if in_list and not _is_prose(after[0]):
        return None
    return PLAIN if unmarked or (_is_title_case(text) and _is_prose(after[0])) else None


def _numbered_rank(text: str, after: list[Piece]) -> int | None:
    """In a book of numbered rules, a short line heads the rules that extend its number."""
    found = markers.RULE_NUMBER.match(text) or _CHAPTER.match(text)
    if not found or is_finished(text) or text.endswith(":"):
        return None
    number = found[1]
    if not any(piece.text.startswith(number) for piece in after) and "." not in number:
        return None
    return NUMBERED + (number.count(".") + 1 if "." in number else len(number) > 2)


def _is_prose(piece: Piece) -> bool:
    return (
        piece.kind in ("item", "header", "row")
        or piece.words > 10
        or is_closed(piece.text)
        or bool(markers.BULLET.match(piece.text))
    ) and piece.kind != "heading"


def _is_title_case(text: str) -> bool:
    return all(word[0].isupper() for word in text.split() if len(word) > 4 and word.isalpha())


def _take_markers(pieces: list[Piece], numbered: bool) -> None:
    """Move bullets, counters and rule numbers out of the text."""
    for piece in pieces:
        if piece.kind not in ("paragraph", "item"):
            continue
        if numbered and (found := markers.RULE_NUMBER.match(piece.text)):
            piece.kind, piece.number, piece.depth = "paragraph", found[1], 0
        elif piece.kind == "item":
            continue
        elif found := markers.COUNTER.match(piece.text):
            piece.kind, piece.marker = "item", found[1]
        elif found := markers.BULLET.match(piece.text):
            piece.kind = "item"
        if found:
            piece.drop(found.end())
