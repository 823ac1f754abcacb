"""Unknown facts and open points, as one mechanism.

A rule that needs something it doesn't know asks its `Doubts`. `weigh` then runs the rule once
for each possibility. If all agree, that is the ruling. If a missing fact divides them, the
result is a question; if an open point does, the ruling is unsettled.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NoReturn, TypeVar

from msgspec import structs

from rulespal.referee.outcome import Alternative, Question
from rulespal.referee.ruling import Ruling, Step, Verdict
from rulespal.referee.table import OpenPoint
from rulespal.referee.wording import sentence

T = TypeVar("T")

MAX_POSSIBILITIES = 600
MOST_OUTCOMES_SHOWN = 4


@dataclass
class ForkError(Exception):
    """Stops a rule at something unknown. With no choices, the possibilities can't be listed."""

    question: str
    rule: str
    choices: tuple[str, ...] = ()
    point: OpenPoint | None = None


@dataclass
class Doubts:
    """What a rule consults for whatever its situation leaves unknown."""

    chosen: Mapping[str, str] = field(default_factory=dict)
    house_rules: Mapping[str, str] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    adopted: list[str] = field(default_factory=list)

    def fact(self, question: str, choices: Mapping[str, T], *, rule: str) -> T:
        """One of `choices`, which are keyed by the words that a player would answer with.

        A fact is known by its question, so two unknowns need two differently worded questions.
        """
        if len(choices) == 1:
            return next(iter(choices.values()))
        if self.chosen.get(question) not in choices:
            raise ForkError(question, rule, tuple(choices))
        return choices[self.chosen[question]]

    def whether(self, known: bool | None, question: str, *, rule: str) -> bool:
        if known is not None:
            return known
        return self.fact(question, {"Yes": True, "No": False}, rule=rule)

    def number(self, known: int | None, question: str, *, rule: str) -> int:
        """A number with too many possibilities to try: it is known, or it is asked for."""
        if known is not None:
            return known
        try:
            return int(self.chosen[question])
        except (KeyError, ValueError):
            raise ForkError(question, rule) from None

    def ask(self, question: str, *, rule: str) -> NoReturn:
        raise ForkError(question, rule)

    def reading(self, point: OpenPoint) -> str:
        """The id of one of the point's readings: the table's own, if it has adopted one."""
        texts = {reading.id: reading.text for reading in point.readings}
        if (house := self.house_rules.get(point.id)) in texts:
            self.adopted.append(texts[house])
            return house
        if point.id not in self.chosen:
            raise ForkError(point.question, point.id, tuple(texts), point)
        return self.chosen[point.id]

    def assume(self, text: str) -> None:
        """Note something ordinary that the players left out."""
        self.assumed.append(text)


@dataclass(frozen=True)
class Weighed:
    result: Ruling | Question
    assumed: tuple[str, ...] = ()
    adopted: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    asked: str = ""  # the bare question, under which its answer is to be kept


def weigh(
    rule: Callable[[Doubts], Ruling], answers: Mapping[str, str], house_rules: Mapping[str, str]
) -> Weighed:
    """Rule under every possibility that `answers` and `house_rules` leave."""
    budget = MAX_POSSIBILITIES

    def explore(chosen: Mapping[str, str], forked: frozenset[str] = frozenset()) -> Weighed:
        nonlocal budget
        budget -= 1
        doubts = Doubts(chosen, house_rules)
        try:
            ruling = rule(doubts)
        except ForkError as fork:
            key = fork.point.id if fork.point else fork.question
            # A rule that repeats a question with other choices would fork for ever.
            if not fork.choices or key in forked or (budget < 0 and not fork.point):
                return _question(fork, {})
            branches = {
                each: explore({**chosen, key: each}, forked | {key}) for each in fork.choices
            }
            return _join(fork, branches)
        assumed, adopted = dict.fromkeys(doubts.assumed), dict.fromkeys(doubts.adopted)
        return Weighed(ruling, tuple(assumed), tuple(adopted))

    return explore(answers)


def _join(fork: ForkError, branches: Mapping[str, Weighed]) -> Weighed:
    if len({_gist(branch) for branch in branches.values()}) == 1:
        return _agreed(fork, list(branches.values()))
    if fork.point is None:
        return _question(fork, branches)
    for branch in branches.values():
        if isinstance(branch.result, Question):
            return branch
    return _unsettled(fork.point, branches)


def _gist(weighed: Weighed) -> object:
    """What two possibilities must share to count as the same outcome."""
    result = weighed.result
    if isinstance(result, Question):
        return weighed.asked
    if result.verdict is Verdict.UNSETTLED:
        return result.verdict, result.rule
    if result.verdict is Verdict.DECIDED and result.answer is None:
        return result.text
    points = frozenset((result.points or {}).items())
    return result.verdict, result.value, points, result.winners, result.answer


def _agreed(fork: ForkError, branches: Sequence[Weighed]) -> Weighed:
    """The first possibility speaks for all, with a note if its wording is its own."""
    first = branches[0]
    if all(branch.result.text == first.result.text for branch in branches):
        return first
    if isinstance(first.result, Question):
        # What each answer would give depends on this unknown too, so it is left unsaid.
        return replace(first, result=structs.replace(first.result, text=first.asked))
    example = fork.point.readings[0].text if fork.point else sentence(fork.choices[0])
    note = f"{fork.question} It comes out the same either way, so I went with: {example}"
    return replace(first, assumed=(*first.assumed, note))


def _question(fork: ForkError, branches: Mapping[str, Weighed]) -> Weighed:
    """Ask for the fact, and say what each answer would give if that is short."""
    outcomes: dict[str, list[str]] = {}
    for choice, branch in branches.items():
        outcomes.setdefault(_briefly(branch.result), []).append(choice)
    lines = [fork.question]
    if 1 < len(outcomes) <= MOST_OUTCOMES_SHOWN:
        lines += [f"{_supposing(choices)}: {outcome}" for outcome, choices in outcomes.items()]
    return Weighed(Question("\n".join(lines), fork.rule, fork.choices), asked=fork.question)


def _supposing(choices: list[str]) -> str:
    """A bare "Yes:" could be taken for the verdict."""
    return f"If {choices[0].lower()}" if choices in (["Yes"], ["No"]) else " / ".join(choices)


def _briefly(result: Ruling | Question) -> str:
    if isinstance(result, Question):
        return "I'd need to know a little more."
    brief = {
        Verdict.LEGAL: "It's allowed.",
        Verdict.ILLEGAL: "It isn't allowed.",
        Verdict.UNSETTLED: "The rules leave it open.",
    }
    return brief.get(result.verdict, result.text)


def _unsettled(point: OpenPoint, branches: Mapping[str, Weighed]) -> Weighed:
    alternatives = tuple(
        Alternative(point.id, reading.id, reading.text, branches[reading.id].result.text)
        for reading in point.readings
    )
    first = next(iter(branches.values()))
    workings = [each.result.steps for each in branches.values() if isinstance(each.result, Ruling)]
    common = [step for step in workings[0] if all(step in working for working in workings)]
    text = f"The rules leave this open, so agree it at the table. {point.question}"
    steps = (*common, Step(f"The rules don't say. {point.question}", point.id))
    ruling = Ruling(Verdict.UNSETTLED, text, point.id, steps)
    return Weighed(ruling, first.assumed, first.adopted, alternatives)
