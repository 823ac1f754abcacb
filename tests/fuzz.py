"""Throw arbitrary text at one part for a while, and print each kind of fault at its shortest.

    python -m tests.fuzz {referee,lookup,outliner,pdf} [--seconds 180] [--seed 0] [--examples FILE]

FILE has a real message on each line, for the referee's inputs to start from. This needs POSIX.
"""

import argparse
import dataclasses
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from rulespal.importing.printed import ocr
from rulespal.library import Library
from rulespal.referee.registry import referees
from rulespal.settings import Settings
from tests import arbitrary

MAX_CPU_SECONDS = 2
MAX_BYTES = 4 * 1024**3
SHRINK_SECONDS = 8


class TooSlow(BaseException):
    """Not an Exception, so that nothing under test can catch it."""


def referee(random, library, examples):
    game = random.choice(list(referees().values()))
    near = [each for each in examples if game.vocabulary.terms & set(each.lower().split())]
    check = partial(arbitrary.check_referee, game, library.rulebook(game.slug))
    return game.slug, check, arbitrary.conversation(random, game, near)


def lookup(random, library, examples):
    book = library.rulebook(random.choice(library.games()).slug)
    library.lookup.index(book)
    check = partial(arbitrary.check_lookup, library.lookup, book)
    return book.slug, check, arbitrary.questions(random, book)


def outliner(random, library, examples):
    return "", lambda texts: arbitrary.check_outliner(*texts), [arbitrary.manuscript(random)]


def pdf(random, library, examples):
    def check(texts):
        with patch.object(ocr, "is_installed", return_value=False):
            arbitrary.check_outliner(arbitrary.typeset(*texts))

    return "", check, [arbitrary.manuscript(random)]


def fault(check, texts):
    """The kind of fault that the texts bring out, or None."""
    signal.setitimer(signal.ITIMER_VIRTUAL, MAX_CPU_SECONDS)
    try:
        check(texts)
    except TooSlow:
        return f"over {MAX_CPU_SECONDS} s of CPU"
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [each for each in frames if re.search(r"/(rulespal|tests)/", each.filename)][-1]
        said = f": {error}" if "check_" in ours.name else ""
        return f"{type(error).__name__} at {ours.filename}:{ours.lineno}{said}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def shorter(texts):
    for position, text in enumerate(texts):
        words = re.findall(r"\s*\S+\s*|\s+", text)
        size = len(words)
        while size:
            for start in range(0, len(words), size):
                less = "".join(words[:start] + words[start + size :])
                yield [*texts[:position], less, *texts[position + 1 :]]
            size //= 2


def shrink(check, texts, kind):
    deadline = time.monotonic() + SHRINK_SECONDS
    while True:
        for candidate in shorter(texts):
            if time.monotonic() > deadline:
                return texts
            if fault(check, candidate) == kind:
                texts = candidate
                break
        else:
            return texts


def give_up(number, frame):
    raise TooSlow


def fuzz(part, library, examples, seed, seconds):
    kinds, tried, deadline = set(), 0, time.monotonic() + seconds
    while time.monotonic() < deadline:
        game, check, texts = part(Random(f"{seed} {tried}"), library, examples)
        tried += 1
        if (kind := fault(check, texts)) and kind not in kinds:
            kinds.add(kind)
            print(f"{kind}\n  {game} {list(filter(None, shrink(check, texts, kind)))}", flush=True)
    print(f"{tried:,} inputs, {len(kinds)} kinds of fault")
    return kinds


def main():
    parts = {part.__name__: part for part in (referee, lookup, outliner, pdf)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--examples", type=Path)
    options = parser.parse_args()
    examples = options.examples.read_text("utf-8").splitlines() if options.examples else []
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    signal.signal(signal.SIGVTALRM, give_up)
    with tempfile.TemporaryDirectory() as folder:
        library = Library(dataclasses.replace(Settings.from_environment(), data=Path(folder)))
        if options.part == "lookup":
            library.lookup.start(wait=True)
        sys.exit(bool(fuzz(parts[options.part], library, examples, options.seed, options.seconds)))


if __name__ == "__main__":
    main()
