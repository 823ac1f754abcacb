"""The owner's verbs. Each reads its files first and then writes once, so it is all or nothing."""

import logging
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sqlite_utils import Database

from rulespal.errors import BadInputError, ConflictError, RulesPalError, UnavailableError
from rulespal.importing.child import draw_page, read_book
from rulespal.importing.formats import File, is_photo
from rulespal.importing.jobs import COVER_PIXELS, Book
from rulespal.importing.names import Names, slugify
from rulespal.library import naming
from rulespal.library.anchors import anchored
from rulespal.library.bundled import RULES
from rulespal.library.shelf import Entry, Shelf
from rulespal.library.uploads import Upload, digest_of, load
from rulespal.rulebook import Document, DocumentKind
from rulespal.settings import Settings
from rulespal.store import games, originals

KIND_TITLES: dict[DocumentKind, str] = {
    "faq": "FAQ",
    "errata": "Errata",
    "expansion": "Expansion",
    "rules": "Original rules",
}

log = logging.getLogger(__name__)


class Imported(NamedTuple):
    """`notice` names any page that gave no text."""

    game: Entry
    document: Document
    notice: str


class Shelved(NamedTuple):
    """What became of one book of many."""

    file: str
    status: Literal["added", "present", "refused"]
    slug: str = ""
    message: str = ""  # why it was refused, or a notice


