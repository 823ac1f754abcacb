"""Real servers, stopped, killed, starved of disk and sent too much."""

import http.client
import json
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest

from rulespal.store.backup import back_up, damage
from tests import samples
from tests.serving import COMMANDS, NO_MODEL, OWNER, RULESPAL, environment, serving

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="limits are set on a running process"),
]

CHAT = "/api/v1/games/nom-nom/chat"
ROUND = "I called with 6, Ann has 6, Bo has 9, points?"
MEGABYTE = 1024 * 1024
UNLIMITED = (-1, -1)


@pytest.fixture
def server(settings, request):
    with serving(COMMANDS[getattr(request, "param", "waitress")], settings.data, **NO_MODEL) as it:
        yield it


both_servers = pytest.mark.parametrize("server", COMMANDS, indirect=True)


def stored(path):
    with closing(sqlite3.connect(path)) as connection:
        assert damage(connection) == ""
        return {id for (id,) in connection.execute("SELECT id FROM exchanges")}


def chat_until(server, interruption):
    """Six phones write to one table. Returns the replies that they got before the server went."""
    table, got, busy = server.ask(ROUND)[1]["table"], [], threading.Event()

    def phone():
        with suppress(OSError, http.client.HTTPException, json.JSONDecodeError):
            while True:
                status, reply = server.ask(ROUND, table)
                assert status == 200
                got.append(reply["id"])
                if len(got) > 40:
                    busy.set()

    with ThreadPoolExecutor(6) as pool:
        phones = [pool.submit(phone) for _ in range(6)]
        try:
            assert busy.wait(60)
            interruption(got)
        finally:
            server.kill()
        for each in phones:
            each.result()
    return set(got)


def multipart(content):
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="beacons.pdf"\r\n\r\n'
    return head + content + b"\r\n--x--\r\n"


@both_servers
def test_a_kill_loses_no_reply_that_was_sent(server, settings):
    assert chat_until(server, lambda got: None) <= stored(settings.data / "library.db")
    with serving(COMMANDS["waitress"], settings.data, **NO_MODEL) as again:
        assert again.ask(ROUND)[0] == 200


def test_a_backup_made_while_serving_has_every_reply_before_it(server, settings, tmp_path):
    def interruption(got):
        before = set(got)
        back_up(settings.data, tmp_path / "backup.db")
        assert before <= stored(tmp_path / "backup.db")

    chat_until(server, interruption)


@both_servers
def test_sigterm_lets_a_request_under_way_finish(server, settings):
    server.ask(ROUND)
    with (
        closing(sqlite3.connect(settings.data / "library.db")) as other,
        ThreadPoolExecutor() as pool,
    ):
        other.execute("BEGIN IMMEDIATE")
        waiting = pool.submit(server.ask, ROUND)
        time.sleep(1)
        server.process.terminate()
        time.sleep(0.5)
        other.rollback()
        status, reply = waiting.result()
    assert (status, server.process.wait(30)) == (200, 0)
    assert reply["id"] in stored(settings.data / "library.db")
    assert "Traceback" not in server.log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_stopped_library_is_whole_in_its_one_file(server, settings, tmp_path, number):
    reply = server.ask(ROUND)[1]
    server.process.send_signal(number)
    assert server.process.wait(30) == 0
    assert stored((settings.data / "library.db").rename(tmp_path / "alone.db")) == {reply["id"]}


def test_service_resumes_when_the_disk_has_room_again(server, settings):
    first = server.ask(ROUND)[1]
    process = psutil.Process(server.process.pid)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, -1))
    status, refusal = server.ask(ROUND, first["table"])
    assert (status, refusal["error"]["code"]) == (503, "library_unavailable")
    assert server.request("GET", "/api/v1/games/nom-nom/rulebook")[0] == 200
    process.rlimit(psutil.RLIMIT_FSIZE, UNLIMITED)
    second = server.ask(ROUND, first["table"])[1]
    assert stored(settings.data / "library.db") == {first["id"], second["id"]}


