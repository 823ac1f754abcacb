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
from rulespal.referee.wording import counted, listed, whose

DECK = {Card.SNACK: 24, Card.NOM: 7, Card.REX: 3, Card.MOMNISAUR: 1} | dict.fromkeys(FLAVORS, 3)
RULE = {Card.SNACK: "snack", Card.NOM: "nom", Card.REX: "rex", Card.MOMNISAUR: "momnisaur"}
BLOCKED_BY = {
    Card.SOUR: (Card.SWEET, "sweet-blocks-sour"),
    Card.BITTER: (Card.SPICY, "spicy-blocks-bitter"),
}
SPOILERS = (Card.BITTER, Card.SOUR)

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


def top_flavor(dish: State, doubts: Doubts) -> Card | None:
    if not dish.flavors:
        return None
    if dish.just_returned and doubts.reading(FLAVORS_AFTER_MOMNISAUR) == "go":
        return None
    possible = dish.flavors[-1:] if dish.in_order else dish.flavors
    if Card.SOME_FLAVOR in possible:
        possible = FLAVORS
    which = "the dish" if dish.snacks is None else f"the dish with {counted(dish.snacks, 'Snack')}"
    choices = {flavor.value: flavor for flavor in possible}
    return doubts.fact(f"Which Flavor is on top of {which}?", choices, rule="flavors")


def may_play(card: Card, dish: State, doubts: Doubts) -> Ruling:
    if card is Card.SOME_FLAVOR:
        choices = {flavor.value: flavor for flavor in FLAVORS}
        card = doubts.fact("Which Flavor is being played?", choices, rule="flavors")
    if card in FLAVORS:
        return _may_flavor(card, dish, doubts)
    claimed = doubts.whether(dish.claimed, "Has anyone claimed that dish?", rule=RULE[card])
    if card is Card.MOMNISAUR:
        if claimed:
            return legal("Momnisaur goes on any claimed dish, and unclaims it.", rule="momnisaur")
        text = "Momnisaur goes only on a claimed dish. A Snack, a Nom! or Rex could go on this one."
        return illegal(text, rule="momnisaur")
    subject = {Card.SNACK: "A Snack", Card.NOM: "A Nom!", Card.REX: "Rex"}[card]
    if claimed:
        text = f"{subject} can't go on a dish that is already claimed. A Flavor or Momnisaur could."
        return illegal(text, rule=RULE[card])
    return legal(f"{subject} may go on any unclaimed dish, whatever is on it.", rule=RULE[card])


def _may_flavor(flavor: Card, dish: State, doubts: Doubts) -> Ruling:
    anywhere = "claimed-dish" if dish.claimed else "unclaimed-dish"
    if flavor not in BLOCKED_BY:
        text = f"{flavor} may go on any dish, claimed or not. Nothing blocks it."
        return legal(text, rule="spoiled" if set(dish.flavors) & set(SPOILERS) else anywhere)
    guard, rule = BLOCKED_BY[flavor]
    top = top_flavor(dish, doubts)
    if top is guard:
        other = next(spoiler for spoiler in SPOILERS if spoiler is not flavor)
        text = f"{guard} is the top Flavor, so {flavor} can't go there. {other} could."
        return illegal(text, rule=rule)
    if top is None:
        return legal(
            f"{flavor} may go on any dish unless {guard} is its top Flavor.", rule=anywhere
        )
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


_EFFECTS = {
    Card.REX: "Rex sent everything on the dish back to the deck.",
    Card.MOMNISAUR: "Momnisaur made the dish unclaimed again, with its Snacks.",
}


def replay(dish: Dish, doubts: Doubts) -> tuple[State, list[Step]] | Ruling:
    """The dish after its plays, or the ruling on the first that was not allowed."""
    state = State(bool(dish.owner) or dish.claimed, dish.owner, dish.snacks, dish.in_order)
    steps = []
    for play in dish.plays:
        # What has been played is taken as allowed, unless the known facts forbid it.
        checkable = state.claimed is not None if play.card in RULE else _top_is_known(state)
        if checkable and play.card is not Card.SOME_FLAVOR:
            ruling = may_play(play.card, state, doubts)
            if ruling.verdict is Verdict.ILLEGAL:
                return ruling.showing((dish.row(),))
        if play.card in _EFFECTS:
            steps.append(Step(_EFFECTS[play.card], RULE[play.card]))
        state = _after(play, state)
    return state, steps