class Library(Shelf):
    """The library that `settings` names, opened with its bundled games up to date.

    With `load_model`, a book that has been read waits for lookup's model, to be embedded at once.
    """

    def __init__(self, settings: Settings, *, load_model: bool = False) -> None:
        super().__init__(settings)
        self._load_model = load_model

    def add(self, uploads: Sequence[Upload], *, slug: str = "", title: str = "") -> Imported:
        """Import one file, or photos of a book's pages, as a new game."""
        title = title and naming.checked_title(title)
        slug = slug and naming.checked_slug(slug)
        files = load(uploads)
        named = title or _name_of(uploads)
        if slug or named:  # so that a taken slug is refused before a long read
            _check_free(self.database.db, slug or naming.slug_for(named, digest_of(files)))
        return self._add(files, named, slug=slug, title=title)

    def add_each(self, books: Sequence[Sequence[Upload]]) -> Iterator[Shelved]:
        """Import each book that the library lacks. A bad one is reported and skipped."""
        for uploads in books:
            name = uploads[0].name
            try:
                files = load(uploads)
                if slug := games.read_from(self.database.db, digest_of(files)):
                    yield Shelved(name, "present", slug)
                    continue
                added = self._add(files, _name_of(uploads), renumber=True)
            except RulesPalError as error:
                yield Shelved(name, "refused", message=error.message)
            else:
                yield Shelved(name, "added", added.game.slug, added.notice)

    def attach(self, slug: str, uploads: Sequence[Upload], kind: str, title: str = "") -> Imported:
        """Add an FAQ, errata, an expansion or more rules to a game."""
        self.game(slug)
        if kind not in KIND_TITLES:
            raise BadInputError(
                "bad_kind", f"A document's kind is one of {', '.join(KIND_TITLES)}."
            )
        title = naming.checked_title(title or KIND_TITLES[kind])
        files = load(uploads)
        book = read_book(files)
        with self.database.transaction() as db:
            self.game(slug)
            contents = games.contents(db, slug)
            if twin := next((row for row in contents if row.digest == digest_of(files)), None):
                raise ConflictError(
                    "document_present", f"The game has this file, as “{twin.title}”."
                )
            id = Names(row.id for row in contents).claim(slugify(title, 24) or kind)
            document = _store(db, slug, Document(id, title, kind, ()), book, files)
        return self._imported(slug, document, book)

    def replace(self, slug: str, uploads: Sequence[Upload], document: str = RULES) -> Imported:
        """Read a document anew. A passage that still stands keeps its anchor."""
        self._own_document(slug, document)
        files = load(uploads)
        book = read_book(files)
        with self.database.transaction() as db:
            stored = _store(db, slug, self._own_document(slug, document), book, files)
        return self._imported(slug, stored, book)

    def rename(self, slug: str, title: str) -> Entry:
        """Change a game's title. Its slug, and so every link to it, stays."""
        with self.database.transaction() as db:
            self._check_imported(slug, "renamed")
            games.rename(db, slug, naming.checked_title(title))
        return self.game(slug)

    def set_cover(self, slug: str, picture: Upload) -> None:
        self.game(slug)
        files = load([picture])
        if not is_photo(files[0].content):
            raise BadInputError("unknown_format", "A cover is a JPEG, PNG, WebP or TIFF picture.")
        jpeg = draw_page(files, 1, COVER_PIXELS)
        with self.database.transaction() as db:
            originals.save_cover(db, self.game(slug).slug, jpeg, chosen=True)

    def remove(self, slug: str) -> None:
        """Remove an imported game, with its documents, notes and tables."""
        with self.database.transaction() as db:
            self._check_imported(slug, "removed")
            games.remove(db, slug)

    def remove_document(self, slug: str, document: str) -> None:
        with self.database.transaction() as db:
            if self._own_document(slug, document).id == RULES:
                message = "A game cannot go without its rules: replace them, or remove the game."
                raise ConflictError("main_document", message)
            games.remove_document(db, slug, document)

    def _add(
        self,
        files: list[File],
        named: str,
        *,
        slug: str = "",
        title: str = "",
        renumber: bool = False,
    ) -> Imported:
        book = read_book(files)
        title = title or naming.better_title(named, book.heading)
        slug = slug or naming.slug_for(named or title, digest_of(files))
        with self.database.transaction() as db:
            if renumber:
                slug = Names(row.slug for row in games.all_games(db)).claim(slug)
            _check_free(db, slug)
            games.create(db, slug, title)
            document = _store(db, slug, Document(RULES, "Rules", "rules", ()), book, files)
        return self._imported(slug, document, book)

    def _imported(self, slug: str, document: Document, book: Book) -> Imported:
        if self._load_model:
            self.lookup.start(wait=True)
        try:
            self.lookup.index(self.rulebook(slug))
        except UnavailableError as error:  # the book is stored, and an index is made on demand
            log.warning("%s was not indexed yet: %s", slug, error)
        return Imported(self.game(slug), document, book.notice)

    def _own_document(self, slug: str, id: str) -> Document:
        """A document that is the owner's to change."""
        if id == RULES:
            self._check_imported(slug, "replaced or removed")
        return self.document(slug, id)

    def _check_imported(self, slug: str, verb: str) -> None:
        if (game := self.game(slug)).bundled:
            raise ConflictError("bundled_game", f"{game.title} is bundled, and cannot be {verb}.")


def _name_of(uploads: Sequence[Upload]) -> str:
    """Photos are named by their folder, and anything else by its file."""
    first = uploads[0]
    return naming.title_of_file(first.folder.name if uploads[1:] else first.name)


def _check_free(db: Database, slug: str) -> None:
    if game := games.find(db, slug):
        message = f"The slug {slug!r} is taken by {game.title}: give another, or replace that game."
        raise ConflictError("slug_taken", message)


def _store(db: Database, slug: str, earlier: Document, book: Book, files: list[File]) -> Document:
    """Make `book` the text of a document, which may be new and empty."""
    id = earlier.id
    book = anchored(book, "" if id == RULES else f"{id}--", earlier.sections)
    document = Document(id, earlier.title, earlier.kind, book.sections, book.notice)
    games.save_document(db, slug, document, digest_of(files))
    originals.save_files(db, slug, id, book.format, [(file.name, file.content) for file in files])
    originals.save_marks(db, slug, id, book.marks)
    if id == RULES:
        originals.save_cover(db, slug, book.cover, chosen=False)
    return document
