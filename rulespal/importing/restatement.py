"""Reads a bundled rules.md, in which each rule has a title and an id of its own.

# The game's title
Where the text is from.
## A section
### A rule {#its-anchor}
The rule.
> Our reading: how RulesPal reads it.
"""

import re
from dataclasses import dataclass, field

from rulespal.errors import BadInputError
from rulespal.importing.markdown import read_markdown
from rulespal.importing.names import Names
from rulespal.importing.pieces import Piece
from rulespal.rulebook import Document, Passage, Section

_RULE_TITLE = re.compile(r"(.*?) ?\{#([a-z0-9]+(?:-[a-z0-9]+)*)\}")


@dataclass
class _Part:
    """A heading, the text under it, and the parts under that."""

    title: str
    text: list[Piece] = field(default_factory=list)
    parts: list["_Part"] = field(default_factory=list)


def is_restatement(markdown: str) -> bool:
    return bool(re.search(r"^### .*\{#[^}]+\}\s*$", markdown, re.MULTILINE))


def read_restatement(markdown: str, id: str) -> Document:
    book = _parts(markdown)
    rules = [[_passage(rule) for rule in section.parts] for section in book.parts]
    anchors = [passage.anchor for passages in rules for passage in passages]
    if twice := next((anchor for anchor in anchors if anchors.count(anchor) > 1), None):
        raise _malformed(f"the id {twice} is used twice")
    if loose := next((section for section in book.parts if section.text), None):
        raise _malformed(f"the text under “{loose.title}” belongs to no rule")
    names = Names(anchors)
    sections = tuple(
        Section(names.for_section(section.title), section.title, 1, tuple(passages))
        for section, passages in zip(book.parts, rules, strict=True)
    )
    return Document(id, book.title, "rules", sections, "\n".join(p.text for p in book.text))


def _parts(markdown: str) -> _Part:
    path = [_Part("")]
    for piece in read_markdown(markdown):
        if piece.soft and path[-1].text:
            path[-1].text[-1].extend(piece)
        elif piece.kind != "heading":
            path[-1].text.append(piece)
        elif piece.depth > min(len(path), 3):
            raise _malformed(f"the heading “{piece.text}” is nested too deep")
        else:
            path[piece.depth :] = [_Part(piece.text)]
            path[-2].parts.append(path[-1])
    if len(path[0].parts) != 1:
        raise _malformed("it needs exactly one # title")
    return path[0].parts[0]


def _passage(rule: _Part) -> Passage:
    heading = _RULE_TITLE.fullmatch(rule.title)
    if not heading or not rule.text:
        raise _malformed(f"the rule “{rule.title}” needs a {{#lower-case-id}} and some text")
    blocks = tuple(piece.block(quotes_are_readings=True) for piece in rule.text)
    return Passage(heading[2], blocks, heading[1], open_point=heading[2].startswith("open-"))


def _malformed(cause: str) -> BadInputError:
    return BadInputError("bad_rulebook", f"rules.md cannot be read: {cause}.")
