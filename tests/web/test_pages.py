import io
import re
from dataclasses import replace
from html import unescape

import pytest
from PIL import Image

from rulespal.library import Entry
from rulespal.library.uploads import Upload
from rulespal.web.display import woven
from rulespal.web.shelf import search

MARKUP = '<img src=x onerror="alert(1)">'
ROUND = "I called with 6, Ann has 6, Bo has 9, points?"


def ask(client, message, slug="nom-nom"):
    return client.post(f"/{slug}/chat", data={"message": message}, follow_redirects=True)


def table_id(client, slug="nom-nom"):
    return client.get_cookie("rulespal-tables", path=f"/{slug}/").value.split(".")[0]


def links(page, pattern):
    return [unescape(link) for link in re.findall(f'href="([^"]*{pattern}[^"]*)"', page.text)]


def book(text):
    return [Upload.of_bytes("book.md", text.encode())]


@pytest.fixture
def harbour(library):
    rules = "# Harbour\n\n## Sailing\n\nMove your ship two spaces.\n\n## Trading\n\nSell one crate."
    library.add(book(rules), slug="harbour")
    storms = "# Storms\n\n## Weather\n\nA hurricane sinks every ship at sea."
    library.attach("harbour", book(storms), "expansion", "Storms")
    return library.rulebook("harbour")


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("nomnom", ["Nom Nom"]),
        ("snak atack", ["Snack Attack"]),
        ("attack snack", ["Snack Attack"]),
        ("CAFE", ["Café International"]),
        ("sn", ["Snack Attack", "Snippsnapper"]),
        ("go", ["Go"]),
        ("zzz", []),
        ("???", []),
    ],
)
def test_the_librarys_search_forgives(query, titles):
    shelf = ["Café International", "Go", "Nom Nom", "Snack Attack", "Snippsnapper"]
    games = [Entry(title, title, False, False, "") for title in shelf]
    assert sorted(game.title for game in search(games, query)) == titles


def test_recent_games_come_first(client):
    client.get("/snack-attack/chat")
    client.get("/snippsnapper/rulebook")
    assert links(client.get("/"), "/chat")[:2] == ["/snippsnapper/chat", "/snack-attack/chat"]


def test_a_large_library_comes_a_page_at_a_time(client, library, monkeypatch):
    games = [Entry(f"game-{number}", f"Game {number}", False, False, "") for number in range(70)]
    monkeypatch.setattr(library, "games", lambda: games)
    first = client.get("/")
    second = client.get(links(first, "from=")[0])
    assert links(first, "/chat") + links(second, "/chat") == [f"/{g.slug}/chat" for g in games]


def test_a_photographed_cover_has_a_light_thumbnail(client, library, harbour):
    photo = io.BytesIO()
    Image.effect_noise((600, 800), 80).save(photo, "PNG")
    library.set_cover("harbour", Upload.of_bytes("box.png", photo.getvalue()))
    assert (
        len(client.get("/harbour/thumbnail").data) < 15_000 < len(client.get("/harbour/cover").data)
    )


def test_looking_around_stores_nothing(client, library):
    for page in "chat", "rulebook", "scores", "table", "situation", "card", "table/revision":
        assert client.get(f"/nom-nom/{page}").status_code == 200
    assert library.database.db["tables"].count == 0


def test_a_refused_message_stays_in_its_box(client):
    page = ask(client, "x" * 4001)
    assert page.status_code == 413
    assert "the limit is 4,000" in page.text
    assert "x" * 4001 + "</textarea>" in page.text


def test_what_players_type_stays_text(client):
    ask(client, MARKUP)
    client.post("/nom-nom/scores/round", data={"token": "t", f"points:{MARKUP}": "1"})
    client.post("/nom-nom/table/name", data={"name": MARKUP + "2"})
    for path in "chat", "scores", "table", "situation?type=Scores", f"rulebook?q={MARKUP}":
        page = client.get(f"/nom-nom/{path}").text
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


def test_a_reply_shows_each_quote_once_beside_its_question(library):
    book = library.rulebook("nom-nom")
    deal, suits, draw = (book.cite(book.by_anchor[each]) for each in ("deal", "suits", "draw"))
    text = f"“How many?” {deal.quote}\n“Which?” {suits.quote}\nThat is all."
    pieces = ["“How many?”", deal, "“Which?”", suits, "That is all.", draw]
    assert list(woven(text, [deal, draw, suits])) == pieces


def test_a_shared_link_shows_one_exchange_and_no_way_into_the_table(app, client):
    ask(client, "a private question")
    chat = ask(client, ROUND)
    shared = app.test_client().get(links(chat, "/reply/")[-1])
    assert ROUND in shared.text
    assert "private" not in shared.text
    assert 'method="post"' not in shared.text
    assert table_id(client) not in shared.text + chat.text + str(shared.headers)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
        ({"Origin": "http://localhost:9999"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Origin": "http://localhost"}, 403),
    ],
)
def test_only_our_own_pages_can_post(client, library, headers, status):
    response = client.post("/nom-nom/chat", data={"message": "hi"}, headers=headers)
    assert response.status_code == status
    assert library.database.db["exchanges"].count == (status == 303)


