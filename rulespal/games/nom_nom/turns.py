"""The rules of a turn: the deal, drawing, discarding, the powers, and calling."""

from collections.abc import Sequence
from itertools import pairwise

from rulespal.games.nom_nom.situations import (
    Action,
    Call,
    Card,
    Deal,
    Draw,
    LayDown,
    Power,
    PowerUse,
    Source,
    Turn,
)
from rulespal.games.nom_nom.spreads import POWER_NUMBERS, lay_down, not_in_the_deck
from rulespal.referee.doubts import Doubts
from rulespal.referee.ruling import Ruling, Step, Verdict, all_of, illegal, legal, scored
from rulespal.referee.table import OpenPoint, Reading
from rulespal.referee.wording import nth

TURNS_BEFORE_A_CALL = 2
POWERS = dict(zip(POWER_NUMBERS, Power, strict=True))
# Each power's rule, how many cards or hands it lets you see, and what it does.
EFFECTS = {
    Power.CHOICE: ("choice-of-3", 3, "look at the draw pile's top 3, keep 1, then discard 1"),
    Power.STEAL: ("steal-a-card", 0, "take 1 card at random from a player, then give them 1"),
    Power.PEEK: ("peek-a-boo", 1, "look at one player's hand"),
    Power.DIG: ("dig-it-up", 3, "look at the 3 discards under it, keep 1, then discard 1"),
}
ENDS_IN_A_DISCARD = (Power.CHOICE, Power.DIG)

NOTHING_TO_DISCARD = OpenPoint(
    "open-nothing-to-discard",
    "May you lay down your whole hand, with nothing left to discard?",
    (
        Reading("may", "Laying down the whole hand goes out, with no discard."),
        Reading("keep-one", "You must keep a card back to discard."),
    ),
)
FINAL_TURN_PICKUP = OpenPoint(
    "open-final-turn-pickup",
    "In the final turns, must a power card from the discards still go straight into a spread?",
    (
        Reading("holds", "Power cards from the discards must go into a spread in final turns too."),
        Reading("lifted", "In the final turns, power cards may be picked up like any other."),
    ),
)


def deal(situation: Deal, doubts: Doubts) -> Ruling:
    if situation.players is not None and situation.players < 2:
        return illegal("The rules deal for 2 or more players.", rule="deal")
    known = None if situation.players is None else situation.players == 2
    two = doubts.whether(known, "Are there just 2 players?", rule="deal")
    due, who = (7, "With 2 players") if two else (5, "With 3 or more players")
    text = f"{who}, everyone is dealt {due} cards"
    if situation.cards is None:
        return scored(f"{text}.", rule="deal", value=due)
    if situation.cards == due:
        return legal(f"{text}.", rule="deal")
    return illegal(f"{text}, not {situation.cards}.", rule="deal")


def call(situation: Call, doubts: Doubts) -> Ruling:
    if situation.already_called:
        text = "After a call the others just take one final turn each. There is no second call."
        return illegal(text, rule="final-turns")
    if situation.plays_on:
        return illegal("The call is the whole turn. The caller does nothing more.", rule="call")
    if situation.at_start is False:
        text = "You call as your own turn begins, before drawing. Wait for your next turn."
        return illegal(text, rule="call")
    known = None if situation.turns is None else situation.turns >= TURNS_BEFORE_A_CALL
    if not doubts.whether(known, "Has every player had at least 2 turns?", rule="call"):
        return illegal("Nobody may call until every player has had 2 full turns.", rule="call")
    if situation.at_start is None:
        doubts.assume("The call comes at the start of the caller's turn, before drawing.")
    text = "Everyone has had 2 turns, so a player may call before drawing, with any hand."
    return legal(text, rule="call")


def turn(situation: Turn, doubts: Doubts) -> Ruling:
    drawn = [draw.card for draw in situation.draws]
    if fault := not_in_the_deck([*drawn, *(Card(use.number) for use in situation.powers)]):
        return fault
    rulings = _shape(situation, doubts)
    if all(ruling.verdict is Verdict.LEGAL for ruling in rulings):
        moves = [_draw(draw, situation, doubts) for draw in situation.draws]
        if situation.spreads:
            moves.append(lay_down(LayDown(situation.spreads), doubts))
        rulings = [*_powers(situation, doubts), *moves, *rulings]
    if not rulings:
        doubts.ask("What was drawn, laid down or discarded?", rule="draw")
    return all_of(rulings)


