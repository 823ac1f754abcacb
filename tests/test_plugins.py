"""The plug-in route: its names, its tutorial, and what becomes of a broken plug-in."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rulespal import plugin
from rulespal.library import Library
from rulespal.referee.registry import referees
from rulespal.web import create_app

CHECKOUT = Path(__file__).parent.parent
EXAMPLE = CHECKOUT / "examples" / "pig"
MANUAL = CHECKOUT / "docs" / "plugins.md"
TURN = "Ann rolled 4, 6 and 5. What does she score?"


def test_the_manual_lists_exactly_the_names_that_are_promised():
    table = MANUAL.read_text("utf-8").split("## The names")[1].split("\n#")[0]
    first_cells = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)", " ".join(first_cells))) == sorted(plugin.__all__)


def test_the_tutorial_shows_the_example_as_it_is():
    shown = re.findall(r"^```(?:python|toml|markdown)\n(.*?)^```", MANUAL.read_text(), re.M | re.S)
    files = [path for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml", ".md")]
    assert len(files) == 4
    for path in files:
        assert "\n\n".join(filter(path.read_text().__contains__, shown)) == path.read_text()


def test_cribbage_needs_nothing_but_the_plugin_names_and_the_place_of_its_rulebook():
    sources = (CHECKOUT / "rulespal" / "games" / "cribbage").rglob("*.py")
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    ours = {each for each in modules if re.match(r"rulespal(?!\.games\.cribbage)", each)}
    assert ours == {"rulespal.plugin", "rulespal.resources"}


@pytest.fixture
def site_with(tmp_path, monkeypatch, settings):
    """Starts the site with Pig on the path, after some more code and changes to its files."""
    libraries = []

    def start(code="", slug="pig", files=None):
        folder = tmp_path / "packages"
        package = shutil.copytree(EXAMPLE / "rulespal_pig", folder / "changed_pig")
        with (package / "__init__.py").open("a") as source:
            source.write(f"\n{code}\n")
        for name, text in (files or {}).items():
            (package / name).unlink() if text is None else (package / name).write_text(text)
        record = folder / "changed_pig-1.dist-info"
        record.mkdir()
        (record / "METADATA").write_text("Name: changed-pig\nVersion: 1\n")
        (record / "entry_points.txt").write_text(f"[rulespal.games]\n{slug} = changed_pig:GAME\n")
        monkeypatch.syspath_prepend(folder)
        referees.cache_clear()
        libraries.append(Library(settings))
        return create_app(libraries[-1]).test_client()

    yield start
    for library in libraries:
        library.database.close()
    sys.modules.pop("changed_pig", None)
    referees.cache_clear()


def slugs(client):
    return {game["slug"] for game in client.get("/api/v1/games").json["games"]}


def ask(client, message, slug="pig"):
    response = client.post(f"/api/v1/games/{slug}/chat", json={"message": message})
    assert response.status_code == 200
    return response.json


def test_a_plugin_joins_the_library_and_rules(site_with):
    client = site_with()
    reply = ask(client, TURN)
    assert (reply["ruling"]["points"], reply["citations"][0]["anchor"]) == ({"Ann": 15}, "turn")
    fallen = ask(client, "I rolled 4, 6 and 1, but the last one was on the floor. Score?")
    assert fallen["ruling"]["verdict"] == "unsettled"
    assert client.get("/pig/chat").status_code == client.get("/pig/rulebook").status_code == 200


UNUSABLE = {
    "No module named 'missing'": {"code": "import missing"},
    "was skipped: bye": {"code": "raise SystemExit('bye')"},
    "lacks a proper slug": {"code": "GAME = object()"},
    "lacks a proper standing": {"code": "GAME.standing = None"},
    "subclasses of Situation": {"code": "GAME.rules = {}"},
    "Turn has no title": {"code": "del Turn.title"},
    "is not the name of its entry point": {"code": "GAME.slug = 'hog'"},
    "is taken by the site's own pages": {"code": "GAME.slug = 'api'", "slug": "api"},
    "No such file": {"files": {"rules.md": None}},
    "no rule in its rules.md has an": {"files": {"rules.md": "# Pig\n\nRoll."}},
    "the open point open-floor is not in": {"files": {"rules.md": "### Roll {#turn}\n\nRoll."}},
    "nested too deep": {"files": {"rules.md": "### Floor {#open-floor}\n\nWho knows?"}},
    "at line 1": {"files": {"words.toml": "[verbs\n"}},
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_plugin_is_reported_and_skipped(site_with, caplog, cause):
    client = site_with(**UNUSABLE[cause])
    assert slugs(client) == {"cribbage", "nom-nom", "snack-attack", "snippsnapper"}
    assert cause in caplog.text


def test_a_plugin_cannot_take_a_bundled_games_slug(site_with, caplog):
    client = site_with("GAME.slug = 'cribbage'", slug="cribbage")
    assert "(changed_pig:GAME) was skipped: another referee has its slug" in caplog.text
    assert ask(client, "What is 5-5-5-5-K worth?", "cribbage")["ruling"]["value"] == 28


@pytest.mark.parametrize(
    ("code", "doing"),
    [
        ("GAME.read = lambda story: 1 / 0", "reading"),
        ("GAME.read = lambda story: 'a turn'", "reading"),
        ("GAME.vocabulary = plugin.Vocabulary(GAME.vocabulary.path, len)", "reading"),
        ("GAME.rules = {Turn: lambda turn, doubts: 1 / 0}", "ruling"),
        ("GAME.rules = {Turn: lambda turn, doubts: None}", "ruling"),
        ("Turn.describe = lambda self: 1 / 0", "ruling"),
    ],
)
def test_a_referee_that_fails_leaves_the_message_to_the_rulebook(site_with, caplog, code, doing):
    assert ask(site_with(code), TURN)["kind"] in ("answer", "unsure")
    assert f"The referee pig failed while {doing}" in caplog.text


def test_a_referee_that_fails_on_the_score_sheet_says_so(site_with, caplog):
    site_with("GAME.standing = lambda table: 1 / 0")
    assert "couldn't add up" in referees()["pig"].standing(plugin.Table()).text
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.slow
def test_the_tutorials_package_installs_conforms_and_plays(tmp_path):
    packages = tmp_path / "packages"
    environment = os.environ | {
        "PYTHONPATH": str(packages),
        "RULESPAL_DATA": str(tmp_path / "data"),
    }

    def run(*command):
        options = {"env": environment, "cwd": tmp_path, "text": True}
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout

    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", packages, EXAMPLE)
    assert run(sys.executable, "-m", "rulespal.conformance", "pig") == "pig: conforms.\n"
    rulespal = Path(sys.executable).with_name("rulespal")
    assert json.loads(run(rulespal, "ask", "pig", TURN, "--json"))["ruling"]["value"] == 15
