"""Follows one hand as cards are drawn, laid down, discarded, stolen and given."""

from rulespal.games.nom_nom.reading.cards import (
    DEFINITE,
    Group,
    card_of,
    in_groups,
    is_card,
    unnamed_cards,
)
from rulespal.games.nom_nom.reading.moves import is_done, takes_a_turn
from rulespal.games.nom_nom.situations import Card
from rulespal.referee.reading.story import Mention, Span, Story

IN_HAND = ("hand", "hold", "left")
_MOVES = ("draw", "take", "lay", "discard", "steal", "give")


def cards_held(story: Story, holder: str, *, among_others: bool) -> list[Card]:
    """The hand as it ends up. A change that can't be followed is left unexplained."""
    cards: list[Card] = []
    laid = _listed_as_laid(story)
    lists = in_groups([each for each in story.all("number") if is_card(each)])
    figures = {each[0] for each in lists if len(each) == 1 < len(lists) and _is_a_figure(each[0])}
    openers = {each[0]: each for each in lists}
    for mention in story.all("number", "power-card", "card", "it", "unknown"):
        if (
            mention in laid
            or mention in figures
            or (among_others and not _concerns(mention, holder))
        ):
            mention.used = True
        elif unnamed := unnamed_cards(mention):
            mention.used = True
            cards += unnamed
        elif mention.isa("it"):
            cards = cards[:-1] if _is_thrown_back(mention) else cards
        elif not mention.isa("number"):
            continue
        elif _is_beside_the_point(mention):
            mention.used = not mention.counts("point") or mention.prev.isa("on")
        elif _lists_the_hand_again(openers.get(mention, []), cards):
            cards = [card_of(mention)]
        elif _is_chatter(mention) or not _follow(mention, holder, cards):
            story.unexplained.append(mention)
    cards += [card for word in story.doubts for card in unnamed_cards(word)]
    story.unexplained += _untold_moves(story, holder)
    if not among_others:
        story.unexplained += _wrong_counts(story, cards)
    return cards


def changes_owner(card: Mention) -> bool:
    """As in "stole a 6", "gave me a 6" and "took my 6"."""
    verb = _verb_of(card)
    return verb.isa("steal", "give") or (verb.isa("take") and bool(card.owner))


def _concerns(mention: Mention, holder: str) -> bool:
    named = any(person.value == holder for person in mention.clause.all("person"))
    return mention.player == holder or (named and changes_owner(mention))


def _verb_of(card: Mention) -> Mention:
    verb = card.before(14).until("hand").first("verb") or card.after(3).first("discard", "lay")
    return verb or card.before(3, across=True).until("comma", "and").first("give")


def _is_thrown_back(it: Mention) -> bool:
    """As in "drew a 6 and discarded it"."""
    drawn = it.before(6, across=True).first("number").prev.isa("draw", "take")
    return drawn and it.word == "it" and it.prev.isa("discard", "lay") and not it.prev.negated


def _is_beside_the_point(number: Mention) -> bool:
    """No card of the hand: "3 turns", "under 10", "because 13s are high"."""
    if number.unit or (number.isa("plural") and not _verb_of(number).isa("lay")):
        return True
    denied = number.negated and number.before(6).until("verb").has("not")
    return denied or number.prev.isa("under", "than", "not") or number.clause.has("because")


def _is_a_figure(number: Mention) -> bool:
    """A total or an age, and no card: "so 15", "that makes 15", "I'm on 15", "I'm 8"."""
    if number.suit or number.article or number.owner or number.isa("repeated"):
        return False
    lead = number.prev
    if lead.isa("get") or (lead.isa("it") and lead.prev.isa("get")):  # by adding up
        sums = number.clause.sentence.has("sum", "extend", "include")
        return sums or number.before(2).first("get").word.startswith("ma")
    if lead.isa("be"):
        return lead.prev.isa("person", "score", "what")
    if lead.isa("just"):
        return lead is number.clause.opener
    if lead.isa("unknown"):
        return lead.prev.isa("person", "player") and not number.clause.has("card", *IN_HAND)
    return lead.isa("so", "on", "score", "sum", "tie")


def _lists_the_hand_again(group: Group, cards: list[Card]) -> bool:
    """A list that is mostly the cards already told, and that nothing moves or adds."""
    if len(group) < 2 or len(group) < len(cards) - 1 or group[0].isa("repeated"):
        return False
    first = group[0]
    if _verb_of(first).isa(*_MOVES, "play", "out") or _is_on_the_table(first):
        return False
    if first.prev.isa("just") and not first.clause.has("verb"):  # "with only the 4 and the 9"
        return True
    if first.article in DEFINITE or first.clause.has("same", "more", "not"):
        return False
    told = {card.number for card in cards}
    known = sum(each.number in told for each in group)
    return known == len(group) or (2 * known > len(group) and first.clause.has("so", "now", "left"))


def _is_chatter(number: Mention) -> bool:
    """A number among words that have nothing to do with cards: "dinner is in 10"."""
    clause = number.clause
    if number.suit or number.article or clause.has("have", "card", "sum", *IN_HAND, *_MOVES):
        return False
    return number.prev.isa("in") or (clause.has("be") and number.next.isa("unknown"))


