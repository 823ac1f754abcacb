"""Failures as JSON for the API, and as a page for people."""

import logging
import sqlite3

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from rulespal import errors
from rulespal.store.failures import explained

RETRY_SECONDS = 5

_STATUSES: dict[type[errors.RulesPalError], int] = {
    errors.TooLargeError: 413,
    errors.BadInputError: 400,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.UnavailableError: 503,
}
_MESSAGES = {
    404: "There is nothing at this address.",
    405: "This address doesn't take that kind of request.",
    413: "The request is too large: the limit is 256 KB, but for the owner's uploads.",
    500: "Something went wrong on the server. The owner can find the cause in its log.",
}


log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.register_error_handler(sqlite3.DatabaseError, _storage_error)
    app.register_error_handler(OSError, _storage_error)
    app.after_request(_say_when_to_retry)
    app.register_error_handler(errors.RulesPalError, _our_error)
    app.register_error_handler(HTTPException, _http_error)


def status_of(error: errors.RulesPalError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def json_failure(status: int, code: str, message: str) -> Response:
    return make_response(jsonify(error={"code": code, "message": message}), status)


def _storage_error(error: sqlite3.DatabaseError | OSError) -> Response:
    if known := explained(error):
        return _our_error(known)
    raise error


def _say_when_to_retry(response: Response) -> Response:
    if response.status_code == 503:
        response.headers.setdefault("Retry-After", str(RETRY_SECONDS))
    return response


def _our_error(error: errors.RulesPalError) -> Response:
    if isinstance(error, errors.UnavailableError):
        log.warning("%s", error.message)
    return _failure(status_of(error), error.code, error.message)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    message = error.description or error.name
    if message == type(error).description:
        message = _MESSAGES.get(status, message)
    response = _failure(status, error.name.lower().replace(" ", "_"), message)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def _failure(status: int, code: str, message: str) -> Response:
    if request.path.startswith("/api/"):
        return json_failure(status, code, message)
    return make_response(render_template("error.html", status=status, message=message), status)
