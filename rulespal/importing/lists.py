"""Turns the bullets, counters and rule numbers that are typed in a text into its shape."""

import re

from rulespal.importing import markers
from rulespal.importing.pieces import Piece


def take_markers(pieces: list[Piece], *, numbered: bool) -> None:
    """`numbered` says that the book numbers its rules."""
    styles: list[str] = []  # of the lists that are open
    for before, piece in zip([Piece(""), *pieces], pieces, strict=False):
        if piece.kind in ("paragraph", "item") and numbered and _take_rule_number(piece):
            styles.clear()
        elif piece.kind == "paragraph" and (style := _take_list_marker(piece)):
            if style in styles:
                del styles[styles.index(style) :]
            elif not before.text.endswith(":"):
                styles.clear()
            piece.depth = piece.depth or len(styles)
            styles.append(style)
        elif piece.kind == "item" and not piece.depth:
            styles = ["marked"]
        elif piece.kind != "caption":
            styles.clear()


def _take_rule_number(piece: Piece) -> bool:
    if found := markers.RULE_NUMBER.match(piece.text):
        piece.kind, piece.number, piece.depth = "paragraph", found[1], 0
        piece.drop(found.end())
    return bool(found)


def _take_list_marker(piece: Piece) -> str:
    """Make an item of a paragraph that has a marker, and return the style of its list."""
    counter = markers.COUNTER.match(piece.text)
    found = counter or markers.BULLET.match(piece.text)
    if not found:
        return ""
    piece.kind, piece.marker = "item", counter[1] if counter else ""
    piece.drop(found.end())
    style = found[0].strip()
    for letters, name in (r"\d+", "1"), ("[a-zа-я]+", "a"), ("[A-Z]+", "A"):
        style = re.sub(letters, name, style)
    return style
