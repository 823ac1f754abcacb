"""The sentence model: text in, a vector for the whole and one for each token out."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rulespal.errors import UnavailableError
from rulespal.lookup import download, tuning

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]

MAX_TOKENS = 256
_USUAL_FILES = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)


@dataclass(frozen=True)
class Encoded:
    """What the model made of a text that was given in parts. All vectors have length 1."""

    vector: Floats
    tokens: Floats
    parts: Ints  # the part that each token came from


class Model:
    def __init__(self, path: Path, *, tune: bool = True) -> None:
        """Load an ONNX file, or the one in a folder, with the tokenizer.json beside or above it.

        `is_default` says that it is the tuned model, which the rankers were fitted with.
        """
        # Imported here, since commands that never look anything up should not wait for them.
        import onnxruntime
        from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]
        from tokenizers import Tokenizer

        weights, vocabulary = _files(path)
        # Requests and imports bring their own threads. More would only spin on such small sums.
        threadpool_limits(1, user_api="blas")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self.digest = download.sha256(weights)
            self.is_default = tune and self.digest == download.WEIGHTS.sha256
            tokenizer = Tokenizer.from_file(vocabulary)
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
            with tuning.tuned(weights) if self.is_default else nullcontext(weights) as file:
                self._session = onnxruntime.InferenceSession(
                    file, options, providers=["CPUExecutionProvider"]
                )
            if self.is_default:
                self.digest += download.sha256(tuning.CHANGES)
            self._inputs = [each.name for each in self._session.get_inputs()]
            self._marks: list[int] = self._tokenizer.encode("").ids
            self.width = len(self.encode(["rules"]).vector)
        except Exception as error:  # neither library has a base class for its errors
            cause = str(error).strip().partition("\n")[0]
            raise UnavailableError(
                "model_unusable", f"{weights} is not a sentence model that can be used: {cause}"
            ) from error

    def knows(self, word: str) -> bool:
        """Whether the word is common enough to be a single token."""
        return len(self._ids(word)) == 1

    def encode(self, parts: Sequence[str]) -> Encoded:
        """Read the parts as one text.

        Texts are never batched: a quantised model's output depends on the rest of its batch.
        """
        pieces = [self._ids(part) for part in parts]
        ids = [each for piece in pieces for each in piece][:MAX_TOKENS]
        owners = np.repeat(np.arange(len(parts)), [len(piece) for piece in pieces])[:MAX_TOKENS]
        opening, closing = self._marks[:1], self._marks[1:]
        row = np.array([opening + ids + closing], dtype=np.int64)
        given = {"input_ids": row, "attention_mask": np.ones_like(row)}
        feed = {name: given.get(name, np.zeros_like(row)) for name in self._inputs}
        states = self._session.run(None, feed)[0][0]
        tokens = states[len(opening) : len(opening) + len(ids)]
        return Encoded(unit(states.mean(axis=0)), unit(tokens), owners)

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)


def unit(vectors: NDArray[np.floating]) -> Floats:
    """Scale each vector to length 1."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), dtype=np.float32)


def _files(path: Path) -> tuple[Path, Path]:
    choices = [path, *(path / name for name in _USUAL_FILES), *sorted(path.glob("*.onnx"))]
    weights = next((choice for choice in choices if choice.is_file()), None)
    if weights is None:
        raise UnavailableError("model_missing", f"RULESPAL_MODEL: no ONNX model is at {path}.")
    for folder in weights.absolute().parents[:2]:
        if (folder / "tokenizer.json").is_file():
            return weights, folder / "tokenizer.json"
    raise UnavailableError("model_missing", f"RULESPAL_MODEL: {weights} has no tokenizer.json.")
