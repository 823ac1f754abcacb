"""What only the owner may do: with a bearer token in the API, and signed in on the pages."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from flask import Blueprint, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from rulespal.importing.limits import MAX_LETTERS, MAX_UPLOAD_BYTES
from rulespal.web import access

P = ParamSpec("P")

blueprint = Blueprint("access", __name__, url_prefix="/owner")


def owner_route(view: Callable[P, ResponseReturnValue]) -> Callable[P, ResponseReturnValue]:
    """For an API route that needs `Authorization: Bearer <token>`."""

    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> ResponseReturnValue:
        if not access.bears_token():
            raise Unauthorized(
                "This needs the owner's token, as 'Authorization: Bearer <token>'.",
                www_authenticate=WWWAuthenticate("bearer"),
            )
        _allow_uploads()
        return view(*args, **kwargs)

    return guarded


def owner_page(view: Callable[P, ResponseReturnValue]) -> Callable[P, ResponseReturnValue]:
    """For a page under /owner. Each of its forms sends `g.csrf` back in the field `csrf`."""

    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> ResponseReturnValue:
        g.csrf = access.OWNER.form_key()
        if g.csrf is None:
            return _sign_in_page()
        _allow_uploads()
        if request.method == "POST" and not access.same(request.form.get("csrf", ""), g.csrf):
            raise Forbidden(
                "That form is out of date or from another site, so nothing was changed."
            )
        return view(*args, **kwargs)

    return guarded


@blueprint.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    if not access.is_token(request.form.get("token", "").strip()):
        return _sign_in_page("That is not the owner's token.")
    response = make_response(redirect(url_for("owner.pages.shelf"), 303))
    access.OWNER.give(response)
    return response


@blueprint.post("/sign-out")
@owner_page
def sign_out() -> ResponseReturnValue:
    response = make_response(redirect(url_for("shelf.page"), 303))
    access.OWNER.take_back(response)
    return response


def _sign_in_page(problem: str = "") -> ResponseReturnValue:
    page = render_template("owner/sign_in.html", problem=problem)
    return page, 401, {"WWW-Authenticate": "Bearer"}


def _allow_uploads() -> None:
    request.max_content_length = MAX_UPLOAD_BYTES
    request.max_form_memory_size = MAX_LETTERS
