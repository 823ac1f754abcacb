"""Repair typos against a book's own words."""

import re

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulespal.lookup.book import Book
from rulespal.lookup.model import Model
from rulespal.lookup.thesaurus import tabletop_thesaurus
from rulespal.lookup.words import FILLER, stem

_LETTERS = re.compile(r"(?<![\w'’])[^\W\d_]{3,30}(?![\w'’])")
_ENDING = re.compile(r"(?:s|es|d|ed|ing|ly|er)$")
_SHORTHAND = {
    "abt": "about",
    "bc": "because",
    "max": "maximum",
    "ppl": "people",
    "pts": "points",
    "r": "are",
    "teh": "the",
    "u": "you",
    "ur": "your",
    "vp": "victory point",
    "vps": "victory points",
    "wat": "what",
    "wen": "when",
    "wut": "what",
}
_SHORT = re.compile(rf"(?<![\w'’])(?:{'|'.join(_SHORTHAND)})(?![\w'’])", re.IGNORECASE | re.ASCII)


def repair(text: str, book: Book, model: Model | None) -> str:
    """Spell out shorthand, and replace each word that looks mistyped with the one meant."""

    def spell_out(found: re.Match[str]) -> str:
        word = found[0].lower()
        return found[0] if word in book.vocabulary else _SHORTHAND[word]

    def mend(found: re.Match[str]) -> str:
        word = found[0].casefold()
        if book.knows(stem(word)) or word in FILLER or word in tabletop_thesaurus().words:
            return found[0]
        mended = _autocorrected(word, book) if _is_english(word, model) else _nearest(word, book)
        return mended or found[0]

    return _LETTERS.sub(mend, _SHORT.sub(spell_out, text))


def _autocorrected(word: str, book: Book) -> str:
    """One of the book's commonest words, which a phone has turned into another English word.

    Only a book with notes can tell: they hold nearly every word that its players really use.
    """
    if not book.is_noted or len(word) < 5:
        return ""
    common = [each for each, count in book.vocabulary.items() if count >= 4 and len(each) >= 4]
    alike = [each for each in common if each[0] == word[0] and each not in FILLER]
    near = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near else ""


def _is_english(word: str, model: Model | None) -> bool:
    if model is None:  # with no list of English words, a short one is too likely to be real
        return len(word) < 6
    root = _ENDING.sub("", word)
    return model.knows(word) or (len(root) > 3 and model.knows(root))


def _nearest(word: str, book: Book) -> str:
    if len(word) == 3:  # only letters out of order, in the commonest words
        return min((each for each in FILLER if sorted(each) == sorted(word)), default="")
    slips = 2 if len(word) >= 8 else 1
    for choices in (book.vocabulary, FILLER | book.asked_words | tabletop_thesaurus().words):
        alike = [choice for choice in choices if choice[:1] == word[0]]
        if near := process.extract(word, alike, scorer=OSA.distance, score_cutoff=slips, limit=9):
            return min((gap, -book.vocabulary[each], each) for each, gap, _ in near)[2]
    return ""
