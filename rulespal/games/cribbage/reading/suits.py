"""What is said about suits, apart from a card's own: "all hearts", "the cut doesn't match"."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulespal.games.cribbage.cards import Card, Rank, Suit
from rulespal.games.cribbage.combinations import HAND_SIZE
from rulespal.games.cribbage.reading.numbers import CARD, SIZE, Group, is_asked
from rulespal.games.cribbage.situations import Hand
from rulespal.plugin import Mention, Span

JACK = 11


def share_suits(group: Group) -> None:
    """ "2, 4, 6 and 8 of hearts" are all hearts. In "5, 5 and the J of clubs", one is a club."""
    plain: Group = []
    for card in group:
        if not card.suit:
            plain.append(card)
            continue
        if plain and _is_shared(card, plain):
            for each in plain:
                each.suit = card.suit
        plain = []


def _is_shared(suited: Mention, plain: Group) -> bool:
    ranks = {each.number for each in (*plain, suited)}
    if len(ranks) <= len(plain) or len(plain) > HAND_SIZE:
        return False
    if suited.article:
        return all(each.article == suited.article == "the" for each in plain)
    return suited.number != JACK or len(plain) >= HAND_SIZE - 1


def tell_suits(words: Span, cards: Sequence[Mention]) -> None:
    """Give a card the suit that is told of it afterwards: "the jack is a heart"."""
    for told in words.all(CARD):
        pips = told.after(2).first("pips")
        if told.prev.isa("pips") and not told.prev.prev.isa("all", "card"):
            pips = told.prev
        elif not (pips and (told.next.isa("be") or told.next.word == "(") and not told.prev.isa("and", "comma", "dash", CARD)):
            pips = Mention()
        suit = pips.value or told.suit
        same = [card for card in cards if card.number == told.number]
        pips.used = True
        if suit and told in cards:
            told.suit = suit
        elif suit and len(same) == 1 and not same[0].suit:
            same[0].suit = suit


def _is_of_the_starter(word: Mention) -> bool:
    """Whether the nearest thing that a word could describe is the starter."""
    before = word.before(6).first("starter", "hand", "crib", "all", SIZE, "pips")
    after = word.after(3).until("and", "with", "but").first("starter", "hand", "crib")
    return after.isa("starter") and not word.prev.isa("all", "card") or before.isa("starter") and not after


def _size(word: Mention) -> int | None:
    """How many cards are said to be of a suit: "three of them are clubs"."""
    size = word.before(7).until("pips", "starter").first(SIZE).number
    return size or (word.next.next.number if word.next.isa("of") else None)


def with_suits(hand: Hand, starter: Card | None, words: Span) -> tuple[Hand, Card | None]:
    """Add what these words say about the suits of a hand and of the starter."""
    if starter and all(card.suit for card in (*hand.cards, starter)):
        return hand, starter
    for word in words.all("pips", "alike", "mixed", "kind"):
        granted = word.before(3).has("with", "include") or any(each.word == "plus" for each in word.before(3))
        doubted = is_asked(word) and word.isa("kind") and not (granted and not word.clause.claimant)
        if word.used or doubted or (word.isa("kind") and word.value not in ("flush", "nobs")):
            continue
        holds = word.isa("mixed") == (word.negated or word.before(2).has("not"))
        if word.value == "nobs" or _is_of_the_jack(word):
            hand = replace(hand, nobs=holds)
        elif not word.isa("kind") and _is_of_the_starter(word):
            if word.isa("pips") and holds:
                starter = replace(starter or Card(), suit=Suit(word.value))
            elif hand.starter_matches is None:
                hand = replace(hand, starter_matches=holds)
        else:
            hand = _of_the_hand(hand, word, holds)
    if hand.one_suit and hand.starter_matches is None:
        hand = replace(hand, starter_matches=_starter_follows(words))
    return hand, starter


def _is_of_the_jack(word: Mention) -> bool:
    """ "The jack matches the cut"."""
    card = word.before(6).until("all", SIZE).first(CARD)
    cards = (card, word.after(4, across=True).until("comma", "and", "with").first(CARD))
    compared = word.clause.sentence.has("starter") and not word.before(4).has("all")
    return word.isa("alike", "mixed") and compared and any(_is_a_lone_jack(each) for each in cards)


def _is_a_lone_jack(card: Mention) -> bool:
    return card.number == JACK and bool(card.article or card.owner)


def _starter_follows(words: Span) -> bool | None:
    """ "All hearts, but the cut isn't"; "all hearts, and so is the cut"."""
    for starter in words.all("starter"):
        if starter.negated or starter.after(3).has("not"):
            return False
        if starter.after(3).has("same") or starter.prev.isa("be") and starter.prev.prev.word in ("so", "as"):
            return True
    return None


def _of_the_hand(hand: Hand, word: Mention, holds: bool) -> Hand:
    rest = word.after(5, across=True)
    inclusive = rest.has("starter") and rest.until("starter").affirms("include")
    size = _size(word)
    in_hand = HAND_SIZE if size is None else size - inclusive
    if not holds or in_hand < HAND_SIZE:
        nobs = False if word.isa("mixed") and hand.nobs is None and not _has_suits(hand) else hand.nobs
        return replace(hand, one_suit=bool(hand.one_suit), nobs=nobs)
    cards = hand.cards
    if word.isa("pips") and (size or word.word.endswith("s") or word.next.value == "flush"):
        cards = tuple(replace(card, suit=card.suit or Suit(word.value)) for card in cards)
    elif word.isa("pips"):
        return hand
    matches = hand.starter_matches
    if inclusive or in_hand > HAND_SIZE or (size is None and len(cards) > HAND_SIZE):
        matches = True
    elif word.isa("kind") and size == HAND_SIZE:
        matches = False
    return replace(hand, cards=cards, one_suit=True, starter_matches=matches)


def _has_suits(hand: Hand) -> bool:
    return any(card.suit for card in hand.cards if card.rank is Rank.JACK)
