"""Repairs typos against a game's vocabulary, leaving ordinary English and names alone."""

from collections.abc import Mapping
from functools import cache, lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from rulespal.referee.reading.numbers import NUMBER_WORDS
from rulespal.referee.reading.vocabulary import Vocabulary

# Uses of a word in the dictionary's corpus.
ORDINARY = 1_200  # above this, a word is meant as typed
EVERYDAY = 40_000  # above this, it is seldom a name


@cache
def _dictionary() -> Mapping[str, int]:
    return {word: uses for word, uses in SpellChecker().word_frequency.items() if uses > 100}


def uses(word: str) -> int:
    return _dictionary().get(word, 0)


@cache
def _targets(vocabulary: Vocabulary) -> Mapping[str, list[str]]:
    targets: dict[str, list[str]] = {}
    for word in sorted(vocabulary.words | set(NUMBER_WORDS)):
        if word.isalpha() and len(word) > 2:
            targets.setdefault(word[0], []).append(word)
    return targets


@lru_cache(maxsize=4096)
def repair(word: str, vocabulary: Vocabulary, *, maybe_name: bool) -> str:
    """The vocabulary's word that this one is a slip for, or else the word itself."""
    if not word.isalpha() or not 3 <= len(word) <= 20 or word in vocabulary.words:
        return word
    if word in NUMBER_WORDS or uses(word) > (0 if maybe_name else ORDINARY):
        return word
    slips = 2 if not uses(word) and len(word) > 5 + maybe_name else 1
    near = process.extract(
        word,
        _targets(vocabulary).get(word[0], []),
        scorer=OSA.distance,
        score_cutoff=slips,
        limit=9,
    )
    likely = [
        (distance, target not in vocabulary.terms, len(target) <= len(word), -uses(target), target)
        for target, distance, _ in near
        if _is_likely(word, target, vocabulary, maybe_name)
    ]
    return min(likely)[-1] if likely else word


def misheard(words: str, vocabulary: Vocabulary) -> str | None:
    """The long game word that dictation has broken into these: "mommy saur"."""
    sound = words.replace("c", "k")
    terms = [term for term in vocabulary.long_terms if term.replace("c", "k")[0] == sound[0]]
    near = process.extractOne(
        sound,
        terms,
        scorer=fuzz.ratio,
        score_cutoff=70,
        processor=lambda text: text.replace("c", "k"),
    )
    return near[0] if near and abs(len(near[0]) - len(words)) < 3 else None


def _is_likely(word: str, target: str, vocabulary: Vocabulary, maybe_name: bool) -> bool:
    """Short words lie close together, so for them only a swap or a dropped letter counts."""
    if sorted(word) == sorted(target):
        return True
    if maybe_name:
        dropped_a_letter = len(word) < len(target)
        if target in vocabulary.terms and len(target) > 4:
            return len(word) > 4 or dropped_a_letter
        return len(word) > 5 or (len(word) == 5 and dropped_a_letter)
    return len(word) > 4 or len(target) > len(word) or set(word) == set(target)
