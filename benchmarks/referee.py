"""A ruling's time beside a lookup's, and how reading grows with a message's length.

python benchmarks/referee.py
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from rulespal.chat.answers import answer
from rulespal.library import Library
from rulespal.referee.consult import consult
from rulespal.referee.game import Game
from rulespal.referee.registry import referees
from rulespal.referee.table import Table
from rulespal.settings import Settings

MESSAGES = Path(__file__).parent.parent / "tests" / "games" / "messages" / "round-1.jsonl"
LENGTHS = (500, 1000, 2000, 4000)


def median_ms(call: Callable[[str], object], messages: Iterable[str]) -> float:
    times = []
    for message in messages:
        start = time.perf_counter()
        call(message)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def measure(library: Library, game: Game, messages: list[str]) -> list[float]:
    rule = partial(consult, game, table=Table())
    look_up = partial(answer, library.lookup, library.rulebook(game.slug))
    median_ms(rule, messages[:3]), median_ms(look_up, messages[:3])  # load what they need
    prose = [" ".join((messages[start:] + messages[:start]) * 40) for start in range(9)]
    growth = [median_ms(rule, (each[:length] for each in prose)) for length in LENGTHS]
    return [median_ms(rule, messages), median_ms(look_up, messages), *growth]


def main() -> None:
    cases = [json.loads(line) for line in MESSAGES.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        library = Library(replace(Settings.from_environment(), data=Path(folder)))
        library.lookup.start(wait=True)
        print("| Game | Ruling | Lookup |", " | ".join(f"{each} letters" for each in LENGTHS), "|")
        print("| --- |" + " ---: |" * (2 + len(LENGTHS)))
        for slug, game in referees().items():
            messages = [case["turns"][0] for case in cases if case["game"] == slug]
            times = measure(library, game, messages or list(game.samples) * 9)
            print(f"| {slug} |", " | ".join(f"{each:.1f}" for each in times), "|")


if __name__ == "__main__":
    main()
