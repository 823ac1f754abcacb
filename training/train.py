"""Fit the rankers and write them to rulespal/lookup/data.

    python -m training.train FOLDER... [--ablate]

The folders hold the rulebooks that questions/ is about, under the same names.
"""

import argparse
import json
import os
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from rulespal.library import Library, Upload
from rulespal.lookup.book import Book
from rulespal.lookup.download import model_folder
from rulespal.lookup.learned import footing
from rulespal.lookup.meanings import Meanings
from rulespal.lookup.model import Model
from rulespal.lookup.shortlist import Index
from rulespal.lookup.thesaurus import DATA
from rulespal.settings import Settings
from rulespal.store.vectors import VectorStore
from training import examples, validation
from training.examples import HERE, Example
from training.recipes import IDEAS, RECIPES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--ablate", action="store_true", help="also measure without each idea")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        library = Library(Settings.from_environment({"RULESPAL_DATA": scratch, **os.environ}))
        model = default_model(library)
        import_books(library, arguments.folders)
        write_bank(model)
        rankers = {}
        for recipe in RECIPES:
            name, asked = footing(recipe.basis, recipe.noted), list(put_all(recipe, library, model))
            weights, adapter = validation.fit(asked, recipe.signs)
            outcomes = validation.left_out(asked, recipe.signs)
            rankers[name] = validation.calibrate(outcomes, recipe, weights)
            report(name, outcomes, rankers[name].sure_from)
            if adapter:
                np.save(DATA / "adapter.npy", adapter.matrix.astype(np.float16))
            if arguments.ablate and adapter:
                ablate(asked, recipe)
    rounded = json.loads(msgspec.json.encode(rankers), parse_float=lambda x: round(float(x), 4))
    (DATA / "rankers.json").write_text(json.dumps(rounded, indent=2) + "\n", "utf-8")


def default_model(library: Library) -> Model:
    library.lookup.start(wait=True)
    meanings = library.lookup.index_of(library.rulebook(library.games()[0].slug)).meanings
    if meanings is None or not meanings.model.is_default:
        raise SystemExit(library.lookup.problem or "Training needs the default model.")
    return meanings.model


def import_books(library: Library, folders: Sequence[Path]) -> None:
    files = {path.stem: path for folder in folders for path in folder.iterdir()}
    present = {game.slug for game in library.games()}
    for path in sorted((HERE / "questions").glob("*.jsonl")):
        if f"imported-{path.stem}" not in present:
            if path.stem not in files:
                raise SystemExit(f"None of the folders has the rulebook {path.stem}.")
            library.add([Upload.of_path(files[path.stem])], slug=f"imported-{path.stem}")


def write_bank(model: Model) -> None:
    topics = tomllib.loads((HERE / "bank.toml").read_text("utf-8")).values()
    arrays = {}
    for side in ("asked", "reads"):
        texts = [text for topic in topics for text in topic[side]]
        arrays[side] = np.array([model.encode([text]).vector for text in texts], np.float16)
        arrays[f"{side}_starts"] = np.cumsum([0, *(len(topic[side]) for topic in topics)])[:-1]
    np.savez(DATA / "bank.npz", **arrays)


def put_all(recipe: validation.Recipe, library: Library, default: Model) -> Iterator[Example]:
    model = None if recipe.basis == "keywords" else default
    if recipe.basis == "other_model":  # the default stands in, untuned
        model = Model(model_folder(Settings.from_environment().cache), tune=False)
    store = VectorStore(library.database)
    bundled = {game.slug for game in library.games() if game.bundled}

    def put(game: str, kind: str, book: Book, questions: list[examples.Question]) -> list[Example]:
        index = Index(book, Meanings(book, model, store) if model else None)
        return [examples.put(game, kind, index, question) for question in questions]

    for path in sorted((HERE / "questions").glob("*.jsonl")):
        game, questions = path.stem, examples.read_questions(path)
        if not recipe.noted:
            book = Book(library.rulebook(f"imported-{game}"), [])
            yield from put(game, "pasted" if game in bundled else "real", book, questions)
        elif game in bundled:
            book = Book(library.rulebook(game), library.lookup.notes.of(game))
            yield from put(game, "bundled", book, questions)


def ablate(asked: Sequence[Example], recipe: validation.Recipe) -> None:
    for idea, names in IDEAS.items():
        fewer = replace(recipe, signs=tuple(name for name in recipe.signs if name not in names))
        outcomes = validation.left_out(asked, fewer.signs)
        report(f"without {idea}", outcomes, validation.calibrate(outcomes, fewer, {}).sure_from)


def report(label: str, outcomes: Sequence[validation.Outcome], bar: float) -> None:
    for kind, row in validation.figures(outcomes, bar).items():
        shares = "  ".join(f"{name} {share:.1%}" for name, share in row.items())
        print(f"{label:28} {kind:8} {shares}  (sure from {bar})", flush=True)


if __name__ == "__main__":
    main()
