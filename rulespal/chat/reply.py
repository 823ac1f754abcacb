"""The reply to a message, as the API returns it and the library stores it."""

from typing import Any, Literal

from msgspec import Struct

from rulespal.referee.outcome import Alternative
from rulespal.referee.picture import Picture
from rulespal.referee.ruling import Step, Verdict
from rulespal.rulebook import Citation


class RulingDetail(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    understood: str
    assumed: tuple[str, ...] = ()
    value: int | None = None
    points: dict[str, int] | None = None
    winners: tuple[str, ...] | None = None
    steps: tuple[Step, ...] = ()
    house_rules: tuple[str, ...] = ()  # the adopted readings that it rests on
    alternatives: tuple[Alternative, ...] = ()  # an unsettled ruling's readings
    picture: Picture = ()


class Reply(Struct, frozen=True, kw_only=True):
    table: str = ""
    id: str = ""
    kind: Literal["answer", "unsure", "ruling", "clarify"]
    text: str
    yes_no: Literal["yes", "no"] | None = None
    citations: tuple[Citation, ...] = ()
    ruling: RulingDetail | None = None
    choices: tuple[str, ...] = ()  # likely next messages, to tap
    situation: dict[str, Any] | None = None  # what the referee read, for the form
    answered: int = 0  # how many of the first citations are answers; the rest stand beside them
    source: Literal["rulebook", "house", "generated"] = "rulebook"
    read_by_llm: bool = False  # whether an LLM, not our reader, made `situation` of the message
    notice: str = ""  # such as "Answering by keywords only"
