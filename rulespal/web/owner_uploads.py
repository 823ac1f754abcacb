"""The files and the pasted text in an owner's request."""

import io
from collections.abc import Iterator
from contextlib import ExitStack

from flask import request

from rulespal.errors import BadInputError
from rulespal.library import Shelved, Upload, into_books
from rulespal.web.context import library


def field(name: str) -> str:
    return request.form.get(name, "").strip()


def uploads() -> list[Upload]:
    """Every `file`, and `text` if there is any."""
    found = [
        Upload.of_stream(file.filename, file.stream)
        for file in request.files.getlist("file")
        if file.filename
    ]
    if field("text"):
        found.append(Upload.of_bytes("pasted.txt", request.form["text"].encode()))
    if not found:
        raise BadInputError("no_file", "No file was sent, and no text.")
    return found


def books() -> list[list[Upload]]:
    found = into_books(uploads())
    if len(found) > 1 and (field("slug") or field("title")):
        message = f"A title or a slug names one game, but these are {len(found)} rulebooks."
        raise BadInputError("several_files", message)
    return found


def shelve(shelf: list[list[Upload]]) -> Iterator[Shelved]:
    """Import the books as a response streams, which is after Flask closes a request's files."""
    files = ExitStack()
    for file in request.files.getlist("file"):
        files.callback(file.stream.close)
        file.stream = io.BytesIO()
    results = library().add_each(shelf)

    def stream() -> Iterator[Shelved]:
        with files:
            yield from results

    return stream()
