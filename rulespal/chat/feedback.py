"""What a table says of a reply. The owner hears of it, and no other table is affected."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from rulespal.chat import history, questions
from rulespal.chat.history import Exchange
from rulespal.chat.seat import Seat
from rulespal.errors import NotFoundError
from rulespal.rulebook import Citation, Place, Rulebook
from rulespal.store import questions as stored


class Feedback(Struct, frozen=True):
    unhelpful: bool
    picked: Citation | None


def give(seat: Seat, reply_id: str, *, unhelpful: bool, anchor: str = "") -> None:
    """Replace the table's feedback on one of its replies. With neither part, take it back."""
    book = seat.library.rulebook(seat.slug)
    picked = msgspec.json.encode(book.cite(place_of(book, anchor))).decode() if anchor else None
    with seat.changing() as db:
        exchange = history.at_table(seat, reply_id)
        questions.put_to_owner(db, seat.slug, reply_id, exchange.message)
        stored.set_feedback(db, exchange.number, unhelpful, picked)


def on(seat: Seat, exchanges: Iterable[Exchange]) -> dict[int, Feedback]:
    """The feedback that has been given, by the exchange's number."""
    rows = stored.feedback(seat.db, [exchange.number for exchange in exchanges])
    return {
        number: Feedback(bool(mark), msgspec.json.decode(picked or "null", type=Citation | None))
        for number, mark, picked in rows
    }


def place_of(book: Rulebook, anchor: str) -> Place:
    if anchor not in book.by_anchor:
        raise NotFoundError("unknown_rule", "That rule is not in the rulebook.")
    return book.by_anchor[anchor]
