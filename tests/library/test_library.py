import io
import os
import subprocess
import sys

import pytest
from PIL import Image

from rulespal.errors import BadInputError, ConflictError, NotFoundError, TooLargeError
from rulespal.importing import formats
from rulespal.library import Library, Upload, into_books
from rulespal.library.naming import title_of_file
from rulespal.library.uploads import load
from tests.samples import RULES, SAILING, SETUP, WINNING, photo, rules_pdf, upload


def anchors(library, slug="beacons"):
    return {place.passage.text: place.passage.anchor for place in library.rulebook(slug).places()}


def dump(library):
    return list(library.database.db.conn.iterdump())


def test_a_game_and_its_original_survive_a_restart(library, settings):
    added = library.add(upload())
    assert (added.game.slug, added.game.title, added.game.bundled) == ("beacons", "Beacons", False)
    again = Library(settings)
    assert list(anchors(again)) == [SETUP, SAILING, WINNING]
    assert again.originals("beacons", "rules")[0].content == RULES.encode()


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("ticket-to-sail.pdf", "Ticket to Sail"),
        ("EN_Beacons_Rules_v2 (1).pdf", "Beacons"),
        ("C:\\games\\7 Seas.docx", "7 Seas"),
        ("IMG_20240101.jpg", ""),
    ],
)
def test_a_title_comes_from_the_file_name(name, title):
    assert title_of_file(name) == title


@pytest.mark.parametrize(
    ("name", "slug"), [("rules.md", "beacons"), ("Маяки.md", "mayaki"), ("api.md", "api-game")]
)
def test_a_slug_is_found_for_any_file(library, name, slug):
    assert library.add(upload(name=name)).game.slug == slug


@pytest.mark.parametrize(
    ("content", "options", "code"),
    [
        (b"", {}, "empty_file"),
        (RULES, {"slug": "nom-nom"}, "slug_taken"),
        (RULES, {"slug": "static"}, "slug_taken"),
        (RULES, {"slug": "../up"}, "bad_slug"),
        (RULES, {"title": "x" * 121}, "bad_title"),
    ],
    ids=["empty", "taken", "reserved", "path", "long title"],
)
def test_a_refusal_leaves_the_library_as_it_was(library, content, options, code):
    before = dump(library)
    with pytest.raises((BadInputError, ConflictError)) as refusal:
        library.add(upload(content), **options)
    assert refusal.value.code == code and dump(library) == before


def test_a_file_over_the_limit_is_refused(library, monkeypatch):
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", len(RULES) - 1)
    with pytest.raises(TooLargeError):
        library.add(upload())


@pytest.mark.slow
def test_an_import_that_is_killed_halfway_leaves_nothing(library, settings, tmp_path):
    before = dump(library)
    (tmp_path / "beacons.md").write_text(RULES)
    script = (
        "import os; from rulespal.store import originals; from rulespal.cli import main;"
        "originals.save_marks = lambda *arguments: os._exit(9); main(['add', 'beacons.md'])"
    )
    environment = os.environ | {"RULESPAL_DATA": str(settings.data)}
    assert (
        subprocess.run([sys.executable, "-c", script], env=environment, cwd=tmp_path).returncode
        == 9
    )
    assert dump(library) == before


def test_replacing_keeps_the_anchor_of_each_rule_that_stands(library, settings):
    library.add(upload())
    watcher = Library(settings)
    before = anchors(watcher)
    edited, new = SAILING.replace("three", "four"), "Most points after ten rounds takes the game."
    library.replace("beacons", upload(RULES.replace(SAILING, edited).replace(WINNING, new)))
    after = anchors(watcher)
    assert (after[SETUP], after[edited]) == (before[SETUP], before[SAILING])
    assert after[new] not in before.values()


def test_a_renumbered_rule_keeps_its_anchor_and_shows_its_new_number(library):
    library.add(upload(f"1.1 {SETUP}\n1.2 {SAILING}\n1.3 {WINNING}"))
    library.replace("beacons", upload(f"1.1 Be kind.\n1.2 {SETUP}\n1.3 {SAILING}\n1.4 {WINNING}"))
    by_anchor = library.rulebook("beacons").by_anchor
    assert len(by_anchor) == 4
    assert (by_anchor["1.2"].passage.text, by_anchor["1.2"].passage.number) == (SAILING, "1.3")


def test_documents_have_ids_of_their_own_and_citations_name_them(library):
    library.add(upload())
    library.attach("beacons", upload(RULES + "\n"), "errata")
    book = library.rulebook("beacons")
    assert len(book.by_anchor) == 6
    assert [book.cite(place).document for place in book.places()] == ["Rules"] * 3 + ["Errata"] * 3
    with pytest.raises(ConflictError, match="has this file"):
        library.attach("beacons", upload(), "faq")
    with pytest.raises(ConflictError, match="without its rules"):
        library.remove_document("beacons", "rules")
    library.remove_document("beacons", "errata")
    assert len(library.rulebook("beacons").documents) == 1


def test_a_bundled_game_is_not_the_owners_to_change(library):
    for verb, *arguments in [("remove",), ("rename", "Mine"), ("replace", upload())]:
        with pytest.raises(ConflictError, match="is bundled"):
            getattr(library, verb)("nom-nom", *arguments)


def test_removing_a_game_removes_all_of_it(library):
    library.add(upload(rules_pdf()))
    library.remove("beacons")
    assert not any("'beacons'" in statement for statement in dump(library))
    with pytest.raises(NotFoundError):
        library.rulebook("beacons")


def test_a_cover_is_drawn_then_the_first_page_then_the_owners(library):
    def shape():
        picture = Image.open(io.BytesIO(library.cover("beacons").content))
        return "wide" if picture.width > picture.height else "tall"

    library.add(upload(), slug="beacons", title="<Beacons> & co")
    assert b"&lt;Beacons&gt; &amp; co" in library.cover("beacons").content
    library.replace("beacons", upload(rules_pdf()))
    assert shape() == "tall"
    library.set_cover("beacons", upload(photo())[0])
    library.replace("beacons", upload(rules_pdf()))
    assert shape() == "wide"


def test_photos_are_put_in_the_order_of_their_numbers():
    pages = [Upload.of_bytes(name, photo()) for name in ("p10.png", "p2.png", "P1.png")]
    assert [file.name for file in load(pages)] == ["P1.png", "p2.png", "p10.png"]


def test_photos_from_one_folder_are_one_book(tmp_path):
    files = {"a/1.png": photo(), "a/2.png": photo(), "a/rules.md": b"x", "b/1.png": photo()}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    books = into_books(Upload.of_path(tmp_path / name) for name in files)
    assert [[each.name for each in book] for book in books] == [
        ["1.png", "2.png"],
        ["rules.md"],
        ["1.png"],
    ]
