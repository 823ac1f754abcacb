"""Tune the default model to rules questions, and write the change to rulespal/lookup/data.

    python -m training.tune MODEL.onnx

Each of the model's matrices gets a change of low rank (LoRA), learned from the invented books
alone, so that published books stay a fair test.
"""

import argparse
import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize
from transformers import AutoModel, AutoTokenizer

from training.invented_books import Book, invented_books

BASE = "sentence-transformers/all-MiniLM-L6-v2"
OUT = Path(__file__).parents[1] / "rulespal" / "lookup" / "data" / "tuning.npz"
RANK = 16
EPOCHS = 4
RATE = 0.002
STRENGTH = 0.6  # the whole change fits the invented books better, and real ones worse
WARM_UP = 20
BATCH = 12
USUAL_QUESTIONS = 75  # in a book; one with fewer counts for less
TWIN_WEIGHT = 0.3  # of keeping two wordings of a question close, which notes and lessons rely on
TWIN_SHARPNESS = 15
FILLER = """i we you he she they it a an the is are was do does did can to of in on and or if my our
    that this what how when for with have has be , . ? ' s t"""

Text = Sequence[str]  # in parts: a heading and its sentences, or one question


class Changed(torch.nn.Module):
    def __init__(self, base: torch.nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down = torch.nn.Parameter(torch.randn(base.in_features, RANK) / base.in_features**0.5)
        self.up = torch.nn.Parameter(torch.zeros(RANK, base.out_features))

    def forward(self, given: Tensor) -> Tensor:
        return self.base(given) + given @ self.down @ self.up


class Tuner:
    """Scores a sentence as lookup does: by its vector, its passage's, and token-level match."""

    def __init__(self) -> None:
        tokenizer = AutoTokenizer.from_pretrained(BASE)
        self._marks = tokenizer.cls_token_id, tokenizer.sep_token_id
        self._ids = cache(lambda text: tokenizer(text, add_special_tokens=False).input_ids)
        self._model = AutoModel.from_pretrained(BASE).eval().requires_grad_(False)
        self.mix = torch.nn.Parameter(torch.tensor([8.0, 4.0, 14.0]))
        self.changes: dict[str, Changed] = {}
        for name, module in list(self._model.encoder.named_modules()):
            if isinstance(module, torch.nn.Linear):
                self.changes[name] = Changed(module)
                self._model.encoder.set_submodule(name, self.changes[name])

    def loss(self, book: Book) -> Tensor:
        passages, questions, answers = cut(book)
        asked = self._encode([[question] for question in questions])
        vectors = normalize(torch.stack([each.mean(0) for each in asked]), dim=-1)
        tokens = normalize(torch.cat([each[1:-1] for each in asked]), dim=-1)
        sentences, wholes, matched = self._read(passages)
        best = torch.stack([(tokens @ each.T).amax(1) for each in matched], 1)
        signs = vectors @ sentences.T, vectors @ wholes.T, self._shares(questions, passages) @ best
        found = cross_entropy(torch.stack(signs, -1) @ self.mix, answers)
        return (
            (found + TWIN_WEIGHT * twin_loss(vectors, answers)) * len(questions) / USUAL_QUESTIONS
        )

    def _read(self, passages: Sequence[Text]) -> tuple[Tensor, Tensor, list[Tensor]]:
        """For each sentence: its vector, its passage's, and its tokens with its heading's."""
        sentences, wholes, matched = [], [], []
        for passage, states in zip(passages, self._encode(passages), strict=True):
            sizes = [len(self._ids(part)) for part in passage]
            heading, *own = normalize(states[1:-1], dim=-1).split(sizes)
            sentences += [each.sum(0) for each in own]
            wholes += [states.mean(0)] * len(own)
            matched += [torch.cat([heading, each]) for each in own]
        unit = (normalize(torch.stack(each), dim=-1) for each in (sentences, wholes))
        return *unit, matched

    def _shares(self, questions: Sequence[str], passages: Sequence[Text]) -> Tensor:
        """A row for each question, with each of its tokens' share by rarity in the book."""
        holders = Counter(each for passage in passages for each in set(self._join(passage)))
        filler = set(self._ids(FILLER))

        def weight(token: int) -> float:
            rarity = math.log((len(passages) + 1) / (holders[token] + 0.5))
            return rarity * (1 if holders[token] else 0.7) * (0.2 if token in filler else 1)

        rows = [torch.tensor([list(map(weight, self._ids(each)))]) for each in questions]
        return torch.block_diag(*(row / row.sum() for row in rows))

    def _join(self, text: Text) -> list[int]:
        return [
            self._marks[0],
            *(each for part in text for each in self._ids(part)),
            self._marks[1],
        ]

    def _encode(self, texts: Sequence[Text]) -> list[Tensor]:
        """Each text's token vectors. Texts of a like length share a batch."""
        rows = [torch.tensor(self._join(text)) for text in texts]
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]))
        states: dict[int, Tensor] = {}
        size = BATCH if len(texts[0]) == 1 else BATCH // 3
        for batch in (order[start : start + size] for start in range(0, len(order), size)):
            ids = torch.nn.utils.rnn.pad_sequence([rows[at] for at in batch], batch_first=True)
            read = self._model(input_ids=ids, attention_mask=(ids > 0).long()).last_hidden_state
            states |= {at: each[: len(rows[at])] for at, each in zip(batch, read, strict=True)}
        return [states[at] for at in range(len(rows))]


