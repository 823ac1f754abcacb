"""Other ways to say a thing: the tabletop thesaurus, and a game's own glossary."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from rulespal.lookup.words import stems, words

DATA = Path(__file__).parent / "data"
LONGEST_PHRASE = 4

Phrase = tuple[str, ...]  # stems


class Thesaurus:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Each pair is something that a player may say, and what a book may call it."""
        self.spellings: dict[Phrase, str] = {}
        self._others: dict[Phrase, list[Phrase]] = defaultdict(list)
        phrases: dict[str, Phrase] = {}
        for said, written in pairs:
            for text in {said, written} - phrases.keys():
                phrases[text] = tuple(stems(text))
                self.spellings.setdefault(phrases[text], text)
            if phrases[written] and phrases[written] != phrases[said]:
                self._others[phrases[said]].append(phrases[written])
        self.words = {word for text in phrases for word in words(text)}

    def matches(self, text: Sequence[str]) -> Iterator[tuple[range, list[Phrase]]]:
        """Each run of these stems that has other names, with those names."""
        for start in range(len(text)):
            for end in range(start + 1, min(start + LONGEST_PHRASE, len(text)) + 1):
                if others := self._others.get(tuple(text[start:end])):
                    yield range(start, end), others


@cache
def tabletop_thesaurus() -> Thesaurus:
    lines = tomllib.loads((DATA / "thesaurus.toml").read_text("utf-8"))["groups"]
    groups = [line.split(", ") for line in lines]
    return Thesaurus((said, written) for group in groups for said in group for written in group)


def phrases(text: Sequence[str], *thesauruses: Thesaurus) -> frozenset[Phrase]:
    """Every stem and pair of stems in a text, and the longer phrases that have other names."""
    runs = (
        tuple(text[start : start + length])
        for length in range(1, LONGEST_PHRASE + 1)
        for start in range(len(text) - length + 1)
    )
    return frozenset(
        run for run in runs if len(run) <= 2 or any(run in each.spellings for each in thesauruses)
    )
