"""Fit a ranker, and measure it on each game with that game left out of every fit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rulespal.lookup.finding import CLOSEST
from rulespal.lookup.learned import Adapter, Basis, Ranker
from rulespal.lookup.ranking import Ranking, chances, rank
from training.examples import Example
from training.fitting import fit_adapter, fit_confidence, fit_signs

MEASURED = "real", "pasted", "bundled"


@dataclass(frozen=True)
class Recipe:
    basis: Basis
    noted: bool
    signs: tuple[str, ...]
    grounds: tuple[str, ...]
    wrong: float  # the share of wrong answers to allow, on any kind of book that was left out


@dataclass
class Outcome:
    example: Example
    ranking: Ranking | None
    confidence: float = 0

    def __post_init__(self) -> None:
        quotes = self.ranking.quotes if self.ranking else []
        entries = self.example.book.entries
        cited = [quote for quote in quotes if entries[quote.entry].place][:CLOSEST]
        hits = [self.example.is_answered_by(quote) for quote in cited]
        self.first, self.top3 = any(hits[:1]), any(hits)
        self.marked = self.first and bool(self.example.answers[cited[0].row])
        self.can_commit = bool(quotes) and not entries[quotes[0].entry].is_silence


def fit(
    examples: Sequence[Example], signs: Sequence[str]
) -> tuple[dict[str, float], Adapter | None]:
    weights = fit_signs(examples, [name for name in signs if name != "adapter"])
    if "adapter" not in signs:
        return weights, None
    return weights | {"adapter": 1}, fit_adapter(examples, weights)


def left_out(examples: Sequence[Example], signs: Sequence[str]) -> list[Outcome]:
    """How each question fares under a ranker that never saw its game."""
    outcomes = []
    for game in sorted({example.game for example in examples}):
        weights, adapter = fit([example for example in examples if example.game != game], signs)
        own = [each for each in examples if each.game == game]
        outcomes += [Outcome(each, _rank(each, weights, adapter)) for each in own]
    return outcomes


def calibrate(outcomes: Sequence[Outcome], recipe: Recipe, weights: dict[str, float]) -> Ranker:
    """Give each outcome a confidence fitted without its game, and choose where "sure" begins."""

    def fit_without(game: str) -> dict[str, float]:
        others = [each for each in outcomes if each.can_commit and each.example.game != game]
        grounds = [each.ranking.grounds for each in others]
        return fit_confidence(grounds, [each.first for each in others], recipe.grounds)

    for game in {outcome.example.game for outcome in outcomes}:
        ranker = Ranker({}, fit_without(game), 0)
        for outcome in outcomes:
            if outcome.example.game == game and outcome.can_commit:
                outcome.confidence = outcome.ranking.confidence(ranker)
    safe = (
        bar
        for bar in np.arange(0.5, 1.01, 0.01).tolist()
        if all(row["wrong"] <= recipe.wrong for row in figures(outcomes, bar).values())
    )
    return Ranker(weights, fit_without(""), round(next(safe), 2))


def figures(outcomes: Sequence[Outcome], bar: float) -> dict[str, dict[str, float]]:
    rows = {}
    for kind in MEASURED:
        if own := [outcome for outcome in outcomes if outcome.example.kind == kind]:
            answerable = np.array([outcome.example.is_answerable for outcome in own])
            first = np.array([outcome.first for outcome in own])
            commits = np.array([outcome.confidence >= bar for outcome in own])
            rows[kind] = {
                "first": first[answerable].mean(),
                "top3": np.array([outcome.top3 for outcome in own])[answerable].mean(),
                "right": np.where(answerable, commits & first, ~commits).mean(),
                "wrong": (commits & ~first).mean(),
                "marked": np.array([outcome.marked for outcome in own])[first].mean(),
            }
    return rows


def _rank(example: Example, weights: dict[str, float], adapter: Adapter | None) -> Ranking | None:
    if (listed := example.listed) is None:
        return None
    if adapter:
        listed.signs["adapter"] = adapter.sign(example.query.sense.vector, listed.vectors)
    return rank(example.book, example.query, listed, chances(listed, weights))
