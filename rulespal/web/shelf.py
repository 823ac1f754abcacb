"""The library's page, and what stands for a game on it: its cover and its card."""

import io
import re
import unicodedata
from functools import lru_cache

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from rapidfuzz import fuzz

from rulespal.library import Entry, Picture
from rulespal.web import phone
from rulespal.web.context import library

CLOSE_ENOUGH = 72
MAX_SEARCH = 100
GAMES_A_PAGE = 60
THUMBNAIL_PIXELS = 200

blueprint = Blueprint("shelf", __name__)


@blueprint.get("/")
def page() -> str:
    games = library().games()
    query = request.args.get("q", "").strip()[:MAX_SEARCH]
    by_slug = {game.slug: game for game in games}
    recent = [by_slug[slug] for slug in dict.fromkeys(phone.recent_games()) if slug in by_slug]
    found = search(games, query) if query else [*recent, *(g for g in games if g not in recent)]
    start = max(0, request.args.get("from", 0, int))
    end = start + GAMES_A_PAGE
    return render_template(
        "shelf.html",
        games=found[start:end],
        total=len(found),
        recent=recent,
        query=query,
        more=end if end < len(found) else None,
    )


@blueprint.get("/<slug>/")
def game(slug: str) -> ResponseReturnValue:
    return redirect(url_for("chat.page", slug=library().game(slug).slug))


@blueprint.get("/<slug>/cover")
def cover(slug: str) -> Response:
    return _send(library().cover(slug))


@blueprint.get("/<slug>/thumbnail")
def thumbnail(slug: str) -> Response:
    """The cover, light enough to stand on every one of a game's pages."""
    picture = library().cover(slug)
    return _send(picture if picture.media_type == "image/svg+xml" else _shrunk(picture))


@blueprint.get("/<slug>/card")
def card(slug: str) -> str:
    return render_template("card.html", game=library().game(slug))


def search(games: list[Entry], query: str) -> list[Entry]:
    """The games whose titles are like the query, best first, whatever its case, gaps or typos."""
    scored = [(_likeness(query, game.title), game) for game in games]
    scored.sort(key=lambda pair: pair[0], reverse=True)
    return [game for (part, _), game in scored if part >= CLOSE_ENOUGH]


def _likeness(query: str, title: str) -> tuple[float, float]:
    """How well each word of the query fits some part of the title, then how well the whole does."""
    words, letters = _words(query), "".join(_words(title))
    whole = fuzz.ratio("".join(words), letters)
    fits = [
        (fuzz.partial_ratio if len(w) <= len(letters) else fuzz.ratio)(w, letters) for w in words
    ]
    return max(whole, min(fits, default=0)), whole


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


@lru_cache(32)
def _shrunk(picture: Picture) -> Picture:
    from PIL import Image, ImageOps  # here, so that starting up doesn't wait for it

    whole, small = Image.open(io.BytesIO(picture.content)).convert("RGB"), io.BytesIO()
    square = ImageOps.fit(whole, (THUMBNAIL_PIXELS, THUMBNAIL_PIXELS), centering=(0.5, 0))
    square.save(small, "JPEG", quality=65, optimize=True)
    return Picture(small.getvalue(), "image/jpeg")


def _send(picture: Picture) -> Response:
    response = Response(picture.content, mimetype=picture.media_type)
    response.cache_control.private = True
    response.cache_control.max_age = 60
    response.add_etag()
    response.make_conditional(request)
    return response
