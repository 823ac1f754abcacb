import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from rulespal.chat.answers import answer
from rulespal.errors import UnavailableError
from rulespal.lookup import loader
from rulespal.lookup.download import REVISION, ModelFile, download
from tests.lookup.books import started

CONTENT = bytes(range(256)) * 8000
FILE = ModelFile("onnx/weights.onnx", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.open.wait(10)
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.status, server.content = [], 200, CONTENT
        server.open = threading.Event()
        server.open.set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.open.set()
        server.shutdown()


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


def test_the_pinned_revision_is_fetched_once_with_progress(hub, tmp_path, capsys):
    download(tmp_path, [FILE])
    download(tmp_path, [FILE])
    assert (tmp_path / FILE.path).read_bytes() == CONTENT
    assert hub.asked == [f"/Xenova/all-MiniLM-L6-v2/resolve/{REVISION}/{FILE.path}"]
    assert capsys.readouterr().err.endswith("2 of 2 MB\n")


@pytest.mark.parametrize("served", [CONTENT[:1000], CONTENT[::-1]], ids=["cut short", "altered"])
def test_a_damaged_download_is_not_kept(hub, tmp_path, served):
    hub.content = served
    with pytest.raises(UnavailableError, match="arrived damaged"):
        download(tmp_path, [FILE])
    assert files_in(tmp_path) == []


def test_a_half_downloaded_model_mends_itself(hub, tmp_path):
    target = tmp_path / FILE.path
    target.parent.mkdir()
    target.write_bytes(CONTENT[:1000])
    abandoned = target.with_name("killed.part")
    abandoned.write_bytes(CONTENT[:1000])
    os.utime(abandoned, (0, 0))
    download(tmp_path, [FILE])
    assert target.read_bytes() == CONTENT
    assert files_in(tmp_path) == [target.name]


def test_with_no_model_to_be_had_keywords_answer_and_say_so(hub, settings):
    hub.status, hub.content = 404, b""
    library = started(settings)
    reply = answer(library.lookup, library.rulebook("nom-nom"), "Who goes first?")
    assert library.lookup.mode == "keyword"
    assert "could not be downloaded" in library.lookup.problem
    assert (reply.kind, reply.citations[0].anchor) == ("answer", "first-player")
    assert "keywords only" in reply.notice
    assert len(hub.asked) == 1


def test_a_player_does_not_wait_for_the_download(hub, library):
    hub.status, hub.content = 404, b""
    hub.open.clear()
    library.lookup.start(wait=False)
    reply = answer(library.lookup, library.rulebook("nom-nom"), "Who goes first?")
    assert "isn't ready yet" in reply.notice
    hub.open.set()
    library.lookup.start(wait=True)


def test_a_failed_download_is_tried_again_later(hub, settings, monkeypatch):
    hub.status, hub.content = 503, b""
    library = started(settings)
    monkeypatch.setattr(loader, "RETRY_SECONDS", 0)
    library.lookup.start(wait=True)
    assert len(hub.asked) == 2
