"""What every request must pass, and the headers that every response carries."""

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden

MAX_REQUEST_BYTES = 256 * 1024

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'none'"
    ),
    # Never a path or query, since an invitation's has a table's id. Under "no-referrer",
    # browsers would also blank the Origin that tells our own forms from another site's.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


def install(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.before_request(_limit_size)
    app.after_request(_add_headers)


def _refuse_other_sites() -> None:
    if request.method not in ("GET", "HEAD", "OPTIONS") and _is_cross_site():
        raise Forbidden("That form was sent from another site, so nothing was changed.")


def _is_cross_site() -> bool:
    """Browsers send Sec-Fetch-Site over HTTPS, and Origin always; other programs send neither."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    return request.origin is not None and request.origin.partition("://")[2] != request.host


def _limit_size() -> None:
    """The owner's uploads have limits of their own."""
    if not any(name.startswith("owner") for name in request.blueprints):
        request.max_content_length = MAX_REQUEST_BYTES


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
