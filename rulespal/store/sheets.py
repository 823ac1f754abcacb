"""Score sheets, each kept with the versions before it."""

from sqlite_utils import Database

VERSIONS_KEPT = 30


def latest(db: Database, table: str) -> tuple[int, str]:
    """The sheet's version and its JSON; version 0 is the blank sheet."""
    sql = "SELECT number, sheet FROM sheets WHERE table_id = ? ORDER BY number DESC LIMIT 1"
    number, sheet = db.execute(sql, [table]).fetchone() or (0, "{}")
    return number, sheet


def has_earlier(db: Database, table: str) -> bool:
    (count,) = db.execute("SELECT count(*) FROM sheets WHERE table_id = ?", [table]).fetchone()
    return bool(count > 1)


def add(db: Database, table: str, sheet: str, *, keep: int = VERSIONS_KEPT) -> None:
    db.execute("INSERT INTO sheets (table_id, sheet) VALUES (?, ?)", [table, sheet])
    db.execute(
        "DELETE FROM sheets WHERE table_id = :table AND number NOT IN"
        " (SELECT number FROM sheets WHERE table_id = :table ORDER BY number DESC LIMIT :keep)",
        {"table": table, "keep": keep},
    )


def remove(db: Database, table: str, version: int) -> None:
    db.execute("DELETE FROM sheets WHERE table_id = ? AND number = ?", [table, version])
