"""Scores that add up over rounds, which most games keep in the same way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated

from rulespal.referee.doubts import Doubts, weigh
from rulespal.referee.outcome import Question
from rulespal.referee.ruling import Ruling, Step, Verdict, decided, scored
from rulespal.referee.situation import MAX_PLAYERS, ME, Part, Player, Points, label
from rulespal.referee.table import OpenPoint, Reading, Rounds, Standing, Table
from rulespal.referee.wording import added, by_player, counted, does, name, names, sentence, whose


class Total(Part, frozen=True):
    """A player's points so far, by round or as one number. None given means not known."""

    player: Player = ME
    points: Annotated[tuple[Points, ...], label("Points", most=100)] = ()


Totals = Annotated[tuple[Total, ...], label("Scores so far", most=MAX_PLAYERS)]


def from_sheet(rounds: Rounds) -> tuple[Total, ...]:
    players = dict.fromkeys(player for row in rounds for player in row)
    return tuple(Total(each, tuple(row.get(each, 0) for row in rounds)) for each in players)


def describe_totals(totals: Iterable[Total]) -> str:
    return "; ".join(
        f"{name(total.player)} {', '.join(map(str, total.points)) or 'not given'}"
        for total in totals
    )


def just(player: str, totals: Iterable[Total]) -> tuple[Total, ...]:
    """One player's total by itself, which is not known if it isn't among `totals`."""
    return tuple(total for total in totals if total.player == player) or (Total(player),)


def add_up(
    totals: Sequence[Total], doubts: Doubts, *, rule: str, gains: Mapping[str, int] | None = None
) -> tuple[dict[str, int], list[Step]]:
    """Each player's total with this round's `gains`, and the working."""
    earlier = {total.player: total.points for total in totals}
    sums, steps = {}, []
    for player in dict.fromkeys([*earlier, *(gains or {})]):
        question = f"What is {whose(player)} score{' before this round' if gains else ''}?"
        points = list(earlier.get(player) or [doubts.number(None, question, rule=rule)])
        if gains:
            points.append(gains.get(player, 0))
        sums[player] = sum(points)
        steps.append(Step(sentence(f"{name(player)}: {added(points)}"), rule))
    return sums, steps


def running(
    sums: Mapping[str, int], steps: Sequence[Step], gains: Mapping[str, int], *, rule: str
) -> Ruling:
    """The totals so far, as a ruling."""
    if len(sums) > 1:
        return scored(f"Totals: {by_player(sums)}.", *steps, rule=rule, points=gains or None)
    [(player, total)] = sums.items()
    text = sentence(f"{does(player, 'have')} {counted(total, 'point')} in all")
    return scored(text, *steps, rule=rule, value=total, points=gains or None)


def level_on(numbers: Mapping[str, int], best: Callable[[Iterable[int]], int]) -> tuple[str, ...]:
    """The players who have the `max` or the `min` of the numbers."""
    wanted = best(numbers.values())
    return tuple(player for player, number in numbers.items() if number == wanted)


def tie_for_the_win(anchor: str, period: str) -> OpenPoint:
    return OpenPoint(
        anchor,
        "Who wins when the leaders finish level?",
        (
            Reading("share", "Players who finish level share the win."),
            Reading("play-on", f"Players who finish level play another {period}."),
        ),
    )


def most_points_wins(
    sums: Mapping[str, int],
    steps: Sequence[Step],
    doubts: Doubts,
    tie: OpenPoint,
    *,
    rule: str,
    gains: Mapping[str, int] | None = None,
) -> Ruling:
    leaders = level_on(sums, max)
    best = counted(sums[leaders[0]], "point")
    if len(leaders) > 1 and doubts.reading(tie) == "play-on":
        text = f"Nobody has won yet: {names(leaders)} are level on {best}, so play on."
        return decided(text, *steps, rule=rule, answer=False)
    each = " each" if len(leaders) > 1 else ""
    text = sentence(f"{does(leaders, 'win')} with {best}{each}")
    return scored(text, *steps, rule=rule, points=gains, winners=leaders)


def standing(table: Table, *rules: Callable[[Doubts], Ruling]) -> Standing:
    """Sum up a score sheet: the first rule says who has won, and the rest what comes next."""
    texts, anchor = [], ""
    for rule in rules:
        result = weigh(rule, {}, table.house_rules).result
        texts.append(result.text)
        anchor = result.rule
        if isinstance(result, Question) or result.verdict is Verdict.IMPOSSIBLE:
            break
        if result.winners or result.verdict is Verdict.UNSETTLED:
            over = rule is rules[0]
            return Standing(" ".join(texts), anchor, over, result.winners or ())
    return Standing(" ".join(texts), anchor)
