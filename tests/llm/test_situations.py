import json
import re

import pytest

from rulespal.chat import conversation
from rulespal.chat.seat import open_table
from rulespal.llm.allowance import Allowance
from rulespal.llm.situations import read_situation
from rulespal.referee.registry import referees
from tests.llm.fake import raw, says

GERMAN = "Ich habe gerufen. Bei mir liegen 5, bei Greta 9. Wie wird gewertet?"


def scores(**hands):
    listed = [{"player": player, "value": value} for player, value in hands.items()]
    return {"type": "Scores", "hands": listed, "caller": "me"}


@pytest.fixture
def seat(library):
    return open_table(library, "nom-nom")


def test_the_referee_rules_on_the_models_reading_and_says_so(seat, fake):
    fake.replies(says(situation=scores(me=5, Greta=9), unused_numbers=[]))
    reply = conversation.ask(seat, GERMAN)
    by_form = conversation.rule_on(seat, scores(me=5, Greta=9))
    assert (reply.kind, reply.text, reply.ruling) == ("ruling", by_form.text, by_form.ruling)
    assert (reply.read_by_llm, by_form.read_by_llm) == (True, False)
    assert "An LLM read your message" in reply.notice


def test_the_page_says_that_a_model_read_it(client, fake):
    fake.replies(says(situation=scores(me=5, Greta=9)))
    page = client.post("/nom-nom/chat", data={"message": GERMAN}, follow_redirects=True).text
    assert page.count("An LLM read your message") == 1
    assert "Not what I meant" in page


def test_a_number_that_the_model_sets_aside_is_shown(seat, fake):
    fake.replies(says(situation=scores(me=5, Greta=9), unused_numbers=[77]))
    assert "“77”" in conversation.ask(seat, f"Tisch 77: {GERMAN}").ruling.assumed[-1]


@pytest.mark.parametrize(
    "situation",
    [
        None,
        {"type": "Chess"},
        scores(me=5, Greta=9) | {"winner": "me"},
        scores(me=5, Greta=-9),
        scores(me=5, Greta=9, Bei=3),  # a number that was never said
        scores(me=5, Hans=9),  # nor this name
        scores(me=5, Greta=5),  # the 9 is dropped
    ],
)
def test_a_reading_that_fails_a_check_is_not_ruled_on(seat, fake, situation):
    fake.replies(says(situation=situation, unused_numbers=[]), raw(500))
    reply = conversation.ask(seat, GERMAN)
    assert "Scores" in fake.calls[0].prompt
    assert (reply.ruling, reply.read_by_llm) == (None, False)


def test_counts_spelled_numbers_and_the_games_own_words_pass_the_checks(library, fake):
    cards = [{"number": 7, "suit": suit} for suit in ("Cheese", "Donut", "Pickle")]
    fake.replies(says(situation={"type": "LayDown", "spreads": [{"cards": cards}]}))
    llm = Allowance(library.settings, library.database)
    read = read_situation(llm, referees()["nom-nom"], "Nom Nom", "3 sevens: Käse, Krapfen, Gurke")
    assert (len(read.situation.spreads[0].cards), read.unused) == (3, [])


def test_what_our_reader_can_read_is_not_sent(seat, fake):
    assert conversation.ask(seat, seat.referee.samples[0]).kind == "ruling"
    assert fake.calls == []


@pytest.mark.parametrize("slug", referees())
def test_every_games_schema_is_whole(library, fake, slug):
    game = referees()[slug]
    read_situation(Allowance(library.settings, library.database), game, slug, "?")
    schema = fake.calls[0].body["response_format"]["json_schema"]["schema"]
    named = set(re.findall(r"#/\$defs/(\w+)", json.dumps(schema)))
    assert {kind.__name__ for kind in game.situations} <= named == set(schema["$defs"])
