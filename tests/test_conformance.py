"""Every registered game conforms, and the suite finds each kind of fault in one that doesn't."""

import itertools
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from rulespal.conformance import problems
from rulespal.plugin import OpenPoint, Reading, Situation, Standing, decided
from rulespal.referee import registry

EXAMPLE = Path(__file__).parent.parent / "examples" / "pig"


@pytest.mark.parametrize("entry", registry.registered(), ids=lambda entry: entry.name)
def test_a_registered_game_conforms(entry):
    assert problems(registry.load(entry)) == []


@pytest.fixture
def pig(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    return __import__("rulespal_pig")


def test_the_tutorials_game_conforms(pig):
    assert problems(pig.GAME) == []


class Untold(Situation, frozen=True):
    title = "Says nothing"

    def describe(self):
        return ""


class Weighty(Situation, frozen=True):
    title = "Weigh the die"

    grams: float = 0

    def describe(self):
        return "A die."


def ruling_by(pig, rule):
    return {"rules": {pig.Turn: rule}}


def so(situation, doubts):
    return decided("So.", rule="turn")


def changing():
    calls = itertools.count()
    return lambda turn, doubts: decided(f"Call {next(calls)}.", rule="turn")


FAULTS = {
    "lacks a proper standing": lambda pig: {"standing": None},
    "open-floor must be both": lambda pig: {"open_points": ()},
    "needs two or more readings": lambda pig: {
        "open_points": (OpenPoint("open-floor", "Well?", (Reading("counts", "It counts."),)),)
    },
    "no samples": lambda pig: {"samples": ()},
    "gets no ruling": lambda pig: {"samples": ("Who starts?",)},
    "cites 'nowhere'": lambda pig: ruling_by(
        pig, lambda turn, doubts: structs.replace(pig.score(turn, doubts), rule="nowhere")
    ),
    "raised IndexError": lambda pig: ruling_by(
        pig, lambda turn, doubts: decided(f"{turn.rolls[0]}.", rule="turn")
    ),
    "has no text": lambda pig: ruling_by(pig, lambda turn, doubts: decided("", rule="turn")),
    "not the same the second time": lambda pig: ruling_by(pig, changing()),
    "describe() says nothing": lambda pig: {"rules": {pig.Turn: pig.score, Untold: so}},
    "field can't hold": lambda pig: {"rules": {pig.Turn: pig.score, Weighty: so}},
    "raised ZeroDivisionError": lambda pig: {
        "read": lambda story: 1 / (len(story.all("number")) - 2) and pig.read(story)
    },
    "the standing needs": lambda pig: {"standing": lambda table: Standing("Play on.", "nowhere")},
    "not on the sheet": lambda pig: {
        "standing": lambda table: Standing("Zed wins.", "winning", True, ("Zed",))
    },
}


@pytest.mark.parametrize("finding", FAULTS)
def test_a_fault_is_found(pig, finding):
    assert finding in "\n".join(problems(replace(pig.GAME, **FAULTS[finding](pig))))


def test_a_rulebook_with_an_id_used_twice_is_found(pig, tmp_path):
    rules = (pig.GAME.rulebook / "rules.md").read_text().replace("#pig-out", "#turn")
    (tmp_path / "rules.md").write_text(rules)
    (problem,) = problems(replace(pig.GAME, rulebook=tmp_path))
    assert "the id turn is used twice" in problem


def test_the_command_fails_for_a_game_that_is_not_installed():
    command = [sys.executable, "-m", "rulespal.conformance", "no-such-game"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, run.stdout.split(":")[0]) == (1, "no-such-game")
