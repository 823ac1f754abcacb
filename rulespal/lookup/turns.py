"""The shape of a message: one question or two, standing alone or leaning on the last."""

import re
from collections.abc import Sequence
from typing import Literal

from rulespal.lookup.words import sentences, terms, words

Leaning = Literal["alone", "perhaps", "leans"]

_ASKING = (
    r"(?:who|whos|what|whats|when|where|why|which|how"
    r"|can|could|may|must|do|does|is|are|am|should|will)"
)
_OPENER = re.compile(r"\W*(?:(?:ok|okay|oh|thanks|so|and|but|or|then|also|а|и|но)\b\W*)+")
_CONTINUES = re.compile(
    r"(?:(?:what|how) about|what if|even|same|with|without|for|in|on|at|after|before|during|if"
    r"|unless|only|just|not|why not|an?|the|\d+s?|если|даже|для|при)\b"
)
_POINTS_BACK = re.compile(
    r"\b(?:it|its|that|those|them|they|he|him|she|her|there|then|one|ones|too|else|instead)\b"
)
_QUESTION = re.compile(rf"{_ASKING}\b")
_SECOND_QUESTION = re.compile(
    r"[,;]? (?:and also|and|also|plus),? (?=(?:who|what|whats|when|where|which|how)\b"
    r"|(?:can|do|does|is|are) (?:i|we|you|there|the)\b)",
    re.IGNORECASE,
)
_MOST_QUESTIONS = 3


def leaning(message: str) -> Leaning:
    """Whether a message needs the one before it to make sense."""
    text = message.casefold().strip()
    opener = _OPENER.match(text)
    rest = text[opener.end() :] if opener else text
    content, length = len(set(terms(rest))), len(words(rest))
    if length > 12 or len(sentences(rest)) > 1:
        return "alone"
    if _CONTINUES.match(rest):
        if opener or content <= 2 or re.match(r"even|same|\w+ about", rest):
            return "leans"
        return "perhaps" if content <= 3 else "alone"
    if _POINTS_BACK.search(rest) and content <= 3:
        return "leans" if content <= 1 or opener else "perhaps"
    if opener:
        return "perhaps" if _QUESTION.match(rest) else "leans"
    return "alone" if content else "leans"


def context(earlier: Sequence[str]) -> str:
    """The last message, after the one that it leaned on, if any."""
    if len(earlier) > 1 and leaning(earlier[-1]) == "leans":
        subjects = [each for each in earlier if leaning(each) != "leans"]
        return " ".join([*subjects[-1:], earlier[-1]])
    return earlier[-1] if earlier else ""


def questions(message: str) -> list[str]:
    """The separate questions of a message, or the message itself if it asks just one."""
    parts = [
        piece.strip()
        for sentence in re.split(r"(?<=\?)\s+", message.strip())
        for piece in _halves(sentence)
    ]
    if not 1 < len(parts) <= _MOST_QUESTIONS or not all(map(_is_own_question, parts[1:])):
        return [message]
    return parts if terms(parts[0]) else [message]


def _halves(sentence: str) -> list[str]:
    asks = _QUESTION.match(sentence.casefold())
    return _SECOND_QUESTION.split(sentence, maxsplit=1) if asks else [sentence]


def _is_own_question(part: str) -> bool:
    """Not "Or does it?" or "My friend says no.", which belong to the question before them."""
    text = part.casefold()
    opener = _OPENER.match(text)
    rest = text[opener.end() :] if opener else text
    if text.startswith("or ") or re.search(r"\b(?:it|that|them|they|this|so|right)\b", rest):
        return False
    return bool(_QUESTION.match(rest)) and leaning(rest) == "alone"
