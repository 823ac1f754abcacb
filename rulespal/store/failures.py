"""Failures of the disk and of SQLite's locks, in words that say what to do."""

import errno
import sqlite3

from rulespal.errors import UnavailableError

_FULL = "The disk is full, so nothing was saved. It will work again once there is room."
_LOCKED = "Another program has the library locked, so nothing was saved. Try again in a moment."
_DAMAGED = "The library's file is damaged. Its owner can restore it from a backup."
_UNREADABLE = "The library's disk cannot be read or written. It may be full."
_MESSAGES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_PROTOCOL: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_IOERR: _UNREADABLE,
    sqlite3.SQLITE_CANTOPEN: _UNREADABLE,
    sqlite3.SQLITE_READONLY: "The library is read-only, so nothing was saved.",
}


def locked() -> UnavailableError:
    return UnavailableError("library_unavailable", _LOCKED)


def explained(error: sqlite3.Error | OSError) -> UnavailableError | None:
    """None where the fault is in our own code."""
    if isinstance(error, OSError):
        message = _FULL if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    else:
        message = _MESSAGES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return UnavailableError("library_unavailable", message) if message else None
