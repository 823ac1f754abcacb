"""What a Snippsnapper referee can be asked."""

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
    Points,
    Situation,
    label,
)
from rulespal.referee.totals import Totals, describe_totals
from rulespal.referee.wording import counted, does, listed, name, names, ordinal, sentences

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange")
NUMBERS = tuple(str(number) for number in range(1, 14))


class Word(StrEnum):
    SNIPP = "Snipp"
    SNAPP = "Snapp"
    SNURRE = "Snurre"
    BASSERULLE = "Basserulle"
    KORINTIBUS = "Korintibus"
    OTHER = "a wrong word"
    NONE = "nothing"


SPELL = tuple(Word)[:5]


class Play(Part, frozen=True):
    colour: Annotated[str | None, label("Colour", suggest=COLOURS)] = None
    number: Annotated[Count | None, label("Number", suggest=NUMBERS)] = None
    power: Annotated[bool, label("A power card")] = False
    player: Annotated[Player | None, label("Played by")] = None
    word: Annotated[Word | None, label("Word said")] = None
    fits: Annotated[bool, label("Everyone agrees that the card fits")] = False
    together: Annotated[bool, label("Put down together with the one before")] = False
    went_out: Annotated[bool, label("The last card in that hand")] = False

    @property
    def card(self) -> str:
        if self.power:
            return "a power card"
        if self.number is None:
            return f"a {self.colour} card" if self.colour else "a card"
        return f"{self.colour or 'a'} {self.number}"

    def __str__(self) -> str:
        notes = [
            name(self.player) if self.player else "",
            f"saying {self.word}" if self.word else "",
            "together with the one before" if self.together else "",
            "going out" if self.went_out else "",
        ]
        return f"{self.card} ({', '.join(filter(None, notes))})" if any(notes) else self.card

    def face(self, word: str = "") -> Face:
        caption = " · ".join(filter(None, [self.word or word, self.player]))
        if self.power:
            return Face("Power", symbol="⚡", caption=caption)
        number = "?" if self.number is None else str(self.number)
        return Face(number, self.colour or "", colour=self.colour or "", caption=caption)


class Wanted(StrEnum):
    LEGAL = "Whether it is allowed"
    WINNER = "Who takes the battle card"
    NEXT = "What must come next"
    NUMBER = "The next card's number"


class Battle(Situation, frozen=True):
    title = "Check a battle"

    plays: Annotated[tuple[Play, ...], label("Cards, first played first", most=MAX_CARDS)] = ()
    first_place: Annotated[Count | None, label("Where the first of them came (1 to 5)")] = 1
    broken: Annotated[bool, label("Nobody could go on")] = False
    wanted: Annotated[Wanted, label("What you want to know")] = Wanted.LEGAL

    def describe(self) -> str:
        place = f"from the battle's {ordinal(self.first_place)} card: " if self.first_place else ""
        plays = ", then ".join(map(str, self.plays)) or "no cards given"
        return sentences(place + plays, "nobody could go on" if self.broken else "")

    def picture(self) -> Picture:
        return (Row("The battle", tuple(play.face() for play in self.plays)),)


class Race(Situation, frozen=True):
    title = "Two players raced for one card"

    players: Annotated[tuple[Player, ...], label("The players", most=MAX_PLAYERS)] = ()
    quicker: Annotated[Player | None, label("Whose card landed first")] = None
    dead_heat: Annotated[bool, label("They landed at the same moment")] = False
    fifth_card: Annotated[bool, label("It was the fifth card")] = False
    stays: Annotated[Player | None, label("Who wants their card to stay")] = None

    def describe(self) -> str:
        card = "the fifth card" if self.fifth_card else "the same card"
        return sentences(
            f"{names(self.players) or 'two players'} raced to play {card}",
            f"{does(self.quicker, 'were')} first" if self.quicker else "",
            "it was a dead heat" if self.dead_heat else "",
            f"{does(self.stays, 'want')} to keep that card down" if self.stays else "",
        )


class Occasion(StrEnum):
    FIRST_GAME = "The first game's first battle"
    AFTER_WIN = "After a battle was won"
    AFTER_BREAK = "After a broken spell"
    LATER_GAME = "A later game's first battle"


class Start(Situation, frozen=True):
    title = "Who starts?"

    occasion: Annotated[Occasion | None, label("Which battle")] = None
    due: Annotated[Player | None, label("Who played last, or at first is youngest")] = None
    starter: Annotated[Player | None, label("Who started")] = None

    def describe(self) -> str:
        first = self.occasion is Occasion.FIRST_GAME
        due = f"{does(self.due, 'are')} youngest" if first else f"{name(self.due)} played last"
        return sentences(
            self.occasion or "a new battle",
            due if self.due else "",
            does(self.starter, "start") if self.starter else "",
        )


