"""The rules of the cards: which exist, and which make a spread."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from msgspec import structs

from rulespal.games.nom_nom.situations import SUITS, Card, LayDown, Spread, faces
from rulespal.referee.doubts import Doubts
from rulespal.referee.picture import Picture, Row
from rulespal.referee.ruling import Ruling, Step, Verdict, all_of, illegal, impossible, legal
from rulespal.referee.wording import listed, nth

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


def numbers_of(cards: Sequence[Card], whose: str, doubts: Doubts, *, rule: str) -> list[int]:
    """Each card's number. `whose` tells these cards from others in a question: "Ann's", "the"."""
    unknown = [card for card in cards if card.number is None]
    numbers = [card.number for card in cards if card.number is not None]
    for place, card in enumerate(unknown, 1):
        called = nth("power card" if card.power else "unknown card", place, len(unknown))
        choices = {str(number): number for number in (POWER_NUMBERS if card.power else NUMBERS)}
        numbers.append(doubts.fact(f"What number is {whose} {called}?", choices, rule=rule))
    return numbers


def lay_down(situation: LayDown, doubts: Doubts) -> Ruling:
    spreads = situation.spreads
    if fault := not_in_the_deck(card for each in spreads for card in each.cards + each.onto):
        return fault
    if not spreads:
        doubts.ask("Which cards are being laid down?", rule="spread")
    rulings = [
        _spread(laid, f"the {nth('spread', place, len(spreads))}", doubts)
        for place, laid in enumerate(spreads, 1)
    ]
    return all_of(rulings).showing(_picture(spreads, rulings))


def _spread(laid: Spread, called: str, doubts: Doubts) -> Ruling:
    if laid.extends and not laid.onto:
        doubts.ask(f"Which cards are in {called} already?", rule="spread")
    if not laid.cards:
        doubts.ask("Which cards are being laid down?", rule="spread")
    cards = laid.onto + laid.cards
    if len(cards) < SHORTEST:
        text = "A spread needs at least 3 cards. Fewer can only join a spread on the table."
        return illegal(text, rule="spread")
    ruling = _set_or_run(cards, laid.one_suit, called, doubts)
    if ruling.verdict is Verdict.ILLEGAL:
        instead = _what_fits(laid.onto) if laid.onto else _what_would_do(laid)
        return illegal(f"{ruling.text} {instead}".strip(), *ruling.steps, rule="spread")
    if not laid.onto:
        return ruling
    extend = Step("Cards may be added to anyone's spread.", "lay-down")
    return legal(f"{ruling.text} {extend.text}", *ruling.steps, extend, rule="lay-down")


def _set_or_run(
    cards: Sequence[Card], one_suit: bool | None, called: str, doubts: Doubts
) -> Ruling:
    numbers = sorted(numbers_of(cards, f"{called}'s", doubts, rule="spread"))
    if len(set(numbers)) == 1:
        return legal(f"That makes a set of {numbers[0]}s, whatever the suits.", rule="spread")
    if _wraps_around(numbers):
        return illegal("A run can't wrap around: 13 and 1 do not join.", rule="spread")
    if not _consecutive(numbers):
        text = f"{listed(numbers)} are neither a set of one number nor an unbroken run."
        return illegal(text, rule="spread")
    suits = {card.suit.title() for card in cards if card.suit}
    if len(suits) > 1 or all(card.suit for card in cards):
        one_suit = len(suits) == 1
    if doubts.whether(one_suit, f"Is {called} all one suit?", rule="spread"):
        return legal(f"That makes a run from {numbers[0]} to {numbers[-1]}.", rule="spread")
    return illegal("A run must be all one suit.", rule="spread")


def _consecutive(numbers: Sequence[int]) -> bool:
    return all(second == first + 1 for first, second in pairwise(sorted(numbers)))


def _wraps_around(numbers: Sequence[int]) -> bool:
    """Whether the numbers would be a run only if 1 followed 13."""
    left_out = [number for number in NUMBERS if number not in numbers]
    return {1, 13} <= set(numbers) and bool(left_out) and _consecutive(left_out)


def _what_fits(onto: Sequence[Card]) -> str:
    numbers = sorted({card.number for card in onto if card.number})
    if not numbers:
        return ""
    if len(numbers) == 1:
        return f"Another {numbers[0]} would fit."
    ends = [Card(end, onto[0].suit) for end in (numbers[0] - 1, numbers[-1] + 1) if end in NUMBERS]
    return f"The {listed(ends, 'or')} would fit." if ends else ""


def _what_would_do(laid: Spread) -> str:
    """The longest set or run that is hiding among the cards, if there is one."""
    groups = [[card for card in laid.cards if card.number == number] for number in NUMBERS]
    for suit in dict.fromkeys(card.suit for card in laid.cards):
        if suit or laid.one_suit:
            groups += _runs({card.number: card for card in laid.cards if card.suit == suit})
    longest = max(groups, key=len)
    return f"You could lay down just {listed(longest)}." if len(longest) >= SHORTEST else ""


def _runs(by_number: Mapping[int | None, Card]) -> list[list[Card]]:
    runs: list[list[Card]] = [[]]
    for number in NUMBERS:
        if number in by_number:
            runs[-1].append(by_number[number])
        else:
            runs.append([])
    return runs


def _picture(spreads: Iterable[Spread], rulings: Iterable[Ruling]) -> Picture:
    rows = []
    for laid, ruling in zip(spreads, rulings, strict=True):
        fine = ruling.verdict is Verdict.LEGAL
        new = [
            structs.replace(each, mark="played" if fine else "faulty") for each in faces(laid.cards)
        ]
        rows.append(Row("Spread", (*faces(laid.onto), *new)))
    return tuple(rows)
