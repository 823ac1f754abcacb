"""Rewrites what is quoted so that its speaker and its end survive the loss of the marks."""

import re

from rulespal.referee.reading.vocabulary import Vocabulary

_QUOTE = r'(?<!\w)["“](?P<quote>[^"“”]{14,200}\w)'
_RUNS_ON = re.compile(_QUOTE + r'["”](?= (?:and|but|so|then) )')
_SPEAKER_LAST = re.compile(_QUOTE + r'[,!]?["”],? (?P<verb>[a-z]+) (?P<speaker>(?:my )?\w+)(?=\.)')


def with_quotes_bounded(line: str, vocabulary: Vocabulary) -> str:
    """Put each speaker before their words, and a break after words that the sentence outlasts."""

    def speaker_first(found: re.Match[str]) -> str:
        reported = "say" in vocabulary.kinds_of(found["verb"])
        return "{speaker} {verb} {quote}".format_map(found.groupdict()) if reported else found[0]

    return _RUNS_ON.sub(r"\g<0>;", _SPEAKER_LAST.sub(speaker_first, line))
