"""What a Cribbage referee can be asked."""

from enum import StrEnum
from typing import Annotated

from rulespal.games.cribbage.cards import Card, Rank, spelt
from rulespal.plugin import (
    ME,
    Count,
    Face,
    Part,
    Picture,
    Player,
    Row,
    Situation,
    does,
    label,
    listed,
    name,
    sentences,
    whose,
)

MOST_PLAYERS = 4
MOST_CARDS = 16  # in the play, with four players

Dealer = Annotated[Player | None, label("The dealer")]


class Score(Part, frozen=True):
    player: Player = ME
    points: Annotated[Count, label("Score")] = 0


Scores = Annotated[tuple[Score, ...], label("Scores before this", most=MOST_PLAYERS)]


def _board(scores: tuple[Score, ...], dealer: str | None = None) -> str:
    each = ", ".join(f"{name(score.player)} {score.points}" for score in scores)
    return sentences(each and f"scores before this: {each}", f"{name(dealer)} dealt" * bool(dealer))


def _said(fact: bool | None, yes: str, no: str) -> str:
    return "" if fact is None else yes if fact else no


class Kind(StrEnum):
    FIFTEENS = "fifteens"
    PAIRS = "pairs"
    RUNS = "runs"
    FLUSH = "flush"
    NOBS = "nobs"


class Hand(Part, frozen=True):
    """Four cards; or five, where it isn't said which is the starter; or only a few."""

    cards: Annotated[tuple[Card, ...], label("Cards", most=MOST_CARDS)] = ()
    crib: Annotated[bool | None, label("This is the crib")] = False
    player: Player = ME
    one_suit: Annotated[bool | None, label("All four are of one suit")] = None
    starter_matches: Annotated[bool | None, label("The starter is of that suit too")] = None
    nobs: Annotated[bool | None, label("A jack is of the starter's suit")] = None
    pegged: Annotated[Count | None, label("Points pegged, if some were missed")] = None

    @property
    def title(self) -> str:
        return f"{whose(self.player)} {'crib' if self.crib else 'hand'}"

    def __str__(self) -> str:
        notes = (
            f"{self.title}: {spelt(self.cards) or 'not given'}",
            _said(self.one_suit, "all of one suit", "in mixed suits"),
            _said(self.starter_matches, "like the starter", "unlike the starter"),
            _said(self.nobs, "with nobs", "without nobs"),
            "" if self.pegged is None else f"pegged as {self.pegged}",
        )
        return ", ".join(filter(None, notes))

    def row(self, starter: Card | None, total: str = "") -> Row:
        faces = [card.face() for card in self.cards]
        faces += [starter.face("Starter")] if starter else []
        return Row(sentences(self.title).rstrip("."), tuple(faces), total)


class Show(Situation, frozen=True):
    title = "Count a hand"

    hands: Annotated[tuple[Hand, ...], label("Hands", most=MOST_PLAYERS + 1)] = (Hand(),)
    starter: Annotated[Card | None, label("The starter")] = None
    alone: Annotated[bool, label("Count without a starter")] = False
    only: Annotated[Kind | None, label("Count only")] = None
    scores: Scores = ()
    dealer: Dealer = None
    muggins: Annotated[bool | None, label("We play muggins")] = None

    def describe(self) -> str:
        return sentences(
            *map(str, self.hands),
            f"starter: {self.starter}" if self.starter else "no starter" * self.alone,
            f"counting only the {self.only}" if self.only else "",
            _board(self.scores, self.dealer),
            _said(self.muggins, "you play muggins", "you don't play muggins"),
        )

    def picture(self) -> Picture:
        return tuple(hand.row(self.starter) for hand in self.hands if hand.cards)


class Laid(Part, frozen=True):
    """A card in the play, where its suit doesn't matter."""

    rank: Annotated[Rank, label("Rank")] = Rank.ACE
    player: Annotated[Player | None, label("Played by")] = None
    restarts: Annotated[bool | None, label("Starts a new count")] = False

    def __str__(self) -> str:
        by = f" ({name(self.player)})" if self.player else ""
        return f"{'a new count with ' * bool(self.restarts)}{self.rank}{by}"

    def face(self) -> Face:
        return Card(self.rank).face(name(self.player) if self.player else "")


Pile = Annotated[tuple[Laid, ...], label("Cards played, in order", most=MOST_CARDS)]


class Ending(StrEnum):
    PLAY_ON = "the play goes on"
    GO = "nobody can play"
    LAST_CARD = "nobody has a card left"


