"""Tells when the "Ida:" that opens a line is its speaker, in a pasted log or as a signature."""

from collections import Counter

from rulespal.referee.reading.story import Mention, Span

Lines = list[list[Mention]]


def with_speakers(turns: list[Lines]) -> list[tuple[Lines, bool]]:
    """Each message's lines, and whether they are a log, in which "I" is the labelled player."""
    if _are_signed(turns):
        return [([lines[0][2:]], False) for lines in turns]
    labels = Counter(_label(line) for lines in turns for line in lines)
    del labels[""]
    return [
        (lines, len(lines) > 1 or any(labels[_label(line)] > 1 for line in lines))
        for lines in turns
    ]


def _label(line: list[Mention]) -> str:
    labelled = len(line) > 2 and line[0].isa("name", "relation") and line[1].isa("colon")
    return line[0].word if labelled else ""


def _are_signed(turns: list[Lines]) -> bool:
    """Whether every message is one line under the writer's own name."""
    if len(turns) < 2 or any(len(lines) != 1 for lines in turns):
        return False
    label = _label(first := turns[0][0])
    if not label or any(_label(lines[0]) != label for lines in turns):
        return False
    if any(each.word == label for lines in turns for each in lines[0][1:]):
        return False
    speaks = Span(first).has("me", "my", "we") or first[2].isa("be", "can", "what", "how-many")
    return speaks and not first[2].isa("number")
