"""Tables, their seats, and what they have agreed on."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

_NOW = "CAST(strftime('%s', 'now') AS INTEGER)"


class TableRow(NamedTuple):
    revision: int
    updated: int


def add(db: Database, table: str, game: str) -> None:
    db.execute(f"INSERT INTO tables (id, game, updated) VALUES (?, ?, {_NOW})", [table, game])


def find(db: Database, table: str, game: str) -> TableRow | None:
    sql = "SELECT revision, updated FROM tables WHERE id = ? AND game = ?"
    row = db.execute(sql, [table, game]).fetchone()
    return TableRow(*row) if row else None


def touch(db: Database, table: str) -> bool:
    """Note a change to the table. False if there is no such table."""
    sql = f"UPDATE tables SET revision = revision + 1, updated = {_NOW} WHERE id = ?"
    return bool(db.execute(sql, [table]).rowcount)


def remove(db: Database, table: str) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", [table])


def remove_idle(db: Database, seconds: int, most: int) -> int:
    """Remove up to `most` of the tables that have not changed for so long, and say how many."""
    idle = f"SELECT id FROM tables WHERE updated <= {_NOW} - ? LIMIT ?"
    return int(db.execute(f"DELETE FROM tables WHERE id IN ({idle})", [seconds, most]).rowcount)


def seats(db: Database, table: str) -> dict[int, str]:
    """Each seat's name, by its number."""
    sql = "SELECT number, name FROM seats WHERE table_id = ? ORDER BY number"
    return dict(db.execute(sql, [table]).fetchall())


def add_seat(db: Database, table: str, seat: int, name: str) -> None:
    db.execute("INSERT INTO seats (table_id, number, name) VALUES (?, ?, ?)", [table, seat, name])


def name_seat(db: Database, table: str, seat: int, name: str) -> None:
    db.execute("UPDATE seats SET name = ? WHERE table_id = ? AND number = ?", [name, table, seat])


def house_rules(db: Database, table: str) -> dict[str, str]:
    sql = "SELECT point, reading FROM house_rules WHERE table_id = ?"
    return dict(db.execute(sql, [table]).fetchall())


def adopt(db: Database, table: str, point: str, reading: str) -> None:
    sql = "INSERT OR REPLACE INTO house_rules (table_id, point, reading) VALUES (?, ?, ?)"
    db.execute(sql, [table, point, reading])


def drop(db: Database, table: str, point: str) -> None:
    db.execute("DELETE FROM house_rules WHERE table_id = ? AND point = ?", [table, point])


def left_out(db: Database, table: str) -> frozenset[str]:
    rows = db.execute("SELECT document FROM documents_left_out WHERE table_id = ?", [table])
    return frozenset(document for (document,) in rows)


def leave_out(db: Database, table: str, documents: Iterable[str]) -> None:
    db.execute("DELETE FROM documents_left_out WHERE table_id = ?", [table])
    for document in documents:
        sql = "INSERT INTO documents_left_out (table_id, document) VALUES (?, ?)"
        db.execute(sql, [table, document])
