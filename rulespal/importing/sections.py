"""Groups pieces under their headings, and divides what is too long to be one section."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from rulespal.importing import headings
from rulespal.importing.letters import title_case
from rulespal.importing.pieces import Piece, Span
from rulespal.importing.sentences import sentences
from rulespal.importing.topics import title_from, topic_starts

DEEPEST = 4
_LONG_SECTION = 900  # words
_SHORT_SECTION = 200
_TOPIC_WORDS = 110
_LONG_PARAGRAPH = 250
_FEW_SECTIONS = 8
_BACK_MATTER = re.compile("glossary|credits|index|appendix.*", re.IGNORECASE)


@dataclass
class Part:
    """A section before its text is cut into passages."""

    title: str
    rank: int
    spans: list[Span]  # where its heading is printed
    pieces: list[Piece] = field(default_factory=list)
    level: int = 1

    @property
    def page(self) -> int | None:
        return self.spans[0].box.page if self.spans else None

    @property
    def words(self) -> int:
        return sum(piece.words for piece in self.pieces)


def into_parts(pieces: list[Piece]) -> list[Part]:
    parts = [Part("", headings.TOPIC, pieces[0].spans)]
    for piece in pieces:
        if piece.kind == "heading":
            parts.append(Part(piece.text, piece.depth, piece.spans))
        else:
            parts[-1].pieces.append(piece)
    parts = _without_empty(parts)
    total = sum(part.words for part in parts)
    share = 5 if len(parts) < _FEW_SECTIONS else 3.3
    longest = min(max(int(total / share), _SHORT_SECTION), _LONG_SECTION)
    capitals = sum(_capital_leads(part) for part in parts) >= 3
    parts = [each for part in parts for each in _by_leads(part, part.words > longest, capitals)]
    parts = [each for part in parts for each in _by_topic(part, longest, total)]
    for part in parts:
        part.title = _presentable(part.title) or title_from(part.pieces[0].text)
        part.pieces.sort(key=lambda piece: piece.kind == "caption")
    _set_levels(parts)
    return parts


def _without_empty(parts: list[Part]) -> list[Part]:
    """Settle each heading that has nothing under it, not even lesser headings."""
    kept: list[Part] = []
    for part, after in zip(parts, [*parts[1:], None], strict=True):
        if after and part.title and not part.pieces and headings.BOLD <= part.rank == after.rank:
            part.rank -= 1  # plain text shows a heading over headings in no other way
        if part.pieces or (part.title and after and after.rank > part.rank):
            kept.append(part)
        elif part.title:
            kept = kept or [Part("", headings.TOPIC, part.spans)]
            kind: Literal["caption", "paragraph"] = "caption" if part.spans else "paragraph"
            kept[-1].pieces.append(Piece(part.title, kind, spans=part.spans))
    return kept


def _capital_leads(part: Part) -> int:
    leads = (headings.lead_of(piece) for piece in part.pieces if piece.kind == "paragraph")
    return sum(bool(lead and lead[1].isupper()) for lead in leads)


def _by_leads(part: Part, too_long: bool, capitals: bool) -> list[Part]:
    """Make sections of run-in headings: those in capitals, or any in a long section."""
    parts = [replace(part, pieces=[])]
    for piece in part.pieces:
        lead = headings.lead_of(piece) if piece.kind == "paragraph" and not piece.number else None
        if lead and (capitals if lead[1].isupper() else too_long and not capitals):
            parts.append(Part(lead[1], headings.RUN_IN, piece.spans))
            if not piece.text[lead.end()].islower():
                piece.drop(lead.end())
        parts[-1].pieces.append(piece)
    return [each for each in parts if each.title or each.pieces]


def _by_topic(part: Part, longest: int, total: int) -> list[Part]:
    numbered = any(piece.number for piece in part.pieces)
    if part.words <= (max(longest, total // 4) if numbered else longest):
        return [part]
    pieces = [each for piece in part.pieces for each in _unpacked(piece)]
    size = max(_TOPIC_WORDS, min(total // 12, _LONG_SECTION // 2))
    starts = topic_starts(pieces, max(part.words // size, 2))
    first, *rest = (pieces[start:end] for start, end in pairwise([0, *starts, len(pieces)]))
    # A citation shows one title, so it carries the heading's, unless that heads most of the book.
    above = f"{_presentable(part.title)}: " if part.title and part.words < total / 2 else ""
    return [
        replace(part, pieces=first),
        *(
            Part(above + title_from(each[0].text), headings.TOPIC, each[0].spans, each)
            for each in rest
        ),
    ]


def _unpacked(piece: Piece) -> list[Piece]:
    """Text pasted as one endless paragraph can only be divided between its sentences."""
    if piece.words <= _LONG_PARAGRAPH or piece.kind != "paragraph" or piece.number:
        return [piece]
    starts = [start for start, _ in sentences(piece.text)[::3]]
    return [
        Piece(
            piece.text[start:end].strip(), spans=[Span(0, box) for box in piece.boxes(start, end)]
        )
        for start, end in pairwise([*starts, len(piece.text)])
    ]


def _presentable(title: str) -> str:
    """Without a closing colon or icons, and not shouted."""
    title = " ".join(title.replace("◆", " ").split()).rstrip(": ")
    return title_case(title) if title.isupper() else title


def _set_levels(parts: list[Part]) -> None:
    top, *others = sorted(parts, key=lambda part: part.rank)
    # An early heading that outranks all the rest is the book's title, not their parent.
    titled = others and top.rank < others[0].rank and any(part is top for part in parts[:3])
    above: list[int] = []
    for part in parts:
        if _BACK_MATTER.fullmatch(part.title):
            above.clear()
        while above and above[-1] >= part.rank:
            above.pop()
        part.level = min(len(above) + 1, DEEPEST)
        if not (titled and part is top):
            above.append(part.rank)
