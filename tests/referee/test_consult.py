"""A conversation with the referee: answers, corrections, what-ifs and disputes."""

import pytest

from rulespal.errors import BadInputError
from rulespal.games.nom_nom import GAME as NOM_NOM
from rulespal.games.snack_attack import GAME as SNACK_ATTACK
from rulespal.games.snippsnapper import GAME as SNIPPSNAPPER
from rulespal.referee.consult import decide, situation_from
from rulespal.referee.outcome import Question
from rulespal.referee.table import Table
from tests.games.refereeing import talk

ROUND = "I called with 5, Ann has 8, Bo has 11. Points?"
WON = {"me": 1, "Ann": 0, "Bo": 0}
LOST = {"me": -1, "Ann": 1, "Bo": 0}


def by_form(game, data):
    return Table(decide(game, situation_from(game, data), Table()).thread)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("no", "legal"), ("nope", "legal"), ("yes", "illegal"), ("yeah, Ann has", "illegal")],
)
def test_a_short_answer_completes_the_situation(answer, verdict):
    opening = "There's a dish with 3 Snacks. Can I play Rex on it?"
    assert isinstance(talk(SNACK_ATTACK, opening).result, Question)
    assert talk(SNACK_ATTACK, opening, answer).result.verdict == verdict


@pytest.mark.parametrize("answer", ["4", "four", "she has 4", "Ann has 4"])
def test_a_number_answers_a_question_about_one_player(answer):
    opening = "I called with 5, Bo has 11, and Ann is playing too. Points?"
    assert "Ann" in talk(NOM_NOM, opening).result.text
    assert talk(NOM_NOM, opening, answer).result.points == LOST


def test_each_offered_choice_gives_its_own_ruling():
    opening = "Somebody called. I have 5, Ann has 8. Points?"
    choices = talk(NOM_NOM, opening).result.choices
    assert {choice: talk(NOM_NOM, opening, choice).result.points for choice in choices} == {
        "Me": {"me": 1, "Ann": 0},
        "Ann": {"me": 1, "Ann": -1},
    }


def test_one_question_follows_another_until_the_facts_are_in():
    messages = ("What do I score for this game? I have 3 cards left.", "45")
    assert talk(SNIPPSNAPPER, *messages).result.value == 15


@pytest.mark.parametrize(
    "correction", ["sorry, Ann had 4", "oops Ann has 4 not 8", "actually Ann's was 4", "*Ann 4"]
)
def test_a_correction_edits_the_situation(correction):
    assert talk(NOM_NOM, ROUND, correction).result.points == LOST


def test_corrections_add_up():
    outcome = talk(NOM_NOM, ROUND, "sorry, Ann had 4", "and Bo had 3, sorry")
    assert outcome.result.points == {"me": -1, "Ann": 0, "Bo": 1}


@pytest.mark.parametrize(
    ("what_if", "points"),
    [
        ("what if Ann had 5?", LOST),
        ("and if Bo had called instead?", {"me": 1, "Ann": 0, "Bo": -1}),
        ("and if nobody had called?", WON),
    ],
)
def test_a_what_if_varies_the_situation(what_if, points):
    assert talk(NOM_NOM, ROUND, what_if).result.points == points


def test_a_what_if_may_change_the_card():
    opening = "Green 7 is on top. Can I play green 9?"
    assert talk(SNIPPSNAPPER, opening).result.verdict == "illegal"
    assert talk(SNIPPSNAPPER, opening, "what about green 8?").result.verdict == "legal"


def test_a_new_situation_replaces_the_last():
    outcome = talk(NOM_NOM, ROUND, "Kofi called with 9 and Mei has 3. Points?")
    assert outcome.result.points == {"Kofi": -1, "Mei": 1}


def test_a_rules_question_is_left_to_the_lookup():
    assert talk(NOM_NOM, ROUND, "What does Dig it Up do?") is None


def test_a_rules_question_in_between_leaves_the_situation_alone():
    outcome = talk(NOM_NOM, ROUND, "What does Dig it Up do?", "sorry, Ann had 4")
    assert outcome.result.points == LOST


