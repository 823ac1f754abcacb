"""The library: its games, their rulebooks and their covers."""

from functools import lru_cache

from msgspec import Struct

from rulespal.errors import NotFoundError
from rulespal.library.bundled import bundled_folders, refresh
from rulespal.library.covers import Picture, draw_cover
from rulespal.lookup import Lookup
from rulespal.referee.registry import referees
from rulespal.rulebook import Rulebook
from rulespal.settings import Settings
from rulespal.store import games
from rulespal.store.database import Database
from rulespal.store.games import GameRow

BOOKS_IN_MEMORY = 16


class Entry(Struct, frozen=True):
    """A game on the shelf. `revision` changes whenever its text does."""

    slug: str
    title: str
    bundled: bool
    referee: bool
    revision: str


class Library:
    """The library that `settings` names, opened with its bundled games up to date."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.data)
        self.lookup = Lookup(self.database, settings)
        self._folders = bundled_folders()
        self._load = lru_cache(BOOKS_IN_MEMORY)(self._read_rulebook)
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

    def cover(self, slug: str) -> Picture:
        game = self.game(slug)
        if game.bundled and (art := self._folders[slug] / "cover.svg").is_file():
            return Picture(art.read_bytes(), "image/svg+xml")
        return draw_cover(slug, game.title)

    def _entry(self, row: GameRow) -> Entry:
        # A game whose plug-in has gone stays, and the owner may then remove it.
        bundled = bool(row.bundled) and row.slug in self._folders
        return Entry(row.slug, row.title, bundled, bundled and row.slug in referees(), row.revision)

    def _read_rulebook(self, game: Entry) -> Rulebook:
        return Rulebook(game.slug, game.title, games.documents(self.database.db, game.slug))
