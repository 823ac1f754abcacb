"""Choose the few sentences to quote, given each sentence's chance of being the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rulespal.lookup.book import Book
from rulespal.lookup.model import Floats, Ints
from rulespal.rulebook import MAX_QUOTE_LETTERS, MAX_QUOTE_WORDS, Citation, Place

CENTRES = 4  # how many of the likeliest sentences to try building a quote around
OWN_SENTENCE = 0.004  # worth of a sentence of the marked one's own passage, for reading whole
RUN_ON = 0.004  # cost of a sentence of the passage before or after


@dataclass(frozen=True)
class Quote:
    """A run of sentences, with the deciding one marked. `entry` is the marked sentence's."""

    entry: int
    text: str
    marked: str
    chance: float
    row: int | None = None  # the marked sentence's, in the shortlist

    def cite(self, book: Book) -> Citation | None:
        place = book.entries[self.entry].place
        if place is None:
            return None
        citation = book.rulebook.cite(place, self.text, self.marked)
        # One endless sentence has been cut short, and so is no longer there to mark.
        return citation if self.marked in citation.quote else book.rulebook.cite(place, self.text)


def whole(book: Book, entry: int) -> Quote:
    """A quote of an entry from its start, with nothing marked."""
    return Quote(entry, book.entries[entry].text, "", 0)


def best_quotes(book: Book, entries: Ints, chances: Floats) -> Iterator[Quote]:
    """Quotes that don't overlap, each with as much of the remaining chance as can be had."""
    sentences = _Sentences(book, entries.tolist(), chances.tolist())
    order = np.argsort(-chances).tolist()
    while order := [row for row in order if row not in sentences.taken]:
        _, first, last = max(sentences.best_run(centre) for centre in order[:CENTRES])
        yield sentences.take(first, last)


class _Sentences:
    def __init__(self, book: Book, entries: list[int], chances: list[float]) -> None:
        self.taken: set[int] = set()
        self._book, self._entries, self._chances = book, entries, chances
        listed = [book.entries[number] for number in dict.fromkeys(entries)]
        self._spans = [span for entry in listed for span in entry.spans]
        self._words = [length for entry in listed for length in entry.lengths]
        self._letters = [end - start + 2 for start, end in self._spans]
        self._runs: dict[int, tuple[float, int, int]] = {}

    def best_run(self, centre: int) -> tuple[float, int, int]:
        """The worth, first row and last row of the best quote that holds this sentence."""
        known = self._runs.get(centre)
        if known and self.taken.isdisjoint(range(known[1], known[2] + 1)):
            return known
        own = self._worth(centre, centre)
        best = own, centre, centre
        before, after = self._reach(centre, -1), self._reach(centre, 1)
        for first, words, letters, worth in before:
            for last, more_words, more_letters, more in after:
                if not self._fits(centre, words + more_words, letters + more_letters):
                    break
                best = max(best, (own + worth + more, first, last))
        self._runs[centre] = best
        return best

    def take(self, first: int, last: int) -> Quote:
        rows = range(first, last + 1)
        marked = max(rows, key=self._chances.__getitem__)
        entry = self._entries[marked]
        self.taken.update(rows)
        if self._book.is_noted:  # its passages are whole rules, each cited once
            self.taken.update(row for row, own in enumerate(self._entries) if own == entry)
        chance = sum(self._chances[row] for row in rows)
        return Quote(entry, self._text(rows), self._text([marked]), chance, marked)

    def _reach(self, centre: int, step: int) -> list[tuple[int, int, int, float]]:
        """Each row that a quote could end on, with the words, letters and worth that it adds."""
        row, words, letters, worth = centre, 0, 0, 0.0
        ends = []
        while True:
            ends.append((row, words, letters, worth))
            if row + step in self.taken or not self._runs_on(min(row, row + step)):
                return ends
            row += step
            words, letters = words + self._words[row], letters + self._letters[row]
            worth += self._worth(row, centre)
            if not self._fits(centre, words, letters):
                return ends

    def _fits(self, centre: int, words: int, letters: int) -> bool:
        words, letters = words + self._words[centre], letters + self._letters[centre]
        return words <= MAX_QUOTE_WORDS and letters <= MAX_QUOTE_LETTERS

    def _worth(self, row: int, centre: int) -> float:
        own = self._entries[row] == self._entries[centre]
        return self._chances[row] + (OWN_SENTENCE if own else -RUN_ON)

    def _runs_on(self, row: int) -> bool:
        """Whether the next row follows this one in the book, as part of the same rule."""
        if not 0 <= row < len(self._entries) - 1:
            return False
        this, following = self._entries[row], self._entries[row + 1]
        one, other = self._book.entries[this].place, self._book.entries[following].place
        return this == following or (following == this + 1 and _one_rule(one, other))

    def _text(self, rows: Sequence[int]) -> str:
        pieces: dict[int, tuple[int, int]] = {}
        for row in rows:
            start, end = self._spans[row]
            pieces[self._entries[row]] = pieces.get(self._entries[row], (start, end))[0], end
        return "\n\n".join(self._book.entries[n].text[a:b] for n, (a, b) in pieces.items())


def _one_rule(one: Place | None, other: Place | None) -> bool:
    if one is None or other is None or one.section is not other.section:
        return False
    first, second = one.passage, other.passage
    unnamed = second.title in ("", first.title) or second.text.startswith(second.title)
    return unnamed and first.number == second.number and not (first.open_point or second.open_point)
