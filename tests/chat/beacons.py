"""The sample rulebook as a game, shelved without the wait for an import's own process."""

from rulespal.rulebook import Document
from rulespal.store import games
from tests.samples import RULES, book_of


def shelve_beacons(library):
    with library.database.transaction() as db:
        games.create(db, "beacons", "Beacons")
        rules = Document("rules", "Rules", "rules", book_of(RULES).sections)
        games.save_document(db, "beacons", rules, "a digest")
