"""The library as players see it: games, rulebooks, covers and pictures of pages."""

import threading
from functools import lru_cache

from msgspec import Struct

from rulespal.errors import NotFoundError
from rulespal.importing.child import draw_page
from rulespal.importing.formats import File
from rulespal.importing.pieces import Box
from rulespal.library.bundled import bundled_folders, refresh
from rulespal.library.covers import Picture, draw_cover
from rulespal.lookup import Lookup
from rulespal.referee.registry import referees
from rulespal.rulebook import Document, Rulebook
from rulespal.settings import Settings
from rulespal.store import games, originals
from rulespal.store.database import Database
from rulespal.store.games import GameRow

BOOKS_IN_MEMORY = 16
PAGES_IN_MEMORY = 16
PAGE_PIXELS = 2_200_000


class Entry(Struct, frozen=True):
    """A game on the shelf. `revision` changes whenever its text does."""

    slug: str
    title: str
    bundled: bool
    referee: bool
    revision: str


class Shelf:
    """The reading half of `Library`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.data)
        self.lookup = Lookup(self.database, settings)
        self._folders = bundled_folders()
        self._load = lru_cache(BOOKS_IN_MEMORY)(self._read_rulebook)
        self._draw = lru_cache(PAGES_IN_MEMORY)(self._draw_page)
        self._drawing = threading.Lock()  # any visitor can ask for a page, so draw one at a time
        refresh(self.database, self.lookup, self._folders)

    def games(self) -> list[Entry]:
        """Every game, by title."""
        entries = map(self._entry, games.all_games(self.database.db))
        return sorted(entries, key=lambda entry: (entry.title.casefold(), entry.slug))

    def game(self, slug: str) -> Entry:
        row = games.find(self.database.db, slug) if slug.isascii() else None
        if row is None:
            raise NotFoundError("unknown_game", f"There is no game {slug[:80]!r} in the library.")
        return self._entry(row)

    def rulebook(self, slug: str) -> Rulebook:
        return self._load(self.game(slug))

    def document(self, slug: str, id: str) -> Document:
        documents = self.rulebook(slug).documents
        if found := next((document for document in documents if document.id == id), None):
            return found
        known = ", ".join(document.id for document in documents)
        raise NotFoundError(
            "unknown_document", f"{slug} has no document {id[:80]!r}, only {known}."
        )

    def originals(self, slug: str, document: str) -> list[File]:
        """A document's files, as the owner gave them."""
        self.document(slug, document)
        return [File(*row) for row in originals.files(self.database.db, slug, document)]

    def original_names(self, slug: str, document: str) -> list[str]:
        return originals.names(self.database.db, slug, document)

    def marks(self, slug: str, document: str, anchor: str) -> list[Box]:
        """The printed lines of a passage; none if its document has no pages."""
        return [Box(*box) for box in originals.marks(self.database.db, slug, document, anchor)]

    def page_picture(self, slug: str, anchor: str, page: int) -> Picture:
        """A page that the passage stands on."""
        game, place = self.game(slug), self.rulebook(slug).by_anchor.get(anchor)
        if not place or all(
            box.page != page for box in self.marks(slug, place.document.id, anchor)
        ):
            raise NotFoundError("unknown_page", "That rule is not on such a page.")
        with self._drawing:
            return Picture(self._draw(game, place.document.id, page), "image/jpeg")

    def cover(self, slug: str) -> Picture:
        """The owner's picture or the first page, else a bundled game's art, else a drawing."""
        game = self.game(slug)
        if jpeg := originals.cover(self.database.db, slug):
            return Picture(jpeg, "image/jpeg")
        if game.bundled and (art := self._folders[slug] / "cover.svg").is_file():
            return Picture(art.read_bytes(), "image/svg+xml")
        return draw_cover(slug, game.title)

    def _entry(self, row: GameRow) -> Entry:
        # A game whose plug-in has gone stays, and the owner may then remove it.
        bundled = bool(row.bundled) and row.slug in self._folders
        return Entry(row.slug, row.title, bundled, bundled and row.slug in referees(), row.revision)

    def _draw_page(self, game: Entry, document: str, page: int) -> bytes:
        return draw_page(self.originals(game.slug, document), page, PAGE_PIXELS)

    def _read_rulebook(self, game: Entry) -> Rulebook:
        return Rulebook(game.slug, game.title, games.documents(self.database.db, game.slug))
