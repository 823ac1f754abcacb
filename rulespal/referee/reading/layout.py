"""Turns pasted tables, lists and chat logs into plain lines of the form "Name: what they have"."""

import re
import unicodedata
from collections.abc import Sequence

from rulespal.referee.reading.vocabulary import Vocabulary

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?"
_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{2,4})?,? "
_STAMP = re.compile(
    rf"(?:[—-] )?(?:(?:today|yesterday) at )?[\[(]?(?:{_DATE})?{_CLOCK}(?:, {_DATE}?)?[\])]?(?: -)?",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-*•·–>]+ +|\(?\d{1,2}[.)] +)")
_LETTERED = re.compile(r"^[A-H](?:[:.)]| \|) +")
_QUOTED = re.compile(r"(?<=\S )(\w+): ([\"“])")
_COUNTED = re.compile(r"(?:card |play |move )?(\d)(?:: | (?=[A-Z][a-z]+ .*\d))", re.ASCII)
_TIGHT_BULLET = re.compile(r"^[-*•]")
_RULE = re.compile(r"^[-=_|+: ]{3,}$")
_PERIOD = re.compile(r"\b[rg]([1-9])\b", re.IGNORECASE)
_PERIOD_LABEL = re.compile(r"\b(?:[rg]([1-9])(?= ?[:=]))", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?\d+")
_SEPARATORS = (r"\s*\|\s*", r"\t+", r" {2,}", r"\s*[,;]\s*", r"\s+[/-]\s+|/", r" +")
_YES = frozenset(["yes", "y", "x", "✓", "✔", "✅", "true"])
_NO = frozenset(["no", "n", "none", "-", "", "❌", "false", "n/a"])


def plain_lines(text: str, vocabulary: Vocabulary) -> list[str]:
    text = vocabulary.shorthand(text)
    text = unicodedata.normalize("NFKC", text.replace("…", ". "))
    text = text.translate({0x2019: "'", 0x2018: "'", 0x2212: "-", 0x2013: "-", 0x2014: " - "})
    text = _QUOTED.sub(r", \1 says \2", text)
    lines = [_STAMP.sub("", line).strip() for line in text.splitlines()]
    lines = [line for line in lines if line and not _RULE.match(line)]
    if len(lines) > 1:
        lines = [_BULLET.sub("", line) for line in lines]
        lines = _join_short_items(_without_counting(lines))
    if lines and re.search(r"\bmy\b|\w's\b", lines[0], re.IGNORECASE):
        lines = [_LETTERED.sub("", line) for line in lines]
    if sum(bool(_TIGHT_BULLET.match(line)) for line in lines) > 1:
        lines = [_TIGHT_BULLET.sub("", line) for line in lines]
    plain: list[str] = []
    start = 0
    while start < len(lines):
        used, rows = _table(lines, start, vocabulary)
        plain += rows or [_PERIOD_LABEL.sub(r"round \1", lines[start])]
        start += used or 1
    return plain


def _without_counting(lines: list[str]) -> list[str]:
    """Drop the 1, 2, 3 from lines that are numbered with no stop, or as "card 1:"."""
    found = [_COUNTED.match(line) for line in lines]
    numbers = [int(each[1]) for each in found if each]
    if len(numbers) < 3 or numbers != list(range(1, len(numbers) + 1)):
        return lines
    return [line[each.end() :] if each else line for line, each in zip(lines, found, strict=True)]


def _join_short_items(lines: list[str]) -> list[str]:
    """A list with one card on each line is one list."""
    joined: list[str] = []
    for before, line in zip(["", *lines], lines, strict=False):
        pair = [
            re.fullmatch(r"(\w+) \d{1,2}|\d{1,2} (?:of )?(\w+)", each) for each in (before, line)
        ]
        if all(pair):
            joined[-1] += f", {line}"
        else:
            joined.append(line)
    return joined


def _table(lines: Sequence[str], start: int, vocabulary: Vocabulary) -> tuple[int, list[str]]:
    """How many lines the table at `start` takes, if there is one, and its rows in words."""
    for separator in _SEPARATORS:
        header = _cells(lines[start], separator)
        if len(header) < 2 or not all(map(_is_heading, header)):
            continue
        rows: list[list[str]] = []
        for line in lines[start + 1 :]:
            row = _cells(line, separator)
            if len(row) != (len(rows[0]) if rows else len(row)) or len(row) - len(header) not in (
                0,
                1,
            ):
                break
            if separator == " +" and not all(map(_NUMBER.fullmatch, line.split()[1:])):
                break
            rows.append(row)
        numeric = all(_NUMBER.fullmatch(cell) for row in rows for cell in row[1:])
        loose = separator in _SEPARATORS[3:]
        if not rows or (
            loose and (len(rows) < 2 or any(":" in cell for row in rows for cell in row))
        ):
            continue
        header = [""] * (len(rows[0]) - len(header)) + header
        if _is_known(header[1:], vocabulary):
            return len(rows) + 1, [_in_words(header, row) for row in rows]
        if _is_known(header[:1], vocabulary) and all(_NUMBER.fullmatch(row[0]) for row in rows):
            rows = [[f"{header[0]} {row[0]}", *row[1:]] for row in rows]
        if _is_known([row[0] for row in rows], vocabulary) and numeric:
            header, *columns = map(list, zip(header, *rows, strict=True))
            return len(rows) + 1, [_in_words(header, column) for column in columns]
    return 0, []


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip(" :") for cell in re.split(separator, line.strip("| "))]


def _is_heading(cell: str) -> bool:
    rest = re.sub(r"\b(?:round|game|dish|rd) ?\d\b", "", _PERIOD.sub("", cell), flags=re.IGNORECASE)
    return len(cell.split()) <= 5 and not re.search(r"\d", rest)


def _is_known(headings: Sequence[str], vocabulary: Vocabulary) -> bool:
    def known(heading: str) -> bool:
        words = re.findall(r"[a-z]+", heading.lower())
        senses = [vocabulary.senses.get((word,)) for word in words]
        topics = {"noun", "verb", "score", "term", "earlier", "before", "left", "top"}
        return bool(_PERIOD.search(heading)) or any(each and each.kinds & topics for each in senses)

    return sum(map(known, headings)) * 2 > len(headings)


def _in_words(header: Sequence[str], row: Sequence[str]) -> str:
    parts = []
    for heading, cell in zip(header[1:], row[1:], strict=True):
        heading = _PERIOD.sub(r"round \1", heading).strip("?#")
        if cell.lower() in _YES:
            parts.append(heading)
        elif cell.lower() in _NO:
            parts.append(f"no {heading}")
        elif _NUMBER.fullmatch(cell) and not re.search(r"\d", heading):
            parts.append(f"{cell} {heading}")
        else:
            parts.append(f"{heading}: {cell}")
    first = f"{header[0]} {row[0]}" if _NUMBER.fullmatch(row[0]) else row[0]
    if len(row[0]) == 1 and row[0].isalpha() and header[0].lower() not in ("", "name", "player"):
        first = f"{header[0]} {ord(row[0].lower()) - ord('a') + 1}"  # dish A is dish 1
    return f"{first}: {'; '.join(parts)}"
