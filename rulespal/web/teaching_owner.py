"""The owner's list of questions, and the pages that teach their answers."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rulespal.chat import lessons as teacher
from rulespal.chat import questions as asked
from rulespal.chat.candidates import candidates
from rulespal.errors import BadInputError, NotFoundError
from rulespal.web.context import library
from rulespal.web.errors import status_of
from rulespal.web.owner_access import owner_page

_DONE = {
    "taught": "Taught. It holds from the next message, at every table.",
    "undone": "The lesson was undone.",
    "dismissed": "The question is off the list, until it is asked again.",
}

blueprint = Blueprint("owner", __name__, url_prefix="/owner")


@blueprint.get("/questions")
@owner_page
def questions() -> ResponseReturnValue:
    slug, number = request.args.get("game", ""), request.args.get("page", 1, type=int)
    return render_template(
        "teaching/questions.html",
        listed=asked.page(library(), slug, number),
        titles={game.slug: game.title for game in library().games()},
        only=slug or None,
        number=number,
        done=_DONE.get(request.args.get("done", "")),
    )


@blueprint.post("/questions/<int:id>/dismiss")
@owner_page
def dismiss(id: int) -> ResponseReturnValue:
    asked.dismiss(library(), id)
    game, page = request.args.get("game"), request.args.get("page", type=int)
    return redirect(url_for(".questions", done="dismissed", game=game, page=page), 303)


@blueprint.get("/games/<slug>/lessons")
@owner_page
def lessons(slug: str) -> ResponseReturnValue:
    return render_template(
        "teaching/lessons.html",
        game=library().game(slug),
        lessons=teacher.of(library(), slug),
        done=_DONE.get(request.args.get("done", "")),
    )


@blueprint.get("/games/<slug>/teach")
@owner_page
def draft(slug: str) -> ResponseReturnValue:
    return _draft_page(slug)


@blueprint.post("/games/<slug>/teach")
@owner_page
def teach(slug: str) -> ResponseReturnValue:
    """One form searches and teaches, so that a search loses nothing that was typed."""
    form = request.form
    if "anchor" not in form and "house" not in form:
        return _draft_page(slug)
    anchor = form.get("anchor", "")
    try:
        teacher.teach(
            library(),
            slug,
            form.get("question", ""),
            anchor=anchor,
            ruling="" if anchor else form.get("ruling", ""),
            answers=form.get("answers", type=int),
        )
    except (BadInputError, NotFoundError) as error:
        return _draft_page(slug, error.message), status_of(error)
    return redirect(url_for(".lessons", done="taught"), 303)


@blueprint.post("/games/<slug>/lessons/<int:id>/undo")
@owner_page
def undo(slug: str, id: int) -> ResponseReturnValue:
    teacher.undo(library(), slug, id)
    return redirect(url_for(".lessons", done="undone"), 303)


def _draft_page(slug: str, problem: str = "") -> str:
    typed = request.values
    source = asked.find(library(), slug, typed.get("answers", 0, type=int))
    question = typed.get("question", source.message if source else "")
    places = candidates(
        library(),
        slug,
        question[: teacher.MAX_QUESTION],
        search=typed.get("q", ""),
        cited=(*source.picked, *source.reply.citations) if source else (),
    )
    return render_template(
        "teaching/teach.html",
        game=library().game(slug),
        book=library().rulebook(slug),
        source=source,
        question=question,
        places=places,
        typed=typed,
        problem=problem,
    )
