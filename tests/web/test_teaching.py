import re

import pytest

OWNER = {"Authorization": "Bearer the-owners-token"}
GAME = "/api/v1/games/nom-nom"
QUESTION = "Who fetches the <b>biscuits</b>?"
RULING = "The <i>dealer</i> does."


@pytest.fixture
def csrf(client):
    """Signs the client in."""
    page = client.post("/owner/sign-in", data={"token": "the-owners-token"}, follow_redirects=True)
    return re.search(r'name="csrf" value="(\w+)"', page.text)[1]


def owners_routes(app, prefix):
    found = [
        (method, re.sub("<.*?>", "1", rule.rule.replace("<slug>", "nom-nom")))
        for rule in app.url_map.iter_rules()
        if rule.endpoint.startswith(prefix) and "feedback" not in rule.rule
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    assert found
    return found


def test_only_the_owner_reads_questions_or_teaches(app, client):
    for method, path in owners_routes(app, "teaching."):
        assert client.open(path, method=method).status_code == 401, path


def test_the_owners_forms_need_their_key(app, client, csrf):
    for method, path in owners_routes(app, "teaching.owner."):
        assert method == "GET" or client.post(path).status_code == 403, path


def test_feedback_and_teaching_through_the_api(client):
    def ask():
        return client.post(f"{GAME}/chat", json={"message": QUESTION}).json

    def listed():
        return client.get("/api/v1/questions?game=nom-nom", headers=OWNER)

    reply = ask()
    given = {"table": reply["table"], "reply": reply["id"], "anchor": "failed-call"}
    assert client.post(f"{GAME}/feedback", json=given).status_code == 204
    (question,) = listed().json["questions"]
    assert (question["message"], question["picked"][0]["anchor"]) == (QUESTION, "failed-call")
    assert reply["table"] not in listed().text

    taught = client.post(
        f"{GAME}/lessons", json={"question": QUESTION, "ruling": RULING}, headers=OWNER
    )
    assert taught.status_code == 201
    assert client.get(f"{GAME}/lessons", headers=OWNER).json == {"lessons": [taught.json]}
    assert listed().json == {"questions": [], "more": False}
    citation = ask()["citations"][0]
    assert (
        citation["quote"] == client.get(f"{GAME}/rulebook").json["sections"][-1]["text"] == RULING
    )
    book = client.get(citation["url"]).text
    assert book.count(f'id="{citation["anchor"]}"') == 1
    assert "not part of the published rules" in book

    assert client.delete(f"{GAME}/lessons/{taught.json['id']}", headers=OWNER).status_code == 204
    assert client.delete(f"/api/v1/questions/{question['id']}", headers=OWNER).status_code == 204
    assert listed().json["questions"] == []


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("POST", f"{GAME}/feedback", {"table": "none", "reply": "none"}, "unknown_table"),
        ("POST", f"{GAME}/feedback", {"reply": 1}, "bad_request"),
        ("POST", f"{GAME}/lessons", {"question": "Who deals?"}, "bad_lesson"),
        ("POST", "/api/v1/games/chess/lessons", {"question": "?"}, "unknown_game"),
        ("DELETE", f"{GAME}/lessons/{2**70}", None, "unknown_lesson"),
        ("DELETE", f"/api/v1/questions/{2**70}", None, "unknown_question"),
        ("GET", "/api/v1/questions?page=0", None, "bad_page"),
        ("GET", "/api/v1/questions?game=chess", None, "unknown_game"),
    ],
)
def test_a_bad_request_is_named(client, method, path, body, code):
    assert client.open(path, method=method, json=body, headers=OWNER).json["error"]["code"] == code


def test_a_shared_reply_takes_and_shows_no_feedback(app, client):
    place = client.post("/nom-nom/chat", data={"message": QUESTION}).location
    shared = f"/nom-nom/reply/{place.partition('#reply-')[2]}"
    page = client.post(f"{shared}/feedback", data={"unhelpful": "1"}, follow_redirects=True)
    assert "The owner will see this question" in page.text
    stranger = app.test_client()
    assert "feedback" not in stranger.get(shared).text
    assert stranger.get(f"{shared}/feedback").status_code == 404
    assert stranger.post(f"{shared}/feedback").status_code == 404


def test_what_was_typed_stays_text_and_outlasts_a_search_or_a_refusal(client, csrf):
    def send(**fields):
        typed = {"csrf": csrf, "question": QUESTION, "ruling": RULING} | fields
        return client.post("/owner/games/nom-nom/teach", data=typed, follow_redirects=True)

    client.post("/nom-nom/chat", data={"message": QUESTION})
    listed, searched = client.get("/owner/questions"), send(q="discard")
    refused, taught = send(house="", ruling=RULING * 30), send(house="")
    chat = client.post("/nom-nom/chat", data={"message": QUESTION}, follow_redirects=True)
    assert (refused.status_code, taught.request.path) == (413, "/owner/games/nom-nom/lessons")
    assert "House ruling" in chat.text
    for page in (listed, searched, refused, taught, chat):
        assert "&lt;b&gt;biscuits" in page.text
        assert page is listed or "&lt;i&gt;dealer" in page.text
        assert "<b>biscuits" not in page.text and "<i>dealer" not in page.text
