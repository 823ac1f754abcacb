"""A library as one file, and back again. Both are safe while it is being served."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rulespal.errors import BadInputError, ConflictError, NotFoundError, UnavailableError
from rulespal.store.database import BUSY_SECONDS, FILE_NAME, Database, make_folder
from rulespal.store.failures import explained, locked

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def existing(folder: Path) -> Path:
    """The library's file, for commands that must not make an empty one in a mistyped folder."""
    if not (folder / FILE_NAME).is_file():
        raise NotFoundError("no_library", f"There is no library in {folder}. Check RULESPAL_DATA.")
    return folder / FILE_NAME


def dated(name: str) -> str:
    return f"{name}-{time.strftime('%Y%m%d-%H%M%S')}.db"


def back_up(folder: Path, target: Path) -> None:
    """Write the library as it stands at one moment. The file appears whole, or not at all."""
    source = existing(folder)
    if target.exists():
        raise ConflictError("file_exists", f"{target} exists already. Give another name.")
    if not target.parent.is_dir():
        raise NotFoundError("no_folder", f"There is no folder {target.parent}.")
    with _scratch(target.parent) as scratch:
        draft = scratch / FILE_NAME
        draft.touch(0o600)
        with closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as library:
            library.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(draft)])
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def restore(backup: Path, folder: Path, *, replace: bool) -> Path | None:
    """Make a backup the library in `folder`, and say where the library before it was kept."""
    path = folder / FILE_NAME
    if not backup.is_file():
        raise NotFoundError("no_backup", f"There is no file {backup}.")
    if path.exists() and not replace:
        message = f"{folder} has a library already. Give --replace to set that one aside."
        raise ConflictError("library_exists", message)
    make_folder(folder)
    with _scratch(folder) as scratch, closing(_opened(backup, scratch)) as restored:
        kept = _set_aside(folder) if path.exists() else None
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as library:
            restored.db.conn.backup(library, progress=_give_up_if_locked)
    return kept


def damage(connection: sqlite3.Connection) -> str:
    """The first thing that SQLite finds wrong with a file, or nothing."""
    try:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            return str(verdict).splitlines()[-1]
        orphan = connection.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in _DAMAGE:
            raise
        return str(error)
    return f"a row of {orphan[0]} refers to one that is gone" if orphan else ""


def _opened(backup: Path, scratch: Path) -> Database:
    """A copy of the backup, checked and brought up to today's format."""
    shutil.copyfile(backup, scratch / FILE_NAME)
    with closing(sqlite3.connect(scratch / FILE_NAME)) as copy:
        if fault := damage(copy):
            raise BadInputError("bad_backup", f"{backup} is not a sound backup: {fault}.")
        names = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
    if not names >= {"games", "documents", "originals"}:
        raise BadInputError("bad_backup", f"{backup} is not a backup of a RulesPal library.")
    try:
        return Database(scratch)
    except UnavailableError as error:
        message = error.message.replace(str(scratch / FILE_NAME), str(backup))
        raise UnavailableError(error.code, message) from error


def _set_aside(folder: Path) -> Path:
    kept = folder / dated("replaced")
    try:
        back_up(folder, kept)
    except UnavailableError as error:
        if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
            raise
        for suffix in ("-wal", "-shm", ""):  # SQLite can't copy it, so it is kept as it is
            if (part := folder / f"{FILE_NAME}{suffix}").exists():
                part.rename(f"{kept}{suffix}")
    return kept


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """Python would try again for ever."""
    if status == sqlite3.SQLITE_BUSY:
        raise locked()


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """A private folder on the same disk, in which the disk's failures get their plain words."""
    try:
        with tempfile.TemporaryDirectory(prefix=".rulespal-", dir=folder) as name:
            yield Path(name)
    except (OSError, sqlite3.DatabaseError) as error:
        if known := explained(error):
            raise known from error
        raise
