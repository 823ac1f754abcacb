"""The standard deck, as Cribbage counts it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated

from rulespal.plugin import Face, Part, Ruling, impossible, label


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"


PLACES = {rank: place for place, rank in enumerate(Rank, 1)}
VALUES = {rank: min(place, 10) for rank, place in PLACES.items()}
SIGNS = dict(zip(Suit, "♣♦♥♠", strict=True))
RED = (Suit.DIAMONDS, Suit.HEARTS)


class Card(Part, frozen=True):
    rank: Annotated[Rank | None, label("Rank")] = None
    suit: Annotated[Suit | None, label("Suit")] = None

    def __str__(self) -> str:
        return f"{self.rank or '?'}{SIGNS[self.suit] if self.suit else ''}"

    def face(self, caption: str = "") -> Face:
        sign = SIGNS[self.suit] if self.suit else ""
        colour = "red" if self.suit in RED else "black"
        return Face(self.rank or "?", symbol=sign, colour=colour, caption=caption)


def spelt(cards: Iterable[object]) -> str:
    return ", ".join(map(str, cards))


def is_run(ranks: Sequence[Rank]) -> bool:
    """Whether these are three or more consecutive ranks, in any order."""
    places = {PLACES[rank] for rank in ranks}
    return len(ranks) >= 3 and len(places) == len(ranks) == max(places) - min(places) + 1


def beyond_the_deck(cards: Sequence[Card]) -> Ruling | None:
    """The ruling on cards that one deck could not supply, if these are such."""
    for card, times in Counter(cards).items():
        if card.rank and card.suit and times > 1:
            return impossible(f"The deck has only one {card}.", rule="cards")
    for rank, times in Counter(card.rank for card in cards).items():
        if rank and times > len(Suit):
            return impossible(f"The deck has only four {rank}s, not {times}.", rule="cards")
    return None
