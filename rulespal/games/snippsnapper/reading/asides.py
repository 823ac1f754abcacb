"""Finds the cards that a story tells of, but that are not in this battle."""

from rulespal.games.snippsnapper.battles import HIGHEST
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.situation import MAX_CARDS

_BEFORE_A_VALUE = ("as", "for", "in", "break", "unknown", "allowed", "score", "instead-of", "card")


def told_aside(story: Story) -> set[Mention]:
    cards = story.all("number", "power")[:MAX_CARDS]
    aside = {
        card
        for card in cards
        if _names_a_power_card(card, cards) or _was_not_played(card) or _is_history(card, story)
    }
    Span(aside).use()
    return aside


def _names_a_power_card(card: Mention, cards: list[Mention]) -> bool:
    """The card that a power card rightly stands for: "teal 1, a joker as teal 2"."""
    near = card.before(5, across=True)
    between = near.until("power")
    if not near.has("power") or not between.has("as", "for", "score"):
        return False
    if not all(each.isa(*_BEFORE_A_VALUE) for each in between):
        return False
    return any(_comes_next(card, other) for other in cards)


def _comes_next(card: Mention, other: Mention) -> bool:
    if other.number is None or (card.suit and other.suit and card.suit != other.suit):
        return False
    return card.number == other.number % HIGHEST + 1


def _was_not_played(card: Mention) -> bool:
    """A play that came to nothing: "Bo wanted to lay teal 2 but didn't"."""
    if not card.proposed or not card.next.isa("but"):
        return False
    verb = card.next.next
    return verb.isa("do") and verb.next.isa("not") and verb.next.next.isa("stop", "comma")


def _is_history(card: Mention, story: Story) -> bool:
    """A card of the battle before: "Bo won with teal 2, and now starts with pink 9"."""
    if story.ask is not Ask.LEGAL or not card.suit:
        return False
    clause = card.clause
    if any(each.word == "battle" and each.prev.word in ("last", "previous") for each in clause):
        return not clause.has("start", "can") and not card.proposed
    return clause.affirms("win") and card.index < story.last("start").index
