"""The owner's token."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rulespal.errors import ConflictError, UnavailableError
from rulespal.settings import Settings
from rulespal.store.database import make_folder

FILE_NAME = "token"


def owner_token(settings: Settings) -> str:
    """The setting, or else a token made once and kept in the library's folder."""
    if settings.token:
        return settings.token
    path = settings.data / FILE_NAME
    try:
        if not path.exists():
            with _draft(path.parent) as draft, suppress(FileExistsError):
                _publish(draft, path)  # of two makers, the first wins
        token = path.read_text("utf-8-sig", "replace").strip()
    except OSError as error:
        message = f"The owner's token cannot be read or kept: {error.strerror}."
        raise UnavailableError("token_unavailable", message) from error
    if not token:
        message = "The token file in the library's folder is empty: delete it to get a new token."
        raise UnavailableError("token_unavailable", message)
    return token


def replace_token(settings: Settings) -> None:
    """A running server takes the new one from its next request."""
    if settings.token:
        message = "The token comes from RULESPAL_TOKEN: change that, and restart RulesPal."
        raise ConflictError("token_is_set", message)
    with _draft(settings.data) as draft:
        draft.replace(settings.data / FILE_NAME)


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """A new token, whole on disk and for its owner's eyes only, to be given its name."""
    make_folder(folder)
    descriptor, name = tempfile.mkstemp(prefix=".token", dir=folder)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(24) + "\n")
            file.flush()
            os.fsync(descriptor)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _publish(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except OSError:
        if not path.exists():  # a file system without links, such as a memory stick's
            draft.rename(path)
