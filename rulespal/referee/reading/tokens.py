"""Splits a line into words, numbers and marks, with contractions and shorthand spelt out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulespal.referee.reading.vocabulary import Vocabulary

_TOKEN = re.compile(
    r"""(?P<number>(?:(?<![\w)-])-)?\d{1,9})(?P<ending>'?s\b|(?:st|nd|rd|th)\b)?
      | (?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)(?P<glued>(?=\d))?
      | (?P<mark>[^\w\s\ufe0f\u200d"“”'`~])""",
    re.VERBOSE,
)
_CONTRACTIONS = {"ve": "have", "m": "am", "re": "are", "ll": "will", "d": "would", "s": "'s"}
_HYPHENATED = re.compile(r"\b[A-Z][a-z]{1,12}-[A-Za-z]{2,12}\b")
_SHORTHAND = re.compile(r"\b[a-z]\d\d?\b", re.IGNORECASE)
_JOINER = "\u02c9"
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
    if not ("b#" in vocabulary.words and len(_SHORTHAND.findall(line)) > 1):
        line = _SPELT_WITH_DIGITS.sub(lambda found: vocabulary.spellings[found[0].lower()], line)
    line = _HYPHENATED.sub(lambda found: _one_name(found[0], vocabulary), line)
    for found in _TOKEN.finditer(line):
        if found["number"]:
            ending = found["ending"] or ""
            plural = ending.lstrip("'") == "s"
            yield Token(
                found[0], found[0], int(found["number"]), plural, bool(ending) and not plural
            )
        elif found["glued"] is not None and f"{found['word'].lower()}#" in vocabulary.words:
            yield Token(found[0], f"{found['word'].lower()}#")  # the "g" of "g12"
        else:
            yield from _spelt_out(found[0], vocabulary)


def _one_name(words: str, vocabulary: Vocabulary) -> str:
    """Keep "Hye-jin" in one piece, with a letter-like hyphen that `_spelt_out` takes out again."""
    known = any(
        word in vocabulary.words or word in _SMALL_NUMBERS for word in words.lower().split("-")
    )
    return words if known else words.replace("-", _JOINER)


def _spelt_out(text: str, vocabulary: Vocabulary) -> Iterator[Token]:
    stem, _, ending = text.rpartition("'")
    if stem and ending.lower() in _CONTRACTIONS:
        yield from _spelt_out(stem, vocabulary)
        yield Token("", _CONTRACTIONS[ending.lower()])
        return
    text = text.replace(_JOINER, "-")
    word = text.lower().replace("'", "").replace("-", "") or text
    first, *rest = vocabulary.spellings.get(word, word).split()
    yield Token(text, first)
    yield from (Token("", each) for each in rest)
