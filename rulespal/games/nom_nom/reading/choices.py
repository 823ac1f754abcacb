"""Tells the cards that a player lays down from the rest of the cards that are mentioned."""

from rulespal.games.nom_nom.reading.cards import Group, in_groups
from rulespal.games.nom_nom.spreads import SHORTEST
from rulespal.referee.reading.story import Mention, Span, Story


def chosen_cards(cards: list[Mention]) -> list[Mention]:
    """The cards, less those of a listed hand that stay in it: "I hold 5, 5, 5, 9. Lay the 5s?"."""
    groups = in_groups(cards)
    if len(groups) != 2 or not _is_held(groups[0]) or not _is_what_is_laid(groups[1]):
        return cards
    chosen = _picked_from(*groups)
    if not chosen:
        return cards
    Span(cards).use()
    return chosen


def _is_held(group: Group) -> bool:
    clause = group[0].clause
    return clause.has("have", "hand") and not clause.has("table", "spread", "lay")


def _is_what_is_laid(group: Group) -> bool:
    """As in "lay the 5s", but not "lay the 5 with them" or "add a 5 to it"."""
    joined = group[-1].after(2).has("with", "on", "to")
    whole = len(group) > 1 or group[0].isa("plural")
    return whole and group[0].before(3).has("lay", "play") and not joined


def _picked_from(hand: Group, named: Group) -> Group:
    """The cards of the hand that are named again, or none if one of them isn't in it."""
    picked: Group = []
    for card in named:
        twins = [each for each in hand if each not in picked and _is_named_by(each, card)]
        if not twins:
            return []
        picked += twins if card.isa("plural") else twins[:1]
        picked[-1].suit = picked[-1].suit or card.suit
    return picked


def _is_named_by(held: Mention, card: Mention) -> bool:
    return held.number == card.number and (not held.suit or card.suit in ("", held.suit))


def doubtful_cards(groups: list[Group], story: Story) -> list[Mention]:
    """A card from each list that may be no part of what is laid down."""
    player = story.question.first("lay", "play").player
    return [
        group[0]
        for group in groups
        if _is_in_anothers_hand(group, player, story) or _is_a_hand_to_choose_from(group, story)
    ]


def _is_in_anothers_hand(group: Group, player: str, story: Story) -> bool:
    """As in "can I lay 4 and 5? Bo has the 6"."""
    card = group[0]
    if len(group) >= SHORTEST or card.isa("plural") or not story.question.has("lay", "play"):
        return False
    held = card.clause.named and card.prev.isa("have") and not card.clause.has("table", "spread")
    return held and card.player != player and not group[-1].next.isa("dash", "filler")


def _is_a_hand_to_choose_from(group: Group, story: Story) -> bool:
    """As in "I hold 3, 3, 3 and 9. Can I lay a spread?"."""
    if len(group) <= SHORTEST or not _is_held(group) or story.question.has("number"):
        return False
    verb = story.question.first("lay", "play", "get")
    open_ended = verb.next.word in ("anything", "something") or verb.next.article == "a"
    numbers = [card.number for card in group]
    alike = len(set(numbers)) == 1 or len({card.suit for card in group} - {""}) == 1
    return open_ended and not alike
