"""Fit the model that tells chatter from facts, and write it beside the reader.

    python -m training.chatter

Chatter is each line of chatter.txt, put before or after a message from the referee's tests. A fact
is a clause of such a message without which its ruling changes.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize

from rulespal.referee.hearing import hear
from rulespal.referee.reading import chatter
from rulespal.referee.reading.reader import read_story
from rulespal.referee.reading.story import Clause
from rulespal.referee.table import Table, Thread
from training.messages import FOLDS, Message, read_messages, trait_table

HERE = Path(__file__).parent
HOSTS = 4  # how many messages each line of chatter is put into
IDLE_WEIGHT = 0.15  # of a clause that is not known to be chatter, and changes no ruling
PENALTY = 0.5
FEWEST_SOURCES = 3  # for a trait to get a weight
LIGHTEST = 0.05


class Example(NamedTuple):
    source: int  # the message or the line of chatter, so that none is on both sides of a split
    traits: set[str]
    kind: str  # "chatter", "fact" or "idle"


def main() -> None:
    messages = [each for each in read_messages() if each.is_read_rightly]
    lines = (HERE / "chatter.txt").read_text("utf-8").splitlines()
    examples = [*facts(messages), *small_talk(lines, messages)]
    told, dropped = Counter(each.kind for each in examples), Counter[str]()
    for fold in range(FOLDS):
        weights = fit([each for each in examples if each.source % FOLDS != fold])
        for each in (each for each in examples if each.source % FOLDS == fold):
            odds = sum(weights.get(trait, 0) for trait in each.traits)
            dropped[each.kind] += odds >= chatter.SURE_FROM
    for kind, count in told.items():
        print(f"{kind}: {dropped[kind]} of {count} clauses set aside, when left out of the fit")
    chatter.WEIGHTS.write_text(json.dumps(fit(examples), indent=0, sort_keys=True) + "\n", "utf-8")


def facts(messages: Sequence[Message]) -> Iterator[Example]:
    for source, message in enumerate(messages):
        whole = outcome_without(message, None)
        for clause, traits in candidates(message):
            matters = outcome_without(message, clause.opener.index) != whole
            yield Example(source, traits, "fact" if matters else "idle")


def outcome_without(message: Message, start: int | None) -> object:
    """What is understood and ruled without the clause that starts at this word."""
    with patch.object(
        chatter, "chatter_in", lambda turn: [each for each in turn if each.opener.index == start]
    ):
        outcome = hear(message.game, Table(), Thread(message.turns))
    return outcome and (outcome.situation, type(outcome.result))


def small_talk(lines: Sequence[str], messages: Sequence[Message]) -> Iterator[Example]:
    chance = random.Random(0)
    for source, line in enumerate(lines):
        sentence = line if line[-1] in ".!?" else f"{line}."
        for game, (text, *_), *_ in chance.sample(messages, HOSTS):
            if chance.random() < 0.6:
                joined = Message(game, (f"{sentence} {text}",))
                own = range(len(read(Message(game, (sentence,)))[0]))
            else:
                told = text if text[-1] in ".!?" else f"{text}?"
                joined = Message(game, (f"{told} {line}",))
                own = range(len(read(Message(game, (told,)))[0]), len(text) + len(line))
            for clause, traits in candidates(joined):
                if clause.opener.index in own and clause.mentions[-1].index in own:
                    yield Example(source, traits, "chatter")


def candidates(message: Message) -> list[tuple[Clause, set[str]]]:
    return read(message)[1]


def read(message: Message) -> tuple[list[object], list[tuple[Clause, set[str]]]]:
    """A message's words, and its clauses as the model is shown them."""
    seen: list[tuple[Clause, set[str]]] = []
    with patch.object(
        chatter, "chatter_in", lambda turn: seen.extend(chatter.described(turn)) or []
    ):
        story = read_story(message.turns, message.game.vocabulary, Table())
    return list(story.everything), seen


def fit(examples: Sequence[Example]) -> dict[str, float]:
    sources = {(each.source, each.kind, trait) for each in examples for trait in each.traits}
    counts = Counter(trait for *_, trait in sources)
    names = sorted(trait for trait, count in counts.items() if count >= FEWEST_SOURCES)
    table = trait_table([each.traits for each in examples], names)
    truth = np.array([each.kind == "chatter" for each in examples])
    worth = {"chatter": 2 / HOSTS, "fact": 1, "idle": IDLE_WEIGHT}
    shares = np.array([worth[each.kind] for each in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        value = shares @ (np.logaddexp(0, odds) - truth * odds) + PENALTY * weights @ weights
        errors = shares * ((1 + np.tanh(odds / 2)) / 2 - truth)
        return value, errors @ table + 2 * PENALTY * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x.tolist()
    return {name: round(w, 2) for name, w in zip(names, found, strict=True) if abs(w) >= LIGHTEST}


if __name__ == "__main__":
    main()
