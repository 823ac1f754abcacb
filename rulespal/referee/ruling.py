"""What a game's rules return: a verdict with its working, each step citing a rule."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    SCORED = "scored"
    DECIDED = "decided"
    UNSETTLED = "unsettled"
    IMPOSSIBLE = "impossible"


class Step(Struct, frozen=True):
    """One line of working, and the id of the rule behind it."""

    text: str
    anchor: str


class Ruling(Struct, frozen=True):
    """`rule` is the id of the deciding rule."""

    verdict: Verdict
    text: str
    rule: str
    steps: tuple[Step, ...]
    value: int | None = None
    points: dict[str, int] | None = None
    winners: tuple[str, ...] | None = None
    answer: bool | None = None  # a decided question's yes or no


def legal(text: str, *steps: Step, rule: str) -> Ruling:
    return Ruling(Verdict.LEGAL, text, rule, steps or (Step(text, rule),))


def illegal(text: str, *steps: Step, rule: str) -> Ruling:
    return Ruling(Verdict.ILLEGAL, text, rule, steps or (Step(text, rule),))


def impossible(text: str, *, rule: str) -> Ruling:
    return Ruling(Verdict.IMPOSSIBLE, text, rule, (Step(text, rule),))


def decided(text: str, *steps: Step, rule: str, answer: bool | None = None) -> Ruling:
    return Ruling(Verdict.DECIDED, text, rule, steps or (Step(text, rule),), answer=answer)


def scored(
    text: str,
    *steps: Step,
    rule: str,
    value: int | None = None,
    points: Mapping[str, int] | None = None,
    winners: tuple[str, ...] | None = None,
) -> Ruling:
    working = steps or (Step(text, rule),)
    gains = None if points is None else dict(points)
    return Ruling(Verdict.SCORED, text, rule, working, value, gains, winners)
