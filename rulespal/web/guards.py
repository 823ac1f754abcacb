"""What every request must pass, and the headers that every response carries."""

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden

from rulespal.settings import Settings
from rulespal.web import access, addresses, door, limits

_READING = ("GET", "HEAD", "OPTIONS")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'none'"
    ),
    # Never a path or query, since an invitation's has a table's id. Under "no-referrer",
    # browsers would also blank the Origin that tells our own forms from another site's.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Cache-Control": "private, no-cache",
}
_HTTPS_HEADERS = _HEADERS | {
    "Strict-Transport-Security": f"max-age={180 * 24 * 3600}",
    "Cross-Origin-Opener-Policy": "same-origin",
}


def install(app: Flask, settings: Settings) -> None:
    addresses.install(app, settings)
    limits.install(app, settings)
    app.before_request(_refuse_other_sites)
    app.before_request(door.stop_strangers)
    app.before_request(_count_changes)
    app.after_request(_add_headers)


def _refuse_other_sites() -> None:
    if request.method not in _READING and _is_cross_site():
        raise Forbidden("That form was sent from another site, so nothing was changed.")


def _is_cross_site() -> bool:
    """Browsers send Sec-Fetch-Site over HTTPS, and Origin always; other programs send neither."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    return request.origin is not None and request.origin.partition("://")[2] != request.host


def _count_changes() -> None:
    if request.method not in _READING and not access.is_owner():
        limits.count_change()


def _add_headers(response: Response) -> Response:
    present = set(response.headers.keys())
    usual = _HTTPS_HEADERS if request.is_secure else _HEADERS
    response.headers.extend(pair for pair in usual.items() if pair[0] not in present)
    return response
