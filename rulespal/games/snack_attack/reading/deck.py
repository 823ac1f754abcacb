"""Reads what is said of the deck: more of a card than it holds, or that it has run out."""

from rulespal.games.snack_attack.dishes import DECK
from rulespal.games.snack_attack.situations import Card, DeckCount, Turn
from rulespal.referee.reading.story import Ask, Mention, Span, Story

_SHORTEST_ACCOUNT = 5  # mentions; with fewer, an empty deck is only asked about in general


def read_deck_count(story: Story) -> DeckCount | None:
    Span(each for each in story.counting("deck", "box") if each.number == 1).use()
    for mention in story.all("piece"):
        card = Card(mention.value)
        copies = max(_copies(mention, card), _copies_held(story, card))
        if copies > DECK[card] and card is not Card.SNACK:
            story.use()
            return DeckCount(card, copies)
    return None


def _copies(mention: Mention, card: Card) -> int:
    """How many of a card a phrase takes there to be: "9 Sours", "a ninth Sour"."""
    if mention.count:
        return mention.count
    lead = mention.prev
    if lead.isa("nth") and lead.number and card is not Card.REX:
        return lead.number
    if card is Card.MOMNISAUR and lead.isa("other", "both") and not mention.negated:
        return 2
    return 0


def _copies_held(story: Story, card: Card) -> int:
    """How many are in different players' hands: "I hold 2 Sours and Bo holds 2 Sours"."""
    held = {
        each.player: each.count or 1
        for each in story.all("piece")
        if each.value == card and each.clause.named and not each.negated
        if each.before(3).has("hold") or (each.before(3).has("have") and _is_in_hand(each))
    }
    if held:
        held |= {each.player: each.number or 0 for each in story.all("number") if _are_more(each)}
    return sum(held.values())


def _is_in_hand(card: Mention) -> bool:
    return card.clause.has("hand") or (card.next.isa("in") and card.clause.sentence.has("hand"))


def _are_more(number: Mention) -> bool:
    """More of the card just named: "Bo holds 2 as well"."""
    held = number.clause.named and number.prev.isa("have") and not number.unit
    return held and number.next.isa("same", "more")


def read_empty_deck(story: Story) -> Turn | None:
    if len(story) < _SHORTEST_ACCOUNT or story.ask in (Ask.SCORE, Ask.WINNER):
        return None
    if not any(map(_has_run_out, story.all("deck"))) and not any(
        map(_finds_none, story.all("draw"))
    ):
        return None
    story.use()
    return Turn(deck_empty=True)


def _has_run_out(deck: Mention) -> bool:
    """A deck with no cards: "the stock ran dry", "Bo drew the stock's final card"."""
    near = Span([*deck.before(5), *deck.after(4)])
    if deck.negated or any(each.number == 0 for each in near.all("number")):
        return True
    if near.denies("card") and near.has("stay", "left"):
        return True
    state = deck.after(4).until("noun")
    if deck.next.isa("be", "have") and (state.affirms("finish") or state.last("on").word == "over"):
        return True
    if any(not each.negated and not each.next.isa("dish") for each in near.all("empty")):
        return True
    return near.has("draw", "take") and near.has("last") and near.has("card")


def _finds_none(draw: Mention) -> bool:
    """A draw with no card for it: "nothing to draw", "no cards remain to draw"."""
    lead = draw.before(4)
    lacking = lead.has("nothing", "empty") or lead.denies("card")
    return draw.prev.isa("to", "empty") and lacking
