import io
import logging
import re

import pytest

from rulespal.web.logs import OneLine


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "rulespal.requests")
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(OneLine())
    logging.root.addHandler(handler)
    yield lambda: re.sub(r" \d+ms$", "", handler.stream.getvalue(), flags=re.M).splitlines()
    logging.root.removeHandler(handler)


def test_a_request_is_one_line_with_no_message_and_no_id(client, log):
    reply = client.post("/api/v1/games/nom-nom/chat", json={"message": "who starts?"}).json
    client.get(f"/nom-nom/join?table={reply['table']}")
    client.get(f"/nom-nom/reply/{reply['id']}")
    client.get(f"/nom-nom/join%3Ftable={reply['table']}")
    client.get("/a%0Ab%1B/chat")
    assert log() == [
        "127.0.0.1 POST /api/v1/games/nom-nom/chat 200",
        "127.0.0.1 GET /nom-nom/join 200",
        "127.0.0.1 GET /nom-nom/reply/<reply_id> 200",
        "127.0.0.1 (no route) 404",
        "127.0.0.1 GET /a%0Ab%1B/chat 404",
    ]


def test_a_fault_is_logged_with_its_place_but_not_its_words(client_with, monkeypatch, log):
    monkeypatch.setattr("rulespal.chat.conversation.ask", lambda seat, message: {}[message])
    client_with().post("/api/v1/games/nom-nom/chat", json={"message": "Ann cheats"})
    written = "\n".join(log())
    assert "api.py" in written and "KeyError" in written and written.endswith(" 500")
    assert "Ann cheats" not in written


def test_no_text_can_start_a_line_or_drive_the_terminal(log):
    logging.getLogger("rulespal").warning("%s was skipped", "Café\nINFO \x1b[2J")
    assert log() == [r"Café\nINFO \x1b[2J was skipped"]
