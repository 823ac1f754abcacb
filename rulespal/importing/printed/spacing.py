"""Mends display type: words set letter by letter, and words printed over their shadows."""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from rulespal.importing.printed.words import Word

_FRAGMENT = 2  # letters, as a kerned pair has
_LEAST_FRAGMENTS, _LEAST_DIFFERENT = 5, 4  # fewer may be a row of icons
_TOUCHING, _WORD_SPACE, _WIDEST_TRACKING = 0.05, 0.12, 0.6  # ems


def closed_up(words: list[Word]) -> list[Word]:
    whole: list[Word] = []
    for run in _runs(_without_shadows(words)):
        gaps = [_gap(before, word) for before, word in pairwise(run)]
        widest = _gap_within_words(run, gaps)
        whole.append(run[0])
        for word, gap in zip(run[1:], gaps, strict=True):
            if widest is None or gap > widest:
                whole.append(word)
            else:
                whole[-1:] = _joined(whole[-1], word)
    return whole


def _without_shadows(words: list[Word]) -> list[Word]:
    """Where only single letters repeat, they stay for `glyphs.without_stutter` to count."""
    shadows = {id(word): word for before, word in pairwise(words) if _is_shadow(before, word)}
    if all(len(word.text) == 1 for word in shadows.values()):
        return words
    return [word for word in words if id(word) not in shadows]


def _is_shadow(a: Word, b: Word) -> bool:
    """The same letters in another colour, and all but in the same place."""
    if a.text != b.text or a.type.face.colour == b.type.face.colour:
        return False
    start, end = b.extent(b.type.turn)
    return 0 < math.dist(a.origin, b.origin) < min(b.type.size / 4, (end - start) / 2)


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    """Words in one face that follow each other along a line."""
    run: list[Word] = []
    for word in words:
        if run and not _follows(run[-1], word):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _follows(before: Word, word: Word) -> bool:
    level = 1 - word.type.turn % 2
    return (
        before.type.face == word.type.face
        and abs(before.origin[level] - word.origin[level]) < 1
        and -0.2 < _gap(before, word) < 1.5
    )


def _gap(before: Word, word: Word) -> float:
    """In ems."""
    turn = word.type.turn
    return (word.extent(turn)[0] - before.extent(turn)[1]) / max(before.type.size, word.type.size)


def _gap_within_words(run: list[Word], gaps: list[float]) -> float | None:
    """The widest gap that is no space, in a run that is spaced out or that lies on its side."""
    fragments = [word.text for word in run if len(word.text) <= _FRAGMENT and word.text.isalpha()]
    if (
        len(fragments) >= max(_LEAST_FRAGMENTS, len(run) * 0.8)
        and len(set(fragments)) >= _LEAST_DIFFERENT
        and sum(len(text) == 1 for text in fragments) > len(fragments) / 2
        and median(gaps) < _WIDEST_TRACKING
    ):
        return median(gaps) + _WORD_SPACE
    return _TOUCHING if run[0].type.turn and fragments else None


def _joined(before: Word, word: Word) -> list[Word]:
    """One word, or two with no space between where the size changes."""
    a, b = before.bounds, word.bounds
    if before.type != word.type:
        return [before, Word(word.text, word.type, False, word.origin, b)]
    bounds = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
    return [Word(before.text + word.text, before.type, before.spaced, before.origin, bounds)]
