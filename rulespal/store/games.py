"""Games and their documents. A function that writes is called inside a transaction."""

import secrets
from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from rulespal.rulebook import Document, DocumentKind, Section


class GameRow(NamedTuple):
    slug: str
    title: str
    bundled: int
    revision: str


class DocumentRow(NamedTuple):
    id: str
    title: str
    kind: DocumentKind
    digest: str


def all_games(db: Database) -> list[GameRow]:
    rows = db.execute("SELECT slug, title, bundled, revision FROM games")
    return [GameRow(*row) for row in rows]


def find(db: Database, slug: str) -> GameRow | None:
    query = "SELECT slug, title, bundled, revision FROM games WHERE slug = ?"
    row = db.execute(query, [slug]).fetchone()
    return GameRow(*row) if row else None


def read_from(db: Database, digest: str) -> str | None:
    """The slug of a game that has a document read from these very files."""
    row = db.execute("SELECT game FROM documents WHERE digest = ?", [digest]).fetchone()
    return row[0] if row else None


def create(db: Database, slug: str, title: str, *, bundled: bool = False) -> None:
    db.execute(
        "INSERT INTO games (slug, title, bundled, revision) VALUES (?, ?, ?, ?)",
        [slug, title, bundled, secrets.token_hex(8)],
    )


def rename(db: Database, slug: str, title: str) -> None:
    db.execute("UPDATE games SET title = ? WHERE slug = ?", [title, slug])
    _revise(db, slug)


def remove(db: Database, slug: str) -> None:
    db.execute("DELETE FROM games WHERE slug = ?", [slug])


def contents(db: Database, slug: str) -> list[DocumentRow]:
    """A game's documents without their text, in reading order."""
    query = "SELECT id, title, kind, digest FROM documents WHERE game = ? ORDER BY position"
    return [DocumentRow(*row) for row in db.execute(query, [slug])]


def documents(db: Database, slug: str) -> tuple[Document, ...]:
    rows = db.execute(
        "SELECT id, title, kind, sections, about FROM documents WHERE game = ? ORDER BY position",
        [slug],
    )
    return tuple(
        Document(id, title, kind, msgspec.json.decode(sections, type=tuple[Section, ...]), about)
        for id, title, kind, sections, about in rows
    )


def save_document(db: Database, slug: str, document: Document, digest: str) -> None:
    """Add a document after the others, or replace the one with its id where it stands."""
    db.execute(
        """
        INSERT INTO documents (game, id, position, title, kind, about, digest, sections)
        VALUES (:game, :id,
                (SELECT coalesce(max(position), 0) + 1 FROM documents WHERE game = :game),
                :title, :kind, :about, :digest, :sections)
        ON CONFLICT (game, id) DO UPDATE SET
            title = :title, kind = :kind, about = :about, digest = :digest, sections = :sections
        """,
        msgspec.structs.asdict(document)
        | {"game": slug, "digest": digest, "sections": msgspec.json.encode(document.sections)},
    )
    _revise(db, slug)


def remove_document(db: Database, slug: str, document: str) -> None:
    db.execute("DELETE FROM documents WHERE game = ? AND id = ?", [slug, document])
    _revise(db, slug)


def _revise(db: Database, slug: str) -> None:
    db.execute("UPDATE games SET revision = ? WHERE slug = ?", [secrets.token_hex(8), slug])
