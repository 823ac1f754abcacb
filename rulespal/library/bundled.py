"""The games that come with RulesPal or with a referee, kept up to date in every library."""

import hashlib
import logging
from pathlib import Path

from rulespal import resources
from rulespal.errors import ConflictError, RulesPalError
from rulespal.importing.child import read_book
from rulespal.importing.formats import File, decode
from rulespal.library.anchors import anchored
from rulespal.library.naming import checked_slug
from rulespal.lookup import Lookup
from rulespal.referee.registry import referees
from rulespal.rulebook import Document
from rulespal.store import games
from rulespal.store.database import Database

RULES = "rules"  # the id of a game's first document

log = logging.getLogger(__name__)


def bundled_folders() -> dict[str, Path]:
    shipped = {path.parent.name: path.parent for path in resources.RULEBOOKS.glob("*/rules.md")}
    return shipped | {slug: game.rulebook for slug, game in referees().items()}


def refresh(database: Database, lookup: Lookup, folders: dict[str, Path]) -> None:
    """Store what changed in each folder. A folder that cannot be read is reported and skipped."""
    for slug, folder in sorted(folders.items()):
        try:
            _refresh_rules(database, checked_slug(slug), (folder / "rules.md").read_bytes())
            lookup.load_notes(slug, folder)
        except (OSError, RulesPalError) as error:
            log.warning("The bundled game %s was skipped: %s", slug, error)


def _refresh_rules(database: Database, slug: str, rules: bytes) -> None:
    game = games.find(database.db, slug)
    if game and not game.bundled:
        raise ConflictError("slug_taken", "An imported game has its slug.")
    digest = hashlib.sha256(rules).hexdigest()
    if any(row.digest == digest for row in games.contents(database.db, slug)[:1]):
        return
    document = _read(database, slug, rules)
    with database.transaction() as db:
        if games.find(db, slug):
            games.rename(db, slug, document.title)
        else:
            games.create(db, slug, document.title, bundled=True)
        games.save_document(db, slug, document, digest)


def _read(database: Database, slug: str, rules: bytes) -> Document:
    # Imported here, so that an ordinary start does not load the readers.
    from rulespal.importing.restatement import is_restatement, read_restatement

    if is_restatement(markdown := decode(rules)):
        return read_restatement(markdown, RULES)
    book = read_book([File("rules.md", rules)])
    earlier = [
        section for each in games.documents(database.db, slug)[:1] for section in each.sections
    ]
    return Document(RULES, book.heading or slug, "rules", anchored(book, "", earlier).sections)
