"""The rulebook's pages: the whole book, one section of a long one, a search, or one rule."""

from typing import NamedTuple

from flask import Blueprint, Response, request

from rulespal.chat import agreements
from rulespal.errors import NotFoundError
from rulespal.rulebook import Place, Rulebook, Section
from rulespal.web import phone
from rulespal.web.context import library
from rulespal.web.templating import game_page

MAX_SEARCH = 200

blueprint = Blueprint("rulebook", __name__, url_prefix="/<slug>")


class Opening(NamedTuple):
    """Where a long book lies open."""

    sections: list[Section]  # a section with text, after any bare headings that lead to it
    previous: Section | None
    next: Section | None


@blueprint.get("/rulebook")
def page(slug: str) -> Response:
    book = library().rulebook(slug)
    left_out = agreements.left_out(phone.seat(slug))
    if query := request.args.get("q", "").strip()[:MAX_SEARCH]:
        places = library().lookup.search(book, query)
        found = [place for place in places if place.document.id not in left_out]
        return game_page("rulebook/search.html", slug, book=book, query=query, found=found)
    return game_page(
        "rulebook/page.html",
        slug,
        book=book,
        opening=_open_at(book, request.args.get("section")) if book.is_long else None,
        open_points=[place for place in book.places() if place.passage.open_point],
        left_out=left_out,
    )


@blueprint.get("/rule")
def rule(slug: str) -> Response:
    """One rule as a fragment, for showing in place."""
    book = library().rulebook(slug)
    place = find_place(book, request.args.get("anchor", ""))
    return game_page("rulebook/rule.html", slug, book=book, place=place)


def find_place(book: Rulebook, anchor: str) -> Place:
    if anchor not in book.by_anchor:
        raise NotFoundError("unknown_rule", "That rule is no longer in the rulebook.")
    return book.by_anchor[anchor]


def _open_at(book: Rulebook, section_id: str | None) -> Opening:
    runs: list[list[Section]] = []
    for section in (each for document in book.documents for each in document.sections):
        if not runs or runs[-1][-1].passages:
            runs.append([])
        runs[-1].append(section)
    for position, run in enumerate(runs):
        if section_id is None or any(section.id == section_id for section in run):
            previous = runs[position - 1][-1] if position else None
            following = runs[position + 1][-1] if position + 1 < len(runs) else None
            return Opening(run, previous, following)
    raise NotFoundError("unknown_section", "That section is no longer in the rulebook.")
