"""Gives a newly read book its ids within a game, keeping those of the text that it replaces."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from rulespal.importing.jobs import Book
from rulespal.importing.names import Names
from rulespal.rulebook import Passage, Section

_SAME_PASSAGE = 0.5  # the share of the shorter one's phrases that the two have in common
_COMMON_PHRASE = 20  # a phrase in more passages than this tells none of them apart


def anchored(book: Book, prefix: str, earlier: Sequence[Section]) -> Book:
    """`prefix` sets one document's ids apart from the others'."""
    old, new = _passages(earlier), _passages(book.sections)
    kept = _survivors(old, new)
    names = Names(kept.values())
    anchors = {p.anchor: kept.get(p.anchor) or names.claim(prefix + p.anchor) for p in new}
    sections = tuple(
        replace(
            section,
            id=names.claim(prefix + section.id),
            passages=tuple(replace(p, anchor=anchors[p.anchor]) for p in section.passages),
        )
        for section in book.sections
    )
    marks = {anchors[anchor]: boxes for anchor, boxes in book.marks.items()}
    return replace(book, sections=sections, marks=marks)


def _passages(sections: Sequence[Section]) -> list[Passage]:
    return [passage for section in sections for passage in section.passages]


def _phrases(passage: Passage) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", passage.text.casefold())
    return {tuple(words[start : start + 3]) for start in range(max(len(words) - 2, 1))}


def _survivors(old: list[Passage], new: list[Passage]) -> dict[str, str]:
    """The old anchor for each new passage that is an old one, as it was or edited."""
    if not old:
        return {}
    old_phrases = list(map(_phrases, old))
    holders = defaultdict(list)
    for position, phrases in enumerate(old_phrases):
        for phrase in phrases:
            holders[phrase].append(position)
    pairs = []
    for position, passage in enumerate(new):
        phrases = _phrases(passage)
        telling = (holders[phrase] for phrase in phrases if len(holders[phrase]) <= _COMMON_PHRASE)
        for other, _ in Counter(n for holding in telling for n in holding).most_common(8):
            shared = len(phrases & old_phrases[other])
            if shared >= _SAME_PASSAGE * min(len(phrases), len(old_phrases[other])):
                likeness = shared / len(phrases | old_phrases[other])
                pairs.append((-likeness, abs(position - other), passage.anchor, old[other].anchor))
    kept: dict[str, str] = {}
    taken = set()
    for *_, new_anchor, old_anchor in sorted(pairs):
        if new_anchor not in kept and old_anchor not in taken:
            kept[new_anchor] = old_anchor
            taken.add(old_anchor)
    return kept
