"""The JSON API for players' programs, and the health check."""

from typing import Any

import msgspec
from flask import Blueprint, Response

from rulespal.chat import conversation
from rulespal.chat.seat import find_seat, open_table
from rulespal.library import as_json
from rulespal.web.context import library
from rulespal.web.limits import json_body

blueprint = Blueprint("api", __name__)


class Message(msgspec.Struct):
    message: str
    table: str | None = None


@blueprint.get("/healthz")
def health() -> Response:
    return _json({"status": "ok", "lookup": library().lookup.mode})


@blueprint.get("/api/v1/games")
def games() -> Response:
    listed = [
        {"slug": game.slug, "title": game.title, "referee": game.referee}
        for game in library().games()
    ]
    return _json({"games": listed})


@blueprint.get("/api/v1/games/<slug>/rulebook")
def rulebook(slug: str) -> Response:
    return _json(as_json(library().rulebook(slug)))


@blueprint.post("/api/v1/games/<slug>/chat")
def chat(slug: str) -> Response:
    seat = open_table(library(), slug)
    body = json_body(Message, '{"message": "Who starts?"}')
    if body.table is not None:
        seat = find_seat(library(), slug, body.table)
    return _json(conversation.ask(seat, body.message))


def _json(value: Any) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")