def cut(book: Book) -> tuple[list[Text], list[str], Tensor]:
    """A book in passages of two to four sentences, its questions, and each one's sentence."""
    passages: list[Text] = []
    for heading, rules in book:
        while rules:
            size = random.randint(2, 4)
            passages.append([f"{heading}:", *(rule.text for rule in rules[:size])])
            rules = rules[size:]
    every = [rule for _, rules in book for rule in rules]
    asked = [(question, at) for at, rule in enumerate(every) for question in rule.questions]
    return passages, [question for question, _ in asked], torch.tensor([at for _, at in asked])


def twin_loss(vectors: Tensor, answers: Tensor) -> Tensor:
    """How badly each question picks out the others that the same sentence answers."""
    itself = torch.eye(len(answers), dtype=torch.bool)
    twins = (answers[:, None] == answers) & ~itself
    chances = (TWIN_SHARPNESS * vectors @ vectors.T).masked_fill(itself, -1e4).log_softmax(1)
    return -chances[twins].sum() / twins.sum().clamp(min=1)


def train(books: list[Book]) -> dict[str, Changed]:
    tuner, steps = Tuner(), EPOCHS * len(books)
    tuned = [matrix for each in tuner.changes.values() for matrix in (each.down, each.up)]
    optimiser = torch.optim.Adam([{"params": tuned}, {"params": [tuner.mix], "lr": 0.02}], RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1 - step / steps)
    )
    for epoch in range(EPOCHS):
        total = 0.0
        for book in random.sample(books, len(books)):
            optimiser.zero_grad()
            loss = tuner.loss(book)
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(books):.3f}", flush=True)
    return tuner.changes


def write(changes: dict[str, Changed], model: Path) -> None:
    """Save each change with the places, in the ONNX file, of its matrix and that one's scales."""
    content, graph = model.read_bytes(), onnx.load(model).graph
    stored = {each.name: onnx.numpy_helper.to_array(each).tobytes() for each in graph.initializer}
    matrices = {node.name: node.input[1] for node in graph.node if node.op_type == "MatMulInteger"}
    arrays, places = {}, []
    for number, (name, change) in enumerate(changes.items()):
        path = name.replace(".", "/").replace("layer/", "layer.")
        matrix = matrices[f"/encoder/{path}/MatMul_quant"]
        scales = matrix.replace("_quantized", "_scale")
        places.append([content.index(stored[matrix]), content.index(stored[scales])])
        arrays[f"down{number}"] = change.down.detach().half().numpy()
        arrays[f"up{number}"] = (STRENGTH * change.up).detach().half().numpy()
    np.savez(OUT, places=np.array(places), **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the default model's file, from the cache")
    model = parser.parse_args().model
    random.seed(0)
    torch.manual_seed(0)
    write(train(list(invented_books())), model)


if __name__ == "__main__":
    main()
