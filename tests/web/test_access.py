import re
from html import unescape

import pytest

from rulespal.library import Library
from rulespal.library.token import owner_token, replace_token
from rulespal.settings import Settings
from rulespal.web import create_app
from rulespal.web.limits import GUESSES_A_MINUTE

OWNERS_ONLY = "/api/v1/questions"
PASSPHRASE = "Tea and crêpes"
ELSEWHERE = {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}


def bearing(secret):
    return {"headers": {"Authorization": f"Bearer {secret}".encode().decode("latin-1")}}


@pytest.fixture
def door(client_with):
    return client_with(passphrase=PASSPHRASE)


@pytest.mark.parametrize(
    "guess",
    [
        lambda client: client.get(OWNERS_ONLY, **bearing("wrong")),
        lambda client: client.post("/owner/sign-in", data={"token": "wrong"}),
        lambda client: client.post("/api/v1/games/nom-nom/chat", **bearing("wrong")),
    ],
    ids=["api", "sign-in", "chat"],
)
def test_once_the_guesses_are_spent_a_right_one_tells_nothing(client, guess):
    assert 429 not in [guess(client).status_code for _ in range(GUESSES_A_MINUTE)]
    for token in "wrong", "the-owners-token":
        response = client.get(OWNERS_ONLY, **bearing(token))
        assert (response.status_code, response.json["error"]["code"]) == (429, "too_many_requests")
        assert 1 <= int(response.headers["Retry-After"]) <= 6
    assert client.get(OWNERS_ONLY, **bearing("the-owners-token"), **ELSEWHERE).status_code == 200


def test_a_guesser_cannot_lock_out_an_owner_with_a_made_token(client_with, library):
    client = client_with(token="")
    statuses = [client.get(OWNERS_ONLY, **bearing(n)).status_code for n in range(12)]
    assert statuses == [401] * 10 + [429] * 2
    assert client.get(OWNERS_ONLY, **bearing(owner_token(library.settings))).status_code == 200


def test_a_replaced_token_stops_working_at_once(client_with, library):
    client = client_with(token="")
    old = owner_token(library.settings)
    client.post("/owner/sign-in", data={"token": old})
    assert client.get("/owner").status_code == 200
    replace_token(library.settings)
    assert client.get("/owner").status_code == 401
    assert client.get(OWNERS_ONLY, **bearing(old)).status_code == 401
    assert client.get(OWNERS_ONLY, **bearing(owner_token(library.settings))).status_code == 200


def test_knowing_the_token_is_not_enough_to_forge_its_cookie(client, tmp_path):
    twin = Library(Settings(data=tmp_path / "twin", cache=tmp_path, token="the-owners-token"))
    forger = create_app(twin).test_client()
    forger.post("/owner/sign-in", data={"token": "the-owners-token"})
    cookie = forger.get_cookie("rulespal-owner", path="/owner")
    client.set_cookie(cookie.key, cookie.value, path="/owner")
    assert client.get("/owner").status_code == 401


def test_a_passphrase_closes_every_route(door):
    for rule in door.application.url_map.iter_rules():
        if rule.endpoint in ("static", "api.health", "door.enter"):
            continue
        path = re.sub("<.*?>", "1", rule.rule.replace("<slug>", "nom-nom"))
        for method in rule.methods:
            response = door.open(path, method=method)
            assert response.status_code == 401 and "Nom Nom" not in response.text, path
    assert door.get("/no-such-game/chat").status_code == 401
    assert door.get("/healthz").status_code == door.head("/static/site.css").status_code == 200


def test_a_guest_goes_on_to_the_page_that_they_asked_for(door):
    wanted = "/nom-nom/rulebook?q=caf%C3%A9+%22x%22&y=1"
    onward = unescape(re.search('name="next" value="(.*?)"', door.get(wanted).text)[1])
    assert door.post("/passphrase", data={"passphrase": "tea", "next": onward}).status_code == 401
    response = door.post("/passphrase", data={"passphrase": " TEA and  Crêpes", "next": onward})
    assert response.location == wanted
    assert door.get(wanted).status_code == 200
    assert door.get("/owner").status_code == 401


@pytest.mark.parametrize("onward", ["//a.test", "/\\a.test", "http://a.test", "/\t/a.test", "/\n"])
def test_the_door_leads_to_no_other_site(door, onward):
    assert door.post("/passphrase", data={"passphrase": PASSPHRASE, "next": onward}).location == "/"


def test_a_new_passphrase_turns_the_guests_out(door, client_with):
    door.post("/passphrase", data={"passphrase": PASSPHRASE})
    client_with(passphrase="coffee")
    assert door.get("/").status_code == 401


def test_programs_bear_the_passphrase_or_the_token(door):
    for secret in [PASSPHRASE] * 20 + ["the-owners-token"] * 20:
        assert door.get("/api/v1/games", **bearing(secret)).status_code == 200
    assert door.get(OWNERS_ONLY, **bearing(PASSPHRASE)).status_code == 401


def test_guesses_at_the_passphrase_are_throttled(door):
    for n in range(GUESSES_A_MINUTE):
        assert door.get("/api/v1/games", **bearing(n)).status_code == 401
    assert door.get("/api/v1/games", **bearing(PASSPHRASE)).status_code == 429
    assert door.post("/passphrase", data={"passphrase": PASSPHRASE}).status_code == 429
