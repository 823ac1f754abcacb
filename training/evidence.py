"""Point at the text that answers a question without keeping that text.

A span is kept as short digests of its letters, twelve at a time. They find it again in any
import of the book, however that cuts its passages, and the book's words stay its author's.
"""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import cache

RUN = 12


def digests(span: str) -> str:
    letters = _letters(span)
    starts = sorted({*range(0, len(letters) - RUN + 1, RUN), max(0, len(letters) - RUN)})
    return " ".join(_digest(letters[start : start + RUN]) for start in starts)


def holds(quote: str, spans: Sequence[str]) -> bool:
    """Whether a quote has most of any of the spans."""
    has = _every_digest(quote)
    return any(len(has & set(span.split())) >= 0.7 * len(span.split()) for span in spans)


def is_part(sentence: str, spans: Sequence[str]) -> bool:
    """Whether a sentence is much of one of the spans, or lies within one."""
    has, runs = _every_digest(sentence), len(_letters(sentence)) / RUN
    for span in spans:
        shared = len(has & set(span.split()))
        if shared >= 0.6 * len(span.split()) or shared >= max(2, 0.6 * runs):
            return True
    return False


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def _digest(letters: str) -> str:
    return f"{zlib.crc32(letters.encode()) & 0xFFFFFF:06x}"


@cache
def _every_digest(text: str) -> set[str]:
    letters = _letters(text)
    return {_digest(letters[start : start + RUN]) for start in range(len(letters) - RUN + 1)}
