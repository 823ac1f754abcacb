"""A writer's place at a table, and the table's life: opened, joined, deleted."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

import sqlite_utils

from rulespal.chat.sheet import spelling, tidy_name
from rulespal.errors import BadInputError, NotFoundError, TooLargeError
from rulespal.library import Library
from rulespal.referee.game import Game
from rulespal.referee.registry import referees
from rulespal.referee.situation import ME
from rulespal.store import tables

FIRST_SEAT = 1
MAX_SEATS = 50
HOST = "Host"  # the first seat's name until its player gives one


@dataclass(frozen=True)
class Seat:
    """Whoever writes from a seat is the player "me" in their messages, and `name` to the rest.

    The table of a `fresh` seat is stored by its first change, so that a visit, or a message that
    is refused, leaves nothing behind.
    """

    library: Library
    slug: str
    table: str
    number: int = FIRST_SEAT
    fresh: bool = False

    @property
    def db(self) -> sqlite_utils.Database:
        return self.library.database.db

    @property
    def referee(self) -> Game | None:
        return referees().get(self.slug) if self.library.game(self.slug).referee else None

    @property
    def names(self) -> dict[int, str]:
        """Every seat's name, by its number."""
        return tables.seats(self.db, self.table) or {FIRST_SEAT: HOST}

    @property
    def name(self) -> str:
        return self.names.get(self.number, HOST)

    @property
    def revision(self) -> int:
        """Goes up with every change to the table; 0 for a table that isn't stored."""
        row = tables.find(self.db, self.table, self.slug)
        return row.revision if row else 0

    @contextmanager
    def changing(self) -> Iterator[sqlite_utils.Database]:
        """One change to the table, all or nothing."""
        with self.library.database.transaction() as db:
            if self.fresh and not self.revision:
                self.library.game(self.slug)
                tables.add(db, self.table, self.slug)
                tables.add_seat(db, self.table, FIRST_SEAT, HOST)
            if not tables.touch(db, self.table):
                raise _unknown_table()
            yield db


def new_id() -> str:
    return secrets.token_urlsafe(16)


def open_table(library: Library, slug: str) -> Seat:
    return Seat(library, library.game(slug).slug, new_id(), fresh=True)


def find_seat(library: Library, slug: str, table: str, number: int = FIRST_SEAT) -> Seat:
    seat = Seat(library, library.game(slug).slug, table, number)
    if not (table.isascii() and seat.revision and number in seat.names):
        raise _unknown_table()
    return seat


def join(host: Seat, name: str) -> Seat:
    """Take a seat at the host's table. A player who is back on a new phone gets their old one."""
    with host.changing() as db:
        names = host.names
        name = spelling(own_name(name), names.values()) if name.strip() else _guest(names)
        number = next((number for number in names if names[number] == name), max(names) + 1)
        if number > MAX_SEATS:
            raise TooLargeError("table_full", f"A table seats up to {MAX_SEATS} phones.")
        if number not in names:
            tables.add_seat(db, host.table, number, name)
    return Seat(host.library, host.slug, host.table, number)


def delete_table(seat: Seat) -> None:
    with seat.library.database.transaction() as db:
        tables.remove(db, seat.table)


def means_me(name: str) -> bool:
    return name.strip().casefold() in (ME, "i", "you", "myself")


def own_name(name: str) -> str:
    if means_me(name):
        raise BadInputError("bad_name", "Give the name that the other players know you by.")
    return tidy_name(name)


def _guest(names: dict[int, str]) -> str:
    guests = ("Guest" if number == 1 else f"Guest {number}" for number in count(1))
    return next(guest for guest in guests if guest not in names.values())


def _unknown_table() -> NotFoundError:
    return NotFoundError("unknown_table", "This game has no such table. It may have been deleted.")
