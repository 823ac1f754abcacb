"""What scores in the show: fifteens, pairs, runs, a flush and nobs."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rulespal.games.cribbage.cards import PLACES, VALUES, Card, Rank, Suit, is_run, spelt
from rulespal.games.cribbage.situations import Hand, Kind
from rulespal.plugin import Doubts

HAND_SIZE = 4


class Combination(NamedTuple):
    kind: Kind
    text: str
    points: int
    rule: str


def by_rank(cards: Sequence[Card]) -> list[Combination]:
    """The combinations in which suits play no part. Cards of unknown rank are left out."""
    ranked = sorted(((c.rank, c) for c in cards if c.rank), key=lambda pair: PLACES[pair[0]])
    found, runs = [], []
    for size in range(2, len(ranked) + 1):
        for group in combinations(ranked, size):
            ranks, shown = zip(*group, strict=True)
            if sum(VALUES[rank] for rank in ranks) == 15:
                text = f"Fifteen: {' + '.join(map(str, shown))}"
                found.append(Combination(Kind.FIFTEENS, text, 2, "fifteens"))
            if size == 2 and ranks[0] == ranks[1]:
                found.append(Combination(Kind.PAIRS, f"Pair: {spelt(shown)}", 2, "pairs"))
            if is_run(ranks):
                runs.append(shown)
    return [*sorted(found, key=lambda each: each.kind), *_longest(runs)]


def _longest(runs: Sequence[Sequence[Card]]) -> list[Combination]:
    """Shorter runs inside a longer one don't count."""
    longest = [run for run in runs if len(run) == max(map(len, runs))]
    rule = "runs" if len(longest) == 1 else "double-runs"
    return [Combination(Kind.RUNS, f"Run: {spelt(run)}", len(run), rule) for run in longest]


def flush(hand: Hand, starter: Card | None, doubts: Doubts) -> list[Combination]:
    if not _is_one_suit(hand, doubts):
        return []
    rule = "crib-flush" if hand.crib else "flush"
    if starter and _starter_matches(hand, starter, doubts):
        return [Combination(Kind.FLUSH, "Flush: all four cards and the starter", 5, rule)]
    if doubts.whether(hand.crib, "Is this the crib?", rule="crib-flush"):
        return [Combination(Kind.FLUSH, "No flush: in the crib, the starter must match", 0, rule)]
    return [Combination(Kind.FLUSH, "Flush: the four cards in hand", 4, rule)]


def _is_one_suit(hand: Hand, doubts: Doubts) -> bool:
    suits = [card.suit for card in hand.cards if card.suit]
    ranks = [card.rank for card in hand.cards if card.rank]
    if len(hand.cards) != HAND_SIZE or len(set(suits)) > 1 or len(set(ranks)) < len(ranks):
        return False
    if len(suits) == HAND_SIZE:
        return True
    if hand.one_suit is None and len(suits) < 2:
        doubts.assume(
            f"No flush in {hand.title}, as {'only one' if suits else 'no'} suit is given."
        )
        return False
    question = f"Are all four cards in {hand.title} of one suit?"
    return doubts.whether(hand.one_suit, question, rule="flush")


def _starter_matches(hand: Hand, starter: Card, doubts: Doubts) -> bool:
    """Whether the starter is of the suit that the hand's four cards share."""
    ranks = {card.rank for card in hand.cards} - {None}
    suits = {card.suit for card in hand.cards} - {None}
    if starter.rank in ranks:
        return False
    if suits and starter.suit:
        return starter.suit in suits
    known = (
        hand.nobs if hand.starter_matches is None and Rank.JACK in ranks else hand.starter_matches
    )
    return doubts.whether(known, f"Is the starter of the same suit as {hand.title}?", rule="flush")


def nobs(hand: Hand, starter: Card | None, doubts: Doubts) -> list[Combination]:
    jacks = [card for card in hand.cards if card.rank is Rank.JACK]
    if not jacks or starter is None or starter.rank is Rank.JACK:
        return []
    if not _has_nobs(hand, jacks, starter, doubts):
        return []
    return [Combination(Kind.NOBS, "Nobs: the jack of the starter's suit", 1, "nobs")]


def _has_nobs(hand: Hand, jacks: Sequence[Card], starter: Card, doubts: Doubts) -> bool:
    if len(jacks) == len(Suit):
        return True
    if _is_one_suit(hand, doubts):
        return _starter_matches(hand, starter, doubts)
    taken = {card.suit for card in hand.cards if card.rank is starter.rank and card.rank}
    possible = {starter.suit} if starter.suit else set(Suit) - taken
    held = {jack.suit for jack in jacks}
    if possible <= held or (None not in held and possible.isdisjoint(held)):
        return possible <= held
    if hand.nobs is None and held == {None} and not starter.suit:
        doubts.assume("No nobs, as the jack's suit isn't given. It would add 1.")
        return False
    question = f"Does {hand.title} have the jack of the starter's suit?"
    return doubts.whether(hand.nobs, question, rule="nobs")
