"""Loads the games' scenario files.

Each table of a `scenarios.toml` is one scenario, titled with a sentence. It has a `situation` as
plain data, in which "?" means not known; any `house_rules`, or `answers` to the referee's
questions; and what to `expect`.
"""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from rulespal.referee.consult import situation_from
from rulespal.referee.doubts import weigh
from rulespal.referee.registry import referees

FOLDERS = ("nom_nom", "snack_attack", "snippsnapper")


@dataclass(frozen=True)
class Scenario:
    slug: str
    title: str
    situation: dict
    expect: dict
    house_rules: dict = field(default_factory=dict)
    answers: dict = field(default_factory=dict)

    def __str__(self):
        return f"{self.slug}: {self.title}"

    @property
    def typed(self):
        return situation_from(referees()[self.slug], _with_unknowns(self.situation))

    def weigh(self):
        game, situation = referees()[self.slug], self.typed
        return weigh(lambda doubts: game.rule(situation, doubts), self.answers, self.house_rules)


def _with_unknowns(situation):
    return {key: None if value == "?" else value for key, value in situation.items()}


def _load(folder):
    text = (Path(__file__).parent / folder / "scenarios.toml").read_text(encoding="utf-8")
    slug = folder.replace("_", "-")
    return [Scenario(slug, title, **rest) for title, rest in tomllib.loads(text).items()]


SCENARIOS = [scenario for folder in FOLDERS for scenario in _load(folder)]
