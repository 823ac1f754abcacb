import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from msgspec import structs

from rulespal.chat import conversation, lessons
from rulespal.chat.seat import open_table
from rulespal.library import Library
from rulespal.llm.allowance import CALLS_AT_ONCE, REST_SECONDS
from tests.chat.beacons import shelve_beacons
from tests.llm.fake import KEY, raw, says, silence, words
from tests.samples import SAILING

QUESTION = "May a boat pass through a reef?"
RULE = "A boat may not pass through a reef or a storm."
GOOD = says(quote=RULE, answer="No, reefs block boats.", yes_no="no")


@pytest.fixture(autouse=True)
def beacons(library):
    shelve_beacons(library)


def ask(library, message=QUESTION, slug="beacons", **changes):
    if changes:
        library = Library(replace(library.settings, **changes))
    return conversation.ask(open_table(library, slug), message)


def substance(reply):
    return structs.replace(reply, table="", id="", notice="")


def test_an_answer_is_labelled_and_cites_the_books_own_words(library, fake):
    fake.replies(says(quote="“a boat may  not pass through a reef”", answer="No.", yes_no="no"))
    reply = ask(library)
    assert (reply.kind, reply.source, reply.text, reply.yes_no) == (
        "answer",
        "generated",
        "No.",
        "no",
    )
    assert reply.notice.startswith("Generated")
    assert reply.citations[0].quote == SAILING
    assert reply.citations[0].marked == "A boat may not pass through a reef"
    assert QUESTION in fake.calls[0].prompt
    assert SAILING in fake.calls[0].prompt
    assert reply.table not in str(fake.calls)


@pytest.mark.parametrize(
    "reply",
    [
        says(quote="A boat may pass through a reef.", answer="Yes.", yes_no="yes"),
        says(quote="A boat may", answer="Yes.", yes_no="yes"),
        says(quote="", answer="Yes."),
        says(quote=RULE, answer=" "),
        says(quote=RULE, answer="Only on a roll of 6."),
        says(quote=RULE, answer="No. " * 200),
        says(quote=RULE, answer="No.", yes_no="perhaps"),
        says(quote=RULE, answer=f"Your key is {KEY}."),
        words("No, it may not."),
        raw(500, KEY.encode()),
    ],
)
def test_anything_else_gives_the_keyless_reply(library, fake, reply, caplog):
    caplog.set_level(logging.DEBUG)
    fake.replies(reply)
    got = ask(library)
    assert len(fake.calls) == 1
    assert substance(got) == substance(ask(library, llm_url=""))
    assert KEY not in f"{got} {caplog.text}"


def test_a_number_may_be_written_as_a_figure(library, fake):
    fake.replies(says(quote="sail up to three spaces", answer="Up to 3 spaces."))
    assert ask(library, "How far can I sail on my turn?").text == "Up to 3 spaces."


def test_a_point_that_the_rules_leave_open_is_not_given_to_the_model(library, fake):
    places = library.rulebook("nom-nom").places()
    point = next(place.passage for place in places if place.passage.open_point)
    lessons.teach(library, "nom-nom", "Who fetches the biscuits?", anchor=point.anchor)
    assert ask(library, "Who fetches the biscuits?", "nom-nom").text == point.text
    assert not any("Question:" in call.prompt for call in fake.calls)


def test_a_bad_setting_gives_the_keyless_reply_and_a_line_in_the_log(library, caplog):
    assert ask(library, llm_url="nonsense").source == "rulebook"
    assert "RULESPAL_LLM_URL" in caplog.text


def test_a_page_shows_a_generated_answer_as_labelled_text(client, fake):
    fake.replies(says(quote=RULE, answer="<script>No</script>"))
    page = client.post("/beacons/chat", data={"message": QUESTION}, follow_redirects=True).text
    assert "Generated answer" in page
    assert "&lt;script&gt;No" in page


def test_a_slow_model_is_left_alone_for_a_while(library, fake, monkeypatch):
    fake.replies(silence, GOOD)
    assert "took too long" in ask(library, llm_seconds=0.3).notice
    assert (ask(library).source, len(fake.calls)) == ("rulebook", 1)
    later = time.time() + REST_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert ask(library).source == "generated"


def test_the_days_calls_are_shared_by_every_worker_and_come_back(library, fake, monkeypatch):
    fake.replies(GOOD)
    replies = [ask(library, llm_calls=2) for _ in range(3)]
    assert [reply.source for reply in replies] == ["generated", "generated", "rulebook"]
    assert "used up" in replies[-1].notice
    assert len(fake.calls) == 2
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert ask(library, llm_calls=2).source == "generated"


def test_nobody_queues_behind_a_busy_model(library, fake):
    fake.replies(silence)
    with ThreadPoolExecutor(CALLS_AT_ONCE) as pool:
        for _ in range(CALLS_AT_ONCE):
            pool.submit(ask, library)
            assert fake.arrived.acquire(timeout=10)
        reply = ask(library)
        fake.closing.set()
    assert "busy" in reply.notice
    assert len(fake.calls) == CALLS_AT_ONCE


def test_the_owners_lessons_are_not_reworded(library, fake):
    fake.replies(GOOD)
    lessons.teach(library, "beacons", QUESTION, ruling="Once a game, it may.")
    assert (ask(library).source, fake.calls) == ("house", [])


def test_a_dispute_with_no_referee_is_not_given_to_the_model(library, fake):
    reply = ask(library, "I lit 4 beacons and Ann lit 5 beacons. Who wins?")
    assert "no referee" in reply.text
    assert fake.calls == []
