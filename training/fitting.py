"""The two linear models: a softmax over a shortlist's sentences, and a logistic confidence."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from rulespal.lookup.learned import Adapter
from rulespal.lookup.model import Floats
from training.examples import Example

SIGN_PENALTY = 0.01
ADAPTER_PENALTY = 0.0002
PRIOR_PENALTY = 0.001
CONFIDENCE_PENALTY = 0.005


def fit_signs(examples: Sequence[Example], names: Sequence[str]) -> dict[str, float]:
    problem = _Problem(examples, names)

    def loss(weights: Floats) -> tuple[float, Floats]:
        value, slopes = problem.loss(problem.signs @ weights)
        penalty = SIGN_PENALTY * weights
        return value + penalty @ weights, slopes @ problem.signs + 2 * penalty

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, (weights / problem.spread).tolist(), strict=True))


def fit_adapter(examples: Sequence[Example], weights: dict[str, float]) -> Adapter:
    """The adapter that best makes up for what the other signs miss."""
    problem = _Problem(examples, list(weights))
    given = problem.signs @ (np.array(list(weights.values())) * problem.spread)
    sentences = [example.listed.vectors for example in problem.examples]
    asked = np.array([[*each.query.sense.vector, 1] for each in problem.examples], np.float32)
    width = asked.shape[1] - 1
    penalties = np.array([[ADAPTER_PENALTY]] * width + [[PRIOR_PENALTY]])

    def loss(flat: Floats) -> tuple[float, Floats]:
        matrix = flat.reshape(-1, width)
        turned = asked @ matrix.astype(np.float32)
        scores = np.concatenate([own @ each for own, each in zip(sentences, turned, strict=True)])
        value, slopes = problem.loss(given + scores)
        split = np.split(slopes.astype(np.float32), problem.starts[1:])
        pulls = np.array([each @ own for own, each in zip(sentences, split, strict=True)])
        slope = asked.T @ pulls + 2 * penalties * matrix
        return value + (penalties * matrix**2).sum(), slope.ravel()

    start = np.zeros((width + 1) * width)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 15}).x
    return Adapter(found.reshape(-1, width).astype(np.float32))


def fit_confidence(
    grounds: Sequence[dict[str, float]], right: Sequence[bool], names: Sequence[str]
) -> dict[str, float]:
    table = np.array([[each[name] for name in names] for each in grounds])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-6
    table, truth = (table - mean) / spread, np.array(right)

    def loss(values: Floats) -> tuple[float, Floats]:
        weights, odds = values[1:], values[0] + table @ values[1:]
        errors = (1 / (1 + np.exp(-odds)) - truth) / len(truth)
        value = np.mean(np.logaddexp(0, odds) - truth * odds)
        slope = errors @ table + 2 * CONFIDENCE_PENALTY * weights
        return value + CONFIDENCE_PENALTY * weights @ weights, np.array([errors.sum(), *slope])

    base, *weights = minimize(loss, np.zeros(len(names) + 1), jac=True, method="L-BFGS-B").x
    scaled = np.array(weights) / spread
    return {"base": float(base - scaled @ mean), **dict(zip(names, scaled.tolist(), strict=True))}


class _Problem:
    """The shortlists that hold an answer, end to end."""

    def __init__(self, examples: Sequence[Example], names: Sequence[str]) -> None:
        self.examples = [example for example in examples if example.answers.any()]
        tables = [np.array([e.listed.signs[name] for name in names]).T for e in self.examples]
        centred = np.concatenate([table - table.mean(axis=0) for table in tables])
        self.spread = centred.std(axis=0) + 1e-6
        self.signs = centred / self.spread
        self._sizes = np.array([len(table) for table in tables])
        self.starts = np.cumsum(self._sizes) - self._sizes
        self._answers = np.concatenate([example.answers for example in self.examples])
        self._weights = np.full(len(self.examples), 1 / len(self.examples))

    def loss(self, scores: Floats) -> tuple[float, Floats]:
        """Minus the log of the chance given to the answers, and its slope for each score."""
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts).repeat(self._sizes))
        right = odds * self._answers
        every = np.add.reduceat(odds, self.starts)
        answering = np.add.reduceat(right, self.starts) + 1e-30
        slopes = odds / every.repeat(self._sizes) - right / answering.repeat(self._sizes)
        return self._weights @ np.log(every / answering), slopes * self._weights.repeat(self._sizes)
