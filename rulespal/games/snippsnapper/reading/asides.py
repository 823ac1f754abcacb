"""Finds the cards that a story tells of, but that are not in this battle."""

from rulespal.games.snippsnapper.battles import HIGHEST
from rulespal.games.snippsnapper.reading.cards import is_same
from rulespal.games.snippsnapper.situations import Word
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
    if card.prev.isa("as") and card.prev.prev.isa("it") and cards[0].isa("power"):
        return True  # "Bo meant it as teal 2", of the power card that opened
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


def told_before_the_start(story: Story) -> set[Mention]:
    """The cards and words before a battle's own "Snipp": the last battle's, or a headline."""
    snipp = next((each for each in story.all("spell") if each.value == Word.SNIPP), None)
    if snipp is None or story.ask is not Ask.LEGAL:
        return set()
    opener = snipp.before(6, across=True).first("suited", "power")
    earlier = [each for each in story.all("suited", "power", "spell") if each.index < opener.index]
    if not earlier or opener.after(2).has("on", "after") or opener.before(2).has("on", "after"):
        return set()
    if not _begins_anew(opener) and not _is_retold(earlier, snipp, story):
        return set()
    Span(earlier).use()
    return set(earlier)


def _begins_anew(opener: Mention) -> bool:
    """The first card of a further battle: "Bo opens the next one on teal 2"."""
    lead = opener.before(6)
    further = any(each.next.isa("battle", "one") for each in lead.all("then", "more"))
    return further and lead.has("start", "go")


def _is_retold(earlier: list[Mention], snipp: Mention, story: Story) -> bool:
    """Cards of an earlier sentence, where the battle is then told from its first word on."""
    if any(each.isa("spell") or each.clause.sentence is snipp.clause.sentence for each in earlier):
        return False
    told = story.all("suited", "power")[len(earlier) :][:MAX_CARDS]
    again = all(any(is_same(each, card) for each in told) for card in earlier)
    return again and any(each.value == Word.SNAPP for each in story.all("spell"))
