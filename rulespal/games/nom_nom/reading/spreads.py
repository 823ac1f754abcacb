"""Reads spreads: the cards that are laid down, and those on the table that they join."""

from itertools import chain, groupby
from operator import attrgetter

from rulespal.games.nom_nom.reading.cards import (
    DEFINITE,
    Group,
    card_of,
    in_groups,
    odd_suit,
    unnamed_after,
)
from rulespal.games.nom_nom.reading.choices import chosen_cards, doubtful_cards
from rulespal.games.nom_nom.situations import SUITS, Card, Cards, Spread
from rulespal.games.nom_nom.spreads import NUMBERS, SHORTEST
from rulespal.referee.reading.story import Mention, Span, Story
from rulespal.referee.situation import MAX_CARDS, ME


def read_spreads(story: Story, cards: list[Mention], drawn: Card | None) -> tuple[Spread, ...]:
    """The spreads that these cards make or extend, with the card just drawn if it is played."""
    chosen = chosen_cards(cards)
    groups = in_groups(_without_echoes(cards)) if chosen is cards else [chosen]
    story.unexplained += doubtful_cards(groups, story)
    suit, one_suit = _common_suit(story), _is_one_suit(story)
    on_table, from_hand = _table_and_hand(groups, _tells_of_extending(story))
    laid = [_cards(part, suit) for group in from_hand for part in _parts(group)]
    onto = [_cards(group, suit) for group in on_table]
    if drawn:
        laid = _with_drawn(laid, drawn, suit)
    if laid and onto and not _stand_alone(laid, story):
        story.unexplained += [group[0] for group in on_table if len(_cards(group, suit)) == 1]
        return _additions(laid, onto, one_suit)
    laid = laid or onto
    if not drawn and _has_a_stray(laid):
        story.unexplained += [group[0] for group in groups if len(group) == 1]
        laid = [each for each in laid if len(each) > 1]
    if not _are_separate(laid):
        laid = [tuple(chain(*laid))]
    extends = _tells_of_extending(story)
    return tuple(
        Spread(each, extends=extends and len(each) < SHORTEST, one_suit=one_suit)
        for each in laid
        if each
    )


def _cards(group: Group, suit: str | None) -> Cards:
    if span := _span(group):
        Span(group).use()
        return tuple(Card(number, group[0].suit or group[1].suit or suit) for number in span)
    cards = []
    for mention in group:
        card = card_of(mention)
        copies = SHORTEST if mention.isa("plural") else 1
        cards += [Card(card.number, card.suit or suit)] * copies
    return (*cards, *unnamed_after(group))


def _span(group: Group) -> tuple[int, ...]:
    """The numbers of a run that is told by its ends: "5-8"."""
    first, last = group[0], group[-1]
    if len(group) != 2 or not first.next.isa("dash") or len({first.suit, last.suit} - {""}) > 1:
        return ()
    low, high = first.number or 0, last.number or 0
    return tuple(range(low, high + 1)) if low < high and high in NUMBERS else ()


def _parts(group: Group) -> list[Group]:
    """Two spreads told in one breath part where the suit or the number starts afresh."""
    if len(group) < 2 * SHORTEST - 1:
        return [group]
    for trait in ("suit", "number"):
        runs = [list(run) for _, run in groupby(group, attrgetter(trait))]
        first, last = runs[0], runs[-1]
        if len(first) >= SHORTEST and len(group) - len(first) >= 2:
            return [first, *_parts(group[len(first) :])]
        if len(last) >= SHORTEST and len(group) - len(last) >= SHORTEST:
            return [group[: -len(last)], last]
    return [group]


def _with_drawn(laid: list[Cards], drawn: Card, suit: str | None) -> list[Cards]:
    """What is laid down, with the drawn card in it just once."""
    in_spreads = {card.number for each in laid if len(each) >= SHORTEST for card in each}
    if not drawn.number or drawn.number not in in_spreads:
        laid = [(Card(drawn.number, drawn.suit or suit),), *laid]
    if drawn.suit:
        return laid
    for twin in laid[1:]:
        if len(twin) == 1 and twin[0].number == drawn.number:
            return [twin, *(each for each in laid[1:] if each is not twin)]
    return laid


