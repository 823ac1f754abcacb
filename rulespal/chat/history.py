"""What has been said at a table."""

import msgspec
from msgspec import Struct

from rulespal.chat.reply import Reply
from rulespal.chat.seat import Seat
from rulespal.errors import NotFoundError
from rulespal.library import Library
from rulespal.store import exchanges

PAGE_EXCHANGES = 15
PAGE_LETTERS = 24_000  # of stored text, which keeps a chat page light whatever was pasted


class Exchange(Struct, frozen=True):
    """A message and its reply. Neither carries the table's id, so both are fit to share."""

    number: int
    seat: int
    message: str
    reply: Reply


class Page(Struct, frozen=True):
    exchanges: tuple[Exchange, ...]  # oldest first
    has_earlier: bool


def page(seat: Seat, before: int | None = None) -> Page:
    """The latest exchanges, or the latest of those numbered below `before`."""
    rows = exchanges.latest(seat.db, seat.table, PAGE_EXCHANGES + 1, before)
    shown: list[Exchange] = []
    letters = 0
    for row in rows[:PAGE_EXCHANGES]:
        letters += 3 * len(row.message) + len(row.reply)  # a message may grow when escaped
        if shown and letters > PAGE_LETTERS:
            break
        shown.append(_exchange(row))
    return Page(tuple(reversed(shown)), has_earlier=len(shown) < len(rows))


def last_message(seat: Seat) -> str:
    return next((row.message for row in exchanges.latest(seat.db, seat.table, 1)), "")


def shared(library: Library, slug: str, reply_id: str) -> Exchange:
    """The exchange behind a read-only link."""
    row = exchanges.find(library.database.db, reply_id, slug)
    if row is None:
        raise _unknown_reply()
    return _exchange(row)


def at_table(seat: Seat, reply_id: str) -> Exchange:
    """One of this table's own exchanges."""
    row = exchanges.find(seat.db, reply_id, seat.slug)
    if row is None or row.table != seat.table:
        raise _unknown_reply()
    return _exchange(row)


def _exchange(row: exchanges.ExchangeRow) -> Exchange:
    return Exchange(row.number, row.seat, row.message, msgspec.json.decode(row.reply, type=Reply))


def _unknown_reply() -> NotFoundError:
    return NotFoundError("unknown_reply", "That reply is gone. Its table may have been deleted.")
