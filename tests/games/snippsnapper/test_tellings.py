"""Roundabout ways of telling a situation, each with the ruling that it should get."""

import pytest

from rulespal.games.snippsnapper import GAME
from tests.games.refereeing import talk


def ruling_on(message):
    return talk(GAME, *message.split(" // ")).result


@pytest.mark.parametrize(
    "message",
    [
        "Bo tucked the battle card at the bottom of the deck after the spell fizzled. Fine?",
        "Ann keeps rearranging. She has arranged her hand by colour. May she?",
        "I won with teal 9 and Korintibus, then opened the next battle with pink 3, Snipp. OK?",
        "After Snipp, Snapp and Snurre, Bo laid a joker and said Basserulle. Is that allowed?",
        "I laid teal 6 as the third card, saying Snurre. OK? // The top card was teal 5",
        "I laid teal 6 on teal 4. OK? // There was a joker in between",
        "Bo laid teal 1 on teal 13. Ann says 13 is the end. Who is right?",
        "Just five tonight. May we use four colours?",
        "Can 8 of us use four colours? // Three left for bed, so five",
    ],
)
def test_it_is_allowed(message):
    assert ruling_on(message).verdict == "legal"


@pytest.mark.parametrize(
    "message",
    [
        "The spell broke after my card and I skipped the penalty. OK?",
        "The spell fizzled and Bo left the monster on top of the battle deck. Is that right?",
        "Bo chose his favourite monster out of the battle deck. Can he?",
        "Ann cleared her hand with teal 4. May Bo still add teal 5?",
        "The spell broke on my card. Can I have Ann do the forfeit?",
        "Can we just shuffle the playing cards for the next game?",
        "Bo slapped down two cards at once. Is that allowed?",
        "Ann won the battle. Bo hurried and laid the first card of the next. Allowed?",
    ],
)
def test_it_is_not_allowed(message):
    assert ruling_on(message).verdict == "illegal"


@pytest.mark.parametrize(
    ("message", "score"),
    [
        ("I won two monsters, one worth 15 and one worth 25, and hold 1 card. Score?", 30),
        ("I have 45 in monsters and 2 cards. Score? // And if I had laid one more?", 35),
        ("The spell failed on my card, a 25 monster. How many points do I get?", 0),
        ("I have a 5 monster and 2 cards left. Score?", -15),
        ("I have 35 in monsters and one card left, which is a 12. Score?", 25),
        ("Bo has 45 in monsters and 2 cards left, and writes 43. What is his score?", 25),
        ("2 monsters at 25 each, 1 card in hand. Where does that put me?", 40),
    ],
)
def test_one_players_score(message, score):
    assert ruling_on(message).value == score


def test_the_rest_share_a_count():
    message = (
        "Ann is out, 30 including the table card. The others hold 1 card each. "
        "Bo won 20 and Cy won 40. Scores?"
    )
    assert ruling_on(message).points == {"Ann": 30, "Bo": 10, "Cy": 30}


@pytest.mark.parametrize(
    "news",
    ["Ann never deducted her 2 cards", "add 20 to Bo", "I forgot a 25 point monster of Bo's"],
)
def test_something_overlooked_changes_a_total(news):
    assert ruling_on(f"Totals: Ann 90, Bo 75. Champion? // {news}").winners == ("Bo",)


@pytest.mark.parametrize(
    ("message", "number"),
    [
        ("teal 4, teal 5, joker. What number do we need?", 7),
        ("Bo opened with teal 12. What number will the fourth card be?", 2),
        ("Bo opened with teal 6. Which number goes with Korintibus?", 10),
    ],
)
def test_the_number_of_a_card_to_come(message, number):
    assert ruling_on(message).value == number


def test_figures_in_turn_go_to_their_players():
    message = "Bo and Cy hold 1 card each, and won 15 and 40 respectively. Scores?"
    assert ruling_on(message).points == {"Bo": 5, "Cy": 30}
