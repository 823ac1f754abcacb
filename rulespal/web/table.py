"""The table's own page: who is at it, what they have agreed, and starting afresh."""

from typing import NoReturn

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from rulespal.chat import agreements, conversation, history, scores
from rulespal.chat.seat import delete_table, find_seat, join
from rulespal.errors import NotFoundError
from rulespal.web import chat, phone
from rulespal.web.context import library
from rulespal.web.templating import game_page

blueprint = Blueprint("table", __name__, url_prefix="/<slug>")


@blueprint.get("/table")
def page(slug: str) -> Response:
    seat = phone.seat(slug)
    earlier = [other for other in phone.seats(slug) if other.table != seat.table]
    return game_page(
        "table/page.html",
        slug,
        seat=seat,
        revision=seat.revision,
        house_rules=agreements.house_rules(seat),
        expansions=agreements.expansions(seat),
        left_out=agreements.left_out(seat),
        earlier=[(other, history.last_message(other)) for other in earlier],
    )


@blueprint.get("/table/revision")
def revision(slug: str) -> Response:
    """Open pages ask for this, and fetch themselves again when it has changed."""
    return Response(str(phone.seat(slug).revision), mimetype="text/plain")


@blueprint.post("/table/name")
def give_name(slug: str) -> ResponseReturnValue:
    seat = phone.seat(slug)
    scores.rename(seat, seat.name, request.form["name"])
    return _back()


@blueprint.post("/table/house-rules/adopt")
def adopt(slug: str) -> ResponseReturnValue:
    """Adopt a reading. Where an unsettled ruling offered it, rule on that situation again."""
    seat, form = phone.seat(slug), request.form
    if "reply" in form:
        return chat.show(conversation.settle(seat, form["reply"], form["point"], form["reading"]))
    agreements.adopt(seat, form["point"], form["reading"])
    return _back(form["point"])


@blueprint.post("/table/house-rules/drop")
def drop(slug: str) -> ResponseReturnValue:
    agreements.drop(phone.seat(slug), request.form["point"])
    return _back(request.form["point"])


@blueprint.post("/table/expansions")
def choose_expansions(slug: str) -> ResponseReturnValue:
    agreements.play_with(phone.seat(slug), request.form.getlist("document"))
    return _back()


@blueprint.post("/table/afresh")
def start_afresh(slug: str) -> ResponseReturnValue:
    phone.leave(library().game(slug).slug)
    return _to_chat()


@blueprint.post("/table/resume")
def resume(slug: str) -> ResponseReturnValue:
    phone.sit(phone.seat_at(slug, request.form["table"]) or _gone())
    return _to_chat()


@blueprint.post("/table/delete")
def delete(slug: str) -> ResponseReturnValue:
    """The form names its table, since another tab may have moved this browser to a new one."""
    delete_table(phone.seat_at(slug, request.form["table"]) or _gone())
    return _to_chat()


@blueprint.post("/table/invite")
def invite(slug: str) -> ResponseReturnValue:
    with phone.seat(slug).changing():  # stores a fresh table, so that there is one to join
        return redirect(url_for("table.invitation"), 303)


@blueprint.get("/table/invite")
def invitation(slug: str) -> ResponseReturnValue:
    seat = phone.seat(slug)
    if seat.fresh:
        return _back()
    return game_page("table/invite.html", slug, seat=seat, revision=seat.revision)


@blueprint.get("/join")
def arrive(slug: str) -> ResponseReturnValue:
    """The table's id is in the query, which logs and referrers leave out."""
    host = find_seat(library(), slug, request.args.get("table", ""))
    if phone.seat(slug).table == host.table:
        return _to_chat()
    seated = host.names.values()
    unseated = [player for player in scores.sheet(host).players if player not in seated]
    return game_page("table/join.html", slug, host=host, unseated=unseated)


@blueprint.post("/join")
def take_seat(slug: str) -> ResponseReturnValue:
    host = find_seat(library(), slug, request.form["table"])
    name = request.form.get("player") or request.form.get("name", "")
    known = None if name.strip() else phone.seat_at(slug, host.table)
    phone.sit(known or join(host, name))
    return _to_chat()


def _gone() -> NoReturn:
    raise NotFoundError("unknown_table", "That table has been deleted.")


def _back(anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for("table.page", _anchor=anchor), 303)


def _to_chat() -> ResponseReturnValue:
    return redirect(url_for("chat.page"), 303)