def test_a_follow_up_edits_a_situation_from_the_form():
    hands = [{"player": "me", "value": 5}, {"player": "Ann", "value": 8}]
    table = by_form(NOM_NOM, {"type": "Scores", "hands": hands, "caller": "me"})
    assert talk(NOM_NOM, "sorry, Ann had 4", table=table).result.points == {"me": -1, "Ann": 1}


def test_a_what_if_varies_a_situation_from_the_form():
    data = {"type": "CardPlay", "card": "Sour", "dish": {"plays": [{"card": "Sweet"}]}}
    outcome = talk(SNACK_ATTACK, "what about Bitter?", table=by_form(SNACK_ATTACK, data))
    assert outcome.result.verdict == "legal"


def test_a_tap_completes_a_situation_from_the_form():
    table = by_form(SNACK_ATTACK, {"type": "CardPlay", "card": "Momnisaur"})
    assert talk(SNACK_ATTACK, "Yes", table=table).result.verdict == "legal"


@pytest.mark.parametrize(
    "data",
    [{}, {"type": "Auction"}, {"type": "Deal", "players": -1}, {"type": "Deal", "jokers": 2}],
)
def test_a_situation_that_the_game_lacks_is_bad_input(data):
    with pytest.raises(BadInputError):
        situation_from(NOM_NOM, data)


def test_the_score_sheet_supplies_the_totals():
    table = Table(rounds=[{"me": 2, "Ann": 0, "Bo": 0}, {"me": 0, "Ann": 1, "Bo": 0}])
    outcome = talk(NOM_NOM, "I called with 5, Ann has 8, Bo has 11. Has anyone won?", table=table)
    assert outcome.result.winners == ("me",)


def test_totals_in_the_message_outrank_the_score_sheet():
    table = Table(rounds=[{"Ann": 9, "Bo": 1}] * 3)
    outcome = talk(SNACK_ATTACK, "After 3 rounds Ann has 10 and Bo has 12. Who wins?", table=table)
    assert outcome.result.winners == ("Bo",)


def test_a_house_rule_settles_an_open_point():
    message = "After 3 rounds Ann has 12 and Bo has 12. Who wins?"
    assert talk(SNACK_ATTACK, message).result.verdict == "unsettled"
    outcome = talk(SNACK_ATTACK, message, table=Table(house_rules={"open-tie-to-win": "share"}))
    assert outcome.result.winners == ("Ann", "Bo")
    assert outcome.house_rules == ("Players who finish level share the win.",)


def test_a_dispute_is_ruled_on_the_cards_and_says_who_is_right():
    message = "The dish has 4 Snacks with Sour on top. Tom says it's 4, I say 0. What's it worth?"
    ruling = talk(SNACK_ATTACK, message).result
    assert ruling.value == 0
    assert ruling.text.endswith("You are right, and Tom is mistaken.")


def test_a_dispute_over_a_move_says_who_is_right():
    message = "Sweet is on top and I played Bitter. Tom says I can't. Who is right?"
    ruling = talk(SNACK_ATTACK, message).result
    assert ruling.verdict == "legal"
    assert ruling.text.endswith("Tom is mistaken.")


@pytest.mark.parametrize(
    ("question", "yes"),
    [
        ("Can I play Sour?", False),
        ("Can I play Bitter?", True),
        ("Is it illegal to play Sour?", True),
        ("Is Bitter against the rules?", False),
    ],
)
def test_yes_or_no_answers_the_question_as_it_was_put(question, yes):
    assert talk(SNACK_ATTACK, f"Sweet is on top. {question}").yes is yes


@pytest.mark.parametrize("game", [NOM_NOM, SNACK_ATTACK, SNIPPSNAPPER], ids=lambda game: game.slug)
def test_every_sample_gets_a_ruling(game):
    results = [talk(game, sample).result for sample in game.samples]
    assert results
    assert not [result for result in results if isinstance(result, Question)]


def test_a_bare_question_about_the_winner_is_put_to_the_sheet_and_one_about_the_rule_is_not():
    table = Table(rounds=[{"me": 1, "Ann": 0}, {"me": 2, "Ann": 0}])
    outcome = talk(NOM_NOM, "who won?", table=table)
    assert (outcome.result.winners, outcome.general) == (("me",), False)
    assert talk(NOM_NOM, "how do you win?", table=table) is None
    assert talk(NOM_NOM, "who wins a tie?", table=table) is None
