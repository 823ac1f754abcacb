"""From the lines of printed pages to pieces, mending what columns and page ends broke."""

from itertools import groupby

from rulespal.importing import markers
from rulespal.importing.letters import squash
from rulespal.importing.pieces import Piece
from rulespal.importing.printed.furniture import without_furniture
from rulespal.importing.printed.lines import Line, with_markers_attached, without_overprint
from rulespal.importing.printed.page import LARGE_RANK, Page, body_size
from rulespal.importing.printed.sidebars import with_sidebars_deferred
from rulespal.importing.printed.tables import with_tables_joined
from rulespal.importing.sentences import is_closed, is_dangling, is_finished
from rulespal.importing.spelling import Spelling

_INTERRUPTIONS = 5  # pieces that may stand between the halves of a sentence
_LEAST_NAMES, _NAME_WORDS = 4, 5


def lay_out(pages: list[list[Line]]) -> list[Piece]:
    pages = without_furniture(
        [with_markers_attached(with_tables_joined(without_overprint(lines))) for lines in pages]
    )
    everything = [line for lines in pages for line in lines]
    if not everything:
        return []
    spelling, body = Spelling(line.text for line in everything), body_size(everything)
    pieces = with_sidebars_deferred(
        run for lines in pages if lines for run in Page(lines, body, spelling).runs()
    )
    _merge_near_ranks(pieces)
    return _captions_once(_rejoined(_with_lists(_with_headers(pieces)), spelling))


def _merge_near_ranks(pieces: list[Piece]) -> None:
    """Large headings of nearly the same size are equals. A printed rank is its size, negated."""
    large = [piece for piece in pieces if piece.kind == "heading" and piece.depth <= LARGE_RANK]
    top = None
    for piece in sorted(large, key=lambda piece: piece.depth):
        if top is None or piece.depth > top * 0.86:
            top = piece.depth
        piece.depth = top


def _with_headers(pieces: list[Piece]) -> list[Piece]:
    """A table's first row is its header, unless it is a pair with a figure. One row is text."""
    for is_table, group in groupby(pieces, lambda piece: bool(piece.cells)):
        first, *rest = group
        if is_table and not rest:
            first.kind, first.text, first.cells = "paragraph", " ".join(first.cells), ()
        elif is_table and (len(first.cells) > 2 or not any(c[:1].isdigit() for c in first.cells)):
            first.kind = "header"
    return pieces


def _with_lists(pieces: list[Piece]) -> list[Piece]:
    """Several bare names in a row are a list, and the last is no heading of what follows."""
    for is_name, group in groupby(pieces, _is_name):
        names = list(group)
        if is_name and len(names) >= _LEAST_NAMES:
            for name in names:
                name.kind = "item"
    return pieces


def _is_name(piece: Piece) -> bool:
    plain = piece.kind == "paragraph" and not (piece.bold or piece.text.isupper())
    short = piece.words <= _NAME_WORDS and piece.text[0].isupper() and piece.text[-1].isalpha()
    return plain and short and not markers.starts_marked(piece.text)


def _rejoined(pieces: list[Piece], spelling: Spelling) -> list[Piece]:
    """Join the halves of each sentence that a column's end, a picture or a sidebar parted."""
    whole: list[Piece] = []
    flow: list[Piece] = []
    for piece in pieces:
        if piece.kind == "paragraph" and (start := _start_of(piece, flow)):
            spelling.join(start, piece)
            continue
        whole.append(piece)
        if piece.kind != "caption":
            flow.append(piece)
    return whole


def _start_of(piece: Piece, flow: list[Piece]) -> Piece | None:
    if markers.starts_marked(piece.text):
        return None
    lower = piece.text[0].islower()
    for each in reversed(flow[-1 - _INTERRUPTIONS * lower :]):
        if each.kind != "paragraph" or is_closed(each.text):
            continue
        if is_dangling(each.text) or (lower and (each is flow[-1] or each.words > 5)):
            return each
        end, start = each.spans[-1].box, piece.spans[0].box
        next_column = start.page > end.page or (start.left > end.right and start.top < end.top)
        if next_column and each.words > 12 and is_finished(piece.text) and not piece.bold:
            return each
    return None


def _captions_once(pieces: list[Piece]) -> list[Piece]:
    """The same card or token is pictured again and again."""
    seen: set[str] = set()
    kept = []
    for piece in pieces:
        if piece.kind == "caption":
            if (wording := squash(piece.text)) in seen:
                continue
            seen.add(wording)
        kept.append(piece)
    return kept
