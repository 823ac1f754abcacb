"""The files that an owner gives for one document, and how a shelf of them is sorted into books."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from rulespal.errors import BadInputError
from rulespal.importing.formats import File, check_size, is_photo
from rulespal.importing.limits import MAX_FILE_BYTES
from rulespal.library.naming import file_label


class Upload(NamedTuple):
    """A file that is not read until its turn comes. `read` gives its first so many bytes."""

    name: str
    read: Callable[[int], bytes]
    folder: Path = Path()

    @classmethod
    def of_path(cls, path: Path) -> "Upload":
        if path.exists() and not path.is_file():  # a pipe can be read only once
            return cls.of_bytes(path.name, _read_path(path, MAX_FILE_BYTES + 1))
        return cls(file_label(path.name), partial(_read_path, path), path.absolute().parent)

    @classmethod
    def of_stream(cls, name: str, stream: IO[bytes]) -> "Upload":
        def read(size: int) -> bytes:
            stream.seek(0)
            return stream.read(size)

        return cls(file_label(name), read)

    @classmethod
    def of_bytes(cls, name: str, content: bytes) -> "Upload":
        return cls(file_label(name), lambda size: content[:size])


def _read_path(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadInputError(
            "unreadable_file", f"{path} cannot be read: {error.strerror}."
        ) from error


def uploads_in(paths: Iterable[Path]) -> Iterator[Upload]:
    """Files, and the files within folders, but for hidden ones and a saved web page's assets."""
    for path in paths:
        if not path.is_dir():
            yield Upload.of_path(path)
            continue
        yield from uploads_in(
            child
            for child in sorted(path.iterdir())
            if not child.name.startswith((".", "~$"))
            and (
                child.is_file()
                or (child.is_dir() and not child.is_symlink() and not child.name.endswith("_files"))
            )
        )


def into_books(uploads: Iterable[Upload]) -> list[list[Upload]]:
    """A book for each file, except that the photos from one folder are the pages of one."""
    books: list[list[Upload]] = []
    albums: dict[Path, list[Upload]] = {}
    for upload in uploads:
        if not _is_photo(upload):
            books.append([upload])
        elif upload.folder in albums:
            albums[upload.folder].append(upload)
        else:
            books.append(albums.setdefault(upload.folder, [upload]))
    return books


def _is_photo(upload: Upload) -> bool:
    try:
        return is_photo(upload.read(16))
    except BadInputError:
        return False  # reported when its turn comes


def load(uploads: Sequence[Upload]) -> list[File]:
    """One document's files in page order, or the reason why they cannot be one."""
    if not uploads:
        raise BadInputError("no_file", "No file was given.")
    files, size = [], 0
    for upload in sorted(uploads, key=_natural_order):
        content = upload.read(MAX_FILE_BYTES + 1)
        check_size(size := size + len(content))
        if len(uploads) > 1 and not is_photo(content):
            raise BadInputError("several_files", "A document is one file, or photos of its pages.")
        files.append(File(upload.name, content))
    return files


def _natural_order(upload: Upload) -> str:
    """So that page 2 comes before page 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), upload.name.casefold())


def digest_of(files: Sequence[File]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.content)
    return digest.hexdigest()
