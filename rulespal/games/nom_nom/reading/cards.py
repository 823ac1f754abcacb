"""Reads Nom Nom cards, and the lists that they are told in."""

from rulespal.games.nom_nom.situations import Card
from rulespal.referee.reading.story import Mention, Standing, Story

DEFINITE = ("the", "this")
_JOINERS = ("comma", "and", "dash", "slash", "possessive", "then", "filler", "more", "unknown")
_LENGTHS = range(3, 8)  # of a spread
_WIDEST_GAP = 4  # words between two cards of one list

Group = list[Mention]  # cards that are told as one list


def is_card(mention: Mention) -> bool:
    if not mention.isa("number") or mention.unit or mention.negated:
        return False
    return not _counts_or_labels(mention)


def _counts_or_labels(number: Mention) -> bool:
    """As in "three Cheese cards", "a 5 card run", "a run of 4:" and "spread 2:"."""
    if number.isa("repeated") or number.prev.isa("number", "and", "comma", "dash"):
        return False
    sized = number.next.word == "cards" or (
        number.next.isa("card") and number.next.next.isa("spread")
    )
    return (
        sized
        or _is_a_length(number)
        or (number.next.isa("colon") and number.before(2).has("spread"))
    )


def _is_a_length(number: Mention) -> bool:
    """As in "a run of four" and "lay these 3 as a set"."""
    if number.suit or number.isa("plural") or number.number not in _LENGTHS:
        return False
    if number.prev.isa("of") and number.prev.prev.isa("spread"):
        return not number.after(2).has("number")
    return (
        number.prev.isa("lay", "play") and number.next.isa("as") and number.next.next.isa("spread")
    )


def card_of(mention: Mention) -> Card:
    """The card that is meant, which is then accounted for."""
    mention.used = True
    if mention.isa("power-card"):
        return Card(power=True)
    return Card(mention.number, mention.suit or None)


def unnamed_cards(word: Mention) -> list[Card]:
    """The cards in "two power cards", "and another card", "and one more" or "and something"."""
    if word.isa("power-card"):
        return [Card(power=True)] * _unnamed_power_cards(word)
    if word.after(4, across=True).has("number") or word.negated:
        return []
    another = word.word == "card" and word.before(2).has("other", "more")
    one_more = word.word == "one" and not word.unit and word.next.isa("more", "other")
    something = word.word == "something" and word.prev.isa("and")
    counted_twice = one_more and word.next.next.isa("card", "than")
    return [Card()] if (another or one_more or something) and not counted_twice else []


def _unnamed_power_cards(noun: Mention) -> int:
    """How many are in "two power cards" or "one of the power cards", if no number follows."""
    named = noun.after(3, across=True).has("number") and not noun.next.isa("and", "comma")
    if named or noun.before(3).has("be"):
        return 0
    if noun.count:
        return noun.count
    one_of = noun.prev.isa("of") and noun.prev.prev.word == "one"
    return 1 if one_of or noun.article == "a" else 0


def unnamed_after(group: Group) -> list[Card]:
    """The cards that end a list without a number: "6 and a power card"."""
    rest = group[-1].after(4, across=True).until("person", "verb")
    return [card for word in rest for card in unnamed_cards(word)] if rest.has("and") else []


def claimed_cards(story: Story) -> list[Mention]:
    """The cards that a claim only describes: "Bo says my 4, 5, 6 is no run"."""
    told = [each for claim in story.claims for each in claim.all("number") if is_card(each)]
    groups = in_groups([each for each in told if each.clause.standing is Standing.CLAIM])
    whole = [group for group in groups if len(group) > 2 or group[0].isa("plural", "suited")]
    return whole[0] if len(whole) == 1 else []


def odd_suit(story: Story) -> str | None:
    """A word that is used as a suit, and isn't in the vocabulary."""
    if any(word.after(2).has("suit") for word in story.all("correction")):
        return None
    for word in story.all("unknown"):
        if _is_called_a_suit(word) or _follows_its_number(word) or _stands_among_suits(word):
            return word.text.title()
    return None


def _is_called_a_suit(word: Mention) -> bool:
    """As in "the waffle suit"."""
    introduced = bool(word.article) or word.prev.isa("of")
    return introduced and word.next.isa("suit-word") and word.next.word == "suit"


def _follows_its_number(word: Mention) -> bool:
    """As in "6 of waffles"."""
    return word.prev.isa("of") and word.prev.prev.isa("number") and not word.article


def _stands_among_suits(word: Mention) -> bool:
    """As in "Cheese 6, waffle 6"."""
    number = word.next
    if not number.isa("number") or any((number.suit, number.unit, number.article)):
        return False
    return word.prev.isa("comma", "and", "suited") and word.before(2, across=True).has("suited")


def in_groups(cards: list[Mention]) -> list[Group]:
    """The cards, with those that are told as one list together."""
    groups: list[Group] = []
    for card in cards:
        if groups and _is_listed_after(card, groups[-1][-1]):
            groups[-1].append(card)
        else:
            groups.append([card])
    return groups


def _is_listed_after(card: Mention, last: Mention) -> bool:
    """Only joining words part the two: "6, 7 and 8"."""
    width = max(card.index - last.index - 1, 0)
    if width > _WIDEST_GAP or last.isa("plural"):
        return False
    if card.article == "the" and not last.article:
        return False
    gap = card.before(width, across=True)
    return len(gap) == width and all(word.isa(*_JOINERS) for word in gap)
