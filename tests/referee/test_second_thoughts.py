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
