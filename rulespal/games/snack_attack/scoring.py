"""The rules of points: a Round's score, who starts the next, and who wins."""

from collections.abc import Mapping

from rulespal.games.snack_attack.dishes import DECK, replay, too_many, worth
from rulespal.games.snack_attack.situations import Card, Scores, Start, Wanted
from rulespal.referee import totals
from rulespal.referee.doubts import Doubts
from rulespal.referee.ruling import Ruling, Step, decided, illegal, impossible, legal, scored
from rulespal.referee.situation import ME
from rulespal.referee.table import OpenPoint, Reading, Standing, Table
from rulespal.referee.wording import by_player, counted, does, name, names, sentence, whose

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


def scores(situation: Scores, doubts: Doubts) -> Ruling:
    if fault := too_many(situation.dishes) or _past_the_box(situation):
        return fault
    if not situation.dishes and not situation.earlier:
        doubts.ask("What is on the dish, or what has each player scored?", rule="round-score")
    gains: dict[str, int] = {}
    steps, rows, values = [], [], []
    for dish in situation.dishes:
        played = replay(dish, doubts)
        if isinstance(played, Ruling):
            return played
        state, history = played
        if state.claimed is False and (situation.player or len(situation.dishes) > 1):
            value, step = 0, Step("it is unclaimed, so it scores for nobody", "round-score")
        else:
            value, step = worth(state, doubts)
        steps += [*history, Step(sentence(f"{whose(state.owner)} dish: {step.text}"), step.anchor)]
        rows.append(dish.row(total=counted(value, "point")))
        values.append(value)
        if state.claimed is not False:
            owner = state.owner or situation.player or ME
            gains[owner] = gains.get(owner, 0) + value
    if situation.wanted is Wanted.POINTS and situation.dishes:
        return _round(situation, gains, values, steps).showing(tuple(rows))
    return _game(situation, gains, doubts).after(*steps).showing(tuple(rows))


def _past_the_box(situation: Scores) -> Ruling | None:
    if len(situation.dishes) > DISHES:
        text = f"That is {len(situation.dishes)} dishes, and the game has only {DISHES}."
        return impossible(text, rule="unclaimed-dish")
    snacks = DECK[Card.SNACK]
    rounds = situation.rounds or ROUNDS
    points = [total.points for total in situation.earlier]
    one_round = any(max(each) > snacks for each in points if len(each) > 1)
    if one_round or sum(map(sum, points)) > snacks * max(rounds, *map(len, points), 1):
        text = f"The deck has {snacks} Snacks, so a Round gives at most {snacks} points in all."
        return impossible(text, rule="snack")
    return None


def _round(
    situation: Scores, gains: dict[str, int], values: list[int], steps: list[Step]
) -> Ruling:
    rule = steps[-1].anchor if len(values) == 1 else "round-score"
    if len(values) == 1 and situation.player in (None, *gains):
        text = f"That dish is worth {counted(values[0], 'point')}."
        return scored(text, *steps, rule=rule, value=values[0], points=gains or None)
    player = situation.player or (next(iter(gains)) if len(gains) == 1 else None)
    if player is None:
        return scored(f"This Round: {by_player(gains)}.", *steps, rule=rule, points=gains)
    value = gains.get(player, 0)
    text = sentence(f"{does(player, 'score')} {counted(value, 'point')} this Round")
    return scored(text, *steps, rule=rule, value=value, points=gains)


def _game(situation: Scores, gains: Mapping[str, int], doubts: Doubts) -> Ruling:
    earlier, player = situation.earlier, situation.player
    if situation.wanted in (Wanted.POINTS, Wanted.TOTAL) and player:
        earlier = tuple(total for total in earlier if total.player == player)
        gains = {player: gains.get(player, 0)} if gains else {}
    rounds = situation.rounds
    if rounds == 1 and not earlier:
        earlier = tuple(totals.Total(each, (0,)) for each in gains)
    sums, steps = totals.add_up(earlier, doubts, rule="winning", gains=gains)
    if situation.wanted in (Wanted.POINTS, Wanted.TOTAL):
        value = next(iter(sums.values())) if len(sums) == 1 else None
        text = f"Totals: {by_player(sums)}."
        return scored(text, *steps, rule="winning", value=value, points=gains or sums)
    if len(sums) < 2:
        doubts.ask("What has each of the players scored?", rule="winning")
    if situation.wanted is Wanted.STARTER:
        return _who_starts(sums, doubts).after(*steps)
    if rounds is None:
        doubts.assume(f"All {ROUNDS} Rounds have been played.")
    elif rounds < ROUNDS:
        text = f"Nobody has won yet: {rounds} of the {ROUNDS} Rounds played."
        return decided(text, *steps, rule="winning", answer=False)
    return totals.most_points_wins(
        sums, steps, doubts, TIE_TO_WIN, rule="winning", gains=gains or None
    )


def _who_starts(sums: Mapping[str, int], doubts: Doubts) -> Ruling:
    last = totals.level_on(sums, min)
    if len(last) == 1:
        text = sentence(f"{does(last, 'start')} the next Round, with the fewest points")
        return decided(text, rule="next-round")
    how = {"candy": "whoever last ate candy starts", "lots": "they draw lots to start"}
    text = f"{names(last)} tie for the fewest points, so {how[doubts.reading(TIE_TO_START)]}"
    return decided(sentence(text), rule="next-round")


def start(situation: Start, doubts: Doubts) -> Ruling:
    starter = situation.starter
    if situation.ate_candy and not situation.earlier:
        text = sentence(f"{does(situation.ate_candy, 'go')} first, having eaten candy last")
        if starter is None:
            return decided(text, rule="first-player")
        return (legal if starter == situation.ate_candy else illegal)(text, rule="first-player")
    sums, steps = totals.add_up(situation.earlier, doubts, rule="next-round")
    if len(sums) < 2 or (starter and starter not in sums):
        doubts.ask("What is each player's total so far?", rule="next-round")
    last = totals.level_on(sums, min)
    if starter is None or (starter in last and len(last) > 1):
        return _who_starts(sums, doubts).after(*steps)
    if starter in last:
        text = sentence(f"{does(starter, 'have')} the fewest points, and so the first turn")
        return legal(text, *steps, rule="next-round")
    text = f"The player with the fewest points starts: {names(last)}, not {name(starter)}."
    return illegal(text, *steps, rule="next-round")


def standing(table: Table) -> Standing:
    if not table.rounds:
        return Standing("Whoever last ate candy goes first.", "first-player")
    earlier, rounds = totals.from_sheet(table.rounds), len(table.rounds)
    return totals.standing(
        table,
        lambda doubts: scores(Scores((), earlier, rounds, Wanted.WINNER), doubts),
        lambda doubts: scores(Scores((), earlier, rounds, Wanted.STARTER), doubts),
    )
