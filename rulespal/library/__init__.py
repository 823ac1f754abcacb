"""The owner's shelf of games, and the verbs that change it."""

from rulespal.library.covers import Picture
from rulespal.library.export import as_json, as_markdown
from rulespal.library.library import Entry, Library

__all__ = ["Entry", "Library", "Picture", "as_json", "as_markdown"]
