"""The short rulebooks of invented/: "# game", "## section", then "rule | question | ..."."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Rule(NamedTuple):
    text: str
    questions: list[str]


Book = list[tuple[str, list[Rule]]]  # each section's heading and rules


def invented_books() -> Iterator[Book]:
    for path in sorted((Path(__file__).parent / "invented").glob("*.txt")):
        for game in f"\n{path.read_text('utf-8')}".split("\n# ")[1:]:
            sections = (filter(None, part.splitlines()) for part in game.split("\n## ")[1:])
            yield [(heading, list(map(_rule, lines))) for heading, *lines in sections]


def _rule(line: str) -> Rule:
    text, *questions = line.split(" | ")
    return Rule(text, questions)
