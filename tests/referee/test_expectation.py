from dataclasses import replace

import pytest

from rulespal.games import nom_nom
from rulespal.referee.outcome import Question
from rulespal.referee.reading.expectation import FILE_NAME
from rulespal.referee.reading.vocabulary import Vocabulary
from tests.games.refereeing import talk

MESSAGE = "I hold a 4, a 6 and a 9 at the moment. What is my hand worth, please?"


def game_that_expects(folder, verdict):
    words = folder / "words.toml"
    words.write_bytes(nom_nom.GAME.vocabulary.path.read_bytes())
    other = "legal" if verdict == "scored" else "scored"
    model = (
        f'{{"verdicts": ["{verdict}", "{other}"], "base": [0, 0], "weights": {{"hand": [1, -1]}}}}'
    )
    (folder / FILE_NAME).write_text(model, "utf-8")
    return replace(nom_nom.GAME, vocabulary=Vocabulary(words))


def test_an_expected_verdict_is_given(tmp_path):
    assert talk(game_that_expects(tmp_path, "scored"), MESSAGE).result.value == 19


def test_a_surprising_verdict_waits_for_a_yes_and_is_then_the_computed_one(tmp_path):
    game = game_that_expects(tmp_path, "legal")
    asked = talk(game, MESSAGE)
    assert isinstance(asked.result, Question)
    assert asked.understood == "A hand of 4, 6 and 9."
    assert talk(game, MESSAGE, "yes").result.value == 19


@pytest.mark.parametrize("reply", ["no", "No."])
def test_a_reading_that_is_disowned_is_not_ruled_on(tmp_path, reply):
    result = talk(game_that_expects(tmp_path, "legal"), MESSAGE, reply).result
    assert isinstance(result, Question)
    assert "again" in result.text
