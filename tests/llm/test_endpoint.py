import traceback
from dataclasses import replace

import pytest

from rulespal import llm
from rulespal.errors import BadInputError, RulesPalError, UnavailableError
from rulespal.llm.transport import MAX_RESPONSE_BYTES
from tests.llm.fake import KEY, drip, raw, says, serving, silence, words


def failure(settings):
    with pytest.raises(RulesPalError) as caught:
        llm.check(settings)
    assert KEY not in "".join(traceback.format_exception(caught.value))
    return caught.value


def test_it_is_off_without_an_address(settings, fake):
    assert llm.check(replace(settings, llm_url="")).startswith("Off")
    assert fake.calls == []


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_a_call_is_an_openai_chat_completion(settings, fake, ending):
    fake.replies(says(ready=True))
    said = llm.check(replace(settings, llm_url=fake.url + ending))
    assert said.startswith("tiny at 127.0.0.1 replied")
    (call,) = fake.calls
    assert call.path == "/v1/chat/completions"
    assert call.headers["Authorization"] == f"Bearer {KEY}"
    assert (call.body["model"], call.body["response_format"]["type"]) == ("tiny", "json_schema")


def test_no_key_sends_no_header_and_a_query_is_kept(settings, fake):
    fake.replies(says(ready=True))
    llm.check(replace(settings, llm_key="", llm_url=f"{fake.url}?api-version=1"))
    assert fake.calls[0].path == "/v1/chat/completions?api-version=1"
    assert "Authorization" not in fake.calls[0].headers


def test_an_endpoint_that_refuses_a_schema_is_asked_plainly(settings, fake):
    fake.replies(raw(400), words('<think>{hm}</think>Sure!\n```json\n{"ready": true}\n```'))
    llm.check(settings)
    assert set(fake.calls[1].body) == {"model", "messages"}


@pytest.mark.parametrize(
    ("reply", "code", "cause"),
    [
        (raw(401, f"Wrong key: {KEY}".encode()), "llm_refused", "RULESPAL_LLM_KEY"),
        (raw(404), "llm_refused", "RULESPAL_LLM_MODEL"),
        (raw(400), "llm_refused", "400"),
        (raw(200, b"<html>"), "llm_malformed", "JSON"),
        (raw(200, b'{"choices": []}'), "llm_malformed", "JSON"),
        (words(None), "llm_malformed", "JSON"),
        (words("no braces"), "llm_malformed", "JSON"),
        (says(ready=KEY), "llm_malformed", "JSON"),
        (words('{"x":' * 20_000 + "}"), "llm_malformed", "JSON"),
        (words(" " * MAX_RESPONSE_BYTES + '{"ready": true}'), "llm_malformed", "larger"),
        (lambda handler: handler.wfile.write(f"{KEY}\r\n".encode()), "llm_unreachable", "HTTP"),
        (lambda handler: None, "llm_unreachable", "HTTP"),
    ],
)
def test_a_failure_names_its_cause_and_never_the_key(settings, fake, reply, code, cause):
    fake.replies(reply)
    error = failure(settings)
    assert isinstance(error, UnavailableError)
    assert error.code == code
    assert cause in error.message


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(settings, fake, status):
    with serving() as elsewhere:
        fake.replies(raw(status, Location=elsewhere.url))
        assert "redirects are not followed" in failure(settings).message
        assert elsewhere.calls == []


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nX:", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_reply_that_trickles_is_hung_up_on(settings, fake, opening):
    fake.replies(drip(opening))
    assert failure(replace(settings, llm_seconds=0.2)).code == "llm_slow"
    assert fake.finished.acquire(timeout=10)


def test_a_reply_that_never_comes_is_given_up_on(settings, fake):
    fake.replies(silence)
    assert failure(replace(settings, llm_seconds=0.1)).code == "llm_slow"


@pytest.mark.parametrize(
    "change",
    [
        {"llm_url": "127.0.0.1/v1"},
        {"llm_url": "file:///v1"},
        {"llm_url": f"http://me:{KEY}@127.0.0.1/v1"},
        {"llm_url": "http://[:]/v1"},
        {"llm_key": f"{KEY}\nX: y"},
    ],
)
def test_a_bad_setting_is_named(settings, fake, change):
    error = failure(replace(settings, **change))
    assert isinstance(error, BadInputError)
    assert f"RULESPAL_{next(iter(change)).upper()}" in error.message
    assert fake.calls == []
