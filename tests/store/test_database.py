import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rulespal.errors import UnavailableError
from rulespal.store import database, games
from rulespal.store.database import Database


def with_a_game(folder):
    store = Database(folder)
    with store.transaction() as db:
        games.create(db, "beacons", "Beacons")
    return store


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    folder = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(database, "MIGRATIONS", folder)
    return folder / "900_next.sql"


def test_a_newer_library_is_refused_untouched(tmp_path):
    path = tmp_path / "library.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(UnavailableError, match="has format 999"):
        Database(tmp_path)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_file_that_is_no_library_is_refused(tmp_path):
    (tmp_path / "library.db").write_text("Shopping list\n" * 20)
    with pytest.raises(UnavailableError, match="not a database"):
        Database(tmp_path)


def test_a_migration_runs_once_and_keeps_the_data(tmp_path, next_migration):
    with_a_game(tmp_path)
    next_migration.write_text("UPDATE games SET title = title || '; again';\n")
    Database(tmp_path)
    assert games.find(Database(tmp_path).db, "beacons").title == "Beacons; again"


def test_a_migration_that_fails_changes_nothing(tmp_path, next_migration):
    with_a_game(tmp_path)
    next_migration.write_text("DELETE FROM games;\nSELECT * FROM nowhere;\n")
    with pytest.raises(UnavailableError):
        Database(tmp_path)
    next_migration.unlink()
    assert games.find(Database(tmp_path).db, "beacons")


def test_many_can_open_a_new_library_at_once(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        found = pool.map(lambda _: games.all_games(Database(tmp_path).db), range(6))
        assert list(found) == [[]] * 6


def test_a_transaction_is_all_or_nothing(tmp_path):
    store = with_a_game(tmp_path)
    with pytest.raises(ZeroDivisionError), store.transaction():
        with store.transaction() as db:
            games.remove(db, "beacons")
        raise ZeroDivisionError
    assert games.find(store.db, "beacons")


def test_a_locked_library_says_so_and_recovers(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    first, second = with_a_game(tmp_path), Database(tmp_path)
    with first.transaction(), pytest.raises(UnavailableError, match="locked"), second.transaction():
        pass
    with second.transaction() as db:
        games.remove(db, "beacons")
    assert games.all_games(first.db) == []
