"""Read the notes.toml that comes with a bundled game."""

from pathlib import Path

import msgspec

from rulespal.errors import BadInputError
from rulespal.store.notes import Note


class _Silent(msgspec.Struct, forbid_unknown_fields=True):
    topic: str
    asked_as: list[str]


class _NotesFile(msgspec.Struct, forbid_unknown_fields=True):
    samples: list[str] = []
    asked_as: dict[str, list[str]] = {}
    glossary: dict[str, list[str]] = {}
    silent: list[_Silent] = []


def read_notes(path: Path) -> list[Note]:
    try:
        file = msgspec.toml.decode(path.read_bytes(), type=_NotesFile)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInputError("bad_notes", f"{path} cannot be read: {error}.") from error
    return [
        *(Note("bundled", "sample", "", text) for text in file.samples),
        *(
            Note("bundled", "asked_as", anchor, text)
            for anchor, texts in file.asked_as.items()
            for text in texts
        ),
        *(
            Note("bundled", "glossary", term, text)
            for term, texts in file.glossary.items()
            for text in texts
        ),
        *(
            Note("bundled", "silent", silent.topic, text)
            for silent in file.silent
            for text in silent.asked_as
        ),
    ]
