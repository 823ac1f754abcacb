"""Which of the library's games a text mentions."""

import sqlite_utils


def titles_in(db: sqlite_utils.Database, text: str, but: str) -> list[str]:
    """The titles that stand in the text, longest first, leaving out the game with that slug."""
    rows = db.execute(
        "SELECT title FROM games WHERE slug != ? AND instr(lower(?), lower(title))"
        " ORDER BY length(title) DESC",
        [but, text],
    )
    return [title for (title,) in rows]
