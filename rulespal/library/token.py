"""The owner's token."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from rulespal.errors import UnavailableError
from rulespal.settings import Settings

FILE_NAME = "token"


def owner_token(settings: Settings) -> str:
    """The setting, or else a token made once and kept in the library's folder."""
    if settings.token:
        return settings.token
    path = settings.data / FILE_NAME
    try:
        if not path.exists():
            _create(path)
        token = path.read_text("utf-8-sig", "replace").strip()
    except OSError as error:
        message = f"The owner's token cannot be read or kept: {error.strerror}."
        raise UnavailableError("token_unavailable", message) from error
    if not token:
        message = "The token file in the library's folder is empty: delete it to get a new token."
        raise UnavailableError("token_unavailable", message)
    return token


def _create(path: Path) -> None:
    """The file appears whole, for its owner's eyes only, and the first of two makers wins."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(prefix=".token", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(24) + "\n")
            file.flush()
            os.fsync(descriptor)
        with suppress(FileExistsError):
            _publish(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _publish(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except OSError:
        if not path.exists():  # a file system without links, such as a memory stick's
            draft.rename(path)
