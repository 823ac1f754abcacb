"""The rules of points: a Round's score, who starts the next, and who wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulespal.games.snack_attack.dishes import DECK, State, replay, too_many, worth
from rulespal.games.snack_attack.situations import Card, Scores, Start, Wanted
from rulespal.referee import totals
from rulespal.referee.doubts import Doubts
from rulespal.referee.ruling import (
    Ruling,
    Step,
    decided,
    illegal,
    impossible,
    legal,
    legal_if,
    scored,
)
from rulespal.referee.situation import ME
from rulespal.referee.table import OpenPoint, Reading, Standing, Table
from rulespal.referee.wording import (
    by_player,
    counted,
    does,
    listed,
    name,
    names,
    nth,
    sentence,
    whose,
)

ROUNDS = 3
DISHES = 4

TIE_TO_WIN = totals.tie_for_the_win("open-tie-to-win", "Round")
TIE_TO_START = OpenPoint(
    "open-tie-to-start",
    "Who starts a Round when players tie for the fewest points?",
    (
        Reading("candy", "Of the tied players, whoever last ate candy starts."),
        Reading("lots", "The tied players draw lots to start."),
    ),
)


@dataclass(frozen=True)
class Tally:
    """What one dish comes to. An unclaimed dish has no owner."""

    owner: str | None
    points: int
    steps: tuple[Step, ...]


def scores(situation: Scores, doubts: Doubts) -> Ruling:
    if fault := too_many(situation.dishes) or _past_the_box(situation):
        return fault
    if not situation.dishes and not situation.earlier:
        doubts.ask("What is on the dish, or what has each player scored?", rule="round-score")
    tallies = _tallies(situation, doubts)
    if isinstance(tallies, Ruling):
        return tallies
    gains: dict[str, int] = {}
    for tally in tallies:
        if tally.owner:
            gains[tally.owner] = gains.get(tally.owner, 0) + tally.points
    steps = [step for tally in tallies for step in tally.steps]
    picture = tuple(
        dish.row(total=counted(tally.points, "point"))
        for dish, tally in zip(situation.dishes, tallies, strict=True)
    )
    if situation.wanted is not Wanted.POINTS or not tallies:
        return _game(situation, gains, doubts).after(*steps).showing(picture)
    if len(tallies) == 1 and situation.player in (None, *gains):
        return _one_dish(tallies[0], gains).showing(picture)
    return _round(situation.player, gains, steps).showing(picture)


def _past_the_box(situation: Scores) -> Ruling | None:
    if len(situation.dishes) > DISHES:
        text = f"That is {len(situation.dishes)} dishes, and the game has only {DISHES}."
        return impossible(text, rule="unclaimed-dish")
    snacks = DECK[Card.SNACK]
    points = [total.points for total in situation.earlier]
    rounds = max([situation.rounds or ROUNDS, *map(len, points)])
    too_many_in_a_round = any(max(each) > snacks for each in points if len(each) > 1)
    if too_many_in_a_round or sum(map(sum, points)) > snacks * rounds:
        text = f"The deck has {snacks} Snacks, so a Round gives at most {snacks} points in all."
        return impossible(text, rule="snack")
    return None


def _tallies(situation: Scores, doubts: Doubts) -> list[Tally] | Ruling:
    """What each dish comes to, or the ruling on a card that shouldn't be there."""
    states, histories = [], []
    for dish in situation.dishes:
        played = replay(dish, doubts)
        if isinstance(played, Ruling):
            return played
        states.append(played[0])
        histories.append(played[1])
    tallies = []
    for state, called, history in zip(states, _called(states), histories, strict=True):
        owner = _owner(state, situation, doubts)
        if owner is None and (situation.player or len(states) > 1):
            text = sentence(f"{called} is unclaimed, so it scores for nobody")
            points, step = 0, Step(text, "round-score")
        else:
            points, step = worth(state, called, doubts)
        tallies.append(Tally(owner, points, (*history, step)))
    return tallies


def _called(dishes: Sequence[State]) -> list[str]:
    """A name for each dish that tells it from the others: "Ann's dish", "your second dish"."""
    owners = [dish.owner for dish in dishes]
    return [
        f"{whose(owner)} {nth('dish', owners[:place].count(owner), owners.count(owner))}"
        for place, owner in enumerate(owners, 1)
    ]


def _owner(dish: State, situation: Scores, doubts: Doubts) -> str | None:
    if dish.claimed is False:
        return None
    if dish.owner:
        return dish.owner
    owner = situation.player or ME
    if len(situation.dishes) > 1:
        doubts.assume(f"A dish with no owner named is {whose(owner)} own.")
    return owner


