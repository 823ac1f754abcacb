import pytest

from rulespal.chat.answers import answer
from rulespal.lookup.model import Model
from tests.lookup.books import ORCHARD, add, started, upload, write_model


@pytest.fixture
def folder(tmp_path):
    return write_model(tmp_path / "model")


@pytest.fixture
def read(monkeypatch):
    """Every text that a model is given."""
    texts, encode = [], Model.encode

    def spy(model, parts):
        texts.append(" ".join(parts))
        return encode(model, parts)

    monkeypatch.setattr(Model, "encode", spy)
    return texts


def cached(library):
    return library.database.db["vectors"].count


@pytest.mark.parametrize("name", ["", "model.onnx"], ids=["folder", "file"])
def test_the_owner_may_name_another_model(settings, folder, name):
    library = started(settings, model=str(folder / name))
    reply = answer(library.lookup, add(library), "How many apples does a basket hold?")
    assert (library.lookup.mode, reply.notice) == ("semantic", "")
    assert reply.citations[0].marked == "A basket holds at most seven apples."


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda folder: (folder / "model.onnx").unlink(), "no ONNX model is at"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "has no tokenizer.json"),
        (lambda folder: (folder / "model.onnx").write_text("no"), "not a sentence model"),
        (lambda folder: (folder / "tokenizer.json").write_text("{"), "not a sentence model"),
    ],
)
def test_a_bad_model_is_named_and_keywords_answer(settings, folder, spoil, problem):
    spoil(folder)
    lookup = started(settings, model=str(folder)).lookup
    assert lookup.mode == "keyword"
    assert problem in lookup.problem


def test_a_restart_reads_only_the_question(settings, folder, read):
    add(started(settings, model=str(folder)))
    library = started(settings, model=str(folder))
    read.clear()
    answer(library.lookup, library.rulebook("orchard"), "crow")
    assert read == ["crow"]


def test_a_new_edition_has_only_its_changes_read(settings, folder, read):
    library = started(settings, model=str(folder))
    add(library)
    before = cached(library)
    read.clear()
    library.replace("orchard", upload(ORCHARD.replace("seven", "five")))
    assert read == ["Baskets: A basket holds at most five apples. Surplus apples rot at dusk."]
    assert cached(library) == before


def test_vectors_are_only_a_cache(settings, folder):
    library = started(settings, model=str(folder))
    book = add(library)
    library.database.db.execute("DELETE FROM vectors")
    assert "crow" in answer(library.lookup, book, "crow").citations[0].quote


def test_another_models_vectors_are_not_reused(settings, folder, tmp_path):
    add(started(settings, model=str(folder)))
    library = started(settings, model=str(write_model(tmp_path / "wider", width=96)))
    assert "crow" in answer(library.lookup, library.rulebook("orchard"), "crow").citations[0].quote


def test_a_removed_game_leaves_no_vectors(settings, folder):
    library = started(settings, model=str(folder))
    add(library)
    assert cached(library) > 0
    library.remove("orchard")
    assert cached(library) == 0
