"""What a Snack Attack referee can be asked."""

from enum import StrEnum
from typing import Annotated

from rulespal.referee.picture import Face, Picture, Row
from rulespal.referee.situation import MAX_CARDS, Count, Part, Player, Situation, label
from rulespal.referee.totals import Totals, describe_totals
from rulespal.referee.wording import capital, counted, does, listed, name, sentences, whose


class Card(StrEnum):
    SNACK = "Snack"
    NOM = "Nom!"
    SWEET = "Sweet"
    SPICY = "Spicy"
    BITTER = "Bitter"
    SOUR = "Sour"
    REX = "Rex"
    MOMNISAUR = "Momnisaur"
    SOME_FLAVOR = "some Flavor"


FLAVORS = (Card.SWEET, Card.SPICY, Card.BITTER, Card.SOUR)

_LOOKS = {
    Card.SNACK: ("🍪", "brown"),
    Card.NOM: ("😋", "blue"),
    Card.SWEET: ("🍬", "pink"),
    Card.SPICY: ("🌶️", "red"),
    Card.BITTER: ("☕", "purple"),
    Card.SOUR: ("🍋", "yellow"),
    Card.REX: ("🦖", "green"),
    Card.MOMNISAUR: ("🦕", "teal"),
}


class Play(Part, frozen=True):
    card: Annotated[Card, label("Card")] = Card.SNACK
    count: Annotated[Count, label("How many")] = 1
    player: Annotated[Player | None, label("Played by")] = None

    def __str__(self) -> str:
        cards = self.card.value if self.count == 1 else counted(self.count, self.card.value)
        return f"{cards} by {name(self.player)}" if self.player else cards

    def face(self) -> Face:
        symbol, colour = _LOOKS.get(self.card, ("", ""))
        count = f"×{self.count}" if self.count != 1 else ""
        return Face(self.card.value, count, symbol, colour, self.player or "")


class Dish(Part, frozen=True):
    """A dish as it stood, and then the cards played on it."""

    owner: Annotated[Player | None, label("Claimed by")] = None
    claimed: Annotated[bool | None, label("Already claimed")] = None
    snacks: Annotated[Count | None, label("Snacks on it")] = None
    plays: Annotated[
        tuple[Play, ...], label("Other cards, first played first", most=MAX_CARDS)
    ] = ()
    in_order: Annotated[bool, label("The Flavors are in order")] = True

    def __str__(self) -> str:
        state = {True: "a claimed", False: "an unclaimed", None: "a"}[self.claimed]
        dish = f"{whose(self.owner) if self.owner else state} dish"
        cards = [] if self.snacks is None else [counted(self.snacks, "Snack")]
        cards += map(str, self.plays)
        if not cards:
            return dish
        if self.in_order:
            return f"{dish} with {', then '.join(cards)}"
        return f"{dish} with {listed(cards)}, in no known order"

    def row(self, *more: Face, total: str = "") -> Row:
        snacks = [Play(Card.SNACK, self.snacks)] if self.snacks else []
        faces = [play.face() for play in (*snacks, *self.plays)]
        return Row(capital(f"{whose(self.owner)} dish"), (*faces, *more), total)


class CardPlay(Situation, frozen=True):
    title = "Can this card go on that dish?"

    card: Annotated[Card | None, label("The card to play")] = None
    dish: Annotated[Dish, label("The dish")] = Dish()
    round_over: Annotated[bool, label("Every dish has been claimed")] = False
    momnisaur_used: Annotated[bool, label("Momnisaur has been played this Round")] = False
    keeps_cards: Annotated[bool, label("Its player keeps the dish's cards")] = False

    def describe(self) -> str:
        return sentences(
            f"playing {self.card or 'a card'} on {self.dish}",
            "every dish is claimed" if self.round_over else "",
            "Momnisaur has been played this Round" if self.momnisaur_used else "",
            "its player keeps the dish's cards" if self.keeps_cards else "",
        )

    def picture(self) -> Picture:
        return (self.dish.row(),)


class Options(Situation, frozen=True):
    title = "What can go on this dish?"

    dish: Annotated[Dish, label("The dish")] = Dish()

    def describe(self) -> str:
        return sentences(f"what may be played on {self.dish}")

    def picture(self) -> Picture:
        return (self.dish.row(),)


