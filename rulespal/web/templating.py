"""What the templates are given: short addresses, filters, and the frame of a game's pages."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, current_app, make_response, render_template, request

from rulespal.chat.seat import HOST
from rulespal.referee.situation import ME
from rulespal.web import display, phone
from rulespal.web.context import library, public_url

STATIC = Path(__file__).parent / "static"
_STATIC_SECONDS = 30 * 24 * 3600
# Windows takes these from its registry, where they are often wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def install(app: Flask) -> None:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _STATIC_SECONDS
    app.url_defaults(_fill_in_address)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(display.FILTERS)
    app.jinja_env.globals.update(public_url=public_url, HOST=HOST, ME=ME)


def game_page(template: str, slug: str, *, status: int = 200, **values: Any) -> Response:
    page = render_template(template, game=library().game(slug), **values)
    response = make_response(page, status)
    phone.note_visit(response, slug)
    return response


def _fill_in_address(endpoint: str, values: dict[str, Any]) -> None:
    """Links stay within the current game, and a static file's address changes with its content."""
    if endpoint == "static":
        values["v"] = _digest(values["filename"])
    elif (
        request
        and "slug" in (current := request.view_args or {})
        and current_app.url_map.is_endpoint_expecting(endpoint, "slug")
    ):
        values.setdefault("slug", current["slug"])


@cache
def _digest(filename: str) -> str:
    return hashlib.sha256((STATIC / filename).read_bytes()).hexdigest()[:8]
