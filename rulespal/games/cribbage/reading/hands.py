"""Reads the show: whose hands, which starter, and how much of the count is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rulespal.games.cribbage.cards import Card, Rank
from rulespal.games.cribbage.combinations import HAND_SIZE
from rulespal.games.cribbage.reading.numbers import CARD, SIZE, Group, card_of, groups, is_among, is_asked
from rulespal.games.cribbage.reading.players import Players
from rulespal.games.cribbage.reading.suits import share_suits, tell_suits, with_suits
from rulespal.games.cribbage.situations import Hand, Kind, Show
from rulespal.plugin import ME, Mention, Span, Story

_TO_THE_CARD = ("be", "of", "colon", "card", "filler", "score", "dash", "person", "go", "other", "last", "nth", "more", "starter", "to")
_FROM_THE_CARD = ("be", "sign", "for", "card", "filler", "on", "in", "get", "go", "starter")


@dataclass
class _Told:
    """A hand as it is told."""

    cards: Group
    player: str
    crib: bool


def find_starter(words: Span) -> Mention | None:
    """The card that is tied to "the cut", or the last of them if the players change their minds."""
    lists = {card: group for group in groups(words) for card in group}
    starters = []
    for word in words.all("starter"):
        after = _linked(word.after(6, across=True), _TO_THE_CARD)
        before = _linked(word.before(5, across=True), _FROM_THE_CARD)
        if after and not (before and len(lists[before]) == 1 < len(lists[after])):
            starters.append(after)
        elif before and not word.negated:
            starters.append(before)
    facts = [each for each in starters if not each.clause.claimant and not each.negated] or starters
    Span(each for each in starters if each.clause.sentence.turn < facts[-1].clause.sentence.turn).use()
    same = [each for each in facts if each.number == facts[-1].number]
    return same[0] if same else None


def _linked(words: Span, links: Sequence[str]) -> Mention | None:
    word = next((each for each in words if not each.isa(*links) and each.word not in ("(", "as") or each.isa(CARD)), None)
    return word if word and word.isa(CARD) else None


def _set_apart(lists: Sequence[Group]) -> Mention | None:
    """The starter of "4-5-5-6 with a jack", or the bare answer to "What is the starter?"."""
    cards = [card for group in lists for card in group]
    if len(cards) <= HAND_SIZE:
        return None
    fifth = cards[HAND_SIZE]
    later = fifth.clause.sentence.turn > cards[HAND_SIZE - 1].clause.sentence.turn
    apart = fifth.prev.isa("with", "slash", "break") or fifth.prev.word == "plus"
    apart &= any(group[-1] in (fifth, cards[HAND_SIZE - 1]) for group in lists)
    apart &= fifth.prev.word != cards[1].prev.word
    return fifth if later or apart else None


def _is_crib(word: Mention) -> bool:
    """Whether "crib" is the extra hand, and not the name of the game."""
    placed = word.article or word.owner or word.next.isa("colon", "be", "have", "hand", "kind", CARD)
    placed = placed or word.prev.isa("in", CARD, "break") and word.before(3, across=True).has(CARD, "pips")
    return word.isa("crib") and bool(placed) and not word.negated


def _place(card: Mention, last: Mention) -> Mention | None:
    """The nearest word that says whether these cards are a hand or the crib."""
    after = last.after(3).until(CARD)
    before = card.before(12, across=True).until(CARD)
    near = [*(after if after.has("in", "to") else ()), *before, *after]
    return next((each for each in near if _is_crib(each) or each.isa("hand", "hold", "keep")), None)


def _gather(lists: Sequence[Group], starter: Mention | None, players: Players) -> list[_Told]:
    """Sort the lists into hands. A list that only repeats cards is somebody's working."""
    hands: list[_Told] = []
    size = HAND_SIZE + (starter is None)
    for group in lists:
        place = _place(group[0], group[-1])
        owner = (place and place.owner and players.before(place)) or players.before(group[0])
        told = _Told(list(group), owner or ME, bool(place and place.isa("crib")))
        known = [*(card for hand in hands for card in hand.cards), *filter(None, [starter])]
        last = hands[-1] if hands else None
        another = last and place and (told.player, told.crib) != (last.player, last.crib)
        adds = group[0].article == "a" or group[0].prev.isa("more", "other", "with", "nth")
        adds &= bool(last) and len(known) <= HAND_SIZE and not is_asked(group[0])
        if last and len(last.cards) == 1 and len(group) >= HAND_SIZE and len(known) + len(group) > HAND_SIZE + 1:
            hands[-1] = told  # the lone card was something else
        elif last is None or (len(group) >= HAND_SIZE <= len(last.cards) and (another or not is_among(group, known))):
            hands.append(told)
        elif is_among(group, known) and not adds:
            Span(group).use()
        elif len(last.cards) + len(group) <= size and told.crib <= (last.crib or len(group) == 1):
            last.cards += group
        elif group[0].clause.has("discard") or (told.crib and group[0].clause.has("play", "give")):
            Span(group).use()
    return hands


