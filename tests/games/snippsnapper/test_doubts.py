"""Messages that are easily misread get the right ruling, or else a question."""

import pytest

from rulespal.games.snippsnapper import GAME
from rulespal.referee.outcome import Question
from tests.games.refereeing import gist, talk


def verdict(*messages):
    return gist(talk(GAME, *messages).result)[0]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Teal 3, Bo put teal 7 and took it back, then I played teal 4. OK?", "legal"),
        ("Bo tried pink 9 on teal 8 but had to withdraw it. Can I play teal 9?", "legal"),
        ("Bo put teal 5 on teal 4 silently and took it back. Can I play teal 6?", "illegal"),
        ("Bo played teal 5 on teal 4 silently and refuses to take it back. OK?", "illegal"),
        ("Teal 4, a power card as teal 5, teal 6. OK?", "legal"),
        ("Teal 4, a power card as teal 9, teal 10. OK?", "illegal"),
        ("Teal 5 follows teal 4, right?", "legal"),
        ("Teal 4 follows teal 5, right?", "illegal"),
        ("Bo put teal 5 on teal 4 and kept quiet. Does it count?", "illegal"),
        ("Teal 4, ⚡ power card, teal 6. OK?", "legal"),
        ("In a power cut I put teal 5 on teal 4. OK?", "legal"),
        ("Can I play teal 5 on teal 4? Last battle ended on pink 9.", "legal"),
        ("Teal 4, teal 5. Bo wanted to play pink 6 but didn't. I played teal 6. OK?", "legal"),
        ("I have pink 2 and teal 5 in my hand. Top is teal 4. Can I play the teal 5?", "legal"),
        ("I played teal 5 on teal 4 but forgot the word. OK?", "illegal"),
        ("I played teal 5 on teal 4 and got the word wrong. Can it stay?", "illegal"),
        ("I put teal 5 on teal 4 as card three and said Snapp. OK?", "illegal"),
        ("Bo has no cards left after his teal 4. Can I still play teal 5?", "illegal"),
        ("Ann and I both played teal 5. She was quicker, so I took mine back. Right?", "legal"),
        ("Bo's teal 5 landed first, but I want to leave mine there. Can I?", "illegal"),
        ("We both played teal 5 in a dead heat. Whose card stays?", "unsettled"),
        ("We are 5 and dealt all cards except the power cards. OK?", "illegal"),
        ("I have 30 points, with teal 16 and pink 2 left in my hand. Score?", "impossible"),
    ],
)
def test_a_verdict_follows_all_that_was_told(message, expected):
    assert verdict(message) == expected


@pytest.mark.parametrize(
    ("message", "points"),
    [
        ("I won 2 battles, 15 and 35, so 50 in total, and have 2 cards left.", 30),
        ("I have 50 points from battles (15 + 35) and 2 cards left.", 30),
        ("I have battle cards worth 15, 35 and 50, and 2 cards left.", 80),
        ("I have 50 points and 2 cards left at 10 each.", 30),
        ("I was dealt 12 cards and have 2 cards left with 50 points.", 30),
        ("I have 50 points and 2 cards left, which are teal 2 and pink 7.", 30),
        ("I have 50 points and 3 cards left: 1 power card and 2 number cards.", 20),
        ("I have 50 points, 2 teal cards and 3 pink cards left.", 0),
        ("I went out. My battle cards including the last one are 5, 15 and 40.", 60),
    ],
)
def test_each_card_counts_once(message, points):
    assert talk(GAME, f"{message} My score?").result.value == points


@pytest.mark.parametrize(
    "message",
    [
        "I won 3 battles worth 15 and 35 and have 2 cards left. Score?",
        "I have 40 points and 2 or 3 cards left. Score?",
        "I have 40 points and 2 cards plus some power cards left. Score?",
        "I have 40 points and 2 cards left. That's 2 cards I couldn't play. Score?",
        "I have 40 points and 2 cards left, and I lost a 30 point battle. Score?",
        "I have 50 points. Left in hand: 5 and 10. Score?",
        "Totals: me 100, Ann 90, Bo hasn't counted. Champion?",
        "Can I play a power card to skip Bo?",
        "I played teal 5 on teal 4 and then drew a card. OK?",
        "I went out with teal 5 on teal 4 and we kept playing. OK?",
        "I put teal 5 on teal 4 as the third card and took the battle card. OK?",
        "I played teal 5 on teal 4 after the game ended. OK?",
        "I played teal 5 on teal 4, and Bo said the word for me. OK?",
        "Ann said Snurre and Bo completed the spell. Who gets the battle card?",
        "Ann and Bo both played the fifth card. Ann was quicker but silent. Who wins?",
        "I won the first battle, Ann won the second. Can I start the third?",
    ],
)
def test_a_doubtful_reading_gets_a_question(message):
    assert isinstance(talk(GAME, message).result, Question)


def test_a_withdrawn_word_does_not_win_the_battle():
    message = (
        "Ann laid the fifth card but said Snurre and withdrew it. "
        "Bo then played it with Korintibus. Who takes the battle?"
    )
    assert talk(GAME, message).result.winners == ("Bo",)


def test_a_score_sheet_is_taken_to_include_the_card_on_the_table():
    outcome = talk(GAME, "player | battle cards | cards left\nAnn | 65 | 0\nBo | 45 | 2\nScores?")
    assert gist(outcome.result) == ("scored", {"ann": 65, "bo": 25}, set())
    assert any("from the table" in each for each in outcome.assumed)


@pytest.mark.parametrize(
    "message",
    [
        "999999999 power cards, OK?",
        "Teal 4, then 999999999 power cards. Who wins the battle?",
        "I have 999999999 battle cards worth 10 each and 2 cards left. Score?",
        "I have 40 points and 999999999 power cards left. Score?",
    ],
)
def test_a_huge_count_gets_a_question(message):
    assert isinstance(talk(GAME, message).result, Question)
