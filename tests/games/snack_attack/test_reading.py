"""Random Snack Attack situations, written out in many styles, read back to the same ruling."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulespal.games.snack_attack import GAME
from rulespal.games.snack_attack.situations import (
    FLAVORS,
    Card,
    CardPlay,
    Dish,
    Play,
    Scores,
    Wanted,
)
from rulespal.referee.totals import Total
from tests.games.refereeing import gist, heard, players, rule, seeded, talk
from tests.games.styles import CHATTER, STYLES, did, has, plain, table

QUESTION = "What does everyone score this round?"
FLAVOR = st.sampled_from(FLAVORS)
CARD = st.sampled_from([card for card in Card if card is not Card.SOME_FLAVOR])


@st.composite
def rounds(draw):
    dishes = []
    for player in draw(players(2, 3)):
        plays = tuple(Play(flavor) for flavor in draw(st.lists(FLAVOR, max_size=1)))
        dishes.append(Dish(player, snacks=draw(st.integers(2, 8)), plays=plays))
    return Scores(tuple(dishes))


@st.composite
def games(draw):
    earlier = tuple(Total(player, (draw(st.integers(0, 18)),)) for player in draw(players()))
    return Scores(earlier=earlier, rounds=3, wanted=Wanted.WINNER)


def top(dish):
    return dish.plays[-1].card if dish.plays else None


def facts(scores):
    return [
        did(dish.owner, f"claimed a dish with {dish.snacks} Snacks and {flavor(dish)}")
        for dish in scores.dishes
    ]


def flavor(dish):
    return f"{top(dish)} on top" if top(dish) else "no Flavor"


@pytest.mark.parametrize("style", STYLES)
@seeded(15)
@given(rounds())
def test_a_round_reads_back(style, scores):
    assert heard(GAME, style(facts(scores), QUESTION)) == gist(rule(GAME, scores))


@seeded(15)
@given(rounds())
def test_a_round_reads_back_from_shorthand(scores):
    dishes = [f"{dish.owner} {dish.snacks} snacks {top(dish) or 'plain'}" for dish in scores.dishes]
    assert heard(GAME, f"{' / '.join(dishes)} pts?".lower()) == gist(rule(GAME, scores))


@seeded(15)
@given(rounds())
def test_a_round_reads_back_from_a_table(scores):
    rows = [(dish.owner, dish.snacks, top(dish) or "-") for dish in scores.dishes]
    message = table(("who", "snacks", "flavor"), rows, QUESTION)
    assert heard(GAME, message) == gist(rule(GAME, scores))


@pytest.mark.parametrize("style", STYLES)
@seeded(15)
@given(CARD, FLAVOR, st.booleans())
def test_a_card_on_a_dish_reads_back(style, card, on_top, claimed):
    dish = Dish("Ann" if claimed else None, claimed, plays=(Play(on_top),))
    state = did("Ann", "claimed the dish") if claimed else "Nobody has claimed the dish"
    word = {Card.SNACK: "a Snack", Card.NOM: "a Nom"}.get(card, card)
    message = style([state, f"The top Flavor is {on_top}"], f"Can I play {word} on it?")
    assert heard(GAME, message) == gist(rule(GAME, CardPlay(card, dish)))


@pytest.mark.parametrize("style", STYLES)
@seeded(10)
@given(games())
def test_final_scores_read_back(style, scores):
    totals = [has(total.player, f"{total.points[0]} points") for total in scores.earlier]
    message = style(["We have played all 3 rounds", *totals], "Who wins?")
    assert heard(GAME, message) == gist(rule(GAME, scores))


@seeded(25)
@given(rounds(), st.data())
def test_the_order_of_the_players_changes_nothing(scores, data):
    shuffled = data.draw(st.permutations(facts(scores)))
    assert heard(GAME, plain(shuffled, QUESTION)) == gist(rule(GAME, scores))


@pytest.mark.parametrize("name", ["Zoë", "Mary-Jane", "Grandma", "Will", "Pickle", "Rex", "Xu"])
def test_a_players_name_changes_nothing(name):
    outcome = talk(GAME, f"{name} has 5 Snacks with Sweet. Bo has 4 Snacks with Sour. Points?")
    assert gist(outcome.result) == ("scored", {name.casefold(): 5, "bo": 0}, set())


@seeded(25)
@given(rounds(), CHATTER, CHATTER)
def test_chatter_changes_nothing(scores, before, after):
    message = f"{before} {plain(facts(scores), QUESTION)} {after}"
    assert heard(GAME, message) == gist(rule(GAME, scores))
