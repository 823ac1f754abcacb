"""Reads one hand that is to be added up."""

from rulespal.games.nom_nom.reading.cards import card_of, claimed_cards, is_card, odd_suit
from rulespal.games.nom_nom.reading.endings import who_went_out
from rulespal.games.nom_nom.reading.holdings import IN_HAND, cards_held, changes_owner
from rulespal.games.nom_nom.reading.moves import MOVES
from rulespal.games.nom_nom.situations import Card, HandValue
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Story
from rulespal.referee.situation import ME


def read_hand_value(story: Story) -> HandValue | None:
    if not _wants_a_value(story):
        return None
    told = [each for each in story.all("number") if is_card(each)]
    if _is_a_stray_number(told, story):
        return None
    holders = [each.player for each in told if not changes_owner(each)]
    several = len(set(holders)) > 1
    on_a_move = story.question.has("can") and not _only_shows_a_hand(story)
    about_more = several or on_a_move or story.question.has("all") or _tells_of_a_round(story)
    if about_more and not _asks_about_a_hand(story.question):
        return None
    asked = (story.asked_about or story.question.first("hand").owner) if several else None
    cards = cards_held(story, asked or next(iter(holders), ME), among_others=bool(asked))
    if not cards and story.question.has("hand", "score"):
        cards = [card_of(each) for each in claimed_cards(story)]
    if not cards:
        return HandValue() if _speaks_of_an_untold_hand(story) else None
    suit = odd_suit(story)
    return HandValue(tuple(Card(card.number, card.suit or suit, card.power) for card in cards))


def _wants_a_value(story: Story) -> bool:
    how_much = story.question.first("how-many").word == "how much" and story.has(*IN_HAND)
    return (
        story.ask is Ask.SCORE or how_much or _only_shows_a_hand(story) or _disputes_a_value(story)
    )


def _only_shows_a_hand(story: Story) -> bool:
    """A hand is listed with no move in sight: "my hand is 2, 5, 9, what's that?"."""
    words = story.everything
    if words.has(*MOVES, "spread", "call", "allowed", "go", "win", "deal", "power", "keep"):
        return False
    return story.has("hand") and words.has("score", "what") and len(story.all("number")) > 1


def _is_a_stray_number(told: list[Mention], story: Story) -> bool:
    """One number, with nothing to say that it is a card."""
    about_cards = story.has("suited", "card", "power-card", "sum", *IN_HAND)
    return len(told) == 1 and not told[0].article and not about_cards


def _disputes_a_value(story: Story) -> bool:
    """As in "I hold 6 and 9, and Bo says 14"."""
    if story.ask is Ask.WINNER or story.has("can", "want", "call"):
        return False
    return story.has(*IN_HAND) and any(map(_claims_a_value, story.claims))


def _claims_a_value(claim: Clause) -> bool:
    return claim.has("score") or (claim.has("number") and not claim.has("verb", "can"))


def _asks_about_a_hand(question: Span) -> bool:
    """As in "add these up" and "what is it worth?"."""
    if question.has("sum") and not question.first("sum").next.next.isa("number"):
        return True
    if question.has("all", "who", "get", "scores", "both"):
        return False
    return question.has("hand") or any(each.word in ("value", "worth") for each in question)


def _tells_of_a_round(story: Story) -> bool:
    compared = story.affirms("call", "out", "lowest", "tie")
    return compared or story.has("deck") or who_went_out(story) is not None


def _speaks_of_an_untold_hand(story: Story) -> bool:
    owned = any(hand.owner for hand in story.all("hand"))
    return owned and not story.has("lowest") and not story.counting("point")
