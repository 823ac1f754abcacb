"""The given names that are common enough to know without a capital."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

USUAL_PRONOUN = {name: each for each in ("he", "she", "any") for name in _LISTS[each].split()}
PLAIN = frozenset(USUAL_PRONOUN)
WORDLIKE: frozenset[str] = frozenset(_LISTS["wordlike"].split())
