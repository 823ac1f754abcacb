"""Divides a long stretch without headings where its topic changes."""

import math
import re
from collections import Counter

from rulespal.importing.pieces import Piece
from rulespal.importing.sentences import is_dangling, leans_back

_LEAST_WORDS = 25
_CLAUSE_END = re.compile(
    r"[,.:;!?(](?: |$|\w)| [-–—] | (?:is|are|and|or|then|which|with|if|when|by|so|but|until) "
)
_OPENER = re.compile(r"(?:And |But )?(?:finally|next|then|now|however|also),? (?=\w)", re.I)
_CONTINUING = re.compile(r"(?:if|when|whoever|once)\b|(?:\S+ ){1,4}(?:also|too|again)\b", re.I)


def topic_starts(pieces: list[Piece], parts: int) -> list[int]:
    """Where to cut `pieces` into at most `parts`: at the weakest links, and evenly."""
    bags = [
        Counter(word[:5] for word in re.findall(r"[^\W\d]{3,}", p.text.lower())) for p in pieces
    ]
    spread = Counter(word for bag in bags for word in bag)
    weights = {word: math.log(len(bags) / count) for word, count in spread.items()}
    links = {
        position: _link(bags, weights, position) + _leaning(pieces[position])
        for position in range(1, len(pieces))
        if _may_open(pieces[position]) and not pieces[position - 1].text.endswith(":")
    }
    offsets = [0]
    for piece in pieces:
        offsets.append(offsets[-1] + piece.words)
    stretches = [(0, len(pieces))]
    starts: list[int] = []
    while stretches and len(starts) < parts - 1:
        start, end = max(stretches, key=lambda each: offsets[each[1]] - offsets[each[0]])
        stretches.remove((start, end))
        least = max(_LEAST_WORDS, (offsets[end] - offsets[start]) // 8)
        cuts = [
            cut
            for cut in range(start + 1, end)
            if cut in links and offsets[start] + least <= offsets[cut] <= offsets[end] - least
        ]
        if cuts:
            starts.append(cut := min(cuts, key=links.__getitem__))
            stretches += [(start, cut), (cut, end)]
    return sorted(starts)


def _may_open(piece: Piece) -> bool:
    """A paragraph may, and so may a bullet that is as long as one."""
    long_bullet = piece.kind == "item" and not (piece.depth or piece.marker) and piece.words > 20
    return piece.kind == "paragraph" or long_bullet


def _link(bags: list[Counter[str]], weights: dict[str, float], position: int) -> float:
    """The cosine between the two paragraphs before a place and the two after it."""
    before, after = (
        {word: count * weights[word] for word, count in sum(side, Counter[str]()).items()}
        for side in (bags[max(position - 2, 0) : position], bags[position : position + 2])
    )
    shared = sum(weight * after.get(word, 0) for word, weight in before.items())
    return shared / (math.hypot(*before.values()) * math.hypot(*after.values()) or 1)


def _leaning(piece: Piece) -> float:
    return 0.3 if leans_back(piece.text) or _CONTINUING.match(piece.text) else 0


def title_from(text: str) -> str:
    """A text's opening words, up to the end of their clause."""
    if opener := _OPENER.match(text):
        text = text[opener.end()].upper() + text[opener.end() + 1 :]
    ends = (found.start() for found in _CLAUSE_END.finditer(text[:200]))
    end = next((end for end in ends if text.count(" ", 0, end) >= 2), 200)
    if named := re.match(r"([^,.]{3,40}?)(?::| [-–—]) ", text):
        end = min(end, named.end(1))
    words = text[:end].split()
    if len(words) <= 9:
        return " ".join(words)[:80].rstrip(".:")
    title = " ".join(words[:7])
    while is_dangling(title) and " " in title:
        title = title.rpartition(" ")[0]
    return title[:80] + "…"
