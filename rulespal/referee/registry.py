"""Finds the installed referees, and keeps one that is broken from breaking anything else."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import TypeVar

from rulespal.errors import BadInputError, UnavailableError
from rulespal.referee.doubts import Doubts, ForkError
from rulespal.referee.game import Game
from rulespal.referee.reading.story import Story
from rulespal.referee.reading.vocabulary import Vocabulary
from rulespal.referee.ruling import Ruling
from rulespal.referee.situation import Situation
from rulespal.referee.table import Standing, Table

T = TypeVar("T")

ENTRY_POINT = "rulespal.games"

_PARTS = {
    "slug": str,
    "rulebook": Path,
    "vocabulary": Vocabulary,
    "open_points": tuple,
    "samples": tuple,
    "situations": tuple,
}
_METHODS = ("read", "rule", "standing")

log = logging.getLogger(__name__)


@cache
def referees() -> Mapping[str, Game]:
    """Every referee that loads, by slug. A broken one is reported and skipped."""
    found: dict[str, Game] = {}
    for entry in registered():
        try:
            if entry.name in found:
                raise _broken("another referee has its slug")
            found[entry.name] = _Guarded(load(entry))
        except (Exception, SystemExit) as error:
            log.warning("The referee %s (%s) was skipped: %s", entry.name, entry.value, error)
    return found


def registered() -> list[EntryPoint]:
    """RulesPal's own referees come first, so that no other can take their slugs."""
    entries = entry_points(group=ENTRY_POINT)
    return sorted(entries, key=lambda each: (not _is_bundled(each), each.name, each.value))


def _is_bundled(entry: EntryPoint) -> bool:
    return entry.module.startswith("rulespal.")


def load(entry: EntryPoint) -> Game:
    """The game behind an entry point, unguarded. Raises if it can't be used."""
    game: Game = entry.load()
    check(game)
    if game.slug != entry.name:
        raise _broken(f"its slug, {game.slug}, is not the name of its entry point")
    if not _is_bundled(entry):  # ours are tested, and reading their words would slow every start
        game.vocabulary.match(["game"], 0)
    return game


def check(game: Game) -> None:
    """Raise unless the game has each part of the protocol, and a rulebook that it can cite."""
    lacking = [
        part for part, kind in _PARTS.items() if not isinstance(getattr(game, part, 0), kind)
    ]
    lacking += [method for method in _METHODS if not callable(getattr(game, method, None))]
    if lacking:
        raise _broken(f"it lacks a proper {', '.join(lacking)}")
    kinds = game.situations
    if not kinds or not all(isinstance(k, type) and issubclass(k, Situation) for k in kinds):
        raise _broken("its situations must be one or more subclasses of Situation")
    if untitled := [kind.__name__ for kind in kinds if not hasattr(kind, "title")]:
        raise _broken(f"{untitled[0]} has no title")
    rules = (game.rulebook / "rules.md").read_text("utf-8")
    if "{#" not in rules:
        raise _broken("no rule in its rules.md has an {#id}")
    if absent := [point.id for point in game.open_points if f"{{#{point.id}}}" not in rules]:
        raise _broken(f"the open point {absent[0]} is not in its rules.md")


def _broken(cause: str) -> BadInputError:
    return BadInputError("bad_referee", f"{cause}.")


class _Guarded:
    """A game whose faults are logged, and cost no more than the reply in which they arise."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.slug, self.rulebook, self.situations = game.slug, game.rulebook, game.situations
        self.open_points, self.samples = game.open_points, game.samples
        self.vocabulary = replace(game.vocabulary, shorthand=self._shorthand)

    def _report(self, doing: str) -> None:
        log.exception("The referee %s failed while %s", self.slug, doing)

    def _shorthand(self, text: str) -> str:
        try:
            return _checked(self._game.vocabulary.shorthand(text), str)
        except Exception:
            self._report("reading")
            return ""

    def read(self, story: Story, /) -> Situation | None:
        try:
            situation = self._game.read(story)
            return None if situation is None else _checked(situation, Situation)
        except Exception:
            self._report("reading")
            return None

    def rule(self, situation: Situation, doubts: Doubts, /) -> Ruling:
        try:
            if not doubts.chosen:  # the reply will need these too
                _checked(situation.describe(), str)
                situation.picture()
            return _checked(self._game.rule(situation, doubts), Ruling)
        except ForkError:
            raise
        except Exception:
            self._report("ruling")
            text = "This game's referee failed on that situation. The server's log has the cause."
            raise UnavailableError("referee_failed", text) from None

    def standing(self, table: Table, /) -> Standing:
        try:
            return _checked(self._game.standing(table), Standing)
        except Exception:
            self._report("adding up the score sheet")
            return Standing("This game's referee couldn't add up the score sheet.", "")


def _checked(returned: T, kind: type) -> T:
    if not isinstance(returned, kind):
        raise TypeError(f"expected a {kind.__name__}, and got {returned!r}")
    return returned
