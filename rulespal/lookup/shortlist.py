"""The entries that could answer a question, with the signs for each of their sentences."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from rulespal.lookup import learned, likeness
from rulespal.lookup.book import Book
from rulespal.lookup.learned import Basis
from rulespal.lookup.meanings import ENTRIES_IN_MEMORY, Meanings
from rulespal.lookup.model import Floats, Ints
from rulespal.lookup.query import Query
from rulespal.lookup.wording import Signs, wording_of, wording_signs

LENGTH = 24
NOTED_LENGTH = 12


class Index:
    """A book, and the model's reading of it where there is a model that can read it."""

    def __init__(self, book: Book, meanings: Meanings | None) -> None:
        self.book = book
        self.meanings = meanings
        self.wording = lru_cache(ENTRIES_IN_MEMORY)(partial(wording_of, book))

    @property
    def basis(self) -> Basis:
        if self.meanings is None:
            return "keywords"
        return "default_model" if self.meanings.model.is_default else "other_model"

    def query(self, question: str, context: str = "") -> Query:
        return Query(self.book, self.meanings.model if self.meanings else None, question, context)


@dataclass(frozen=True)
class Shortlist:
    """Sentences, in reading order."""

    entries: Ints  # each sentence's entry
    signs: Signs
    vectors: Floats | None


def shortlist(index: Index, query: Query, without: Collection[str] = ()) -> Shortlist | None:
    by_entry = _entry_signs(index, query)
    numbers = _likeliest(index, by_entry, without)
    if not len(numbers):
        return None
    wordings = [index.wording(number) for number in numbers.tolist()]
    owners = np.repeat(np.arange(len(numbers)), [len(each.sentences) for each in wordings])
    signs = {name: values[numbers][owners] for name, values in by_entry.items()}
    signs |= wording_signs(index.book, query, wordings, owners)
    if index.meanings is None:
        return Shortlist(numbers[owners], signs, None)
    readings = [index.meanings.reading(number) for number in numbers.tolist()]
    vectors = np.concatenate([reading.sentences for reading in readings])
    signs |= likeness.passage_signs(query.sense, readings, owners, vectors)
    if index.book.is_noted:
        noted = likeness.note_signs(query.sense, index.meanings, numbers, readings)
        signs |= {name: values[owners] for name, values in noted.items()}
    if index.basis == "other_model":  # its cosines have a scale of their own
        signs |= {f"{n}_standard": (s - s.mean()) / (s.std() + 1e-6) for n, s in signs.items()}
    elif not index.book.is_noted:
        signs["bank"] = learned.bank().sign(query.sense.vector, vectors)
        signs["adapter"] = learned.adapter().sign(query.sense.vector, vectors)
    return Shortlist(numbers[owners], signs, vectors)


def _entry_signs(index: Index, query: Query) -> Signs:
    """The signs that are cheap enough to work out for every entry."""
    signs = {
        "keywords": index.book.keyword_scores(term.stem for term in query.terms),
        "synonyms": index.book.keyword_scores(query.synonyms),
    }
    if index.meanings:
        signs["passage"] = index.meanings.entries @ query.sense.vector
        if index.book.is_noted:
            signs["near_notes"] = likeness.note_likeness(query.sense.vector, index.meanings)[1]
    return signs


def _likeliest(index: Index, signs: Signs, without: Collection[str]) -> Ints:
    scores = signs["keywords"] + signs["synonyms"] / 3
    if index.meanings is None:
        scores[scores == 0] = -np.inf
    else:
        meaning = signs["passage"] + 2 * signs.get("near_notes", 0)
        scores = scores + (meaning - meaning.max()) / (2 * meaning.std() + 1e-6)
    scores[index.book.numbers_in(without)] = -np.inf
    best = np.argsort(-scores)[: NOTED_LENGTH if index.book.is_noted else LENGTH]
    return np.sort(best[np.isfinite(scores[best])])
