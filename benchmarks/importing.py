"""Time and peak memory of `rulespal add`, beside bare text extraction plus embedding.

    python benchmarks/importing.py BOOK... [--scale LONG_TEXT]

Each side runs as a process of its own, with the same model and without OCR, and the quickest of
its runs counts. Memory is that of the process and its children together.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

RULESPAL = [sys.executable, "-c", "from rulespal.cli import main; main()"]
CHUNK_WORDS = 60


def bare(path: Path) -> None:
    """The least that any importer does: get the text, cut it blindly and embed it."""
    from rulespal.lookup.loader import ModelLoader
    from rulespal.settings import Settings

    loader = ModelLoader(Settings.from_environment())
    loader.start(wait=True)
    if loader.model is None:
        sys.exit(loader.problem)
    words = extract(path).split()
    for start in range(0, len(words), CHUNK_WORDS):
        loader.model.encode([" ".join(words[start : start + CHUNK_WORDS])])


def extract(path: Path) -> str:
    if path.suffix == ".pdf":
        import pypdfium2

        return " ".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(path))
    if path.suffix == ".docx":
        import mammoth

        with path.open("rb") as file:
            return str(mammoth.extract_raw_text(file).value)
    return path.read_text("utf-8-sig", "replace")


def measure(command: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"{command[-1]} failed")
    return time.perf_counter() - start, peak / 2**20


def compare(path: Path, scratch: Path, environment: dict[str, str], runs: int) -> str:
    ours, theirs = [], []
    for _ in range(runs):
        shutil.rmtree(scratch / "data", ignore_errors=True)
        measure([*RULESPAL, "games"], environment)  # so that making the library is not timed
        ours.append(measure([*RULESPAL, "add", "--slug", "book", str(path)], environment))
        theirs.append(measure([sys.executable, __file__, "--bare", str(path)], environment))
    (seconds, memory), (bare_seconds, bare_memory) = min(ours), min(theirs)
    return (
        f"| {path.name} | {len(extract(path).split()):,} | {seconds:.2f} | {bare_seconds:.2f} "
        f"| {seconds / bare_seconds:.2f} | {memory:.0f} | {bare_memory:.0f} |"
    )


def fractions(path: Path, scratch: Path) -> list[Path]:
    text = extract(path)
    parts = {scratch / f"1-of-{share}.txt": text[: len(text) // share] for share in (8, 4, 2)}
    for part, beginning in parts.items():
        part.write_text(beginning, "utf-8")
    return [*parts, path]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("books", nargs="*", type=Path)
    parser.add_argument("--scale", type=Path, help="a long text, also timed in fractions")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--bare", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.bare:
        bare(arguments.bare)
        return
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "sitecustomize.py").write_text("import sys; sys.modules['rapidocr'] = None")
        environment = os.environ | {"RULESPAL_DATA": str(scratch / "data"), "PYTHONPATH": folder}
        print("| Book | Words | Import, s | Bare, s | Ratio | Import, MB | Bare, MB |")
        print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
        scaled = fractions(arguments.scale, scratch) if arguments.scale else []
        for path in [*arguments.books, *scaled]:
            print(compare(path, scratch, environment, arguments.runs), flush=True)


if __name__ == "__main__":
    main()
