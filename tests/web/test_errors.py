import errno
import sqlite3
from contextlib import closing

import pytest

from rulespal.store import database

CHAT = "/api/v1/games/nom-nom/chat"
ROUND = {"message": "I called with 6, Ann has 6, Bo has 9, points? " + "Thanks! " * 400}


def assert_unavailable(response, cause):
    assert (response.status_code, response.json["error"]["code"]) == (503, "library_unavailable")
    assert cause in response.json["error"]["message"]
    assert response.headers["Retry-After"]


def test_a_full_disk_is_named_and_service_resumes(client, library):
    db = library.database.db
    db.execute("VACUUM")
    db.execute("PRAGMA max_page_count = 1")  # which SQLite takes as: no more than it has
    assert_unavailable(client.post(CHAT, json=ROUND), "disk is full")
    assert db["tables"].count == 0
    db.execute("PRAGMA max_page_count = 1000000")
    assert client.post(CHAT, json=ROUND).status_code == 200


def test_a_locked_library_is_named_and_can_still_be_read(client, library, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(library.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert_unavailable(client.post(CHAT, json=ROUND), "locked")
        assert client.get("/nom-nom/rulebook").status_code == 200
    assert client.post(CHAT, json=ROUND).status_code == 200


def test_a_damaged_library_is_named(client, library):
    library.database.close()
    library.database.path.write_bytes(b"damage" * 1000)
    assert_unavailable(client.get("/api/v1/games"), "damaged")


@pytest.mark.parametrize(("number", "status"), [(errno.ENOSPC, 503), (errno.EBADF, 500)])
def test_only_the_disks_failures_are_put_down_to_it(client_with, monkeypatch, number, status):
    def fail():
        raise OSError(number, "")

    monkeypatch.setattr("tempfile.TemporaryFile", fail)
    owner = {"Authorization": "Bearer the-owners-token"}
    response = client_with().post("/api/v1/games", data={"text": "Sail."}, headers=owner)
    assert (response.status_code, list(response.json)) == (status, ["error"])
