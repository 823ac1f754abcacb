"""An OpenAI-compatible endpoint on loopback that replies as a test tells it to."""

import dataclasses
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

KEY = "sk-a-key-that-must-stay-secret"


class Call(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])


def raw(status, body=b"", **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


def words(content):
    return raw(200, json.dumps({"choices": [{"message": {"content": content}}]}).encode())


def says(**fields):
    return words(json.dumps(fields))


def silence(handler):
    handler.server.closing.wait()


def drip(opening):
    """A byte at a time for ever, each soon enough for any socket's timeout."""

    def send(handler):
        handler.wfile.write(opening)
        while not handler.server.closing.wait(0.01):
            handler.wfile.write(b" ")

    return send


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fake = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fake.calls.append(Call(self.path, dict(self.headers), json.loads(body or "{}")))
        fake.arrived.release()
        with suppress(ConnectionError):
            (fake.script.pop(0) if fake.script[1:] else fake.script[0])(self)
        fake.finished.release()

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Fake(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.calls, self.script = [], [raw(500)]
        self.arrived, self.finished = threading.Semaphore(0), threading.Semaphore(0)
        self.closing = threading.Event()

    def replies(self, *script):
        """One for each call; the last is repeated."""
        self.script = list(script)

    def connected(self, settings, **changes):
        ours = {"llm_url": self.url, "llm_model": "tiny", "llm_key": KEY}
        return dataclasses.replace(settings, **ours | changes)


@contextmanager
def serving():
    with Fake() as fake:
        threading.Thread(target=fake.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield fake
        finally:
            fake.closing.set()
            fake.shutdown()
