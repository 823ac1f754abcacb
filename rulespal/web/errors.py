"""Failures as JSON for the API, and as a page for people."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from rulespal import errors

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
    413: "The request is too large.",
    500: "Something went wrong on the server. The owner can find the cause in its log.",
}


def install(app: Flask) -> None:
    app.register_error_handler(errors.RulesPalError, _our_error)
    app.register_error_handler(HTTPException, _http_error)


def status_of(error: errors.RulesPalError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def _our_error(error: errors.RulesPalError) -> Response:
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
        return make_response(jsonify(error={"code": code, "message": message}), status)
    return make_response(render_template("error.html", status=status, message=message), status)