def _one_dish(tally: Tally, gains: Mapping[str, int]) -> Ruling:
    text = f"That dish is worth {counted(tally.points, 'point')}."
    if tally.owner is None and tally.points:
        text += " It scores for nobody unless it is claimed."
    rule = tally.steps[-1].anchor
    return scored(text, *tally.steps, rule=rule, value=tally.points, points=gains or None)


def _round(player: str | None, gains: Mapping[str, int], steps: Sequence[Step]) -> Ruling:
    if player is None and len(gains) == 1:
        [player] = gains
    if player is None:
        text = f"This Round: {by_player(gains)}." if gains else "Nobody scores for those dishes."
        return scored(text, *steps, rule="round-score", points=gains)
    value = gains.get(player, 0)
    text = sentence(f"{does(player, 'score')} {counted(value, 'point')} this Round")
    return scored(text, *steps, rule="round-score", value=value, points=gains)


def _game(situation: Scores, gains: Mapping[str, int], doubts: Doubts) -> Ruling:
    earlier, player = situation.earlier, situation.player
    just_totals = situation.wanted in (Wanted.POINTS, Wanted.TOTAL)
    if situation.rounds == 1 and not earlier:
        earlier = tuple(totals.Total(each, (0,)) for each in gains)
    if just_totals and player:
        earlier = totals.just(player, earlier)
        gains = {player: gains.get(player, 0)} if gains else {}
    sums, steps = totals.add_up(earlier, doubts, rule="winning", gains=gains)
    if just_totals and sums:
        return totals.running(sums, steps, gains, rule="winning")
    if len(sums) < 2:
        doubts.ask("What has each of the players scored?", rule="winning")
    if situation.wanted is Wanted.STARTER:
        return _who_starts(sums, doubts).after(*steps)
    if situation.rounds is None:
        doubts.assume(f"All {ROUNDS} Rounds have been played.")
    elif situation.rounds < ROUNDS:
        text = f"Nobody has won yet, with {counted(ROUNDS - situation.rounds, 'Round')} to play."
        return decided(text, *steps, rule="winning", answer=False)
    return totals.most_points_wins(
        sums, steps, doubts, TIE_TO_WIN, rule="winning", gains=gains or None
    )


def _who_starts(sums: Mapping[str, int], doubts: Doubts) -> Ruling:
    last = totals.level_on(sums, min)
    if len(last) == 1:
        text = f"{does(last, 'start')} the next Round, with the fewest points"
    elif doubts.reading(TIE_TO_START) == "candy":
        text = f"{names(last)} tie for the fewest points, so whichever last ate candy starts"
    else:
        text = f"{names(last)} tie for the fewest points, so draw lots to start"
    return decided(sentence(text), rule="next-round")


def start(situation: Start, doubts: Doubts) -> Ruling:
    starter = situation.starter
    if situation.ate_candy and not situation.earlier:
        return _first_round(situation.ate_candy, starter)
    sums, steps = totals.add_up(situation.earlier, doubts, rule="next-round")
    if len(sums) < 2 or (starter and starter not in sums):
        doubts.ask("What is each player's total so far?", rule="next-round")
    last = totals.level_on(sums, min)
    if starter is None or (starter in last and len(last) > 1):
        return _who_starts(sums, doubts).after(*steps)
    if starter in last:
        text = sentence(f"{does(starter, 'have')} the fewest points, and so the first turn")
        return legal(text, *steps, rule="next-round")
    due = listed(map(name, last), "or")
    text = f"The player with the fewest points starts: {due}, not {name(starter)}."
    return illegal(text, *steps, rule="next-round")


def _first_round(ate_candy: str, starter: str | None) -> Ruling:
    text = sentence(f"{does(ate_candy, 'go')} first, having eaten candy last")
    if starter is None:
        return decided(text, rule="first-player")
    return legal_if(starter == ate_candy, text, rule="first-player")


def standing(table: Table) -> Standing:
    if not table.rounds:
        return Standing("Whoever last ate candy goes first.", "first-player")
    earlier, rounds = totals.from_sheet(table.rounds), len(table.rounds)
    return totals.standing(
        table,
        lambda doubts: scores(Scores((), earlier, rounds, Wanted.WINNER), doubts),
        lambda doubts: scores(Scores((), earlier, rounds, Wanted.STARTER), doubts),
    )
