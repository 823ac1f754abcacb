"""Mends what fonts do to a text layer, and tells when it is past mending."""

import math
import re
from collections import Counter, defaultdict
from itertools import groupby

from rulespal.importing.letters import clean
from rulespal.importing.printed.words import Word

ICON = "◆"

_ICON_FONT = re.compile(r"dingbat|wingding|webding|awesome|icons?\b", re.IGNORECASE)
_PRIVATE = re.compile("[\ue000-\uf8ff]+")
_UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_ACCENTED = re.compile("[¨¸À-ÿ]+")
_ACCENTED_IN_CYRILLIC = re.compile("(?<=[а-яА-Я])[¨¸À-ÿ]|[¨¸À-ÿ](?=[а-яА-Я])")
_STUTTER = re.compile(r"\b(?:([^\W\d])\1){4,}\b")


def is_garbage(words: list[Word]) -> bool:
    """Whether a fair part of a page's text is not the text that the page shows."""
    text = "".join(" " * word.spaced + word.text for word in words)
    unmapped = sum(len(_UNMAPPED.findall(word.text)) for word in words if len(word.text) > 1)
    if unmapped > max(20, len(text) * 0.1):
        return True
    latin = re.findall(r"[A-Za-z]{4,}", text)
    unspeakable = sum(not re.search("[aeiouy]", word, re.IGNORECASE) for word in latin)
    symbols = len(re.findall(r"[!\"#$%&'()*+;<=>?@\[\\\]^`{|}~]", text))
    return unspeakable > max(10, len(latin) * 0.3) or symbols > max(60, len(text) * 0.3)


def mend(pages: list[list[Word]]) -> None:
    icons = _icon_fonts(pages)
    for words in pages:
        # Old Cyrillic fonts claim to be Western, for every letter or for a few.
        text = "".join(word.text for word in words)
        all_accents = sum(map(len, _ACCENTED.findall(text))) > len(text) / 2
        mislabelled = _ACCENTED if all_accents else _ACCENTED_IN_CYRILLIC
        for word in words:
            font = word.type.face.font
            if _ICON_FONT.search(font) or (font in icons and word.text.isalpha()):
                word.text = ICON
            elif not word.text.isascii() or not word.text.isprintable():
                word.text = _mend_letters(mislabelled.sub(_as_cyrillic, word.text))
        words[:] = [word for word in words if word.text]


def without_stutter(text: str) -> str:
    """Outlined lettering prints each letter several times."""

    def once(word: re.Match[str]) -> str:
        return word[0][:: math.gcd(*(len(list(run)) for _, run in groupby(word[0])))]

    return _STUTTER.sub(once, text)


def _as_cyrillic(letters: re.Match[str]) -> str:
    return letters[0].encode("latin-1").decode("cp1251")


def _mend_letters(text: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return clean(_PRIVATE.sub(ICON, text))


def _icon_fonts(pages: list[list[Word]]) -> set[str]:
    """Fonts whose letters are pictures: each stands alone, and the same few come up often."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for words in pages:
        for word, after in zip(words, [*words[1:], None], strict=False):
            if any(letter.isalpha() for letter in word.text):
                starts_word = after and not after.spaced and after.text[0].isalpha()
                alone = len(word.text) == 1 and not starts_word
                uses[word.type.face.font][word.text if alone else ""] += 1
    return {
        font
        for font, letters in uses.items()
        if letters[""] < letters.total() * 0.05 and max(letters.values()) >= 10 and font[0] != "#"
    }
