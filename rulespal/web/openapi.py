"""The API as an OpenAPI 3.1 document. Paths come from the app's routes, and schemas from types."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, NamedTuple

import msgspec
from flask import Blueprint, Flask, Response, current_app
from werkzeug.routing import Rule

from rulespal.chat.lessons import Lesson
from rulespal.chat.reply import Reply
from rulespal.web import shapes
from rulespal.web.api import Message
from rulespal.web.owner_api import Renaming
from rulespal.web.teaching_api import NewFeedback, NewLesson

Json = dict[str, Any]

_PARAMETER = re.compile(r"<(?:(int):)?(\w+)>")
_SCHEMAS = "#/components/schemas/{name}"
_SECURITY = {
    "owner": {"type": "http", "scheme": "bearer", "description": "The owner's token."},
    "passphrase": {"type": "http", "scheme": "bearer", "description": "Where the site has one."},
}


class Operation(NamedTuple):
    """`returns` has each status of success, with the type of its body."""

    name: str
    summary: str
    returns: Mapping[int, Any]
    json: Any = None
    form: Any = None
    query: Mapping[str, str] = {}
    owner: bool = False


OPERATIONS = {
    "api.health": Operation("health", "Say whether it can answer", {200: shapes.Health}),
    "openapi.show": Operation("describe", "Get this document", {200: dict}),
    "api.games": Operation("listGames", "List the games", {200: shapes.Games}),
    "api.rulebook": Operation("getRulebook", "Get a game's rulebook", {200: shapes.Rulebook}),
    "api.chat": Operation("chat", "Send a message to a table", {200: Reply}, json=Message),
    "teaching.api.give_feedback": Operation(
        "giveFeedback", "Say that a reply didn't help, or which rule does", {204: None}, NewFeedback
    ),
    "owner.api.add": Operation(
        "addGame",
        "Import a rulebook, or several",
        {201: shapes.Imported, 200: shapes.Results},
        form=shapes.NewGame,
        owner=True,
    ),
    "owner.api.rename": Operation(
        "renameGame", "Change a game's title", {200: shapes.Game}, Renaming, owner=True
    ),
    "owner.api.remove": Operation("removeGame", "Remove a game", {204: None}, owner=True),
    "owner.api.set_cover": Operation(
        "setCover", "Change a game's cover", {204: None}, form=shapes.Cover, owner=True
    ),
    "owner.api.attach": Operation(
        "addDocument", "Add a document", {201: shapes.Imported}, form=shapes.NewDocument, owner=True
    ),
    "owner.api.replace": Operation(
        "replaceDocument",
        "Read a document anew",
        {200: shapes.Imported},
        form=shapes.Source,
        owner=True,
    ),
    "owner.api.remove_document": Operation(
        "removeDocument", "Remove a document", {204: None}, owner=True
    ),
    "teaching.api.list_questions": Operation(
        "listQuestions",
        "List the questions that got no good answer",
        {200: shapes.Questions},
        query={"game": "string", "page": "integer"},
        owner=True,
    ),
    "teaching.api.dismiss_question": Operation(
        "dismissQuestion", "Take a question off the list", {204: None}, owner=True
    ),
    "teaching.api.list_lessons": Operation(
        "listLessons", "List what a game has been taught", {200: shapes.Lessons}, owner=True
    ),
    "teaching.api.teach": Operation(
        "teach", "Teach a question's answer", {201: Lesson}, NewLesson, owner=True
    ),
    "teaching.api.undo_lesson": Operation("undoLesson", "Undo a lesson", {204: None}, owner=True),
}

blueprint = Blueprint("openapi", __name__)


@blueprint.get("/api/v1/openapi.json")
def show() -> Response:
    return Response(msgspec.json.encode(document(current_app)), mimetype="application/json")


def document(app: Flask) -> Json:
    bodies = (
        body
        for each in OPERATIONS.values()
        for body in (each.json, each.form, *each.returns.values())
    )
    types = list(dict.fromkeys([shapes.Failure, *filter(None, bodies)]))
    references, components = msgspec.json.schema_components(types, ref_template=_SCHEMAS)
    schemas = dict(zip(types, references, strict=True))
    paths: dict[str, Json] = {}
    for rule in app.url_map.iter_rules():
        if rule.endpoint in OPERATIONS:
            (method,) = (rule.methods or set()) - {"HEAD", "OPTIONS"}
            path = paths.setdefault(_PARAMETER.sub(r"{\2}", rule.rule), {})
            path[method.lower()] = _describe(rule, OPERATIONS[rule.endpoint], schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "RulesPal", "version": version("rulespal")},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": _SECURITY},
    }


def _describe(rule: Rule, operation: Operation, schemas: Mapping[Any, Json]) -> Json:
    def content(body: Any, media_type: str = "application/json") -> Json:
        return {"content": {media_type: {"schema": schemas[body]}}} if body else {}

    responses = {
        str(status): {"description": HTTPStatus(status).phrase, **content(body)}
        for status, body in operation.returns.items()
    }
    responses["default"] = {"description": "A failure", **content(shapes.Failure)}
    anyone: list[Json] = [] if operation.owner else [{}, {"passphrase": []}]
    described = {
        "operationId": operation.name,
        "summary": operation.summary,
        "security": [*anyone, {"owner": []}],
        "parameters": _parameters(rule, operation),
        "responses": responses,
    }
    if body := content(operation.json) or content(operation.form, "multipart/form-data"):
        described["requestBody"] = {"required": True, **body}
    return described


def _parameters(rule: Rule, operation: Operation) -> list[Json]:
    in_path = {
        name: "integer" if kind else "string" for kind, name in _PARAMETER.findall(rule.rule)
    }
    return [
        {"name": name, "in": place, "required": place == "path", "schema": {"type": kind}}
        for place, kinds in (("path", in_path), ("query", operation.query))
        for name, kind in kinds.items()
    ]
