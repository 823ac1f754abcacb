"""Turns pasted tables, lists and chat logs into plain lines of the form "Name: what they have"."""

import re
import unicodedata
from collections.abc import Iterator

from rulespal.referee.reading.grids import grid_at
from rulespal.referee.reading.vocabulary import Vocabulary

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "−": "-", "–": "-", "—": " - "})
_QUOTED = re.compile(r"(?<=\S )(\w+): ([\"“])")

_SUM = re.compile(r"\d0\+\d+0\b")
_DIFFERENCE = re.compile(r"(\d[05])-(?=\d)")

_DAY = r"(?:today|yesterday) at "
_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{2,4})?,? "
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?"
_TIMESTAMP = re.compile(
    rf"(?:- )?(?:{_DAY})?[\[(]?(?:{_DATE})?{_CLOCK}(?:, {_DATE}?)?[\])]?(?: -)?", re.IGNORECASE
)
_RULED_LINE = re.compile(r"[-=_|+: ]{3,}")
_COLUMN_NUMBERS = re.compile(r"(?:round|game)s?:? +1 +2(?: +\d){0,7}", re.IGNORECASE)

_BULLET = re.compile(r"^(?:[-*•·>]+ +|\(?\d{1,2}[.)] +)")
_TIGHT_BULLET = re.compile(r"^[-*•]")
_LETTER = re.compile(r"^[A-H](?:[:.)]| \|) +")
_COUNTER = re.compile(r"(?:card |play |move )?(\d)(?:: | (?=[A-Z][a-z]+ .*\d))", re.ASCII)
_OWNER = re.compile(r"\bmy\b|\w's\b", re.IGNORECASE)
_ONE_CARD = re.compile(r"\w+ \d{1,2}|\d{1,2} (?:of )?\w+")
_ROUND_LABEL = re.compile(r"\b[rg]([1-9])(?= ?[:=])", re.IGNORECASE)


def plain_lines(text: str, vocabulary: Vocabulary) -> list[str]:
    text = _plain_text(vocabulary.shorthand(text))
    lines = [_TIMESTAMP.sub("", line).strip() for line in text.splitlines()]
    lines = [line for line in lines if line and not _RULED_LINE.fullmatch(line)]
    lines = [line for line in lines if not _COLUMN_NUMBERS.fullmatch(line)]
    return list(_with_grids_in_words(_without_list_marks(lines), vocabulary))


def _plain_text(text: str) -> str:
    """Make the punctuation plain, and a quotation under a name into what that person says."""
    text = unicodedata.normalize("NFKC", text.replace("…", ". ")).translate(_PLAIN_MARKS)
    if _SUM.search(text):  # beside "40+50", the dash of "90-30" is a minus
        text = _DIFFERENCE.sub(r"\1, -", text)
    return _QUOTED.sub(r", \1 says \2", text)


def _without_list_marks(lines: list[str]) -> list[str]:
    if len(lines) > 1:
        lines = _join_lone_cards(_without_counters([_BULLET.sub("", line) for line in lines]))
    if lines and _OWNER.search(lines[0]):  # under "my piles", A and B are not players
        lines = [_LETTER.sub("", line) for line in lines]
    if len([line for line in lines if _TIGHT_BULLET.match(line)]) > 1:  # one may be a minus
        lines = [_TIGHT_BULLET.sub("", line) for line in lines]
    return lines


def _without_counters(lines: list[str]) -> list[str]:
    """Drop the 1, 2, 3 from lines that are numbered with no stop, or as "card 1:"."""
    found = [_COUNTER.match(line) for line in lines]
    numbers = [int(each[1]) for each in found if each]
    if len(numbers) < 3 or numbers != list(range(1, len(numbers) + 1)):
        return lines
    return [line[each.end() :] if each else line for line, each in zip(lines, found, strict=True)]


def _join_lone_cards(lines: list[str]) -> list[str]:
    """A list with one card on each line is one list."""
    joined: list[str] = []
    for before, line in zip(["", *lines], lines, strict=False):
        if _ONE_CARD.fullmatch(before) and _ONE_CARD.fullmatch(line):
            joined[-1] += f", {line}"
        else:
            joined.append(line)
    return joined


def _with_grids_in_words(lines: list[str], vocabulary: Vocabulary) -> Iterator[str]:
    start = 0
    while start < len(lines):
        if grid := grid_at(lines, start, vocabulary):
            yield from grid.in_words()
            start += grid.height
        else:
            yield _ROUND_LABEL.sub(r"round \1", lines[start])
            start += 1
