"""What the referee hands back: a ruling or a question, with what it understood."""

from msgspec import Struct

from rulespal.referee.picture import Picture
from rulespal.referee.ruling import Ruling
from rulespal.referee.situation import Situation
from rulespal.referee.table import Thread


class Alternative(Struct, frozen=True):
    """One reading of the open point behind an unsettled ruling, and what it would give."""

    point: str
    reading: str
    text: str
    outcome: str


class Question(Struct, frozen=True):
    """A missing fact. Each choice is a message that answers it, to be offered as a tap."""

    text: str
    rule: str
    choices: tuple[str, ...] = ()


class Outcome(Struct, frozen=True):
    result: Ruling | Question
    situation: Situation | None
    thread: Thread
    understood: str = ""
    assumed: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()  # the adopted readings that this ruling rests on
    alternatives: tuple[Alternative, ...] = ()
    picture: Picture = ()
    yes: bool | None = None  # the answer to the question as it was put
    general: bool = False  # whether the message may be a rules question after all
