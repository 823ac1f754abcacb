from types import SimpleNamespace

import pytest

from rulespal.library import Library, bundled
from tests.samples import RULES, SAILING, SETUP, upload

RESTATED = f"# Beacons\n\n## Play\n\n### Sailing {{#sailing}}\n\n{SAILING}\n"


@pytest.fixture
def rules(tmp_path, monkeypatch):
    """Where a new bundled game's rules.md goes."""
    monkeypatch.setattr(bundled, "resources", SimpleNamespace(RULEBOOKS=tmp_path / "rulebooks"))
    (tmp_path / "rulebooks" / "beacons").mkdir(parents=True)
    return tmp_path / "rulebooks" / "beacons" / "rules.md"


def test_a_new_folder_of_plain_markdown_is_a_game(settings, rules):
    rules.write_text(RULES)
    library = Library(settings)
    game = library.game("beacons")
    assert (game.title, game.bundled, game.referee) == ("Beacons", True, False)
    assert next(library.rulebook("beacons").places()).passage.text == SETUP


def test_an_upgrade_refreshes_the_rules_and_leaves_the_owners_documents(settings, rules):
    rules.write_text(RESTATED)
    revision = Library(settings).attach("beacons", upload(), "rules").game.revision
    assert Library(settings).game("beacons").revision == revision
    rules.write_text(RESTATED.replace("three", "four"))
    book = Library(settings).rulebook("beacons")
    assert "four spaces" in book.by_anchor["sailing"].passage.text
    assert [document.id for document in book.documents] == ["rules", "original-rules"]


def test_an_upgrade_never_takes_an_imported_games_slug(settings, rules, caplog):
    mine = Library(settings).add(upload()).game
    rules.write_text(RESTATED)
    assert Library(settings).game("beacons") == mine
    assert "beacons was skipped" in caplog.text


def test_a_broken_folder_is_reported_and_skipped(settings, rules, caplog):
    rules.write_text(RESTATED + "\n### No id\n\nText.\n")
    assert "beacons" not in [game.slug for game in Library(settings).games()]
    assert "“No id” needs" in caplog.text


def test_a_game_whose_folder_has_gone_stays_until_the_owner_removes_it(settings, rules):
    rules.write_text(RESTATED)
    Library(settings)
    rules.unlink()
    library = Library(settings)
    assert library.rulebook("beacons").by_anchor["sailing"].passage.text == SAILING
    library.remove("beacons")
