import gc
import weakref

import pytest
from msgspec.structs import replace

from rulespal import resources
from rulespal.errors import BadInputError
from rulespal.library import Library
from rulespal.lookup.notes import read_notes
from rulespal.lookup.service import BOOKS_IN_MEMORY
from tests.lookup.books import add, anchor


@pytest.fixture
def book(library):
    return add(library)


def test_a_lesson_holds_at_once_in_another_process_until_removed(library, settings, book):
    worker, question = Library(settings).lookup, "Is there a cap on fruit hoarding?"
    assert worker.find(book, question).standing != "answered"
    note = library.lookup.teach("orchard", anchor(book, "crow"), question)
    for asked in (question, "fruit hoarding: is there a limit"):
        found = worker.find(book, asked)
        assert (found.standing, found.citations[0].anchor) == ("answered", note.subject)
    assert library.lookup.notes.remove("orchard", note)
    assert worker.find(book, question).standing != "answered"


def test_the_newer_of_two_lessons_wins(library, book):
    for phrase in ("cider", "wheelbarrow"):
        library.lookup.teach("orchard", anchor(book, phrase), "What about Gran?")
    assert "wheelbarrow" in library.lookup.find(book, "What about Gran?").citations[0].quote


def test_a_lesson_about_one_number_does_not_settle_another(library, book):
    library.lookup.teach("orchard", anchor(book, "crow"), "starting seeds in the pouch for 3")
    found = library.lookup.find(book, "starting seeds in the pouch for 4")
    assert "wheelbarrow" in found.citations[0].quote


def test_a_lesson_needs_words(library, book):
    with pytest.raises(BadInputError, match="no words"):
        library.lookup.teach("orchard", anchor(book, "crow"), " ?! ")


def test_new_bundled_notes_leave_the_owners_alone(library, tmp_path):
    taught = library.lookup.teach("nom-nom", "deal", "Gran's way")
    (tmp_path / "notes.toml").write_text('samples = ["Why pickles?"]')
    library.lookup.load_notes("nom-nom", tmp_path)
    assert library.lookup.samples("nom-nom") == ["Why pickles?"]
    assert library.lookup.notes.of("nom-nom")[:-1] == [taught]


@pytest.mark.parametrize("text", ["samples = 3", "[asked]", "= ="])
def test_bad_notes_are_refused_and_the_old_ones_stay(library, tmp_path, text):
    before = library.lookup.notes.of("nom-nom")
    (tmp_path / "notes.toml").write_text(text)
    with pytest.raises(BadInputError, match=r"notes\.toml cannot be read"):
        library.lookup.load_notes("nom-nom", tmp_path)
    assert library.lookup.notes.of("nom-nom") == before


@pytest.mark.parametrize(
    "path", sorted(resources.RULEBOOKS.glob("*/notes.toml")), ids=lambda path: path.parent.name
)
def test_bundled_notes_cover_their_book_and_name_only_its_rules(library, path):
    rulebook = library.rulebook(path.parent.name)
    noted = {note.subject for note in read_notes(path) if note.kind == "asked_as"}
    assert noted <= rulebook.by_anchor.keys()
    assert library.lookup.index_of(rulebook).book.is_noted


def test_only_the_books_in_use_stay_in_memory(library, book):
    first = weakref.ref(library.lookup.index_of(book))
    assert library.lookup.index_of(book) is first()
    for number in range(BOOKS_IN_MEMORY):
        library.lookup.index(replace(book, slug=f"copy-{number}"))
    gc.collect()
    assert first() is None


@pytest.mark.parametrize(
    ("text", "title"),
    [("scarecrows", "Crows"), ("wheelbarow", "Setting Up"), ("bag", "Setting Up")],
    ids=["stem", "typo", "synonym"],
)
def test_the_search_box(library, book, text, title):
    assert [place.section.title for place in library.lookup.search(book, text)] == [title]


@pytest.mark.parametrize("text", ['"', "NEAR(", "body:*", "\0", "^ OR -", "'; DROP TABLE notes"])
def test_search_syntax_is_only_text(library, book, text):
    assert [p.section.title for p in library.lookup.search(book, f"{text} cider")][:1] == [
        "Victory"
    ]
