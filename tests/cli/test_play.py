import json
import queue
import socket
from types import SimpleNamespace

import pytest

from rulespal.cli import main
from rulespal.errors import UnavailableError
from rulespal.lookup import Lookup
from rulespal.web import server


@pytest.fixture(autouse=True)
def scratch_library(settings, monkeypatch):
    monkeypatch.setenv("RULESPAL_DATA", str(settings.data))
    monkeypatch.delenv("RULESPAL_URL", raising=False)
    monkeypatch.setattr(Lookup, "start", lambda self, wait: None)


@pytest.fixture
def served(monkeypatch):
    """What `serve` asked to listen on and would have run. It gets loopback, and returns at once."""
    seen = SimpleNamespace()
    listen = server.listen

    def on_loopback(host, port):
        seen.host = host
        return listen("127.0.0.1", port)

    def run(library, listener):
        seen.url, seen.port = library.settings.url, listener.getsockname()[1]

    monkeypatch.setattr(server, "listen", on_loopback)
    monkeypatch.setattr(server, "run", run)
    return seen


def with_addresses(monkeypatch, *addresses):
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=each)]) for each in addresses]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: adapters)


def failure(capsys, *arguments):
    with pytest.raises(SystemExit) as exit:
        main(arguments)
    assert exit.value.code
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_ask_prints_a_ruling_with_its_rule(capsys):
    main(["ask", "nom-nom", "I called with 6, Ann has 6, Bo has 9, points?"])
    printed = capsys.readouterr().out
    assert "Understood: " in printed
    assert "Scoring · " in printed


def test_ask_prints_the_reply_as_json(capsys):
    main(["ask", "nom-nom", "last to have eaten a pickle", "--json"])
    assert json.loads(capsys.readouterr().out)["citations"][0]["anchor"] == "first-player"


def test_ask_names_what_is_wrong(capsys):
    assert "no game 'chess'" in failure(capsys, "ask", "chess", "who starts?")
    assert "empty" in failure(capsys, "ask", "nom-nom", "")


def test_serve_names_a_port_that_is_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in failure(capsys, "serve", "--port", str(port))


def test_serve_prints_its_address(served, capsys):
    main(["serve", "--port", "0"])
    assert (served.host, served.url) == ("127.0.0.1", "")
    assert f"http://127.0.0.1:{served.port}" in capsys.readouterr().out


def test_at_a_terminal_serve_opens_the_browser(served, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    main(["serve", "--port", "0", "--no-browser"])
    main(["serve", "--port", "0"])
    assert opened.get(timeout=10) == f"http://127.0.0.1:{served.port}"
    assert opened.empty()


def test_lan_shows_the_home_networks_address_as_a_qr_code(served, monkeypatch, capsys):
    with_addresses(monkeypatch, "127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.1.20")
    main(["serve", "--lan", "--port", "0"])
    printed = capsys.readouterr().out
    assert (served.host, served.url) == ("0.0.0.0", f"http://192.168.1.20:{served.port}")
    assert served.url in printed
    assert "█" in printed


def test_lan_needs_a_network(monkeypatch):
    with_addresses(monkeypatch, "127.0.0.1")
    with pytest.raises(UnavailableError, match="not on a network"):
        server.home_network_address()


def test_an_address_that_is_not_one_is_refused(monkeypatch, capsys):
    monkeypatch.setenv("RULESPAL_URL", "rules.example.org/games")
    assert "RULESPAL_URL" in failure(capsys, "ask", "nom-nom", "who starts?")
