"""Lookup beside the usual stack: accuracy, time an answer, start-up and memory, in one run.

    python -m benchmarks.lookup CASES BOOKS --usual PYTHON [--long TEXT]

CASES has a JSON object a line: `book`, a file in the folder BOOKS; `turns`, the messages; and
`evidence`, the pieces of the book that answer. PYTHON has benchmarks/requirements-lookup.txt.
The usual stack is given RulesPal's own passages, and both sides start from a saved index.
"""

import argparse
import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import mean, median
from typing import Any

import psutil

from rulespal.library import Library, Upload
from rulespal.settings import Settings
from training import evidence

Json = dict[str, Any]
TOKEN = "benchmark"
ROUNDS = 3
USUAL_WORDS = 3000


class Ours:
    def __init__(self, data: Path) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("RULESPAL_LLM")}
        environment |= {"RULESPAL_DATA": str(data), "RULESPAL_TOKEN": TOKEN}
        serve = ["-c", "from rulespal.cli import main; main()", "serve", "--port", str(port)]
        quiet = subprocess.DEVNULL
        self.process = psutil.Popen(
            [sys.executable, *serve], env=environment, stdout=quiet, stderr=quiet
        )
        self._connection = http.client.HTTPConnection("127.0.0.1", port)

    def ask(self, slug: str, message: str) -> tuple[list[str], float]:
        """The quotes of the whole answer over HTTP, and the seconds that it took."""
        while self._connection.sock is None:
            try:
                self._connection.connect()
            except ConnectionRefusedError:
                if self.process.poll() is not None:
                    sys.exit("rulespal serve stopped.")
                time.sleep(0.01)
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {TOKEN}"}
        body, start = json.dumps({"message": message}), time.perf_counter()
        self._connection.request("POST", f"/api/v1/games/{slug}/chat", body.encode(), headers)
        reply = json.load(self._connection.getresponse())
        seconds = time.perf_counter() - start
        if reply["notice"]:
            sys.exit(reply["notice"])
        return [citation["quote"] for citation in reply["citations"][:3]], seconds


class Usual:
    def __init__(self, python: str, data: Path, passages: dict[str, list[str]]) -> None:
        command = [python, str(Path(__file__).with_name("usual_stack.py")), str(data)]
        pipe = subprocess.PIPE
        self.process = psutil.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)
        self._passages = passages

    def index(self) -> None:
        for slug, passages in self._passages.items():
            self._call({"slug": slug, "passages": passages})

    def ask(self, slug: str, message: str) -> tuple[list[str], float]:
        """The passages of its bare retrieval, and the seconds that it took inside the process."""
        reply = self._call({"slug": slug, "message": message})
        return [self._passages[slug][number] for number in reply["found"]], reply["seconds"]

    def _call(self, request: Json) -> Json:
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline() or sys.exit("The usual stack stopped."))


@contextmanager
def running(side: Ours | Usual) -> Iterator[Any]:
    try:
        yield side
    finally:
        side.process.kill()
        side.process.wait()


def shelve(data: Path, books: dict[str, Upload]) -> dict[str, list[str]]:
    """Import the books, and give each one's passages."""
    settings = Settings.from_environment({**os.environ, "RULESPAL_DATA": str(data)})
    library = Library(settings, load_model=True)
    with closing(library.database):
        for slug, upload in books.items():
            library.add([upload], slug=slug)
        return {s: [p.passage.text for p in library.rulebook(s).places()] for s in books}


def sized_books(path: Path | None) -> dict[str, Upload]:
    """The start of a long text, at the usual size of a rulebook and at ten times that."""
    if path is None:
        return {}
    words = path.read_text("utf-8-sig").split(" ")
    sizes = {"usual-size": USUAL_WORDS, "ten-times": 10 * USUAL_WORDS}
    return {s: Upload.of_bytes(s, " ".join(words[:n]).encode()) for s, n in sizes.items()}


def slug_of(case: Json) -> str:
    return f"book-{Path(case['book']).stem}"


def measure(side: Ours | Usual, cases: Sequence[Json], started: float) -> dict[str, float]:
    side.ask(slug_of(cases[0]), cases[0]["turns"][-1])
    first_answer = time.perf_counter() - started
    replies = [side.ask(slug_of(case), case["turns"][-1]) for case in cases * ROUNDS]
    hits = [
        [evidence.holds(quote, list(map(evidence.digests, case["evidence"]))) for quote in quotes]
        for case, (quotes, _) in zip(cases, replies, strict=False)
        if case["evidence"]
    ]
    return {
        "Answer first, %": 100 * mean(any(each[:1]) for each in hits),
        "Answer in the first three, %": 100 * mean(map(any, hits)),
        "Median time an answer, ms": 1000 * median(seconds for _, seconds in replies),
        "Start to first answer, s": first_answer,
        "Memory after all the questions, MB": side.process.memory_info().rss / 1e6,
    }


def scaling(ours: Ours, cases: Sequence[Json]) -> str:
    asked = [case["turns"][-1] for case in cases * ROUNDS]
    pairs = [[ours.ask(slug, each)[1] for slug in ("usual-size", "ten-times")] for each in asked]
    small, large = (1000 * median(column) for column in zip(*pairs, strict=True))
    return (
        f"{USUAL_WORDS:,} words: {small:.1f} ms. Ten times: {large:.1f} ms ({large / small:.2f})."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("books", type=Path)
    parser.add_argument("--usual", required=True, metavar="PYTHON")
    parser.add_argument("--long", type=Path, metavar="TEXT", help="30,000 words or more")
    arguments = parser.parse_args()
    cases = [json.loads(line) for line in arguments.cases.read_text("utf-8").splitlines()]
    books = {slug_of(case): Upload.of_path(arguments.books / case["book"]) for case in cases}
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch)
        passages = shelve(data, books)
        shelve(data, sized_books(arguments.long))
        with running(Usual(arguments.usual, data, passages)) as usual:
            usual.index()
        started = time.perf_counter()
        with running(Usual(arguments.usual, data, passages)) as usual:
            theirs = measure(usual, cases, started)
        started = time.perf_counter()
        with running(Ours(data)) as ours:
            own = measure(ours, cases, started)
            print("| | RulesPal | Usual stack | Ratio |\n| --- | --- | --- | --- |")
            for name, value in own.items():
                print(f"| {name} | {value:.1f} | {theirs[name]:.1f} | {value / theirs[name]:.2f} |")
            if arguments.long:
                print(scaling(ours, cases))


if __name__ == "__main__":
    main()
