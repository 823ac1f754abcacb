"""The rules of a dish: what may go on it, and what it is worth."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from msgspec import structs

from rulespal.games.snack_attack.situations import (
    FLAVORS,
    Card,
    CardPlay,
    DeckCount,
    Dish,
    Options,
    Play,
    TopFlavor,
)
from rulespal.referee.doubts import Doubts
from rulespal.referee.ruling import Ruling, Step, Verdict, decided, illegal, impossible, legal
from rulespal.referee.table import OpenPoint, Reading
from rulespal.referee.wording import counted, listed, sentence

DECK = {Card.SNACK: 24, Card.NOM: 7, Card.REX: 3, Card.MOMNISAUR: 1} | dict.fromkeys(FLAVORS, 3)
RULE = {Card.SNACK: "snack", Card.NOM: "nom", Card.REX: "rex", Card.MOMNISAUR: "momnisaur"}
BLOCKED_BY = {
    Card.SOUR: (Card.SWEET, "sweet-blocks-sour"),
    Card.BITTER: (Card.SPICY, "spicy-blocks-bitter"),
}
SPOILERS = (Card.BITTER, Card.SOUR)

_ON_AN_UNCLAIMED_DISH = {
    Card.SNACK: ("A Snack", "whatever is on it"),
    Card.NOM: ("A Nom!", "even an empty one, and claims it"),
    Card.REX: ("Rex", "and takes all its cards back to the deck"),
}
_EFFECTS = {
    Card.REX: "Rex sent everything on the dish back to the deck.",
    Card.MOMNISAUR: "Momnisaur made the dish unclaimed again, with its Snacks.",
}
_NOT_KEPT = {
    Card.REX: "Nobody keeps those cards. Rex and everything on the dish go back to the deck.",
    Card.MOMNISAUR: "Nobody keeps those cards. The dish and its Snacks become unclaimed.",
}

FLAVORS_AFTER_MOMNISAUR = OpenPoint(
    "open-flavors-after-momnisaur",
    "Do Flavors stay on a dish after Momnisaur?",
    (
        Reading("stay", "Flavors stay on the dish after Momnisaur."),
        Reading("go", "Momnisaur clears the dish's Flavors."),
    ),
)


@dataclass(frozen=True)
class State:
    """A dish at one moment."""

    claimed: bool | None
    owner: str | None
    snacks: int | None
    in_order: bool
    flavors: tuple[Card, ...] = ()
    just_returned: bool = False  # no Flavor has been played since Momnisaur


def top_flavor(dish: State, doubts: Doubts, called: str = "the dish") -> Card | None:
    if not dish.flavors:
        return None
    if dish.just_returned and doubts.reading(FLAVORS_AFTER_MOMNISAUR) == "go":
        return None
    possible = dish.flavors[-1:] if dish.in_order else dish.flavors
    if Card.SOME_FLAVOR in possible:
        possible = FLAVORS
    return doubts.fact(f"Which Flavor is on top of {called}?", _by_name(possible), rule="flavors")


def _by_name(cards: Iterable[Card]) -> dict[str, Card]:
    return {card.value: card for card in cards}


def may_play(card: Card, dish: State, doubts: Doubts) -> Ruling:
    if card is Card.SOME_FLAVOR:
        card = doubts.fact("Which Flavor is being played?", _by_name(FLAVORS), rule="flavors")
    if card in FLAVORS:
        return _may_flavor(card, dish, doubts)
    claimed = doubts.whether(dish.claimed, "Has anyone claimed that dish?", rule=RULE[card])
    if card is Card.MOMNISAUR:
        if claimed:
            text = "Momnisaur may go on any claimed dish. It goes back to the middle, unclaimed."
            return legal(text, rule="momnisaur")
        text = "Momnisaur goes only on a claimed dish. A Snack, a Nom! or Rex could go on this one."
        return illegal(text, rule="momnisaur")
    subject, effect = _ON_AN_UNCLAIMED_DISH[card]
    if claimed:
        text = f"{subject} can't go on a dish that is already claimed. A Flavor or Momnisaur could."
        return illegal(text, rule=RULE[card])
    return legal(f"{subject} may go on any unclaimed dish, {effect}.", rule=RULE[card])


def _may_flavor(flavor: Card, dish: State, doubts: Doubts) -> Ruling:
    anywhere = "claimed-dish" if dish.claimed else "unclaimed-dish"
    if flavor not in BLOCKED_BY:
        text = f"{flavor} may go on any dish, claimed or not. Nothing blocks it."
        ever_spoiled = any(each in SPOILERS for each in dish.flavors)
        return legal(text, rule="spoiled" if ever_spoiled else anywhere)
    guard, rule = BLOCKED_BY[flavor]
    top = top_flavor(dish, doubts)
    if top is guard:
        other = next(spoiler for spoiler in SPOILERS if spoiler is not flavor)
        text = f"{guard} is the top Flavor, so {flavor} can't go there. {other} could."
        return illegal(text, rule=rule)
    if top is None:
        text = f"{flavor} may go on any dish unless {guard} is its top Flavor."
        return legal(text, rule=anywhere)
    return legal(f"The top Flavor is {top}, and only {guard} blocks {flavor}.", rule=rule)


def _after(play: Play, dish: State) -> State:
    match play.card:
        case Card.SNACK:
            return replace(dish, snacks=(dish.snacks or 0) + play.count)
        case Card.NOM:
            return replace(dish, claimed=True, owner=play.player)
        case Card.REX:
            return State(claimed=False, owner=None, snacks=0, in_order=True)
        case Card.MOMNISAUR:
            return replace(dish, claimed=False, owner=None, just_returned=True)
    return replace(dish, flavors=dish.flavors + (play.card,) * play.count, just_returned=False)


def replay(dish: Dish, doubts: Doubts) -> tuple[State, list[Step]] | Ruling:
    """The dish after its plays, or the ruling on the first that was not allowed."""
    state = State(bool(dish.owner) or dish.claimed, dish.owner, dish.snacks, dish.in_order)
    steps = []
    for play in dish.plays:
        if _can_be_checked(play.card, state):
            ruling = may_play(play.card, state, doubts)
            if ruling.verdict is Verdict.ILLEGAL:
                return ruling.showing((dish.row(),))
        if play.card in _EFFECTS:
            steps.append(Step(_EFFECTS[play.card], RULE[play.card]))
        state = _after(play, state)
    return state, steps


def _can_be_checked(card: Card, dish: State) -> bool:
    """What has been played is taken as allowed, unless the known facts forbid it."""
    if card in RULE:
        return dish.claimed is not None
    top_is_unknown = not dish.in_order or Card.SOME_FLAVOR in dish.flavors[-1:]
    return card in FLAVORS and not top_is_unknown and not dish.just_returned


def too_many(dishes: Iterable[Dish], *more: Card) -> Ruling | None:
    """Whether these dishes need more of a card than the deck has. Rex returns cards to it."""
    counts = Counter(more)
    for dish in dishes:
        counts += _out_of_the_deck(dish)
    for card, count in counts.items():
        if card in DECK and count > DECK[card]:
            return _over_the_count(card, count)
    return None


def _out_of_the_deck(dish: Dish) -> Counter[Card]:
    cards = Counter({Card.SNACK: dish.snacks or 0})
    for play in dish.plays:
        if play.card is Card.REX:
            cards = Counter({Card.MOMNISAUR: cards[Card.MOMNISAUR]})  # she was set aside
        else:
            cards[play.card] += play.count
    return cards


def _over_the_count(card: Card, count: int) -> Ruling:
    text = f"That would take {count} {card} cards, and the deck has only {DECK[card]}."
    return impossible(text, rule=RULE.get(card, "flavors"))


def deck_count(situation: DeckCount, doubts: Doubts) -> Ruling:
    card, count = situation.card, situation.count
    if card is Card.SOME_FLAVOR:
        card = doubts.fact("Which Flavor is it?", _by_name(FLAVORS), rule="flavors")
    if count > DECK[card]:
        return _over_the_count(card, count)
    text = f"That can happen: the deck has {counted(DECK[card], f'{card} card')}."
    return decided(text, rule=RULE.get(card, "flavors"), answer=True)


def card_play(situation: CardPlay, doubts: Doubts) -> Ruling:
    dish, card = situation.dish, situation.card
    new_flavors = [flavor for flavor in FLAVORS if flavor is card]
    if fault := too_many([dish], *new_flavors):
        return fault
    if situation.round_over:
        text = "The Round ended when the last dish was claimed, so nothing more is played."
        return illegal(f"{text} Score it now.", rule="round-end")
    played = replay(dish, doubts)
    if isinstance(played, Ruling):
        return played
    state, steps = played
    card = card or doubts.fact("Which card is it?", _by_name(DECK), rule="claimed-dish")
    if card is Card.MOMNISAUR and (situation.momnisaur_used or _had_momnisaur(dish)):
        text = "There is one Momnisaur, and once played she is out until the next Round."
        return illegal(text, rule="momnisaur")
    if situation.keeps_cards and card in _NOT_KEPT:
        return illegal(_NOT_KEPT[card], rule=RULE[card])
    if card in BLOCKED_BY and not dish.plays:
        doubts.assume("The dish has no Flavor on it.")
    ruling = may_play(card, state, doubts).after(*steps)
    face = Play(card).face()
    face = structs.replace(face, mark="played" if ruling.verdict is Verdict.LEGAL else "faulty")
    return ruling.showing((dish.row(face),))


def _had_momnisaur(dish: Dish) -> bool:
    return any(play.card is Card.MOMNISAUR for play in dish.plays)


def options(situation: Options, doubts: Doubts) -> Ruling:
    dish = situation.dish
    played = too_many([dish]) or replay(dish, doubts)
    if isinstance(played, Ruling):
        return played
    state, steps = played
    if not dish.plays:
        doubts.assume("The dish has no Flavor on it.")
    cards = [card for card in DECK if card is not Card.MOMNISAUR or not _had_momnisaur(dish)]
    rulings = {card: may_play(card, state, doubts) for card in cards}
    allowed = [card for card, ruling in rulings.items() if ruling.verdict is Verdict.LEGAL]
    steps += [each.steps[0] for each in rulings.values() if each.verdict is Verdict.ILLEGAL]
    rule = "unclaimed-dish" if Card.NOM in allowed else "claimed-dish"
    return decided(f"You may play {listed(allowed, 'or')} there.", *steps, rule=rule)


def flavor_on_top(situation: TopFlavor, doubts: Doubts) -> Ruling:
    played = too_many([situation.dish]) or replay(situation.dish, doubts)
    if isinstance(played, Ruling):
        return played
    state, steps = played
    top = top_flavor(state, doubts)
    text = f"{top} is the top Flavor, as the last one played." if top else "No Flavor is on it."
    return decided(text, rule="flavors").after(*steps)


def worth(dish: State, called: str, doubts: Doubts) -> tuple[int, Step]:
    """A dish's points and the reason. `called` tells it from the others: "Ann's second dish"."""
    top = top_flavor(dish, doubts, called)
    if top in SPOILERS:
        return 0, Step(sentence(f"{called} has {top} on top, so it is worth 0"), "spoiled")
    snacks = doubts.number(dish.snacks, f"How many Snacks are on {called}?", rule="round-score")
    text = sentence(f"{called} has {counted(snacks, 'Snack')}, so it is worth {snacks}")
    flavor = f" {top} on top changes nothing." if top else ""
    return snacks, Step(text + flavor, "round-score")
