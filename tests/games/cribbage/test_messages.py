"""The reader on model-written, model-labelled messages. docs/cribbage.md says how they were made.

A case's `known` records that the reader still misses it or gets it wrong. Such a case may get
better, and none may get worse.
"""

import json
import re
from pathlib import Path

import pytest

from rulespal.games.cribbage import GAME
from rulespal.plugin import Ruling
from tests.games.refereeing import talk
from tests.games.test_messages import WORST_FIRST, mark

FOLDER = Path(__file__).with_name("messages")


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_no_message_is_read_worse_than_before(path):
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    worse = [
        (found, case["turns"])
        for case in cases
        if WORST_FIRST.index(found := mark(case)) < WORST_FIRST.index(case.get("known", "right"))
    ]
    assert cases
    assert worse == []


@pytest.mark.parametrize("question", (FOLDER / "rules-questions.txt").read_text().splitlines())
def test_a_general_question_is_left_to_the_lookup(question):
    outcome = talk(GAME, question)
    assert outcome is None or outcome.general


def test_every_example_in_the_manual_gets_a_ruling():
    manual = (Path(__file__).parents[3] / "docs" / "cribbage.md").read_text("utf-8")
    examples = re.findall(r"\| `(.+)` \|", manual)
    assert len(examples) == 10
    assert [each for each in examples if not isinstance(talk(GAME, each).result, Ruling)] == []
