"""A line for each request, with nothing in it that a player wrote or that opens a table."""

import logging
import time
import traceback
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, g, request

from rulespal.web.addresses import as_address

_LONGEST_SLUG = 80

log = logging.getLogger("rulespal.requests")


class OneLine(logging.Formatter):
    """No name or title can forge a line, or reach the terminal as a command."""

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # which another handler may have filled in full
        return super().format(record)

    def formatMessage(self, record: logging.LogRecord) -> str:
        line = super().formatMessage(record)
        if line.isprintable():
            return line
        return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)

    def formatException(self, ei: Any) -> str:
        """Where it happened and its kind. Its words are left out, as they may quote a player."""
        kind, _, frames = ei
        return "".join(["Traceback:\n", *traceback.format_tb(frames), kind.__qualname__])


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    logging.basicConfig(handlers=[handler])
    log.setLevel(logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news


def install(app: Flask) -> None:
    app.before_request(_start_clock)
    app.after_request(_write_line)
    app.log_exception = _write_fault  # type: ignore[method-assign]


def _start_clock() -> None:
    g.started = time.perf_counter()


def _write_line(response: Response) -> Response:
    milliseconds = 1000 * (time.perf_counter() - g.started)
    sender = as_address((request.remote_addr or "").partition("%")[0]) or "-"
    log.info("%s %s %d %.0fms", sender, _route(), response.status_code, milliseconds)
    return response


def _write_fault(exc_info: Any) -> None:
    log.error("A fault in %s", _route(), exc_info=exc_info)


def _route() -> str:
    """The route with its game filled in. The rest of an address may be a secret."""
    if request.url_rule is None:
        return "(no route)"
    slug = quote((request.view_args or {}).get("slug", "")[:_LONGEST_SLUG])
    return f"{request.method} {request.url_rule.rule.replace('<slug>', slug)}"
