"""Messages and the replies that they got."""

import time
from typing import NamedTuple

from sqlite_utils import Database

from rulespal.errors import TooLargeError

MAX_EXCHANGES = 5_000  # at one table

_COLUMNS = "number, exchanges.id, table_id, seat, message, reply"
_LARGEST = 2**63 - 1


class ExchangeRow(NamedTuple):
    number: int
    id: str
    table: str
    seat: int
    message: str
    reply: str


def add(
    db: Database,
    *,
    id: str,
    table: str,
    seat: int,
    message: str,
    kind: str,
    reply: str,
    thread: str | None,
) -> None:
    (held,) = db.execute("SELECT count(*) FROM exchanges WHERE table_id = ?", [table]).fetchone()
    if held >= MAX_EXCHANGES:
        full = f"This table has reached its limit of {MAX_EXCHANGES:,} messages. Start a new one."
        raise TooLargeError("table_too_long", full)
    db.execute(
        "INSERT INTO exchanges (id, table_id, seat, message, kind, reply, thread, created)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [id, table, seat, message, kind, reply, thread, int(time.time())],
    )


def find(db: Database, id: str, game: str) -> ExchangeRow | None:
    row = db.execute(
        f"SELECT {_COLUMNS} FROM exchanges JOIN tables ON tables.id = table_id"
        " WHERE exchanges.id = ? AND game = ?",
        [id, game],
    ).fetchone()
    return ExchangeRow(*row) if row else None


def latest(db: Database, table: str, most: int, before: int | None = None) -> list[ExchangeRow]:
    """A table's exchanges, newest first, from those numbered below `before`."""
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM exchanges WHERE table_id = ? AND number < ?"
        " ORDER BY number DESC LIMIT ?",
        [table, _LARGEST if before is None else min(max(before, 0), _LARGEST), most],
    )
    return [ExchangeRow(*row) for row in rows]


def messages(db: Database, table: str, seat: int, most: int) -> list[str]:
    """One seat's last messages, oldest first."""
    rows = db.execute(
        "SELECT message FROM exchanges WHERE table_id = ? AND seat = ?"
        " ORDER BY number DESC LIMIT ?",
        [table, seat, most],
    )
    return [message for (message,) in rows][::-1]


def thread(db: Database, id: str) -> str | None:
    row = db.execute("SELECT thread FROM exchanges WHERE id = ?", [id]).fetchone()
    return row[0] if row else None


def last_thread(db: Database, table: str, seat: int) -> str | None:
    """The thread that the referee last left with a seat."""
    row = db.execute(
        "SELECT thread FROM exchanges WHERE table_id = ? AND seat = ? AND thread IS NOT NULL"
        " ORDER BY number DESC LIMIT 1",
        [table, seat],
    ).fetchone()
    return row[0] if row else None
