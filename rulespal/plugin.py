"""All that a game's referee needs from RulesPal. docs/plugins.md describes each name.

These names keep working from release to release. Whatever is not here may change.
"""

from rulespal.referee.doubts import Doubts
from rulespal.referee.game import Referee
from rulespal.referee.picture import Face, Picture, Row
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.vocabulary import Vocabulary
from rulespal.referee.ruling import Ruling, Step, decided, illegal, impossible, legal, scored
from rulespal.referee.situation import ME, Count, Part, Player, Situation, label
from rulespal.referee.table import OpenPoint, Reading, Standing, Table
from rulespal.referee.wording import counted, does, listed, name, sentences, whose

__all__ = [
    "ME",
    "Ask",
    "Count",
    "Doubts",
    "Face",
    "Mention",
    "OpenPoint",
    "Part",
    "Picture",
    "Player",
    "Reading",
    "Referee",
    "Row",
    "Ruling",
    "Situation",
    "Span",
    "Standing",
    "Step",
    "Story",
    "Table",
    "Vocabulary",
    "counted",
    "decided",
    "does",
    "illegal",
    "impossible",
    "label",
    "legal",
    "listed",
    "name",
    "scored",
    "sentences",
    "whose",
]
