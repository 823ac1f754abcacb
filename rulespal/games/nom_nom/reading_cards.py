"""Reads Nom Nom cards, and the spreads that they are put in."""

from itertools import groupby

from rulespal.games.nom_nom.situations import SUITS, Card, Spread
from rulespal.referee.reading.story import Mention, Span, Story

SHORTEST = 3


def is_card(mention: Mention) -> bool:
    return mention.isa("number") and not mention.unit and not mention.negated


def card_of(mention: Mention) -> Card:
    mention.used = True
    if mention.isa("power-card"):
        return Card(power=True)
    return Card(mention.number, mention.suit or None)


def odd_suit(story: Story) -> str | None:
    """A suit that is named as one, or stands among the real ones, and isn't in the vocabulary."""
    for word in story.all("unknown"):
        named = (
            word.next.isa("suit-word")
            and word.next.word == "suit"
            and bool(word.article or word.prev.isa("of"))
        )
        among = (
            word.next.isa("number")
            and not word.next.suit
            and word.before(2, across=True).has("suited")
            and word.prev.isa("comma", "and", "suited")
        )
        if (
            named
            or (word.prev.isa("of") and word.prev.prev.isa("number") and not word.article)
            or (among and not word.next.unit and not word.next.article)
        ):
            return word.text.title()
    return None


def _groups(cards: list[Mention]) -> list[list[Mention]]:
    """Cards that are told together, as one list."""
    groups: list[list[Mention]] = []
    for card in cards:
        last = groups[-1][-1] if groups else None
        gap = (
            card.before(card.index - last.index - 1, across=True)
            if last and card.index - last.index < 6
            else None
        )
        listed = (
            not (last and last.isa("plural"))
            and not (card.article == "the" and last and not last.article)
            and gap is not None
            and last is not None
            and len(gap) == card.index - last.index - 1
        )
        if listed and all(
            each.isa(
                "comma", "and", "dash", "slash", "possessive", "then", "filler", "more", "unknown"
            )
            for each in gap or ()
        ):
            groups[-1].append(card)
        else:
            groups.append([card])
    return groups


def _is_on_the_table(group: list[Mention]) -> bool:
    first, last = group[0], group[-1]
    lead = first.before(7).until("number")
    way = lead.first("on", "to", "in", "play", "have", "with", "hold", "take", "draw")
    if way.isa("on", "to") or (way.isa("in") and lead.has("spread")):
        return not way.before(3).has("want", "go") or way.before(3).has("number", "it")
    rest = last.after(5).until("number")
    shown = rest.has("table", "earlier") or any(
        each.word in ("down", "out", "front") for each in rest
    )
    if first.proposed and way.isa("play"):
        return False
    return (
        (shown and not way.isa("play"))
        or lead.has("table")
        or (
            lead.has("spread")
            and lead.has("be", "possessive", "it", "have")
            and not way.isa("play")
        )
    )


def _halves(group: list[Mention]) -> list[list[Mention]]:
    """Two spreads told in one breath part where the suit or the number starts afresh."""
    if len(group) < 2 * SHORTEST - 1:
        return [group]
    for key in (lambda card: card.suit, lambda card: card.number):
        runs = [list(each) for _, each in groupby(group, key)]
        if len(runs) > 1 and len(runs[0]) >= SHORTEST and len(group) - len(runs[0]) >= 2:
            return [runs[0], *_halves(group[len(runs[0]) :])]
        if len(runs) > 1 and len(runs[-1]) >= SHORTEST and len(group) - len(runs[-1]) >= SHORTEST:
            return [group[: -len(runs[-1])], runs[-1]]
    return [group]


def _cards(group: list[Mention], suit: str | None) -> tuple[Card, ...]:
    cards = []
    for mention in group:
        card = card_of(mention)
        cards += [Card(card.number, card.suit or suit)] * (SHORTEST if mention.isa("plural") else 1)
    return tuple(cards)


