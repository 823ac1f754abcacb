"""How waitress takes a request in, which it does whole before the app sees any of it.

Left alone it would write anyone's gigabyte to disk, and refuse what it can't read in plain text.
"""

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Flask
from waitress.adjustments import Adjustments
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error
from werkzeug.test import create_environ

from rulespal.errors import UnavailableError
from rulespal.web import access
from rulespal.web.limits import MAX_REQUEST_BYTES


class _Opening(OverflowableBuffer):
    """Keeps just enough of a body for the app to see that it is too large."""

    def append(self, s: bytes) -> None:
        if len(self) <= MAX_REQUEST_BYTES:
            super().append(s)


class _Refusal(Error):
    def __init__(self, error: Error) -> None:
        super().__init__(error.body)
        self.code, self.reason = error.code, error.reason

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], Any]:
        code, message = self.reason.lower().replace(" ", "_"), f"{self.reason}: {self.body}."
        body = json.dumps({"error": {"code": code, "message": message}}).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], body


class _Request(HTTPRequestParser):
    def __init__(self, adj: Adjustments, is_owner: Callable[[Mapping[str, str]], bool]) -> None:
        super().__init__(adj)
        self._is_owner = is_owner

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        may_be_large = self.chunked or self.content_length > MAX_REQUEST_BYTES
        if self.body_rcv is not None and may_be_large and not self._is_owner(self.headers):
            self.body_rcv.buf = _Opening(self.adj.inbuf_overflow)

    def received(self, data: bytes) -> int:
        used = super().received(data)
        if self.error:
            self.error = _Refusal(self.error)
        return used


def channel_for(app: Flask) -> type[HTTPChannel]:
    class Channel(HTTPChannel):
        def parser_class(self, adj: Adjustments) -> HTTPRequestParser:  # type: ignore[override]
            return _Request(adj, partial(_is_owner, app, self.addr[0]))

    return Channel


def _is_owner(app: Flask, peer: str, headers: Mapping[str, str]) -> bool:
    environ = create_environ() | {f"HTTP_{name}": value for name, value in headers.items()}
    environ["REMOTE_ADDR"] = peer
    with suppress(UnavailableError, sqlite3.DatabaseError), app.request_context(environ):
        return access.is_owner()
    return False
