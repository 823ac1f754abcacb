"""The rules of who plays: set-up, races, who starts, and who pays for a broken spell."""

from rulespal.games.snippsnapper.situations import Occasion, Penalty, Race, SetUp, Start
from rulespal.referee.doubts import Doubts
from rulespal.referee.ruling import Ruling, Step, all_of, decided, illegal, legal, legal_if, scored
from rulespal.referee.situation import ME
from rulespal.referee.table import OpenPoint, Reading
from rulespal.referee.wording import capital, does, name, sentence, whose

PLAYERS = range(4, 13)
FEW_PLAYERS = 5
FEW_COLOURS = 4

DEAD_HEAT = OpenPoint(
    "open-dead-heat",
    "Whose card counts when two land at the same moment?",
    (
        Reading("again", "In a dead heat, both take their card back and race again."),
        Reading("younger", "In a dead heat, the younger player's card counts."),
    ),
)
LATER_GAME = OpenPoint(
    "open-later-game",
    "Who starts a game after the first?",
    (
        Reading("youngest", "The youngest player starts every game."),
        Reading("went-out", "Whoever went out starts the next game."),
    ),
)

_WHO_STARTS = {
    Occasion.FIRST_GAME: ("the youngest player", "first-player"),
    Occasion.AFTER_WIN: ("the winner of the last battle", "win-battle"),
    Occasion.AFTER_BREAK: ("the last to play before the spell broke", "broken-spell"),
}


def race(situation: Race, doubts: Doubts) -> Ruling:
    if situation.dead_heat:
        if doubts.reading(DEAD_HEAT) == "again":
            return decided("Both take the card back, and race again.", rule="race")
        return decided("The younger player's card counts.", rule="race")
    if situation.quicker is None and len(situation.players) < 2:
        doubts.ask("Whose card landed first?", rule="race")
    choices = {capital(f"{whose(each)} card"): each for each in situation.players}
    quicker = situation.quicker or doubts.fact("Whose card landed first?", choices, rule="race")
    text = sentence(f"{whose(quicker)} card was first, so it stays, and the later one goes back")
    steps = (Step("There are no turns, only speed.", "no-turns"), Step(text, "race"))
    if situation.stays:
        return legal_if(situation.stays == quicker, text, *steps, rule="race")
    if not situation.fifth_card:
        return decided(text, *steps, rule="race")
    winner = sentence(f"{does(quicker, 'take')} the battle card")
    return scored(f"{winner} {text}", *steps, rule="race", winners=(quicker,))


def start(situation: Start, doubts: Doubts) -> Ruling:
    choices = {occasion.value: occasion for occasion in Occasion}
    occasion = situation.occasion or doubts.fact("Which battle is it?", choices, rule="first-card")
    if occasion is Occasion.LATER_GAME:
        youngest = doubts.reading(LATER_GAME) == "youngest"
        who = "The youngest player" if youngest else "Whoever went out"
        return decided(f"{who} starts the next game.", rule="new-game")
    role, rule = _WHO_STARTS[occasion]
    due, starter = situation.due, situation.starter
    text = sentence(f"{does(due, 'start')}, as {role}" if due else f"{role} starts")
    if starter is None:
        return decided(text, rule=rule)
    known = None if due is None else due == starter
    question = f"Are you {role}?" if starter == ME else f"Is {starter} {role}?"
    return legal_if(doubts.whether(known, question, rule=rule), text, rule=rule)


def penalty(situation: Penalty, doubts: Doubts) -> Ruling:
    if situation.kept:
        text = "After a broken spell the battle card goes under its deck. Nobody keeps it."
        return illegal(text, rule="broken-spell")
    if situation.points_wanted:
        doubts.assume("The battle card's penalty says nothing about points.")
        text = "Nobody gets points for a broken spell: the battle card goes under its deck."
        return scored(text, rule="broken-spell", value=0)
    if situation.skipped:
        text = "Whoever played last must read the penalty aloud and carry it out."
        return illegal(text, rule="broken-spell")
    under = "After a broken spell the battle card goes to the bottom of its deck."
    if situation.to_the_bottom is False:
        return illegal(under, rule="broken-spell")
    if situation.to_the_bottom and situation.punished is None:
        return legal(under, rule="broken-spell")
    who = f"{does(situation.last, 'take')} the penalty, having played last"
    text = sentence(who if situation.last else "whoever played last takes the penalty")
    if situation.punished is None:
        rest = "The battle card goes under its deck, and the same player starts again."
        return decided(f"{text} {rest}", rule="broken-spell")
    known = None if situation.last is None else situation.last == situation.punished
    question = f"Did {name(situation.punished)} play the last card?"
    return legal_if(doubts.whether(known, question, rule="broken-spell"), text, rule="broken-spell")


def set_up(situation: SetUp, doubts: Doubts) -> Ruling:
    rulings, players = [], situation.players
    if situation.colours is not None:
        rulings.append(_colours(players, situation.colours, doubts))
    if situation.all_dealt is not None:
        text = "Every playing card is dealt, power cards too, even if the hands come out uneven."
        rulings.append(legal_if(situation.all_dealt, text, rule="deal"))
    if situation.face_down is not None:
        text = "The battle card goes face down."
        rulings.append(legal_if(situation.face_down, text, rule="battle-card"))
    if situation.from_the_top is not None:
        text = "The battle card is the top one of its deck."
        rulings.append(legal_if(situation.from_the_top, text, rule="battle-card"))
    if situation.sorted_hand:
        text = "Sort your hand by colour and number, and keep it hidden."
        rulings.append(legal(text, rule="deal"))
    if situation.shuffled is not None:
        text = "Both the playing cards and the battle cards are shuffled for a new game."
        rulings.append(legal_if(situation.shuffled, text, rule="new-game"))
    if situation.games:
        rulings.append(legal("The players may agree on any number of games.", rule="champion"))
    if players is not None:
        text = f"The game is for {PLAYERS[0]} to {PLAYERS[-1]} players."
        rulings.append(legal_if(players in PLAYERS, text, rule="players"))
    if not rulings:
        doubts.ask("How many players are there?", rule="players")
    return all_of(rulings)


def _colours(players: int | None, colours: int, doubts: Doubts) -> Ruling:
    if colours < FEW_COLOURS:
        return illegal("The smaller deck has four colours, never fewer.", rule="fewer-colours")
    known = None if players is None else players <= FEW_PLAYERS
    if not doubts.whether(known, "Are there fewer than 6 players?", rule="fewer-colours"):
        text = "Colours come out only for fewer than 6 players, so use them all."
        return illegal(text, rule="fewer-colours")
    if colours > FEW_COLOURS:
        text = "Fewer than 6 players use either the whole deck or just four colours."
        return decided(text, rule="fewer-colours")
    return legal("Fewer than 6 players may use just four colours.", rule="fewer-colours")
