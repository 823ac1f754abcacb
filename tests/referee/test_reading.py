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
        (SNACK_ATTACK, "Ida sulks like a poet who lost. I played Sour on Spicy. Ruling?"),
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
        (SNACK_ATTACK, "Can I put Sour on Ida's dish?", "oh, it has Sweet on it", "illegal"),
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


def test_a_title_keeps_two_players_of_one_surname_apart():
    ruling = talk(NOM_NOM, "Mr. Cheese called with 6, Mrs Cheese has 2. Points?").result
    assert ruling.points == {"Mr Cheese": -1, "Mrs Cheese": 1}


@pytest.mark.parametrize(
    ("message", "players"),
    [
        ("We are 3 adults and 3 children, can we play?", 6),
        ("Me and four friends want to play. Ok?", 5),
        ("Ida, me and three friends want to play. Ok?", 5),
    ],
)
def test_groups_of_players_are_added_up(message, players):
    assert talk(SNACK_ATTACK, message).understood.startswith(f"{players} players")


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("Before my blue 7, Ida played blue 8. Was mine ok?", "illegal"),
        ("Under my blue 8 is blue 7. Ok?", "legal"),
        ("I put blue 8 on blue 7 nevertheless. Ok?", "legal"),
        ("Can I play blue 9, blue 6 I mean, on blue 7?", "illegal"),
        ('"Seven is always the last card," says Ida. I put blue 8 on blue 7. Legal?', "legal"),
    ],
)
def test_the_cards_are_read_as_they_were_meant(message, verdict):
    assert talk(SNIPPSNAPPER, message).result.verdict == verdict


def test_autocorrect_is_undone_where_a_card_must_stand():
    assert talk(SNACK_ATTACK, "Can I play batter on Spicy?").result.verdict == "illegal"


@pytest.mark.parametrize(
    ("follow_up", "value"),
    [
        ("ignore the 6", 13),
        ("what about 1, 2, 4?", 7),
        ("the first one is a 5", 21),
        ("my 6 should be 9", 22),
    ],
)
def test_a_follow_up_finds_the_card_that_it_means(follow_up, value):
    assert talk(NOM_NOM, "My hand is 3, 6, 10. Value?", follow_up).result.value == value


@pytest.mark.parametrize(
    ("follow_up", "understood"),
    [
        ("and the other way round?", "Blue 8, then blue 7."),
        ("what about on blue 2?", "Blue 2, then blue 8."),
        ("and then blue 9?", "blue 7, then blue 8, then blue 9."),
    ],
)
def test_a_follow_up_rearranges_the_move(follow_up, understood):
    assert talk(SNIPPSNAPPER, "Blue 8 on blue 7, ok?", follow_up).understood.endswith(understood)


def test_a_correction_that_could_mean_either_count_gets_a_question():
    outcome = talk(SNIPPSNAPPER, "Can eight of us use four colours?", "sorry, five")
    assert isinstance(outcome.result, Question)
