"""Puts cards in the order in which they were played, from "on", "under", "before" and "then"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from rulespal.referee.reading.moves import prepares_the_move
from rulespal.referee.reading.story import Clause, Mention, Sentence, Span
from rulespal.referee.situation import MAX_CARDS

_TOP, _BOTTOM = 1, -1
_PLACES = ("on", "under", "before", "after", "top", "bottom", "last", "nth")
_LONGEST_GAP = 14  # between two cards that the words between them still relate


@dataclass(eq=False)
class Item:
    """One card, and each time that the story mentions it."""

    mentions: list[Mention]
    pinned: int = 0  # to the top or the bottom, if the story puts it there
    pinned_at: int = 0  # where in the story it was said to be on top
    below: list["Item"] = field(default_factory=list)

    @property
    def first(self) -> Mention:
        return self.mentions[0]


def in_order(
    cards: Sequence[Mention], same: Callable[[Mention, Mention], bool]
) -> tuple[list[Item], bool]:
    """The distinct cards, first played first, and whether the story gives their order.

    `same(earlier, later)` says whether a later mention refers back to an earlier card.
    """
    cards = cards[: MAX_CARDS + 1]  # one too many, so that the situation is refused as too large
    item_of = _identify(cards, same)
    items = list(dict.fromkeys(item_of.values()))
    _relate(cards, item_of)
    if any(each.has("downward") for each in _sentences(cards)):
        moves = [item for item in items if _is_played_afterwards(item.first)]
        return [item for item in reversed(items) if item not in moves] + moves, True
    placed = any(item.pinned or item.below for item in items)
    return _with_the_move_last(_sorted(items)), placed or _is_told_in_order(cards)


def _sentences(cards: Sequence[Mention]) -> set[Sentence]:
    return {card.clause.sentence for card in cards}


def _is_played_afterwards(card: Mention) -> bool:
    """A card that somebody plays, told apart from a list that runs from the top down."""
    return card.clause.named and card.prev.isa("play") and not card.clause.sentence.has("downward")


def _identify(
    cards: Sequence[Mention], same: Callable[[Mention, Mention], bool]
) -> dict[Mention, Item]:
    items: list[Item] = []
    item_of: dict[Mention, Item] = {}
    for card in cards:
        item = next((each for each in reversed(items) if same(each.first, card)), None)
        if item is None or _is_beside(item.mentions[-1], card):
            items.append(item := Item([]))
        item.mentions.append(card)
        item_of[card] = item
    return item_of


def _is_beside(earlier: Mention, later: Mention) -> bool:
    """Two cards that are alike: "a 2 on her 2"."""
    return earlier.clause is later.clause and earlier.after(3).has("on")


class _Gap:
    """The words between a card and the next one."""

    def __init__(self, card: Mention, later: Mention | None) -> None:
        distance = later.index - card.index - 1 if later else _LONGEST_GAP
        self.words = card.after(min(distance, _LONGEST_GAP), across=True)
        self.reaches = later is not None and len(self.words) == distance
        self.own = Span(each for each in self.words if _describes(each.clause, card))
        self.cue = _first_cue(self.own)
        self.rest = Span(each for each in self.words if each.index > self.cue.index)

    @property
    def links(self) -> bool:
        """Whether the cue has the next card for its object: "a 2 under the 9"."""
        if not self.reaches or self.cue.next.isa("it", "this", "table", "nth"):
            return False
        return not self.rest.has("comma", "then", "and", "break", "but", "so", "dash")


def _describes(clause: Clause, card: Mention) -> bool:
    """The card's own clause, or one added to place it: "a 2, after the 9"."""
    if clause is card.clause:
        return True
    if not (card.next.isa("comma") and card.next.next.clause is clause):
        return False
    if card.before(2).has("nth") or len(card.clause.sentence.all("after")) > 1:
        return False
    stands_alone = clause.has("verb", "this", "it", "person")
    return clause.opener.isa("after", "before", "on") and not stands_alone


def _first_cue(words: Span) -> Mention:
    """The first word of place, passing over the "on" of "on bottom"."""
    cues = words.all(*_PLACES, "to")
    return next((each for each in cues if not (each.isa("on") and each.next in cues)), Mention())


def _relate(cards: Sequence[Mention], item_of: dict[Mention, Item]) -> None:
    """Note what the words round each card say of its place."""
    earlier: Item | None = None
    top: Item | None = None
    for card, later in zip_longest(cards, cards[1:]):
        item, gap = item_of[card], _Gap(card, later)
        if not _link(item, item_of.get(later, item), gap):
            _place_by_what_follows(card, item, earlier, gap)
        if later and _is_a_landmark(card, later):
            _put_under(item_of[later], item)
        else:
            _place_by_what_leads(card, item, earlier, top)
        earlier = item
        if item.pinned == _TOP:
            top = item


def _is_a_landmark(card: Mention, later: Mention) -> bool:
    """The 9 of "before my 9, Ann laid a 2" or "under the 9 is a 2"."""
    sentence = card.clause.sentence
    place = card.prev.prev if card.prev.isa("possessive") else card.prev
    leads = place is sentence.mentions[0] or (place.prev.isa("and") and card.next.isa("be"))
    opens = leads and place.isa("before", "under")
    return opens and later.clause.sentence is sentence and bool(card.article or card.owner)


