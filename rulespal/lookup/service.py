"""The one way in to lookup."""

from pathlib import Path
from typing import Literal

import numpy as np

from rulespal.lookup.download import sha256
from rulespal.lookup.loader import ModelLoader
from rulespal.lookup.model import Floats
from rulespal.lookup.notes import read_notes
from rulespal.lookup.words import terms
from rulespal.rulebook import Place, Rulebook
from rulespal.settings import Settings
from rulespal.store.database import Database
from rulespal.store.keywords import KeywordIndex
from rulespal.store.notes import NoteStore


class Lookup:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.notes = NoteStore(database)
        self._loader = ModelLoader(settings)
        self._vectors: dict[str, Floats] = {}

    def start(self, wait: bool) -> None:
        self._loader.start(wait)

    @property
    def mode(self) -> Literal["semantic", "keyword"]:
        return "semantic" if self._loader.model else "keyword"

    def index(self, rulebook: Rulebook) -> None:
        self.rank(rulebook, "")

    def load_notes(self, slug: str, folder: Path) -> None:
        path = folder / "notes.toml"
        digest = sha256(path) if path.is_file() else ""
        if digest != self.notes.bundled_digest(slug):
            self.notes.replace_bundled(slug, read_notes(path) if digest else [], digest)

    def samples(self, slug: str) -> list[str]:
        return [note.text for note in self.notes.of(slug) if note.kind == "sample"]

    def search(self, rulebook: Rulebook, text: str) -> list[Place]:
        places = list(rulebook.places())
        index = KeywordIndex((terms(p.section.title), terms(p.passage.text)) for p in places)
        return [places[n] for n, _ in sorted(index.search(terms(text)), key=lambda f: -f[1])[:20]]

    def rank(self, rulebook: Rulebook, text: str) -> list[tuple[Place, float]]:
        model = self._loader.current()
        if model is None or not text:
            return [(place, 0.0) for place in self.search(rulebook, text)]
        places = list(rulebook.places())
        texts = [f"{place.passage.title} {place.passage.text}" for place in places]
        for each in set(texts) - set(self._vectors):
            self._vectors[each] = model.encode([each]).vector
        scores = np.array([self._vectors[each] for each in texts]) @ model.encode([text]).vector
        return [(places[n], float(scores[n])) for n in np.argsort(-scores)[:20]]
