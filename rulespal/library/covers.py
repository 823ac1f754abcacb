"""The cover that we draw for a game that has no picture."""

import hashlib
import textwrap
from html import escape
from typing import NamedTuple

# Each is a background, and a lighter tone of it for the die.
_COLOURS = (
    ("#1f4e5f", "#2f6f85"),
    ("#7a2e3b", "#a04555"),
    ("#2f5233", "#47754d"),
    ("#4b3a78", "#6a56a1"),
    ("#8a4416", "#b3622a"),
    ("#27406e", "#3e5f9b"),
)
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))


class Picture(NamedTuple):
    content: bytes
    media_type: str


def draw_cover(slug: str, title: str) -> Picture:
    """The title under a die, whose colour, tilt and face come from the slug."""
    seed = hashlib.sha256(slug.encode()).digest()
    background, tone = _COLOURS[seed[0] % len(_COLOURS)]
    face = seed[1] % 6 + 1
    pips = "".join(
        f'<circle cx="{x * 34}" cy="{y * 34}" r="12" fill="#fff8ec"/>'
        for x, y in _CORNERS[: face // 2 * 2] + ((0, 0),) * (face % 2)
    )
    lines = textwrap.wrap(title, 16, max_lines=3, placeholder="…")
    size = min(52, 540 // max(map(len, lines), default=1))
    words = "".join(
        f'<text x="200" y="{305 + (row - (len(lines) - 1) / 2) * size * 1.12:.0f}">'
        f"{escape(line)}</text>"
        for row, line in enumerate(lines)
    )
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400">'
        f'<rect width="400" height="400" fill="{background}"/>'
        f'<g transform="translate(200 135) rotate({seed[2] % 41 - 20})">'
        f'<rect x="-68" y="-68" width="136" height="136" rx="26" fill="{tone}"/>{pips}</g>'
        f'<g fill="#fff8ec" font-family="Georgia, serif" font-weight="bold" font-size="{size}" '
        f'text-anchor="middle">{words}</g></svg>'
    )
    return Picture(svg.encode(), "image/svg+xml")
