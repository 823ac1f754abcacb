"""How much the LLM has been used today. Write inside a transaction."""

from sqlite_utils import Database


def calls_on(db: Database, day: int) -> int:
    return int(db.execute("SELECT calls * (day = ?) FROM llm_use", [day]).fetchone()[0])


def count_call(db: Database, day: int) -> None:
    db.execute("UPDATE llm_use SET calls = calls * (day = ?) + 1, day = ?", [day, day])


def rests_until(db: Database) -> int:
    return int(db.execute("SELECT rests_until FROM llm_use").fetchone()[0])


def rest(db: Database, until: int) -> None:
    db.execute("UPDATE llm_use SET rests_until = ?", [until])
