"""What a Nom Nom referee can be asked."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from rulespal.referee.picture import Face, Picture, Row
from rulespal.referee.situation import (
    MAX_CARDS,
    MAX_PLAYERS,
    ME,
    Count,
    Part,
    Player,
    Situation,
    label,
)
from rulespal.referee.totals import Totals, describe_totals
from rulespal.referee.wording import counted, does, listed, name, names, sentences

SUITS = {
    "Cheese": ("🧀", "yellow"),
    "Pickle": ("🥒", "green"),
    "Donut": ("🍩", "pink"),
    "Pineapple": ("🍍", "orange"),
}
NUMBERS = tuple(str(number) for number in range(1, 14))


class Card(Part, frozen=True):
    number: Annotated[Count | None, label("Number", suggest=NUMBERS)] = None
    suit: Annotated[str | None, label("Suit", suggest=tuple(SUITS))] = None
    power: Annotated[bool, label("Some power card")] = False

    def __str__(self) -> str:
        if self.number is None:
            kind = "power" if self.power else self.suit
            return f"a {kind} card" if kind else "an unknown card"
        return f"{self.suit} {self.number}" if self.suit else str(self.number)

    def face(self) -> Face:
        symbol, colour = SUITS.get(self.suit or "", ("", ""))
        number = "?" if self.number is None else str(self.number)
        return Face(number, self.suit or "", symbol, colour)


Cards = Annotated[tuple[Card, ...], label("Cards", most=MAX_CARDS)]


def faces(cards: Iterable[Card]) -> tuple[Face, ...]:
    return tuple(card.face() for card in cards)


class Spread(Part, frozen=True):
    cards: Cards = ()
    onto: Annotated[tuple[Card, ...], label("Added to this spread", most=MAX_CARDS)] = ()
    extends: Annotated[bool, label("Added to a spread, even if not given")] = False
    one_suit: Annotated[bool | None, label("All of one suit, if suits aren't given")] = None

    def __str__(self) -> str:
        suit = {True: ", all one suit", False: ", in mixed suits", None: ""}[self.one_suit]
        cards = listed(self.cards) or "cards"
        if self.onto or self.extends:
            return f"adding {cards} to {listed(self.onto) or 'a spread'}{suit}"
        return f"laying down {cards}{suit}"


class Source(StrEnum):
    DRAW_PILE = "the top of the draw pile"
    DISCARDS = "the top of the discard pile"
    BURIED = "under the top card"


class Draw(Part, frozen=True):
    source: Annotated[Source, label("From")] = Source.DRAW_PILE
    card: Annotated[Card, label("The card")] = Card()
    count: Annotated[Count, label("How many")] = 1
    into_spread: Annotated[bool | None, label("It goes straight into a spread")] = None

    def __str__(self) -> str:
        known = self.card != Card() and self.count == 1
        taken = str(self.card) if known else counted(self.count, "card")
        if known and self.card.number is not None:
            taken = f"the {taken}"
        use = {True: " into a spread", False: " to keep", None: ""}[self.into_spread]
        return f"taking {taken} from {self.source}{use}"


class Power(StrEnum):
    CHOICE = "Choice of 3"
    STEAL = "Steal a Card"
    PEEK = "Peek a Boo"
    DIG = "Dig it Up"


class PowerUse(Part, frozen=True):
    power: Annotated[Power | None, label("The power used")] = None
    number: Annotated[Count | None, label("The card behind it", suggest=NUMBERS)] = None
    discarded: Annotated[bool, label("The card was discarded")] = True
    seen: Annotated[Count | None, label("Cards, or hands, looked at")] = None
    kept: Annotated[Count | None, label("Cards taken")] = None
    chosen: Annotated[bool, label("A stolen card was chosen, not random")] = False
    paid: Annotated[bool, label("A card was then discarded or given back")] = True

    def __str__(self) -> str:
        card = "a card" if self.number is None else f"the {self.number}"
        how = "after" if self.discarded else "without"
        notes = [
            f"using {self.power or 'a power'} {how} discarding {card}",
            "" if self.seen is None else f"looking at {self.seen}",
            "" if self.kept is None else f"taking {self.kept}",
            "choosing the card" if self.chosen else "",
            "" if self.paid else "giving up no card",
        ]
        return ", ".join(filter(None, notes))


class Action(StrEnum):
    DRAW = "draw"
    LAY = "lay down"
    DISCARD = "discard"


class LayDown(Situation, frozen=True):
    title = "Is this a spread?"

    spreads: Annotated[tuple[Spread, ...], label("Spreads", most=20)] = ()

    def describe(self) -> str:
        return sentences(*map(str, self.spreads)) or "No cards given."

    def picture(self) -> Picture:
        return tuple(Row("Spread", faces(each.onto + each.cards)) for each in self.spreads)


class Turn(Situation, frozen=True):
    title = "Is this turn allowed?"

    order: Annotated[tuple[Action, ...], label("What was done, in order", most=20)] = ()
    skipped: Annotated[tuple[Action, ...], label("What was left out", most=3)] = ()
    draws: Annotated[tuple[Draw, ...], label("The draw", most=4)] = ()
    spreads: Annotated[tuple[Spread, ...], label("Spreads", most=20)] = ()
    discards: Annotated[Count | None, label("Cards discarded")] = None
    powers: Annotated[tuple[PowerUse, ...], label("Powers used", most=12)] = ()
    whole_hand: Annotated[bool, label("The whole hand is laid down")] = False
    final_turn: Annotated[bool, label("Somebody has called Nom Nom")] = False
    out_of_turn: Annotated[bool, label("It isn't this player's turn")] = False

    def describe(self) -> str:
        return sentences(
            "a final turn, after a call" if self.final_turn else "",
            "it isn't this player's turn" if self.out_of_turn else "",
            f"the order: {', then '.join(self.order)}" if len(self.order) > 1 else "",
            *map(str, (*self.draws, *self.spreads, *self.powers)),
            "" if self.discards is None else f"discarding {counted(self.discards, 'card')}",
            "laying down the whole hand" if self.whole_hand else "",
            f"choosing not to {listed(self.skipped, 'or')}" if self.skipped else "",
        ) or sentences(f"a turn: {listed(self.order) or 'nothing given'}")

    def picture(self) -> Picture:
        return LayDown(self.spreads).picture()


class Call(Situation, frozen=True):
    title = "May I call Nom Nom?"

    turns: Annotated[Count | None, label("Fewest turns that anyone has had")] = None
    at_start: Annotated[bool | None, label("At the start of the turn, before drawing")] = None
    plays_on: Annotated[bool, label("The caller does something after calling")] = False
    already_called: Annotated[bool, label("Somebody else has already called")] = False

    def describe(self) -> str:
        when = {True: " before drawing", False: ", but not as the turn begins", None: ""}
        had = "everyone has had" if (self.turns or 0) > 1 else "somebody has had only"
        return sentences(
            f"calling Nom Nom{when[self.at_start]}",
            "" if self.turns is None else f"{had} {counted(self.turns, 'turn')}",
            "the caller then plays on" if self.plays_on else "",
            "somebody has already called" if self.already_called else "",
        )


class Hand(Part, frozen=True):
    player: Player = ME
    value: Annotated[Count | None, label("Hand value")] = None
    cards: Annotated[tuple[Card, ...], label("Or its cards", most=MAX_CARDS)] = ()

    def __str__(self) -> str:
        value = "not given" if self.value is None else self.value
        return f"{name(self.player)} {' + '.join(map(str, self.cards)) or value}"


class HandValue(Situation, frozen=True):
    title = "Add up a hand"

    cards: Cards = ()

    def describe(self) -> str:
        return f"A hand of {listed(self.cards) or 'cards not given'}."


class Ending(StrEnum):
    CALL = "Somebody called Nom Nom"
    DRAW_PILE = "The draw pile ran out"
    WENT_OUT = "Somebody went out"


class Wanted(StrEnum):
    POINTS = "This round's points"
    ROUND = "Who won this round"
    TOTAL = "Scores so far"
    WINNER = "The winner of the game"
    STARTER = "Who starts next"


class Scores(Situation, frozen=True):
    title = "Score a round"

    hands: Annotated[tuple[Hand, ...], label("Hands", most=MAX_PLAYERS)] = ()
    ending: Annotated[Ending | None, label("How the round ended")] = None
    caller: Annotated[Player | None, label("Who called")] = None
    went_out: Annotated[Player | None, label("Who went out")] = None
    lowest: Annotated[
        tuple[Player, ...], label("Without values: who was lowest", most=MAX_PLAYERS)
    ] = ()
    earlier: Totals = ()
    wanted: Annotated[Wanted, label("What you want to know")] = Wanted.POINTS
    player: Annotated[Player | None, label("Just for this player")] = None

    def describe(self) -> str:
        named = self.caller or self.went_out
        return (
            sentences(
                f"scores so far: {describe_totals(self.earlier)}" if self.earlier else "",
                f"{name(self.caller)} called Nom Nom" if self.caller else "",
                f"{name(self.went_out)} went out" if self.went_out else "",
                self.ending if self.ending and not named else "",
                f"hands: {', '.join(map(str, self.hands))}" if self.hands else "",
                f"lowest: {names(self.lowest)}" if self.lowest else "",
            )
            or "No hands or scores given."
        )


class Start(Situation, frozen=True):
    title = "Who starts?"

    gained: Annotated[tuple[Player, ...] | None, label("Who gained points last round")] = None
    ate_pickle: Annotated[Player | None, label("In round 1: who last ate a pickle")] = None
    starter: Annotated[Player | None, label("Who starts")] = None

    def describe(self) -> str:
        return (
            sentences(
                ""
                if self.gained is None
                else f"{names(self.gained) or 'nobody'} gained last round",
                f"{name(self.ate_pickle)} ate a pickle last" if self.ate_pickle else "",
                does(self.starter, "start") if self.starter else "",
            )
            or "Who starts."
        )


class Deal(Situation, frozen=True):
    title = "Is the deal right?"

    players: Annotated[Count | None, label("Players")] = None
    cards: Annotated[Count | None, label("Cards each")] = None

    def describe(self) -> str:
        facts = [
            "" if self.players is None else counted(self.players, "player"),
            "" if self.cards is None else f"{counted(self.cards, 'card')} each",
        ]
        return sentences(", ".join(filter(None, facts)) or "the deal")
