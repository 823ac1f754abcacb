"""Start-up, an answer and memory with 500 games and 100,000 messages, beside a new library.

    python -m benchmarks.scale [--games 500] [--messages 100000] [--book FILE]

Both libraries have the bundled games and one imported book: FILE, or else the bundled rules joined.
The large one also has copies of that book, each with its own rows and vectors. The two are timed
turn about. Then eight clients ask about every game, and the server's peak memory is read.
"""

import argparse
import shutil
import sqlite3
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from rulespal import resources
from tests.serving import COMMANDS, RULESPAL, environment, serving

STARTS = 5
ANSWERS = 60
MESSAGES_A_TABLE = 20
ASKED = {
    "A ruling": ("nom-nom", "I called with 6, Ann has 6, Bo has 9. Points?"),
    "An answer, bundled game": ("nom-nom", "Who goes first?"),
    "An answer, imported game": ("book", "How many cards do we each get at the start?"),
}


@contextmanager
def ready(data):
    with serving(COMMANDS["waitress"], data) as server:
        server.wait_until(lambda health: health["lookup"] == "semantic")
        yield server


def ask(server, game, message):
    status, reply = server.ask(message, game=game)
    if status != 200:
        raise RuntimeError(reply)


def make_small(data, book):
    subprocess.run([*RULESPAL, "add", book, "--slug", "book"], env=environment(data), check=True)
    with ready(data) as server:
        for game, message in ASKED.values():
            ask(server, game, message)
        server.process.terminate()
        server.process.wait()


def copy(db, table, where, count, **changes):
    """Insert `count` copies of some rows. Each change is SQL, in which `n` numbers the copy."""
    columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changes.get(name, name) for name in columns)
    numbers = f"copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {count})"
    db.execute(
        f"WITH {numbers} INSERT INTO {table} SELECT {values} FROM copies, {table} WHERE {where}"
    )


def enlarge(data, games, messages):
    with closing(sqlite3.connect(data / "library.db")) as db, db:
        more = games - db.execute("SELECT count(*) FROM games").fetchone()[0]
        copy(db, "games", "slug = 'book'", more, slug="'book-' || n", title="'Game number ' || n")
        for table in "documents", "originals", "vectors":
            copy(db, table, "game = 'book'", more, game="'book-' || n")
        tables = messages // MESSAGES_A_TABLE
        game = f"CASE n % 4 WHEN 0 THEN 'nom-nom' ELSE 'book-' || (n % {more}) END"
        copy(db, "tables", "tables.rowid = 1", tables, id="'t' || n", game=game)
        seat = "table_id = (SELECT id FROM tables WHERE rowid = 1)"
        copy(db, "seats", seat, tables, table_id="'t' || n")
        fresh = {
            "number": "NULL",
            "id": "hex(randomblob(11))",
            "table_id": f"'t' || (n % {tables})",
        }
        copy(db, "exchanges", "number = 1", messages, **fresh)


def start_up(data):
    started = time.perf_counter()
    with ready(data):
        return time.perf_counter() - started


def timed(server, game, message):
    started = time.perf_counter()
    ask(server, game, message)
    return time.perf_counter() - started


def compare(name, pairs):
    small, large = (1000 * median(side) for side in zip(*pairs, strict=True))
    print(f"| {name} | {small:,.1f} | {large:,.1f} | {large / small:.2f} |", flush=True)


def tour(server):
    """Ask about every game, and say what that cost."""
    games = [game["slug"] for game in server.request("GET", "/api/v1/games")[1]["games"]]
    process, peak = server.family[0], 0
    with ThreadPoolExecutor(8) as pool:
        asked = [pool.submit(ask, server, game, "How does the game end?") for game in games]
        started = time.perf_counter()
        while wait(asked, timeout=0.05).not_done:
            peak = max(peak, process.memory_info().rss)
    for each in asked:
        each.result()
    seconds = time.perf_counter() - started
    print(f"Asked about {len(games)} games in {seconds:.0f} s; peak memory {peak / 1e6:.0f} MB.")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--messages", type=int, default=100_000)
    parser.add_argument("--book", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        small, large, joined = (Path(folder, name) for name in ("small", "large", "joined.md"))
        joined.write_bytes(
            b"\n".join(map(Path.read_bytes, sorted(resources.RULEBOOKS.glob("*/rules.md"))))
        )
        make_small(small, options.book or joined)
        enlarge(shutil.copytree(small, large), options.games, options.messages)
        print(f"The large library is {(large / 'library.db').stat().st_size / 1e6:,.0f} MB.")
        print("| Median | New, ms | Large, ms | Ratio |\n" + "| --- " * 4 + "|")
        compare(
            "Start-up, with the model", [(start_up(small), start_up(large)) for _ in range(STARTS)]
        )
        with ready(small) as few, ready(large) as many:
            for name, asked in ASKED.items():
                compare(name, [(timed(few, *asked), timed(many, *asked)) for _ in range(ANSWERS)])
            tour(many)


if __name__ == "__main__":
    main()
