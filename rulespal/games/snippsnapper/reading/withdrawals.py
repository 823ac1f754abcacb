"""Finds the cards that were taken back, which are no longer part of the battle."""

from rulespal.games.snippsnapper.reading.spell import SPEECH
from rulespal.referee.reading.story import Mention, Span, Story

_REACH = 30  # how far before "took it back" the card may be told
_PLAYED = ("suited", "power", "spell")


def taken_back(story: Story) -> set[Mention]:
    """Each withdrawn card and what was said with it, where play has since gone on."""
    latest = story.last(*_PLAYED)
    gone: set[Mention] = set()
    for verb in (*story.all("withdraw"), *filter(_takes_a_card_back, story.all("take"))):
        if was_withdrawn(verb) and verb.index < latest.index and latest.clause is not verb.clause:
            named = verb.after(3).all("suited", "power") if verb.isa("take") else []
            gone.update(_what_went_back(verb), named)
    Span(gone).use()
    return gone


def _takes_a_card_back(verb: Mention) -> bool:
    """As in "took her teal 2 back"."""
    return verb.after(3).first("suited", "power").next.word == "back"


def was_withdrawn(verb: Mention) -> bool:
    """A card that went back, and not one that perhaps should: "Bo had to withdraw it"."""
    if verb.negated or verb.proposed or verb.clause.has("if", "do", "nearly"):
        return False
    return not verb.prev.isa("must") or verb.prev.text.casefold().startswith(("had", "forced"))


def _what_went_back(verb: Mention) -> list[Mention]:
    """The player's latest card with its words, or just the words if the card isn't named."""
    own = _own_account(verb)
    cards = [each for each in own.all("suited", "power") if not each.before(2).has("on", "after")]
    if not cards:
        return own.all(*SPEECH)
    return [cards[-1], *(each for each in own.all(*SPEECH) if each.index > cards[-1].index)]


def _own_account(verb: Mention) -> Span:
    """What is told of the player who withdraws, since anybody else was last spoken of."""
    told: list[Mention] = []
    mention = verb.prev
    while mention and len(told) < _REACH and mention.clause.subjects == verb.clause.subjects:
        told.append(mention)
        mention = mention.prev
    return Span(reversed(told))
