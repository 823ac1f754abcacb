"""The protocol that a game's referee follows, and the usual way to meet it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from rulespal.referee.doubts import Doubts
from rulespal.referee.reading.story import Story
from rulespal.referee.reading.vocabulary import Vocabulary
from rulespal.referee.ruling import Ruling
from rulespal.referee.situation import Situation
from rulespal.referee.table import OpenPoint, Standing, Table


class Game(Protocol):
    """A referee, registered under the `rulespal.games` entry point."""

    slug: str
    rulebook: Path  # the folder with rules.md, and perhaps notes.toml and cover.svg
    vocabulary: Vocabulary
    open_points: tuple[OpenPoint, ...]
    samples: tuple[str, ...]  # situations to offer in an empty chat

    @property
    def situations(self) -> tuple[type[Situation], ...]:
        """The kinds of situation that it rules on."""

    def read(self, story: Story, /) -> Situation | None:
        """The situation that the story describes, with each number that it took marked `used`."""

    def rule(self, situation: Situation, doubts: Doubts, /) -> Ruling:
        """Apply the rules. This is a pure function, and may be run once for each possibility."""

    def standing(self, table: Table, /) -> Standing:
        """What the table's score sheet amounts to."""


@dataclass(kw_only=True)
class Referee:
    """A `Game` made of plain functions: one rule for each kind of situation."""

    slug: str
    rulebook: Path
    vocabulary: Vocabulary
    read: Callable[[Story], Situation | None]
    rules: Mapping[type[Situation], Callable[[Any, Doubts], Ruling]]
    standing: Callable[[Table], Standing]
    open_points: tuple[OpenPoint, ...] = ()
    samples: tuple[str, ...] = ()

    @property
    def situations(self) -> tuple[type[Situation], ...]:
        return tuple(self.rules)

    def rule(self, situation: Situation, doubts: Doubts, /) -> Ruling:
        return self.rules[type(situation)](situation, doubts)