@pytest.mark.parametrize("chunked", [False, True])
def test_a_visitors_huge_body_costs_neither_disk_nor_memory(server, chunked):
    server.ask(ROUND)
    process = psutil.Process(server.process.pid)
    process.rlimit(psutil.RLIMIT_FSIZE, (MEGABYTE, -1))
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 100 * MEGABYTE, -1))
    length = {} if chunked else {"Content-Length": str(150 * MEGABYTE)}
    for path, status in [(CHAT, 413), ("/api/v1/games", 401)]:
        assert server.request("POST", path, iter([bytes(MEGABYTE)] * 150), length)[0] == status


def test_each_limit_holds_under_caps_on_memory_and_time(server):
    server.ask(ROUND), server.ask("who starts?")
    process = psutil.Process(server.process.pid)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 600 * MEGABYTE, -1))
    process.rlimit(psutil.RLIMIT_CPU, (int(sum(process.cpu_times())) + 20, -1))
    players = ", ".join(f"Player{n} has {n}" for n in range(200))
    assert server.ask(f"I called with 6, {players}. Points?")[1]["kind"] == "clarify"
    assert server.ask("Can I lay down Pickle " + "1, 2, 3, " * 400 + "?")[1]["kind"] != "ruling"
    assert server.ask("a" * 4001)[0] == 413
    assert server.request("POST", CHAT, b"[" * 200_000)[0] == 400
    for status, headers in [(431, {"Cookie": "a" * 33_000}), (413, {"Content-Length": "9" * 12})]:
        got, refusal = server.request("POST", CHAT, None, headers)
        assert (got, list(refusal["error"])) == (status, ["code", "message"])
    assert server.ask(ROUND)[0] == 200


@both_servers
def test_the_owner_can_send_a_large_file(server):
    book = samples.rules_pdf().replace(b"%%EOF", b"%" + b"x" * MEGABYTE + b"\n%%EOF")
    headers = OWNER | {"Content-Type": "multipart/form-data; boundary=x"}
    assert server.request("POST", "/api/v1/games", multipart(book), headers)[0] == 201


def test_so_can_the_owners_browser(server):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    with closing(server.connect()) as browser:

        def send(*request):
            browser.request(*request)
            response = browser.getresponse()
            return response, response.read().decode()

        response, _ = send("POST", "/owner/sign-in", "token=the-owners-token", form)
        cookie = {"Cookie": response.headers["Set-Cookie"].split(";")[0]}
        csrf = send("GET", "/owner", None, cookie)[1].split('name="csrf" value="')[1][:64]
        body = f"padding={'x' * MEGABYTE}&csrf={csrf}&text=Sail+three+spaces.&slug=sail"
        assert send("POST", "/owner/games", body, form | cookie)[0].status == 303


@both_servers
def test_forwarded_headers_mean_nothing_without_a_proxy(server):
    forwarded = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
    with closing(server.connect()) as connection:
        connection.request("GET", "/api/v1/games", headers=forwarded)
        assert "Strict-Transport-Security" not in connection.getresponse().headers
    assert "INFO 127.0.0.1 GET /api/v1/games 200" in server.log


def test_a_cafe_full_of_open_connections_leaves_room_for_more(server):
    phones = [server.connect() for _ in range(300)]
    for phone in phones:
        assert server.request("GET", "/healthz", connection=phone)[0] == 200
    for phone in phones:
        phone.close()


@pytest.mark.parametrize(
    "statement", ["CREATE TABLE notes", "CREATE TABLE sheets", "INTO documents"]
)
def test_a_kill_while_a_library_is_made_or_upgraded_leaves_it_sound(settings, statement):
    script = f"""
import os, signal, sqlite3
from rulespal.cli import main

def connect(*arguments, real=sqlite3.connect, **options):
    connection = real(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that half a change reaches the disk
    connection.set_trace_callback(lambda sql: {statement!r} in sql and os.kill(os.getpid(), 9))
    return connection

sqlite3.connect = connect
main(["games"])
"""
    options = {"env": environment(settings.data, **NO_MODEL), "capture_output": True, "text": True}
    assert subprocess.run([sys.executable, "-c", script], **options).returncode == -signal.SIGKILL
    assert "Understood" in subprocess.run([*RULESPAL, "ask", "nom-nom", ROUND], **options).stdout
    assert len(stored(settings.data / "library.db")) == 1
