"""Letters, words and sentences: cleaning them, comparing them and counting them."""

import re
import unicodedata

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffc-\uffff]"
    # Joiners spell words in Persian, Indic scripts and emoji, and nothing in ours.
    "|(?<![\u0600-\u0dff\ufe0f\U0001f000-\U0001faff])[\u200c\u200d]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with"}
_ROMAN = ((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def clean(text: str) -> str:
    """One line of text, without ligatures, invisible characters or stray spaces."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def squash(text: str) -> str:
    """Letters and digits only, so that layout and punctuation never decide a comparison."""
    return re.sub(r"[\W_]+", "", text.casefold())


def title_case(title: str) -> str:
    """As English titles are written; in any other alphabet, as a sentence."""
    if not re.search("[A-Za-z]", title):
        return re.sub(r"[^\W\d]", lambda found: found[0].upper(), title.lower(), count=1)

    def word(found: re.Match[str]) -> str:
        if re.fullmatch(r"[IVX]+|FAQ|[B-DF-HJ-NP-TV-XZ]+", found[0]):
            return found[0]
        inner = title[: found.start()].rstrip()[-1:].isalpha()
        small = inner and found[0].lower() in _SMALL_WORDS
        return found[0].lower() if small else found[0].capitalize()

    return re.sub(r"[^\W\d]+(?:['’][^\W\d]+)?", word, title)


def count_in(style: str, number: int) -> str:
    """A number written in a list's style: `1`, `a`, `A`, `i` or `I`."""
    if style in ("a", "A") and 0 < number <= 26:
        return chr(ord(style) + number - 1)
    if style in ("i", "I") and 0 < number < 40:
        numeral = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            numeral += letters * times
        return numeral.upper() if style == "I" else numeral
    return str(number)
