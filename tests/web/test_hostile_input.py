"""Every page and form, with markup and nonsense wherever a person's text can go."""

import io
import re
from html.parser import HTMLParser
from random import Random
from urllib.parse import quote, urljoin, urlsplit

import pytest

from tests.arbitrary import ODDITIES

MARKUP = "\"'></textarea></title><x-y z=1>"
NONSENSE = [*ODDITIES, MARKUP, "", " ", "\0", "-1", "9" * 5000, "a\r\nX-Y: z", "../..", "me"]
OWNER = {"Authorization": "Bearer the-owners-token"}


class Page(HTMLParser):
    """A page's links and forms. Our markup in it, as an element or an attribute, is a failure."""

    def __init__(self, url, html):
        super().__init__()
        self.url, self.links, self.forms = url, [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        assert tag != "x-y" and "z" not in given, self.url
        if target := given.get("href") or given.get("src"):
            assert not target.lower().startswith("javascript:"), self.url
            self.links.append(urljoin(self.url, target).partition("#")[0])
        if tag == "form" and given.get("method") != "dialog":
            action = urljoin(self.url, given.get("action", ""))
            self.forms.append((given.get("method", "get"), action, {}))
        if tag in ("input", "textarea", "select", "button") and "name" in given and self.forms:
            self.forms[-1][2][given["name"]] = given.get("value") or ""


def read(response, url):
    assert response.status_code < 500 and "X-Y" not in response.headers, url
    is_markup = response.mimetype in ("text/html", "image/svg+xml")
    return Page(url, response.text if is_markup else "")


@pytest.fixture
def pages(client):
    """Every page that can be reached, once the markup has been put everywhere that takes text."""
    escaped = MARKUP.replace("<", "&lt;")
    book = (
        f"<html><h2>{escaped}</h2><p>Sail {escaped} <a href='javascript:x'>far</a>.<h2>End</h2>Win."
    )
    file = io.BytesIO(book.encode()), "'><x-y z=1>.html"
    game = "/api/v1/games/sail"
    for path, request in [
        ("/api/v1/games", {"data": {"file": file, "slug": "sail", "title": MARKUP}}),
        (f"{game}/documents", {"data": {"text": MARKUP, "kind": "expansion", "title": MARKUP}}),
        (f"{game}/lessons", {"json": {"question": f"Why {MARKUP}", "ruling": MARKUP}}),
        ("/owner/sign-in", {"data": {"token": "the-owners-token"}}),
        ("/sail/chat", {"data": {"message": f"Why {MARKUP}"}}),
        ("/sail/chat", {"data": {"message": f"Do dragons sail {MARKUP}"}}),
        ("/nom-nom/chat", {"data": {"message": f"Is there a dragon? {MARKUP}"}}),
        ("/nom-nom/chat", {"data": {"message": "I called with 6, Ann has 6, points?"}}),
        ("/nom-nom/table/name", {"data": {"name": MARKUP}}),
        ("/nom-nom/scores/round", {"data": {"token": "t", f"points:2{MARKUP}": "1"}}),
    ]:
        assert client.post(path, headers=OWNER, **request).status_code < 400, path
    table = client.get_cookie("rulespal-tables", path="/nom-nom/").value.split(".")[0]
    client.post("/nom-nom/join", data={"table": table, "name": f"3{MARKUP}"})
    search = f"?q={quote(MARKUP)}"
    found, queue = {}, ["/", "/owner", f"/{search}", f"/sail/rulebook{search}", "/sail/card"]
    queue += ["/nom-nom/table/invite", f"/{quote(MARKUP, safe='')}/chat"]
    for url in queue:
        kind = re.sub(r"=[^&]*", "", url) if "type=" not in url else url
        if kind not in found and re.match("/(sail|nom-nom|owner|%|\\?|$)", url):
            found[kind] = read(client.get(url, follow_redirects=True), url)
            queue += found[kind].links
    return list(found.values())


def test_markup_stays_text_on_every_page(pages, client):
    urls = " ".join(page.url for page in pages)
    for part in "/sail/chat", "/sail/cover", "/original/", "/owner/questions", "/nom-nom/scores":
        assert part in urls
    assert "&lt;x-y z=1&gt;" in client.get("/sail/rulebook").text


@pytest.mark.slow
def test_no_nonsense_in_a_form_or_an_address_gets_a_5xx(pages, client, monkeypatch):
    monkeypatch.setattr("rulespal.web.limits.count_change", lambda: None)
    random = Random(0)
    forms = [form for page in pages for form in page.forms]
    for url in (page.url for page in pages):
        names = [*re.findall(r"[?&](\w+)=", url), "before", "from", "page", "about", "section"]
        forms.append(("get", urlsplit(url).path, dict.fromkeys(names, "")))
    forms.sort(key=lambda form: bool(re.search("remove|delete|sign-out|afresh", form[1])))
    assert len(forms) > 50
    for method, action, fields in forms:
        for _ in range(12 if fields else 1):
            spoilt = random.sample(sorted(fields), min(len(fields), random.randint(1, 2)))
            sent = fields | {name: random.choice(NONSENSE) for name in spoilt}
            place = "data" if method == "post" else "query_string"
            url = action if method == "post" else urlsplit(action).path
            read(client.open(url, method=method, follow_redirects=True, **{place: sent}), url)


def test_no_nonsense_in_a_path_or_a_cookie_gets_a_5xx(app):
    client = app.test_client(use_cookies=False)
    for rule in app.url_map.iter_rules():
        for odd in MARKUP, "\0", "9" * 30, "é\r\nX-Y: z":
            odd = quote(odd, safe="")
            cookies = "; ".join(
                f"rulespal-{name}={odd}.{odd}" for name in ("tables", "recent", "owner")
            )
            path = re.sub(
                "<.*?>", odd, rule.rule.replace("<slug>", "nom-nom", rule.rule.count("<") > 1)
            )
            if "GET" in rule.methods:
                read(client.get(path, headers={"Cookie": cookies}), path)
                read(client.get(path.replace(odd, "nom-nom"), headers={"Cookie": cookies}), path)
