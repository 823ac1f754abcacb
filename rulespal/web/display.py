"""Template filters: small steps from stored values to what a page shows."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from rulespal.rulebook import Block, Citation

# The colours that the style sheet can paint, and other names for them.
_PAINTS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "grey", "black")
_SHADES = {"gray": "grey", "silver": "grey", "violet": "purple", "gold": "yellow", "teal": "green"}


def paint(colour: str) -> str:
    """The class for a colour's name; none for a name that we can't paint."""
    name = _SHADES.get(colour.casefold(), colour.casefold())
    return name if name in _PAINTS else ""


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def spaced(name: str) -> str:
    """A type's name in words: "PowerUse" is "Power use"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).capitalize()


def minus(total: int) -> str:
    return str(total).replace("-", "−")


def woven(text: str, citations: Iterable[Citation]) -> Iterator[str | Citation]:
    """A reply's lines and its quotes, each quote once: where the text has it, or else after."""
    unplaced = []
    for citation in citations:
        before, found, after = text.partition(citation.quote)
        if found:
            yield from _lines(before)
            yield citation
            text = after
        else:
            unplaced.append(citation)
    yield from _lines(text)
    yield from unplaced


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def shapes(blocks: Iterable[Block]) -> Iterator[tuple[str, list[Block]]]:
    """Neighbouring blocks that make one list, one table, or a run of paragraphs."""
    for kind, run in groupby(blocks, lambda block: "row" if block.kind == "header" else block.kind):
        yield kind, list(run)


def highlight(text: str, part: str) -> Markup:
    if not part or part not in text or part == text:
        return Markup.escape(text)
    return Markup("{}<mark>{}</mark>{}").format(*text.partition(part))


def only_here(address: str) -> bool:
    """Whether an address leads to the machine that opens it, and so is no use to a phone."""
    host = urlsplit(address).hostname or ""
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")


def qr_code(address: str) -> Markup:
    code = segno.make(address, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (paint, signed, spaced, minus, woven, shapes, highlight, only_here, qr_code)
}
