"""The one outliner: from any reader's pieces to sections of anchored passages."""

import hashlib

from msgspec.structs import replace

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing.headings import could_be_title, mark_up
from rulespal.importing.jobs import Book
from rulespal.importing.letters import squash
from rulespal.importing.limits import MAX_LETTERS
from rulespal.importing.names import Names
from rulespal.importing.passages import cut_passages
from rulespal.importing.pieces import Piece
from rulespal.importing.sections import into_parts
from rulespal.importing.tidy import tidy
from rulespal.rulebook import Passage, Section


def outline(pieces: list[Piece]) -> Book:
    if sum(len(piece.text) for piece in pieces) > MAX_LETTERS:
        message = f"The text is over the limit of {MAX_LETTERS:,} characters."
        raise TooLargeError("file_too_large", message)
    pieces = mark_up(tidy(pieces))
    if not pieces:
        raise BadInputError("empty_file", "The file has no text.")
    heading = pieces[0].text if could_be_title(pieces[0].text) else ""
    names = Names()
    sections, marks = [], {}
    for part in into_parts(pieces):
        passages = []
        for passage, boxes in cut_passages(part.pieces):
            passages.append(replace(passage, anchor=names.claim(_anchor(passage))))
            if boxes:
                marks[passages[-1].anchor] = boxes
        id = names.for_section(part.title)
        sections.append(Section(id, part.title, part.level, tuple(passages), part.page))
    return Book(tuple(sections), marks, heading)


def _anchor(passage: Passage) -> str:
    """A rule's number, which has a full stop as no section's id does, or a digest of its text."""
    return passage.number or "p" + hashlib.sha256(squash(passage.text).encode()).hexdigest()[:8]
