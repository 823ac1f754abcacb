"""What a browser remembers, in cookies: its tables at each game, and the games it last opened.

A table's id lives only here, so that no page's address gives it away.
"""

from flask import Response, after_this_request, request

from rulespal.chat.seat import Seat, find_seat, open_table
from rulespal.errors import NotFoundError
from rulespal.web.context import library

TABLES_KEPT = 6
RECENT_GAMES = 6
_NO_TABLE = "none"
_SECONDS = 365 * 24 * 3600


def seat(slug: str) -> Seat:
    """This browser's seat at the game. A fresh one is remembered once its table is stored."""
    if found := _find(slug, next(iter(_entries("tables")), _NO_TABLE)):
        return found
    fresh = open_table(library(), slug)
    sit(fresh)
    return fresh


def seats(slug: str) -> list[Seat]:
    """Every seat that this browser still has at the game, the latest first."""
    return [found for entry in _entries("tables")[:TABLES_KEPT] if (found := _find(slug, entry))]


def seat_at(slug: str, table: str) -> Seat | None:
    return next((seat for seat in seats(slug) if seat.table == table), None)


def sit(seat: Seat) -> None:
    @after_this_request
    def remember(response: Response) -> Response:
        if seat.revision:
            _put_first(response, seat.slug, f"{seat.table}.{seat.number}")
        return response


def leave(slug: str) -> None:
    """Get up from the table, which stays among the earlier ones."""

    @after_this_request
    def remember(response: Response) -> Response:
        _put_first(response, slug, _NO_TABLE)
        return response


def recent_games() -> list[str]:
    return _entries("recent")[:RECENT_GAMES]


def note_visit(response: Response, slug: str) -> None:
    recent = recent_games()
    if recent[:1] != [slug]:
        _set(response, "recent", "/", list(dict.fromkeys([slug, *recent]))[:RECENT_GAMES])


def _find(slug: str, entry: str) -> Seat | None:
    table, _, number = entry.partition(".")
    try:
        return find_seat(library(), slug, table, int(number))
    except (ValueError, NotFoundError):
        return None


def _put_first(response: Response, slug: str, entry: str) -> None:
    others = (f"{other.table}.{other.number}" for other in seats(slug))
    _set(response, "tables", f"/{slug}/", list(dict.fromkeys([entry, *others]))[:TABLES_KEPT])


def _entries(name: str) -> list[str]:
    return [entry for entry in request.cookies.get(f"rulespal-{name}", "").split("~") if entry]


def _set(response: Response, name: str, path: str, entries: list[str]) -> None:
    response.set_cookie(
        f"rulespal-{name}",
        "~".join(entries),
        max_age=_SECONDS,
        path=path,
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
