"""What the model makes of a book: a vector for each entry and note, and for each of their tokens.

All of it is cached in the library. Token vectors, the bulk, are read only for a shortlist.
"""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from rulespal.lookup.book import Book, Entry
from rulespal.lookup.model import Encoded, Floats, Ints, Model, unit
from rulespal.store.vectors import VectorStore

ENTRIES_IN_MEMORY = 256  # for each book
TEXTS_A_WRITE = 64
THREADS = min(4, os.cpu_count() or 1)


@dataclass(frozen=True)
class Tokens:
    """The token vectors of some texts, end to end, at a byte for each number."""

    rows: NDArray[np.int8]
    scales: Floats  # what brings each row to length 1
    sizes: Ints  # how many rows each text has, never 0

    @classmethod
    def join(cls, several: Sequence["Tokens"]) -> "Tokens":
        return cls(
            np.concatenate([each.rows for each in several]),
            np.concatenate([each.scales for each in several]),
            np.concatenate([each.sizes for each in several]),
        )

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    def match(self, asked: Floats) -> tuple[Floats, Floats]:
        """For each text: each asked token's best cosine in it, and its own tokens' mean best."""
        cosines = asked @ self.rows.astype(np.float32).T * self.scales
        starts = self.starts
        found = np.maximum.reduceat(cosines, starts, axis=1).T
        returned = np.add.reduceat(cosines.max(axis=0), starts) / self.sizes
        return found, returned.astype(np.float32)


@dataclass(frozen=True)
class Reading:
    """An entry as the model read it."""

    tokens: Tokens  # the heading, then each sentence
    sentences: Floats  # each sentence's vector: the mean of its tokens, read in their context
    notes: Tokens | None


class Meanings:
    def __init__(self, book: Book, model: Model, store: VectorStore) -> None:
        self.model = model
        self._texts = _Texts(book.rulebook.slug, model, store)
        notes = [[text] for entry in book.entries for text in entry.asked_as]
        vectors = self._texts.vectors([*map(_parts, book.entries), *notes])
        self.entries, self.notes = vectors[: len(book.entries)], vectors[len(book.entries) :]
        self.note_counts = np.array([len(entry.asked_as) for entry in book.entries], np.intp)
        self.note_starts = np.cumsum(self.note_counts) - self.note_counts
        self.reading = lru_cache(ENTRIES_IN_MEMORY)(partial(_read, self._texts, book.entries))

    def drop_stale(self) -> None:
        """Delete what was cached for texts that have gone, or by another model."""
        self._texts.drop_stale()


class _Texts:
    """One game's part of the cache."""

    def __init__(self, game: str, model: Model, store: VectorStore) -> None:
        self._game, self._model, self._store = game, model, store
        self._stale: set[str] = set()

    def vectors(self, texts: Sequence[list[str]]) -> Floats:
        digests = [self._digest(parts) for parts in texts]
        cached = self._store.vectors(self._game)
        self._stale = cached.keys() - set(digests)
        missing = [(d, parts) for d, parts in zip(digests, texts, strict=True) if d not in cached]
        with ThreadPoolExecutor(THREADS) as pool:
            for start in range(0, len(missing), TEXTS_A_WRITE):
                batch = dict(missing[start : start + TEXTS_A_WRITE])
                made = dict(zip(batch, pool.map(self._make, batch.values()), strict=True))
                self._store.add(self._game, made)
                cached |= {digest: vector for digest, (vector, _) in made.items()}
        joined = b"".join(cached[digest] for digest in digests)
        return np.frombuffer(joined, "<f4").reshape(len(texts), self._model.width)

    def tokens(self, texts: Sequence[list[str]]) -> list[Tokens]:
        digests = [self._digest(parts) for parts in texts]
        cached = self._store.tokens(self._game, digests)
        return [
            _unpack(cached.get(digest) or self._make(parts)[1], len(parts), self._model.width)
            for digest, parts in zip(digests, texts, strict=True)
        ]

    def drop_stale(self) -> None:
        if self._stale:
            self._store.remove(self._game, self._stale)

    def _digest(self, parts: list[str]) -> str:
        return hashlib.sha256("\0".join([self._model.digest, *parts]).encode()).hexdigest()[:24]

    def _make(self, parts: list[str]) -> tuple[bytes, bytes]:
        encoded = self._model.encode(parts)
        return encoded.vector.astype("<f4").tobytes(), _pack(encoded, len(parts))


def _parts(entry: Entry) -> list[str]:
    return [f"{entry.heading}:" if entry.heading else "", *entry.sentences]


def _read(texts: _Texts, entries: Sequence[Entry], number: int) -> Reading:
    entry = entries[number]
    own, *notes = texts.tokens([_parts(entry), *([text] for text in entry.asked_as)])
    sums = np.add.reduceat(own.rows * own.scales[:, None], own.starts)
    return Reading(own, unit(sums[1:]), Tokens.join(notes) if notes else None)


def _pack(encoded: Encoded, parts: int) -> bytes:
    """Each part's number of tokens, then the tokens. A part with none gets one of zeros."""
    sizes = np.bincount(encoded.parts, minlength=parts)
    largest = np.abs(encoded.tokens).max(axis=1, keepdims=True, initial=1e-9)
    rows = np.rint(encoded.tokens * 127 / largest).astype(np.int8)
    rows = np.insert(rows, np.cumsum(sizes)[sizes == 0], 0, axis=0)
    return b"".join([np.maximum(sizes, 1).astype("<u2").tobytes(), rows.tobytes()])


def _unpack(packed: bytes, parts: int, width: int) -> Tokens:
    sizes = np.frombuffer(packed, "<u2", count=parts).astype(np.intp)
    rows = np.frombuffer(packed, np.int8, offset=2 * parts).reshape(-1, width)
    lengths = np.linalg.norm(rows.astype(np.float32), axis=1)
    return Tokens(rows, 1 / np.maximum(lengths, 1), sizes)
