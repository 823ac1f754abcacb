"""Where sentences end, and which of them lean on the one before."""

import re

_CLOSERS = "\"'”’»)\\]"
_END = re.compile(rf"[.!?…。！？][{_CLOSERS} ◆]*$")
_BREAK = re.compile(rf"[.!?…][{_CLOSERS}]*(?: ◆)* (?=[\"“‘«„(\[¿¡]?(\w))|[。！？](?=(\w))")
_ABBREVIATION = re.compile(
    r"(?:^|[ (])(?:mrs?|ms|dr|st|col|prof|vs|e\.g|i\.e|cf|fig|ex|approx|pp?|pg|incl|max|min"
    r"|стр|см|рис|напр|т\. ?[ек]|z\. ?b|bzw)\.$",
    re.IGNORECASE,
)
_LEANING = re.compile(
    r"\(|(?:however|but|and|or|then|otherwise|instead|also|this|these|that|those|it|they|he|she"
    r""
    r"|on the other hand|such|so|thus|therefore|unless|except|exceptions?"
    r"|in (?:this|that|either|both|addition)"
    r"|if (?:so|not|this|it|they|he|she|tied|you do|you don.t|you cannot|you can.t)|for example"
    r"|examples?|e\.g|see|однако|но|это|он|она|они|затем|иначе|например|пример)\b",
    re.IGNORECASE,
)
_DANGLING = re.compile(
    r"(?:[,–—/&]|\b(?:the|an?|of|to|in|on|at|by|for|from|with|and|or|is|are|your|their|his|each"
    r"|any|that|as|и|в|на|с|по))$"
)


def is_finished(text: str) -> bool:
    return bool(_END.search(text[-12:]))


def is_closed(text: str) -> bool:
    """Whether text ends as a sentence or a lead-in does."""
    return is_finished(text) or text.endswith(":")


def is_dangling(text: str) -> bool:
    """Whether text ends on a word that no sentence or title ends on."""
    return bool(_DANGLING.search(text[-12:]))


def leans_back(text: str) -> bool:
    """Whether a sentence makes little sense without the one before."""
    return bool(_LEANING.match(text))


def sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence."""
    starts = [0]
    for found in _BREAK.finditer(text):
        before = text[max(starts[-1], found.start() - 12) : found.start() + 1]
        lone_number = before[:-1].isdigit() and len(before) <= 3
        if not ((found[1] or found[2]).islower() or lone_number or _ABBREVIATION.search(before)):
            starts.append(found.end())
    return list(zip(starts, [*starts[1:], len(text)], strict=True))
