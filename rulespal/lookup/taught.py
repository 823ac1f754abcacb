"""Recognise a question that the owner has taught the answer to, however it is worded."""

from collections.abc import Collection
from typing import NamedTuple

from rulespal.lookup.meanings import Meanings
from rulespal.lookup.query import Query, Sense
from rulespal.lookup.shortlist import Index
from rulespal.lookup.wording import overlap
from rulespal.lookup.words import terms

SAME_QUESTION = 0.62  # the likeness from which the taught answer is given
LIKE_QUESTION = 0.52  # and from which it is shown, or given if the ranker agrees
WORDS_WORTH = 1.3  # brings the share of terms in common to the same scale


class Lesson(NamedTuple):
    entry: int
    likeness: float


def nearest_lesson(index: Index, query: Query, without: Collection[str]) -> Lesson | None:
    """The taught question most like this one. Of two alike, the newer wins."""
    left_out = set(index.book.numbers_in(without))
    lessons = [
        Lesson(entry, _likeness(index, query, entry, text))
        for entry, text in reversed(index.book.taught)
        if entry not in left_out
    ]
    best = max(lessons, key=lambda lesson: lesson.likeness, default=None)
    return best if best and best.likeness >= LIKE_QUESTION else None


def _likeness(index: Index, query: Query, entry: int, taught: str) -> float:
    if query.text.casefold() == taught.casefold():
        return 2
    theirs, asked = frozenset(terms(taught)), {}
    for term in query.terms:  # a synonym counts as the word that was taught
        same = [name[0] for name in term.others if len(name) == 1 and name[0] in theirs]
        asked[same[0] if same and term.stem not in theirs else term.stem] = term.weight
    likeness = WORDS_WORTH * overlap(index.book, asked, theirs)
    if index.meanings and index.basis == "default_model":
        position = index.book.entries[entry].asked_as.index(taught)
        likeness = max(likeness, _in_meaning(index.meanings, query.sense, entry, position))
    ours, others = ({term for term in each if term.isdigit()} for each in (asked, theirs))
    if ours - others and others - ours:  # "with 3 players" is not "with 5"
        return min(likeness, LIKE_QUESTION)
    return likeness


def _in_meaning(meanings: Meanings, sense: Sense, entry: int, position: int) -> float:
    cosine = float(meanings.notes[meanings.note_starts[entry] + position] @ sense.vector)
    notes = meanings.reading(entry).notes if cosine >= LIKE_QUESTION else None
    if notes is None:
        return cosine
    found, returned = notes.match(sense.tokens)
    return float(2 * cosine + found[position] @ sense.weights + returned[position]) / 4
