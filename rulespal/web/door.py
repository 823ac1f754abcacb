"""The passphrase, where the owner has set one: nothing is shown to a browser until it gives it."""

import re
from urllib.parse import quote

from flask import Blueprint, Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from rulespal.web import access
from rulespal.web.context import library

_OPEN_TO_ALL = ("static", "api.health", "door.enter")
_OUR_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")

blueprint = Blueprint("door", __name__)


def stop_strangers() -> Response | None:
    if request.endpoint in _OPEN_TO_ALL or access.is_welcome():
        return None
    if request.path.startswith("/api/"):
        raise Unauthorized(
            "This site needs its passphrase, as 'Authorization: Bearer <passphrase>'.",
            www_authenticate=WWWAuthenticate("bearer"),
        )
    query = quote(request.query_string, "=&%+")
    here = f"{quote(request.path)}?{query}".rstrip("?")
    return _page(here if request.method == "GET" else "/")


@blueprint.post("/passphrase")
def enter() -> ResponseReturnValue:
    wanted = request.form.get("next", "")
    onward = wanted if _OUR_ADDRESS.fullmatch(wanted) else "/"
    response = make_response(redirect(onward, 303))
    if library().settings.passphrase:
        if not access.is_passphrase(request.form.get("passphrase", "")):
            return _page(onward, "That is not the passphrase.")
        access.GUEST.give(response)
    return response


def _page(onward: str, problem: str = "") -> Response:
    page = render_template("door.html", next=onward, problem=problem)
    return make_response(page, 401, {"WWW-Authenticate": "Bearer"})