def _follow(mention: Mention, holder: str, cards: list[Card]) -> bool:
    """Put a card into the hand, or take it out. False if it can't be told which card it is."""
    card = card_of(mention)
    twins = [each for each in cards if _may_be_the_same(card, each)]
    if _leaves(mention, holder) or _is_on_the_table(mention):
        for twin in twins if mention.isa("plural") else twins[:1]:
            cards.remove(twin)
        return bool(twins) or mention.word != "one" or not cards
    if twins and _is_told_again(mention):
        return True
    if mention.isa("repeated") and mention.prev.isa("just"):  # "only one 6"
        cards[:] = [each for each in cards if each not in twins]
    unnamed = [each for each in cards if each.number is None]
    if unnamed and mention.clause.sentence.turn:  # a later message names it
        cards.remove(unnamed[0])
    cards.append(card)
    return not (twins and _opens_a_new_account(mention)) and not mention.prev.isa("or")


def _may_be_the_same(card: Card, other: Card) -> bool:
    suits = {card.suit, other.suit} - {None}
    return card.number == other.number and len(suits) < 2


def _is_told_again(card: Mention) -> bool:
    """As in "the 9", "my 9" and "the 9 is a Donut"."""
    if card.prev.isa("number", "comma", "and") and not card.article:
        return False
    return card.article in DEFINITE or bool(card.owner) or card.next.isa("be")


def _opens_a_new_account(card: Mention) -> bool:
    """The hand is listed a second time: "so now I have 4 and 5"."""
    first = card is card.clause.first("number")
    return first and card.clause.has("have", "left") and not card.clause.has("same", "more")


def _leaves(card: Mention, holder: str) -> bool:
    """As in "discarded the 6", "the 6 was laid", "Bo stole my 6" and "swapped the 6"."""
    verb = _verb_of(card)
    if card.next.isa("be") and card.next.next.isa("not") and card.after(6).has("hand"):
        return True
    if verb.negated:
        return False
    if verb.word.startswith("swap"):
        return not card.before(6).until("verb").has("for", "with")
    if verb.isa("give"):
        return card.owner == holder or not _is_given_to(holder, verb)
    if changes_owner(card):
        return verb.player != holder
    return verb.isa("discard", "lay", "play", "out", "lose")


def _is_given_to(holder: str, give: Mention) -> bool:
    """As in "Bo gave me" and "I was given"."""
    taker = give.after(4).first("person")
    return taker.value == holder if taker else give.prev.isa("be") or give.player != holder


def _is_on_the_table(card: Mention) -> bool:
    """As in "6, 7, 8 on the table", "my run is 6, 7, 8" and "the top discard is a 6"."""
    rest, clause = card.after(5), card.clause
    if rest.until("and", "but").affirms("table", "lay") and not rest.has("to", "can"):
        return True
    if clause.has(*IN_HAND):
        return False
    if clause.has("spread", "table") and not clause.has("not"):
        return True
    if clause.has("discards") and not clause.has("draw", "take", "have", "dig"):
        return True
    return card.before(8, across=True).until(*IN_HAND).has("table")


def _listed_as_laid(story: Story) -> set[Mention]:
    """The cards that are listed under a heading such as "on the table:"."""
    laid: set[Mention] = set()
    under_it = False
    for word in story:
        if word.isa("colon"):
            under_it = word.prev.isa("table", "spread", "lay")
        elif not word.isa("number", "comma", "and", "break", "dash"):
            under_it = False
        elif under_it:
            laid.add(word)
    return laid


def _untold_moves(story: Story, holder: str) -> list[Mention]:
    """Moves after the hand is listed that name no card: "drew a card", "laid the set"."""
    cards = Span(filter(is_card, story.all("number")))
    return [
        verb
        for verb in story.all(*_MOVES)
        if verb.index > cards.first("number").index
        and (verb.player == holder or verb.isa("steal"))
        and _changes_the_hand(verb)
        and not _names_its_card(verb)
    ]


def _changes_the_hand(verb: Mention) -> bool:
    told_late = verb.before(3).has("after", "earlier", "to", "can")
    denied = verb.before(4).has("not")
    return is_done(verb) and not any((takes_a_turn(verb), told_late, denied))


def _names_its_card(verb: Mention) -> bool:
    if verb.word.startswith("swap") and verb.clause.sentence.turn > 0:
        return True  # the shared reader has made the change
    if verb.next.word == "it" and verb.before(12, across=True).first("number").next.next.isa("not"):
        return True  # the card is said to be gone
    if _is_thrown_back(verb.next) or (verb.isa("lay") and verb.prev.isa("number")):
        return True
    passive = any(is_card(each) and _verb_of(each) is verb for each in verb.before(3))
    return passive or any(map(is_card, verb.after(6, across=True).until("verb")))


def _wrong_counts(story: Story, cards: list[Card]) -> list[Mention]:
    """As in "I have 4 cards", with only three of them listed."""
    if story.has(*_MOVES, "play"):
        return []
    counts = [each for each in story.counting("card") if each.clause.has("have", *IN_HAND)]
    return [count for count in counts if (count.number or 0) > len(cards)]
