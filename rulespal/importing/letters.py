"""Letters, words and sentences: cleaning them, comparing them and counting them."""

import re
import unicodedata

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffc-\uffff]"
    # Joiners spell words in Persian and Indic scripts, and nothing in ours.
    "|(?<![\u0600-\u0dff])[\u200c\u200d]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_ROMAN = ((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def clean(text: str) -> str:
    """One line of text, without ligatures, invisible characters or stray spaces."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def squash(text: str) -> str:
    """Letters and digits only, so that layout and punctuation never decide a comparison."""
    return re.sub(r"[\W_]+", "", text.casefold())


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
