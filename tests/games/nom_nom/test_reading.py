"""Random Nom Nom situations, written out in many styles, read back to the same ruling."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulespal.games.nom_nom import GAME
from rulespal.games.nom_nom.situations import SUITS, Card, Ending, Hand, LayDown, Scores, Spread
from tests.games.refereeing import gist, heard, players, rule, seeded, talk
from tests.games.styles import CHATTER, STYLES, did, has, plain, table

QUESTIONS = st.sampled_from(["Points?", "Who scores what?", "What does everyone get?"])
SUIT = st.sampled_from(list(SUITS))
CARDS = st.builds(Card, st.integers(1, 13), SUIT)


@st.composite
def rounds(draw):
    everyone = draw(players())
    hands = tuple(Hand(player, draw(st.integers(1, 25))) for player in everyone)
    caller = draw(st.sampled_from([*everyone, None]))
    return Scores(hands, Ending.CALL if caller else Ending.DRAW_PILE, caller)


@st.composite
def near_spreads(draw):
    """Sets and runs, some of them with one card changed."""
    length, first, suit = draw(st.integers(3, 4)), draw(st.integers(1, 10)), draw(SUIT)
    run = [Card(first + step, suit) for step in range(length)]
    cards = draw(st.sampled_from([run, [Card(first, each) for each in SUITS][:length]]))
    if draw(st.booleans()):
        cards[-1] = draw(CARDS)
    return tuple(draw(st.permutations(cards)))


def facts(scores):
    ending = did(scores.caller, "called Nom Nom") if scores.caller else "The draw pile ran out"
    return [ending, *(has(hand.player, hand.value) for hand in scores.hands)]


@pytest.mark.parametrize("style", STYLES)
@seeded(15)
@given(rounds(), QUESTIONS)
def test_a_round_reads_back(style, scores, question):
    assert heard(GAME, style(facts(scores), question)) == gist(rule(GAME, scores))


@seeded(15)
@given(rounds())
def test_a_round_reads_back_from_shorthand(scores):
    hands = " ".join(f"{hand.player} {hand.value}" for hand in scores.hands)
    ending = f"{scores.caller} called" if scores.caller else "deck ran out"
    assert heard(GAME, f"{ending}. {hands} pts?") == gist(rule(GAME, scores))


@seeded(15)
@given(rounds().filter(lambda scores: scores.caller))
def test_a_round_reads_back_from_a_table(scores):
    rows = [
        (hand.player, hand.value, "yes" if hand.player == scores.caller else "no")
        for hand in scores.hands
    ]
    message = table(("name", "hand", "called"), rows, "Points?")
    assert heard(GAME, message) == gist(rule(GAME, scores))


@pytest.mark.parametrize("style", STYLES)
@seeded(10)
@given(near_spreads(), st.sampled_from(["{suit} {number}", "the {number} of {suit}"]))
def test_a_spread_reads_back(style, cards, form):
    held = ", ".join(form.format(suit=card.suit, number=card.number) for card in cards)
    message = style([has("me", held)], "Can I lay them down as a spread?")
    assert heard(GAME, message) == gist(rule(GAME, LayDown((Spread(cards),))))


@seeded(15)
@given(near_spreads())
def test_a_spread_reads_back_from_emoji(cards):
    message = " ".join(f"{SUITS[card.suit][0]}{card.number}" for card in cards) + " ok?"
    assert heard(GAME, message) == gist(rule(GAME, LayDown((Spread(cards),))))


@pytest.mark.parametrize("style", STYLES)
@seeded(10)
@given(st.lists(st.integers(1, 13), min_size=2, max_size=6))
def test_a_hand_reads_back(style, numbers):
    held = ", ".join(f"a {number}" for number in numbers[:-1]) + f" and a {numbers[-1]}"
    outcome = talk(GAME, style([has("me", held)], "What is my hand worth?"))
    assert outcome.result.value == sum(numbers)


@seeded(25)
@given(rounds(), st.data())
def test_the_order_of_the_facts_changes_nothing(scores, data):
    shuffled = data.draw(st.permutations(facts(scores)))
    assert heard(GAME, plain(shuffled, "Points?")) == gist(rule(GAME, scores))


@pytest.mark.parametrize("name", ["Zoë", "Mary-Jane", "Grandma", "Will", "Pickle", "Rex", "Xu"])
def test_a_players_name_changes_nothing(name):
    outcome = talk(GAME, f"{name} called Nom Nom. {name} has 6. Bo has 6. I have 9. Points?")
    assert gist(outcome.result) == ("scored", {name.casefold(): -1, "bo": 1, "me": 0}, set())


@seeded(25)
@given(rounds(), CHATTER, CHATTER)
def test_chatter_changes_nothing(scores, before, after):
    message = f"{before} {plain(facts(scores), 'Points?')} {after}"
    assert heard(GAME, message) == gist(rule(GAME, scores))
