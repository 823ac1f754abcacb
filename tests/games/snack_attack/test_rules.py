"""What holds for any Snack Attack dish, and what a score sheet amounts to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulespal.games.snack_attack import GAME
from rulespal.games.snack_attack.situations import FLAVORS, Card, CardPlay, Dish, Play, Scores
from rulespal.referee.table import Standing, Table
from tests.games.refereeing import gist, players, rule, seeded

FORBIDDEN = {(Card.SWEET, Card.SOUR), (Card.SPICY, Card.BITTER)}
BAD = (Card.BITTER, Card.SOUR)


@st.composite
def histories(draw, most=6):
    """Snacks and Flavors as they could have been played on an unclaimed dish."""
    cards = []
    for card in draw(st.lists(st.sampled_from([Card.SNACK, *FLAVORS]), max_size=most)):
        if (top(cards), card) not in FORBIDDEN and (card is Card.SNACK or cards.count(card) < 2):
            cards.append(card)
    return cards


def top(cards):
    return next((card for card in reversed(cards) if card in FLAVORS), None)


def dish(cards, owner=None):
    claim = [Play(Card.NOM, player=owner)] if owner else []
    return Dish(claimed=False, snacks=0, plays=(*map(Play, cards), *claim))


def worth(cards):
    return rule(GAME, Scores((dish(cards, "Ann"),))).value


@seeded()
@given(histories())
def test_a_dish_is_worth_its_snacks_unless_the_last_flavor_is_bad(cards):
    assert worth(cards) == (0 if top(cards) in BAD else cards.count(Card.SNACK))


@seeded()
@given(histories(), histories())
def test_nothing_before_rex_matters(before, after):
    assert worth([*before, Card.REX, *after]) == worth(after)


@seeded()
@given(histories(), st.sampled_from(FLAVORS), st.sampled_from([None, "me", "Ann"]))
def test_only_the_two_protections_stop_a_flavor_whoever_owns_the_dish(cards, flavor, owner):
    verdict = rule(GAME, CardPlay(flavor, dish(cards, owner))).verdict
    assert verdict == ("illegal" if (top(cards), flavor) in FORBIDDEN else "legal")


@seeded()
@given(histories(), st.sampled_from([None, "me", "Ann"]))
def test_momnisaur_goes_exactly_where_snacks_nom_and_rex_cannot(cards, owner):
    others = (Card.SNACK, Card.NOM, Card.REX)
    allowed = {
        card
        for card in (*others, Card.MOMNISAUR)
        if rule(GAME, CardPlay(card, dish(cards, owner))).verdict == "legal"
    }
    assert allowed == ({Card.MOMNISAUR} if owner else set(others))


@seeded()
@given(players(2, 3), st.data())
def test_a_round_is_its_dishes_in_any_order(everyone, data):
    played = {player: data.draw(histories(most=1)) + [Card.SNACK] * 2 for player in everyone}
    dishes = [dish(cards, player) for player, cards in played.items()]
    ruling = rule(GAME, Scores(tuple(dishes)))
    assert ruling.points == {player: worth(cards) for player, cards in played.items()}
    assert gist(rule(GAME, Scores(tuple(reversed(dishes))))) == gist(ruling)


@pytest.mark.parametrize(
    ("rounds", "standing"),
    [
        ([], Standing("Whoever last ate candy goes first.", "first-player")),
        (
            [{"Ann": 1, "me": 9}, {"Ann": 6, "me": 0}],
            Standing(
                "Nobody has won yet, with 1 Round to play."
                " Ann starts the next Round, with the fewest points.",
                "next-round",
            ),
        ),
        ([{"Ann": 2, "me": 3}] * 3, Standing("You win with 9 points.", "winning", True, ("me",))),
    ],
)
def test_the_score_sheet_says_who_starts_or_who_won(rounds, standing):
    assert GAME.standing(Table(rounds=rounds)) == standing


def test_a_tie_to_start_is_open_but_the_game_is_not_over():
    standing = GAME.standing(Table(rounds=[{"Ann": 2, "Bo": 2}]))
    assert (standing.rule, standing.over) == ("open-tie-to-start", False)


def test_a_tied_game_is_over_unless_the_table_plays_on():
    rounds = [{"Ann": 2, "Bo": 2, "Mei": 1}] * 3
    assert GAME.standing(Table(rounds=rounds)).over
    standing = GAME.standing(Table(rounds=rounds, house_rules={"open-tie-to-win": "play-on"}))
    assert not standing.over
    assert standing.text.endswith("Mei starts the next Round, with the fewest points.")


def test_a_sheet_that_the_deck_cannot_give_is_pointed_out_once():
    standing = GAME.standing(Table(rounds=[{"Ann": 30, "Bo": 2}]))
    assert standing.text == "The deck has 24 Snacks, so a Round gives at most 24 points in all."
