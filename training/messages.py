"""The model-labelled messages of the referee's tests, which its two small models learn from."""

import json
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from rulespal.referee.game import Game
from rulespal.referee.registry import referees

FOLDS = 5


class Message(NamedTuple):
    game: Game
    turns: tuple[str, ...]
    verdict: str = ""
    is_read_rightly: bool = True


def read_messages() -> Iterator[Message]:
    for path in sorted((Path(__file__).parents[1] / "tests" / "games").glob("**/messages/*.jsonl")):
        for case in map(json.loads, path.read_text("utf-8").splitlines()):
            game, verdict = referees()[case["game"]], case["expect"]["verdict"]
            yield Message(game, tuple(case["turns"]), verdict, "known" not in case)


def trait_table(examples: Sequence[Collection[str]], names: Sequence[str]) -> csr_array:
    """A row for each example, with a 1 under each of the names that is among its traits."""
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (row, columns[trait])
        for row, traits in enumerate(examples)
        for trait in sorted(traits)
        if trait in columns
    ]
    return csr_array((np.ones(len(cells)), tuple(np.array(cells).T)), (len(examples), len(names)))