def _link(item: Item, following: Item, gap: _Gap) -> bool:
    """Read "a 2 on the 9" and "a 2 under the 9", and say whether the gap was of that kind."""
    if following is item or not gap.links:
        return False
    if gap.cue.isa("on", "to", "after") and not gap.rest.has("before"):
        if gap.cue.isa("after") or not gap.rest.has("under", "after"):
            item.below.append(following)
        return True
    if gap.cue.isa("under", "before"):
        following.below.append(item)
        return True
    return False


def _place_by_what_follows(card: Mention, item: Item, earlier: Item | None, gap: _Gap) -> None:
    """Read "a 2 uppermost", "a 2 first" and "a 2 beneath"."""
    cue = gap.cue
    if cue.isa("top", "last") and not cue.next.isa("noun"):
        item.pinned, item.pinned_at = _TOP, card.index
    elif cue.isa("bottom") or _says_played_first(cue, card):
        item.pinned = _BOTTOM
    elif _says_beneath(cue) or _says_beforehand(gap.own):
        _put_under(item, earlier)


def _says_played_first(cue: Mention, card: Mention) -> bool:
    """The "first" of "a 2 first", but not of "first turn" or "received a 2 first"."""
    if not cue.isa("nth") or cue.number != 1:
        return False
    return not cue.counts("turn", "period") and not card.before(3).has("get")


def _says_beneath(cue: Mention) -> bool:
    return cue.isa("under") or (cue.isa("before") and not cue.after(3).has("noun", "verb"))


def _says_beforehand(words: Span) -> bool:
    return words.first("earlier").word.startswith("before")


def _place_by_what_leads(card: Mention, item: Item, earlier: Item | None, top: Item | None) -> None:
    """Read "beneath it a 2", "topmost is a 2" and "bottom: a 2"."""
    lead = card.before(5).until("number", "piece")
    after_proposal = earlier is not None and earlier.first.proposed
    if after_proposal and lead.has("under"):  # nothing lies under a card that is still in hand
        earlier = top or earlier
    if earlier and earlier.mentions[-1].clause is card.clause:
        return
    if lead.has("under", "before") or _says_beforehand(lead):
        _put_under(item, earlier)
    elif _introduces_top(lead):
        item.pinned = item.pinned or _TOP
    elif lead.has("bottom") and not card.clause.has("upward"):
        item.pinned = _BOTTOM


def _introduces_top(lead: Span) -> bool:
    top = lead.first("top")
    return bool(top) and not top.next.isa("of") and lead.has("be", "colon", "noun")


def _put_under(item: Item, upper: Item | None) -> None:
    """Put a card under another, and under all that lies there already."""
    if upper is None or upper is item:
        return
    for each in (upper, *upper.below):
        if each is not item:
            each.below.append(item)


def _sorted(items: list[Item]) -> list[Item]:
    """The order told, except where the story puts one card below another."""
    told = sorted(items, key=lambda item: item.pinned != _BOTTOM)
    if top := next((item for item in reversed(told) if item.pinned == _TOP), None):
        top.below += [item for item in told[told.index(top) + 1 :] if _lies_under(item, top)]
    order: list[Item] = []
    seen: set[Item] = set()

    def place(item: Item) -> None:
        if item not in seen:
            seen.add(item)
            for each in sorted(item.below, key=told.index):
                place(each)
            order.append(item)

    for item in told:
        place(item)
    return order


def _with_the_move_last(order: list[Item]) -> list[Item]:
    """Put a card that a follow-up says was already there under the one that was asked about."""
    if len(order) < 3:
        return order
    *rest, move, added = order
    asked, told = move.first.clause.sentence, added.first.clause
    later = asked.question and asked.turn < told.sentence.turn
    if later and prepares_the_move(told) and move not in added.below:
        return [*rest, added, move]
    return order


def _lies_under(item: Item, top: Item) -> bool:
    """Whether a card told after the top one is only listed with it, and not played later."""
    card = item.first
    if top in item.below:
        return False
    if card.index < top.pinned_at and not card.proposed:
        return True
    played = card.clause.has("verb", "then", "can", "on", "query", "allowed", "person")
    return card.clause.sentence is top.mentions[-1].clause.sentence and not played


def _is_told_in_order(cards: Sequence[Mention]) -> bool:
    sentences = _sentences(cards)
    disowned = any(each.has("unordered") for each in sentences)
    if disowned and not any(_is_sequence(each) for each in sentences):
        return False
    return not any(_are_only_listed(card, later) for card, later in pairwise(cards))


def _is_sequence(sentence: Sentence) -> bool:
    return sentence.has("upward", "then")


def _are_only_listed(card: Mention, later: Mention) -> bool:
    """Two cards joined by an "and" that gives no order: "a 2 and a 9"."""
    if _is_sequence(card.clause.sentence):
        return False
    gap = _Gap(card, later)
    return gap.reaches and gap.words.has("and") and not gap.words.has(*_PLACES, "play", "go")