def test_an_invitation_uses_the_address_that_phones_can_reach(client, library):
    page = client.post("/nom-nom/table/invite", follow_redirects=True)
    assert "works only on this computer" in page.text
    library.settings = replace(library.settings, url="http://rules.test:8000")
    page = client.get("/nom-nom/table/invite")
    assert f'value="http://rules.test:8000/nom-nom/join?table={table_id(client)}"' in page.text
    assert "works only on this computer" not in page.text
    assert page.headers["Referrer-Policy"] == "strict-origin"


def test_a_guest_who_corrects_the_hosts_ruling_is_me_in_the_form(app, client):
    form = links(ask(client, ROUND), "situation.reply=")[0]
    guest = app.test_client()
    guest.post("/nom-nom/join", data={"table": table_id(client), "name": "Ann"})
    players = re.findall(r'name="s.hands.\d.player" value="(\w+)"', guest.get(form).text)
    assert players == ["Host", "me", "Bo"]
    assert app.test_client().get(form).status_code == 404


def test_a_new_form_knows_the_sheets_players_and_scores(client):
    for token, gain in ("a", "2"), ("b", "-1"):
        client.post("/nom-nom/scores/round", data={"token": token, "points:Ann": gain})
    form = client.get("/nom-nom/situation?type=Scores").text
    assert re.findall(r'name="s.hands.\d.player" value="(\w+)"', form) == ["me", "Ann"]
    assert 'name="s.earlier.0.points" value="2, -1"' in form


def test_a_table_left_behind_can_be_resumed_until_it_is_deleted(client):
    ask(client, "the first table")
    first = table_id(client)
    assert "the first table" not in client.post("/nom-nom/table/afresh", follow_redirects=True).text
    ask(client, "the second table")
    resumed = client.post("/nom-nom/table/resume", data={"table": first}, follow_redirects=True)
    assert "the first table" in resumed.text
    emptied = client.post("/nom-nom/table/delete", data={"table": first}, follow_redirects=True)
    assert 'class="exchange"' not in emptied.text
    assert client.post("/nom-nom/table/resume", data={"table": first}).status_code == 404
    assert "the second table" in client.get("/nom-nom/table").text


def test_a_typed_round_counts_once_however_often_its_form_is_sent(client):
    for gain in "2", "2", "3":
        client.post("/nom-nom/scores/round", data={"token": "t", "points:Ann": gain})
    assert "Total</th><td>5</td>" in client.get("/nom-nom/scores").text
    refused = client.post("/nom-nom/scores/round", data={"token": "t", "points:Ann": "two"})
    assert (refused.status_code, "whole number" in refused.text) == (400, True)


def test_a_game_with_no_referee_has_a_plain_sheet_and_no_form(client, harbour):
    client.post("/harbour/scores/round", data={"token": "t", "points:Ann": "40"})
    page = client.get("/harbour/scores").text
    assert "<td>40</td>" in page
    assert 'class="standing' not in page
    assert client.get("/harbour/situation").status_code == 404


def test_a_table_can_leave_an_expansion_out(client, harbour):
    def finds_the_storm():
        pages = ask(client, "hurricane", "harbour"), client.get("/harbour/rulebook?q=hurricane")
        return ["sinks every ship" in page.text.split('class="exchange"')[-1] for page in pages]

    assert finds_the_storm() == [True, True]
    client.post("/harbour/table/expansions")
    assert finds_the_storm() == [False, False]
    assert "Left out at your table" in client.get("/harbour/rulebook").text
    client.post("/harbour/table/expansions", data={"document": harbour.documents[1].id})
    assert finds_the_storm() == [True, True]


def test_a_long_book_opens_at_the_cited_section(client, harbour, monkeypatch):
    monkeypatch.setitem(vars(harbour), "is_long", True)
    for place in harbour.places():
        page = client.get(harbour.url(place)).text
        assert re.findall(r'class="rule" id="([^"]+)"', page) == [place.passage.anchor]
    assert "Move your ship" in client.get("/harbour/rulebook").text
    assert client.get("/harbour/rulebook?section=gone").status_code == 404


def test_every_id_in_a_rulebook_is_its_own(client, library):
    for game in library.games():
        ids = re.findall(r'\sid="([^"]+)"', client.get(f"/{game.slug}/rulebook").text)
        assert len(ids) == len(set(ids))
        assert set(ids) >= set(library.rulebook(game.slug).by_anchor)


@pytest.mark.parametrize(
    "message", [ROUND, "who starts?", "'" * 2500], ids=["ruling", "answer", "quotes"]
)
def test_a_chat_page_weighs_under_100_kb_with_all_that_it_loads(client, message):
    pages = (ask(client, message) for _ in range(20))
    page = next(full for full in pages if "Earlier messages" in full.text)
    files = set(re.findall(r'(?:href|src)="(/static/[^"#]+|/nom-nom/thumbnail)', page.text))
    weights = []
    for path in files:
        with client.get(path) as response:
            weights.append(len(response.data))
    assert len(page.data) + sum(weights) < 100_000
