"""Random hands and plays."""

from hypothesis import strategies as st

from rulespal.games.cribbage.cards import VALUES, Card, Rank, Suit

DECK = [Card(rank, suit) for rank in Rank for suit in Suit]
# Neighbouring ranks and jacks score most often, and one suit alone makes flushes.
PACKS = [
    DECK,
    [card for card in DECK if card.rank in "4567J"],
    [card for card in DECK if card.rank in "A234"],
    [card for card in DECK if card.suit is Suit.SPADES or card.rank is Rank.FIVE],
]


def cards(fewest, most):
    def dealt(pack):
        return st.lists(st.sampled_from(pack), min_size=fewest, max_size=most, unique=True)

    return st.sampled_from(PACKS).flatmap(dealt)


@st.composite
def plays(draw):
    """The ranks of two to seven cards that stay within one count."""
    ranks = [card.rank for card in draw(cards(2, 7))]
    while sum(VALUES[rank] for rank in ranks) > 31:
        ranks.pop()
    return ranks
