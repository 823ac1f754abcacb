"""The protocol that a game's referee follows."""

from pathlib import Path
from typing import Protocol

from rulespal.referee.situation import Situation
from rulespal.referee.table import OpenPoint, Standing, Table


class Game(Protocol):
    """A referee, registered under the `rulespal.games` entry point."""

    slug: str
    rulebook: Path  # the folder with rules.md, and perhaps notes.toml and cover.svg
    situations: tuple[type[Situation], ...]
    open_points: tuple[OpenPoint, ...]
    samples: tuple[str, ...]  # situations to offer in an empty chat

    def standing(self, table: Table) -> Standing:
        """What the table's score sheet amounts to."""
