"""What a game's rules return: a verdict with its working, each step citing a rule."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from msgspec import Struct, structs

from rulespal.referee.picture import Picture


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
    picture: Picture = ()  # where the rules can add to the situation's own: a fault, a sum

    def showing(self, picture: Picture) -> "Ruling":
        return structs.replace(self, picture=picture)

    def after(self, *steps: Step) -> "Ruling":
        """The same ruling, with earlier working before its own."""
        return structs.replace(self, steps=(*steps, *self.steps))


def legal(text: str, *steps: Step, rule: str) -> Ruling:
    return Ruling(Verdict.LEGAL, text, rule, steps or (Step(text, rule),))


def illegal(text: str, *steps: Step, rule: str) -> Ruling:
    return Ruling(Verdict.ILLEGAL, text, rule, steps or (Step(text, rule),))


def legal_if(allowed: bool, text: str, *steps: Step, rule: str) -> Ruling:
    """For a text that states the rule, and so explains a yes and a no alike."""
    return legal(text, *steps, rule=rule) if allowed else illegal(text, *steps, rule=rule)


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


def all_of(rulings: Sequence[Ruling]) -> Ruling:
    """Several moves together: the first that is not legal decides, after the working before it."""
    steps: list[Step] = []
    for ruling in rulings:
        if ruling.verdict is not Verdict.LEGAL:
            return ruling.after(*steps)
        steps += ruling.steps
    text = " ".join(dict.fromkeys(ruling.text for ruling in rulings))
    return legal(text, *steps, rule=rulings[0].rule)
