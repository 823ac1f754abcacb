"""What holds for any Nom Nom spread or round, and what a score sheet amounts to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulespal.games.nom_nom import GAME
from rulespal.games.nom_nom.situations import SUITS, Card, Ending, Hand, LayDown, Scores, Spread
from rulespal.referee.table import Standing, Table
from tests.games.refereeing import NAMES, players, rule, seeded

RUNS = {tuple(range(low, high + 1)) for low in range(1, 12) for high in range(low + 2, 14)}
# Few suits, and numbers from around the join, so that spreads and near misses both come up.
CARDS = st.builds(Card, st.sampled_from([1, 2, 3, 11, 12, 13]), st.sampled_from(list(SUITS)[:2]))


@st.composite
def hands(draw):
    return tuple(Hand(player, draw(st.integers(1, 6))) for player in draw(players(2, 6)))


def lowest(hands):
    least = min(hand.value for hand in hands)
    return {hand.player for hand in hands if hand.value == least}


def laid(cards, onto=()):
    return rule(GAME, LayDown((Spread(tuple(cards), tuple(onto)),))).verdict


@seeded(200)
@given(st.lists(CARDS, min_size=1, max_size=4))
def test_a_spread_is_a_set_or_a_run_and_nothing_else(cards):
    numbers = tuple(sorted(card.number for card in cards))
    is_set = len(cards) >= 3 and len(set(numbers)) == 1
    is_run = numbers in RUNS and len({card.suit for card in cards}) == 1
    assert laid(cards) == ("legal" if is_set or is_run else "illegal")


@seeded()
@given(st.sampled_from(sorted(RUNS)).flatmap(st.permutations), st.sampled_from(list(SUITS)))
def test_a_run_in_any_order_takes_just_the_cards_at_its_ends(numbers, suit):
    run = [Card(number, suit) for number in numbers]
    assert laid(run) == "legal"
    fits = {number for number in range(1, 14) if laid([Card(number, suit)], run) == "legal"}
    assert fits == {min(numbers) - 1, max(numbers) + 1} - {0, 14}


@seeded()
@given(hands())
def test_a_caller_gains_only_if_alone_the_lowest_and_otherwise_loses(hands):
    caller = hands[0].player
    points = rule(GAME, Scores(hands, caller=caller)).points
    assert points.pop(caller) == (1 if lowest(hands) == {caller} else -1)
    assert points == {hand.player: int(hand.player in lowest(hands)) for hand in hands[1:]}


@seeded()
@given(hands())
def test_with_no_caller_the_lowest_gain_and_nobody_loses(hands):
    points = rule(GAME, Scores(hands, Ending.DRAW_PILE)).points
    assert points == {hand.player: int(hand.player in lowest(hands)) for hand in hands}


@seeded()
@given(hands())
def test_going_out_is_the_only_gain(hands):
    points = rule(GAME, Scores(hands, went_out="Zed")).points
    assert {player: gain for player, gain in points.items() if gain} == {"Zed": 2}


@seeded()
@given(hands(), st.permutations(NAMES), st.data())
def test_names_and_seats_change_nothing(hands, names, data):
    new = {hand.player: name for hand, name in zip(hands, names, strict=False)}
    renamed = data.draw(st.permutations([Hand(new[hand.player], hand.value) for hand in hands]))
    before = rule(GAME, Scores(hands, caller=hands[0].player)).points
    after = rule(GAME, Scores(tuple(renamed), caller=new[hands[0].player])).points
    assert after == {new[player]: gain for player, gain in before.items()}


@pytest.mark.parametrize(
    ("rounds", "standing"),
    [
        ([], Standing("Whoever last ate a pickle goes first.", "first-player")),
        (
            [{"Ann": 2, "me": 0}, {"Ann": -1, "me": 1}],
            Standing(
                "Nobody has won yet, as it takes 3 points: Ann 1, you 1."
                " You start, as the last round's winner.",
                "next-round",
            ),
        ),
        ([{"Ann": 2, "me": 0}] * 2, Standing("Ann wins with 4 points.", "winning", True, ("Ann",))),
    ],
)
def test_the_score_sheet_says_who_starts_or_who_won(rounds, standing):
    assert GAME.standing(Table(rounds=rounds)) == standing


@pytest.mark.parametrize(
    ("played", "rule_id", "over"), [(1, "open-who-starts", False), (3, "open-tie-to-win", True)]
)
def test_level_players_leave_a_point_open(played, rule_id, over):
    standing = GAME.standing(Table(rounds=[{"Ann": 1, "Bo": 1}] * played))
    assert (standing.rule, standing.over, standing.winners) == (rule_id, over, ())
