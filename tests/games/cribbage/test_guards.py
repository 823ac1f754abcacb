"""Readings that would be confidently wrong, and what the referee does in their place."""

import pytest

from rulespal.games.cribbage import GAME
from rulespal.plugin import Ruling
from tests.games.refereeing import talk


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("Count 25. I had a 6 and a 2, and I laid the 2. Is that allowed?", "legal"),
        ("Count 23 and I played a 3. Bo says I also had an 8. Was my 3 legal?", "legal"),
        ("Count 27, I hold a 2 and a 9. Can I play the 2, or must I say go?", "legal"),
        ("Bo said go at 28 and I have a 3. Can I play it and take 2?", "legal"),
        ("Bo said go at 25 and I have a 5. Can I take my point and keep the 5?", "illegal"),
        ("The count is 26 and I hold a 9. Can I play it and go a bit over?", "illegal"),
        ("Ann thinks leading an ace is bad form. I led an ace. Was my lead legal?", "legal"),
    ],
)
def test_the_ruling_is_on_the_move_that_is_asked_about(message, verdict):
    assert talk(GAME, message).result.verdict == verdict


@pytest.mark.parametrize(
    ("messages", "points"),
    [
        (["Bo maintains that a 9 on a 6 is nothing. He led a 6 and I played a 9. Points?"], 2),
        (["Must a run go 2, 3, 4? The play was 3, 2, 4. What does the 4 peg?"], 3),
        (["Cut: 9. I led a 7, Bo played an 8. He claims a run of 7-8-9. What does he peg?"], 2),
        (["I once played a 4 on a jack. This time Bo led an 8 and I played a 7. Points?"], 2),
        (["Bo led a 6 and I played a 9 rather than a 6. Points?"], 2),
        (["The play was Q, 9, 6, 3, 3. The last 3 makes 31. Points?"], 4),
        (["Bo led a 2 and I played a 4. Points?", "Then he played a 3. What does his 3 get?"], 3),
        (["I played a 5 on Bo's 5. Points?", "There was a 5 before those, so it went 5, 5, 5."], 8),
    ],
)
def test_a_card_that_is_only_mentioned_is_not_laid(messages, points):
    assert talk(GAME, *messages).result.value == points


@pytest.mark.parametrize(
    ("message", "points"),
    [
        ("The cut was a 9. The play went 2, 5, 3, 4. What does the 4 peg?", 4),
        ("After the pegging I laid down 2, 3, 4, 4 with a king cut. Score?", 10),
        ("Rules q: 9, 2, then I play a 4. Points?", 2),
        ("Hand 2, 4, 8, 8, cut Q. Neighbour A says 2 and Neighbour B says 4. Score?", 2),
    ],
)
def test_the_phase_and_the_cards_do_not_come_from_stray_words(message, points):
    assert talk(GAME, message).result.value == points


@pytest.mark.parametrize(
    "question",
    [
        "What does each of us peg?",
        "What did Bo score and what did I score?",
        "How many for Bo, how many for me?",
    ],
)
def test_every_player_gets_points_when_each_is_asked_about(question):
    ruling = talk(GAME, f"Bo led a 6, I played a 9, Bo played a 9. {question}").result
    assert ruling.points == {"Bo": 2, "me": 2}


@pytest.mark.parametrize(
    ("message", "asked"),
    [
        ("The play went J, 9, 8, 6. What does the 6 peg?", "Was there a go before the 6"),
        ("Several cards were played, then Bo played a 6 and I played a 9. Points?", "the count"),
        ("I had 4, 4, 7 and one more card, and the cut was a 9. Score?", "Which four cards"),
        ("My hand or my crib was 2H 6H 8H QH, cut 4S. Score?", "Is this the crib?"),
        ("Bo led a 2 and I played the fourth 2. Points?", "“2”"),
        ("I think it went 2, 3 and then a 4 or a 7. What does the last card peg?", "“4”"),
        ("Two 6s were played, and his started the next count. Does he peg a pair?", "next count"),
        ("Bo led a 4, I played a 2, he played a 3, I played a 9. Is he right about the 3?", "“3”"),
        ("I played a 4 on his 4, but his 4 made 31. Points?", "“31”"),
    ],
)
def test_a_play_or_hand_that_does_not_add_up_is_asked_about(message, asked):
    result = talk(GAME, message).result
    assert not isinstance(result, Ruling)
    assert asked in result.text


def test_the_answer_says_whether_the_count_started_again():
    message = "The play went J, 9, 8, 6. What does the 6 peg?"
    assert talk(GAME, message, "yes").result.value == 0
