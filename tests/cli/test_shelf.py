import io
import json
import os
import sys

import pytest

from rulespal.cli import main
from tests.samples import RULES, SAILING


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds beacons.md, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULESPAL_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("RULESPAL_MODEL", str(tmp_path / "no-model"))
    monkeypatch.delenv("RULESPAL_TOKEN", raising=False)
    (tmp_path / "beacons.md").write_text(RULES)

    def run(*arguments):
        status = 0
        try:
            main(arguments)
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


def test_a_game_is_added_shown_renamed_and_removed(run):
    assert run("add", "beacons.md", "--slug", "b")[:2] == (
        0,
        "Added Beacons (b): document rules, 4 sections.\n",
    )
    assert f"## Sailing\n\n{SAILING}\n" in run("show", "b")[1]
    assert json.loads(run("show", "b", "--json")[1])["sections"][2] == {
        "id": "sailing",
        "title": "Sailing",
        "level": 1,
        "text": SAILING,
        "page": None,
        "document": "rules",
    }
    run("rename", "b", "Lights")
    assert {"slug": "b", "title": "Lights", "referee": False} in json.loads(
        run("games", "--json")[1]
    )["games"]
    assert run("remove", "b")[0] == 0
    assert "Lights" not in run("games")[1]


def test_a_document_is_attached_replaced_from_standard_input_and_removed(run, monkeypatch):
    run("attach", "nom-nom", "beacons.md", "--kind", "faq")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Gulls never steal cards.")))
    run("replace", "nom-nom", "-", "--document", "faq")
    assert run("show", "nom-nom")[1].endswith("Gulls never steal cards.\n")
    run("remove", "nom-nom", "--document", "faq")
    assert "Gulls" not in run("show", "nom-nom")[1]


def test_a_shelf_skips_a_bad_file_and_a_second_run_does_only_what_is_new(run, tmp_path):
    shelf = tmp_path / "shelf"
    shelf.mkdir()
    for name, text in {"a.md": RULES, "b.pdf": "", ".hidden": "x", "nom-nom.txt": SAILING}.items():
        (shelf / name).write_text(text)
    status, output, errors = run("add", "shelf")
    assert output.splitlines()[:3] == [
        "[1/3] a.md: added as a.",
        "[2/3] b.pdf: skipped. The file is empty.",
        "[3/3] nom-nom.txt: added as nom-nom-2.",
    ]
    assert (status, errors) == (1, "rulespal: Skipped 1 of 3 files.\n")
    (shelf / "b.pdf").write_text("Gulls never steal cards.")
    status, output, _ = run("add", "shelf")
    assert (status, output.splitlines()[-1]) == (0, "Added 1, already there 2.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "no\nsuch"], "no game"),
        (["add", "missing.pdf"], "missing.pdf cannot be read"),
        (["add", "beacons.md", "--slug", "nom-nom"], "is taken"),
        (["add", "beacons.md", "beacons.md", "--title", "Two"], "name one game"),
        (["remove", "nom-nom"], "is bundled"),
        (["cover", "nom-nom", "beacons.md"], "A cover is"),
        (["shuffle"], "No such command"),
    ],
)
def test_a_failure_is_one_line(run, arguments, cause):
    status, output, errors = run(*arguments)
    assert status and not output and cause in errors and errors.count("\n") == 1


def test_the_token_is_made_once_and_kept_private(run, tmp_path):
    token = run("token")[1]
    assert len(token) > 30 and run("token")[1] == token
    assert os.name == "nt" or (tmp_path / "data" / "token").stat().st_mode & 0o777 == 0o600
