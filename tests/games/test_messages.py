"""The reader on model-written, model-labelled messages. docs/referee.md says how they were made.

A case's `known` records that the reader still misses it or gets it wrong. Such a case may get
better, and none may get worse.
"""

import json
from pathlib import Path

import pytest

from rulespal.referee.registry import referees
from rulespal.referee.ruling import Ruling
from tests.games.refereeing import talk

FILES = sorted(Path(__file__).with_name("messages").glob("*.jsonl"))
WORST_FIRST = ("wrong", "missed", "right")


def gains(points):
    return {player.casefold(): gain for player, gain in (points or {}).items() if gain}


def mark(case):
    expect = case["expect"]
    outcome = talk(referees()[case["game"]], *case["turns"])
    ruling = outcome.result if outcome else None
    if not isinstance(ruling, Ruling):
        return "right" if ruling and expect["verdict"] == "clarify" else "missed"
    if ruling.verdict != expect["verdict"]:
        return "wrong"
    if "value" in expect:
        found, agrees = ruling.value, ruling.value == expect["value"]
    elif "points" in expect:
        found, agrees = ruling.points, gains(ruling.points) == gains(expect["points"])
    elif "winners" in expect:
        found = ruling.winners
        agrees = set(map(str.casefold, found or ())) == set(map(str.casefold, expect["winners"]))
    else:
        return "right"
    return "missed" if found is None else "right" if agrees else "wrong"


def batch(path):
    """The practice batches are long, and wait for the slow tests."""
    marks = [pytest.mark.slow] if path.stem.startswith("practice") else []
    return pytest.param(path, id=path.stem, marks=marks)


@pytest.mark.parametrize("path", list(map(batch, FILES)))
def test_no_message_is_read_worse_than_before(path):
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    worse = [
        (case["id"], found, case["turns"])
        for case in cases
        if WORST_FIRST.index(found := mark(case)) < WORST_FIRST.index(case.get("known", "right"))
    ]
    assert cases
    assert worse == []
