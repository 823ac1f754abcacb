import dataclasses
import io
import re

import pytest
from PIL import Image

from tests.samples import RULES, SAILING, encoded, photo, rules_pdf, upload

OWNER = {"Authorization": "Bearer the-owners-token"}


def file(content=RULES, name="beacons.md"):
    return io.BytesIO(encoded(content)), name


def routes(app, blueprint):
    """Each method and a path for every route of a blueprint."""
    found = [
        (method, re.sub("<.*?>", "1", rule.rule.replace("<slug>", "nom-nom")))
        for rule in app.url_map.iter_rules()
        if rule.endpoint.startswith(blueprint)
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    assert len(found) > 5
    return found


@pytest.fixture
def csrf(client):
    """Signs the client in."""
    page = client.post("/owner/sign-in", data={"token": "the-owners-token"}, follow_redirects=True)
    return re.search(r'name="csrf" value="(\w+)"', page.text)[1]


@pytest.mark.parametrize(
    "header", ["", "Bearer ", "Bearer wrong", "Bearer é", "Basic the-owners-token"]
)
def test_every_api_route_needs_the_token_even_when_signed_in(app, client, csrf, header):
    for method, path in routes(app, "owner.api."):
        response = client.open(path, method=method, headers={"Authorization": header})
        assert (response.status_code, response.json["error"]["code"]) == (401, "unauthorized")


def test_every_page_needs_the_sign_in(app, client):
    assert client.post("/owner/sign-in", data={"token": "wrong"}).status_code == 401
    client.set_cookie("rulespal-owner", "made.up.cookie", path="/owner")
    for method, path in routes(app, "owner.pages."):
        response = client.open(path, method=method)
        assert response.status_code == 401 and 'name="token"' in response.text


def test_every_form_needs_its_csrf_token(app, client, csrf):
    for method, path in routes(app, "owner.pages."):
        if method == "POST":
            assert client.post(path, data={"csrf": csrf[::-1]}).status_code == 403


def test_signing_out_or_a_new_token_ends_the_visit(client, library, csrf):
    cookie = client.get_cookie("rulespal-owner", path="/owner")
    assert cookie.http_only and cookie.same_site == "Lax" and "owners-token" not in cookie.value
    settings, library.settings = (
        library.settings,
        dataclasses.replace(library.settings, token="new"),
    )
    assert client.get("/owner").status_code == 401
    library.settings = settings
    assert client.get("/owner").status_code == 200
    client.post("/owner/sign-out", data={"csrf": csrf})
    assert client.get("/owner").status_code == 401


def test_the_owners_verbs_in_the_api(client):
    game = "/api/v1/games/b"
    added = client.post("/api/v1/games", data={"file": file(), "slug": "b"}, headers=OWNER)
    assert (added.status_code, added.json) == (
        201,
        {"slug": "b", "title": "Beacons", "referee": False, "document": "rules", "notice": ""},
    )
    client.post(f"{game}/documents", data={"text": "Old news.", "kind": "faq"}, headers=OWNER)
    client.put(f"{game}/documents/faq", data={"text": "Gulls bite."}, headers=OWNER)
    client.patch(game, json={"title": "Lights"}, headers=OWNER)
    client.put(f"{game}/cover", data={"file": file(photo())}, headers=OWNER)
    book = client.get(f"{game}/rulebook").json
    assert (book["title"], book["sections"][-1]["text"]) == ("Lights", "Gulls bite.")
    assert client.get("/b/cover").mimetype == "image/jpeg"
    assert client.delete(f"{game}/documents/faq", headers=OWNER).status_code == 204
    assert client.delete(game, headers=OWNER).status_code == 204
    assert client.get(f"{game}/rulebook").status_code == 404


@pytest.mark.parametrize(
    ("method", "path", "data", "status", "code"),
    [
        ("POST", "", {}, 400, "no_file"),
        ("POST", "", {"text": "x", "slug": "nom-nom"}, 409, "slug_taken"),
        ("POST", "/nom-nom/documents", {"text": "x", "kind": "poem"}, 400, "bad_kind"),
        ("PATCH", "/nom-nom", "[]", 400, "bad_request"),
        ("DELETE", "/nom-nom", {}, 409, "bundled_game"),
        ("DELETE", "/nom-nom/documents/faq", {}, 404, "unknown_document"),
        ("DELETE", "/chess", {}, 404, "unknown_game"),
    ],
)
def test_a_refusal_has_a_status_and_a_code(client, method, path, data, status, code):
    response = client.open(f"/api/v1/games{path}", method=method, data=data, headers=OWNER)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)


