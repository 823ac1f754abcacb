"""What was learned from our own questions; training/ has the data and the script."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import msgspec
import numpy as np

from rulespal.lookup.model import Floats, Ints
from rulespal.lookup.thesaurus import DATA

Basis = Literal["default_model", "other_model", "keywords"]

BANK_SHARPNESS = 12
BANK_LIKENESS = 0.55  # the cosine at which a topic weighs as much as "none of these"


class Ranker(msgspec.Struct, frozen=True):
    """Two linear models: which sentence answers, and whether the best quote is right."""

    signs: dict[str, float]
    confidence: dict[str, float]
    sure_from: float


@dataclass(frozen=True)
class Bank:
    """The questions that every game gets, and how books tend to answer them, topic by topic."""

    asked: Floats
    asked_starts: Ints
    reads: Floats
    reads_starts: Ints

    def sign(self, question: Floats, sentences: Floats) -> Floats:
        """How far each sentence reads like an answer on the question's topics."""
        nearness = np.maximum.reduceat(self.asked @ question, self.asked_starts)
        topics = np.exp(BANK_SHARPNESS * (nearness - BANK_LIKENESS))
        fits = np.maximum.reduceat(sentences @ self.reads.T, self.reads_starts, axis=1)
        return np.asarray(fits @ topics / (topics.sum() + 1), np.float32)


@dataclass(frozen=True)
class Adapter:
    """Turns a question's vector towards the sentences that answer questions like it."""

    matrix: Floats  # the last row is added whatever the question

    def sign(self, question: Floats, sentences: Floats) -> Floats:
        return np.asarray(sentences @ (question @ self.matrix[:-1] + self.matrix[-1]), np.float32)


def footing(basis: Basis, noted: bool) -> str:
    """The name of the ranker for a way of matching, on a book with notes throughout or without."""
    return f"{basis}_with_notes" if noted else basis


@cache
def rankers() -> dict[str, Ranker]:
    return msgspec.json.decode((DATA / "rankers.json").read_bytes(), type=dict[str, Ranker])


@cache
def bank() -> Bank:
    with np.load(DATA / "bank.npz") as file:
        asked, reads = (file[name].astype(np.float32) for name in ("asked", "reads"))
        return Bank(asked, file["asked_starts"], reads, file["reads_starts"])


@cache
def adapter() -> Adapter:
    return Adapter(np.load(DATA / "adapter.npy").astype(np.float32))
