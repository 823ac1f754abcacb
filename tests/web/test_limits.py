import pytest

from rulespal.store import exchanges
from rulespal.web import limits
from rulespal.web.limits import Allowance

CHAT = "/api/v1/games/nom-nom/chat"
ROUND = {"message": "I called with 6, Ann has 6, Bo has 9, points?"}


def test_an_allowance_comes_back_evenly_and_no_further_than_full():
    now = 0
    allowance = Allowance(3, lambda: now)
    assert [allowance.spend("a") for _ in range(5)] == [0, 0, 0, 20, 20]
    assert allowance.spend("b") == 0
    now = 20
    assert [allowance.spend("a") for _ in range(2)] == [0, 20]
    now = 6000
    assert [allowance.spend("a") for _ in range(4)] == [0, 0, 0, 20]


def test_only_the_latest_addresses_are_remembered(monkeypatch):
    monkeypatch.setattr(limits, "ADDRESSES_KEPT", 2)
    allowance = Allowance(1, lambda: 0)
    assert [allowance.spend(address) for address in "abacab"] == [0, 0, 60, 0, 60, 0]


def test_past_its_messages_an_address_waits_but_the_owner_does_not(client_with):
    client = client_with(messages_a_minute=2)
    assert client.post(CHAT, json=ROUND).status_code == 200
    assert client.post("/nom-nom/chat", data=ROUND).status_code == 303
    for response in client.post(CHAT, json=ROUND), client.post("/nom-nom/chat", data=ROUND):
        assert response.status_code == 429 and "Too many messages" in response.text
        assert 1 <= int(response.headers["Retry-After"]) <= 30
    owner = {"Authorization": "Bearer the-owners-token"}
    assert client.post(CHAT, json=ROUND, headers=owner).status_code == 200
    assert client.get("/nom-nom/chat").status_code == 200
    statuses = [client.post("/nom-nom/table/invite").status_code for _ in range(9)]
    assert statuses == [303] * 8 + [429]


@pytest.mark.parametrize(
    ("second", "status"), [("2001:db8:0:1::2", 429), ("2001:db8:0:2::1", 200), ("192.0.2.7", 200)]
)
def test_an_ipv6_subscriber_is_one_address(client_with, second, status):
    client = client_with(messages_a_minute=1)
    client.post(CHAT, json=ROUND, environ_base={"REMOTE_ADDR": "2001:db8:0:1::1"})
    assert client.post(CHAT, json=ROUND, environ_base={"REMOTE_ADDR": second}).status_code == status


@pytest.mark.parametrize(("depth", "status"), [(16, 200), (17, 400), (100_000, 400)])
def test_nesting(client, depth, status):
    body = '{"message": "hi", "more": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"
    response = client.post(CHAT, data=body)
    assert (response.status_code, "nested" in response.text) == (status, status == 400)


def test_a_full_table_takes_no_more_messages_but_keeps_its_score(client, monkeypatch):
    monkeypatch.setattr(exchanges, "MAX_EXCHANGES", 2)
    *_, last = responses = [client.post("/nom-nom/chat", data=ROUND) for _ in range(3)]
    assert [each.status_code for each in responses] == [303, 303, 413]
    assert "Start a new one" in last.text
    assert client.post("/nom-nom/scores/players", data={"names": "Ann"}).status_code == 303


@pytest.mark.parametrize("path", ["/nom-nom/chat", "/owner/sign-in", "/passphrase"])
def test_a_visitors_form_is_small(client, path):
    assert client.post(path, data={"message": "a" * 300_000}).status_code == 413
