"""The rules of the cards: which exist, and which make a spread."""

from collections.abc import Iterable

from msgspec import structs

from rulespal.games.nom_nom.situations import SUITS, Card, LayDown, Spread, faces
from rulespal.referee.doubts import Doubts
from rulespal.referee.picture import Picture, Row
from rulespal.referee.ruling import Ruling, Step, Verdict, all_of, illegal, impossible, legal
from rulespal.referee.wording import listed

NUMBERS = range(1, 14)
POWER_NUMBERS = (1, 2, 12, 13)
SHORTEST = 3


def not_in_the_deck(cards: Iterable[Card]) -> Ruling | None:
    for card in cards:
        if card.number is not None and card.number not in NUMBERS:
            return impossible(f"There is no {card.number}: cards run from 1 to 13.", rule="cards")
        if card.suit is not None and card.suit.title() not in SUITS:
            text = f"There is no {card.suit} suit. The suits are {listed(SUITS)}."
            return impossible(text, rule="suits")
    return None


def number_of(card: Card, doubts: Doubts, *, rule: str) -> int:
    if card.number is not None:
        return card.number
    choices = {str(number): number for number in (POWER_NUMBERS if card.power else NUMBERS)}
    return doubts.fact(f"What number is the {'power ' * card.power}card?", choices, rule=rule)


def lay_down(situation: LayDown, doubts: Doubts) -> Ruling:
    spreads = situation.spreads
    if fault := not_in_the_deck(card for each in spreads for card in each.cards + each.onto):
        return fault
    if not spreads:
        doubts.ask("Which cards are being laid down?", rule="spread")
    rulings = [spread(each, doubts) for each in spreads]
    return all_of(rulings).showing(_picture(spreads, rulings))


def spread(laid: Spread, doubts: Doubts) -> Ruling:
    if laid.extends and not laid.onto:
        doubts.ask("Which cards are in the spread already?", rule="spread")
    if not laid.cards:
        doubts.ask("Which cards are being laid down?", rule="spread")
    cards = laid.onto + laid.cards
    if len(cards) < SHORTEST:
        text = "A spread needs at least 3 cards. Keep these, or add them to a spread on the table."
        return illegal(text, rule="spread")
    ruling = _set_or_run(cards, laid.one_suit, doubts)
    if not laid.onto:
        return ruling
    if ruling.verdict is Verdict.LEGAL:
        extend = Step("Cards may be added to anyone's spread.", "lay-down")
        return legal(f"{ruling.text} {extend.text}", *ruling.steps, extend, rule="lay-down")
    return illegal(f"{ruling.text} {_what_fits(laid.onto)}".strip(), rule="spread")


def _set_or_run(cards: tuple[Card, ...], one_suit: bool | None, doubts: Doubts) -> Ruling:
    numbers = sorted(number_of(card, doubts, rule="spread") for card in cards)
    if len(set(numbers)) == 1:
        return legal(f"That makes a set of {numbers[0]}s, in any suits.", rule="spread")
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        if numbers[0] == NUMBERS[0] and numbers[-1] == NUMBERS[-1]:
            return illegal("A run can't wrap around: 13 and 1 do not join.", rule="spread")
        text = f"{listed(numbers)} are neither all one number nor consecutive."
        return illegal(text, rule="spread")
    suits = {card.suit.title() for card in cards if card.suit}
    if len(suits) > 1 or all(card.suit for card in cards):
        one_suit = len(suits) == 1
    if doubts.whether(one_suit, "Are they all the same suit?", rule="spread"):
        return legal(f"That makes a run from {numbers[0]} to {numbers[-1]}.", rule="spread")
    return illegal("A run must be all one suit.", rule="spread")


def _what_fits(onto: tuple[Card, ...]) -> str:
    numbers = sorted({card.number for card in onto if card.number})
    if len(numbers) == 1:
        return f"Another {numbers[0]} would fit."
    if not numbers:
        return ""
    ends = [Card(end, onto[0].suit) for end in (numbers[0] - 1, numbers[-1] + 1) if end in NUMBERS]
    return f"What fits: {listed(ends, 'or')}." if ends else ""


def _picture(spreads: Iterable[Spread], rulings: Iterable[Ruling]) -> Picture:
    rows = []
    for laid, ruling in zip(spreads, rulings, strict=True):
        fine = ruling.verdict is Verdict.LEGAL
        new = [
            structs.replace(each, mark="played" if fine else "faulty") for each in faces(laid.cards)
        ]
        rows.append(Row("Spread", (*faces(laid.onto), *new)))
    return tuple(rows)
