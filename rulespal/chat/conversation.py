"""A message at a table gets a reply: the referee's if it is a situation, or else the book's."""

import dataclasses
from typing import Any

import msgspec
from msgspec.structs import replace

from rulespal.chat import agreements, history, questions, scores
from rulespal.chat.reply import Reply
from rulespal.chat.replying import Asking
from rulespal.chat.rulings import reply_for
from rulespal.chat.seat import Seat, new_id
from rulespal.errors import BadInputError, NotFoundError, TooLargeError
from rulespal.referee.consult import consult, decide, situation_from
from rulespal.referee.game import Game
from rulespal.referee.outcome import Outcome
from rulespal.referee.table import Table, Thread
from rulespal.store import exchanges

MAX_MESSAGE = 4000


def ask(seat: Seat, message: str) -> Reply:
    """Reply to a message, and store both before returning."""
    message, game = checked(message), seat.referee
    table = _referees_view(seat) if game else Table()
    return _keep(seat, message, *Asking(seat, message, game, table).reply())


def rule_on(seat: Seat, data: dict[str, Any]) -> Reply:
    """Reply to a situation that was built in the form."""
    game = referee_of(seat)
    situation = situation_from(game, data)
    outcome = decide(game, situation, replace(_referees_view(seat), thread=Thread()))
    return _keep_outcome(seat, f"Tapped in: {situation.title}", outcome)


def settle(seat: Seat, reply_id: str, point: str, reading: str) -> Reply:
    """Adopt one of an unsettled ruling's readings, and rule on its situation again.

    The new ruling is its first writer's, whoever adopted the reading, so "me" stays who it was.
    """
    exchange, game = history.at_table(seat, reply_id), referee_of(seat)
    writer = dataclasses.replace(seat, number=exchange.seat)
    situation = situation_from(game, exchange.reply.situation or {})
    thread = _thread(exchanges.thread(seat.db, reply_id))
    with seat.changing():
        adopted = agreements.adopt(seat, point, reading)
        outcome = decide(game, situation, replace(_referees_view(writer), thread=thread))
        return _keep_outcome(writer, f"House rule: {adopted.text}", outcome)


def examples(game: Game) -> dict[str, list[str]]:
    """The game's sample messages, under the titles of the situations that they are read as."""
    grouped: dict[str, list[str]] = {}
    for message in game.samples:
        outcome = consult(game, message, Table())
        if outcome and outcome.situation:
            grouped.setdefault(outcome.situation.title, []).append(message)
    return grouped


def referee_of(seat: Seat) -> Game:
    if seat.referee is None:
        raise NotFoundError("no_referee", "This game has no referee. Ask about its rules instead.")
    return seat.referee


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


def _referees_view(seat: Seat) -> Table:
    return Table(
        thread=_thread(exchanges.last_thread(seat.db, seat.table, seat.number)),
        house_rules=agreements.house_rules(seat),
        rounds=scores.sheet(seat).seen_by(seat.name),
    )


def _thread(stored: str | None) -> Thread:
    return msgspec.json.decode(stored, type=Thread) if stored else Thread()


def _keep_outcome(seat: Seat, message: str, outcome: Outcome) -> Reply:
    reply = reply_for(outcome, seat.library.rulebook(seat.slug))
    return _keep(seat, message, reply, outcome.thread)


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
            reply=msgspec.json.encode(reply).decode(),
            thread=None if thread is None else msgspec.json.encode(thread).decode(),
        )
        if reply.kind == "unsure":
            questions.put_to_owner(db, seat.slug, reply.id, message)
    return replace(reply, table=seat.table)
