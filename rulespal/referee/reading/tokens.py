"""Splits a line into words, numbers and marks, with contractions and shorthand spelt out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulespal.referee.reading.given_names import WORDLIKE
from rulespal.referee.reading.quotes import with_quotes_bounded
from rulespal.referee.reading.vocabulary import Vocabulary

MARKS = {
    ".": "stop",
    "!": "stop",
    "?": "query",
    ",": "comma",
    ";": "break",
    "|": "break",
    "(": "break",
    ")": "break",
    ":": "colon",
    "-": "dash",
    "/": "slash",
    "'s": "'s",
}

_TOKEN = re.compile(
    r"""(?P<number>(?:(?<![\w)-])-)?\d{1,9})(?P<ending>'?s\b|(?:st|nd|rd|th)\b)?
      | (?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)(?P<glued>(?=\d))?
      | (?P<mark>[^\w\s\ufe0f\u200d"“”'`~])""",
    re.VERBOSE | re.IGNORECASE,
)
_CONTRACTIONS = {"ve": "have", "m": "am", "re": "are", "ll": "will", "d": "would", "s": "'s"}
_HYPHENATED = re.compile(r"\b[A-Z][a-z]{1,12}-[A-Za-z]{2,12}\b")
_SHORTHAND = re.compile(r"\b[a-z]\d\d?\b", re.IGNORECASE)
_JOINER = "\u02c9"  # a hyphen that counts as a letter
_SMALL_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SPELT_WITH_DIGITS = re.compile(r"\b(?:b4|no1)\b", re.IGNORECASE)


@dataclass(slots=True)
class Token:
    text: str  # as typed
    word: str  # lower case, spelt out and repaired
    number: int | None = None
    plural: bool = False  # "7s"
    ordinal: bool = False  # "2nd"


def tokens(line: str, vocabulary: Vocabulary) -> Iterator[Token]:
    if not _lists_cards_in_shorthand(line, vocabulary):
        line = _SPELT_WITH_DIGITS.sub(lambda found: vocabulary.spellings[found[0].lower()], line)
    line = with_quotes_bounded(line, vocabulary)
    line = _HYPHENATED.sub(lambda found: _one_name(found[0], vocabulary), line)
    for found in _TOKEN.finditer(line):
        prefix = f"{found[0].lower()}#"
        if found["number"]:
            yield _number(found)
        elif found["glued"] is not None and prefix in vocabulary.words:
            yield Token(found[0], prefix)  # the "g" of "g12"
        else:
            yield from _spelt_out(found[0], vocabulary)


def _lists_cards_in_shorthand(line: str, vocabulary: Vocabulary) -> bool:
    """In "g2 b4" the "b4" is a card, and not "before"."""
    return "b#" in vocabulary.words and len(_SHORTHAND.findall(line)) > 1


def _number(found: re.Match[str]) -> Token:
    ending = (found["ending"] or "").lower()
    plural, ordinal = ending in ("s", "'s"), ending in ("st", "nd", "rd", "th")
    return Token(found[0], found[0], int(found["number"]), plural, ordinal)


def _one_name(words: str, vocabulary: Vocabulary) -> str:
    """Keep "Anne-Lise" in one piece, with a joiner that `_spelt_out` takes out again."""
    parts = words.lower().split("-")
    known = any(part in vocabulary.words or part in _SMALL_NUMBERS for part in parts)
    return words if known else words.replace("-", _JOINER)


def _spelt_out(text: str, vocabulary: Vocabulary) -> Iterator[Token]:
    stem, _, ending = text.rpartition("'")
    if stem and ending.lower() in _CONTRACTIONS:
        yield from _spelt_out(stem, vocabulary)
        yield Token("", _CONTRACTIONS[ending.lower()])
        return
    text = text.replace(_JOINER, "-")
    word = text.lower().replace("'", "").replace("-", "") or text
    is_a_name = text.istitle() and word in WORDLIKE
    first, *rest = [word] if is_a_name else vocabulary.spellings.get(word, word).split()
    yield Token(text, first)
    yield from (Token("", each) for each in rest)
