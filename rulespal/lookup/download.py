"""Fetch the default model once, so that a file in the cache is either whole and right or absent."""

import hashlib
import http.client
import os
import sys
import tempfile
import time
import urllib.request
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple

from rulespal.errors import UnavailableError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
PATIENCE_SECONDS = 10
ABANDONED_SECONDS = 3600


class ModelFile(NamedTuple):
    path: str
    size: int
    sha256: str


WEIGHTS = ModelFile(
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
TOKENIZER = ModelFile(
    "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)


def model_folder(cache: Path) -> Path:
    return cache / "models" / f"all-MiniLM-L6-v2-{REVISION[:8]}"


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(folder: Path, files: Sequence[ModelFile] = (TOKENIZER, WEIGHTS)) -> None:
    """Make sure that each file is in the folder and sound, fetching any that is not."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    for file in files:
        target = folder / file.path
        try:
            if not (target.is_file() and sha256(target) == file.sha256):
                _fetch(f"{hub}/{REPOSITORY}/resolve/{REVISION}/{file.path}", file, target)
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise UnavailableError(
                "model_unavailable", f"The language model could not be downloaded: {cause}."
            ) from error


def _fetch(url: str, file: ModelFile, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    for leftover in target.parent.glob("*.part"):
        if time.time() - leftover.stat().st_mtime > ABANDONED_SECONDS:
            leftover.unlink(missing_ok=True)
    handle, name = tempfile.mkstemp(dir=target.parent, suffix=".part")
    partial = Path(name)
    try:
        with (
            os.fdopen(handle, "wb") as sink,
            urllib.request.urlopen(url, timeout=PATIENCE_SECONDS) as source,
        ):
            _copy(source, sink, file)
        if sha256(partial) != file.sha256:
            raise ValueError(f"{file.path} arrived damaged")
        partial.chmod(0o644)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _copy(source: IO[bytes], sink: IO[bytes], file: ModelFile) -> None:
    """Copy no more than the file's size, and show the progress of a large one."""
    done = shown = 0
    while chunk := source.read(min(1 << 18, file.size - done)):
        done += sink.write(chunk)
        quarters = 4 * done // file.size
        if file.size > 1_000_000 and (quarters > shown or done == len(chunk)):
            shown = quarters
            progress = f"{done / 1e6:.0f} of {file.size / 1e6:.0f} MB"
            print(f"Downloading the language model, once: {progress}", file=sys.stderr)
