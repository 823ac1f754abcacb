"""Reads one hand that is to be added up, following cards into and out of it."""

from rulespal.games.nom_nom.reading.cards import DEFINITE, card_of, is_card, odd_suit
from rulespal.games.nom_nom.reading.endings import who_went_out
from rulespal.games.nom_nom.situations import Card, HandValue
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Story

_IN_HAND = ("hand", "hold", "left")


def read_hand_value(story: Story) -> HandValue | None:
    if story.ask is not Ask.SCORE and not _disputes_a_value(story):
        return None
    several = len({each.player for each in story.all("number") if is_card(each)}) > 1
    about_more = several or story.question.has("can") or _tells_of_a_round(story)
    if about_more and not _asks_about_a_hand(story.question):
        return None
    cards = _cards_held(story, story.asked_about if several else None)
    if not cards:
        return HandValue() if _speaks_of_an_untold_hand(story) else None
    suit = odd_suit(story)
    return HandValue(tuple(Card(card.number, card.suit or suit, card.power) for card in cards))


def _disputes_a_value(story: Story) -> bool:
    """As in "I hold 6 and 9, and Bo says 14"."""
    if story.ask is Ask.WINNER or story.has("can", "want", "call"):
        return False
    return story.has(*_IN_HAND) and any(map(_claims_a_value, story.claims))


def _claims_a_value(claim: Clause) -> bool:
    return claim.has("score") or (claim.has("number") and not claim.has("verb", "can"))


def _asks_about_a_hand(question: Span) -> bool:
    """As in "add these up" and "what is it worth?"."""
    if question.has("sum"):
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


def _cards_held(story: Story, player: str | None) -> list[Card]:
    cards: list[Card] = []
    for mention in story.all("number", "power-card", "card"):
        if player and mention.player != player:
            mention.used = True
        elif mention.isa("power-card"):
            cards += [Card(power=True)] * _unnamed_power_cards(mention)
        elif mention.isa("card"):
            cards += [Card()] if _is_an_unnamed_card(mention) else []
        elif _is_beside_the_point(mention):
            mention.used = not mention.counts("point") or mention.prev.isa("on")
        else:
            _follow(mention, cards)
    return cards


def _unnamed_power_cards(noun: Mention) -> int:
    """How many are in "two power cards" or "one of the power cards", if no number follows."""
    named = noun.after(3, across=True).has("number") and not noun.next.isa("and", "comma")
    if named or noun.before(3).has("be"):
        return 0
    if noun.count:
        return noun.count
    one_of = noun.prev.isa("of") and noun.prev.prev.word == "one"
    return 1 if one_of or noun.article == "a" else 0


def _is_an_unnamed_card(noun: Mention) -> bool:
    """As in "and another card"."""
    named = noun.after(4, across=True).has("number")
    return noun.word == "card" and noun.before(2).has("other", "more") and not named


def _is_beside_the_point(number: Mention) -> bool:
    """No card of the hand: "3 turns", "under 10", "because 13s are high"."""
    if number.unit or number.isa("plural"):
        return True
    return number.prev.isa("under", "than") or number.clause.has("because")


def _follow(mention: Mention, cards: list[Card]) -> None:
    """Put a card into the hand, or take it out."""
    card = card_of(mention)
    twins = (each for each in cards if each.number == card.number)
    twin = next((each for each in twins if card.suit in (None, each.suit)), None)
    if _is_played(mention) or _is_on_the_table(mention):
        if twin:
            cards.remove(twin)
    elif not twin or mention.article not in DEFINITE:
        cards.append(card)


def _is_played(card: Mention) -> bool:
    """As in "discarded the 6" and "the 6 was laid"."""
    verb = card.before(14).until("hand").first("verb") or card.after(3).first("discard", "lay")
    return verb.isa("discard", "lay", "play", "give") and not verb.negated


def _is_on_the_table(card: Mention) -> bool:
    """As in "6, 7, 8 on the table" and "my run is 6, 7, 8"."""
    rest, clause = card.after(5), card.clause
    if rest.until("and", "but").affirms("table", "lay") and not rest.has("to", "can"):
        return True
    if clause.has(*_IN_HAND):
        return False
    if clause.has("spread", "table") and not clause.has("not"):
        return True
    return card.before(8, across=True).until(*_IN_HAND).has("table")