class Pegging(Situation, frozen=True):
    title = "Peg the play"

    cards: Pile = ()
    ending: Annotated[Ending | None, label("After the latest card")] = Ending.PLAY_ON
    before: Annotated[Count | None, label("The count before those cards")] = 0
    in_all: Annotated[bool, label("Add up every card, not just the latest")] = False
    player: Annotated[Player | None, label("Whose points")] = None
    reached: Annotated[Count | None, label("The count reached, if no card is given")] = None
    scores: Scores = ()

    def describe(self) -> str:
        reached = f"{name(self.player)} laid the latest card"
        reached += "" if self.reached is None else f", making {self.reached}"
        return sentences(
            f"the count was {self.before}" * bool(self.before),
            f"played: {spelt(self.cards)}" if self.cards else reached,
            f"then {self.ending}" if self.ending in (Ending.GO, Ending.LAST_CARD) else "",
            _board(self.scores),
        )

    def picture(self) -> Picture:
        return (Row("The play", tuple(card.face() for card in self.cards)),) if self.cards else ()


class Wish(StrEnum):
    PLAY = "play this card"
    GO = "say go"
    KNOW = "know what can be played"


class Move(Situation, frozen=True):
    title = "May this be played?"

    before: Annotated[Count | None, label("The count")] = None
    wish: Annotated[Wish, label("The player wants to")] = Wish.PLAY
    card: Annotated[Rank | None, label("The card")] = None
    held: Annotated[tuple[Card, ...], label("Cards in hand", most=MOST_CARDS)] = ()

    def describe(self) -> str:
        wish = {Wish.PLAY: f"playing: {self.card or 'a card'}", Wish.GO: "saying go", Wish.KNOW: ""}
        return sentences(
            "the count isn't given" if self.before is None else f"the count is {self.before}",
            f"in hand: {spelt(self.held)}" * bool(self.held),
            wish[self.wish],
        )

    def picture(self) -> Picture:
        rows = (
            Row(f"On a count of {self.before}", (Card(self.card).face(),) * bool(self.card)),
            Row("In hand", tuple(card.face() for card in self.held)),
        )
        return tuple(row for row in rows if row.faces and self.before is not None)


class Heels(Situation, frozen=True):
    title = "A jack is cut"

    dealer: Dealer = None
    player: Annotated[Player | None, label("Whose points")] = None
    scores: Scores = ()

    def describe(self) -> str:
        return sentences("the starter is a jack", _board(self.scores, self.dealer))

    def picture(self) -> Picture:
        return (Row("The starter", (Card(Rank.JACK).face(),)),)


class Runner(Part, frozen=True):
    """A player near the end, and the points that they have coming in this deal."""

    player: Player = ME
    score: Annotated[Count | None, label("Score")] = None
    play: Annotated[Count | None, label("Points in the play")] = None
    hand: Annotated[Count | None, label("Points in hand")] = None
    crib: Annotated[Count | None, label("Points in the crib")] = None

    def __str__(self) -> str:
        coming = {"the play": self.play, "hand": self.hand, "the crib": self.crib}
        points = listed(f"{n} in {where}" for where, n in coming.items() if n is not None)
        score = "an unknown score" if self.score is None else self.score
        return f"{does(self.player, 'are')} on {score}{points and f', with {points}'}"


class Finish(Situation, frozen=True):
    title = "Who pegs out first?"

    runners: Annotated[tuple[Runner, ...], label("Players", most=MOST_PLAYERS)] = ()
    dealer: Dealer = None
    heels: Annotated[bool, label("The starter is a jack")] = False
    skunk: Annotated[bool, label("Say whether it is a skunk")] = False
    skunks: Annotated[bool | None, label("We play skunks")] = None

    def describe(self) -> str:
        return (
            sentences(
                *map(str, self.runners),
                _board((), self.dealer),
                "the starter is a jack" * self.heels,
                _said(self.skunks, "you play skunks", "you don't play skunks"),
            )
            or "No scores are given."
        )


class Order(Situation, frozen=True):
    title = "Who goes first?"

    players: Annotated[tuple[Player, ...], label("Players, clockwise", most=MOST_PLAYERS)] = ()
    dealer: Dealer = None
    show: Annotated[bool, label("In the show, not the play")] = False

    def describe(self) -> str:
        playing = f"playing: {listed(map(name, self.players))}" * bool(self.players)
        return sentences(playing, _board((), self.dealer) or "the dealer isn't given")


class Overlooked(Situation, frozen=True):
    title = "Points were missed"

    player: Annotated[Player, label("Who missed them")] = ME
    missed: Annotated[Count | None, label("Points missed")] = None
    caller: Annotated[Player | None, label("Who spotted them")] = None
    muggins: Annotated[bool | None, label("We play muggins")] = None

    def describe(self) -> str:
        return sentences(
            f"{name(self.player)} missed {'some' if self.missed is None else self.missed}",
            f"{name(self.caller)} spotted it" * bool(self.caller),
            _said(self.muggins, "you play muggins", "you don't play muggins"),
        )
