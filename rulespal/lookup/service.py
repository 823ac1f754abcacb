"""The one way in to lookup."""

import re
import threading
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from rulespal.errors import BadInputError
from rulespal.lookup.book import Book
from rulespal.lookup.download import sha256
from rulespal.lookup.finding import Finding, find
from rulespal.lookup.loader import ModelLoader
from rulespal.lookup.meanings import Meanings
from rulespal.lookup.model import Model
from rulespal.lookup.notes import read_notes
from rulespal.lookup.query import Query
from rulespal.lookup.shortlist import Index
from rulespal.lookup.words import terms, words
from rulespal.rulebook import Place, Rulebook
from rulespal.settings import Settings
from rulespal.store.database import Database
from rulespal.store.notes import Note, NoteStore, Supplier
from rulespal.store.titles import titles_in
from rulespal.store.vectors import VectorStore

BOOKS_IN_MEMORY = 8
SEARCH_RESULTS = 30


@dataclass
class _Slot:
    """A game's index, with what it was made from. Its lock holds up no other game."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    index: Index | None = None
    made_from: tuple[Rulebook, tuple[int, int], Model | None] | None = None


class Lookup:
    """Cheap to make: a book is indexed when it is first asked about, and few are kept in memory."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self.notes = NoteStore(database)
        self._database = database
        self._loader = ModelLoader(settings)
        self._slots: OrderedDict[str, _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def start(self, wait: bool) -> None:
        """Load the model, downloading it if need be. Until then, keywords answer."""
        self._loader.start(wait)

    @property
    def mode(self) -> Literal["semantic", "keyword"]:
        return "semantic" if self._loader.model else "keyword"

    @property
    def problem(self) -> str:
        """Why there is no model, for the owner. Empty if there is one or it is on its way."""
        return self._loader.problem

    def index(self, rulebook: Rulebook) -> None:
        """Make a book ready now, so that its first question doesn't wait."""
        if meanings := self.index_of(rulebook).meanings:
            meanings.drop_stale()

    def index_of(self, rulebook: Rulebook) -> Index:
        """The book's index, made anew if its text, its notes or the model have changed."""
        slug = rulebook.slug
        made_from = rulebook, self.notes.version(slug), self._loader.current()
        with self._lock:
            slot = self._slots.setdefault(slug, _Slot())
            self._slots.move_to_end(slug)
            if len(self._slots) > BOOKS_IN_MEMORY:
                self._slots.popitem(last=False)
        with slot.lock:
            if slot.index is None or slot.made_from != made_from:
                slot.index = self._build(rulebook, made_from[2])
            slot.made_from = made_from
            return slot.index

    def find(
        self, rulebook: Rulebook, question: str, context: str = "", without: Collection[str] = ()
    ) -> Finding:
        """`context` is what a follow-up leans on, and `without` the documents to leave out."""
        index = self.index_of(rulebook)
        return find(index, index.query(question, context), without)

    def search(self, rulebook: Rulebook, text: str) -> list[Place]:
        """The passages with a rule number or with these words, best first, for a search box."""
        book = self.index_of(rulebook).book
        query = Query(book, self._loader.model, text)
        scores = book.keyword_scores(term.stem for term in query.terms)
        scores += book.keyword_scores(query.synonyms) / 4
        if (numbered := book.named.get(text.strip().rstrip("."))) is not None:
            scores[numbered] += 2
        places = (book.entries[n].place for n in np.argsort(-scores)[:SEARCH_RESULTS] if scores[n])
        return [place for place in places if place]

    def other_game(self, rulebook: Rulebook, message: str) -> str:
        """The title of another game in the library that the message says it is about, if any."""
        for title in titles_in(self._database.db, message, but=rulebook.slug):
            name = re.escape(title)
            about = rf"\b(?:in|playing|of|for) {name}(?!\w)|(?<!\w){name}(?::| rules?\b)"
            ours = set(words(title)) <= set(words(rulebook.title))
            in_book = self.index_of(rulebook).book.uses(tuple(terms(title)))
            if not ours and not in_book and re.search(about, message, re.IGNORECASE):
                return title
        return ""

    def teach(self, slug: str, anchor: str, question: str, supplier: Supplier = "owner") -> Note:
        """Note that a passage answers a question. It holds from the next message, in any process.

        `notes.of` lists a game's notes, and `notes.remove` takes one back.
        """
        if not words(question):
            raise BadInputError("empty_question", "The question to teach has no words.")
        note = Note(supplier, "asked_as", anchor, " ".join(question.split()))
        self.notes.add(slug, [note])
        return note

    def load_notes(self, slug: str, folder: Path) -> None:
        """Store a bundled folder's notes.toml, if it has changed."""
        path = folder / "notes.toml"
        digest = sha256(path) if path.is_file() else ""
        if digest != self.notes.bundled_digest(slug):
            self.notes.replace_bundled(slug, read_notes(path) if digest else [], digest)

    def samples(self, slug: str) -> list[str]:
        """Questions to offer in an empty chat."""
        own = [note.text for note in self.notes.of(slug) if note.kind == "sample"]
        return own or ["How do we set up?", "Who goes first?", "How does the game end?"]

    def _build(self, rulebook: Rulebook, model: Model | None) -> Index:
        book = Book(rulebook, self.notes.of(rulebook.slug))
        if model is None or not book.entries or (model.is_default and not book.is_english):
            return Index(book, None)
        return Index(book, Meanings(book, model, VectorStore(self._database)))
