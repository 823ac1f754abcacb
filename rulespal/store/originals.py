"""A document's files, its passages' places on their pages, and a game's cover."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from sqlite_utils import Database

Box = tuple[int, float, float, float, float]  # page, left, top, right, bottom


def save_files(
    db: Database, slug: str, document: str, format: str, files: Iterable[tuple[str, bytes]]
) -> None:
    db.execute("DELETE FROM originals WHERE game = ? AND document = ?", [slug, document])
    db.conn.executemany(
        "INSERT INTO originals (game, document, position, name, format, content)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        [(slug, document, n, name, format, content) for n, (name, content) in enumerate(files, 1)],
    )


def files(db: Database, slug: str, document: str) -> list[tuple[str, bytes]]:
    query = "SELECT name, content FROM originals WHERE game = ? AND document = ? ORDER BY position"
    return db.execute(query, [slug, document]).fetchall()


def names(db: Database, slug: str, document: str) -> list[str]:
    query = "SELECT name FROM originals WHERE game = ? AND document = ? ORDER BY position"
    return [name for (name,) in db.execute(query, [slug, document])]


def save_marks(db: Database, slug: str, document: str, marks: Mapping[str, Sequence[Box]]) -> None:
    db.execute("DELETE FROM marks WHERE game = ? AND document = ?", [slug, document])
    db.conn.executemany(
        "INSERT INTO marks (game, document, anchor, boxes) VALUES (?, ?, ?, ?)",
        [
            (
                slug,
                document,
                anchor,
                msgspec.json.encode([[round(n, 4) for n in box] for box in boxes]),
            )
            for anchor, boxes in marks.items()
        ],
    )


def marks(db: Database, slug: str, document: str, anchor: str) -> list[Box]:
    query = "SELECT boxes FROM marks WHERE game = ? AND document = ? AND anchor = ?"
    row = db.execute(query, [slug, document, anchor]).fetchone()
    return msgspec.json.decode(row[0], type=list[Box]) if row else []


def save_cover(db: Database, slug: str, jpeg: bytes, *, chosen: bool) -> None:
    """A first page never takes the place of a cover that the owner chose. Empty means none."""
    db.execute("DELETE FROM covers WHERE game = ? AND chosen <= ?", [slug, chosen])
    if jpeg:
        query = "INSERT OR IGNORE INTO covers (game, chosen, jpeg) VALUES (?, ?, ?)"
        db.execute(query, [slug, chosen, jpeg])


def cover(db: Database, slug: str) -> bytes | None:
    row = db.execute("SELECT jpeg FROM covers WHERE game = ?", [slug]).fetchone()
    return row[0] if row else None
