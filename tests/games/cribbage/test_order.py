"""Plays that are told out of order, in part, or with players who have only a letter."""

import pytest

from rulespal.games.cribbage import GAME
from rulespal.plugin import Ruling
from tests.games.refereeing import talk


@pytest.mark.parametrize(
    ("message", "points"),
    [
        ("I put a 6 on the end of 2, 7, 8. What do I peg?", 3),
        ("Tom laid the 5 at the end of K, 3, 4, 5. What does he score?", 3),
        ("She put the 9 on the end of 2, 3, 9. Points?", 2),
        ("2, 3, 4 had been played and she put on a 3. Does she get a run?", 0),
        ("We made 31 with K, 9, 7, 5. He then led a 5. Does he get a pair?", 0),
        ("The play opened with a queen, then three successive 3s. Points for the last one?", 6),
        ("Ann led a 9 and the computer matched it. What does it peg?", 2),
        ("The play was Q, J, K. Never mind who gets the go, what is the king worth?", 3),
        ("Can a run be in any order? We played 9, 7, 8. What does the 8 peg?", 3),
    ],
)
def test_each_card_takes_its_place_in_the_play(message, points):
    assert talk(GAME, message).result.value == points


@pytest.mark.parametrize(
    "message",
    [
        "We played 3, 4, 5 and a king in some order. What did the last card peg?",
        "Most recent first: 6, 5, 4, 9. What does the 6 peg?",
        "I played a 4. Before that he had played a 3. What do I peg?",
        "I can't remember the earlier cards, but the count was 22 and I laid a 3. Any points?",
        "The play went K, 5, 8 and that made 31. What does the 8 peg?",
        "The play went 5D, 6C, 5D. Points?",
        "He led a 7. I nearly played a 2 but chose an 8. What do I peg?",
        "Play went J, K, Q. We'll deal with the go later. What does the queen score?",
    ],
)
def test_a_play_in_doubt_gets_a_question(message):
    assert not isinstance(talk(GAME, message).result, Ruling)


def test_telling_the_order_settles_the_doubt():
    first = "We played 4, 5, 6, 9 in some order. What did the last card peg?"
    assert talk(GAME, first, "It went 9, 4, 6, 5").result.value == 3


def test_lettered_players_get_their_own_points():
    ruling = talk(GAME, "A leads a 4, B pairs it, A plays a 7. What does each peg?").result
    assert ruling.points == {"Player A": 2, "Player B": 2}
