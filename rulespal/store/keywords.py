"""One book's full-text index.

It is an FTS5 table in memory, built when the book comes into use. So a word's rarity is its
rarity in that book, and a search takes no longer in a library of many games.
"""

import sqlite3
import threading
from collections.abc import Iterable, Sequence

HEADING_WEIGHT = 1.5

Terms = Sequence[str]


class KeywordIndex:
    def __init__(self, entries: Iterable[tuple[Terms, Terms, Terms]]) -> None:
        """Index the terms of each entry's heading, body and notes. Entries are numbered from 0."""
        self._lock = threading.Lock()
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        with self._connection:
            self._connection.execute(
                "CREATE VIRTUAL TABLE entries"
                " USING fts5(heading, body, notes, content='', tokenize=ascii)"
            )
            self._connection.executemany(
                "INSERT INTO entries (rowid, heading, body, notes) VALUES (?, ?, ?, ?)",
                ((number, *map(" ".join, columns)) for number, columns in enumerate(entries)),
            )

    def __del__(self) -> None:
        self._connection.close()

    def search(self, terms: Iterable[str]) -> list[tuple[int, float]]:
        """The entries that hold any of the terms, each with its BM25 score. Higher is better."""
        query = " OR ".join(_literal(term) for term in dict.fromkeys(terms))
        if not query:
            return []
        with self._lock:
            return self._connection.execute(
                "SELECT rowid, -bm25(entries, ?) FROM entries WHERE entries MATCH ?",
                [HEADING_WEIGHT, query],
            ).fetchall()


def _literal(term: str) -> str:
    """Quote a term, so that nothing in it is FTS5 syntax."""
    return '"' + term.replace("\0", " ").replace('"', '""') + '"'
