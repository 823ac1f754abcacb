"""Our scorer agrees with the published count of all cribbage hands by score."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from math import comb

import pytest

from rulespal.games.cribbage import GAME
from rulespal.games.cribbage.cards import Card, Rank, Suit
from rulespal.games.cribbage.situations import Hand, Show
from rulespal.plugin import Doubts

# Hands of each score from 0 to 29, counted as a hand and not as a crib, from "Amusing Cribbage
# Facts": http://lumetta.web.engr.illinois.edu/humor/cribbage.html
PUBLISHED = (
    *(1_009_008, 99_792, 2_813_796, 505_008, 2_855_676, 697_508, 1_800_268, 751_324, 1_137_236),
    *(361_224, 388_740, 51_680, 317_340, 19_656, 90_100, 9_168, 58_248, 11_196, 2_708, 0, 8_068),
    *(2_496, 444, 356, 3_680, 0, 0, 0, 76, 4),
)


def hands_of(ranks):
    """Every way to hold four cards with these ranks."""
    choices = [
        [tuple(Card(rank, suit) for suit in suits) for suits in combinations(Suit, times)]
        for rank, times in Counter(ranks).items()
    ]
    return [sum(parts, ()) for parts in product(*choices)]


def alike(hands, starter):
    """One hand of each sort, with how many it stands for.

    With the ranks fixed, a score can depend only on whether the hand is of one suit, and on which
    of its cards share the starter's suit.
    """
    sorts = {}
    for cards in hands:
        if starter not in cards:
            one_suit = len({card.suit for card in cards}) == 1
            matching = tuple(card.rank for card in cards if card.suit is starter.suit)
            sorts.setdefault((one_suit, matching), []).append(cards)
    return [(sort[0], len(sort)) for sort in sorts.values()]


@pytest.mark.slow
def test_all_hands_score_as_published():
    found = Counter()
    for ranks in combinations_with_replacement(Rank, 4):
        hands = hands_of(ranks)
        for rank in Rank:
            starter = Card(rank, Suit.HEARTS)  # no suit is special, so this stands for all four
            for cards, times in alike(hands, starter):
                score = GAME.rule(Show((Hand(cards),), starter), Doubts()).value
                found[score] += times * len(Suit)
    assert found.total() == comb(52, 4) * 48 == 12_994_800
    assert tuple(found[score] for score in range(30)) == PUBLISHED
