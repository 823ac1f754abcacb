"""Messages that wait for the owner, and their tables' feedback. Write inside a transaction."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

_WAITING = "(unsure OR unhelpful OR picked IS NOT NULL) AND NOT dismissed AND lesson IS NULL"
_LARGEST = 2**63 - 1


class QuestionRow(NamedTuple):
    """Every asking of one wording. The message and reply are those of the latest."""

    number: int
    game: str
    message: str
    earlier: str | None  # the same writer's message before it
    reply: str
    asked: int
    unhelpful: int
    picks: str  # JSON: a list of citations


def add(db: Database, reply_id: str, game: str, wording: str) -> None:
    db.execute(
        "INSERT OR IGNORE INTO open_questions (exchange, game, wording, unsure)"
        " SELECT number, ?, ?, kind = 'unsure' FROM exchanges WHERE id = ?",
        [game, wording, reply_id],
    )


def set_feedback(db: Database, number: int, unhelpful: bool, picked: str | None) -> None:
    """Fresh feedback puts a question before the owner again."""
    db.execute(
        "UPDATE open_questions SET unhelpful = ?, picked = ? WHERE exchange = ?",
        [unhelpful, picked, number],
    )
    if unhelpful or picked:
        db.execute(
            "UPDATE open_questions SET dismissed = 0, lesson = NULL WHERE exchange = ?", [number]
        )


def feedback(db: Database, numbers: Sequence[int]) -> list[tuple[int, int, str | None]]:
    """The number, the mark and the pick of each of these exchanges that has either."""
    return db.execute(
        "SELECT exchange, unhelpful, picked FROM open_questions"
        f" WHERE exchange IN ({', '.join('?' * len(numbers))})"
        " AND (unhelpful OR picked IS NOT NULL)",
        numbers,
    ).fetchall()


def subject(db: Database, number: int) -> tuple[str, str] | None:
    """A question's game and wording."""
    query = "SELECT game, wording FROM open_questions WHERE exchange = ?"
    row: tuple[str, str] | None = db.execute(query, [min(max(number, 0), _LARGEST)]).fetchone()
    return row


def waiting(
    db: Database, game: str | None, wording: str | None, most: int, skip: int = 0
) -> list[QuestionRow]:
    """Those with the most feedback first, then the most asked, then the latest."""
    rows = db.execute(
        f"""
        WITH listed AS (
            SELECT max(exchange) AS latest, game, count(*) AS asked, sum(unhelpful) AS marks,
                   sum(unhelpful OR picked IS NOT NULL) AS voices, group_concat(picked) AS picks
            FROM open_questions
            WHERE {_WAITING} AND game = coalesce(?, game) AND wording = coalesce(?, wording)
            GROUP BY game, wording
            ORDER BY voices DESC, asked DESC, latest DESC LIMIT ? OFFSET ?
        )
        SELECT latest, game, message,
               (SELECT message FROM exchanges AS earlier
                WHERE (table_id, seat) = (exchanges.table_id, exchanges.seat) AND number < latest
                ORDER BY number DESC LIMIT 1),
               reply, asked, marks, '[' || coalesce(picks, '') || ']'
        FROM listed JOIN exchanges ON number = latest
        ORDER BY voices DESC, asked DESC, latest DESC
        """,
        [game, wording, most, min(skip, _LARGEST)],
    )
    return [QuestionRow(*row) for row in rows]


def dismiss(db: Database, game: str, wording: str) -> None:
    db.execute(
        f"UPDATE open_questions SET dismissed = 1 WHERE game = ? AND wording = ? AND {_WAITING}",
        [game, wording],
    )


def close(db: Database, game: str, wording: str, lesson: int) -> None:
    """Take a question off the list for as long as the lesson stands."""
    db.execute(
        f"UPDATE open_questions SET lesson = ? WHERE game = ? AND wording = ? AND {_WAITING}",
        [lesson, game, wording],
    )


def hand_over(db: Database, old_lesson: int, new_lesson: int) -> None:
    db.execute("UPDATE open_questions SET lesson = ? WHERE lesson = ?", [new_lesson, old_lesson])
