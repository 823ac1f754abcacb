"""What is said around the facts: guesses, threats, motives and other dishes change no ruling."""

import pytest

from rulespal.games.snack_attack import GAME
from rulespal.referee.outcome import Question
from tests.games.refereeing import gist, talk

POINTS = {
    "My plate has 6 Snacks and a Spicy, so 7.": {"me": 6},
    "My plate has 6 Snacks, a Spicy and a Nom, 8 cards altogether.": {"me": 6},
    "My plate has 6 Snacks. Mei threatened to sour it but never did.": {"me": 6},
    "My plate has 6 Snacks, and the Nom covers the Sour.": {"me": 0},
    "I have 2 plates with 4 Snacks on each, one of them soured.": {"me": 4},
    "Mei's plate has 5 Snacks, a Spicy, then my Sour.": {"mei": 0},
}


@pytest.mark.parametrize(("account", "points"), POINTS.items())
def test_only_cards_on_a_dish_are_scored(account, points):
    assert gist(talk(GAME, f"{account}\nPoints?").result) == ("scored", points, set())


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("May I Momnisaur the plate Mei claimed? The other plates are free.", "legal"),
        ("Mei played Momnisaur on a plate with Spicy on top. May I add Bitter now?", "unsettled"),
        ("Mei played Rex on a plate with Spicy on top. May I add Bitter now?", "legal"),
        ("The top Flavor is Sweet. A Spicy went on earlier. May I add Bitter?", "legal"),
        ("Mei put Sweet on her plate and Kofi retaliated with Sour. Allowed?", "illegal"),
        ("Kofi says Rex is too strong. May I play it on a free plate?", "legal"),
        ("May I put Spicy on my plate just to ditch it?", "legal"),
        ("Mei could lay a Nom but wants to discard all 3 and draw 3. May she?", "legal"),
        ("Mei had fudge an hour ago and I had candy yesterday. May Mei go first?", "legal"),
        (
            "Totals after Round 2: Mei 5, Kofi 7. Round 2 alone: Mei 5, Kofi 1. May Mei start?",
            "legal",
        ),
    ],
)
def test_the_move_is_told_from_what_surrounds_it(message, verdict):
    assert talk(GAME, message).result.verdict == verdict


@pytest.mark.parametrize(
    "message",
    [
        "Mei's plate has Sweet on top. May I put one of my bad Flavors on it?",
        "In no particular order:\n4 Snacks\nSpicy\nSour\nWhat is my plate worth?",
        "Mei scored 4, 2 and 5. Kofi scored 6 and 3. Who wins?",
        "In Round 2 Mei got 1 and Kofi got 6. May Mei start Round 3?",
    ],
)
def test_a_missing_fact_is_asked_for(message):
    assert isinstance(talk(GAME, message).result, Question)
