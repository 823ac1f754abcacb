"""The API's bodies that are built as plain dictionaries or sent as forms, for its description.

A test holds the real responses to these.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rulespal.chat.lessons import Lesson
from rulespal.chat.questions import OpenQuestion
from rulespal.rulebook import DocumentKind, PublishedKind

File = Annotated[str, Meta(extra_json_schema={"contentMediaType": "application/octet-stream"})]


class Cause(Struct):
    code: str
    message: str


class Failure(Struct):
    """`code` is for programs, and `message` is fit to show."""

    error: Cause


class Health(Struct):
    status: Literal["ok"]
    lookup: Literal["semantic", "keyword"]


class Game(Struct):
    slug: str
    title: str
    referee: bool


class Games(Struct):
    games: list[Game]


class Document(Struct):
    id: str
    title: str
    kind: DocumentKind


class Section(Struct):
    id: str
    title: str
    level: int
    text: str
    page: int | None
    document: str


class Rulebook(Struct):
    """Sections are flat, in reading order, and each has only its own text."""

    title: str
    documents: list[Document]
    sections: list[Section]


class Source(Struct):
    """One file, photos of a book's pages, or pasted text."""

    file: list[File] = []
    text: str = ""


class NewGame(Source):
    """Several files give a game each."""

    slug: str = ""
    title: str = ""


class NewDocument(Source, kw_only=True):
    kind: PublishedKind
    title: str = ""


class Cover(Struct):
    file: File


class Imported(Game):
    """`notice` names any page that gave no text."""

    document: str
    notice: str


class Result(Struct):
    file: str
    status: Literal["added", "present", "refused"]
    slug: str
    message: str


class Results(Struct):
    """For several files, a line at a time as each is read."""

    results: list[Result]


class Questions(Struct):
    questions: list[OpenQuestion]
    more: bool


class Lessons(Struct):
    lessons: list[Lesson]
