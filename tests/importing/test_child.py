import sys

import pytest

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing import child, limits
from rulespal.importing.formats import File
from tests.samples import RULES, book_of

FILES = [File("rules.md", RULES.encode())]


def reader_that(monkeypatch, does):
    """The real worker, with its outliner made to misbehave."""
    script = (
        "import os, sys, time; from rulespal.importing import worker;"
        f"outline = worker.outline; worker.outline = lambda pieces: ({does}, outline(pieces))[-1];"
        "sys.exit(worker.main(float(sys.argv[1])))"
    )
    monkeypatch.setattr(child, "COMMAND", (sys.executable, "-c", script))


def test_what_a_reader_prints_does_not_spoil_the_book(monkeypatch):
    reader_that(monkeypatch, "print('warning', flush=True)")
    assert child.read_book(FILES) == book_of(RULES)


def test_a_reader_that_crashes_is_a_refusal(monkeypatch):
    reader_that(monkeypatch, "os._exit(139)")
    with pytest.raises(BadInputError, match="its reader could not finish"):
        child.read_book(FILES)


def test_a_reader_that_hangs_is_ended(monkeypatch):
    reader_that(monkeypatch, "time.sleep(60)")
    monkeypatch.setattr(limits, "MAX_STEP_SECONDS", 0.3)
    with pytest.raises(BadInputError, match="stalled"):
        child.read_book(FILES)


def test_a_reader_that_outgrows_its_memory_is_ended(monkeypatch):
    reader_that(monkeypatch, "b'x' * 150_000_000, time.sleep(60)")
    monkeypatch.setattr(limits, "MAX_READER_BYTES", 120 * limits.MEGABYTE)
    with pytest.raises(TooLargeError, match="120 MB of memory"):
        child.read_book(FILES)


def test_a_module_in_the_working_folder_is_not_imported(monkeypatch, tmp_path):
    (tmp_path / "msgspec.py").write_text("raise SystemExit(9)")
    monkeypatch.chdir(tmp_path)
    assert child.read_book(FILES) == book_of(RULES)
