import pytest

from rulespal.lookup.turns import context, leaning, questions


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("and with 3 of us?", "leans"),
        ("what about crows", "leans"),
        ("even at dusk?", "leans"),
        ("7?", "leans"),
        ("why?", "leans"),
        ("can I block it", "leans"),
        ("and who starts the game?", "perhaps"),
        ("who starts the game?", "alone"),
        ("tiebreaker?", "alone"),
        ("If I plant a sapling beside the river, does a storm flood it?", "alone"),
    ],
)
def test_whether_a_message_leans_on_the_last(message, expected):
    assert leaning(message) == expected


def test_a_second_follow_up_keeps_the_subject():
    earlier = ["who starts", "how many seeds each?", "and with 2?"]
    assert context(earlier) == "how many seeds each? and with 2?"
    assert context(earlier[:2]) == "how many seeds each?"


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        ("Who starts? How do I win?", ["Who starts?", "How do I win?"]),
        ("who starts and how many seeds do we get", ["who starts", "how many seeds do we get"]),
    ],
)
def test_two_questions_are_told_apart(message, parts):
    assert questions(message) == parts


@pytest.mark.parametrize(
    "message",
    [
        "Can I plant and harvest in one turn?",
        "Do crows eat cider? Or do they only eat apples?",
        "Do crows eat cider? My brother says so.",
        "I planted twice. Is that allowed?",
        "Two saplings in one turn? Is that allowed?",
    ],
)
def test_one_question_stays_whole(message):
    assert questions(message) == [message]
