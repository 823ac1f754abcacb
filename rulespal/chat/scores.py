"""Keeping a table's score."""

from collections.abc import Callable, Mapping

import msgspec

from rulespal.chat import agreements, history
from rulespal.chat.seat import Seat, means_me, own_name
from rulespal.chat.sheet import Sheet, spelling
from rulespal.errors import BadInputError, ConflictError
from rulespal.referee.table import Standing, Table
from rulespal.store import sheets, tables


def sheet(seat: Seat) -> Sheet:
    return msgspec.json.decode(sheets.latest(seat.db, seat.table)[1], type=Sheet)


def standing(seat: Seat) -> Standing | None:
    """What the sheet amounts to, where the game has a referee and a round has been scored."""
    game, rounds = seat.referee, sheet(seat).seen_by(seat.name)
    if game is None or not rounds:
        return None
    return game.standing(Table(house_rules=agreements.house_rules(seat), rounds=rounds))


def undoable(seat: Seat) -> int | None:
    """The sheet's version, if there is an earlier one to go back to."""
    if not sheets.has_earlier(seat.db, seat.table):
        return None
    return sheets.latest(seat.db, seat.table)[0]


def change(seat: Seat, edit: Callable[[Sheet], Sheet]) -> None:
    """Edit the sheet as it stands at this moment, so that two phones' changes both count."""
    with seat.changing() as db:
        before = sheet(seat)
        after = edit(before)
        if after == before:
            return
        if not sheets.latest(db, seat.table)[0]:
            sheets.add(db, seat.table, _json(before))
        sheets.add(db, seat.table, _json(after))


def undo(seat: Seat, version: int) -> None:
    """Take back the change that made `version`, unless the sheet has moved on since."""
    with seat.changing() as db:
        if undoable(seat) != version:
            raise ConflictError("sheet_changed", "The score sheet has changed. Have another look.")
        sheets.remove(db, seat.table, version)


def add_ruling(seat: Seat, reply_id: str) -> None:
    """Put a scored round on the sheet, with its "me" under the name of whoever wrote it."""
    exchange = history.at_table(seat, reply_id)
    ruling = exchange.reply.ruling
    if ruling is None or not ruling.points:
        raise BadInputError("not_scored", "That reply has no points to add.")
    points = ruling.points
    change(seat, lambda old: old.with_round(reply_id, named(points, seat.names[exchange.seat])))


def named(points: Mapping[str, int], writer: str) -> dict[str, int]:
    by_name = {writer if means_me(name) else name: gain for name, gain in points.items()}
    if len(by_name) < len(points):
        raise ConflictError("name_taken", f"That round has {writer} twice, once as “me”.")
    return by_name


def rename(seat: Seat, old: str, new: str) -> None:
    """Rename a player on the sheet and at their seat. Undo can't go back past this."""
    with seat.changing() as db:
        before, names = sheet(seat), seat.names
        others = [name for name in (*before.players, *names.values()) if name != old]
        new = spelling(own_name(new), others)
        if new == old:
            return
        if old in names.values() and new in names.values():
            raise ConflictError("name_taken", f"{new} is already here on another phone.")
        sheets.add(db, seat.table, _json(before.renamed(old, new)), keep=1)
        for number, name in names.items():
            if name.casefold() == old.casefold():
                tables.name_seat(db, seat.table, number, new)


def _json(sheet: Sheet) -> str:
    return msgspec.json.encode(sheet).decode()
