"""Tunes the default model to rules questions as it is loaded. training/tune.py learns the change.

The model's file is pinned by checksum, so each matrix is known by its place in the file.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from rulespal.lookup.thesaurus import DATA

CHANGES = DATA / "tuning.npz"
LARGEST_STEP = 64  # as in the file: sums of larger ones overflow on processors without VNNI


@contextmanager
def tuned(model: Path) -> Iterator[Path]:
    """A tuned copy to load. From a file, onnxruntime takes 23 MB less than from bytes."""
    with tempfile.TemporaryDirectory(prefix="rulespal-") as folder:
        _write_tuned(model, Path(folder, model.name))
        yield Path(folder, model.name)


def _write_tuned(model: Path, target: Path) -> None:
    """Copy the model, with a change of low rank added to each of its 8-bit matrices."""
    with model.open("rb") as source, target.open("w+b") as file, np.load(CHANGES) as changes:
        shutil.copyfileobj(source, file)
        for number, (steps_at, scales_at) in enumerate(changes["places"].tolist()):
            down, up = (changes[f"{side}{number}"].astype(np.float32) for side in ("down", "up"))
            matrix = down @ up
            file.seek(scales_at)
            scales = np.frombuffer(file.read(4 * matrix.shape[1]), "<f4")
            file.seek(steps_at)
            matrix += np.frombuffer(file.read(matrix.size), np.int8).reshape(matrix.shape) * scales
            scales = np.abs(matrix).max(axis=0) / LARGEST_STEP
            file.seek(scales_at)
            file.write(scales.astype("<f4").tobytes())
            file.seek(steps_at)
            file.write(np.rint(matrix / scales).astype(np.int8).tobytes())
