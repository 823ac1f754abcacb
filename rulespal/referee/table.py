"""What a table remembers that bears on a ruling: its house rules, scores and last situation."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

Rounds = Sequence[Mapping[str, int]]


class Reading(Struct, frozen=True):
    """One way to play an open point."""

    id: str
    text: str


class OpenPoint(Struct, frozen=True):
    """A point that the rules leave open. `id` is the anchor of its passage in the rulebook."""

    id: str
    question: str
    readings: tuple[Reading, ...]


class Thread(Struct, frozen=True, omit_defaults=True):
    """The situation under discussion, kept by the table so that a follow-up can edit it."""

    messages: tuple[str, ...] = ()
    replies: tuple[int, ...] = ()  # which of the messages answered a question of the referee's
    answers: dict[str, str] = {}  # unknown fact -> the answer that the players chose
    asked: str = ""  # the unknown fact that the referee is waiting for
    choices: tuple[str, ...] = ()  # the answers that it offered
    aside: str = ""  # the latest message, if it was the rulebook that answered it
    situation: dict[str, Any] | None = None  # in place of messages, where a form was used


class Table(Struct, frozen=True):
    """The referee's view of a table."""

    thread: Thread = Thread()
    house_rules: Mapping[str, str] = {}  # open point -> adopted reading
    rounds: Rounds = ()  # the score sheet: each round's points by player


class Standing(Struct, frozen=True):
    """What a score sheet amounts to: "Ann has won." or "Round 2 is next. Bo starts."."""

    text: str
    rule: str
    over: bool = False
    winners: tuple[str, ...] = ()
