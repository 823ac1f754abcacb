"""The score sheet's page and its forms."""

import hashlib
import re

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from rulespal.chat import scores
from rulespal.chat.seat import Seat, means_me, new_id
from rulespal.errors import BadInputError
from rulespal.web import phone
from rulespal.web.templating import game_page

blueprint = Blueprint("sheet", __name__, url_prefix="/<slug>/scores")


@blueprint.get("")
def page(slug: str) -> Response:
    seat = phone.seat(slug)
    revision = seat.revision
    sheet = scores.sheet(seat)
    editing = request.args.get("round", "")
    return game_page(
        "table/scores.html",
        slug,
        seat=seat,
        revision=revision,
        sheet=sheet,
        standing=scores.standing(seat),
        editing=sheet.round(editing) if sheet.has(editing) else None,
        version=scores.undoable(seat),
        token=new_id(),
    )


@blueprint.post("/ruling")
def add_ruling(slug: str) -> ResponseReturnValue:
    reply_id = request.form["reply"]
    scores.add_ruling(phone.seat(slug), reply_id)
    return redirect(url_for("chat.page", _anchor=f"reply-{reply_id}"), 303)


@blueprint.post("/round")
def add_round(slug: str) -> ResponseReturnValue:
    seat = phone.seat(slug)
    points = _points(seat)
    # The same form sent twice is one round; sent again with other points, it is another.
    digest = hashlib.sha256(repr((request.form["token"], points)).encode()).hexdigest()
    scores.change(seat, lambda sheet: sheet.with_round(digest[:16], points))
    return _back()


@blueprint.post("/round/correct")
def correct_round(slug: str) -> ResponseReturnValue:
    seat = phone.seat(slug)
    scores.change(seat, lambda sheet: sheet.corrected(request.form["round"], _points(seat)))
    return _back()


@blueprint.post("/round/remove")
def remove_round(slug: str) -> ResponseReturnValue:
    scores.change(phone.seat(slug), lambda sheet: sheet.without_round(request.form["round"]))
    return _back()


@blueprint.post("/players")
def add_players(slug: str) -> ResponseReturnValue:
    seat = phone.seat(slug)
    typed = re.split(r"[,;\n]", ",".join(request.form.getlist("names")))
    names = [seat.name if means_me(name) else name for name in typed if name.strip()]
    if not names:
        raise BadInputError("bad_name", "Give the players' names, with commas between them.")
    scores.change(seat, lambda sheet: sheet.with_players(names))
    return _back()


@blueprint.post("/players/rename")
def rename_player(slug: str) -> ResponseReturnValue:
    scores.rename(phone.seat(slug), request.form["player"], request.form["name"])
    return _back()


@blueprint.post("/players/remove")
def remove_player(slug: str) -> ResponseReturnValue:
    scores.change(phone.seat(slug), lambda sheet: sheet.without_player(request.form["player"]))
    return _back()


@blueprint.post("/undo")
def undo(slug: str) -> ResponseReturnValue:
    scores.undo(phone.seat(slug), request.form.get("version", 0, int))
    return _back()


@blueprint.post("/clear")
def clear(slug: str) -> ResponseReturnValue:
    scores.change(phone.seat(slug), lambda sheet: sheet.cleared())
    return _back()


def _points(seat: Seat) -> dict[str, int]:
    """The round as typed. A blank is no points."""
    points = {}
    for field, typed in request.form.items():
        if field.startswith("points:") and typed.strip():
            player = field.removeprefix("points:")
            try:
                points[player] = int(typed.replace("−", "-"))
            except ValueError:
                message = f"The points for {player} must be a whole number."
                raise BadInputError("bad_points", message) from None
    return scores.named(points, seat.name)


def _back() -> ResponseReturnValue:
    return redirect(url_for("sheet.page"), 303)
