"""Repairs typos against a game's vocabulary, leaving ordinary English and names alone."""

from collections.abc import Mapping
from functools import cache, lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from rulespal.referee.reading.given_names import PLAIN
from rulespal.referee.reading.number_words import NUMBER_WORDS
from rulespal.referee.reading.vocabulary import Vocabulary

# Uses of a word in the dictionary's corpus.
ORDINARY = 1_200  # above this, a word is meant as typed
EVERYDAY = 40_000  # above this, it is seldom a name
_OBSCURE = 100  # up to this, it is not taken for a word at all

_SHORTEST, _LONGEST = 3, 20  # the words worth repairing, in letters
_SHORTEST_MISCORRECTED = 5
_MOST_CANDIDATES = 9
_SOUNDS_ALIKE = 70  # out of 100


@cache
def _dictionary() -> Mapping[str, int]:
    return {word: uses for word, uses in SpellChecker().word_frequency.items() if uses > _OBSCURE}


def uses(word: str) -> int:
    return _dictionary().get(word, 0)


@cache
def _targets(vocabulary: Vocabulary) -> Mapping[str, list[str]]:
    """The words that a slip can be for, by their first letter, which is seldom the wrong one."""
    targets: dict[str, list[str]] = {}
    for word in sorted(vocabulary.words | set(NUMBER_WORDS)):
        if word.isalpha() and len(word) >= _SHORTEST:
            targets.setdefault(word[0], []).append(word)
    return targets


@lru_cache(maxsize=4096)
def repair(word: str, vocabulary: Vocabulary, *, maybe_name: bool) -> str:
    """The vocabulary's word that this one is a slip for, or else the word itself."""
    if _is_meant(word, vocabulary, maybe_name=maybe_name):
        return word
    near = process.extract(
        word,
        _targets(vocabulary).get(word[0], []),
        scorer=OSA.distance,
        score_cutoff=_most_slips(word, maybe_name=maybe_name),
        limit=_MOST_CANDIDATES,
    )
    # The nearest is best; then a game's word, a longer word, and a commoner one.
    ranked = [
        (slips, target not in vocabulary.terms, len(target) <= len(word), -uses(target), target)
        for target, slips, _ in near
        if _is_likely(word, target, vocabulary, maybe_name=maybe_name)
    ]
    return min(ranked)[-1] if ranked else word


def _is_meant(word: str, vocabulary: Vocabulary, *, maybe_name: bool) -> bool:
    if not word.isalpha() or not _SHORTEST <= len(word) <= _LONGEST:
        return True
    if word in vocabulary.words or word in NUMBER_WORDS or vocabulary.inflected(word):
        return True
    if word in PLAIN and (maybe_name or len(word) > _SHORTEST):
        return True
    return uses(word) > (0 if maybe_name else ORDINARY)


def _most_slips(word: str, *, maybe_name: bool) -> int:
    """Only a long word that is in no dictionary can be two slips away."""
    long = len(word) > (6 if maybe_name else 5)
    return 2 if long and not uses(word) else 1


def _is_likely(word: str, target: str, vocabulary: Vocabulary, *, maybe_name: bool) -> bool:
    """Short words lie close together, so for them only some slips count, and fewer for a name."""
    if sorted(word) == sorted(target):
        return True
    dropped_a_letter = len(word) < len(target)
    if not maybe_name:
        return len(word) > 4 or dropped_a_letter or set(word) == set(target)
    if target in vocabulary.terms and len(target) > 4:
        return len(word) > 4 or dropped_a_letter
    return len(word) > 5 or (len(word) == 5 and dropped_a_letter)


def near_term(word: str, vocabulary: Vocabulary) -> str | None:
    """The piece that is one slip away from this word, however ordinary the word is."""
    if len(word) < _SHORTEST_MISCORRECTED or not word.islower():
        return None
    near = process.extract(
        word, _targets(vocabulary).get(word[0], []), scorer=OSA.distance, score_cutoff=1
    )
    return next(
        (term for term, _, _ in near if vocabulary.kinds_of(term) & vocabulary.pieces), None
    )


def misheard(words: str, vocabulary: Vocabulary) -> str | None:
    """The coined word that dictation wrote as these, as it might "jabberwock" as "jabber walk"."""
    terms = [term for term in vocabulary.long_terms if _sound(term[0]) == _sound(words[0])]
    near = process.extractOne(
        words, terms, scorer=fuzz.ratio, score_cutoff=_SOUNDS_ALIKE, processor=_sound
    )
    return near[0] if near and abs(len(near[0]) - len(words)) < 3 else None


def _sound(word: str) -> str:
    return word.replace("c", "k")
