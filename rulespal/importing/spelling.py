"""Mends words that the end of a line broke."""

import re
from collections.abc import Iterable

from rulespal.importing.pieces import Piece


class Spelling:
    """The words of a book, which tell a hyphen that belongs from one that breaks a line."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        broken = False
        for line in lines:
            words = re.findall(r"\w+(?:-\w+)*", line.casefold())
            self._words.update(words[broken : len(words) - line.endswith("-")])
            broken = line.endswith("-")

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
