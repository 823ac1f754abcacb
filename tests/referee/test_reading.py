"""The shared reader: who is who, what is only roughly told, and what a follow-up changes."""

import pytest

from rulespal.games.nom_nom import GAME as NOM_NOM
from rulespal.games.snack_attack import GAME as SNACK_ATTACK
from rulespal.games.snippsnapper import GAME as SNIPPSNAPPER
from rulespal.referee.outcome import Question
from tests.games.refereeing import talk


@pytest.mark.parametrize(
    ("caller", "name"),
    [
        ("Ida (my niece)", "Ida"),
        ("Donut (that's our neighbour)", "Donut"),
        ("My aunt Ida", "Ida"),
        ("Aunt Ida", "Aunt Ida"),
        ("Hope", "Hope"),
    ],
)
def test_a_player_is_known_by_their_name(caller, name):
    ruling = talk(NOM_NOM, f"{caller} called with 3. I have 8. Points?").result
    assert ruling.points == {name: 1, "me": 0}


@pytest.mark.parametrize(
    "message",
    ["My dish: 🍿 snack, 🍿 snack, 🍬 sweet. Worth?", "🍿 = snack. My dish: 🍿🍿. Worth?"],
)
def test_an_emoji_and_its_word_are_one_card(message):
    assert talk(SNACK_ATTACK, message).result.value == 2


@pytest.mark.parametrize(
    "rest",
    [
        "Ida has 3 more than me",
        "Ida has two less",
        "Ida has at least 4",
        "Ida has fewer than 9",
        "Ida has 4 or 5",
        "Ida has 9. Omar beat me",
    ],
)
def test_no_round_is_scored_on_a_rough_amount(rest):
    assert isinstance(talk(NOM_NOM, f"I called with 7. {rest}. Points?").result, Question)


@pytest.mark.parametrize("end", ["and two others", "etc", "and one I can't see"])
def test_no_hand_is_valued_from_an_unfinished_list(end):
    assert isinstance(talk(NOM_NOM, f"My hand is 6, 8 {end}. Value?").result, Question)


def test_no_ruling_rests_on_a_card_that_may_not_be_there():
    outcome = talk(SNACK_ATTACK, "My dish has 2 Snacks and perhaps a Bitter. Worth?")
    assert isinstance(outcome.result, Question)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (SNACK_ATTACK, "Last game I put Bitter on Spicy. Now Sweet is on top, can I play Bitter?"),
        (SNIPPSNAPPER, "Last battle ended on green 2. This battle: red 7, red 8. Is red 9 ok?"),
        (SNIPPSNAPPER, 'Ida says "you can never trust me" and played red 8 on red 7. Legal?'),
    ],
)
def test_background_is_no_part_of_the_move(game, message):
    assert talk(game, message).result.verdict == "legal"


@pytest.mark.parametrize(
    ("game", "opening", "follow_up", "verdict"),
    [
        (SNACK_ATTACK, "Can I play Bitter on Spicy?", "what about Spicy on Bitter?", "legal"),
        (SNACK_ATTACK, "Can I play Bitter on Spicy?", "and if Ida plays Sweet first?", "legal"),
        (SNACK_ATTACK, "Bitter on Sweet, ok?", "wait, there's a Spicy on the Sweet", "illegal"),
        (SNIPPSNAPPER, "Blue 8 on blue 7, ok?", "what about blue 7 on blue 8?", "illegal"),
        (SNIPPSNAPPER, "Blue 8 on red 7, ok?", "the 7 is blue too", "legal"),
        (SNIPPSNAPPER, "Blue 9 on blue 7, ok?", "there was a power card in between", "legal"),
        (NOM_NOM, "Can I lay two 9s?", "and with a third 9?", "legal"),
    ],
)
def test_a_follow_up_changes_the_move(game, opening, follow_up, verdict):
    assert talk(game, opening).result.verdict != verdict
    assert talk(game, opening, follow_up).result.verdict == verdict


@pytest.mark.parametrize(
    ("game", "opening", "follow_up", "value"),
    [
        (NOM_NOM, "My hand is 3, 6, 10. Value?", "and without the 10?", 9),
        (SNACK_ATTACK, "My dish has 2 Snacks and Bitter. Worth?", "and without the Bitter?", 2),
        (
            SNIPPSNAPPER,
            "I have 50 in battle cards and 1 card left. Score?",
            "forgot a battle card worth 30",
            70,
        ),
    ],
)
def test_a_follow_up_adds_or_takes_away_a_card(game, opening, follow_up, value):
    assert talk(game, opening, follow_up).result.value == value
