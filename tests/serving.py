"""RulesPal as a process of its own on loopback, for the tests and the benchmarks."""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent
TOKEN = "the-owners-token"
OWNER = {"Authorization": f"Bearer {TOKEN}"}
NO_MODEL = {"RULESPAL_MODEL": "none"}  # so that nothing is downloaded
PATIENCE_SECONDS = 60

RULESPAL = [sys.executable, "-c", "from rulespal.cli import main; main()"]
GUNICORN = [
    *[sys.executable, "-m", "gunicorn", "--bind", "127.0.0.1:{port}"],
    *["--workers", "2", "--threads", "8", "--forwarded-allow-ips", "", "--no-control-socket"],
]
COMMANDS = {
    "waitress": [*RULESPAL, "serve", "--port", "{port}"],
    "gunicorn": [*GUNICORN, "wsgi:app"],
}


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self._log = process, port, log

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)

    def request(self, method, path, body=None, headers=OWNER, connection=None):
        """The status and the JSON of the response."""
        if connection is None:
            with closing(self.connect()) as connection:
                return self.request(method, path, body, headers, connection)
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read())

    def ask(self, message, table=None, game="nom-nom", **options):
        body = json.dumps({"message": message, "table": table}).encode()
        return self.request("POST", f"/api/v1/games/{game}/chat", body, **options)

    def wait_until(self, is_ready):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(ConnectionError):
                if is_ready(self.request("GET", "/healthz")[1]):
                    return
            time.sleep(0.01)
        raise RuntimeError(f"The server did not get ready:\n{self.log}")

    @property
    def log(self):
        return self._log.read_text("utf-8")

    @property
    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            for each in self.family:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        self.process.wait()


def environment(data, **variables):
    """With none of the developer's own settings but where the model is kept."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("RULESPAL_") or name == "RULESPAL_CACHE"
    }
    return kept | {"RULESPAL_DATA": str(data), "RULESPAL_TOKEN": TOKEN} | variables


@contextmanager
def serving(command, data, **variables):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            [word.replace("{port}", str(port)) for word in command],
            env=environment(data, **variables),
            cwd=ROOT,
            stdout=log,
            stderr=log,
        )
        server = Server(process, port, Path(log.name))
        try:
            server.wait_until(bool)
            yield server
        finally:
            if process.poll() is None:
                server.kill()
