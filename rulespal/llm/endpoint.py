"""Ask an OpenAI-compatible endpoint for JSON of a given type."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import SplitResult, urlsplit

import msgspec
from msgspec import Meta, Struct

from rulespal.errors import BadInputError, UnavailableError
from rulespal.llm.transport import post
from rulespal.settings import Settings

T = TypeVar("T")

MAX_TOKENS = 1500
_SECRET_FROM = 8  # a shorter key is a placeholder such as "none", which any reply may hold
_ROUTE = "/chat/completions"
_HINTS = {
    401: "check RULESPAL_LLM_KEY",
    403: "check RULESPAL_LLM_KEY",
    404: "check RULESPAL_LLM_MODEL, and that RULESPAL_LLM_URL ends as its docs say, often in /v1",
    429: "it has had too many requests, or the account is out of credit",
}


@dataclass(frozen=True)
class Task(Generic[T]):
    """`schema` is what the model is asked for, and `type` what its reply must decode as."""

    instructions: str
    material: str
    type: type[T]
    schema: dict[str, Any]


class _Message(Struct):
    content: str


class _Choice(Struct):
    message: _Message


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]


class _Ready(Struct):
    ready: bool


def record(**fields: dict[str, Any]) -> dict[str, Any]:
    """The JSON schema of an object with just these fields, to be written in this order."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def complete(settings: Settings, task: Task[T], seconds: float) -> T:
    """The model's reply, or else an UnavailableError within `seconds`."""
    url, headers = _address(settings), _headers(settings)
    deadline = time.monotonic() + seconds
    plain = {
        "model": settings.llm_model,
        "messages": [
            {"role": "system", "content": task.instructions},
            {"role": "user", "content": task.material},
        ],
    }
    shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": task.schema}}
    guided = plain | {"response_format": shape, "temperature": 0, "max_tokens": MAX_TOKENS}
    status, body = post(url, headers, msgspec.json.encode(guided), seconds)
    if status in (400, 422) and (left := deadline - time.monotonic()) > 0:
        # Each of the guiding options is refused by some endpoint or model.
        status, body = post(url, headers, msgspec.json.encode(plain), left)
    if status != 200:
        raise _refusal(status)
    return _decode(body, task.type, settings.llm_key)


def check(settings: Settings) -> str:
    """Make one small call. Says how it went, or raises a RulesPalError that names the cause."""
    if not settings.llm_url:
        return "Off, since RULESPAL_LLM_URL is not set."
    schema = record(ready={"type": "boolean"})
    task = Task("Reply in JSON.", 'Reply with {"ready": true}.', _Ready, schema)
    started = time.monotonic()
    complete(settings, task, settings.llm_seconds)
    model, host = settings.llm_model or "The model", _address(settings).hostname
    return f"{model} at {host} replied in {time.monotonic() - started:.1f} s."


def _address(settings: Settings) -> SplitResult:
    with suppress(ValueError):
        if re.fullmatch(r"https?://[^/?#@\s]+(?:[/?][!-~]*)?", settings.llm_url):
            url = urlsplit(settings.llm_url)
            if url.hostname and url.port != 0:
                path = url.path.rstrip("/").removesuffix(_ROUTE) + _ROUTE
                return url._replace(path=path, fragment="")
    message = "RULESPAL_LLM_URL must be an address like http://localhost:11434/v1."
    raise BadInputError("bad_setting", message)


def _headers(settings: Settings) -> dict[str, str]:
    headers = {"Content-Type": "application/json", "User-Agent": "RulesPal"}
    if not re.fullmatch(r"[!-~]*", settings.llm_key):
        message = "RULESPAL_LLM_KEY has a space, or a character that no key has."
        raise BadInputError("bad_setting", message)
    return (
        headers | {"Authorization": f"Bearer {settings.llm_key}"} if settings.llm_key else headers
    )


def _refusal(status: int) -> UnavailableError:
    hint = _HINTS.get(status, "its own log may say why")
    if 300 <= status < 400:
        hint = "redirects are not followed, so set RULESPAL_LLM_URL to the final address"
    return UnavailableError("llm_refused", f"The LLM replied with status {status}: {hint}.")


def _decode(body: bytes, type: type[T], key: str) -> T:
    try:
        content = msgspec.json.decode(body, type=_Completion).choices[0].message.content
        # An unguided model may think aloud first, or put words or a code fence round its JSON.
        content = content.rpartition("</think>")[2]
        reply = msgspec.json.decode(
            content[content.index("{") : content.rindex("}") + 1], type=type
        )
        repeats_key = len(key) >= _SECRET_FROM and key.encode() in msgspec.json.encode(reply)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise UnavailableError(
            "llm_malformed", "The LLM's reply is not the JSON asked for."
        ) from None
    if repeats_key:
        raise UnavailableError("llm_malformed", "The LLM's reply repeats the key.")
    return reply
