"""Finds the installed referees."""

import logging
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points

from rulespal.referee.game import Game

ENTRY_POINT = "rulespal.games"

log = logging.getLogger(__name__)


@cache
def referees() -> Mapping[str, Game]:
    """Every referee that loads, by slug. A broken one is reported and skipped."""
    found: dict[str, Game] = {}
    for entry in entry_points(group=ENTRY_POINT):
        try:
            game: Game = entry.load()
            found[game.slug] = game
        except Exception as error:
            log.warning("The referee %s was skipped: %s", entry.name, error)
    return found
