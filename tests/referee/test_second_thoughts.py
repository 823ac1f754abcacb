import pytest

from rulespal.referee.outcome import Question
from rulespal.referee.registry import referees
from tests.games.refereeing import talk


@pytest.mark.parametrize(
    ("turns", "value"),
    [
        (["My hand is 2, 7 and 10. No, the 7 is a 5. Value?"], 17),
        (["My hand is Cheese 2 and Donut 7. Value?", "the Donut is a 5, not a 7"], 7),
        (["My hand is 2, 7 and 10. Value?", "and if the 10 was gone?"], 9),
    ],
)
def test_a_correction_changes_the_card_that_it_names(turns, value):
    assert talk(referees()["nom-nom"], *turns).result.value == value


def test_a_correction_that_cannot_be_followed_is_asked_about_until_confirmed():
    game = referees()["snack-attack"]
    message = "My dish has 2 Snacks and Ann's has 6. No, other way round, mine has 6. Scores?"
    asked = talk(game, message).result
    assert isinstance(asked, Question)
    assert asked.choices == ("Yes", "No")
    assert talk(game, message, "Yes").result.points


def test_a_common_name_is_known_without_its_capital():
    message = "teal 1 from ann, teal 2, teal 3, teal 4, teal 5 korintibus from lucy. who wins it?"
    assert talk(referees()["snippsnapper"], message).result.winners == ("lucy",)


def test_he_and_she_go_by_the_names_where_there_are_two():
    message = "Peter and Susan have 40 points each. He has 1 card left and she has 3 left. Scores?"
    assert talk(referees()["snippsnapper"], message).result.points == {"Peter": 30, "Susan": 10}


@pytest.mark.parametrize(
    ("change", "value"),
    [
        ("suppose I get rid of the 10", 12),
        ("take the 10 out", 12),
        ("sorry, the 10 isn't mine", 12),
        ("replace the 10 with a 4", 16),
        ("oops, only one 3", 19),
        ("and with just the 6 and the 10?", 16),
        ("I traded a card, making 3, 3, 6, 1", 13),
    ],
)
def test_a_follow_up_changes_a_hand(change, value):
    assert (
        talk(referees()["nom-nom"], "I hold 3, 3, 6 and 10. Worth?", change).result.value == value
    )


@pytest.mark.parametrize(
    "change",
    [
        "Ida missed 15 points",
        "what if Ida had 15 more?",
        "take 15 off mine",
        "we never counted Ida's 15, so she is on 55",
        "In the last game Ida got 30, Omar 5, Lee 5 and I got 10",
    ],
)
def test_a_follow_up_adjusts_a_total(change):
    totals = "Totals: me 50, Ida 40, Omar 20, Lee 10. Who is champion?"
    assert talk(referees()["snippsnapper"], totals, change).result.winners == ("Ida",)


@pytest.mark.parametrize(
    "turns",
    [
        ["I called with 5, Ida has 11, Omar 8. Wait, Ida has 2. Points?"],
        ["I called with five Ida has eleven no two and Omar has eight what are the points"],
        ["I called with 5, Ida has 11, Omar 8. Points?", "Sorry, she holds 1 and 1, so 2"],
        ["I called with 5, Omar has 8. My niece, we call her Ida, has 2. Points?"],
        ["I called with 5, Omar has 8. Ida (our youngest) has 2. Points?"],
        ["me: called, 5\nIda: 11\nOmar: 8\nPoints?", "Ida: oops, I have 2"],
        ["me: called, 5\nIda: 11\nOmar: 8\nIda: sorry, 2\nPoints?"],
        ["Omar 8. Ida 2. Myself 5, and I called. Points?"],
    ],
)
def test_a_number_ends_up_with_its_player(turns):
    assert talk(referees()["nom-nom"], *turns).result.points == {"me": -1, "Ida": 1, "Omar": 0}


def test_a_name_on_every_message_is_the_writers():
    turns = ["Ida: I have 50 in monsters and 1 card left. Score?", "Ida: sorry, 3 cards"]
    assert talk(referees()["snippsnapper"], *turns).result.value == 20


@pytest.mark.parametrize(
    "end",
    [
        "Ida makes it 48. Score?",
        "Ida has me at 48. Score?",
        "Ida surmises it is 48. Score?",
        "The sheet shows 48. Score?",
        "Ida wrote down 48. What is my real score?",
        "So what is that?",
        "What do I put down?",
    ],
)
def test_a_score_rests_on_the_cards_however_it_is_asked_for(end):
    message = f"Game over, I have 50 in monsters and 2 cards left. {end}"
    assert talk(referees()["snippsnapper"], message).result.value == 30


def test_nobody_wins_while_a_score_is_awaited():
    message = "Three rounds done. I have 12 and Ida has 8. I haven't asked Omar yet. Who wins?"
    assert isinstance(talk(referees()["snack-attack"], message).result, Question)


@pytest.mark.parametrize("change", ["one has gone to bed", "Ida is leaving, ok now?"])
def test_a_follow_up_changes_the_headcount(change):
    assert (
        talk(referees()["snippsnapper"], "Can 4 people play?", change).result.verdict == "illegal"
    )


def test_a_new_card_replaces_the_one_added_and_not_the_run():
    turns = ["May I add Donut 2 to Donut 9, 10, 11?", "oops, it's an 8"]
    assert talk(referees()["nom-nom"], *turns).result.verdict == "legal"


@pytest.mark.parametrize("change", ["next hand: 1 and 6", "Omar has 1 and 6"])
def test_another_hand_is_not_added_to_the_last(change):
    assert talk(referees()["nom-nom"], "Ida has 3 and 9. Value?", change).result.value == 7


def test_a_card_with_a_description_in_brackets_is_a_player():
    message = "Pickle (head gardener) called with 4. I have 9. Points?"
    assert talk(referees()["nom-nom"], message).result.points == {"Pickle": 1, "me": 0}
