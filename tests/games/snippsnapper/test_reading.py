"""Random Snippsnapper situations, written out in many styles, read back to the same ruling."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulespal.games.snippsnapper import GAME
from rulespal.games.snippsnapper.situations import Battle, Play, Result, Scores
from tests.games.refereeing import NAMES, gist, heard, players, rule, seeded, talk
from tests.games.styles import CHATTER, STYLES, did, has, plain, table

QUESTION = "What does everyone score?"
COLOUR = st.sampled_from(["red", "blue", "green", "yellow"])
NUMBER = st.integers(1, 13)


@st.composite
def battles(draw):
    """A sound start to a battle, perhaps with a power card, and then a card that may not fit."""
    colour, first, length = draw(COLOUR), draw(NUMBER), draw(st.integers(2, 5))
    cards = [{"colour": colour, "number": (first + step - 1) % 13 + 1} for step in range(length)]
    if length > 2 and draw(st.booleans()):
        cards[draw(st.integers(1, length - 2))] = {"power": True}
    cards[-1] |= draw(st.sampled_from([{}, {"colour": draw(COLOUR)}, {"number": draw(NUMBER)}]))
    return Battle(tuple(Play(**card, player=draw(st.sampled_from(NAMES))) for card in cards))


@st.composite
def games(draw):
    captured = st.lists(st.sampled_from([5, 10, 15, 30, 45]), min_size=1, max_size=3).map(tuple)
    everyone = draw(players())
    return Scores(tuple(Result(each, draw(captured), draw(st.integers(2, 9))) for each in everyone))


def moves(battle):
    return [did(play.player, f"played {play.card}") for play in battle.plays]


def facts(scores):
    return [
        has(each.player, f"battle cards worth {worth(each)} and {each.cards_left} cards in hand")
        for each in scores.results
    ]


def worth(result):
    return " and ".join(map(str, result.captured))


@pytest.mark.parametrize("style", STYLES)
@seeded(15)
@given(battles())
def test_a_battle_reads_back(style, battle):
    assert heard(GAME, style(moves(battle), "Is that allowed?")) == gist(rule(GAME, battle))


@seeded(25)
@given(battles(), st.sampled_from([" ", ", ", " > ", " then "]))
def test_a_battle_reads_back_from_shorthand(battle, joint):
    cards = ["power" if play.power else f"{play.colour[0]}{play.number}" for play in battle.plays]
    assert heard(GAME, f"{joint.join(cards)} ok?") == gist(rule(GAME, battle))


@pytest.mark.parametrize("style", STYLES)
@seeded(15)
@given(games())
def test_a_games_scores_read_back(style, scores):
    assert heard(GAME, style(facts(scores), QUESTION)) == gist(rule(GAME, scores))


@seeded(15)
@given(games())
def test_a_games_scores_read_back_from_a_table(scores):
    rows = [
        (each.player, "+".join(map(str, each.captured)), each.cards_left) for each in scores.results
    ]
    message = table(("player", "battle cards", "cards left"), rows, QUESTION)
    assert heard(GAME, message) == gist(rule(GAME, scores))


@seeded(25)
@given(games(), st.data())
def test_the_order_of_the_players_changes_nothing(scores, data):
    shuffled = data.draw(st.permutations(facts(scores)))
    assert heard(GAME, plain(shuffled, QUESTION)) == gist(rule(GAME, scores))


@pytest.mark.parametrize("name", ["Zoë", "Mary-Jane", "Grandma", "Will", "Ruby", "Violet", "Xu"])
def test_a_players_name_changes_nothing(name):
    message = f"{name} has 45 in battle cards and 2 cards left. Bo has 10 and 3 cards left. Scores?"
    outcome = talk(GAME, message)
    assert gist(outcome.result) == ("scored", {name.casefold(): 25, "bo": -20}, set())


@seeded(25)
@given(battles(), CHATTER, CHATTER)
def test_chatter_changes_no_battle(battle, before, after):
    message = f"{before} {plain(moves(battle), 'Is that allowed?')} {after}"
    assert heard(GAME, message) == gist(rule(GAME, battle))


@seeded(25)
@given(games(), CHATTER, CHATTER)
def test_chatter_changes_no_score(scores, before, after):
    message = f"{before} {plain(facts(scores), QUESTION)} {after}"
    assert heard(GAME, message) == gist(rule(GAME, scores))
