"""A library of each released format opens whole. What is expected of one must never be relaxed."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from rulespal.chat import agreements, conversation, history, lessons, questions, scores
from rulespal.chat.seat import find_seat
from rulespal.library import Library
from rulespal.store.backup import damage
from rulespal.store.database import MIGRATIONS

KEPT = sorted(Path(__file__).parent.glob("format-*.db"))


@pytest.fixture(params=KEPT, ids=lambda path: path.stem)
def library(request, settings):
    settings.data.mkdir()
    shutil.copyfile(request.param, settings.data / "library.db")
    library = Library(settings)
    yield library
    library.database.close()


def seat_at(library, slug, number=1):
    (table,) = library.database.db.execute(
        "SELECT id FROM tables WHERE game = ?", [slug]
    ).fetchone()
    return find_seat(library, slug, table, number)


def said(seat):
    return [(each.seat, each.message) for each in history.page(seat).exchanges]


def schema(library):
    db = library.database.db
    return {table.name: (table.columns, table.foreign_keys, table.indexes) for table in db.tables}


def test_todays_format_has_a_library():
    today = max(int(path.name[:3]) for path in MIGRATIONS.glob("*.sql"))
    assert f"format-{today}" in [path.stem for path in KEPT], "python -m tests.libraries.make"


def test_it_is_upgraded_to_the_tables_of_a_new_library(library, settings, tmp_path):
    new = Library(replace(settings, data=tmp_path / "new"))
    assert schema(library) == schema(new)
    assert [game.slug for game in library.games() if game.bundled] == [g.slug for g in new.games()]
    assert damage(library.database.db.conn) == ""


def test_the_imported_game_has_its_documents_and_originals(library):
    book = library.rulebook("beacons")
    assert [each.title for each in book.documents] == ["Rules", "Storms", "House rulings"]
    setup, sailing, winning = book.documents[0].sections
    assert (setup.title, sailing.page) == ("Setup", 2)
    assert winning.text.startswith("The first player to light every beacon wins.")
    (pdf,), (storms,) = (library.originals("beacons", id) for id in ("rules", "storms"))
    assert (pdf.name, pdf.content[:5], pdf.content[-6:]) == ("beacons.pdf", b"%PDF-", b"%%EOF\n")
    assert storms.content.endswith(b"A hurricane sinks every boat at sea.\n")
    assert library.marks("beacons", "rules", sailing.passages[0].anchor)[0].page == 2
    assert library.cover("beacons").media_type == "image/jpeg"


def test_the_lessons_still_answer_and_the_owners_list_stands(library):
    seat = seat_at(library, "beacons")
    assert said(seat) == [(1, "How many lanterns does each player get?"), (1, "Is there a dragon?")]
    assert agreements.left_out(seat) == {"storms"}
    assert [lesson.house for lesson in lessons.of(library, "beacons")] == [True, False]
    first = questions.page(library).questions[0]
    assert (first.message, first.unhelpful) == ("Is there a dragon?", 1)
    assert conversation.ask(seat, "Who takes the crown?").citations[0].title == "Winning"
    ruled = conversation.ask(seat, "May we swap seats?")
    assert (ruled.source, ruled.citations[0].quote) == ("house", "Only between games.")


def test_the_refereed_table_carries_on(library):
    host = seat_at(library, "nom-nom")
    assert host.names == {1: "Zoë", 2: "Ann"}
    assert [seat for seat, _ in said(host)] == [1, 2]
    assert history.page(host).exchanges[0].reply.ruling.points == {"me": -1, "Ann": 1, "Bo": 0}
    assert scores.sheet(host).totals == {"Zoë": -1, "Ann": 1, "Bo": 2}
    assert scores.undoable(host) and len(agreements.house_rules(host)) == 1
    assert conversation.ask(host, "What if Ann had 7?").ruling.points["me"] > 0


def test_its_pages_open(library, client):
    for slug in "beacons", "nom-nom":
        seat = seat_at(library, slug)
        client.post(f"/{slug}/join", data={"table": seat.table})
        shared = [f"reply/{each.reply.id}" for each in history.page(seat).exchanges]
        for page in "chat", "scores", "table", "rulebook", *shared:
            assert client.get(f"/{slug}/{page}").status_code == 200
        assert said(seat)[0][1] in client.get(f"/{slug}/chat").text
