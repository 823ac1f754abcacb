"""The owner's verbs as pages and forms."""

import io

from flask import Blueprint, redirect, render_template, request, send_file, stream_template, url_for
from flask.typing import ResponseReturnValue

from rulespal.chat import house
from rulespal.errors import BadInputError, ConflictError, NotFoundError, RulesPalError
from rulespal.library.library import KIND_TITLES
from rulespal.web.context import library
from rulespal.web.errors import status_of
from rulespal.web.owner_access import owner_page
from rulespal.web.owner_uploads import books, field, shelve, uploads

_DONE = {
    "added": "The game is on the shelf.",
    "attached": "The document was added.",
    "replaced": "The document was replaced.",
    "renamed": "The game was renamed.",
    "covered": "The cover was changed.",
    "removed": "It was removed.",
}

blueprint = Blueprint("pages", __name__, url_prefix="/owner")


@blueprint.get("")
@owner_page
def shelf() -> ResponseReturnValue:
    return _shelf_page()


@blueprint.post("/games")
@owner_page
def add() -> ResponseReturnValue:
    found = books()
    if len(found) > 1:
        return stream_template("owner/importing.html", results=shelve(found), total=len(found))
    added = library().add(found[0], slug=field("slug"), title=field("title"))
    return _back_to(added.game.slug, "added")


@blueprint.get("/games/<slug>")
@owner_page
def game(slug: str) -> ResponseReturnValue:
    return _game_page(slug)


@blueprint.post("/games/<slug>/title")
@owner_page
def rename(slug: str) -> ResponseReturnValue:
    library().rename(slug, field("title"))
    return _back_to(slug, "renamed")


@blueprint.post("/games/<slug>/cover")
@owner_page
def set_cover(slug: str) -> ResponseReturnValue:
    library().set_cover(slug, uploads()[0])
    return _back_to(slug, "covered")


@blueprint.post("/games/<slug>/remove")
@owner_page
def remove(slug: str) -> ResponseReturnValue:
    library().remove(slug)
    return redirect(url_for(".shelf", done="removed"), 303)


@blueprint.post("/games/<slug>/documents")
@owner_page
def attach(slug: str) -> ResponseReturnValue:
    library().attach(slug, uploads(), field("kind"), field("title"))
    return _back_to(slug, "attached")


@blueprint.post("/games/<slug>/documents/<document>")
@owner_page
def replace(slug: str, document: str) -> ResponseReturnValue:
    library().replace(slug, uploads(), document)
    return _back_to(slug, "replaced")


@blueprint.post("/games/<slug>/documents/<document>/remove")
@owner_page
def remove_document(slug: str, document: str) -> ResponseReturnValue:
    library().remove_document(slug, document)
    return _back_to(slug, "removed")


@blueprint.get("/games/<slug>/documents/<document>/original/<int:number>")
@owner_page
def original(slug: str, document: str, number: int) -> ResponseReturnValue:
    """Always a download, so that an imported web page is never shown as one of ours."""
    files = library().originals(slug, document)
    if not 1 <= number <= len(files):
        raise NotFoundError("unknown_file", "The document has no such file.")
    file = files[number - 1]
    return send_file(
        io.BytesIO(file.content),
        "application/octet-stream",
        as_attachment=True,
        download_name=file.name,
    )


@blueprint.errorhandler(BadInputError)
@blueprint.errorhandler(ConflictError)
def refused(error: RulesPalError) -> ResponseReturnValue:
    """The same page again, with the cause and with what was typed."""
    slug = (request.view_args or {}).get("slug", "")
    known = any(each.slug == slug for each in library().games())
    page = _game_page(slug, error.message) if known else _shelf_page(error.message)
    return page, status_of(error)


def _back_to(slug: str, done: str) -> ResponseReturnValue:
    return redirect(url_for(".game", slug=slug, done=done), 303)


def _shelf_page(problem: str = "") -> str:
    return render_template(
        "owner/shelf.html", games=library().games(), problem=problem, done=_done()
    )


def _game_page(slug: str, problem: str = "") -> str:
    documents = [each for each in library().rulebook(slug).documents if each.id != house.DOCUMENT]
    return render_template(
        "owner/game.html",
        game=library().game(slug),
        documents=[(each, library().original_names(slug, each.id)) for each in documents],
        kinds=KIND_TITLES,
        problem=problem,
        done=_done(),
    )


def _done() -> str:
    return _DONE.get(request.args.get("done", ""), "")
