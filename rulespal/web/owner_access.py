"""Who the owner is: a bearer token for the API, and a signed cookie for the pages."""

import hashlib
import hmac
import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import ParamSpec

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature, TimestampSigner
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from rulespal.importing.limits import MAX_LETTERS, MAX_UPLOAD_BYTES
from rulespal.library.token import owner_token
from rulespal.web.context import library
from rulespal.web.guards import MAX_REQUEST_BYTES

COOKIE = "rulespal_owner"
COOKIE_PATH = "/owner"
SIGNED_IN_FOR = timedelta(days=30)

P = ParamSpec("P")

blueprint = Blueprint("access", __name__, url_prefix="/owner")


def owner_route(view: Callable[P, ResponseReturnValue]) -> Callable[P, ResponseReturnValue]:
    """For an API route that needs `Authorization: Bearer <token>`."""

    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> ResponseReturnValue:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not _same(token.strip(), _token()):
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
        visit = _visit()
        if visit is None:
            return _sign_in_page()
        g.csrf = hmac.new(_token().encode(), b"csrf " + visit, "sha256").hexdigest()
        _allow_uploads()
        if request.method == "POST" and not _same(request.form.get("csrf", ""), g.csrf):
            raise Forbidden(
                "That form is out of date or from another site, so nothing was changed."
            )
        return view(*args, **kwargs)

    return guarded


@blueprint.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    request.max_content_length = MAX_REQUEST_BYTES
    if not _same(request.form.get("token", "").strip(), _token()):
        return _sign_in_page("That is not the owner's token.")
    response = redirect(url_for("owner.pages.shelf"), 303)
    response.set_cookie(
        COOKIE,
        _signer().sign(secrets.token_urlsafe(16)).decode(),
        max_age=SIGNED_IN_FOR,
        path=COOKIE_PATH,
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


@blueprint.post("/sign-out")
@owner_page
def sign_out() -> ResponseReturnValue:
    response = redirect(url_for("shelf.page"), 303)
    response.delete_cookie(COOKIE, COOKIE_PATH)
    return response


def _sign_in_page(problem: str = "") -> ResponseReturnValue:
    page = render_template("owner/sign_in.html", problem=problem)
    return page, 401, {"WWW-Authenticate": "Bearer"}


def _token() -> str:
    return owner_token(library().settings)


def _same(given: str, secret: str) -> bool:
    """In a time that tells nothing of the secret, not even its length."""
    a, b = (hashlib.sha256(text.encode(errors="replace")).digest() for text in (given, secret))
    return hmac.compare_digest(a, b)


def _signer() -> TimestampSigner:
    """Keyed by the token, so that a new token signs every browser out."""
    return TimestampSigner(_token(), salt=COOKIE, digest_method=hashlib.sha256)


def _visit() -> bytes | None:
    try:
        return _signer().unsign(request.cookies.get(COOKIE, ""), int(SIGNED_IN_FOR.total_seconds()))
    except BadSignature:
        return None


def _allow_uploads() -> None:
    request.max_content_length = MAX_UPLOAD_BYTES
    request.max_form_memory_size = MAX_LETTERS
