"""Which phrases mean what: the shared English, and a game's own words on top."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

ENGLISH = Path(__file__).with_name("english.toml")

_INFLECTED = re.compile(r"([a-z]{3,}?)(?:ing|ed|es|s)")
_CLASSES = {"verbs": {"verb"}, "nouns": {"noun"}, "words": set()}


@dataclass(frozen=True)
class Sense:
    """All that a phrase can mean. `value` says which one of its kind it is: a suit, a Flavor."""

    kinds: frozenset[str] = frozenset()
    value: str = ""


def _is_only_a_verb(sense: Sense) -> bool:
    return "verb" in sense.kinds and sense.kinds.isdisjoint(["noun", "allowed", "score"])


def _phrases(entry: str) -> Iterator[tuple[str, ...]]:
    """Expand "go|went out?, quit" to "go out", "go", "went out", "went" and "quit"."""
    for pattern in re.split(r",\s+", entry.strip()):
        for words in product(*map(_choices, pattern.split())):
            yield tuple(filter(None, words))


def _choices(slot: str) -> list[str]:
    words = slot.removesuffix("?").split("|")
    return [*words, ""] if slot.endswith("?") else words


@dataclass(frozen=True)
class Vocabulary:
    """A game's words, from a TOML file, together with the shared ones."""

    path: Path
    shorthand: Callable[[str], str] = str  # spells out a game's own, before words are split

    @cached_property
    def _english(self) -> dict[str, Any]:
        return tomllib.loads(ENGLISH.read_text("utf-8"))

    @cached_property
    def _game(self) -> dict[str, Any]:
        return tomllib.loads(self.path.read_text("utf-8"))

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        return {**self._english["spellings"], **self._game.get("spellings", {})}

    @cached_property
    def senses(self) -> Mapping[tuple[str, ...], Sense]:
        senses: dict[tuple[str, ...], Sense] = {}
        for entry, sense in (*self._entries(self._english), *self._entries(self._game, "term")):
            for phrase in _phrases(entry):
                old = senses.get(phrase, Sense())
                senses[phrase] = Sense(old.kinds | sense.kinds, sense.value or old.value)
        return senses

    def _entries(self, file: Mapping[str, Any], *common: str) -> Iterator[tuple[str, Sense]]:
        """Each list of phrases in a file, with its sense. All are also of the `common` kinds."""
        for table, word_class in _CLASSES.items():
            for key, entry in file.get(table, {}).items():
                kind, _, value = key.partition(":")
                kinds = {kind, *word_class, *common, *file.get("implies", {}).get(kind, ())}
                if kind in self.pieces:
                    kinds.add("piece")
                yield entry, Sense(frozenset(kinds), value)

    def kinds_of(self, word: str) -> frozenset[str]:
        """What a word can mean by itself."""
        return self.senses.get((word,), Sense()).kinds

    def inflected(self, word: str) -> Sense | None:
        """The sense of a listed verb that this word is a regular form of: "slapping"."""
        found = _INFLECTED.fullmatch(word)
        if found is None:
            return None
        stem = found[1]
        forms = [stem, f"{stem}e"]
        if stem[-1] == stem[-2]:
            forms.append(stem[:-1])
        senses = (self.senses.get((form,)) for form in forms)
        return next((each for each in senses if each and _is_only_a_verb(each)), None)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for phrase in self.senses for word in phrase)

    @cached_property
    def terms(self) -> frozenset[str]:
        """The single words that belong to the game."""
        own = (phrase for phrase, sense in self.senses.items() if "term" in sense.kinds)
        return frozenset(phrase[0] for phrase in own if len(phrase) == 1)

    @cached_property
    def long_terms(self) -> tuple[str, ...]:
        """The game's own long names, which dictation has never heard of."""
        return tuple(self._game.get("coined", ()))

    @cached_property
    def pieces(self) -> frozenset[str]:
        """The kinds that name a game's pieces, which a follow-up can swap for others."""
        return frozenset(self._game.get("pieces", ()))

    @cached_property
    def _longest(self) -> Mapping[str, int]:
        longest: dict[str, int] = {}
        for first, *rest in self.senses:
            longest[first] = max(longest.get(first, 0), len(rest) + 1)
        return longest

    def match(self, words: Sequence[str], start: int) -> tuple[int, Sense | None]:
        """The length and sense of the longest phrase at `start`."""
        for length in range(min(self._longest.get(words[start], 0), len(words) - start), 0, -1):
            if sense := self.senses.get(tuple(words[start : start + length])):
                return length, sense
        return 1, None
