"""What is asked of the reader's process, and what it answers."""

from msgspec import Struct

from rulespal.importing.formats import File, Format
from rulespal.importing.pieces import Box
from rulespal.rulebook import Section

COVER_PIXELS = 300_000
REFUSED = 65  # the exit status that says the answer is a Refusal


class Read(Struct, frozen=True, tag=True):
    """Make a book of one file, or of photos of its pages."""

    files: tuple[File, ...]


class Draw(Struct, frozen=True, tag=True):
    """Make a JPEG, of about so many pixels, of a page of a PDF or of a set of photos."""

    files: tuple[File, ...]
    page: int
    pixels: int


class Book(Struct, frozen=True):
    sections: tuple[Section, ...]
    marks: dict[str, list[Box]]  # each passage's printed lines, by its anchor
    heading: str  # the line that the text opens with, if it may be a title
    format: Format = "text"
    notice: str = ""  # names any page that gave no text
    cover: bytes = b""  # a JPEG of the first page


class Drawn(Struct, frozen=True):
    jpeg: bytes


class Refusal(Struct, frozen=True):
    code: str
    message: str
    too_large: bool
