import sqlite3
import stat
from contextlib import closing

import pytest

from rulespal.chat import conversation, history
from rulespal.chat.seat import open_table
from rulespal.cli import main
from rulespal.library import Library, upkeep
from rulespal.settings import Settings
from tests.samples import RULES, upload

ROUND = "I called with 6, Ann has 6, Bo has 9, points?"


@pytest.fixture
def run(settings, monkeypatch, tmp_path, capsys):
    """Runs a command, and returns what it printed. With `fails`, that includes its one error."""
    for name in "TOKEN", "LLM_URL":
        monkeypatch.delenv(f"RULESPAL_{name}", raising=False)
    monkeypatch.setenv("RULESPAL_MODEL", "none")
    monkeypatch.chdir(tmp_path)

    def run(*arguments, data=settings.data, fails=False):
        monkeypatch.setenv("RULESPAL_DATA", str(data))
        if fails:
            with pytest.raises(SystemExit):
                main(arguments)
        else:
            main(arguments)
        out, error = capsys.readouterr()
        assert len(error.splitlines()) == fails
        return out + error

    return run


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def played(library):
    seat = open_table(library, "nom-nom")
    conversation.ask(seat, ROUND)
    return seat


def spoil(path):
    with path.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 8 * 4096)


def test_a_backup_comes_back_whole(run, library, tmp_path):
    library.add(upload())
    played(library)
    run("backup", "club.db")
    assert stat.S_IMODE((tmp_path / "club.db").stat().st_mode) == 0o600
    run("restore", "club.db", data=tmp_path / "new")
    assert contents(tmp_path / "new" / "library.db") == contents(library.database.path)
    restored = Library(Settings(data=tmp_path / "new", cache=tmp_path))
    assert restored.originals("beacons", "rules")[0].content == RULES.encode()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["club.db", "data", "new"]


def test_a_backup_overwrites_nothing_and_invents_no_library(run, library, tmp_path):
    assert "rulespal-20" in run("backup")
    assert "exists" in run("backup", str(library.database.path), fails=True)
    assert "no folder" in run("backup", "nowhere/club.db", fails=True)
    assert "no library" in run("backup", data=tmp_path / "typo", fails=True)
    assert not (tmp_path / "typo").exists()


def test_a_library_is_replaced_only_when_asked_and_is_then_kept(run, library, settings):
    run("backup", "club.db")
    seat = played(library)
    before = contents(library.database.path)
    assert "--replace" in run("restore", "club.db", fails=True)
    assert contents(library.database.path) == before
    assert "kept as" in run("restore", "club.db", "--replace")
    assert history.last_message(seat) == ""  # as a running server would find
    assert contents(next(settings.data.glob("replaced-*.db"))) == before


def test_a_damaged_library_can_be_replaced(run, library, settings):
    run("backup", "club.db")
    library.database.close()
    spoil(library.database.path)
    damaged = library.database.path.read_bytes()
    assert "damaged" in run("backup", "other.db", fails=True)
    run("restore", "club.db", "--replace")
    assert contents(library.database.path) == contents("club.db")
    assert next(settings.data.glob("replaced-*.db")).read_bytes() == damaged


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (spoil, "not a sound backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "not a sound backup"),
        (lambda path: path.write_text("Shopping list\n" * 99), "not a sound backup"),
        (lambda path: path.write_text(""), "not a backup"),
        (lambda path: sqlite3.connect(path).execute("PRAGMA user_version = 999"), "club.db has"),
        (lambda path: path.unlink(), "no file"),
    ],
)
def test_a_bad_backup_changes_nothing(run, library, tmp_path, harm, cause):
    run("backup", "club.db")
    seat = played(library)
    harm(tmp_path / "club.db")
    assert cause in run("restore", "club.db", "--replace", fails=True)
    assert history.last_message(seat) == ROUND


def test_purging_takes_only_idle_tables_and_leaves_no_trace(run, library, settings, monkeypatch):
    monkeypatch.setattr(upkeep, "TABLES_AT_A_TIME", 2)
    *old, recent = [played(library) for _ in range(4)]
    conversation.ask(old[0], "does Zebedee cheat?")
    sql = "UPDATE tables SET updated = updated - 86400 * CASE id WHEN ? THEN 29 ELSE 31 END"
    library.database.db.execute(sql, [recent.table])
    assert run("purge", "--days", "30") == "Deleted 3 tables.\n"
    assert [history.last_message(seat) for seat in (*old, recent)] == ["", "", "", ROUND]
    assert not any(b"Zebedee" in path.read_bytes() for path in settings.data.iterdir())


def test_a_token_is_replaced_unless_it_is_a_setting(run, settings, monkeypatch):
    old = run("token")
    assert old != run("token", "--new") == run("token")
    assert stat.S_IMODE((settings.data / "token").stat().st_mode) == 0o600
    assert stat.S_IMODE(settings.data.stat().st_mode) == 0o700
    monkeypatch.setenv("RULESPAL_TOKEN", "chosen")
    assert "RULESPAL_TOKEN" in run("token", "--new", fails=True)


def test_the_doctor_names_each_part_that_fails(run, library, monkeypatch):
    monkeypatch.setattr(upkeep, "find_spec", lambda name: None)
    report = run("doctor", fails=True).splitlines()
    assert [line.split()[:2] for line in report[:4]] == [
        ["Library", "ok"],
        ["Model", "FAILED"],
        ["OCR", "ok"],
        ["LLM", "ok"],
    ]
    monkeypatch.setenv("RULESPAL_LLM_URL", "not an address")
    library.database.close()
    spoil(library.database.path)
    assert run("doctor", fails=True).endswith("attention: Library, Model, LLM.\n")


@pytest.mark.slow
def test_the_doctor_reads_a_picture(run):
    assert "Read a sample picture" in run("doctor", fails=True)