def _kept(hands: list[_Told], words: Span, starter: Mention | None) -> None:
    """Leave out the starter where it is listed with the hand, and cards thrown to the crib."""
    for hand in hands:
        Span(hand.cards).use()
        thrown = [each for each in words.all(CARD) if each.used and each not in hand.cards and each is not starter and each.clause.has("discard", "crib")]
        extra = thrown if len(hand.cards) == HAND_SIZE + 2 else [starter] if starter and len(hand.cards) == HAND_SIZE + 1 else []
        for card in extra:
            twins = [each for each in hand.cards if each.number == card.number and each.suit in (card.suit, "")]
            if twins and len(hand.cards) > HAND_SIZE:
                hand.cards.remove(twins[-1])


def read_show(story: Story, words: Span, players: Players) -> Show | None:
    lists = groups(words)
    starter = find_starter(words) or _set_apart(lists)
    lists = [[card for card in group if card is not starter] for group in lists]
    for group in lists:
        share_suits(group)
    told = _gather([group for group in lists if group and not _is_denied(group)], starter, players)
    _kept(told, words, starter)
    if len(told) == 1 and not _place(told[0].cards[0], told[0].cards[-1]):
        told[0].crib = any(map(_is_crib, words))
    cards = [*(card for hand in told for card in hand.cards), *filter(None, [starter])]
    Span(cards).use()
    tell_suits(words, cards)
    hands = [Hand(tuple(map(card_of, each.cards)), each.crib, each.player) for each in told]
    cut = card_of(starter) if starter else None
    if len(hands) > 1:
        return _several(hands, told, cut, words)
    if not hands:
        return _by_suits_alone(words, cut, players)
    hand, cut = with_suits(hands[0], cut, words)
    if any(each.clause.has("or") for each in words.all("crib")) and words.has("doubt") or story.doubts.has("crib"):
        hand = replace(hand, crib=None)
    if hand.nobs is not None and cut is None and len(hand.cards) < HAND_SIZE:
        cut = Card()
    if len(cards) < 2 and cut is None:
        return None
    if len(cards) > HAND_SIZE:  # with the hand complete, a bare number is a guess at its count
        Span(each for each in words.all("number") if not each.isa(CARD, "plural")).use()
    return Show((hand,), cut, _is_alone(words), _only(story, words, hand, cut))


def _is_denied(group: Group) -> bool:
    return len(group) == 1 and group[0].negated and group[0].prev.isa("not")


def _several(hands: Sequence[Hand], told: Sequence[_Told], cut: Card | None, words: Span) -> Show:
    """Each hand takes what is said about suits from its own first card to the next hand's."""
    starts = [0, *(each.cards[0].index for each in told[1:])]
    suited = []
    for hand, start, end in zip(hands, starts, [*starts[1:], len(words)], strict=True):
        hand, cut = with_suits(hand, cut, Span(words.mentions[start:end]))
        suited.append(hand)
    return Show(tuple(suited), cut)


def _by_suits_alone(words: Span, cut: Card | None, players: Players) -> Show | None:
    """ "My crib is four hearts and the cut is a spade": a flush, with no ranks."""
    crib = next(filter(_is_crib, words), None)
    first = words.first("pips", "alike")
    blank = Hand((Card(),) * HAND_SIZE, crib is not None, players.before(crib or first) or ME)
    hand, cut = with_suits(blank, cut, words)
    if hand.one_suit is None or not words.has("pips", "alike") or not words.has("starter", "pips"):
        return None
    return Show((hand,), cut, only=Kind.FLUSH)


def _is_alone(words: Span) -> bool:
    """ "Before the cut", "just those four cards"."""
    if any(each.clause.has("alone", "not", "nothing") for each in words.all("starter")):
        return True
    pointed = any(each.article or each.prev.isa("just") for each in words.all(SIZE) if each.counts("card"))
    return pointed or any(each.word.endswith(("alone", "own", "selves")) for each in words.all("alone"))


def _only(story: Story, words: Span, hand: Hand, cut: Card | None) -> Kind | None:
    """The one kind of combination that is asked about, if the whole count isn't."""
    kinds = {each.value for each in words.all("kind")}
    if len(hand.cards) < HAND_SIZE and cut is not None:
        if len(hand.cards) == 1 and hand.cards[0].rank is Rank.JACK:
            return Kind.NOBS
        return Kind(kinds.pop()) if kinds in ({Kind.FLUSH}, {Kind.NOBS}) else None
    question = Span(each for each in words if each.clause.sentence.question) or story.question
    asked = question.all("kind")
    if len({each.value for each in asked}) != 1 or question.has("in-all", "include", "with"):
        return None
    singled_out = any(_is_singled_out(each) for each in asked)
    flush_alone = asked[0].value == Kind.FLUSH and cut is not None and cut.rank is None
    return Kind(asked[0].value) if singled_out or flush_alone else None


def _is_singled_out(kind: Mention) -> bool:
    """ "How many points for the runs?", "what is the flush worth?"."""
    sentence = kind.clause.sentence
    named = kind.prev.isa("for", "from", "in", "just", "how-many", "of") or kind.next.isa("score", "point", "alone")
    named &= kind.prev.prev.number is None
    return named and kind.clause.has("what", "how-many") and len(sentence.all("what", "how-many")) == 1
