"""Settles what each number counts."""

from rulespal.referee.reading import idioms
from rulespal.referee.reading.story import NOTHING, Mention

_ASIDE = frozenset(["aside"])
_MODIFIERS = ("more", "other", "filler", "just", "unknown", "left", "whole", "adjective", "times")
_NOT_PLURAL = ("ss", "ous", "ways", "wards", "haps", "sides", "sometimes", "whereas")
_MOST_MODIFIERS = 2
_RANGE_MARKS = ("dash", "to", "and", "slash", "comma")
_LIST_REACH = 6  # how far apart the numbers of a list can stand
_QUESTION_REACH = 8  # how far back the word that opens a question can stand


def give_unit(number: Mention) -> None:
    """Tie a number to its noun, or change its kind if it turns out to be no quantity."""
    if _is_a_label(number):
        number.kinds, number.unit = frozenset(["nth"]), number.prev.kinds
    elif noun := _noun_after(number):
        _count(number, noun)
    else:
        _read_bare(number)
    if number.counts("aside"):
        number.kinds = _ASIDE


def _count(number: Mention, noun: Mention) -> None:
    if noun.isa("card") and noun.next.isa("of") and noun.next.next.isa("piece"):
        noun = noun.next.next  # "2 cards of gold" counts the gold
    if noun.word == "card" and number.article == "a" and (number.number or 0) > 1:
        return  # "a 15 card" is one card
    number.unit = noun.kinds
    if number.isa("number"):
        noun.count = number.number


def _read_bare(number: Mention) -> None:
    """Read a number that no known noun follows."""
    if _counts_those_playing(number):
        number.unit = frozenset(["noun", "player"])
        number.next.kinds = number.unit
    elif idioms.is_chatter(number):
        number.unit = _ASIDE
    elif idioms.is_a_pronoun(number):
        number.kinds = frozenset(["one"])
    elif idioms.is_a_moment(number):
        number.kinds = _ASIDE
    elif idioms.is_a_quantifier(number):
        number.kinds = frozenset(["quantifier"])
    elif periods := _periods_spanned(number):
        number.kinds, number.unit = frozenset(["quantifier"]), periods
    elif _counts_something_else(number):
        number.unit = _ASIDE
    elif noun := _noun_before(number):
        number.unit, noun.count = noun.kinds, number.number


def _counts_those_playing(number: Mention) -> bool:
    """As in "four scouts are playing" or "only four playing"."""
    noun = number.next
    if noun.word == "playing" and number.prev.isa("just", "be") and not noun.next.isa("term"):
        return True
    strange = noun.isa("unknown", "name") and noun.word.endswith("s")
    return strange and noun.next.isa("be") and noun.next.next.word == "playing"


def _is_a_label(number: Mention) -> bool:
    """The number of "round 2"."""
    noun = number.prev
    return number.isa("number") and noun.isa("period", "turn", "labelled") and _is_labelled(noun)


def _is_labelled(noun: Mention) -> bool:
    """The "round" of "round 2", but not of "this round 2 cards" or "end of round 2 cards"."""
    number = noun.next
    if not number.isa("number", "nth") or not 0 < (number.number or 0) < 10:
        return False
    if noun.word.endswith("s") or _is_singled_out(noun):
        return False
    if number.next.isa("piece") and number.next.word.endswith("s"):  # "dish 3 snacks"
        return False
    return not (noun.prev.isa("of") and number.next.isa("noun"))


def _is_singled_out(noun: Mention) -> bool:
    """Already told which: "my turn", "last round", "third game"."""
    before = noun.prev
    if noun.article or noun.owner:
        return True
    if before.isa("last", "each", "all", "whole") or before.word == "next":
        return True
    return before.isa("nth") and not before.prev.isa("period")


def _noun_after(number: Mention) -> Mention:
    """The noun of "4 cards", "4-card" or "4 more unplayed cards"."""
    noun = number.next
    if noun.isa("dash") and noun.next.isa("noun") and not _heads_a_field(noun.next):
        noun = noun.next
    for _ in range(_MOST_MODIFIERS):
        if _is_a_modifier(noun):
            noun = noun.next
    return noun if _is_countable(noun) and _can_count(number, noun) else NOTHING


def _heads_a_field(noun: Mention) -> bool:
    """The noun of "cards left 4", whose number is still to come."""
    plural = noun.isa("card") and noun.word.endswith("s") and noun.count is None
    return plural and noun.next.isa("left") and noun.next.next.isa("number")


