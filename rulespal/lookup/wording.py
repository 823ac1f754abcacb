"""Signs that a sentence answers a question, from their words alone."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rulespal.lookup.book import Book, Entry
from rulespal.lookup.model import Floats, Ints
from rulespal.lookup.query import Query
from rulespal.lookup.thesaurus import Phrase, phrases, tabletop_thesaurus
from rulespal.lookup.words import stems, terms

Signs = dict[str, Floats]  # by name, a number for each sentence of the shortlist

_PERMITS = re.compile(r"\b(?:may|must|can|cannot|allowed)\b", re.IGNORECASE)
_LIMITS = re.compile(r"\b(?:not?|never|cannot|only|even|regardless)\b|n['’]t", re.IGNORECASE)
_LEANS_BACK = re.compile(
    r"(?:this|that|these|it|they|otherwise|thus|so|if (?:that|this|so|not)|in (?:this|that))\b",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"\W*(?:for )?example|\W*пример", re.IGNORECASE)
_ASKS_NUMBER = re.compile(
    r"how (?:many|much|long|far)|number of|limit|max|cost|worth|сколько", re.IGNORECASE
)
_TRAITS = (
    "length",
    "fragment",
    "opens",
    "leans_back",
    "permits",
    "limits",
    "example",
    "early",
    "silence",
    "figure",
)


@dataclass(frozen=True)
class Wording:
    """An entry's words, as far as they don't depend on the question."""

    sentences: list[frozenset[Phrase]]
    whole: frozenset[Phrase]
    heading: frozenset[str]
    notes: list[frozenset[str]]
    traits: Floats  # a row for each sentence, a column for each of _TRAITS


def wording_of(book: Book, number: int) -> Wording:
    entry, known = book.entries[number], (book.glossary, tabletop_thesaurus())
    stemmed = [stems(text) for text in entry.sentences]
    each = [phrases(sentence, *known) for sentence in stemmed]
    return Wording(
        sentences=each,
        whole=phrases(stems(entry.heading), *known).union(*each),
        heading=frozenset(terms(entry.heading)),
        notes=[frozenset(terms(text)) for text in entry.asked_as],
        traits=_traits(entry, stemmed, 1 - number / len(book.entries)),
    )


def wording_signs(book: Book, query: Query, wordings: Sequence[Wording], owners: Ints) -> Signs:
    """`owners` gives each sentence's place among the wordings."""
    traits = np.concatenate([wording.traits for wording in wordings])
    signs = dict(zip(_TRAITS, traits.T, strict=True))
    signs["figure"] = signs["figure"] * bool(_ASKS_NUMBER.search(query.text))
    cover = _Cover(book, query)
    by_sentence = np.array([cover(each) for w in wordings for each in w.sentences], np.float32)
    by_passage = np.array([cover(wording.whole) for wording in wordings], np.float32)[owners]
    signs["sentence_terms"], signs["sentence_synonyms"] = by_sentence.T
    signs["passage_terms"], signs["passage_synonyms"] = by_passage.T
    asked = {term.stem: term.weight for term in query.terms}
    headings = [len(w.heading & asked.keys()) / (len(w.heading) or 1) for w in wordings]
    signs["heading_terms"] = np.array(headings, np.float32)[owners]
    notes = [max((overlap(book, asked, note) for note in w.notes), default=0) for w in wordings]
    signs["note_terms"] = np.array(notes, np.float32)[owners]
    signs["new_terms"] = _new_terms(book, query, wordings)[owners]
    signs["passage_length"] = np.log(np.bincount(owners), dtype=np.float32)[owners]
    signs["word_pairs"] = _word_pairs(query, wordings)[owners]
    return signs


def overlap(book: Book, asked: dict[str, float], other: frozenset[str]) -> float:
    """The weight of the terms that a question and another text share, out of all of theirs."""
    shared = sum(asked[term] for term in asked.keys() & other)
    if not shared:
        return 0
    return shared / (sum(asked.values()) + sum(map(book.rarity, other - asked.keys())))


class _Cover:
    """The share of a question's terms that a text has as they are, and by other names."""

    def __init__(self, book: Book, query: Query) -> None:
        total = sum(term.weight for term in query.terms) + 1e-6
        self._meets: dict[Phrase, list[tuple[str, float]]] = {}
        self._exact: dict[Phrase, float] = {(t.stem,): t.weight / total for t in query.terms}
        for term in query.terms:
            for name in term.others:
                worth = min(term.weight, book.rarity(*name)) / total
                self._meets.setdefault(name, []).append((term.stem, worth))
        self._wanted = frozenset(self._exact.keys() | self._meets.keys())

    def __call__(self, text: frozenset[Phrase]) -> tuple[float, float]:
        exact, renamed = 0.0, dict[str, float]()
        for phrase in self._wanted & text:
            exact += self._exact.get(phrase, 0)
            for term, worth in self._meets.get(phrase, ()):
                if (term,) not in text and worth > renamed.get(term, 0):
                    renamed[term] = worth
        return exact, sum(renamed.values())


def _new_terms(book: Book, query: Query, wordings: Sequence[Wording]) -> Floats:
    """Whether an entry has what a follow-up brings, and better still, has it in its heading."""
    found = np.zeros(len(wordings), np.float32)
    for term in query.terms:
        if term.stem in query.news:
            names = {(term.stem,), *term.others}
            has = [(not names.isdisjoint(w.whole)) + (term.stem in w.heading) for w in wordings]
            found += np.array(has) * math.sqrt(book.rarity(term.stem)) / len(query.news)
    return found


def _word_pairs(query: Query, wordings: Sequence[Wording]) -> Floats:
    """The question's neighbouring words that an entry has too, the rarer the better."""
    pairs = list(dict.fromkeys(pairwise(query.stems)))
    has = np.array([[pair in wording.whole for pair in pairs] for wording in wordings], np.float32)
    rarity = np.log((len(wordings) + 1) / (has.sum(axis=0) + 0.5))
    return np.asarray(has @ rarity / (len(pairs) + 2), np.float32)


def _traits(entry: Entry, stemmed: list[list[str]], early: float) -> Floats:
    rows, in_example = [], False
    for position, (text, parts) in enumerate(zip(entry.sentences, stemmed, strict=True)):
        in_example = in_example or bool(_EXAMPLE.match(text))
        rows.append(
            [
                math.log(1 + len(parts)),
                len(parts) < 5,
                position == 0,
                bool(_LEANS_BACK.match(text)),
                bool(_PERMITS.search(text)),
                bool(_LIMITS.search(text)),
                in_example,
                early,
                entry.is_silence,
                any(part.isdigit() for part in parts),
            ]
        )
    return np.array(rows, np.float32)