def _additions(laid: list[Cards], onto: list[Cards], one_suit: bool | None) -> tuple[Spread, ...]:
    if len(onto) == len(laid):
        return tuple(Spread(*pair, one_suit=one_suit) for pair in zip(laid, onto, strict=True))
    if len(laid) == 1:
        return (Spread(laid[0], _likeliest(laid[0], onto), one_suit=one_suit),)
    new = [Spread(each) for each in laid if len(each) >= SHORTEST]
    added = tuple(card for each in laid if len(each) < SHORTEST for card in each)
    return (*new, Spread(added, _likeliest(added, onto), one_suit=one_suit))


def _likeliest(added: Cards, spreads: list[Cards]) -> Cards:
    """Of the spreads on the table, the last that shares a number or a suit with the new cards."""
    numbers, suits = {card.number for card in added}, {card.suit for card in added} - {None}
    alike = [
        spread
        for spread in spreads
        if {card.number for card in spread} == numbers or {card.suit for card in spread} == suits
    ]
    return (alike or spreads)[-1]


def _stand_alone(laid: list[Cards], story: Story) -> bool:
    """Whole spreads that nothing joins to those on the table: "Bo has 7s down. May I lay 4s?"."""
    joins = [word for word in story.all("on", "to") if not word.next.isa("table", "lay")]
    whole = all(len(each) >= SHORTEST for each in laid)
    return whole and not joins and not story.has("extend")


def _has_a_stray(laid: list[Cards]) -> bool:
    """A lone number beside a whole spread, which belongs to nothing."""
    return any(len(each) >= SHORTEST for each in laid) and any(len(each) == 1 for each in laid)


def _are_separate(laid: list[Cards]) -> bool:
    """Each is meant as a spread, and isn't a piece of one."""
    return any(len(each) >= SHORTEST for each in laid) and all(len(each) > 1 for each in laid)


def _tells_of_extending(story: Story) -> bool:
    if any(_is_added_to(spread) for spread in story.all("spread")):
        return True
    return story.affirms("extend") and not story.has("more", "then")


def _is_added_to(spread: Mention) -> bool:
    """As in "onto Bo's run"."""
    particular = bool(spread.owner) or spread.article == "the" or spread.prev.isa("unknown")
    return particular and spread.before(5).until("number").has("on", "to", "in", "for")


def _table_and_hand(groups: list[Group], extends: bool) -> tuple[list[Group], list[Group]]:
    """The groups that are on the table already, and those that are now laid down."""
    on_table = [group for group in groups if _is_on_the_table(group)]
    whole = [group for group in groups if _size(group) >= SHORTEST]
    short = [group for group in groups if _size(group) < SHORTEST]
    added = len(short) == 1 or all(group[0].clause.sentence.question for group in short)
    if not on_table and len(whole) == 1 and short and added and (extends or whole[0] is groups[0]):
        return whole, short
    return on_table, [group for group in groups if not _is_on_the_table(group)]


def _size(group: Group) -> int:
    return SHORTEST if group[0].isa("plural") else len(group)


def _is_on_the_table(group: Group) -> bool:
    """As in "onto 6, 7, 8" and "Bo's run is 6, 7, 8"."""
    after_a_name = group[0].prev.isa("name") and group[0].prev.prev.isa("to", "on")
    lead = group[0].before(7, across=after_a_name).until("number")
    way = lead.first("on", "to", "in", "play", "have", "with", "hold", "take", "draw")
    if way.isa("on", "to") or (way.isa("in") and lead.has("spread")):
        return not way.before(3).has("want", "go") or way.before(3).has("number", "it")
    if way.isa("play"):
        return lead.has("table") and not group[0].proposed
    if lead.has("table") or _is_listed_with_the_table(group) or _is_said_to_be_down(group[-1]):
        return True
    return lead.has("spread") and lead.has("be", "possessive", "it", "have")


