"""The show: counting hands and the crib, in their order."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulespal.games.cribbage import board, combinations
from rulespal.games.cribbage.cards import Card, Rank, Suit, beyond_the_deck
from rulespal.games.cribbage.combinations import HAND_SIZE, Combination
from rulespal.games.cribbage.muggins import overlooked
from rulespal.games.cribbage.situations import Hand, Kind, Overlooked, Show
from rulespal.plugin import Doubts, Ruling, Step, counted, listed, scored, sentences

_NOUNS = dict(zip(Kind, ("fifteen", "pair", "run", "flush", "nob"), strict=True))
_HOW_MANY = ("a", "two", "three", "four", "five", "six", "seven", "eight")
_BY_SUIT = (Kind.FLUSH, Kind.NOBS)


def show(situation: Show, doubts: Doubts) -> Ruling:
    cards = [card for hand in situation.hands for card in hand.cards]
    if refusal := beyond_the_deck([*cards, situation.starter or Card()]):
        return refusal
    if not situation.hands:
        doubts.ask("Which cards are in the hand?", rule="show")
    counts = [_count(hand, situation, doubts) for hand in situation.hands]
    ruling = counts[0] if len(counts) == 1 else _together(situation.hands, counts)
    first = situation.hands[0]
    if first.pegged is not None and first.pegged < (counts[0].value or 0):
        missed = (counts[0].value or 0) - first.pegged
        claim = overlooked(Overlooked(first.player, missed, muggins=situation.muggins), doubts)
        return replace(claim, text=sentences(counts[0].text, claim.text)).after(*counts[0].steps)
    if not situation.scores:
        return ruling
    gains = [
        board.Gain(hand.player, count.value or 0, board.CRIB if hand.crib else board.HAND)
        for hand, count in zip(situation.hands, counts, strict=True)
    ]
    return board.on_the_board(ruling, situation.scores, gains, situation.dealer, doubts)


def _count(hand: Hand, situation: Show, doubts: Doubts) -> Ruling:
    hand, starter = _with_starter(hand, situation, doubts)
    found = _combinations(hand, starter, situation.only, doubts)
    total = sum(each.points for each in found)
    steps, so_far = [], 0
    for each in found:
        so_far += each.points
        gain = f", for {each.points}" + f" (making {so_far})" * (so_far > each.points)
        steps.append(Step(f"{each.text}{gain * bool(each.points)}.", each.rule))
    if starter and starter.rank is Rank.JACK and not situation.only:
        steps.append(Step("The dealer's 2 for his heels are no part of a hand.", "his-heels"))
    rules = {each.rule for each in found}
    rule = rules.pop() if len(rules) == 1 else situation.only or "show"
    text = _summary(found, total, situation.only)
    ruling = scored(text, *steps, rule=str(rule), value=total, points={hand.player: total})
    return ruling.showing((hand.row(starter, counted(total, "point")),))


def _with_starter(hand: Hand, situation: Show, doubts: Doubts) -> tuple[Hand, Card | None]:
    """The hand's own cards, and the starter that is counted with them."""
    starter, size = situation.starter, len(hand.cards)
    if size == HAND_SIZE + 1 and starter is None and len(situation.hands) == 1:
        place = _which_is_the_starter(hand, doubts)
        return replace(hand, cards=hand.cards[:place] + hand.cards[place + 1 :]), hand.cards[place]
    enough = situation.alone or situation.only not in (None, Kind.FLUSH)
    short = size < HAND_SIZE and starter and not enough
    if short or not 0 < size <= HAND_SIZE:
        doubts.ask(f"Which four cards are in {hand.title}, and what is the starter?", rule="show")
    if size < HAND_SIZE or (situation.alone and starter is None):
        doubts.assume("Only the cards given are counted.")
        return hand, starter
    starter = starter or Card()
    if starter.rank or situation.only in _BY_SUIT:
        return hand, starter
    ranks = [card.rank for each in situation.hands for card in each.cards]
    left = {str(rank): rank for rank in Rank if ranks.count(rank) < len(Suit)}
    return hand, Card(doubts.fact("What is the starter?", left, rule="starter"), starter.suit)


def _which_is_the_starter(hand: Hand, doubts: Doubts) -> int:
    """Its place among five cards. That matters only to a flush or nobs."""
    places = {str(card): place for place, card in reversed(list(enumerate(hand.cards)))}
    if any(card.suit for card in hand.cards):
        return doubts.fact("Which card is the starter?", places, rule="starter")
    others = [place for place, card in enumerate(hand.cards) if card.rank is not Rank.JACK]
    doubts.assume(f"The starter is the {hand.cards[others[-1]]}.")
    return others[-1]


def _combinations(
    hand: Hand, starter: Card | None, only: Kind | None, doubts: Doubts
) -> list[Combination]:
    found = []
    if only not in _BY_SUIT:
        cards = [*hand.cards, *filter(None, [starter])]
        if not all(card.rank for card in cards):
            doubts.ask(f"Which cards are in {hand.title}, and what is the starter?", rule="show")
        found += [each for each in combinations.by_rank(cards) if only in (None, each.kind)]
    if only in (None, Kind.FLUSH):
        found += combinations.flush(hand, starter, doubts)
    if only in (None, Kind.NOBS):
        found += combinations.nobs(hand, starter, doubts)
    return found


def _summary(found: Sequence[Combination], total: int, only: Kind | None) -> str:
    parts = []
    for kind in Kind:
        points = [each.points for each in found if each.kind is kind and each.points]
        if points:
            what = f"{_HOW_MANY[len(points) - 1]} {_NOUNS[kind]}{'s' * (len(points) > 1)}"
            parts.append(f"{kind if kind is Kind.NOBS else what} for {sum(points)}")
    nothing = f"no {only}" if only else "no fifteen, pair, run, flush or nobs"
    return f"{counted(total, 'point')}: {listed(parts) or nothing}."


def _together(hands: Sequence[Hand], counts: Sequence[Ruling]) -> Ruling:
    points: dict[str, int] = {}
    lines, steps = [], []
    for hand, count in zip(hands, counts, strict=True):
        points[hand.player] = points.get(hand.player, 0) + (count.value or 0)
        lines.append(f"{hand.title} scores {count.value}")
        steps += [Step(sentences(f"{hand.title}: {count.text}"), "show"), *count.steps]
    total = sum(points.values()) if len(points) == 1 else None
    text = sentences(listed(lines), "" if total is None else f"that is {total} in all")
    ruling = scored(text, *steps, rule="show", value=total, points=points)
    return ruling.showing(tuple(row for count in counts for row in count.picture))
