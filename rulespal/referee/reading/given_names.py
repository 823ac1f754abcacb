"""The given names that are common enough to know without a capital."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

PLAIN: frozenset[str] = frozenset(_LISTS["plain"].split())
WORDLIKE: frozenset[str] = frozenset(_LISTS["wordlike"].split())
