"""Fit each game's second opinion, and write it beside the game's words.

python -m training.expectation
"""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from rulespal.referee.reading import expectation
from rulespal.referee.reading.expectation import Expectation
from rulespal.referee.reading.reader import read_story
from rulespal.referee.registry import referees
from rulespal.referee.table import Table
from training.messages import FOLDS, Message, read_messages, trait_table

MOST_ALIKE = 0.6  # with more of its messages under one verdict, a game has too few of the others
PENALTY = 1.5
FEWEST_MESSAGES = 4  # for a trait to get weights


class Example(NamedTuple):
    message: Message
    traits: set[str]
    words: int


def main() -> None:
    messages = list(read_messages())
    for slug, game in referees().items():
        own = [each for each in messages if each.game is game]
        if not own or max(Counter(each.verdict for each in own).values()) > MOST_ALIKE * len(own):
            continue
        examples = list(map(describe, own))
        doubted = sum(needless_doubts(examples, fold) for fold in range(FOLDS))
        print(f"{slug}: {doubted} of {len(examples)} true verdicts doubted, left out of the fit")
        text = json.dumps(msgspec.to_builtins(fit(examples)), separators=(",", ":"))
        path = game.vocabulary.path.with_name(expectation.FILE_NAME)
        path.write_text(text.replace("],", "],\n") + "\n", "utf-8")


def describe(message: Message) -> Example:
    story = read_story(message.turns, message.game.vocabulary, Table())
    return Example(message, expectation.traits_of(story), len(story.everything))


def needless_doubts(examples: Sequence[Example], fold: int) -> int:
    model = fit([each for at, each in enumerate(examples) if at % FOLDS != fold])
    return sum(
        message.verdict in model.surprising(traits, words)
        for message, traits, words in examples[fold::FOLDS]
        if message.is_read_rightly and message.verdict != "clarify"
    )


def fit(examples: Sequence[Example]) -> Expectation:
    counts = Counter(trait for each in examples for trait in each.traits)
    names = sorted(trait for trait, count in counts.items() if count >= FEWEST_MESSAGES)
    table = trait_table([each.traits for each in examples], names)
    table = (table * (expectation.LENGTH / np.sqrt(table.sum(axis=1)))[:, None]).tocsr()
    verdicts = sorted({each.message.verdict for each in examples} - {"decided"})
    truth = np.array([[each.message.verdict == one for one in verdicts] for each in examples])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        base, weights = flat[: len(verdicts)], flat[len(verdicts) :].reshape(len(names), -1)
        logs = log_softmax(base + table @ weights, axis=1)
        errors = np.exp(logs) * truth.any(axis=1, keepdims=True) - truth
        slopes = np.vstack([errors.sum(axis=0), table.T @ errors + 2 * PENALTY * weights])
        return PENALTY * (weights**2).sum() - logs[truth].sum(), slopes.ravel()

    start = np.zeros((len(names) + 1) * len(verdicts))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    base, *weights = (found.reshape(-1, len(verdicts)).round(2) + 0.0).tolist()
    return Expectation(verdicts, base, dict(zip(names, weights, strict=True)))


if __name__ == "__main__":
    main()
