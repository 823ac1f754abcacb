"""The owner's house rulings: one more document of a game, so they are found and cited as rules."""

import secrets

from msgspec.structs import replace
from sqlite_utils import Database

from rulespal.rulebook import Block, Document, Passage, Section
from rulespal.store import games

# No imported document or passage can be named so, since their names have no underscore.
DOCUMENT = "house_rulings"
_ANCHOR = "house_"

_EMPTY = Document(
    DOCUMENT,
    "House rulings",
    "house",
    (),
    "Written by the owner of this library. They are not part of the published rules.",
)


def is_ruling(anchor: str) -> bool:
    return anchor.startswith(_ANCHOR)


def write(db: Database, slug: str, question: str, ruling: str) -> str:
    """Add a ruling under its question, and return its anchor."""
    anchor = _ANCHOR + secrets.token_hex(4)
    section = Section(anchor, question, 1, (Passage(anchor, (Block(ruling),)),))
    _save(db, slug, (*_sections(db, slug), section))
    return anchor


def strike(db: Database, slug: str, anchor: str) -> None:
    _save(db, slug, tuple(section for section in _sections(db, slug) if section.id != anchor))


def _sections(db: Database, slug: str) -> tuple[Section, ...]:
    documents = games.documents(db, slug)
    return next((each for each in documents if each.id == DOCUMENT), _EMPTY).sections


def _save(db: Database, slug: str, sections: tuple[Section, ...]) -> None:
    if sections:
        games.save_document(db, slug, replace(_EMPTY, sections=sections), digest="")
    else:
        games.remove_document(db, slug, DOCUMENT)
