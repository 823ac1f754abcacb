"""Finds the headings that a file does not mark, and its lists and numbered rules."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import mode

from rulespal.importing import markers
from rulespal.importing.lists import take_markers
from rulespal.importing.pieces import Piece
from rulespal.importing.sentences import is_closed, is_dangling, is_finished

# Ranks below those of any heading that a reader marks, from the highest down.
NUMBERED, BOLD, CAPITALS, PLAIN, RUN_IN, TOPIC = 10, 20, 22, 24, 30, 40

_ASIDE = re.compile(
    r"\W*(?:(?:important |please |special )?notes?|n\.?b|important|examples?|for example|tips?"
    r"|hints?|exceptions?|warning|caution|remember|reminder|attention|either|or|and|then|q|a"
    r"|answer|question|важно|пример|примечание|внимание|или)(?: ?\d+)?\W*",
    re.IGNORECASE,
)
_CHAPTER = re.compile(r"(\d{1,3})\.? (?=[^\W\d])")
_LEAD = re.compile(r"(.{2,60}?)([:.!?]+| ?[–—]| -) (?=\S)")
_ENOUGH = 3
_WORDS_A_HEADING = 700  # a book with fewer headings than this has not marked them all


def could_be_title(text: str) -> bool:
    words = text.split()
    counter = markers.COUNTER.match(text) or markers.RULE_NUMBER.match(text)
    name = text[counter.end() :] if counter else text
    return (
        len(words) <= 12
        and len(text) <= 90
        and bool(re.search(r"[^\W\d]{2}", name))
        and not (name[0].islower() or name[0] in "([©" or markers.BULLET.match(text))
        and not re.search(r"[;,]$|[^.]\.[\"”)]?$|[a-z]{3}[.!] \w|www\.|https?:|\w\.com|@", name)
        and not (is_dangling(text) or is_aside(text))
    )


def lead_of(piece: Piece) -> re.Match[str] | None:
    """The run-in heading that a paragraph opens with: in bold, in capitals, or before a colon."""
    found = _LEAD.match(piece.text)
    if not found or len(found[1].split()) > 7 or not could_be_title(found[1]):
        return None
    capitals = found[1].isupper() and len(found[1]) > 3 and not piece.text.isupper()
    bold = len(found[1]) <= piece.bold <= found.end()
    named = found[2].strip() in ":-–—" and found[1].istitle() and piece.words > 12
    return found if capitals or bold or named else None


def is_aside(text: str) -> bool:
    return bool(_ASIDE.fullmatch(text))


def mark_up(pieces: list[Piece]) -> list[Piece]:
    words = sum(piece.words for piece in pieces)
    marked = sum(piece.kind == "heading" for piece in pieces)
    unmarked = marked < _ENOUGH or words / marked > _WORDS_A_HEADING
    numbered = sum(bool(markers.RULE_NUMBER.match(piece.text)) for piece in pieces) >= _ENOUGH
    for position, piece in enumerate(pieces):
        text = piece.text.removeprefix("* ") if piece.text.isupper() else piece.text
        after = pieces[position + 1 : position + 4]
        if piece.kind != "paragraph" or not after or not could_be_title(text):
            continue
        before = pieces[position - 1] if position else Piece("", "heading")
        rank = (numbered and _numbered_rank(text, after)) or _rank(piece, before, after, unmarked)
        if rank:
            piece.kind, piece.depth, piece.text = "heading", rank, text
    _restore_list_ends(pieces)
    _even_out([piece for piece in pieces if piece.kind == "heading"])
    take_markers(pieces, numbered=numbered)
    return pieces


def _rank(piece: Piece, before: Piece, after: list[Piece], unmarked: bool) -> int | None:
    """The rank of a short paragraph that is really a heading."""
    text, counted = piece.text, markers.COUNTER.match(piece.text)
    if (
        (before.kind != "heading" and before.text.endswith(":"))
        or not any(map(is_prose, after[: 3 if text.isupper() else 2]))
        or (counted and markers.COUNTER.match(after[0].text))
    ):
        return None
    if piece.bold >= len(text) - 1 and not (text.endswith((":", "!")) and piece.words > 4):
        return BOLD
    if text.isupper() and len(text) > 3 and not text.endswith("!"):
        return CAPITALS
    titled = _is_title_case(text)
    longest = 8 if not text.endswith("!") else 5 if titled else 3
    if text.endswith((":", "?")) or piece.words > longest or (text[0].isdigit() and not counted):
        return None
    in_list = before.kind != "heading" and not is_prose(before)
    if is_prose(after[0]):
        return PLAIN if unmarked or titled else None
    return PLAIN if unmarked and not in_list else None


def _restore_list_ends(pieces: list[Piece]) -> None:
    """The last of a list of short, bold items only looks like the heading of what follows."""
    for before, piece in pairwise(pieces):
        if piece.kind == "heading" and not before.text.endswith("."):
            a, b = (re.match(r"(\d{1,2})[.)] ", each.text) for each in (before, piece))
            if a and b and int(a[1]) + 1 == int(b[1]) and before.words <= 12:
                for item in before, piece:
                    item.kind, item.depth = "paragraph", 0


def _even_out(found: list[Piece]) -> None:
    """Headings numbered alike rank alike. Capitals outrank plain lines, unless those lead."""
    by_dots = defaultdict(list)
    for heading in found:
        if number := markers.RULE_NUMBER.match(heading.text):
            by_dots[number[1].count(".")].append(heading)
    for alike in by_dots.values():
        rank = mode(heading.depth for heading in alike)
        for heading in alike:
            heading.depth = rank
    ranks = [heading.depth for heading in found if heading.depth in (CAPITALS, PLAIN)]
    if ranks[:_ENOUGH] == [PLAIN] * _ENOUGH:
        for heading in found:
            heading.depth = PLAIN + 2 if heading.depth == CAPITALS else heading.depth


def _numbered_rank(text: str, after: list[Piece]) -> int | None:
    """In a book of numbered rules, a short line heads the rules that extend its number."""
    found = markers.RULE_NUMBER.match(text) or _CHAPTER.match(text)
    if not found or is_finished(text) or text.endswith(":"):
        return None
    number = found[1]
    if not any(piece.text.startswith(number) for piece in after) and "." not in number:
        return None
    return NUMBERED + (number.count(".") + 1 if "." in number else len(number) > 2)


def is_prose(piece: Piece) -> bool:
    return (
        piece.kind in ("item", "header", "row")
        or piece.words > 10
        or is_closed(piece.text)
        or bool(markers.BULLET.match(piece.text))
    ) and piece.kind != "heading"


def _is_title_case(text: str) -> bool:
    return all(word[0].isupper() for word in text.split() if len(word) > 4 and word.isalpha())
