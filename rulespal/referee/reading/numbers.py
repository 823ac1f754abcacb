"""Reads a line's numbers: which words are numbers, what each counts, and which are cards."""

from rulespal.referee.reading.cards import spell_out_cards
from rulespal.referee.reading.story import Mention, link
from rulespal.referee.reading.units import give_unit

_HIGHEST_RANK = 13
_SOUNDS_LIKE = {"won": 1, "to": 2, "for": 4, "fore": 4, "ate": 8, "tree": 3, "free": 3}
_OBJECT_REACH = 5  # how far after a verb its number can stand


def read_numbers(mentions: list[Mention]) -> list[Mention]:
    """Settle what each number counts, spell out "three 8s", and give cards their suits."""
    for mention in link(mentions):
        if (number := _disguised_number(mention)) is not None:
            mention.kinds, mention.number = frozenset(["number"]), number
        elif _is_an_article(mention):
            mention.kinds = frozenset(["spent"])
        elif _joins_count_to_rank(mention):
            mention.kinds = mention.next.kinds = frozenset(["spent"])
            mention.next.next.kinds |= {"plural"}
    mentions = link([each for each in mentions if not each.isa("spent")])
    for mention in mentions:
        if mention.isa("number", "nth"):
            give_unit(mention)
    return spell_out_cards(mentions)


def how_many(verb: Mention) -> int | None:
    """The number of cards that a verb takes: "discard all three", "draw a card", "draw none"."""
    if verb.negated:
        return 0
    for mention in verb.after(_OBJECT_REACH):
        if _could_count_cards(mention):
            mention.used = True
            return mention.number
        if mention.isa("one") or (mention.isa("card") and mention.word == "card"):
            return 1
        if mention.isa("verb", "from", "on", "to", "piece"):
            break
    return None


def _could_count_cards(mention: Mention) -> bool:
    if not mention.isa("number", "quantifier") or mention.suit:
        return False
    return not mention.unit or mention.counts("card")


def _is_an_article(one: Mention) -> bool:
    """The "one" of "and one green 6", but not of "red one green 6"."""
    whole_card = one.next.isa("suit") and one.next.next.word.isdigit()
    return one.word == "one" and whole_card and not one.prev.isa("suit", "number")


def _joins_count_to_rank(word: Mention) -> bool:
    """The "cards" of "four cards of 9", which means "four 9s"."""
    if word.word != "cards" or not word.prev.isa("number"):
        return False
    rank = word.next.next
    return word.next.isa("of") and rank.isa("number") and (rank.number or 0) <= _HIGHEST_RANK


def _disguised_number(word: Mention) -> int | None:
    """The number in "nil points", "a pair of", or dictation's "green ate"."""
    if word.word == "nil" and word.next.isa("noun"):
        return 0
    if word.isa("half"):
        return 2
    if word.word not in _SOUNDS_LIKE or word.next.isa("number"):
        return None
    return _SOUNDS_LIKE[word.word] if _stands_as_rank(word) or _stands_as_count(word) else None


def _stands_as_rank(word: Mention) -> bool:
    """After a suit that lacks its number: "green for", but not "6 green for Ida"."""
    suit, after = word.prev, word.next
    if not suit.isa("suit") or not suit.text.isalpha():
        return False
    if suit.prev.isa("number", "of", "all", "be"):
        return False
    return not after.isa("person", "verb") and not after.article


def _stands_as_count(word: Mention) -> bool:
    """As in "I have tree cards" and "won card left"."""
    if word.word == "won":
        return word.next.word == "card" and not word.next.article
    plural = word.next.isa("noun") and word.next.word.endswith("s")
    return plural and word.prev.isa("have", "with")