def _shape(situation: Turn, doubts: Doubts) -> list[Ruling]:
    """Rulings on the turn as a whole: draw one, lay down any, discard one."""
    if situation.out_of_turn:
        if situation.final_turn:
            text = "After a call, each other player has exactly one more turn."
            return [illegal(text, rule="final-turns")]
        return [illegal("You draw and lay down only in your own turn.", rule="lay-down")]
    if Action.DRAW in situation.skipped:
        return [illegal("Every turn starts with drawing 1 card, unless you call.", rule="draw")]
    for first, second in pairwise(situation.order):
        if list(Action).index(first) > list(Action).index(second):
            text = "A turn goes: draw, then lay down if you like, then discard."
            return [illegal(text, rule="draw" if second is Action.DRAW else "discard")]
    if situation.whole_hand:
        if doubts.reading(NOTHING_TO_DISCARD) == "may":
            return [legal("Laying down the whole hand goes out, for 2 points.", rule="empty-hand")]
        return [illegal("Keep one card back to discard.", rule="discard")]
    if Action.DISCARD in situation.skipped or situation.discards not in (None, 1):
        return [illegal("A turn ends with discarding exactly 1 card.", rule="discard")]
    if Action.LAY in situation.skipped:
        return [legal("Laying down is never required.", rule="lay-down")]
    if Action.LAY in situation.order and not situation.spreads:
        text = "After drawing you may lay down any number of spreads, or add to anyone's."
        return [legal(text, rule="lay-down")]
    if situation.discards and not situation.powers:
        return [legal("You may end your turn by discarding any 1 card.", rule="discard")]
    return []


def _draw(draw: Draw, situation: Turn, doubts: Doubts) -> Ruling:
    if draw.count != 1 or len(situation.draws) > 1:
        return illegal("You draw exactly 1 card, from one of the two piles.", rule="draw")
    if draw.source is Source.BURIED:
        return illegal("Only the top card of a pile may be drawn.", rule="draw")
    if draw.source is Source.DRAW_PILE:
        return legal("Whatever comes off the draw pile is yours to keep or play.", rule="draw")
    if draw.into_spread or (draw.into_spread is None and _is_laid_down(draw.card, situation)):
        text = "The top discard, even a power card, may be taken to go straight into a spread."
        return legal(text, rule="draw-power-card")
    card = draw.card
    known = card.power or (None if card.number is None else card.number in POWER_NUMBERS)
    if not doubts.whether(known, "Is that card a 1, 2, 12 or 13?", rule="draw-power-card"):
        return legal("The top discard is free to take, as it isn't a power card.", rule="draw")
    question = "Does it go straight into a spread?"
    if doubts.whether(draw.into_spread, question, rule="draw-power-card"):
        return legal("It may be taken, as it goes straight into a spread.", rule="draw-power-card")
    if situation.final_turn and doubts.reading(FINAL_TURN_PICKUP) == "lifted":
        return legal("In the final turns it may be kept like any card.", rule="final-turns")
    text = "A power card may leave the discards only to go straight into a spread."
    return illegal(f"{text} You could take the top of the draw pile.", rule="draw-power-card")


def _is_laid_down(drawn: Card, situation: Turn) -> bool:
    laid = [card for spread in situation.spreads for card in spread.cards]
    return drawn.number is not None and drawn in laid


def _powers(situation: Turn, doubts: Doubts) -> list[Ruling]:
    """A ruling on each power used, and first on the chain if there are several."""
    uses = situation.powers
    if not all(use.discarded for use in uses):
        text = "A power card does nothing in a spread or a hand. Only discarding triggers it."
        return [illegal(text, rule="powers-in-spreads")]
    if uses and situation.final_turn:
        text = "Powers are off in the final turns, so a power card is just a discard."
        return [illegal(text, rule="final-turns")]
    numbers = [
        _card_behind(use, nth("power", place, len(uses)), doubts)
        for place, use in enumerate(uses, 1)
    ]
    rulings = [_power(use, number) for use, number in zip(uses, numbers, strict=True)]
    return [_chain(numbers), *rulings] if len(uses) > 1 else rulings


def _card_behind(use: PowerUse, called: str, doubts: Doubts) -> int:
    if use.number is not None:
        return use.number
    likeliest_first = sorted(POWERS, key=lambda number: POWERS[number] is not use.power)
    choices = {str(number): number for number in likeliest_first}
    return doubts.fact(f"Which card was discarded for the {called}?", choices, rule="powers")


def _chain(numbers: Sequence[int]) -> Ruling:
    for number in numbers[:-1]:
        if number in POWERS and POWERS[number] not in ENDS_IN_A_DISCARD:
            text = f"{POWERS[number]} has no discard in it, so no other power can follow."
            return illegal(f"{text} Only a 1 or a 13 leads on.", rule="power-chain")
    return legal("A power card discarded during a power triggers too.", rule="power-chain")


def _power(use: PowerUse, number: int) -> Ruling:
    if number not in POWERS:
        return illegal(f"The {number} has no power. Only 1, 2, 12 and 13 do.", rule="cards")
    power = POWERS[number]
    rule, sees, effect = EFFECTS[power]
    text = f"Discarding a {number} triggers {power}: {effect}"
    takes = 0 if power is Power.PEEK else 1
    if use.power not in (None, power):
        return illegal(f"{text}. It isn't {use.power}.", rule=rule)
    if power is Power.STEAL and use.chosen:
        return illegal(f"{text}. You don't get to pick the card that you take.", rule=rule)
    if (use.seen or 0) > sees or (use.kept or 0) > takes:
        return illegal(f"{text}, and no more than that.", rule=rule)
    if takes and not use.paid:
        return illegal(f"{text}. That last step isn't optional.", rule=rule)
    steps = (Step("Discarding a power card triggers it.", "powers"), Step(f"{text}.", rule))
    return legal(f"{text}.", *steps, rule=rule)
