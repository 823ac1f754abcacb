"""What a table has agreed on: its house rules, and the expansions that it plays without."""

from collections.abc import Collection

from rulespal.chat.seat import Seat
from rulespal.errors import NotFoundError
from rulespal.referee.table import Reading
from rulespal.rulebook import Document
from rulespal.store import tables


def house_rules(seat: Seat) -> dict[str, str]:
    """The adopted reading of each open point, where the game still offers it."""
    stored = tables.house_rules(seat.db, seat.table)
    return {point: reading for point, reading in stored.items() if _offered(seat, point, reading)}


def adopt(seat: Seat, point: str, reading: str) -> Reading:
    offered = _offered(seat, point, reading)
    if offered is None:
        raise NotFoundError("unknown_house_rule", "This game has no such house rule to adopt.")
    with seat.changing() as db:
        tables.adopt(db, seat.table, point, reading)
    return offered


def drop(seat: Seat, point: str) -> None:
    with seat.changing() as db:
        tables.drop(db, seat.table, point)


def expansions(seat: Seat) -> list[Document]:
    documents = seat.library.rulebook(seat.slug).documents
    return [document for document in documents if document.kind == "expansion"]


def left_out(seat: Seat) -> frozenset[str]:
    return tables.left_out(seat.db, seat.table)


def play_with(seat: Seat, documents: Collection[str]) -> None:
    """Leave out every expansion but these."""
    without = [expansion.id for expansion in expansions(seat) if expansion.id not in documents]
    with seat.changing() as db:
        tables.leave_out(db, seat.table, without)


def _offered(seat: Seat, point: str, reading: str) -> Reading | None:
    game = seat.referee
    for open_point in game.open_points if game else ():
        for candidate in open_point.readings:
            if (open_point.id, candidate.id) == (point, reading):
                return candidate
    return None