class Penalty(Situation, frozen=True):
    title = "The spell broke"

    last: Annotated[Player | None, label("Who played last")] = None
    punished: Annotated[Player | None, label("Who takes the penalty")] = None
    kept: Annotated[bool, label("Somebody keeps the battle card")] = False
    to_the_bottom: Annotated[bool | None, label("The battle card goes under its deck")] = None
    skipped: Annotated[bool, label("The penalty is not carried out")] = False
    points_wanted: Annotated[bool, label("You want to know the card's points")] = False

    def describe(self) -> str:
        return sentences(
            "the spell broke",
            f"{name(self.last)} played last" if self.last else "",
            f"{does(self.punished, 'take')} the penalty" if self.punished else "",
            "the penalty is skipped" if self.skipped else "",
            "the battle card is kept" if self.kept else "",
            {True: "the card goes under its deck", False: "the card goes on top", None: ""}[
                self.to_the_bottom
            ],
        )


class Result(Part, frozen=True):
    player: Player = ME
    captured: Annotated[tuple[Points, ...] | None, label("Points on captured battle cards")] = None
    cards_left: Annotated[Count | None, label("Cards left in hand")] = None
    went_out: Annotated[bool, label("Went out, taking the card on the table")] = False

    def __str__(self) -> str:
        worth = any(self.captured or ())
        captured = (
            f"battle cards worth {listed(self.captured or ())}" if worth else "no battle cards"
        )
        facts = [
            "went out" if self.went_out else "",
            "" if self.captured is None else captured,
            "" if self.cards_left is None else f"{counted(self.cards_left, 'card')} left",
        ]
        return f"{name(self.player)}: {', '.join(filter(None, facts)) or 'nothing given'}"


class Sum(StrEnum):
    POINTS = "This game's points"
    DEDUCTION = "Just the deduction"
    TOTAL = "Totals so far"
    CHAMPION = "The champion"


class Scores(Situation, frozen=True):
    title = "Score a game, or name the champion"

    results: Annotated[tuple[Result, ...], label("This game", most=MAX_PLAYERS)] = ()
    table_card: Annotated[Points | None, label("Points on the table's battle card")] = None
    earlier: Totals = ()
    games_left: Annotated[Count | None, label("Agreed games still to play")] = None
    wanted: Annotated[Sum, label("What you want to know")] = Sum.POINTS
    player: Annotated[Player | None, label("Just for this player")] = None

    def describe(self) -> str:
        return (
            sentences(
                f"scores so far: {describe_totals(self.earlier)}" if self.earlier else "",
                *map(str, self.results),
                f"the battle card on the table is worth {self.table_card}"
                if self.table_card
                else "",
                f"{counted(self.games_left, 'game')} still to play" if self.games_left else "",
            )
            or "No scores given."
        )


class SetUp(Situation, frozen=True):
    title = "Is the set-up right?"

    players: Annotated[Count | None, label("Players")] = None
    colours: Annotated[Count | None, label("Colours, if some are left out")] = None
    all_dealt: Annotated[bool | None, label("Every playing card is dealt, evenly or not")] = None
    face_down: Annotated[bool | None, label("The battle card is face down")] = None
    from_the_top: Annotated[bool | None, label("It is the top card of its deck")] = None
    sorted_hand: Annotated[bool, label("Somebody sorts their hand")] = False
    shuffled: Annotated[bool | None, label("Both decks are shuffled for a new game")] = None
    games: Annotated[Count | None, label("Games agreed on")] = None

    def describe(self) -> str:
        facts = [
            "" if self.players is None else counted(self.players, "player"),
            "" if self.colours is None else counted(self.colours, "colour"),
            {True: "every card dealt", False: "some cards not dealt", None: ""}[self.all_dealt],
            {True: "battle card face down", False: "battle card face up", None: ""}[self.face_down],
            {True: "top battle card", False: "battle card chosen", None: ""}[self.from_the_top],
            "a hand sorted" if self.sorted_hand else "",
            {True: "both decks shuffled", False: "a deck not shuffled", None: ""}[self.shuffled],
            f"{counted(self.games, 'game')} agreed" if self.games else "",
        ]
        return sentences(", ".join(filter(None, facts)) or "the set-up")
