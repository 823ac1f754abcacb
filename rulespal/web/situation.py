"""The form for a situation: built from nothing by taps, or filled in from a ruling."""

from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from msgspec import to_builtins

from rulespal.chat import conversation, history, scores
from rulespal.chat.seat import Seat
from rulespal.errors import BadInputError, NotFoundError
from rulespal.referee.situation import ME
from rulespal.referee.totals import Total, from_sheet
from rulespal.web import chat, phone
from rulespal.web.forms.drafts import ROOT, Posted, map_players, players_in
from rulespal.web.forms.fields import Group, Many, form_for
from rulespal.web.templating import game_page

blueprint = Blueprint("situation", __name__, url_prefix="/<slug>/situation")


@blueprint.get("")
def page(slug: str) -> Response:
    seat = phone.seat(slug)
    if "type" in request.args:
        form = _form(seat, request.args["type"])
        return _show(seat, form, _blank(seat, form))
    if "reply" in request.args:
        exchange = history.at_table(seat, request.args["reply"])
        situation = exchange.reply.situation or {}
        if situation.get("type") in _forms(seat):
            form = _form(seat, situation["type"])
            draft = _from_this_seat(seat, exchange.seat, form, situation)
            return _show(seat, form, draft, message=exchange.message)
    return game_page("situation/kinds.html", slug, forms=_forms(seat))


@blueprint.post("")
def tap(slug: str) -> ResponseReturnValue:
    """Each tap posts the whole form and gets it back changed, until a ruling is asked for."""
    seat, posted = phone.seat(slug), Posted(request.form)
    form = _form(seat, request.form["type"])
    draft = posted.read(form)
    if "rule" not in request.form:
        return _show(seat, form, draft, posted=posted)
    if posted.problem:
        return _show(seat, form, draft, posted=posted, problem=posted.problem, status=400)
    try:
        return chat.show(conversation.rule_on(seat, {"type": request.form["type"], **draft}))
    except BadInputError as error:
        return _show(seat, form, draft, posted=posted, problem=error.message, status=400)


def _forms(seat: Seat) -> dict[str, Group]:
    situations = conversation.referee_of(seat).situations
    return {str(each.__struct_config__.tag): form_for(each) for each in situations}


def _form(seat: Seat, kind: str) -> Group:
    try:
        return _forms(seat)[kind]
    except KeyError:
        raise NotFoundError("unknown_situation", "This game has no such form.") from None


def _show(seat: Seat, form: Group, draft: dict[str, Any], **values: Any) -> Response:
    return game_page(
        "situation/form.html",
        seat.slug,
        form=form,
        kind=form.struct.__struct_config__.tag,
        root=ROOT,
        draft=draft,
        players=list(dict.fromkeys([*_players(seat), *players_in(form, draft)])),
        **{"posted": Posted({}), **values},
    )


def _players(seat: Seat) -> list[str]:
    mine = seat.name.casefold()
    return [ME, *(name for name in scores.sheet(seat).players if name.casefold() != mine)]


def _blank(seat: Seat, form: Group) -> dict[str, Any]:
    """A new form has the sheet's scores so far. If it opens with a list, that has an entry."""
    draft, first = form.blank, form.fields[0]
    if isinstance(first, Many) and isinstance(first.item, Group) and not first.item.is_card:
        seated = [{first.lead.name: name} for name in _players(seat)] if first.lead else [{}]
        draft[first.name] = [first.item.blank | each for each in seated[: first.most]]
    for field in form.fields:
        if isinstance(field, Many) and isinstance(field.item, Group) and field.item.struct is Total:
            draft[field.name] = to_builtins(from_sheet(scores.sheet(seat).seen_by(seat.name)))
    return draft


def _from_this_seat(seat: Seat, writer: int, form: Group, situation: dict[str, Any]) -> Any:
    """In a situation from another phone, its "me" has a name, and this player's name is "me"."""
    theirs = {} if writer == seat.number else {ME: seat.names[writer], seat.name.casefold(): ME}
    return map_players(form, situation, lambda name: theirs.get(name.casefold(), name))
