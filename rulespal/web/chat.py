"""The chat page, and the read-only page of one exchange."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from rulespal.chat import agreements, conversation, feedback, history, scores
from rulespal.chat.reply import Reply
from rulespal.chat.seat import Seat
from rulespal.errors import BadInputError, UnavailableError
from rulespal.web import phone
from rulespal.web.context import library
from rulespal.web.errors import status_of
from rulespal.web.templating import game_page

blueprint = Blueprint("chat", __name__, url_prefix="/<slug>")


@blueprint.get("/chat")
def page(slug: str) -> Response:
    return _page(phone.seat(slug), draft=_draft_about(slug, request.args.get("about", "")))


@blueprint.post("/chat")
def send(slug: str) -> ResponseReturnValue:
    seat, message = phone.seat(slug), request.form.get("message", "")
    try:
        return show(conversation.ask(seat, message))
    except (BadInputError, UnavailableError) as error:
        return _page(seat, draft=message, problem=error.message, status=status_of(error))


@blueprint.get("/examples")
def examples(slug: str) -> Response:
    game = conversation.referee_of(phone.seat(slug))
    return game_page("chat/examples.html", slug, examples=conversation.examples(game))


@blueprint.get("/reply/<reply_id>")
def shared(slug: str, reply_id: str) -> Response:
    return game_page("chat/shared.html", slug, exchange=history.shared(library(), slug, reply_id))


def show(reply: Reply) -> ResponseReturnValue:
    """Go to a reply in the chat."""
    return redirect(url_for("chat.page", _anchor=f"reply-{reply.id}"), 303)


def _page(seat: Seat, *, draft: str, problem: str = "", status: int = 200) -> Response:
    before = request.args.get("before", type=int)
    revision = seat.revision
    said = history.page(seat, before)
    return game_page(
        "chat/page.html",
        seat.slug,
        status=status,
        seat=seat,
        revision=revision,
        names=seat.names,
        said=said,
        feedback=feedback.on(seat, said.exchanges),
        is_latest=before is None,
        sheet=scores.sheet(seat),
        standing=scores.standing(seat),
        house_rules=agreements.house_rules(seat),
        questions=() if said.exchanges else library().lookup.samples(seat.slug),
        draft=draft,
        problem=problem,
    )


def _draft_about(slug: str, anchor: str) -> str:
    place = library().rulebook(slug).by_anchor.get(anchor) if anchor else None
    if place is None:
        return ""
    return f"{place.passage.title or place.passage.number or place.section.title}: "
