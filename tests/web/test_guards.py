import logging
import socket
from ipaddress import ip_network

import pytest

from rulespal.errors import BadInputError
from rulespal.settings import Settings

FORWARDED = {
    "X-Forwarded-For": "198.51.100.1, 192.0.2.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "rulespal.test",
}


@pytest.mark.parametrize(
    "host",
    [
        "localhost:8000",
        "192.168.1.20:8000",
        "[::1]:80",
        "Rules.Example.org.",
        "club.test",
        "pi.local",
    ],
)
def test_the_site_answers_to_its_own_names(client_with, monkeypatch, host):
    monkeypatch.setattr(socket, "gethostname", lambda: "pi")
    client = client_with(url="https://rules.example.org:8443", hosts=("club.test",))
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    ["other.test", "localhost.other.test", "127.0.0.1.other.test", "a@localhost", "a b", "."],
)
@pytest.mark.parametrize("path", ["/", "/api/v1/games", "/nothing/at/all"])
def test_and_to_no_other(app, host, path):
    response = app.test_client(use_cookies=False).get(path, environ_overrides={"HTTP_HOST": host})
    assert (response.status_code, response.json["error"]["code"]) == (400, "unknown_host")


@pytest.mark.parametrize(
    ("peer", "sender", "site"),
    [
        ("10.0.0.2", "192.0.2.7", "https://rulespal.test"),
        ("::ffff:10.0.0.2", "192.0.2.7", "https://rulespal.test"),
        ("10.1.0.2", "10.1.0.2", "http://localhost"),
    ],
)
def test_forwarded_headers_count_only_from_the_proxy(client_with, caplog, peer, sender, site):
    caplog.set_level(logging.INFO, "rulespal.requests")
    client = client_with(proxy=(ip_network("10.0.0.0/24"),))
    card = client.get("/nom-nom/card", headers=FORWARDED, environ_base={"REMOTE_ADDR": peer})
    assert f"{site}/nom-nom/" in card.text
    assert ("Strict-Transport-Security" in card.headers) == site.startswith("https")
    assert caplog.messages[-1].startswith(f"{sender} ")


@pytest.mark.parametrize("path", ["/", "/healthz", "/nowhere/", "/owner", "/nom-nom/cover"])
def test_every_response_has_the_guarding_headers(client, path):
    headers = client.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "strict-origin"
    assert headers["Cache-Control"].startswith("private")


@pytest.mark.parametrize(
    ("name", "value"),
    [("HOSTS", "https://a.test"), ("HOSTS", "*"), ("PROXY", "nginx"), ("MESSAGES_A_MINUTE", "0")],
)
def test_a_setting_that_makes_no_sense_is_named(name, value):
    with pytest.raises(BadInputError, match=f"RULESPAL_{name}"):
        Settings.from_environment({f"RULESPAL_{name}": value})
