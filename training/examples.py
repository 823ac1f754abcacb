"""Our questions, each put to its book as lookup would put it."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from rulespal.lookup import turns
from rulespal.lookup.book import Book
from rulespal.lookup.query import Query
from rulespal.lookup.quotes import Quote
from rulespal.lookup.shortlist import Index, Shortlist, shortlist
from training import evidence

HERE = Path(__file__).parent


class Question(msgspec.Struct, omit_defaults=True):
    """With neither `spans` nor `rules`, the book does not answer it."""

    turns: list[str]
    spans: list[str] = []  # see evidence.py
    rules: list[str] = []  # anchors in the bundled game


@dataclass
class Example:
    game: str
    kind: str  # "real", "pasted" or "bundled"
    question: Question
    book: Book
    query: Query
    listed: Shortlist | None
    answers: NDArray[np.bool_]  # for each sentence of the shortlist

    @property
    def is_answerable(self) -> bool:
        return bool(self.question.spans or self.question.rules)

    def is_answered_by(self, quote: Quote) -> bool:
        if self.kind == "bundled":
            return _anchor(self.book, quote.entry) in self.question.rules
        return evidence.holds(quote.text, self.question.spans)


def read_questions(path: Path) -> list[Question]:
    return msgspec.json.Decoder(Question).decode_lines(path.read_bytes())


def put(game: str, kind: str, index: Index, question: Question) -> Example:
    *earlier, last = question.turns
    query = index.query(last, turns.context(earlier))
    listed = shortlist(index, query)
    numbers = dict.fromkeys(listed.entries.tolist()) if listed else {}
    answers = [
        _anchor(index.book, number) in question.rules
        if kind == "bundled"
        else evidence.is_part(sentence, question.spans)
        for number in numbers
        for sentence in index.book.entries[number].sentences
    ]
    return Example(game, kind, question, index.book, query, listed, np.array(answers, bool))


def _anchor(book: Book, number: int) -> str:
    place = book.entries[number].place
    return place.passage.anchor if place else ""
