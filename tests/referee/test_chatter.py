import pytest

from rulespal.referee.registry import referees
from tests.games.refereeing import talk

HAND = "My hand is 4, 6 and 9. What is it worth?"


@pytest.mark.parametrize(
    "message",
    [
        f"The taxi is due in 12 so hurry. {HAND}",
        f"My neighbour is 91 and never gives up. {HAND}",
        f"{HAND} We're on floor 8 of the hospital.",
    ],
)
def test_a_number_in_small_talk_is_no_card(message):
    assert talk(referees()["nom-nom"], message).result.value == 19


def test_a_number_that_was_set_aside_is_listed():
    outcome = talk(referees()["nom-nom"], f"My neighbour is 91 and never gives up. {HAND}")
    assert "The “91” is small talk, and no part of the game." in outcome.assumed


def test_ages_stay_where_the_youngest_starts():
    message = "First game of the night. I'm 35. Ann is 8. Bo is 12. Who starts?"
    assert talk(referees()["snippsnapper"], message).result.text.startswith("Ann starts")


def test_a_fact_in_everyday_words_stays():
    outcome = talk(referees()["nom-nom"], "I called with 9. Ann has 4. Bo has 12. Points?")
    assert outcome.result.points == {"me": -1, "Ann": 1, "Bo": 0}


def test_an_age_is_not_added_to_a_score():
    message = "I'm 35. I have 40 points and 2 cards left. Score?"
    assert talk(referees()["snippsnapper"], message).result.value == 20
