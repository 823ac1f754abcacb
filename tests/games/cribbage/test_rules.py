"""Cribbage's scenarios, and what must hold of every hand, play and score sheet."""

import tomllib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulespal.games.cribbage import GAME
from rulespal.games.cribbage.cards import VALUES, Card, Rank, Suit
from rulespal.games.cribbage.situations import Ending, Hand, Kind, Laid, Move, Pegging, Show, Wish
from rulespal.plugin import Table
from tests.games.cribbage.dealing import cards, plays
from tests.games.refereeing import rule, seeded
from tests.games.scenarios import Scenario

FILE = tomllib.loads(Path(__file__).with_name("scenarios.toml").read_text("utf-8"))
SCENARIOS = [Scenario("cribbage", title, **rest) for title, rest in FILE.items()]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=str)
def test_the_ruling_is_as_expected(scenario):
    weighed = scenario.weigh()
    found = {"verdict": "question"} | msgspec.json.decode(msgspec.json.encode(weighed.result))
    expected = dict(scenario.expect)
    assert expected.pop("says", "") in found["text"]
    assert expected.pop("assumes", "") in " ".join(weighed.assumed)
    assert {key: found.get(key) for key in expected} == expected


def test_every_kind_of_situation_has_a_scenario():
    assert {type(scenario.typed) for scenario in SCENARIOS} == set(GAME.situations)


def count(five, **options):
    crib = options.pop("crib", False)
    return rule(GAME, Show((Hand(tuple(five[:4]), crib),), five[4], **options)).value


@seeded()
@given(cards(5, 5), st.permutations(range(4)), st.permutations(list(Suit)))
def test_a_hand_scores_the_same_in_any_order_and_with_the_suits_swapped(five, order, suits):
    swap = dict(zip(Suit, suits, strict=True))
    assert count([Card(five[at].rank, swap[five[at].suit]) for at in (*order, 4)]) == count(five)


@seeded()
@given(cards(5, 5))
def test_a_hand_is_the_sum_of_its_kinds_of_combination(five):
    assert sum(count(five, only=kind) for kind in Kind) == count(five)


@seeded()
@given(cards(5, 5))
def test_a_crib_differs_from_a_hand_only_by_a_four_card_flush(five):
    suits = [card.suit for card in five]
    just_four = len(set(suits[:4])) == 1 and suits[4] != suits[0]
    assert count(five) - count(five, crib=True) == 4 * just_four


def pegs(ranks, ending=Ending.PLAY_ON):
    return rule(GAME, Pegging(tuple(map(Laid, ranks)), ending)).value


@seeded()
@given(plays(), st.sampled_from([Ending.GO, Ending.LAST_CARD]))
def test_stopping_adds_one_except_at_31(ranks, ending):
    assert pegs(ranks, ending) - pegs(ranks) == (sum(VALUES[rank] for rank in ranks) != 31)


@seeded()
@given(plays())
def test_the_players_totals_are_the_sums_of_their_cards(ranks):
    laid = tuple(Laid(rank, ("Ann", "Bo")[place % 2]) for place, rank in enumerate(ranks))
    each = [pegs(ranks[: place + 1]) for place in range(len(ranks))]
    totals = rule(GAME, Pegging(laid, in_all=True)).points
    assert totals == {"Ann": sum(each[::2]), "Bo": sum(each[1::2])}


@seeded()
@given(st.integers(0, 30), st.sampled_from(list(Rank)))
def test_a_player_with_one_card_may_either_play_it_or_say_go(before, rank):
    moves = (Move(before, Wish.PLAY, rank), Move(before, Wish.GO, held=(Card(rank),)))
    assert {rule(GAME, move).verdict for move in moves} == {"legal", "illegal"}


@pytest.mark.parametrize(
    ("rounds", "skunks", "says", "winners"),
    [
        ([(20, 100)], None, "you need 101 and Ann needs 21", ()),
        ([(100, 60), (21, 0), (0, 70)], None, "You win, as the first to 121.", ("me",)),
        ([(121, 90)], "skunk", "it is a skunk", ("me",)),
        ([(60, 125)], "double-skunk", "double skunk", ("Ann",)),
        ([(121, 60)], "none", "one game", ("me",)),
        ([(122, 125)], None, "Whoever pegged out first wins", ()),
    ],
)
def test_the_score_sheet_runs_to_121(rounds, skunks, says, winners):
    rows = [{"me": mine, "Ann": hers} for mine, hers in rounds]
    standing = GAME.standing(Table(house_rules={"open-skunk": skunks}, rounds=rows))
    assert says in standing.text
    assert standing.winners == winners