def test_many_files_give_a_result_each_as_they_are_read(client):
    files = [file(), file("", "empty.pdf"), file(name="again.md")]
    response = client.post("/api/v1/games", data={"file": files}, headers=OWNER)
    assert response.is_streamed
    assert [(each["file"], each["status"], each["slug"]) for each in response.json["results"]] == [
        ("beacons.md", "added", "beacons"),
        ("empty.pdf", "refused", ""),
        ("again.md", "present", "beacons"),
    ]


def test_the_owners_verbs_in_forms(client, library, csrf):
    def send(path, **fields):
        response = client.post(
            f"/owner/games{path}", data={"csrf": csrf, **fields}, follow_redirects=True
        )
        assert response.status_code == 200
        return response.text

    assert "The file is empty." in send("", file=[file(), file("", "empty.pdf")])
    assert "2 sections" in send(
        "/beacons/documents", text="# A\n\nOne.\n\n# B\n\nTwo.", kind="errata"
    )
    assert "1 section," in send("/beacons/documents/errata", text="Gulls bite.")
    assert "Remove Errata" not in send("/beacons/documents/errata/remove")
    assert "<h1>Lights</h1>" in send("/beacons/title", title="Lights")
    assert "Lights" not in send("/beacons/remove")


def test_a_refused_form_keeps_what_was_pasted(client, csrf):
    response = client.post("/owner/games", data={"csrf": csrf, "text": SAILING, "slug": "nom-nom"})
    assert response.status_code == 409 and "is taken" in response.text and SAILING in response.text


def test_an_imported_files_markup_never_reaches_a_page(client, csrf):
    page = "<html><h1>&lt;i&gt;Rules</h1><script>steal()</script><p>Type &lt;i&gt; to pass."
    data = {"file": file(page, "<i>x.html"), "slug": "x", "title": "<i>X"}
    client.post("/api/v1/games", data=data, headers=OWNER)
    for path in "/x/rulebook", "/x/cover", "/owner", "/owner/games/x":
        text = client.get(path).text
        assert "&lt;i&gt;" in text and "<i>" not in text and "steal" not in text
    original = client.get("/owner/games/x/documents/rules/original/1")
    assert (original.text, original.mimetype) == (page, "application/octet-stream")
    assert original.headers["Content-Disposition"].startswith("attachment")


def test_a_rule_is_shown_on_its_page_with_its_lines_marked(client, library):
    anchor = library.add(upload(rules_pdf())).document.sections[1].passages[0].anchor
    page = client.get(f"/beacons/page/{anchor}").text
    picture = Image.open(io.BytesIO(client.get(f"/beacons/page/{anchor}/2.jpg").data)).convert("L")
    marks = re.findall(r'<rect x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"', page)
    assert len(marks) == 2 and f"/beacons/page/{anchor}/2.jpg" in page
    for x, y, width, height in (map(float, mark) for mark in marks):
        across, down = picture.size
        marked = picture.crop((x * across, y * down, (x + width) * across, (y + height) * down))
        assert marked.getextrema()[0] < 80  # there is ink under the mark
    for path in f"/beacons/page/{anchor}/3.jpg", "/beacons/page/none", "/nom-nom/page/deal":
        assert client.get(path).status_code == 404
