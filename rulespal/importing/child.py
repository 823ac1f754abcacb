"""Runs each job in a process of its own, so that a file can hang or crash only its reader."""

import logging
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

import msgspec
import psutil

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing import limits
from rulespal.importing.formats import File
from rulespal.importing.jobs import REFUSED, Book, Draw, Drawn, Read, Refusal

# -P keeps the working folder, which may be a folder of downloads, off the import path.
COMMAND = (sys.executable, "-P", "-m", "rulespal.importing.worker")
_WATCH_SECONDS = 0.02

log = logging.getLogger(__name__)


def read_book(files: Sequence[File]) -> Book:
    return msgspec.msgpack.decode(_run(Read(tuple(files))), type=Book)


def draw_page(files: Sequence[File], page: int, pixels: int) -> bytes:
    return msgspec.msgpack.decode(_run(Draw(tuple(files), page, pixels)), type=Drawn).jpeg


def _run(job: Read | Draw) -> bytes:
    with (
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as answered,
        tempfile.TemporaryFile() as said,
    ):
        given.write(msgspec.msgpack.encode(job))
        given.seek(0)
        command = [*COMMAND, str(limits.MAX_STEP_SECONDS)]
        status = _watch(subprocess.Popen(command, stdin=given, stdout=answered, stderr=said))
        if status == REFUSED:
            refusal = msgspec.msgpack.decode(_contents(answered), type=Refusal)
            kind = TooLargeError if refusal.too_large else BadInputError
            raise kind(refusal.code, refusal.message)
        if status:
            raise _failure(_contents(said).decode(errors="replace"))
        return _contents(answered)


def _contents(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _watch(child: "subprocess.Popen[bytes]") -> int:
    """Wait for the reader, and end it if it outgrows its memory. It keeps its own time."""
    family = [psutil.Process(child.pid)]
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return child.wait(_WATCH_SECONDS)
            with suppress(psutil.NoSuchProcess):
                if psutil.WINDOWS:  # where a virtual environment's Python only launches another
                    family[1:] = family[0].children()
                if sum(each.memory_info().rss for each in family) > limits.MAX_READER_BYTES:
                    limit = limits.MAX_READER_BYTES // limits.MEGABYTE
                    message = f"Reading the file takes more than the limit of {limit} MB of memory."
                    raise TooLargeError("file_too_large", message)
    finally:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        child.wait()


def _failure(said: str) -> BadInputError:
    log.info("A reader failed:\n%s", said[-4000:])
    if "Timeout (" in said:
        message = f"Reading the file stalled for over {limits.MAX_STEP_SECONDS} seconds."
        return BadInputError("reader_timeout", message)
    return BadInputError("damaged_file", "The file is damaged: its reader could not finish.")
