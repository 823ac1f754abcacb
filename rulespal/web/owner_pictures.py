"""A rule on its printed page, for any player to see."""

from flask import Blueprint, Response, render_template, request

from rulespal.errors import NotFoundError
from rulespal.web.context import library

blueprint = Blueprint("pictures", __name__, url_prefix="/<slug>/page")


@blueprint.get("/<anchor>")
def page(slug: str, anchor: str) -> str:
    book = library().rulebook(slug)
    place = book.by_anchor.get(anchor)
    marks = library().marks(slug, place.document.id, anchor) if place else []
    if not marks:
        raise NotFoundError("unknown_page", "The rulebook has no printed page for that rule.")
    game = library().game(slug)
    return render_template("owner/page.html", game=game, book=book, place=place, marks=marks)


@blueprint.get("/<anchor>/<int:number>.jpg")
def picture(slug: str, anchor: str, number: int) -> Response:
    drawn = library().page_picture(slug, anchor, number)
    response = Response(drawn.content, mimetype=drawn.media_type)
    response.add_etag()
    response.make_conditional(request)
    return response