def _without_echoes(cards: list[Mention]) -> list[Mention]:
    """Drop later mentions of a card already told: "the 8", "my three 5s" after "three 5s"."""
    kept: list[Mention] = []
    for group in _groups(cards):
        told = [(each.number, each.suit) for each in kept]
        again = all(
            any(
                number == each.number and (each.suit in ("", suit) or not suit)
                for number, suit in told
            )
            for each in group
        )
        definite = group[0].article in ("the", "this") or (
            bool(group[0].owner) and not group[0].isa("repeated") and len(group) > 1
        )
        definite |= bool(group[0].suit) and len(group) == 1 and not _is_on_the_table(group)
        varied = len({number for number, _ in told}) > 1 and all(suit for _, suit in told)
        definite |= varied and not any(
            each.suit for each in group
        )  # "but 12 and 13 are power cards"
        if again and definite and group[0].suit:  # "the 9 and 10 are Cheese"
            for each in kept:
                each.suit = each.suit or next(
                    (other.suit for other in group if other.number == each.number), ""
                )
        if again and (definite or (len(group) >= SHORTEST and not _is_on_the_table(group))):
            Span(group).use()
        else:
            kept += group
    return kept


def read_spreads(
    story: Story, cards: list[Mention], drawn: Card | None = None
) -> tuple[Spread, ...]:
    """The spreads that these cards make or extend, with the card just drawn if it is played."""
    groups = _groups(_without_echoes(cards))
    lone = [each.value for each in story.all("suit") if not each.negated]
    suit = odd_suit(story) or (
        lone[0]
        if len(set(lone)) == 1
        and not story.has("other")
        and (lone[0] in SUITS or story.has("suit-word"))
        else None
    )
    one_suit = _one_suit(story, lone)
    table = [group for group in groups if _is_on_the_table(group)]
    if not table and len(groups) == 2 and len(groups[0]) >= SHORTEST > len(groups[1]):
        table = groups[:1]
    laid = [_cards(half, suit) for group in groups if group not in table for half in _halves(group)]
    if drawn and not (
        drawn.number
        and any(
            len(each) >= SHORTEST and drawn.number in {card.number for card in each}
            for each in laid
        )
    ):
        laid.insert(0, (Card(drawn.number, drawn.suit or suit),))
    if (
        drawn
        and not drawn.suit
        and len(laid) > 1
        and (
            twin := next(
                (each for each in laid[1:] if len(each) == 1 and each[0].number == drawn.number),
                None,
            )
        )
    ):
        laid = [twin, *(each for each in laid[1:] if each is not twin)]
    if table and laid:
        onto = [_cards(group, suit) for group in table]
        if len(onto) == len(laid):
            return tuple(Spread(*pair, one_suit=one_suit) for pair in zip(laid, onto, strict=True))
        new = [each for each in laid if len(each) >= SHORTEST and len(laid) > 1]
        added = tuple(card for each in laid if each not in new for card in each)
        return (*(Spread(each) for each in new), Spread(added, onto[-1], one_suit=one_suit))
    laid = laid or [_cards(group, suit) for group in table]
    if (
        sum(len(each) >= SHORTEST for each in laid)
        and any(len(each) == 1 for each in laid)
        and not drawn
    ):
        story.unexplained += [
            group[0] for group in groups if len(group) == 1
        ]  # a number that belongs to neither
        laid = [each for each in laid if len(each) > 1]
    if any(len(each) < SHORTEST for each in laid) and not (
        len(laid) > 1
        and all(len(each) > 1 for each in laid)
        and any(len(each) >= SHORTEST for each in laid)
    ):
        laid = [tuple(card for each in laid for card in each)]
    extends = (
        any(
            each.before(3).has("on", "to", "in")
            and (each.owner or each.article == "the" or each.prev.isa("unknown"))
            for each in story.all("spread")
        )
        or story.affirms("extend")
        and not story.has("more", "then")
    )
    return tuple(
        Spread(each, extends=extends and len(each) < SHORTEST, one_suit=one_suit)
        for each in laid
        if each
    )


def _one_suit(story: Story, lone: list[str]) -> bool | None:
    if len(set(lone)) > 1:
        return False
    for word in story.all("suit-word"):
        lead = word.before(3)
        if (
            lead.has("mixed", "other")
            or (word.negated and lead.has("same", "all", "one", "number"))
            or (word.count or 1) > 1
        ):
            return False
        if lead.has("same", "all", "one") or word.count == 1:
            return True
    return None
