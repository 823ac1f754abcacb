"""Puts cards in the order in which they were played, from "on", "under", "before" and "then"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rulespal.referee.reading.story import Mention, Span
from rulespal.referee.situation import MAX_CARDS

_ORDERING = ("then", "on", "top", "under", "bottom", "before", "after", "last", "nth", "play", "go")


@dataclass(eq=False)
class Item:
    """One card, and each time that the story mentions it."""

    mentions: list[Mention]
    pinned: int = 0  # 1 for "on top", -1 for "at the bottom"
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
    cards = cards[:MAX_CARDS]
    items: list[Item] = []
    item_of: dict[Mention, Item] = {}
    for card in cards:
        item = next((each for each in reversed(items) if same(each.first, card)), None)
        if item is None or _is_beside(item.mentions[-1], card):
            items.append(item := Item([]))
        item.mentions.append(card)
        item_of[card] = item
    pinned = None
    for index, card in enumerate(cards):
        earlier = item_of[cards[index - 1]] if index else None
        later = cards[index + 1] if index + 1 < len(cards) else None
        _relate(card, item_of[card], earlier, later and item_of[later], later, pinned)
        pinned = item_of[card] if item_of[card].pinned > 0 else pinned
    sentences = list(dict.fromkeys(card.clause.sentence for card in cards))
    if any(each.has("downward") for each in sentences):
        return items[::-1], True
    return _sorted(items), _is_ordered(cards, items)


def _is_beside(earlier: Mention, later: Mention) -> bool:
    """ "Blue 7 on my blue 7" names two cards."""
    return earlier.clause is later.clause and earlier.after(3).has("on")


def _between(card: Mention, later: Mention | None) -> tuple[Span, bool]:
    """The words after a card, and whether they run right up to the next one."""
    reach = min(later.index - card.index - 1, 14) if later else 14
    words = card.after(reach, across=True)
    return words, later is not None and len(words) == later.index - card.index - 1


def _relate(
    card: Mention,
    item: Item,
    earlier: Item | None,
    above: Item | None,
    later: Mention | None,
    pinned: Item | None,
) -> None:
    words, reaches = _between(card, later)
    own = Span(
        each
        for each in words
        if each.clause is card.clause
        or (
            each.clause.mentions[0].isa("after", "before", "on")
            and not each.clause.has("verb")
            and not card.before(2).has("nth")
            and len(card.clause.sentence.all("after")) < 2
            and card.next.isa("comma")
            and card.next.next.clause is each.clause
            and not each.clause.has("this", "it", "person")
        )
    )
    cues = own.all("on", "to", "under", "before", "after", "top", "bottom", "last", "nth")
    cue = next((each for each in cues if not (each.isa("on") and each.next in cues)), Mention())
    rest = Span(each for each in words if each.index > cue.index)
    linked = reaches and not rest.has("comma", "then", "and", "break", "but", "so", "dash")
    linked &= not cue.next.isa("it", "this", "table", "nth") and above is not item
    if above and cue and linked and cue.isa("on", "to", "after") and not rest.has("before"):
        if cue.isa("after") or not rest.has("under", "after"):
            item.below.append(above)
    elif above and cue and linked and cue.isa("under", "before"):
        above.below.append(item)
    elif cue.isa("top", "last") and not cue.next.isa("noun"):
        item.pinned, item.pinned_at = 1, card.index
    elif cue.isa("bottom") or (
        cue.isa("nth")
        and cue.number == 1
        and not cue.counts("turn", "period")
        and not card.before(3).has("get")
    ):
        item.pinned = -1
    elif (
        cue.isa("under")
        or (cue.isa("before") and not cue.after(3).has("noun", "verb"))
        or own.has("earlier")
        and own.first("earlier").word.startswith("before")
    ):
        _goes_under(item, earlier)
    lead = card.before(5).until("number", "piece")
    if lead.has("under") and earlier and earlier.first.proposed and pinned:
        earlier = pinned
    if earlier is None or earlier.mentions[-1].clause is not card.clause:
        if lead.has("under", "before") or lead.first("earlier").word.startswith("before"):
            _goes_under(item, earlier)
        elif (
            lead.has("top")
            and not lead.first("top").next.isa("of")
            and lead.has("be", "colon", "noun")
        ):
            item.pinned = item.pinned or 1
        elif lead.has("bottom") and not card.clause.has("upward"):
            item.pinned = -1


def _goes_under(item: Item, earlier: Item | None) -> None:
    resting = [each for each in (earlier.below if earlier else []) if each is not item]
    if earlier and earlier is not item:
        earlier.below.append(item)
        for each in resting:
            each.below.append(item)


def _sorted(items: list[Item]) -> list[Item]:
    """The order told, except where the story puts one card below another."""
    told = sorted(items, key=lambda item: item.pinned < 0, reverse=True)
    top = next((item for item in reversed(told) if item.pinned > 0), None)
    if top:  # what is listed with the top card lies under it, unless it is played later
        sentence = top.mentions[-1].clause.sentence
        later = told[told.index(top) + 1 :]
        top.below += [
            item
            for item in later
            if top not in item.below
            and (
                (item.first.index < top.pinned_at and not item.first.proposed)
                or item.first.clause.sentence is sentence
                and not item.first.clause.has(
                    "verb", "then", "can", "on", "query", "allowed", "person"
                )
            )
        ]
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


def _is_ordered(cards: Sequence[Mention], items: list[Item]) -> bool:
    if any(item.pinned or item.below for item in items):
        return True
    sentences = dict.fromkeys(card.clause.sentence for card in cards)
    if any(each.has("unordered") for each in sentences) and not any(
        each.has("upward", "then") for each in sentences
    ):
        return False
    for card, later in zip(cards, cards[1:], strict=False):
        words, reaches = _between(card, later)
        if (
            reaches
            and words.has("and")
            and not words.has(*_ORDERING)
            and not card.clause.sentence.has("upward", "then")
        ):
            return False
    return True
