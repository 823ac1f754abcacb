"""Finds the cards of a battle, and puts them in the order in which they were played."""

from collections import Counter
from itertools import pairwise

from rulespal.games.snippsnapper.battles import HIGHEST
from rulespal.games.snippsnapper.reading.places import place_of
from rulespal.referee.reading.order import Item, in_order
from rulespal.referee.reading.story import Clause, Mention, Span, Story
from rulespal.referee.situation import MAX_CARDS, ME

_CARD = ("number", "power")
_DEFINITE = ("the", "this")
_LEADS_TO_A_CARD = ("play", "on", "then", "go", "after", "start", *_CARD)
_FOLLOWS_A_CARD = ("on", "then", "power", "suited")
_TOO_MANY = MAX_CARDS + 1  # as many as need be kept of a count that no battle could hold


def is_same(one: Mention, other: Mention) -> bool:
    """Whether `other` could be the card `one`, perhaps without its colour."""
    return (
        one.number == other.number
        and one.isa("power") == other.isa("power")
        and other.suit in ("", one.suit)
    )


def find_cards(story: Story) -> list[Mention]:
    """Each mention of a card in play, as many times as the cards that it stands for."""
    cards: list[Mention] = []
    for mention in story.all(*_CARD):
        if not mention.isa("power"):
            cards += _number_card(mention)
        elif _is_a_power_card(mention):
            cards += [mention] * min(mention.count or 1, _TOO_MANY)
    Span([*cards, *story.all("power")]).use()
    return _without_a_listed_hand(_without_those_kept_back(cards))


def _is_a_power_card(power: Mention) -> bool:
    """A power card in play, and not one that is shouted, lacked or given as a reason."""
    if power.negated or power.clause.has("because") or power.before(2).has("say"):
        return False
    if power.word == "power" and power.next.isa("unknown"):  # "power outage"
        return power.clause.has("play", "on", "then", "go")
    return True


def _number_card(number: Mention) -> list[Mention]:
    """The number, if it is a card in play. One that is only spoken of is accounted for."""
    if _is_a_power_cards_value(number):
        number.used = True
        return []
    if number.unit or number.clause.has("point", "score", "because"):
        return []
    if number.prev.word == "first" and not number.suit and number.next.isa("be"):
        number.used = True  # "the first two were"
        return []
    if number.word == "one" and number.next.word == "down":  # "put one down"
        return []
    number.used = _is_lacked_or_needed(number)
    if number.used and (number.prev.isa("instead-of") or not number.before(3).has("play")):
        return []
    return [number] if _stands_as_a_card(number) else []


def _is_a_power_cards_value(number: Mention) -> bool:
    """What a power card is said to stand for: "the joker is our 4"."""
    powers = number.before(5).until("on", "after", "person").all("power")
    return not number.suit and any(each.article in _DEFINITE for each in powers)


def _is_lacked_or_needed(number: Mention) -> bool:
    """A card that isn't there: "no teal 2", "it has to be a 2"."""
    if number.negated or (number.prev.negated and number.prev.isa("with")):
        return True
    if number.before(2).has("seek"):
        return True
    return number.clause.has("must") and not number.suit


def _stands_as_a_card(number: Mention) -> bool:
    """A number placed as a card is, and not as an age or a score: "lay 2", "2 onto teal 1"."""
    if number.suit or number.article or number.owner:
        return True
    lead = number.before(3, across=True).until("be")
    tail = number.after(2, across=True).until("person", "colon")
    if lead.has(*_LEADS_TO_A_CARD) or tail.has(*_FOLLOWS_A_CARD):
        return True
    return not lead and number.next.isa("number", "comma")


def _without_those_kept_back(cards: list[Mention]) -> list[Mention]:
    """Leave out a card that stayed in the hand: "I hold teal 2, yet lay a joker"."""
    played_power = {each.player for each in cards if each.isa("power") and _is_played(each)}
    kept = [
        each
        for each in filter(_is_held, cards)
        if each.player in played_power or each.after(12, across=True).has("keep")
    ][:MAX_CARDS]
    return [card for card in cards if not any(is_same(each, card) for each in kept)]


def _without_a_listed_hand(cards: list[Mention]) -> list[Mention]:
    """Leave out a hand to choose from. Unless a card is then chosen, it is unaccounted for."""
    clauses = {card.clause for card in cards if _is_held(card)}
    hands = set(filter(_lists_a_hand, clauses))
    rest = [card for card in cards if card.clause not in hands]
    chosen = any(map(_is_played, rest)) and len(rest) > 1
    for card in cards:
        card.used = chosen or card.clause not in hands
    return rest


def _lists_a_hand(clause: Clause) -> bool:
    """Cards held that make no run: "I have teal 2 and pink 9"."""
    if clause.has("play", "on", "table", "then", "top", "battle", "earlier"):
        return False
    return any(
        one.suit != other.suit or (one.number or 0) % HIGHEST + 1 != other.number
        for one, other in pairwise(clause.all("suited"))
    ) and not clause.has("power")


def _is_played(card: Mention) -> bool:
    return card.before(4).has("play")


def _is_held(card: Mention) -> bool:
    """A card in somebody's hand: "Bo holds teal 2"."""
    return card.clause.named and card.before(4).until("on").has("have") and not _is_played(card)


