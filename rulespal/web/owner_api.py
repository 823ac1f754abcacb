"""The owner's verbs in the JSON API."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec
from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from rulespal.library import Entry, Imported, Shelved
from rulespal.web.context import library
from rulespal.web.limits import json_body
from rulespal.web.owner_access import owner_route
from rulespal.web.owner_uploads import books, field, shelve, uploads

blueprint = Blueprint("api", __name__, url_prefix="/api/v1/games")


class Renaming(msgspec.Struct):
    title: str


@blueprint.post("")
@owner_route
def add() -> ResponseReturnValue:
    shelf = books()
    if len(shelf) > 1:
        return Response(_as_they_come(shelve(shelf)), mimetype="application/json")
    return _imported(library().add(shelf[0], slug=field("slug"), title=field("title"))), 201


@blueprint.patch("/<slug>")
@owner_route
def rename(slug: str) -> ResponseReturnValue:
    title = json_body(Renaming, '{"title": "Beacons"}').title
    return _game(library().rename(slug, title))


@blueprint.delete("/<slug>")
@owner_route
def remove(slug: str) -> ResponseReturnValue:
    library().remove(slug)
    return "", 204


@blueprint.put("/<slug>/cover")
@owner_route
def set_cover(slug: str) -> ResponseReturnValue:
    library().set_cover(slug, uploads()[0])
    return "", 204


@blueprint.post("/<slug>/documents")
@owner_route
def attach(slug: str) -> ResponseReturnValue:
    return _imported(library().attach(slug, uploads(), field("kind"), field("title"))), 201


@blueprint.put("/<slug>/documents/<document>")
@owner_route
def replace(slug: str, document: str) -> ResponseReturnValue:
    return _imported(library().replace(slug, uploads(), document))


@blueprint.delete("/<slug>/documents/<document>")
@owner_route
def remove_document(slug: str, document: str) -> ResponseReturnValue:
    library().remove_document(slug, document)
    return "", 204


def _game(game: Entry) -> dict[str, Any]:
    return {"slug": game.slug, "title": game.title, "referee": game.referee}


def _imported(imported: Imported) -> dict[str, Any]:
    return _game(imported.game) | {"document": imported.document.id, "notice": imported.notice}


def _as_they_come(results: Iterator[Shelved]) -> Iterator[str]:
    """One JSON object, sent a line at a time so that a client can show progress."""
    yield '{"results": [\n'
    for position, result in enumerate(results):
        yield f"{',' if position else ''}{json.dumps(result._asdict())}\n"
    yield "]}\n"
