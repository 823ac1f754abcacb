"""A question, mended and weighed against one book."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rulespal.lookup.book import Book
from rulespal.lookup.model import Floats, Model, unit
from rulespal.lookup.spelling import repair
from rulespal.lookup.thesaurus import Phrase, tabletop_thesaurus
from rulespal.lookup.words import FILLER, WORD, sentences, stem, terms, words

MAX_WORDS = 100  # of a longer message, the end is read: that is where the question is
MAX_WORD_LETTERS = 200
CONTEXT_WEIGHT = 0.45  # of the words of the turn that a follow-up leans on


@dataclass(frozen=True)
class Term:
    stem: str
    weight: float
    others: tuple[Phrase, ...]  # the book's other names for it


@dataclass(frozen=True)
class Sense:
    """What the model made of a question."""

    vector: Floats
    last: Floats  # the vector of its last sentence
    tokens: Floats
    even: Floats  # each token's share, by word
    weights: Floats  # each token's share, by the rarity of its word in the book


class Query:
    def __init__(self, book: Book, model: Model | None, question: str, context: str = "") -> None:
        self._book, self._model = book, model
        own = repair(_ending(question, MAX_WORDS), book, model).split()
        before = repair(_ending(context, MAX_WORDS // 2), book, model).split() if own else []
        self.text = " ".join(own)
        self._pieces = before + own
        self._emphasis = [CONTEXT_WEIGHT] * len(before) + [1.0] * len(own)
        self._words = [(n, word) for n, piece in enumerate(self._pieces) for word in words(piece)]
        self.stems = [stem(word) for _, word in self._words]
        self.terms = self._terms()
        # What a follow-up brings that the turn before it did not have.
        self.news = set(terms(self.text)) - set(terms(" ".join(before))) if before else set()

    @property
    def synonyms(self) -> list[str]:
        """The book's one-word names for the question's terms."""
        return [name[0] for term in self.terms for name in term.others if len(name) == 1]

    @cached_property
    def _unknown(self) -> dict[str, float]:
        """The weight of each term that neither the book nor its notes have, by any name."""
        return {
            term.stem: term.weight
            for term in self.terms
            if not (term.others or self._book.knows(term.stem))
        }

    @property
    def unknown_share(self) -> float:
        return sum(self._unknown.values()) / (sum(term.weight for term in self.terms) + 0.2)

    @property
    def unmentioned(self) -> tuple[str, ...]:
        """The unknown terms, as they were written."""
        return tuple(dict.fromkeys(word for _, word in self._words if stem(word) in self._unknown))

    @cached_property
    def sense(self) -> Sense:
        assert self._model is not None
        pieces = self._in_the_books_words()
        encoded = self._model.encode(pieces)
        rarity, content = np.zeros(len(pieces)), np.zeros(len(pieces))
        for (number, word), root in zip(self._words, self.stems, strict=True):
            rare = self._book.rarity(root) * (1 if self._book.uses((root,)) else 0.7)
            rarity[number] = max(rarity[number], rare * (0.2 if word in FILLER else 1))
            content[number] = max(content[number], 0.5 if word in FILLER else 1)
        emphasis = np.array(self._emphasis)[encoded.parts]
        share = emphasis / np.bincount(encoded.parts)[encoded.parts]
        ending = len(self.text[sentences(self.text)[-1][0] :].split())
        vector = last = encoded.vector
        if min(self._emphasis) < 1:  # a follow-up is also read alone, or its context drowns it
            last = self._model.encode(pieces[-ending:]).vector
            vector = unit(vector + last / 2)
        elif ending < len(pieces):
            last = unit(encoded.tokens[encoded.parts >= len(pieces) - ending].sum(axis=0))
        return Sense(
            vector=vector,
            last=last,
            tokens=encoded.tokens,
            even=_shares(share * content[encoded.parts]),
            weights=_shares(share * rarity[encoded.parts]),
        )

    def _terms(self) -> list[Term]:
        others: list[list[Phrase]] = [[] for _ in self.stems]
        for thesaurus in (self._book.glossary, tabletop_thesaurus()):
            for run, names in thesaurus.matches(self.stems):
                for position in run:
                    others[position] += filter(self._book.uses, names)
        found = {}
        for (number, word), root, names in zip(self._words, self.stems, others, strict=True):
            if word not in FILLER:
                weight = self._book.rarity(root) * self._emphasis[number]
                found[root] = Term(root, weight, tuple(dict.fromkeys(names)))
        return list(found.values())

    def _in_the_books_words(self) -> list[str]:
        """The question, with the book's word put after each that the book doesn't use."""
        pieces, done = list(self._pieces), set[int]()
        for thesaurus in (self._book.glossary, tabletop_thesaurus()):
            for run, names in thesaurus.matches(self.stems):
                used = [name for name in names if self._book.uses(name)]
                foreign = not self._book.uses(tuple(self.stems[run.start : run.stop]))
                if used and foreign and done.isdisjoint(run):
                    done.update(run)
                    commonest = min(used, key=lambda name: (len(name), self._book.rarity(*name)))
                    pieces[self._words[run[-1]][0]] += f" {thesaurus.spellings[commonest]}"
        return pieces


def _ending(text: str, most: int) -> str:
    """The last words of a text, leaving out emoji and the like that stand alone."""
    pieces = [piece[:MAX_WORD_LETTERS] for piece in text.split() if WORD.search(piece)]
    return " ".join(pieces[-most:])


def _shares(weights: np.ndarray) -> Floats:
    return np.asarray((weights + 1e-4) / (weights + 1e-4).sum(), np.float32)
