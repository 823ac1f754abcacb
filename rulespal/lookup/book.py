"""A rulebook and its notes, made ready for searching by their words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rulespal.lookup.model import Floats
from rulespal.lookup.thesaurus import Phrase, Thesaurus
from rulespal.lookup.words import ENGLISH_FILLER, FILLER, sentences, stem, terms, words
from rulespal.rulebook import Place, Rulebook
from rulespal.store.keywords import KeywordIndex
from rulespal.store.notes import Note

NOTED_SHARE = 0.8  # of passages with "asked as" notes, for the notes to lead the ranking


@dataclass(frozen=True)
class Entry:
    """A passage, or, with no place, a topic that the book is known not to cover."""

    place: Place | None
    heading: str
    text: str
    asked_as: tuple[str, ...] = ()

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return sentences(self.text) or [(0, len(self.text))]

    @cached_property
    def lengths(self) -> list[int]:
        """Each sentence's number of words."""
        return [len(sentence.split()) for sentence in self.sentences]

    @property
    def sentences(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    @property
    def is_silence(self) -> bool:
        return self.place is None or self.place.passage.open_point


class Book:
    """Entries are known by their number: the passages in reading order, then the silent topics."""

    def __init__(self, rulebook: Rulebook, notes: Sequence[Note]) -> None:
        self.rulebook = rulebook
        self.entries = list(_entries(rulebook, notes))
        self.glossary = Thesaurus((n.text, n.subject) for n in notes if n.kind == "glossary")
        self.vocabulary: Counter[str] = Counter()
        self._holders: Counter[str] = Counter()
        self._english_entries = 0
        self._keywords = KeywordIndex([self._count(entry) for entry in self.entries])
        self.asked_words = {word for note in notes for word in words(note.text)}
        self._asked_stems = set(map(stem, self.asked_words))
        numbers = {e.place.passage.anchor: n for n, e in enumerate(self.entries) if e.place}
        asked = [note for note in notes if note.kind == "asked_as" and note.subject in numbers]
        self.taught = [(numbers[n.subject], n.text) for n in asked if n.supplier == "owner"]
        noted = {note.subject for note in asked if note.supplier != "owner"}
        only_taught = {note.subject for note in asked} - noted  # such as house rulings
        self.is_noted = len(noted) >= max(1, NOTED_SHARE * (len(numbers) - len(only_taught)))
        self._documents: dict[str, list[int]] = defaultdict(list)
        for number, entry in enumerate(self.entries):
            if entry.place:
                self._documents[entry.place.document.id].append(number)

    @property
    def is_english(self) -> bool:
        """Whether at least a good part is in English, as in a leaflet in several languages."""
        return self._english_entries >= len(self.entries) / 6

    @cached_property
    def named(self) -> dict[str, int]:
        """The first entry under each rule number, and under the terms of each section's title."""
        names: dict[str, int] = {}
        section = None
        for number, entry in enumerate(self.entries):
            if entry.place and entry.place.passage.number:
                names.setdefault(entry.place.passage.number, number)
            if entry.place and entry.place.section is not section:
                section = entry.place.section
                names.setdefault(" ".join(terms(section.title)), number)
        return names

    def uses(self, phrase: Phrase) -> bool:
        return all(part in self._holders for part in phrase)

    def knows(self, root: str) -> bool:
        """Whether the book or a note on it has this stem."""
        return root in self._holders or root in self._asked_stems

    def rarity(self, *phrase: str) -> float:
        """From near 0, for a stem that every entry has, to 1 for one that none has."""
        total, holders = len(self.entries), min(self._holders[part] for part in phrase)
        return math.log((total + 1) / (holders + 0.5)) / math.log(2 * total + 2)

    def keyword_scores(self, wanted: Iterable[str]) -> Floats:
        """Each entry's BM25 score, as a share of a little more than the best."""
        scores = np.zeros(len(self.entries), np.float32)
        if found := self._keywords.search(wanted):
            numbers, values = zip(*found, strict=True)
            scores[list(numbers)] = np.array(values) / (max(values) + 2)
        return scores

    def numbers_in(self, documents: Iterable[str]) -> list[int]:
        return [number for id in documents for number in self._documents.get(id, ())]

    def _count(self, entry: Entry) -> tuple[list[str], list[str], list[str]]:
        """Count an entry's words, and give the terms to index it by."""
        heading, body = words(entry.heading), words(entry.text)
        self.vocabulary.update(heading + body)
        self._holders.update({stem(word) for word in {*heading, *body}})
        self._english_entries += len(ENGLISH_FILLER.intersection(body)) >= min(4, len(body) / 6)
        return (
            [stem(word) for word in heading if word not in FILLER],
            [stem(word) for word in body if word not in FILLER],
            terms(" ".join(entry.asked_as)),
        )


def _entries(rulebook: Rulebook, notes: Sequence[Note]) -> Iterator[Entry]:
    about: dict[tuple[str, str], list[str]] = defaultdict(list)
    for note in notes:
        about[note.kind, note.subject].append(note.text)
    for place in rulebook.places():
        asked_as = about.get(("asked_as", place.passage.anchor), ())
        yield Entry(place, _heading(place), place.passage.text, tuple(asked_as))
    for (kind, topic), asked_as in about.items():
        if kind == "silent":
            yield Entry(None, "", topic, tuple(asked_as))


def _heading(place: Place) -> str:
    title = place.passage.title
    if title and not place.passage.text.startswith(title):
        return f"{place.section.title}: {title}"
    return place.section.title
