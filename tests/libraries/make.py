"""Makes a small library of today's format, to keep: `python -m tests.libraries.make`.

Run it once for each format that is released. Never remake a released one.
"""

import tempfile
from pathlib import Path

from rulespal.chat import agreements, conversation, feedback, lessons, scores
from rulespal.chat.seat import join, open_table
from rulespal.library import Library
from rulespal.settings import Settings
from rulespal.store.backup import back_up
from tests.samples import rules_pdf, upload

FOLDER = Path(__file__).parent


def shelve_beacons(library):
    library.add(upload(rules_pdf(), "beacons.pdf"), slug="beacons", title="Beacons")
    storms = "# Storms\n\n## Weather\n\nA hurricane sinks every boat at sea.\n"
    library.attach("beacons", upload(storms, "storms.md"), "expansion", "Storms")
    winning = next(p for p in library.rulebook("beacons").places() if p.section.title == "Winning")
    lessons.teach(library, "beacons", "Who takes the crown?", anchor=winning.passage.anchor)
    lessons.teach(library, "beacons", "May we swap seats?", ruling="Only between games.")


def play_beacons(library):
    seat = open_table(library, "beacons")
    conversation.ask(seat, "How many lanterns does each player get?")
    unsure = conversation.ask(seat, "Is there a dragon?")
    feedback.give(seat, unsure.id, unhelpful=True, anchor="")
    agreements.play_with(seat, [])


def play_nom_nom(library):
    host = open_table(library, "nom-nom")
    scores.rename(host, host.name, "Zoë")
    ruling = conversation.ask(host, "I called with 6, Ann has 6, Bo has 9. Points?")
    scores.add_ruling(host, ruling.id)
    scores.change(host, lambda sheet: sheet.with_round("typed", {"Bo": 2}))
    conversation.ask(join(host, "Ann"), "Can I lay down Pickle 3, 4 and 5?")
    point = host.referee.open_points[0]
    agreements.adopt(host, point.id, point.readings[0].id)


def main():
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Settings(data=Path(folder), cache=Path(folder)))
        for step in shelve_beacons, play_beacons, play_nom_nom:
            step(library)
        with library.database.transaction() as db:  # opening a library brings these back
            db.execute("DELETE FROM games WHERE bundled AND slug != 'nom-nom'")
            db.execute("DELETE FROM notes WHERE supplier = 'bundled'")
            db.execute("DELETE FROM note_files")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        back_up(Path(folder), FOLDER / f"format-{version}.db")
        library.database.close()


if __name__ == "__main__":
    main()
