"""Groups pieces under their headings, and divides what is too long to be one section."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from rulespal.importing import headings, markers
from rulespal.importing.letters import title_case
from rulespal.importing.pieces import Piece, Span
from rulespal.importing.sentences import sentences
from rulespal.importing.topics import title_from, topic_starts

DEEPEST = 4
_LONG_SECTION = 900  # words
_SHORT_SECTION = 220
_TOPIC_WORDS = 110
_LONG_PARAGRAPH = 250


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
    longest = min(max(total // 4, _SHORT_SECTION), _LONG_SECTION)
    capitals = sum(_capital_leads(part) for part in parts) >= 3
    parts = [each for part in parts for each in _by_leads(part, part.words > longest, capitals)]
    parts = [each for part in parts for each in _by_topic(part, longest, total)]
    for part in parts:
        part.title = _presentable(part.title) or title_from(part.pieces[0].text)
        part.pieces.sort(key=lambda piece: piece.kind == "caption")
    _set_levels(parts)
    return parts


def _without_empty(parts: list[Part]) -> list[Part]:
    """A heading with nothing under it, not even lesser headings, is only a line of text."""
    kept: list[Part] = []
    for part, after in zip(parts, [*parts[1:], None], strict=True):
        if part.pieces or (part.title and after and after.rank > part.rank):
            kept.append(part)
        elif (
            part.title
            and after
            and not markers.starts_marked(after.title)
            and _is_overline(part, after)
        ):
            after.title = f"{part.title}: {after.title}"
        elif part.title:
            if not kept:
                kept.append(Part("", headings.TOPIC, part.spans))
            kept[-1].pieces.append(
                Piece(part.title, "caption" if part.page else "paragraph", spans=part.spans)
            )
    return kept


def _is_overline(part: Part, after: Part) -> bool:
    return part.rank == after.rank and bool(after.pieces) and len(part.title + after.title) < 70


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
    return [
        replace(part, pieces=first),
        *(Part("", headings.TOPIC, each[0].spans, each) for each in rest),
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
    above: list[int] = []
    # A first heading that outranks all the rest is the book's title, not their parent.
    titled = next(
        (
            n
            for n, part in enumerate(parts[:3])
            if all(part.rank < other.rank for other in parts if other is not part)
        ),
        None,
    )
    for position, part in enumerate(parts):
        while above and above[-1] >= part.rank:
            above.pop()
        part.level = min(len(above) + 1, DEEPEST)
        if position != titled:
            above.append(part.rank)
