"""Numbers that tell nothing of the game: "home at 6", "all three", "the last one"."""

from rulespal.referee.reading.cards import MOST_REPEATS
from rulespal.referee.reading.story import Mention

_BEFORE_A_TIME = ("at", "till", "until", "since", "past")
_LATEST_HOUR = 24
_BEFORE_A_VALUE = ("verb", "person", "on", "with", "be", "just", "colon", "to", "in")


def is_chatter(number: Mention) -> bool:
    """Whether a number tells a time, a place or an age, or is the floor of "below zero"."""
    if number.number == 0 and number.prev.isa("under", "than"):
        return True
    return _is_a_time(number) or _is_a_table_number(number) or _is_an_age(number)


def _is_a_time(number: Mention) -> bool:
    """As in "supper at 6", "week 2", "in cabin 4" or "9 in the morning"."""
    before, after = number.prev, number.next
    if before.word in _BEFORE_A_TIME and before.prev.isa("filler", "unknown", "aside"):
        return (number.number or 0) <= _LATEST_HOUR
    if before.isa("unknown") and before.prev.word == "in" and not after.isa("noun", "number"):
        return True
    if before.word == "nearly" and before.prev.isa("be") and before.prev.prev.isa("it"):
        return True
    return before.isa("occasion") or (after.word in ("at", "in") and after.next.isa("occasion"))


def _is_a_table_number(number: Mention) -> bool:
    """As in "greetings from table 6", but not "on the table 6"."""
    table = number.prev
    if table.word != "table" or table.article or number.article or table.prev.isa("on"):
        return False
    return (number.number or 0) < 10 and not number.next.isa("number", "suit", "noun")


def _is_an_age(number: Mention) -> bool:
    """As in "in her sixties" or "my niece (11)"."""
    before, after = number.prev, number.next
    if number.isa("plural") and number.word.endswith("ties") and not before.isa("number"):
        return True
    bracketed = before.word == "(" and ")" in (after.word, after.next.word)
    return bracketed and before.prev.isa("relation")


def is_a_moment(number: Mention) -> bool:
    """The "second" of "a second later", but not of "a second joker"."""
    if number.word != "second" or number.next.isa("term"):
        return False
    return number.article == "a" or number.prev.word == "split"


def is_a_quantifier(number: Mention) -> bool:
    """Whether a number only points at things already told of, and so adds no new fact."""
    if not number.isa("number"):
        return False
    if _takes_them_all(number):
        return True
    if number.isa("plural"):
        return False
    if _is_a_share(number) or number.next.isa("in-a-row"):
        return True
    return not _could_be_a_card(number) and (_is_a_subject(number) or _is_a_group(number))


def _takes_them_all(number: Mention) -> bool:
    """As in "all the four", "the two together", "one of the two" or "played all 4"."""
    before = number.prev
    of = before.prev if number.owner else before
    if of.isa("of") and of.prev.word == "one" and (number.article == "the" or number.owner):
        return number.word.isalpha() and not number.next.isa("number", "suit")
    if number.article == "the" and (before.isa("all") or number.next.isa("together")):
        return True
    if before.isa("all") and before.article == "the" and not number.isa("plural"):
        return True
    return before.word == "all" and before.prev.isa("verb")


def _is_a_share(number: Mention) -> bool:
    """As in "two of my cards", but not "two of clubs"."""
    if number.article or number.prev.isa("suit"):
        return False
    return number.next.isa("of") and not number.next.next.isa("suit", "unknown", "name")


def _could_be_a_card(number: Mention) -> bool:
    """Too big for a handful, or beside a suit or another number: "all 4 5 6"."""
    after = number.next
    if (number.number or 0) > MOST_REPEATS:
        return True
    return after.isa("plural", "suit", "number") or after.next.isa("plural")


def _is_a_subject(number: Mention) -> bool:
    """As in "two are green"."""
    if number.article or number.prev.isa("verb", "suit", "on", "person", "number", "and"):
        return False
    return number.next.isa("be") and (number.word.isalpha() or number.next.word == "were")


def _is_a_group(number: Mention) -> bool:
    """As in "us four", "a 2 of them" or "all four"."""
    before, after = number.prev, number.next
    if before.word in ("us", "other"):
        return not before.prev.isa("deal", "give")
    if after.word == "of" and after.next.isa("it", "this", "pronoun"):
        return True
    if before.word != "all":
        return False
    return number.word.isalpha() or after.isa("verb", "be", "filler", "of")


def is_a_pronoun(one: Mention) -> bool:
    """Whether "one" stands for a thing, as in "the last one", and is not the number."""
    before = one.prev
    if one.word not in ("one", "ones"):
        return False
    if _tells_its_suit(one):
        return True
    if _is_a_rank(one) or _is_what_is_left(one):
        return False
    if before.word == "then" and before.prev.isa("number"):
        return False
    if one.article == "a":
        return before.isa("piece") or (bool(before.article) and not before.isa("number"))
    if one.article or one.owner:
        return True
    return not before.isa(*_BEFORE_A_VALUE) or one.next.isa("of", "with", "verb", "score")


def _tells_its_suit(one: Mention) -> bool:
    """As in "it was a green one"."""
    suit = one.prev
    it_is = suit.prev.isa("be") and suit.prev.prev.isa("it")
    afterthought = suit.prev.isa("comma") and suit.prev.prev.word.isdigit()
    return suit.isa("suit") and (afterthought or (it_is and suit.article == "a"))


def _is_a_rank(one: Mention) -> bool:
    """As in "green one", "one of clubs" or "one, two and six"."""
    before, after = one.prev, one.next
    if before.isa("suit", "minus") or after.isa("suit"):
        return True
    if after.isa("of") and after.next.isa("suit"):
        return True
    return not before.article and (_leads_numbers(one) or _follows_numbers(one))


def _leads_numbers(one: Mention) -> bool:
    """As in "one and six", but not "last one and six"."""
    after = one.next
    if after.isa("number"):
        return True
    if not after.isa("and", "comma") or one.prev.isa("last", "other"):
        return False
    return after.next.isa("number") and not after.next.article


def _follows_numbers(one: Mention) -> bool:
    """As in "six and one", but not "six and one with a star"."""
    before = one.prev
    if one.article or one.next.isa("with", "be", "have", "of"):
        return False
    return before.isa("number") or (before.isa("and", "comma") and before.prev.isa("number"))


def _is_what_is_left(one: Mention) -> bool:
    """As in "one left" or "one in my hand"."""
    after = one.next
    held = after.isa("in") and after.next.isa("hand", "possessive")
    return not one.article and (after.isa("left") or held)
