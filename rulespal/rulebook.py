"""The words that every part shares: a rulebook, its pieces, and a citation of one."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Literal
from urllib.parse import quote as escape

from msgspec import Struct

MAX_QUOTE_WORDS = 80
MAX_QUOTE_LETTERS = 640
LONG_BOOK_LETTERS = 100_000

PublishedKind = Literal["rules", "faq", "errata", "expansion"]
DocumentKind = Literal[PublishedKind, "house"]  # the owner's house rulings


class Block(Struct, frozen=True, omit_defaults=True):
    """A paragraph, list item or table row, as plain text and never as markup.

    A `reading` is RulesPal's own settled reading of the rule beside it.
    """

    text: str
    kind: Literal["paragraph", "item", "header", "row", "reading"] = "paragraph"
    marker: str = ""  # an item's number or letter; empty for a bullet
    depth: int = 0  # an item's nesting
    cells: tuple[str, ...] = ()  # a header's or row's cells; `text` is these, joined


class Passage(Struct, frozen=True, omit_defaults=True):
    """The unit that is looked up, cited and linked to.

    `anchor` is its lasting identity, unique in the game: the rule's id or number, or a digest
    of its text. An `open_point` states something that the rules leave undecided.
    """

    anchor: str
    blocks: tuple[Block, ...]
    title: str = ""
    number: str = ""  # the rule's own number, such as "702.19b"
    page: int | None = None
    open_point: bool = False

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)


class Section(Struct, frozen=True):
    """A heading and the passages directly under it. `id` is unique in the game; level 1 is top."""

    id: str
    title: str
    level: int
    passages: tuple[Passage, ...]
    page: int | None = None

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self.passages)


class Document(Struct, frozen=True):
    """One of a game's texts. `id` is unique in the game; `about` says where it is from."""

    id: str
    title: str
    kind: DocumentKind
    sections: tuple[Section, ...]
    about: str = ""


class Place(Struct, frozen=True):
    """A passage with the section and document that it stands in."""

    document: Document
    section: Section
    passage: Passage


class Citation(Struct, frozen=True):
    """A quote and its place. A stored reply keeps this copy, whatever becomes of the book."""

    anchor: str
    section: str
    title: str  # the section's
    page: int | None
    quote: str
    url: str
    rule: str = ""  # the passage's own title or number
    document: str = ""  # the document's title, where the game has several
    marked: str = ""  # the deciding sentence, a part of `quote`


class Rulebook(Struct, frozen=True, dict=True):
    """All of a game's documents, in reading order."""

    slug: str
    title: str
    documents: tuple[Document, ...]

    def places(self) -> Iterator[Place]:
        for document in self.documents:
            for section in document.sections:
                for passage in section.passages:
                    yield Place(document, section, passage)

    @cached_property
    def by_anchor(self) -> dict[str, Place]:
        return {place.passage.anchor: place for place in self.places()}

    @cached_property
    def is_long(self) -> bool:
        """Whether the book opens a section at a time."""
        return sum(len(place.passage.text) for place in self.places()) > LONG_BOOK_LETTERS

    def url(self, place: Place) -> str:
        query = f"?section={escape(place.section.id, safe='')}" if self.is_long else ""
        return f"/{self.slug}/rulebook{query}#{escape(place.passage.anchor, safe='')}"

    def cite(self, place: Place, quote: str = "", marked: str = "") -> Citation:
        """Cite `quote`, a piece of the passage, or else as much of the passage as fits."""
        return Citation(
            anchor=place.passage.anchor,
            section=place.section.id,
            title=place.section.title,
            page=place.passage.page,
            quote=_shorten(quote or place.passage.text),
            url=self.url(place),
            rule=place.passage.number or place.passage.title,
            document=place.document.title if len(self.documents) > 1 else "",
            marked=marked,
        )


def _shorten(text: str) -> str:
    fitting = [
        word.end()
        for word in islice(re.finditer(r"\S+", text), MAX_QUOTE_WORDS)
        if word.end() <= MAX_QUOTE_LETTERS
    ]
    return text[: fitting[-1] if fitting else MAX_QUOTE_LETTERS]