def _is_a_modifier(word: Mention) -> bool:
    """What stands between a number and its noun: "4 extra cards", "4 green cards"."""
    if word.isa("suit") and word.next.word == "cards":
        return not _ends_a_list(word.prev)
    if word.isa("noun") or word.article:
        return False
    participle = word.isa("verb") and word.word.endswith("ed")
    before_noun = word.next.isa("noun") and not word.next.article
    return word.isa(*_MODIFIERS) or (participle and before_noun)


def _ends_a_list(number: Mention) -> bool:
    """The 4 of "3, 4 green cards", which is a rank."""
    before = number.prev
    return before.isa("number") or (before.isa(*_RANGE_MARKS) and before.prev.isa("number"))


def _is_countable(noun: Mention) -> bool:
    if noun.isa("period") and _is_labelled(noun):
        return False
    return noun.isa("noun") and not noun.isa("suit")


def _can_count(number: Mention, noun: Mention) -> bool:
    """Whether a number belongs with the noun after it, and not with what went before."""
    if number.prev.isa("suit") or _multiplies(number):
        return False
    if number.isa("plural") and not noun.isa("aside"):
        return False
    if _opens_a_phrase(noun, number) or _is_the_question(noun, number):
        return False
    return not _is_next_in_a_list(noun, number)


def _multiplies(number: Mention) -> bool:
    """The number of "cards x4"."""
    return number.prev.isa("times") and number.prev.prev.isa("noun")


def _opens_a_phrase(noun: Mention, number: Mention) -> bool:
    """A noun with an article or an owner of its own: "I scored 4 this round"."""
    return (noun.article, noun.owner) not in (("", ""), (number.article, number.owner))


def _is_the_question(noun: Mention, number: Mention) -> bool:
    """The "points?" that closes a list of bare numbers: "Ida 4 Omar 2 points?"."""
    closes = noun.next.isa("query") or not noun.next
    if not noun.isa("point") or not closes:
        return False
    earlier = number.before(_LIST_REACH).first("number")
    if not earlier or earlier.unit or not number.before(2).has("person"):
        return False
    return not number.before(_QUESTION_REACH).has("who", "what", "how-many")


def _is_next_in_a_list(noun: Mention, number: Mention) -> bool:
    """A named card that follows numbered ones: "2, 6 joker"."""
    before = number.prev
    if not noun.isa("particular") or noun.word.endswith("s"):
        return False
    joined = before.isa("number", "dash", "comma", "and", "slash")
    return joined and before.prev.isa("number", "dash", "suit")


def _noun_before(number: Mention) -> Mention:
    """The noun of "cards x4" or "Cards in hand: 4"."""
    if _multiplies(number):
        return number.prev.prev
    if _heads_a_field(number.prev.prev):
        return number.prev.prev
    if not number.prev.isa("colon") or _opens_a_list(number):
        return NOTHING
    noun = number.prev.prev
    while noun.isa("left", "in", "hand", "hold", "possessive"):
        noun = noun.prev
    if not noun.isa("noun") or noun.isa("period", "point"):
        return NOTHING
    return noun if noun.word.endswith("s") and noun.count is None else NOTHING


def _opens_a_list(number: Mention) -> bool:
    after = number.next
    return after.isa("number") or (after.isa("comma", "and") and after.next.isa("number"))


def _periods_spanned(number: Mention) -> frozenset[str]:
    """The unit of either number in "rounds 1-4" or "games 1 and 2"."""
    before, after = number.prev, number.next
    if not number.isa("number"):
        return frozenset()
    if before.isa(*_RANGE_MARKS) and before.prev.isa("quantifier") and before.prev.counts("period"):
        return before.prev.unit
    periods = before.isa("period") and before.word.endswith("s")
    from_one = number.number == 1 and after.isa(*_RANGE_MARKS) and after.next.number in range(2, 6)
    return before.kinds if periods and from_one else frozenset()


def _counts_something_else(number: Mention) -> bool:
    """Before a plural that is no part of the game: "4 sandwiches"."""
    word = number.next
    if not word.isa("unknown") or word.next.isa("plural") or number.prev.isa("suit"):
        return False
    if word.word.endswith(_NOT_PLURAL):
        return False
    return word.word.endswith("s") and len(word.word) > 3 and word.text.islower()
