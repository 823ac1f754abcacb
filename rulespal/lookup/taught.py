"""Recognise a question that the owner has taught the answer to, however it is worded."""

from collections.abc import Collection
from typing import NamedTuple

from rulespal.lookup.query import Query
from rulespal.lookup.shortlist import Index
from rulespal.lookup.wording import overlap
from rulespal.lookup.words import terms

SAME_QUESTION = 0.72  # the likeness from which the taught answer is given
LIKE_QUESTION = 0.60  # and from which it is at least shown
SAME_WORDS = 0.6  # the share of terms that makes two questions one where there is no model


class Lesson(NamedTuple):
    entry: int
    likeness: float


def nearest_lesson(index: Index, query: Query, without: Collection[str]) -> Lesson | None:
    """The taught question most like this one. Of two alike, the later in the book wins."""
    left_out = set(index.book.numbers_in(without))
    lessons = [
        Lesson(entry, _likeness(index, query, entry, text))
        for entry, text in index.book.taught
        if entry not in left_out
    ]
    best = max(lessons, key=lambda lesson: (lesson.likeness, lesson.entry), default=None)
    return best if best and best.likeness >= LIKE_QUESTION else None


def _likeness(index: Index, query: Query, entry: int, taught: str) -> float:
    theirs = frozenset(terms(taught))
    asked = {}
    for term in query.terms:  # a synonym counts as the word that was taught
        same = [name[0] for name in term.others if len(name) == 1 and name[0] in theirs]
        asked[same[0] if same and term.stem not in theirs else term.stem] = term.weight
    shared = overlap(index.book, asked, theirs)
    if index.meanings is None or not index.meanings.model.is_default or shared > 0.99:
        return shared * SAME_QUESTION / SAME_WORDS
    position = index.book.entries[entry].asked_as.index(taught)
    cosine = float(
        index.meanings.notes[index.meanings.note_starts[entry] + position] @ query.sense.vector
    )
    return cosine