def in_playing_order(cards: list[Mention]) -> list[Item]:
    """The distinct cards, first played first."""
    copies = Counter(cards)
    distinct, _ = in_order(list(copies), _refers_back)
    items = [item for item in distinct for _ in range(copies[item.first])]
    if len(items) == 2 and _is_only_played_on(items[1]) and not items[1].below:
        items.reverse()
    moves = list(filter(_is_the_move, items)) or _played_onto_the_top(items)
    if len(moves) == 1 and _is_unplaced(moves[0], items):
        return [item for item in items if item is not moves[0]] + moves
    items = _with_one_between(_with_pairs_together(items))
    places = {item: place for item in distinct if (place := place_of(item))}
    if len(places) == len(distinct):
        return sorted(items, key=lambda item: places[item])
    return sorted(items, key=lambda item: places.get(item) == len(items))


def _with_pairs_together(items: list[Item]) -> list[Item]:
    """Keep "2 and 3" side by side, where both lie on or under a third card."""
    for at, (one, middle, other) in enumerate(zip(items, items[1:], items[2:], strict=False)):
        if one.first.next.isa("and") and one.first.next.next is other.first:
            three = [middle, one, other] if middle in other.below else [one, other, middle]
            return [*items[:at], *three, *items[at + 3 :]]
    return items


def _with_one_between(items: list[Item]) -> list[Item]:
    """Put a card in the middle of two others: "with a joker in between"."""
    if len(items) == 3 and items[2].first.clause.has("between"):
        return [items[0], items[2], items[1]]
    return items


def _is_only_played_on(item: Item) -> bool:
    """As in "I had teal 2, and mine landed on the teal 1"."""
    card = item.first
    return len(item.mentions) == 1 and card.prev.isa("on") and card.article in _DEFINITE


def _is_the_move(item: Item) -> bool:
    """The card that is asked about, which goes last wherever it is told: "may I lay teal 2?"."""
    card = item.first
    if card.before(3).has("have") and card.clause.named and card.player == ME:
        return True
    asked = card.proposed or (card.clause.sentence.question and _is_put_forward(card))
    if not asked or card.before(2).has("on", "after"):
        return False
    if card.prev.isa("number", "comma", "then"):
        return False
    return not card.after(3, across=True).until("now").has("then")


def _played_onto_the_top(items: list[Item]) -> list[Item]:
    """The one card that somebody plays, where another is then only said to be lying there."""
    if len(items) != 2:
        return []
    move, other = (item.first for item in items)
    lies_there = other.clause.has("top", "earlier", "table") and not other.clause.has("play", "it")
    apart = move.clause.sentence is not other.clause.sentence and not other.clause.named
    return items[:1] if _is_played(move) and lies_there and apart else []


def _is_put_forward(card: Mention) -> bool:
    return card.prev.isa("play") or (card.owner == ME and not card.clause.sentence.turn)


def _is_unplaced(move: Item, items: list[Item]) -> bool:
    """Whether a card neither heads a list nor is said to lie on or under another."""
    if move.below or move.first.next.next.isa(*_CARD):
        return False
    return not any(move in item.below for item in items)


def _refers_back(earlier: Mention, later: Mention) -> bool:
    """Whether `later` tells of the card `earlier` again, and not of another like it."""
    if _gives_the_colour(earlier, later):
        return True
    if not is_same(earlier, later) or later.prev.isa("other", "more", "nth", "same"):
        return False
    if later.isa("power"):
        return later.article in _DEFINITE or _is_asked_about_alone(later)
    if _is_played_by_another(earlier, later):
        return earlier.clause.has("have", "be") and not earlier.clause.has("play")
    if later.article in _DEFINITE or later.owner or later.before(2).has("on", "after"):
        return True
    return later.index - earlier.index > 3 and not _is_played_again(earlier, later)


def _gives_the_colour(earlier: Mention, later: Mention) -> bool:
    """A follow-up that names in full a card told only by its number."""
    follows_up = later.clause.sentence.turn > earlier.clause.sentence.turn
    bare = not earlier.suit and bool(later.suit) and earlier.number == later.number
    return follows_up and bare and not later.clause.has("top", "on", "under", "before", "table")


def _is_asked_about_alone(power: Mention) -> bool:
    """A closing question that only restates the card: "is a joker fine?"."""
    clause = power.clause
    if not clause.sentence.question or clause.has("more", "other", "same", "then", "it", "person"):
        return False
    return len(clause.sentence.all(*_CARD)) <= (2 if clause.has("can") else 1)


def _is_played_by_another(earlier: Mention, later: Mention) -> bool:
    """A second player's card: "Ann ... teal 2, and Bo lays a teal 2"."""
    if not earlier.clause.named or not later.clause.named or earlier.player == later.player:
        return False
    return later.before(3).has("play") and later.article != "the"


def _is_played_again(earlier: Mention, later: Mention) -> bool:
    """A card told a second time as a new play, in a list or after "played"."""
    first, second = earlier.clause.sentence, later.clause.sentence
    if first.turn != second.turn:
        return False
    if first is second and later.before(2, across=True).has(*_CARD):
        return True
    return later.prev.isa("play") and earlier.prev.isa("play") and not later.proposed
