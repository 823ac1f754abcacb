"""Feedback, the owner's list of questions, and lessons in the JSON API."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from rulespal.chat import feedback, lessons, questions
from rulespal.chat.seat import find_seat
from rulespal.web.context import library
from rulespal.web.limits import json_body
from rulespal.web.owner_access import owner_route

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


class NewFeedback(msgspec.Struct):
    table: str
    reply: str
    unhelpful: bool = False
    anchor: str = ""


class NewLesson(msgspec.Struct):
    question: str
    anchor: str = ""
    ruling: str = ""
    answers: int | None = None


@blueprint.post("/games/<slug>/feedback")
def give_feedback(slug: str) -> ResponseReturnValue:
    body = json_body(NewFeedback, '{"table": "...", "reply": "...", "unhelpful": true}')
    seat = find_seat(library(), slug, body.table)
    feedback.give(seat, body.reply, unhelpful=body.unhelpful, anchor=body.anchor)
    return "", 204


@blueprint.get("/questions")
@owner_route
def list_questions() -> ResponseReturnValue:
    slug, number = request.args.get("game", ""), request.args.get("page", 1, type=int)
    return _json(questions.page(library(), slug, number)._asdict())


@blueprint.delete("/questions/<int:id>")
@owner_route
def dismiss_question(id: int) -> ResponseReturnValue:
    questions.dismiss(library(), id)
    return "", 204


@blueprint.get("/games/<slug>/lessons")
@owner_route
def list_lessons(slug: str) -> ResponseReturnValue:
    return _json({"lessons": lessons.of(library(), slug)})


@blueprint.post("/games/<slug>/lessons")
@owner_route
def teach(slug: str) -> ResponseReturnValue:
    body = json_body(NewLesson, '{"question": "Who starts?", "ruling": "The youngest."}')
    lesson = lessons.teach(
        library(), slug, body.question, anchor=body.anchor, ruling=body.ruling, answers=body.answers
    )
    return _json(lesson), 201


@blueprint.delete("/games/<slug>/lessons/<int:id>")
@owner_route
def undo_lesson(slug: str, id: int) -> ResponseReturnValue:
    lessons.undo(library(), slug, id)
    return "", 204


def _json(value: Any) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")
