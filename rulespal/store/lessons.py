"""The owner's notes, as lessons that can be listed and undone. Write inside a transaction."""

from typing import NamedTuple

from sqlite_utils import Database

from rulespal.store.notes import Note


class LessonRow(NamedTuple):
    id: int
    question: str
    anchor: str
    quote: str


def of(db: Database, game: str) -> list[LessonRow]:
    """A game's lessons, newest first."""
    rows = db.execute(
        "SELECT id, text, subject, quote FROM notes JOIN lessons ON note = id"
        " WHERE game = ? AND supplier = 'owner' ORDER BY id DESC",
        [game],
    )
    return [LessonRow(*row) for row in rows]


def add(db: Database, game: str, note: Note, quote: str) -> LessonRow:
    """Make a lesson of a note that is already stored."""
    (id,) = db.execute(
        "SELECT id FROM notes WHERE (game, supplier, kind, subject, text) = (?, ?, ?, ?, ?)",
        [game, note.supplier, note.kind, note.subject, note.text],
    ).fetchone()
    db.execute("INSERT OR IGNORE INTO lessons (note, quote) VALUES (?, ?)", [id, quote])
    return LessonRow(id, note.text, note.subject, quote)


def remove(db: Database, id: int) -> None:
    db.execute("DELETE FROM notes WHERE id = ?", [id])
