"""From a shortlist to its best quotes, and the chance that the first is right."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from rulespal.lookup.book import Book
from rulespal.lookup.learned import Ranker
from rulespal.lookup.model import Floats
from rulespal.lookup.query import Query
from rulespal.lookup.quotes import Quote, best_quotes
from rulespal.lookup.shortlist import Shortlist

QUOTES = 5


@dataclass(frozen=True)
class Ranking:
    quotes: list[Quote]
    grounds: dict[str, float]  # what the confidence rests on

    def sharing(self, pair: tuple[Quote, Quote]) -> "Ranking":
        """This ranking, with two of its quotes counted as one answer and not as rivals."""
        rivals = [quote.chance for quote in self.quotes if quote not in pair]
        standing = _standing(pair[0].chance + pair[1].chance, max(rivals, default=0))
        return Ranking(self.quotes, self.grounds | standing)

    def confidence(self, ranker: Ranker) -> float:
        odds = sum(weight * self.grounds[name] for name, weight in ranker.confidence.items())
        return (1 + math.tanh(odds / 2)) / 2


def chances(listed: Shortlist, weights: dict[str, float]) -> Floats:
    """Each sentence's chance of being the answer, if one of them is."""
    scores = np.array(list(weights.values())) @ np.array([listed.signs[name] for name in weights])
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum(), np.float32)


def rank(book: Book, query: Query, listed: Shortlist, likely: Floats) -> Ranking:
    quotes = list(islice(best_quotes(book, listed.entries, likely), QUOTES))
    first, second = quotes[0], quotes[1].chance if quotes[1:] else 0
    grounds = {name: float(values[first.row]) for name, values in listed.signs.items()}
    grounds |= {
        "base": 1,
        **_standing(first.chance, second),
        "silences": sum(
            quote.chance for quote in quotes[1:] if book.entries[quote.entry].is_silence
        ),
        "book_size": math.log(len(book.entries)),
        "quote_length": len(first.text.split()),
        "unknown_words": query.unknown_share,
        "question_length": math.log(1 + len(query.stems)),
    }
    if cosines := [listed.signs[n].max() for n in ("passage", "nearest_note") if n in listed.signs]:
        grounds["closest"] = float(max(cosines))
    if listed.vectors is not None:  # a runner-up that says the same is no rival
        marked = listed.vectors[[quote.row or 0 for quote in quotes[:2]]]
        grounds["agreement"] = float(marked[0] @ marked[-1])
    return Ranking(quotes, grounds)


def _standing(first: float, second: float) -> dict[str, float]:
    return {
        "chance": math.log((first + 0.01) / (1.01 - first)),
        "lead": math.log((first + 0.01) / (second + 0.01)),
    }
