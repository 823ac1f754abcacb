"""Finds what a message gives only roughly, on which no ruling can rest."""

from rulespal.referee.reading.story import Mention, Story

_COMPARATIVES = ("less", "fewer", "lower", "higher")
_BOUNDS = ("least", "most")
_HEDGES = ("maybe", "perhaps", "possibly", "might")


def uncertain_cards(story: Story) -> list[Mention]:
    """The cards that may or may not be there, but were read as if they were."""
    cards = [each for each in story.all("piece", "suited") if each.used and not each.negated]
    return [each for each in cards if _is_one_of_two(each) or _is_hedged(each)] + _mere_ones(cards)


def _mere_ones(cards: list[Mention]) -> list[Mention]:
    """Among ranks in digits, "one" is a card whose rank isn't given: "4, 9 and one green"."""
    in_digits = any(each.word.isdigit() for each in cards)
    return [each for each in cards if each.word == "one"] if in_digits else []


def vague_amounts(story: Story) -> list[Mention]:
    """The bounds, differences, alternatives and open ends that were read as exact."""
    numbers = [each for each in story.all("number") if each.used and not each.negated]
    return [*filter(_is_vague, numbers), *filter(_leaves_a_list_open, story.everything)]


def _is_vague(number: Mention) -> bool:
    return _is_a_bound(number) or is_a_difference(number) or _is_one_of_two(number)


def _is_a_bound(number: Mention) -> bool:
    """As in "at least 6", "fewer than 6" or "6 or so"."""
    before, after = number.prev, number.next
    if before.word in _BOUNDS and before.prev.word == "at":
        return True
    if before.isa("than") and before.prev.word in ("more", *_COMPARATIVES):
        return True
    return after.isa("or") and after.next.word in ("so", "more", *_COMPARATIVES)


def is_a_difference(number: Mention) -> bool:
    """As in "6 more than Ida" or "6 points less"."""
    after = number.next.next if number.unit and number.next.isa("noun") else number.next
    if after.word in _COMPARATIVES and not after.next.isa("number", "noun"):
        return True
    return after.word == "more" and number.after(3).has("than")


def _is_one_of_two(value: Mention) -> bool:
    """The 8 of "a 6 or an 8"."""
    other = value.prev.prev
    return value.prev.isa("or") and other.isa("number", "piece") and other.used


def _is_hedged(card: Mention) -> bool:
    """As in "perhaps a joker" or "it might be a joker"."""
    before = card.prev.prev if card.prev.isa("be", "have") else card.prev
    return before.word in _HEDGES


def _leaves_a_list_open(word: Mention) -> bool:
    """The end of "6, 8, etc", "6, 8 and something else" or "6, 8 and two more"."""
    join = word.prev
    last = join.prev.prev if join.prev.isa("comma") else join.prev
    if word.word == "etc":
        return join.used or last.used
    if not join.isa("and", "comma") or not last.isa("number", "piece") or not last.used:
        return False
    return word.word == "something" or _stands_for_unnamed_cards(word)


def _stands_for_unnamed_cards(word: Mention) -> bool:
    """As in "a few more", "two others" or "one I can't read"."""
    after = word.next
    if not word.isa("number", "few", "one", "card") or word.unit or word.suit:
        return False
    if after.word in ("more", "others"):
        return not after.next.isa("noun", "number", "piece")
    return word.word in ("one", "card") and after.isa("person") and after.next.isa("doubt")
