"""The owner's shelf of games, and the verbs that change it."""

from rulespal.library.covers import Picture
from rulespal.library.export import as_json, as_markdown
from rulespal.library.library import Imported, Library, Shelved
from rulespal.library.shelf import Entry
from rulespal.library.uploads import Upload, into_books

__all__ = [
    "Entry",
    "Imported",
    "Library",
    "Picture",
    "Shelved",
    "Upload",
    "as_json",
    "as_markdown",
    "into_books",
]
