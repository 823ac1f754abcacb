"""Notes: how players ask for a passage, their words for things, and what a book leaves out."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rulespal.store.database import Database

Supplier = Literal["bundled", "llm", "owner"]
NoteKind = Literal["asked_as", "glossary", "silent", "sample"]

_INSERT = "INSERT OR IGNORE INTO notes (game, supplier, kind, subject, text) VALUES (?, ?, ?, ?, ?)"


class Note(Struct, frozen=True):
    """Players' words, in `text`, for a `subject`.

    The subject is a passage's anchor (`asked_as`), one of the book's terms (`glossary`), a topic
    that the book does not cover (`silent`), or nothing (`sample`).
    """

    supplier: Supplier
    kind: NoteKind
    subject: str
    text: str


class NoteStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, game: str) -> list[Note]:
        """A game's notes, oldest first."""
        rows = self._database.db.execute(
            "SELECT supplier, kind, subject, text FROM notes WHERE game = ? ORDER BY id", [game]
        )
        return [Note(*row) for row in rows]

    def version(self, game: str) -> tuple[int, int]:
        """A value that changes whenever any process changes the game's notes."""
        count, newest = self._database.db.execute(
            "SELECT count(*), max(id) FROM notes WHERE game = ?", [game]
        ).fetchone()
        return count, newest or 0

    def add(self, game: str, notes: Iterable[Note]) -> None:
        with self._database.transaction() as db:
            for note in notes:
                db.execute(_INSERT, _row(game, note))

    def remove(self, game: str, note: Note) -> bool:
        """Remove a note, and say whether it was there."""
        with self._database.transaction() as db:
            removed = db.execute(
                "DELETE FROM notes WHERE (game, supplier, kind, subject, text) = (?, ?, ?, ?, ?)",
                _row(game, note),
            )
            return removed.rowcount > 0

    def bundled_digest(self, game: str) -> str:
        row = self._database.db.execute(
            "SELECT digest FROM note_files WHERE game = ?", [game]
        ).fetchone()
        return str(row[0]) if row else ""

    def replace_bundled(self, game: str, notes: Iterable[Note], digest: str) -> None:
        """Swap the notes that came with a game, and leave everyone else's alone."""
        with self._database.transaction() as db:
            db.execute("DELETE FROM notes WHERE game = ? AND supplier = 'bundled'", [game])
            for note in notes:
                db.execute(_INSERT, _row(game, note))
            db.execute("REPLACE INTO note_files (game, digest) VALUES (?, ?)", [game, digest])


def _row(game: str, note: Note) -> list[str]:
    return [game, note.supplier, note.kind, note.subject, note.text]
