"""RulesPal does the whole job when it is installed away from its checkout."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The scripts folder of a new environment that has nothing of ours."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if os.name == "nt" else "bin")


@pytest.fixture(params=["wheel", "git"])
def installed(request, scripts, tmp_path):
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, CHECKOUT], check=True)
        (source,) = tmp_path.glob("*.whl")
    subprocess.run([scripts / "pip", "install", "--quiet", source], check=True)
    yield scripts / "rulespal"
    subprocess.run([scripts / "pip", "uninstall", "--quiet", "--yes", "rulespal"], check=True)


@contextmanager
def serving(command, **options):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path):
        with opener.open(f"http://127.0.0.1:{port}{path}", timeout=30) as response:
            return response.read().decode()

    server = subprocess.Popen([command, "serve", "--port", str(port)], **options)
    try:
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield get
    finally:
        server.terminate()
        server.wait()


def test_it_answers_rules_imports_and_serves(installed, tmp_path):
    options = {"cwd": tmp_path, "env": {**os.environ, "RULESPAL_DATA": str(tmp_path / "data")}}

    def run(*arguments):
        return subprocess.check_output([installed, *arguments], text=True, **options)

    answer = json.loads(run("ask", "nom-nom", "who goes first", "--json"))
    assert (answer["kind"], answer["notice"]) == ("answer", "")
    assert answer["citations"][0]["anchor"] == "first-player"

    ruling = json.loads(run("ask", "nom-nom", "I called with 6, Ann has 6. Points?", "--json"))
    assert ruling["ruling"]["points"] == {"me": -1, "Ann": 1}

    (tmp_path / "tag.md").write_text("# Tag\n\n## Winning\n\nThe last player caught wins.\n")
    run("add", "tag.md", "--slug", "tag")

    with serving(installed, **options) as get:
        assert "Snack Attack" in get("/")
        assert 'id="failed-call"' in get("/nom-nom/rulebook")
        assert "The last player caught wins." in get("/tag/rulebook")
        assert 'role="log"' in get("/snippsnapper/chat")
