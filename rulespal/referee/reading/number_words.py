"""Numbers as people spell them: "seven", "sevens", "seventh", "minus seventy two"."""

from typing import NamedTuple

from rulespal.referee.reading.story import NOTHING, Mention
from rulespal.referee.reading.tokens import Token

_UNDER_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_JOINERS = ("and", "-")

_NUMERALS = {
    **{word: number for number, word in enumerate(_UNDER_TWENTY.split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    "fourty": 40,
}
_CARDINALS = {**_NUMERALS, "single": 1, "dozen": 12, "hundred": 100}


class NumberWord(NamedTuple):
    number: int
    plural: bool = False
    ordinal: bool = False


def _plural(word: str) -> str:
    if word.endswith("y"):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith("x") else f"{word}s"


NUMBER_WORDS = {
    **{word: NumberWord(number) for word, number in _CARDINALS.items()},
    **{_plural(word): NumberWord(number, plural=True) for word, number in _NUMERALS.items()},
    **{word: NumberWord(place, ordinal=True) for place, word in enumerate(_ORDINALS.split(), 1)},
    "forth": NumberWord(4, ordinal=True),
}


def number_mention(token: Token) -> Mention | None:
    """The number that a token is, in digits or in letters."""
    found = NUMBER_WORDS.get(token.word, token)
    if found.number is None:
        return None
    kinds = {"nth"} if found.ordinal else {"number"}
    if found.plural:
        kinds.add("plural")
    return Mention(frozenset(kinds), token.text, token.word, number=found.number)


def join_number_words(mentions: list[Mention]) -> list[Mention]:
    """Make one number of "minus seventy two" or "a hundred and ten"."""
    joined: list[Mention] = []
    for mention in mentions:
        joiner = joined[-1].word if joined and joined[-1].word in _JOINERS else ""
        at = len(joined) - (2 if joiner else 1)
        last = joined[at] if at >= 0 else NOTHING
        if (size := _compound(last, joiner, mention)) is not None:
            last.number = -size if (last.number or 0) < 0 else size
            del joined[at + 1 :]
        elif mention.isa("number") and last.isa("minus") and not joiner:
            mention.number = -(mention.number or 0)
            joined[-1] = mention
        else:
            joined.append(mention)
    return joined


def _compound(first: Mention, joiner: str, second: Mention) -> int | None:
    """The size of the one number that two words spell, if they do."""
    if first.word not in _CARDINALS or second.word not in _CARDINALS:
        return None
    head, tail = abs(first.number or 0), second.number or 0
    if head < 10 and tail == 100 and not joiner:
        return head * tail
    if head >= 100 and head % 100 == 0 and tail < 100:
        return head + tail
    ends_in_tens = head >= 20 and head % 10 == 0
    return head + tail if ends_in_tens and 0 < tail < 10 and joiner != "and" else None
