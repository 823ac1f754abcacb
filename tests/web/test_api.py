import pytest

CHAT = "/api/v1/games/nom-nom/chat"


def test_health_names_the_kind_of_lookup(client):
    assert client.get("/healthz").json == {"status": "ok", "lookup": "keyword"}


def test_the_games_are_listed(client):
    games = client.get("/api/v1/games").json["games"]
    assert {"slug": "nom-nom", "title": "Nom Nom", "referee": True} in games


def test_a_ruling_has_its_points_and_citations_that_land(client):
    reply = client.post(
        CHAT, json={"message": "I called with 6, Ann has 6, Bo has 9, points?"}
    ).json
    assert (reply["kind"], reply["ruling"]["points"]) == ("ruling", {"me": -1, "Ann": 1, "Bo": 0})
    sections = client.get("/api/v1/games/nom-nom/rulebook").json["sections"]
    citation = reply["citations"][0]
    assert any(citation["quote"] in section["text"] for section in sections)
    assert f' id="{citation["anchor"]}"' in client.get(citation["url"]).text


def test_a_table_is_opened_and_then_continued(client):
    def table(**body):
        return client.post(CHAT, json={"message": "who goes first?", **body}).json["table"]

    first = table()
    assert table(table=first) == first != table(table=None)


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        (CHAT, b'{"message": " "}', 400, "empty_message"),
        (CHAT, b'{"message": "%s"}' % (b"a" * 4001), 413, "message_too_long"),
        (CHAT, b'{"message": "%s"}' % (b"a" * 300_000), 413, "request_entity_too_large"),
        (CHAT, b'{"message": "hi", "table": "nope"}', 404, "unknown_table"),
        (CHAT, b'{"message": 7}', 400, "bad_request"),
        (CHAT, b'{"message": "\xff"}', 400, "bad_request"),
        (CHAT, b'{"extra": ' + b"[" * 50_000, 400, "bad_request"),
        (CHAT, b"message=hi", 400, "bad_request"),
        ("/api/v1/games/chess/chat", b'{"message": "hi"}', 404, "unknown_game"),
        ("/api/v1/games/nom-nom/rulebook", b"", 405, "method_not_allowed"),
        ("/api/v1/nothing/here", b"", 404, "not_found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_failure_is_json_with_a_code(client, path, body, status, code):
    response = client.post(path, data=body, content_type="application/json")
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert response.json["error"]["message"].endswith(".")


def test_a_fault_of_ours_gives_nothing_away(app, library, monkeypatch):
    app.testing = False
    monkeypatch.setattr(library, "games", lambda: {}["secret"])
    response = app.test_client().get("/api/v1/games")
    assert (response.status_code, response.json["error"]["code"]) == (500, "internal_server_error")
    assert "secret" not in response.text
