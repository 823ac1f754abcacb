"""Reads plain or pasted text."""

from rulespal.importing.letters import clean
from rulespal.importing.pieces import Piece


def read_text(text: str) -> list[Piece]:
    return [Piece(line) for line in map(clean, text.splitlines()) if line]
