"""A player marks a reply as unhelpful, or picks the right rule."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from rulespal.chat import agreements, feedback, history
from rulespal.chat.candidates import candidates
from rulespal.web import phone
from rulespal.web.context import library
from rulespal.web.templating import game_page

blueprint = Blueprint("players", __name__, url_prefix="/<slug>/reply/<reply_id>/feedback")


@blueprint.get("")
def choose(slug: str, reply_id: str) -> Response:
    seat, search = phone.seat(slug), request.args.get("q", "")
    exchange = history.at_table(seat, reply_id)
    places = candidates(
        library(),
        slug,
        exchange.message,
        search=search,
        cited=exchange.reply.citations,
        without=agreements.left_out(seat),
    )
    return game_page(
        "teaching/pick.html",
        slug,
        book=library().rulebook(slug),
        exchange=exchange,
        given=feedback.on(seat, [exchange]).get(exchange.number),
        search=search,
        places=places,
        before=request.args.get("before", type=int),
    )


@blueprint.post("")
def give(slug: str, reply_id: str) -> ResponseReturnValue:
    unhelpful, anchor = "unhelpful" in request.form, request.form.get("anchor", "")
    feedback.give(phone.seat(slug), reply_id, unhelpful=unhelpful, anchor=anchor)
    before = request.args.get("before", type=int)
    return redirect(url_for("chat.page", before=before, _anchor=f"reply-{reply_id}"), 303)
