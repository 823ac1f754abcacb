"""Reads the show's cards: whose hands they are, and which is the starter."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulespal.games.cribbage.combinations import HAND_SIZE
from rulespal.games.cribbage.reading.parts import CARD, Group, is_among, is_asked, rank_of, turn_of
from rulespal.games.cribbage.reading.suits import share_suits
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.plugin import ME, Mention, Span

_DEALT = 6
_PLACES = ("crib", "hand", "hold", "keep")


@dataclass
class Told:
    """A hand as it is told. `placed` is whether it is called a hand or a crib."""

    cards: Group
    player: str
    crib: bool | None
    placed: bool


def is_crib(word: Mention) -> bool:
    """Whether "crib" is the extra hand, and not the name of the game."""
    if not word.isa("crib") or word.negated:
        return False
    if word.article or word.owner or word.next.isa("colon", "be", "have", "hand", "kind", CARD):
        return True
    return word.prev.isa("in", CARD, "break") and word.before(3, across=True).has(CARD, "pips")


def read_hands(telling: Telling) -> tuple[list[Told], Mention | None]:
    """The hands, and the starter."""
    starter = telling.starter or _set_apart(telling.lists)
    hands: list[Told] = []
    for listed in telling.lists:
        group = [card for card in listed if card is not starter]
        denied = len(group) == 1 and group[0].prev.isa("not")
        if group and not denied:
            share_suits(group)
            _add(hands, _told(group, telling), starter)
    for hand in hands:
        Span(hand.cards).use()
        _trim(hand, telling.words, starter)
    if not telling.question.has("in-all"):  # "and my crib, 2-3-4-9?" asks about the crib alone
        hands = [each for each in hands if turn_of(each.cards[0]) == turn_of(hands[-1].cards[0])]
    if len(hands) == 1:
        hands[0].crib = _is_the_crib(hands[0], telling)
    Span(filter(None, [starter])).use()
    return hands, starter


def _is_the_crib(hand: Told, telling: Telling) -> bool | None:
    """None where the words point both ways, so that a flush is asked about."""
    words = telling.words
    cribs = [each for each in words.all("crib") if not each.negated]
    if cribs and ((words.has("doubt") and words.has("or")) or any(map(_is_an_option, cribs))):
        return None
    if any(turn_of(each) > turn_of(hand.cards[0]) and _is_what_they_are(each) for each in cribs):
        return True
    if hand.crib or (not hand.placed and any(map(is_crib, cribs))):
        return None if all(_may_be_about_other_cards(each, hand) for each in cribs) else True
    loose = [each for each in cribs if not hand.placed or telling.asks(each)]
    return None if loose else False


def _is_an_option(crib: Mention) -> bool:
    """As in "my hand or my crib"."""
    return any(side.has("or") and side.has("hand") for side in _sides(crib))


def _sides(word: Mention) -> tuple[Span, Span]:
    return word.before(3, across=True), word.after(3, across=True)


def _is_what_they_are(crib: Mention) -> bool:
    """As in "what if those had been my crib?"."""
    return crib.before(3).has("be") and crib.clause.has("variation", "correction")


def _may_be_about_other_cards(crib: Mention, hand: Told) -> bool:
    """As in "it's my crib and I have ..." and "he says that only counts in the crib"."""
    first = hand.cards[0]
    had = first.before(3).has("have") and first.clause is not crib.clause
    tells_the_dealer = bool(crib.owner) and crib.before(2).has("be")
    argued = not hand.placed and bool(crib.clause.claimant) and not crib.owner
    return argued or (tells_the_dealer and had)


def _set_apart(lists: Sequence[Group]) -> Mention | None:
    """The starter of "4-5-5-6 with a jack", or the bare answer to "What is the starter?"."""
    cards = [card for group in lists for card in group]
    if len(cards) <= HAND_SIZE:
        return None
    fourth, fifth = cards[HAND_SIZE - 1 : HAND_SIZE + 1]
    if turn_of(fifth) > turn_of(fourth):
        return fifth
    joined = fifth.prev.isa("with", "slash", "break") or fifth.prev.word == "plus"
    ends_a_list = any(group[-1] in (fourth, fifth) for group in lists)
    return fifth if joined and ends_a_list and fifth.prev.word != cards[1].prev.word else None


def _told(group: Group, telling: Telling) -> Told:
    place = _place(group)
    player = telling.players.before(place if place.owner else group[0])
    return Told(group, player or ME, place.isa("crib"), bool(place))


def _place(group: Group) -> Mention:
    """The nearest word that says whether these cards are a hand or the crib."""
    after = group[-1].after(3).until(CARD)
    before = group[0].before(12, across=True).until(CARD)
    near = [*(after if after.has("in", "to") else ()), *before, *after]
    place = Span(each for each in near if not each.isa("crib") or is_crib(each)).first(*_PLACES)
    return place.prev if place.prev.isa("crib") else place  # "the crib held", "my crib hand"


def _add(hands: list[Told], new: Told, starter: Mention | None) -> None:
    """A list starts a hand, goes on with one, or only repeats cards as somebody's working."""
    if not hands:
        hands.append(new)
        return
    last, group = hands[-1], new.cards
    known = [*(card for hand in hands for card in hand.cards), *filter(None, [starter])]
    repeats = is_among(group, map(rank_of, known))
    if len(known) > HAND_SIZE and not new.placed and len(group) > HAND_SIZE + 1:
        repeats = set(map(rank_of, group)) <= set(map(rank_of, known))  # "5+J, 5+Q and 5+K"
    whole = len(group) >= HAND_SIZE
    if whole and len(last.cards) == 1 and len(known) + len(group) > HAND_SIZE + 1:
        hands[-1] = new  # the lone card was something else
    elif whole and len(last.cards) >= HAND_SIZE and (_is_another(new, last) or not repeats):
        hands.append(new)
    elif repeats and not (len(known) <= HAND_SIZE and _is_one_more(group[0])):
        Span(group).use()
    elif _fits(new, last, HAND_SIZE + (starter is None)):
        last.cards += group
    elif group[0].clause.has("discard") or (new.crib and group[0].clause.has("play", "give")):
        Span(group).use()


def _is_another(new: Told, last: Told) -> bool:
    return new.placed and (new.player, new.crib) != (last.player, last.crib)


def _is_one_more(card: Mention) -> bool:
    more = card.article == "a" or card.prev.isa("more", "other", "with", "nth")
    return more and not is_asked(card)


def _fits(new: Told, last: Told, size: int) -> bool:
    thrown = new.crib and not last.crib and len(new.cards) > 1
    return len(last.cards) + len(new.cards) <= size and not thrown


def _trim(hand: Told, words: Span, starter: Mention | None) -> None:
    """Leave out the starter where it is listed with the hand, and cards thrown to the crib."""
    extra = [starter] if starter and len(hand.cards) == HAND_SIZE + 1 else []
    if len(hand.cards) == _DEALT:
        others = [each for each in words.all(CARD) if each not in (*hand.cards, starter)]
        extra = [each for each in others if each.clause.has("discard", "crib")]
    for card in extra:
        same = [each for each in hand.cards if each.number == card.number]
        twins = [each for each in same if each.suit in (card.suit, "")]
        if twins and len(hand.cards) > HAND_SIZE:
            hand.cards.remove(twins[-1])
