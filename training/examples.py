"""Our questions, each put to its book as lookup would put it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from rulespal.lookup import turns
from rulespal.lookup.book import Book
from rulespal.lookup.meanings import Meanings
from rulespal.lookup.model import Model
from rulespal.lookup.query import Query
from rulespal.lookup.quotes import Quote
from rulespal.lookup.shortlist import Index, Shortlist, shortlist
from rulespal.rulebook import Block, Document, Passage, Rulebook, Section
from rulespal.store.notes import Note
from rulespal.store.vectors import VectorStore
from training import evidence

HERE = Path(__file__).parent
NOTE_FOLDS = 5
RULES_A_PASSAGE = 3


class Question(msgspec.Struct, omit_defaults=True):
    """With neither `spans` nor `rules`, the book does not answer it."""

    turns: list[str]
    spans: list[str] = []  # see evidence.py
    rules: list[str] = []  # anchors in the bundled game, or a silent topic


@dataclass
class Example:
    game: str
    kind: str  # "real", "pasted", "bundled", "note" or "invented"
    question: Question
    book: Book
    query: Query
    listed: Shortlist | None
    answers: NDArray[np.bool_]  # for each sentence of the shortlist

    @property
    def is_answerable(self) -> bool:
        return bool(self.question.spans or self.question.rules)

    def is_answered_by(self, quote: Quote) -> bool:
        if self.kind in ("bundled", "note"):
            return _name(self.book, quote.entry) in self.question.rules
        return evidence.holds(quote.text, self.question.spans)


def read_questions(path: Path) -> list[Question]:
    return msgspec.json.Decoder(Question).decode_lines(path.read_bytes())


def index(book: Book, model: Model | None, store: VectorStore) -> Index:
    return Index(book, Meanings(book, model, store) if model else None)


def put(game: str, kind: str, index: Index, question: Question) -> Example:
    *earlier, last = question.turns
    query = index.query(last, turns.context(earlier))
    listed = shortlist(index, query)
    numbers = dict.fromkeys(listed.entries.tolist()) if listed else {}
    answers = [
        _name(index.book, number) in question.rules
        if kind in ("bundled", "note")
        else evidence.is_part(sentence, question.spans)
        for number in numbers
        for sentence in index.book.entries[number].sentences
    ]
    return Example(game, kind, question, index.book, query, listed, np.array(answers, bool))


def held_out_notes(notes: Sequence[Note]) -> Iterator[tuple[list[Note], list[Question]]]:
    """Each fifth of a game's phrasings as questions, with the notes that remain."""
    phrasings = [note for note in notes if note.kind in ("asked_as", "silent")]
    random.Random(0).shuffle(phrasings)
    for fold in range(NOTE_FOLDS):
        held = phrasings[fold::NOTE_FOLDS]
        kept = [note for note in notes if note not in set(held)]
        yield kept, [Question([note.text], rules=[note.subject]) for note in held]


def invented_books() -> Iterator[tuple[Rulebook, list[Question]]]:
    """The short rulebooks of invented/: "# game", "## section", then "rule | question | ..."."""
    for path in sorted((HERE / "invented").glob("*.txt")):
        for text in f"\n{path.read_text('utf-8')}".split("\n# ")[1:]:
            title, *parts = text.split("\n## ")
            sections, questions = [], []
            for part in parts:
                heading, *lines = filter(None, part.splitlines())
                rules = [line.split(" | ") for line in lines]
                sections.append(_section(heading, [rule for rule, *_ in rules]))
                questions += [
                    Question([asked], [evidence.digests(rule)])
                    for rule, *phrasings in rules
                    for asked in phrasings
                ]
            document = Document("rules", title.strip(), "rules", tuple(sections))
            yield Rulebook(document.title, document.title, (document,)), questions


def _section(heading: str, rules: list[str]) -> Section:
    passages = (
        Passage(f"{heading}-{start}", (Block(" ".join(rules[start : start + RULES_A_PASSAGE])),))
        for start in range(0, len(rules), RULES_A_PASSAGE)
    )
    return Section(heading, heading, 1, tuple(passages))


def _name(book: Book, number: int) -> str:
    entry = book.entries[number]
    return entry.place.passage.anchor if entry.place else entry.text