def _is_listed_with_the_table(group: Group) -> bool:
    """As in "Bo has 1, 2, 3 and Cy has 9, 9, 9 on the table"."""
    if len(group) < SHORTEST or not group[0].prev.isa("have") or group[0].player == ME:
        return False
    return group[-1].after(10, across=True).until("can", "hand").has("table")


def _is_said_to_be_down(last: Mention) -> bool:
    """As in "6, 7, 8 in front of her"."""
    rest = last.after(5).until("number")
    return rest.has("table", "earlier") or any(w.word in ("down", "out", "front") for w in rest)


def _without_echoes(cards: list[Mention]) -> list[Mention]:
    """The cards, less later mentions of ones already told."""
    kept: list[Mention] = []
    for group in in_groups(cards):
        told = kept[-MAX_CARDS:]
        if not all(_was_told(card, told) for card in group):
            kept += group
        elif _refers_back(group, told):
            _lend_suits(group, told)
            Span(group).use()
        elif len(group) >= SHORTEST and not _is_on_the_table(group):
            Span(group).use()
        else:
            kept += group
    return kept


def _was_told(card: Mention, told: list[Mention]) -> bool:
    suits = {each.suit for each in told if each.number == card.number}
    return bool(suits) and (not card.suit or card.suit in suits or "" in suits)


def _refers_back(group: Group, told: list[Mention]) -> bool:
    """As in "the 7", "my 6 and 7", or a bare "7" after "Donut 6, Donut 7"."""
    first = group[0]
    if first.isa("plural") and first.prev.isa("to", "on"):  # "add two 6s to the 6s"
        return False
    if first.article in DEFINITE:
        return True
    if first.owner and len(group) > 1 and not first.isa("repeated"):
        return True
    if any(card.suit for card in group):
        return len(group) == 1 and not _is_on_the_table(group)
    return len({card.number for card in told}) > 1 and all(card.suit for card in told)


def _lend_suits(echo: Group, told: list[Mention]) -> None:
    """Suits may come as an afterthought: "the 6 and 7 are Donuts"."""
    if not echo[0].suit:
        return
    suits = {card.number: card.suit for card in reversed(echo)}
    for card in told:
        card.suit = card.suit or suits.get(card.number, "")


def unplaced_suits(spreads: tuple[Spread, ...], story: Story) -> list[Mention]:
    """Suits that are named, when every card of a run has been given some other suit."""
    cards = [card for spread in spreads for card in spread.cards + spread.onto]
    given = {card.suit for card in cards}
    if len({card.number for card in cards}) < 2 or None in given:
        return []
    return [suit for suit in story.all("suit") if suit.value not in given and suit.prev.isa("be")]


def _loose_suits(story: Story) -> set[str]:
    """The suits that are named apart from any number."""
    return {suit.value for suit in story.all("suit") if not suit.negated}


def _common_suit(story: Story) -> str | None:
    """The suit of the cards that are given none: "all Donuts"."""
    if odd := odd_suit(story):
        return odd
    suits = _loose_suits(story)
    if len(suits) != 1 or story.has("other"):
        return None
    suit = suits.pop()
    return suit if suit in SUITS or story.has("suit-word") else None


def _is_one_suit(story: Story) -> bool | None:
    if len(_loose_suits(story)) > 1:
        return False
    for word in story.all("suit-word"):
        if _says_mixed(word):
            return False
        if word.before(3).has("same", "all", "one") or word.count == 1:
            return True
    return None


def _says_mixed(suit_word: Mention) -> bool:
    """As in "two suits", "mixed suits" and "not the same suit"."""
    lead = suit_word.before(3)
    if lead.has("mixed", "other") or (suit_word.count or 1) > 1:
        return True
    return suit_word.negated and lead.has("same", "all", "one", "number")
