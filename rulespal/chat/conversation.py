"""A message at a table gets a reply: the referee's if it is a situation, or else the book's."""

from typing import Any

import msgspec
from msgspec.structs import replace

from rulespal.chat import agreements, scores
from rulespal.chat.answers import answer
from rulespal.chat.reply import Reply
from rulespal.chat.seat import Seat, new_id
from rulespal.errors import BadInputError, TooLargeError
from rulespal.referee.table import Table, Thread
from rulespal.store import exchanges, tables

MAX_MESSAGE = 4000
EARLIER_MESSAGES = 4


def ask(seat: Seat, message: str) -> Reply:
    """Reply to a message, and store both before returning."""
    message = checked(message)
    reply = answer(
        seat.library.lookup,
        seat.library.rulebook(seat.slug),
        message,
        earlier=exchanges.messages(seat.db, seat.table, seat.number, EARLIER_MESSAGES),
        without=agreements.left_out(seat),
        refereed=seat.referee is not None,
    )
    return _keep(seat, message, reply)


def referees_view(seat: Seat) -> Table:
    """The table as the referee should see it from this seat."""
    return Table(
        thread=msgspec.json.decode(tables.thread(seat.db, seat.table, seat.number), type=Thread),
        house_rules=agreements.house_rules(seat),
        rounds=scores.sheet(seat).seen_by(seat.name),
    )


def checked(message: str) -> str:
    message = message.replace("\r\n", "\n").replace("\0", "").strip()
    if not message:
        raise BadInputError("empty_message", "The message is empty. Ask a question about the game.")
    if len(message) > MAX_MESSAGE:
        raise TooLargeError(
            "message_too_long",
            f"The message has {len(message):,} characters, and the limit is {MAX_MESSAGE:,}.",
        )
    # A lone surrogate, which a command line can produce, could not be stored.
    return message.encode(errors="replace").decode()


def _keep(seat: Seat, message: str, reply: Reply, thread: Thread | None = None) -> Reply:
    reply = replace(reply, id=new_id())
    with seat.changing() as db:
        exchanges.add(
            db,
            id=reply.id,
            table=seat.table,
            seat=seat.number,
            message=message,
            kind=reply.kind,
            reply=_json(reply),
        )
        if thread is not None:
            tables.keep_thread(db, seat.table, seat.number, _json(thread))
    return replace(reply, table=seat.table)


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
