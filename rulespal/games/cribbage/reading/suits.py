"""What is said about suits, apart from a card's own: "all hearts", "the cut doesn't match"."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulespal.games.cribbage.cards import Card, Rank, Suit
from rulespal.games.cribbage.combinations import HAND_SIZE
from rulespal.games.cribbage.reading.parts import (
    CARD,
    SIZE,
    Group,
    is_asked,
    is_jack,
    says,
    turn_of,
)
from rulespal.games.cribbage.situations import Hand, Kind
from rulespal.plugin import Mention, Span


def share_suits(group: Group) -> None:
    """In "2, 4, 6 and 8 of hearts" all are hearts. In "5, 5 and the J of clubs", one is a club."""
    plain: Group = []
    for card in group:
        if not card.suit:
            plain.append(card)
            continue
        for each in plain if _is_shared(card, plain) else ():
            each.suit = card.suit
        plain = []


def _is_shared(suited: Mention, plain: Group) -> bool:
    ranks = {each.number for each in (*plain, suited)}
    if len(ranks) <= len(plain) or len(plain) > HAND_SIZE:
        return False
    if suited.article:
        return all(each.article == suited.article == "the" for each in plain)
    return not is_jack(suited) or len(plain) >= HAND_SIZE - 1


def tell_suits(words: Span, cards: Sequence[Mention]) -> None:
    """Give a card the suit that is told of it afterwards: "the jack is a heart"."""
    for told in words.all(CARD):
        pips = _pips_of(told)
        pips.used = True
        same = [told] if told in cards else [each for each in cards if each.number == told.number]
        if len(same) == 1:
            same[0].suit = same[0].suit or pips.value or told.suit


def _pips_of(card: Mention) -> Mention:
    """The suit in "the heart jack", "the jack is a heart" or "a jack (hearts)"."""
    before = card.prev
    if before.isa("pips") and not before.prev.isa("all", "card"):
        return before
    linked = card.next.isa("be") or card.next.word == "("
    ends_a_list = before.isa("and", "comma", "dash", CARD)
    pips = card.after(2).first("pips")
    return pips if pips and linked and not ends_a_list else Mention()


def with_suits(hand: Hand, starter: Card | None, words: Span) -> tuple[Hand, Card | None]:
    """Add what these words say about the suits of a hand and of the starter."""
    if starter and all(card.suit for card in (*hand.cards, starter)):
        return hand, starter
    for word in filter(_tells_of_suits, words):
        alike = word.isa("mixed") == (word.negated or word.before(2).has("not"))
        if word.value == Kind.NOBS or _is_of_the_jack(word):
            hand = replace(hand, nobs=alike)
        elif _is_an_answer(word) and starter:
            hand, starter = _answered(hand, starter, Suit(word.value))
        elif word.isa("kind") or not _is_of_the_starter(word):
            hand = _of_the_hand(hand, word, alike)
        elif word.isa("pips") and alike:
            starter = replace(starter or Card(), suit=Suit(word.value))
        elif hand.starter_matches is None:
            hand = replace(hand, starter_matches=alike)
    if hand.one_suit and hand.starter_matches is None:
        hand = replace(hand, starter_matches=_starter_follows(words))
    return hand, starter


def _tells_of_suits(word: Mention) -> bool:
    """A flush or nobs counts where it is told or granted, and not where it is asked about."""
    if not word.isa("kind"):
        return word.isa("pips", "alike", "mixed") and not word.used
    lead_in = word.before(3)
    granted = (lead_in.has("with", "include") or says(lead_in, "plus")) and not word.clause.claimant
    return word.value in (Kind.FLUSH, Kind.NOBS) and (granted or not is_asked(word))


def _is_an_answer(word: Mention) -> bool:
    """As in "it's a heart", in a message of its own."""
    bare = all(each.isa("pips", "it", "be", "stop", "filler") for each in word.clause.sentence)
    return word.isa("pips") and bare and turn_of(word) > 0


def _answered(hand: Hand, starter: Card, suit: Suit) -> tuple[Hand, Card]:
    """A bare suit is the starter's if that is unknown, and else the jack's."""
    if not starter.suit:
        return hand, replace(starter, suit=suit)
    cards = tuple(Card(Rank.JACK, suit) if each == Card(Rank.JACK) else each for each in hand.cards)
    return replace(hand, cards=cards), starter


def _is_of_the_jack(word: Mention) -> bool:
    """As in "my jack matches the cut" and "the cut is the same suit as the jack"."""
    if not word.isa("alike", "mixed") or word.before(4).has("all"):
        return False
    before = word.before(6).until("all", SIZE).first(CARD)
    after = word.after(4, across=True).until("comma", "and", "with").first(CARD)
    jack = any(is_jack(card) and (card.article or card.owner) for card in (before, after))
    return jack and word.clause.sentence.has("starter")


def _is_of_the_starter(word: Mention) -> bool:
    """Whether the nearest thing that a word could describe is the starter."""
    after = word.after(3).until("and", "with", "but").first("starter", "hand", "crib")
    if after:
        return after.isa("starter") and not word.prev.isa("all", "card")
    return word.before(6).first("starter", "hand", "crib", "all", SIZE, "pips").isa("starter")


def _starter_follows(words: Span) -> bool | None:
    """As in "all hearts, but the cut isn't" and "all hearts, and so is the cut"."""
    for starter in words.all("starter"):
        if starter.negated or starter.after(3).has("not"):
            return False
        echoed = starter.prev.isa("be") and starter.prev.prev.word in ("so", "as")
        if echoed or starter.after(3).has("same"):
            return True
    return None


def _size(word: Mention) -> int | None:
    """How many cards are said to be of a suit: "three of them are clubs", "a flush of 5"."""
    size = word.before(7).until("pips", "starter").first(SIZE).number
    return size or (word.next.next.number if word.next.isa("of") else None)


def _of_the_hand(hand: Hand, word: Mention, alike: bool) -> Hand:
    size, rest = _size(word), word.after(5, across=True)
    with_starter = rest.has("starter") and rest.until("starter").affirms("include")
    in_hand = HAND_SIZE if size is None else size - with_starter
    if not alike or in_hand < HAND_SIZE:
        return _mixed(hand, word)
    if word.isa("pips"):
        if not (size or word.word.endswith("s") or word.next.value == Kind.FLUSH):
            return hand
        suit = Suit(word.value)
        hand = replace(hand, cards=tuple(Card(each.rank, each.suit or suit) for each in hand.cards))
    if with_starter or (len(hand.cards) if size is None else in_hand) > HAND_SIZE:
        return replace(hand, one_suit=True, starter_matches=True)
    if word.isa("kind") and size == HAND_SIZE:  # "a four-card flush"
        return replace(hand, one_suit=True, starter_matches=False)
    return replace(hand, one_suit=True)


def _mixed(hand: Hand, word: Mention) -> Hand:
    """ "Mixed suits" says that suits don't matter, so it rules out nobs too."""
    suited_jack = any(card.suit for card in hand.cards if card.rank is Rank.JACK)
    if word.isa("mixed") and hand.nobs is None and not suited_jack:
        hand = replace(hand, nobs=False)
    return replace(hand, one_suit=bool(hand.one_suit))
