"""The library's SQLite file: connections, write transactions and migrations."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlite_utils

from rulespal.errors import UnavailableError
from rulespal.store.failures import explained, locked

FILE_NAME = "library.db"
MIGRATIONS = Path(__file__).parent / "migrations"
BUSY_SECONDS = 10

_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",  # a commit is on the disk before its reply is sent
    "secure_delete = ON",  # a deleted message can't be read back from the file
)


def make_folder(folder: Path) -> None:
    """It will hold what players asked, which other users of the machine have no business with."""
    folder.mkdir(0o700, parents=True, exist_ok=True)


class Database:
    """The library in `folder`, created or brought up to today's format on opening.

    The format version is the number of the last migration run, kept in `PRAGMA user_version`.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._local = threading.local()
        self._writing = threading.Lock()
        try:
            make_folder(folder)
            self._migrate()
        except (OSError, sqlite3.DatabaseError) as error:
            self.close()
            cause = getattr(error, "strerror", None) or error
            message = f"The library at {self.path} cannot be opened: {cause}."
            raise UnavailableError("library_unavailable", message) from error

    @property
    def db(self) -> sqlite_utils.Database:
        """This thread's connection. A forked worker opens its own."""
        if getattr(self._local, "process", None) != os.getpid():
            connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            self._local.db = sqlite_utils.Database(connection, execute_plugins=False)
            self._local.process = os.getpid()
        db: sqlite_utils.Database = self._local.db
        return db

    @contextmanager
    def transaction(self) -> Iterator[sqlite_utils.Database]:
        """One write, all or nothing. Inside another, it is a part of that one."""
        db = self.db
        if db.conn.in_transaction:
            yield db
            return
        try:
            with self._turn_to_write(db.conn), db.conn:
                db.conn.execute("BEGIN IMMEDIATE")
                yield db
        except sqlite3.DatabaseError as error:
            if known := explained(error):
                raise known from error
            raise

    def settle(self) -> None:
        """Move recent changes from the WAL into the file itself, if nothing stands in the way."""
        with suppress(sqlite3.OperationalError):
            self.db.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Close this thread's connection; the next use opens another."""
        if db := vars(self._local).pop("db", None):
            db.close()
        self._local.process = None

    @contextmanager
    def _turn_to_write(self, connection: sqlite3.Connection) -> Iterator[None]:
        """This process's threads queue here, since at SQLite's own lock they would sleep and poll.

        The two waits together last no longer than one.
        """
        deadline = time.monotonic() + BUSY_SECONDS
        if not self._writing.acquire(timeout=BUSY_SECONDS):
            raise locked()
        try:
            connection.execute(f"PRAGMA busy_timeout = {1000 * (deadline - time.monotonic()):.0f}")
            yield
        finally:
            self._writing.release()
            connection.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS:.0f}")

    def _version(self) -> int:
        return int(self.db.execute("PRAGMA user_version").fetchone()[0])

    def _migrate(self) -> None:
        scripts = {int(path.name[:3]): path for path in sorted(MIGRATIONS.glob("*.sql"))}
        found, known = self._version(), max(scripts)
        if found > known:
            self.close()
            raise UnavailableError(
                "library_too_new",
                f"The library at {self.path} has format {found}, but this RulesPal reads only "
                f"up to {known}: upgrade RulesPal.",
            )
        self._use_wal()
        if found == known:
            return
        with self.transaction() as db:
            found = self._version()  # another process may have got here first
            for number, path in scripts.items():
                if number > found:
                    for statement in _statements(path.read_text("utf-8")):
                        db.conn.execute(statement)
                    db.conn.execute(f"PRAGMA user_version = {number}")

    def _use_wal(self) -> None:
        """SQLite does not wait for the lock that this switch needs, so wait here."""
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self.db.conn.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


def _statements(script: str) -> Iterator[str]:
    """A script's statements one by one, since `executescript` would end the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
