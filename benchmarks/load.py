"""Replies a second from 32 clients, under waitress and gunicorn, beside a bare Flask route.

    python -m benchmarks.load [--seconds 15] [--clients 32]

Each client keeps one connection, bears the owner's token and sends its next message as soon as it
has a reply. Two clients share each table. Half of the messages are situations and half are rules
questions. The run fails on any error, or if a reply that was sent is not in the library after it.
"""

import argparse
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import quantiles

from rulespal.referee.registry import referees
from tests.serving import COMMANDS, GUNICORN, serving

BARE = {
    "waitress": [sys.executable, "-m", "benchmarks.bare", "{port}"],
    "gunicorn": [*GUNICORN, "benchmarks.bare:app"],
}
QUESTIONS = ["Who goes first?", "How many cards do we each get at the start?", "What if we tie?"]
MESSAGES_A_TABLE = 40
WARM_UP_SECONDS = 4


def script(game):
    return [each for pair in zip(game.samples, QUESTIONS, strict=False) for each in pair]


def drive(server, clients, seconds):
    """Each reply's seconds and id, and how long it all took."""
    games, tables = list(referees().values()), {}
    started = time.perf_counter()

    def client(number):
        game, replies = games[number // 2 % len(games)], []
        messages = script(game)
        with closing(server.connect()) as connection:
            while (sent := time.perf_counter()) < started + seconds:
                turn = len(replies) + number % 2
                key = number // 2, 2 * turn // MESSAGES_A_TABLE
                message = messages[turn % len(messages)]
                status, reply = server.ask(
                    message, tables.get(key), game.slug, connection=connection
                )
                if status != 200:
                    sys.exit(f"A message got {status}: {reply}")
                tables.setdefault(key, reply["table"])
                replies.append((time.perf_counter() - sent, reply["id"]))
        return replies

    with ThreadPoolExecutor(clients) as pool:
        replies = [reply for each in pool.map(client, range(clients)) for reply in each]
    return replies, time.perf_counter() - started


def cpu_seconds(server):
    return sum(sum(each.cpu_times()[:2]) for each in server.family)


def measure(name, server, options):
    server.wait_until(lambda health: health["lookup"] == "semantic")
    drive(server, options.clients, WARM_UP_SECONDS)
    idle = cpu_seconds(server)
    replies, seconds = drive(server, options.clients, options.seconds)
    cpu = 1000 * (cpu_seconds(server) - idle) / len(replies)
    cuts = quantiles((1000 * taken for taken, _ in replies), n=20)
    memory = sum(each.memory_info().rss for each in server.family) / 1e6
    figures = [f"{each:,.0f}" for each in (len(replies) / seconds, cuts[9], cuts[18], memory)]
    print("|", " | ".join([name, *figures, f"{cpu:.1f}"]), "|", flush=True)
    return {id for _, id in replies}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--clients", type=int, default=32)
    options = parser.parse_args()
    print("| Server | Replies a second | Median, ms | 95th, ms | Memory, MB | CPU a reply, ms |")
    print("| --- " * 6 + "|")
    with tempfile.TemporaryDirectory() as data:
        for name in COMMANDS:
            with serving(BARE[name], data) as server:
                measure(f"{name}, bare Flask", server, options)
            with serving(COMMANDS[name], data) as server:
                sent = measure(f"{name}, RulesPal", server, options)
            with closing(sqlite3.connect(Path(data, "library.db"))) as library:
                lost = sent - {id for (id,) in library.execute("SELECT id FROM exchanges")}
            if lost:
                sys.exit(f"{len(lost)} replies were sent but not stored.")
    print("No request failed, and every reply was in the library after a kill -9.")


if __name__ == "__main__":
    main()
