"""Reads the show, and how much of its count is wanted."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulespal.games.cribbage.cards import VALUES, Card, Rank
from rulespal.games.cribbage.combinations import HAND_SIZE
from rulespal.games.cribbage.reading.hands import Told, is_crib, read_hands
from rulespal.games.cribbage.reading.parts import CARD, COUNT, POINTS, SIZE, card_of, says
from rulespal.games.cribbage.reading.scores import is_played
from rulespal.games.cribbage.reading.suits import tell_suits, with_suits
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import Hand, Kind, Show
from rulespal.plugin import ME, Mention, Span


def read_show(telling: Telling) -> Show | None:
    words = telling.words
    told, starter = read_hands(telling)
    cards = [*(card for hand in told for card in hand.cards), *filter(None, [starter])]
    tell_suits(words, cards)
    Span(words.all(COUNT)).use()
    if len(cards) > HAND_SIZE:  # with a hand complete, a bare number is a guess at its count
        Span(each for each in words.all("number") if not each.isa(CARD, "plural")).use()
    cut = card_of(starter) if starter else None
    if len(told) > 1:
        return _several(told, cut, words)
    return _one(_hand(told[0]), cut, telling) if told else _by_suits_alone(cut, telling)


def _hand(told: Told) -> Hand:
    return Hand(tuple(map(card_of, told.cards)), told.crib, told.player)


def _one(hand: Hand, cut: Card | None, telling: Telling) -> Show | None:
    words = telling.words
    hand, cut = with_suits(hand, cut, words)
    about_nobs = hand.nobs is not None or any(each.value == Kind.NOBS for each in words.all("kind"))
    if about_nobs and len(hand.cards) < HAND_SIZE:
        cut = cut or Card()
    if cut is None and not _is_something_to_count(hand, words):
        return None
    show = Show((hand,), cut, _is_alone(words), _only(hand, cut, telling))
    pegged = words.first(POINTS, COUNT).number
    if pegged is None or not _is_about_muggins(telling):
        return show
    hand = replace(hand, pegged=abs(pegged))
    return replace(show, hands=(hand,), muggins=is_played(words, "muggins"))


def _is_something_to_count(hand: Hand, words: Span) -> bool:
    """A few cards may only be examples: "are J, Q and K all worth 10?"."""
    if not 2 <= len(hand.cards) < HAND_SIZE:
        return len(hand.cards) >= HAND_SIZE
    values = {VALUES[card.rank] for card in hand.cards if card.rank}
    tens = values == {10} and len(set(hand.cards)) == len(hand.cards)
    held = words.has("kind", "hand", "crib", "have")
    return held or (words.has("point", "score", "how-many") and not tens and not words.has("each"))


def _is_about_muggins(telling: Telling) -> bool:
    """Whether the question is who gets missed points, and not what the hand was worth."""
    question = telling.question
    if says(question, "should", "worth") or not any(
        each.clause.sentence.question for each in question
    ):
        return False
    asked = question.has("get", "peg", "muggins", "take", "claim", "miss", "allowed")
    return asked and telling.words.has("muggins")


def _several(told: Sequence[Told], cut: Card | None, words: Span) -> Show:
    """Each hand takes what is said about suits from its own first card to the next hand's."""
    starts = [0, *(each.cards[0].index for each in told[1:])]
    hands = []
    for each, start, end in zip(told, starts, [*starts[1:], len(words)], strict=True):
        hand, cut = with_suits(_hand(each), cut, Span(words.mentions[start:end]))
        hands.append(hand)
    return Show(tuple(hands), cut)


def _by_suits_alone(cut: Card | None, telling: Telling) -> Show | None:
    """As in "my crib is four hearts and the cut is a spade": a flush, with no ranks."""
    words = telling.words
    if not (words.has("pips") or (words.has("alike") and words.has("starter"))):
        return None
    crib = next(filter(is_crib, words), None)
    player = telling.players.before(crib or words.first("pips", "alike")) or ME
    hand, cut = with_suits(Hand((Card(),) * HAND_SIZE, crib is not None, player), cut, words)
    return None if hand.one_suit is None else Show((hand,), cut, only=Kind.FLUSH)


def _is_alone(words: Span) -> bool:
    """As in "before the cut", "those four cards" and "on their own"."""
    if any(each.clause.has("alone", "not", "nothing") for each in words.all("starter")):
        return True
    sizes = [each for each in words.all(SIZE) if each.counts("card")]
    if any(each.article or each.prev.isa("just") for each in sizes):
        return True
    return any(each.word.endswith(("alone", "own", "selves")) for each in words.all("alone"))


def _only(hand: Hand, cut: Card | None, telling: Telling) -> Kind | None:
    """The one kind of combination that is asked about, if the whole count isn't."""
    if len(hand.cards) < HAND_SIZE and cut is not None:
        if [card.rank for card in hand.cards] == [Rank.JACK]:
            return Kind.NOBS
        kinds = {Kind(each.value) for each in telling.words.all("kind")}
        return kinds.pop() if kinds in ({Kind.FLUSH}, {Kind.NOBS}) else None
    asked = telling.question.all("kind")
    if len(hand.cards) >= HAND_SIZE and _asks_for_more(telling.question):
        return None
    kinds = {Kind(each.value) for each in asked}
    if len(kinds) != 1 or telling.question.has("in-all", "include", "with"):
        return None
    suit_alone = kinds == {Kind.FLUSH} and cut is not None and cut.rank is None
    is_it_one = len(hand.cards) < HAND_SIZE and not telling.question.has("what", "how-many")
    return kinds.pop() if suit_alone or is_it_one or any(map(_is_singled_out, asked)) else None


def _asks_for_more(question: Span) -> bool:
    """Whether the last of several questions wants a number, and names no kind of combination."""
    asking = question.last("what", "how-many")
    return bool(asking) and not asking.clause.sentence.has("kind")


def _is_singled_out(kind: Mention) -> bool:
    """As in "how many for the runs?" and "what is the flush worth?", with no other question."""
    if not kind.clause.has("what", "how-many") or kind.prev.prev.number is not None:
        return False
    if kind.word.startswith(("double", "triple")):  # a double run takes in its pair
        return False
    introduced = kind.prev.isa("for", "from", "in", "just", "how-many", "of")
    named = introduced or kind.next.isa("score", "point", "alone")
    return named and len(kind.clause.sentence.all("what", "how-many")) == 1
