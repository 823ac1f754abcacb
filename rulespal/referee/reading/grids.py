"""Finds a pasted table among a message's lines, and puts each player's part of it into words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulespal.referee.reading.vocabulary import Vocabulary

_MOST_ROWS = 60
_LONGEST_HEADING = 5  # in words

_SPACE = r" +"
_CLEAR_SEPARATORS = (r"\s*\|\s*", r"\t+", r" {2,}")
_LOOSE_SEPARATORS = (r"\s*[,;]\s*", r"\s+[/-]\s+|/", _SPACE)  # prose has these too

_NUMBER = re.compile(r"[-+]?\d+")
_SHORT_ROUND = re.compile(r"\b[rg]([1-9])\b", re.IGNORECASE)
_NUMBERED_HEADING = re.compile(r"\b(?:round|game|dish|rd) ?\d\b", re.IGNORECASE)
_TOPICS = frozenset(["noun", "verb", "score", "term", "earlier", "before", "left", "top"])
_YES = frozenset(["yes", "y", "x", "✓", "✔", "✅", "true"])
_NO = frozenset(["no", "n", "none", "-", "", "❌", "false", "n/a"])


@dataclass(frozen=True)
class Grid:
    """A table, turned so that each row is about one player or thing."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    height: int  # how many lines it took

    def in_words(self) -> Iterator[str]:
        corner, *headings = self.header
        for label, *cells in self.rows:
            facts = "; ".join(map(_fact, headings, cells))
            yield f"{_subject(corner, label)}: {facts}"


def grid_at(lines: Sequence[str], start: int, vocabulary: Vocabulary) -> Grid | None:
    """The table whose header is the line at `start`, if there is one."""
    for separator in (*_CLEAR_SEPARATORS, *_LOOSE_SEPARATORS):
        header = _cells(lines[start], separator)
        if len(header) < 2 or not all(map(_is_heading, header)):
            continue
        rows = _rows(lines[start + 1 : start + 1 + _MOST_ROWS], separator, len(header))
        if not rows or (separator in _LOOSE_SEPARATORS and _could_be_prose(rows)):
            continue
        if grid := _oriented(header, rows, vocabulary):
            return grid
    return None


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip(" :") for cell in re.split(separator, line.strip("| "))]


def _is_heading(cell: str) -> bool:
    """A few words, with no number but that of "R2" or "round 2"."""
    rest = _NUMBERED_HEADING.sub("", _SHORT_ROUND.sub("", cell))
    return len(cell.split()) <= _LONGEST_HEADING and not re.search(r"\d", rest)


def _rows(lines: Sequence[str], separator: str, headings: int) -> list[list[str]]:
    """The leading lines that fit under a header, which may lack its corner."""
    rows: list[list[str]] = []
    for line in lines:
        row = _cells(line, separator)
        widths = (len(rows[0]),) if rows else (headings, headings + 1)
        if len(row) not in widths or (separator == _SPACE and not _are_numbers(line.split()[1:])):
            break
        rows.append(row)
    return rows


def _are_numbers(cells: Sequence[str]) -> bool:
    return all(map(_NUMBER.fullmatch, cells))


def _could_be_prose(rows: Sequence[Sequence[str]]) -> bool:
    return len(rows) < 2 or any(":" in cell for row in rows for cell in row)


def _oriented(header: list[str], rows: list[list[str]], vocabulary: Vocabulary) -> Grid | None:
    """The table, if the game's words run along its top or down its side."""
    height = len(rows) + 1
    if len(header) < len(rows[0]):
        header = ["", *header]
    corner, *headings = header
    if _are_topics(headings, vocabulary):
        return Grid(header, rows, height)
    labels = [row[0] for row in rows]
    if _is_a_topic(corner, vocabulary) and _are_numbers(labels):
        labels = [f"{corner} {label}" for label in labels]
    if _are_topics(labels, vocabulary) and all(_are_numbers(row[1:]) for row in rows):
        _, *columns = zip(header, *rows, strict=True)
        return Grid([corner, *labels], columns, height)
    return None


def _are_topics(headings: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Whether most of these speak of the game, as players' names don't."""
    topics = [heading for heading in headings if _is_a_topic(heading, vocabulary)]
    return 2 * len(topics) > len(headings)


def _is_a_topic(heading: str, vocabulary: Vocabulary) -> bool:
    if _SHORT_ROUND.search(heading):
        return True
    words = re.findall(r"[a-z]+", heading.lower())
    return any(vocabulary.kinds_of(word) & _TOPICS for word in words)


def _subject(corner: str, label: str) -> str:
    """What a row is about. Under "Pile", both "2" and "B" are "Pile 2"."""
    if _NUMBER.fullmatch(label):
        return f"{corner} {label}"
    if re.fullmatch("[A-Za-z]", label) and corner.lower() not in ("", "name", "player"):
        return f"{corner} {ord(label.lower()) - ord('a') + 1}"
    return label


def _fact(heading: str, cell: str) -> str:
    heading = _SHORT_ROUND.sub(r"round \1", heading).strip("?#")
    if cell.lower() in _YES:
        return heading
    if cell.lower() in _NO:
        return f"no {heading}"
    if _NUMBER.fullmatch(cell) and not re.search(r"\d", heading):
        return f"{cell} {heading}"
    return f"{heading}: {cell}"
