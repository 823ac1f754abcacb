"""How much a request may hold, and how often an address may send one. docs/security.md has each."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from ipaddress import IPv6Address
from typing import Any, NamedTuple, TypeVar

import msgspec
from flask import Flask, current_app, request
from werkzeug.exceptions import TooManyRequests

from rulespal.errors import BadInputError
from rulespal.settings import Settings
from rulespal.web.addresses import as_address

MAX_REQUEST_BYTES = 256 * 1024
MAX_NESTING = 16
GUESSES_A_MINUTE = 10
CHANGES_A_MESSAGE = 4  # each tap in the situation form is a request
ADDRESSES_KEPT = 10_000

_MESSAGE_ROUTES = ("api.chat", "chat.send")

T = TypeVar("T")


class Allowance:
    """So many a minute for each address. They may all be spent at once, and come back evenly.

    The count is in this process's memory, so it holds even while the disk is full.
    """

    def __init__(self, a_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = a_minute
        self._clock = clock
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, address: str, cost: int = 1) -> int:
        """0 if the address had one left, or else the seconds until it will."""
        with self._lock:
            now = self._clock()
            left, then = self._left.pop(address, (self._most, now))
            left = min(self._most, left + (now - then) * self._most / 60)
            self._left[address] = (left - cost if left >= 1 else left), now
            if len(self._left) > ADDRESSES_KEPT:
                self._left.popitem(last=False)
        return max(0, math.ceil((1 - left) * 60 / self._most))


class Allowances(NamedTuple):
    messages: Allowance
    changes: Allowance
    tokens: Allowance
    passphrases: Allowance


def install(app: Flask, settings: Settings) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES  # raised for the owner's uploads
    app.extensions["rulespal.allowances"] = Allowances(
        messages=Allowance(settings.messages_a_minute),
        changes=Allowance(settings.messages_a_minute * CHANGES_A_MESSAGE),
        tokens=Allowance(GUESSES_A_MINUTE),
        passphrases=Allowance(GUESSES_A_MINUTE),
    )


def allowances() -> Allowances:
    found: Allowances = current_app.extensions["rulespal.allowances"]
    return found


def count_change() -> None:
    if request.endpoint in _MESSAGE_ROUTES:
        spend(allowances().messages, "messages")
    else:
        spend(allowances().changes, "changes")


def spend(allowance: Allowance, what: str, cost: int = 1) -> None:
    if wait := allowance.spend(_sender(), cost):
        seconds = f"{wait} seconds" if wait > 1 else "a second"
        message = f"Too many {what} have come from this address. Try again in {seconds}."
        raise TooManyRequests(message, retry_after=wait)


def json_body(shape: type[T], example: str) -> T:
    request.max_content_length = MAX_REQUEST_BYTES  # the owner's too
    try:
        body = msgspec.json.decode(request.get_data())
        if not _is_deeper(body, MAX_NESTING):
            return msgspec.convert(body, shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        message = f"The body must be JSON like {example}: {error}."
        raise BadInputError("bad_request", message) from error
    except RecursionError:
        pass
    raise BadInputError("bad_request", f"The body is nested more than {MAX_NESTING} deep.")


def _is_deeper(value: Any, most: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return most == 0 or any(_is_deeper(part, most - 1) for part in parts)


def _sender() -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    address = as_address(request.remote_addr)
    if isinstance(address, IPv6Address):
        return address.packed[:8].hex()
    return str(address)