def _top_is_known(dish: State) -> bool:
    return dish.in_order and not dish.just_returned and Card.SOME_FLAVOR not in dish.flavors[-1:]


def too_many(dishes: Iterable[Dish], *more: Card) -> Ruling | None:
    """Whether these dishes need more of a card than the deck has. Rex returns cards to it."""
    counts = Counter(more)
    for dish in dishes:
        lying = Counter({Card.SNACK: dish.snacks or 0})
        for play in dish.plays:
            if play.card is Card.REX:
                lying.clear()
            else:
                (counts if play.card is Card.MOMNISAUR else lying)[play.card] += play.count
        counts += lying
    for card, count in counts.items():
        if count > DECK.get(card, count):
            return _over_the_count(card, count)
    return None


def _over_the_count(card: Card, count: int) -> Ruling:
    text = f"That takes {count} {card} cards, and the deck has only {DECK[card]}."
    return impossible(text, rule=RULE.get(card, "flavors"))


def deck_count(situation: DeckCount, doubts: Doubts) -> Ruling:
    card, count = situation.card, situation.count
    if card not in DECK:
        doubts.ask("Which Flavor is it?", rule="flavors")
    if count > DECK[card]:
        return _over_the_count(card, count)
    text = f"The deck has {DECK[card]} of that card, so {count} can turn up."
    return decided(text, rule=RULE.get(card, "flavors"), answer=True)


def card_play(situation: CardPlay, doubts: Doubts) -> Ruling:
    dish = situation.dish
    if fault := too_many([dish], *([situation.card] if situation.card in FLAVORS else [])):
        return fault
    if situation.round_over:
        text = "The Round ended when the last dish was claimed, so nothing more is played."
        return illegal(text, rule="round-end")
    played = replay(dish, doubts)
    if isinstance(played, Ruling):
        return played
    state, steps = played
    card = situation.card or doubts.fact(
        "Which card is it?", {each.value: each for each in DECK}, rule="claimed-dish"
    )
    used = situation.momnisaur_used or any(play.card is card for play in dish.plays)
    if card is Card.MOMNISAUR and used:
        text = "There is one Momnisaur, and once played she is out until the next Round."
        return illegal(text, rule="momnisaur")
    if card in BLOCKED_BY and not dish.plays:
        doubts.assume("The dish has no Flavor on it.")
    ruling = may_play(card, state, doubts).after(*steps)
    face = Play(card).face()
    face = structs.replace(face, mark="played" if ruling.verdict is Verdict.LEGAL else "faulty")
    return ruling.showing((dish.row(face),))


def options(situation: Options, doubts: Doubts) -> Ruling:
    played = too_many([situation.dish]) or replay(situation.dish, doubts)
    if isinstance(played, Ruling):
        return played
    rulings = {card: may_play(card, played[0], doubts) for card in DECK}
    allowed = [card for card, ruling in rulings.items() if ruling.verdict is Verdict.LEGAL]
    barred = [each.steps[0] for each in rulings.values() if each.verdict is Verdict.ILLEGAL]
    rule = "claimed-dish" if Card.MOMNISAUR in allowed else "unclaimed-dish"
    return decided(f"You may play {listed(allowed, 'or')} there.", *barred, rule=rule)


def flavor_on_top(situation: TopFlavor, doubts: Doubts) -> Ruling:
    played = too_many([situation.dish]) or replay(situation.dish, doubts)
    if isinstance(played, Ruling):
        return played
    top = top_flavor(played[0], doubts)
    text = f"{top} is the top Flavor." if top else "The dish has no Flavor on it."
    return decided(text, rule="flavors").after(*played[1])


def worth(dish: State, doubts: Doubts) -> tuple[int, Step]:
    top = top_flavor(dish, doubts)
    if top in SPOILERS:
        return 0, Step(f"{top} is the top Flavor, so it is worth 0", "spoiled")
    question = f"How many Snacks are on {whose(dish.owner)} dish?"
    snacks = doubts.number(dish.snacks, question, rule="round-score")
    flavor = f", and {top} on top changes nothing" if top else ""
    return snacks, Step(f"{counted(snacks, 'Snack')} at 1 point each{flavor}", "round-score")