class TopFlavor(Situation, frozen=True):
    title = "Which Flavor counts on this dish?"

    dish: Annotated[Dish, label("The dish")] = Dish()

    def describe(self) -> str:
        return sentences(f"which Flavor counts on {self.dish}")

    def picture(self) -> Picture:
        return (self.dish.row(),)


class Turn(Situation, frozen=True):
    title = "Is this turn allowed?"

    played: Annotated[Count, label("Cards played")] = 0
    discarded: Annotated[Count, label("Cards discarded")] = 0
    drawn: Annotated[Count | None, label("Cards drawn")] = None
    drew_first: Annotated[bool, label("The drawing came first")] = False
    deck_empty: Annotated[bool, label("The deck is empty")] = False

    def describe(self) -> str:
        drawn = "" if self.drawn is None else f", {self.drawn} drawn"
        return sentences(
            f"one turn: {counted(self.played, 'card')} played, {self.discarded} discarded{drawn}",
            "the drawing came first" if self.drew_first else "",
            "the deck is empty" if self.deck_empty else "",
        )


class Wanted(StrEnum):
    POINTS = "This Round's points"
    TOTAL = "Totals so far"
    WINNER = "The winner"
    STARTER = "Who starts next"


class Scores(Situation, frozen=True):
    title = "Score dishes, a Round or the game"

    dishes: Annotated[tuple[Dish, ...], label("Dishes", most=12)] = ()
    earlier: Totals = ()
    rounds: Annotated[Count | None, label("Rounds played, this one included")] = None
    wanted: Annotated[Wanted, label("What you want to know")] = Wanted.POINTS
    player: Annotated[Player | None, label("Just for this player")] = None

    def describe(self) -> str:
        return (
            sentences(
                f"scores so far: {describe_totals(self.earlier)}" if self.earlier else "",
                *map(str, self.dishes),
                f"{counted(self.rounds, 'Round')} played" if self.rounds else "",
            )
            or "No dishes or scores given."
        )


class Start(Situation, frozen=True):
    title = "May this player go first?"

    starter: Annotated[Player | None, label("Who goes first")] = None
    earlier: Totals = ()
    ate_candy: Annotated[Player | None, label("In Round 1: who last ate candy")] = None

    def describe(self) -> str:
        return (
            sentences(
                f"scores so far: {describe_totals(self.earlier)}" if self.earlier else "",
                f"{name(self.ate_candy)} ate candy last" if self.ate_candy else "",
                f"{does(self.starter, 'go')} first" if self.starter else "",
            )
            or "Who goes first."
        )


class SetUp(Situation, frozen=True):
    title = "Is the set-up right?"

    players: Annotated[Count | None, label("Players")] = None
    dishes: Annotated[Count | None, label("Dishes")] = None
    hand: Annotated[Count | None, label("Cards each")] = None
    to_the_left: Annotated[bool | None, label("Play passes to the left")] = None

    def describe(self) -> str:
        direction = f"play passes to the {'left' if self.to_the_left else 'right'}"
        facts = [
            "" if self.players is None else counted(self.players, "player"),
            "" if self.dishes is None else counted(self.dishes, "dish", "dishes"),
            "" if self.hand is None else f"{counted(self.hand, 'card')} each",
            "" if self.to_the_left is None else direction,
        ]
        return sentences(", ".join(filter(None, facts)) or "the set-up")


class RoundEnd(Situation, frozen=True):
    title = "Is the Round over?"

    unclaimed: Annotated[Count | None, label("Dishes still unclaimed")] = None
    ending: Annotated[bool, label("Somebody wants to score it now")] = False

    def describe(self) -> str:
        if self.unclaimed is None:
            return "Whether the Round is over."
        return f"{counted(self.unclaimed, 'dish', 'dishes')} still unclaimed."


class DeckCount(Situation, frozen=True):
    title = "Are there this many of a card?"

    card: Annotated[Card, label("Card")] = Card.SNACK
    count: Annotated[Count, label("How many at once")] = 1

    def describe(self) -> str:
        if self.card is Card.SOME_FLAVOR:
            return f"{counted(self.count, 'card')} of one Flavor at once."
        return f"{counted(self.count, f'{self.card} card')} at once."
