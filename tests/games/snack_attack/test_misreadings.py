"""Kinds of message that invite a wrong verdict: each gets the right one, or a question."""

import pytest

from rulespal.games.snack_attack import GAME
from rulespal.games.snack_attack.situations import Scores, Wanted
from rulespal.referee.outcome import Question
from tests.games.refereeing import gist, rule, talk

LOGS = {
    "Mei: Snack\nKofi: Snack\nMei: Bitter\nKofi: Snack\nMei: Sweet\nKofi: Nom": {"kofi": 3},
    "Mei: Snack on plate 2\nKofi: Snack on plate 1\nMei: Snack on plate 2\n"
    "Kofi: Nom on plate 1\nMei: Nom on plate 2": {"kofi": 1, "mei": 2},
    "Bowl A has 5 Snacks and is Mei's. Bowl B has 2 Snacks and is mine. "
    "Then I played Sour on bowl A.": {"mei": 0, "me": 2},
    "Plate 1: 6 Snacks, claimed by Mei\nPlate 2: 2 Snacks, claimed by me": {"mei": 6, "me": 2},
}
WHOSE_CARD = {
    "I have 6 Snacks, Mei has 3 Snacks. Mei gave me a Sour.": {"me": 0, "mei": 3},
    "Mei and Kofi each have 5 Snacks.": {"mei": 5, "kofi": 5},
    "My plate has 6 Snacks. Mei discarded a Sour.": {"me": 6},
    "My plate has 6 Snacks, and each Snack counts.": {"me": 6},
    "Five Snacks on mine, one on Mei's.": {"me": 5, "mei": 1},
    "From the top my plate is Nom, Snack, Rex, Snack.": {"me": 1},
}


@pytest.mark.parametrize(("account", "points"), (LOGS | WHOSE_CARD).items())
def test_each_card_reaches_its_own_dish(account, points):
    assert gist(talk(GAME, f"{account}\nPoints?").result) == ("scored", points, set())


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("Plate 1 has Spicy on top, plate 2 has Sweet. May I put Bitter on plate 1?", "illegal"),
        ("Mei put Spicy on plate 2. May I put Bitter on plate 3?", "legal"),
        ("Mei's plate has Spicy and mine has Sweet. May I put Bitter on Mei's plate?", "illegal"),
        ("My plate has Spicy. May Mei put Bitter on the middle plate?", "legal"),
        ("Mei nommed plate 2 and plate 3 is unclaimed. May I Rex plate 2?", "illegal"),
    ],
)
def test_only_the_dish_played_on_counts(message, verdict):
    assert talk(GAME, message).result.verdict == verdict


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("Mei Rexed a free plate and pocketed the Snacks. Allowed?", "illegal"),
        ("Mei played Rex on a free plate and put the Snacks into her hand. Allowed?", "illegal"),
        ("Mei played Rex on a free plate, then drew a card. Allowed?", "legal"),
        ("May I play Spicy and Sweet on my plate?", "illegal"),
        ("There are no unclaimed plates. May I put Sweet on my plate?", "illegal"),
        ("I discarded a Nom, a Snack and a Sweet and drew 3. Allowed?", "legal"),
        ("Mei discarded her hand, then I played Spicy on my plate. Allowed?", "legal"),
        ("Mrs Spicy played Bitter on a free plate. Allowed?", "legal"),
        ("May I put Spicy on my plate so Mei can't play Bitter?", "legal"),
        ("May I put Bitter on Mei's plate if she has played Spicy on it?", "illegal"),
        ("May I keep my Rex and discard the rest?", "illegal"),
        ("We are 2 players with 2 plates each. Is that right?", "illegal"),
    ],
)
def test_all_that_was_done_counts(message, verdict):
    assert talk(GAME, message).result.verdict == verdict


@pytest.mark.parametrize(
    "message",
    [
        "Mei's plate has Flavors on it. May I add Bitter?",
        "Mei's plate is protected. May I add Bitter?",
        "The top Flavor is Spicy or Sweet. May I play Bitter on that plate?",
        "My plate has 6 Snacks, but it is ruined. Points?",
        "My plate has 6 Snacks and a minty on top. Points?",
        "I have 6 Snacks, Mei has 3 Snacks, both with Bitter. Points?",
        "I discarded 3 and drew 3 from the discard pile. Allowed?",
        "I have 6 Snacks and so does Mei. Points?",
        "Mei's plate is bad. May I take the Bitter off my plate?",
        "Mei played Momnisaur on my plate and put the Snacks in the deck. Allowed?",
    ],
)
def test_thin_evidence_gets_a_question(message):
    assert isinstance(talk(GAME, message).result, Question)


def test_who_won_with_no_scores_asks_for_them():
    assert isinstance(rule(GAME, Scores(wanted=Wanted.WINNER)), Question)


def test_who_won_by_itself_gets_no_verdict():
    outcome = talk(GAME, "Who won?")
    assert outcome is None or isinstance(outcome.result, Question)
