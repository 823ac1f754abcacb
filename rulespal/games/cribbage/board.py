"""The race to 121: his heels, the order of counting, pegging out and skunks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rulespal.games.cribbage.situations import Finish, Heels, Order, Runner, Score
from rulespal.plugin import (
    Doubts,
    OpenPoint,
    Reading,
    Ruling,
    Standing,
    Step,
    Table,
    decided,
    does,
    impossible,
    listed,
    name,
    scored,
    sentences,
    whose,
)

GAME = 121
SKUNK_LINE = 90
DOUBLE_SKUNK_LINE = 60
IMPOSSIBLE_HANDS = (19, 25, 26, 27)
BEST_HAND = 29

SKUNK = OpenPoint(
    "open-skunk",
    "Does a big win count for more?",
    (
        Reading("skunk", "A loser with 90 or fewer is skunked, and the game counts as two."),
        Reading("double-skunk", "We play skunks, and double skunks at 60 or fewer."),
        Reading("none", "A win is one game, whatever the margin."),
    ),
)


class Stage(NamedTuple):
    """A moment at which points are pegged. Stages sort in the order in which they come."""

    order: int
    words: str
    rule: str


HEELS = Stage(0, "for his heels", "his-heels")
PLAY = Stage(1, "in the play", "winning")
HAND = Stage(2, "in hand", "counting-order")
CRIB = Stage(3, "in the crib", "counting-order")


class Gain(NamedTuple):
    player: str
    points: int
    stage: Stage


def _who_dealt(dealer: str | None, players: Sequence[str], doubts: Doubts) -> str:
    choices = {name(player).capitalize(): player for player in players}
    choices |= {"Somebody else": ""} if len(choices) < 2 else {}
    return dealer or doubts.fact("Who dealt?", choices, rule="counting-order")


def _in_order(gains: Sequence[Gain], dealer: str | None, doubts: Doubts) -> list[Gain]:
    """The gains as they are pegged. The dealer's hand comes after the others."""
    dealer = dealer or next((gain.player for gain in gains if gain.stage in (HEELS, CRIB)), None)
    showing = list(dict.fromkeys(gain.player for gain in gains if gain.stage is HAND))
    if len(showing) > 1:
        dealer = _who_dealt(dealer, showing, doubts)
    if len(set(showing) - {dealer}) > 1:
        doubts.assume("The players are named in their order from the dealer's left.")
    return sorted(
        gains, key=lambda gain: (gain.stage, gain.stage is HAND and gain.player == dealer)
    )


def _race(
    scores: dict[str, int], gains: Sequence[Gain], dealer: str | None, doubts: Doubts
) -> Ruling:
    """Peg each gain onto `scores` in turn, and stop as soon as somebody is out."""
    if out := {name(each).capitalize(): each for each in scores if scores[each] >= GAME}:
        winner = doubts.fact(f"Who reached {GAME} first?", out, rule="winning")
        text = sentences(f"{does(winner, 'win')}, as the first to {GAME}")
        return scored(text, rule="winning", winners=(winner,))
    steps = []
    queue = _in_order([gain for gain in gains if gain.points], dealer, doubts)
    for place, (player, points, stage) in enumerate(queue, 1):
        question = f"What was {whose(player)} score before this?"
        scores[player] = doubts.number(scores.get(player), question, rule="winning") + points
        pegged = f"{does(player, 'peg')} {points} {stage.words}"
        steps.append(Step(sentences(f"{pegged}, for {scores[player]}"), stage.rule))
        if scores[player] >= GAME:
            late = "the game ends there, and nothing after it is counted" * (place < len(queue))
            text = sentences(f"{does(player, 'win')}: {pegged} to reach {GAME} first", late)
            return scored(text, *steps, rule=stage.rule, winners=(player,))
    standing = listed(f"{does(player, 'are')} on {score}" for player, score in scores.items())
    text = f"Nobody has reached {GAME} yet: {standing}."
    return decided(text, *steps, rule="winning", answer=False)


def on_the_board(
    count: Ruling,
    scores: Sequence[Score],
    gains: Sequence[Gain],
    dealer: str | None,
    doubts: Doubts,
) -> Ruling:
    """A count of points, together with where they leave the game."""
    race = _race({each.player: each.points for each in scores}, gains, dealer, doubts)
    text, steps = sentences(count.text, race.text), (*count.steps, *race.steps)
    rule = race.rule if race.winners else count.rule
    return replace(count, text=text, steps=steps, rule=rule, winners=race.winners)


def heels(situation: Heels, doubts: Doubts) -> Ruling:
    dealer = situation.dealer
    if players := [*(each.player for each in situation.scores), *filter(None, [situation.player])]:
        dealer = _who_dealt(dealer, players, doubts)
    value = 2 if situation.player in (None, dealer) else 0
    nothing = f"{does(situation.player, 'get')} nothing, whoever cut it" * (not value)
    text = sentences(f"{does(dealer or 'the dealer', 'peg')} 2 for his heels, at once", nothing)
    ruling = scored(text, rule="his-heels", value=value, points={dealer: 2} if dealer else None)
    if not any(each.player == dealer for each in situation.scores):
        return ruling
    return on_the_board(ruling, situation.scores, [Gain(dealer or "", 2, HEELS)], dealer, doubts)


def finish(situation: Finish, doubts: Doubts) -> Ruling:
    runners = situation.runners
    if not runners:
        doubts.ask("What are the scores?", rule="winning")
    for points in (points for each in runners for points in (each.hand, each.crib) if points):
        if points in IMPOSSIBLE_HANDS or points > BEST_HAND:
            return impossible(f"No hand or crib scores {points}.", rule="best-hand")
    scores = {each.player: each.score for each in runners if each.score is not None}
    dealer = situation.dealer or next((each.player for each in runners if each.crib), None)
    gains = [Gain(each.player, each.play or 0, PLAY) for each in _first_to_peg(runners, doubts)]
    if situation.heels:
        dealer = _who_dealt(dealer, [each.player for each in runners], doubts)
        gains += [Gain(dealer, 2, HEELS)] * bool(dealer)
    gains += [Gain(each.player, _in_hand(each, runners, doubts), HAND) for each in runners]
    gains += [Gain(each.player, each.crib or 0, CRIB) for each in runners]
    ruling = _race(scores, gains, dealer, doubts)
    if not situation.skunk or not ruling.winners:
        return ruling
    lowest = min((score for score in scores.values() if score < GAME), default=None)
    lowest = doubts.number(lowest, "What is the loser's score?", rule=SKUNK.id)
    if lowest > SKUNK_LINE:
        verdict = f"it is no skunk: the loser has more than {SKUNK_LINE}"
    elif situation.skunks is None:
        verdict = _skunk(doubts.reading(SKUNK), lowest)
    else:
        verdict = _skunk("skunk" if situation.skunks else "none", lowest)
    steps = (*ruling.steps, Step(sentences(verdict), SKUNK.id))
    text, skunked = sentences(ruling.text, verdict), verdict.startswith("with")
    return replace(ruling, text=text, rule=SKUNK.id, steps=steps, answer=skunked)


def _in_hand(runner: Runner, runners: Sequence[Runner], doubts: Doubts) -> int:
    """A hand that isn't given matters only where a rival's is, and it could be enough to win."""
    needs = GAME - (runner.score or 0)
    if runner.hand is not None or not 0 < needs <= BEST_HAND or not any(r.hand for r in runners):
        return runner.hand or 0
    question = f"Is {whose(runner.player)} hand worth {needs} or more?"
    return needs if doubts.whether(None, question, rule="counting-order") else 0


def _first_to_peg(runners: Sequence[Runner], doubts: Doubts) -> Sequence[Runner]:
    """Where several would go out in the play, it matters who pegged first."""
    out = [each for each in runners if each.play and (each.score or 0) + each.play >= GAME]
    if len(out) < 2:
        return runners
    choices = {name(each.player).capitalize(): each for each in out}
    return [doubts.fact("Who pegged those points first?", choices, rule="winning")]


def _skunk(reading: str | None, lowest: int) -> str:
    if reading == "double-skunk" and lowest <= DOUBLE_SKUNK_LINE:
        return f"with the loser on {lowest}, it is a double skunk"
    if reading in ("skunk", "double-skunk") and lowest <= SKUNK_LINE:
        return f"with the loser on {lowest}, it is a skunk and counts as two games"
    return "it counts as one game"


def order(situation: Order, doubts: Doubts) -> Ruling:
    players = list(situation.players)
    dealer = _who_dealt(situation.dealer, players, doubts)
    first = "the player on the dealer's left"
    if dealer in players and len(players) > 1:
        first = players[(players.index(dealer) + 1) % len(players)]
    if len(players) > 2:
        doubts.assume("The players are named in clockwise order.")
    if not situation.show:
        return decided(sentences(does(first, "lead")), rule="play")
    last = f"{does(dealer or 'the dealer', 'count')} last: the hand, and then the crib"
    return decided(sentences(f"{does(first, 'count')} first", last), rule="counting-order")


def standing(table: Table) -> Standing:
    """Each row of the sheet is pegged in turn, so the first to 121 wins whatever follows."""
    scores: dict[str, int] = {}
    for row in table.rounds:
        scores |= {player: scores.get(player, 0) + points for player, points in row.items()}
        if out := tuple(player for player, score in scores.items() if score >= GAME):
            return _result(out, scores, table.house_rules.get(SKUNK.id))
    needs = listed(f"{does(player, 'need')} {GAME - score}" for player, score in scores.items())
    return Standing(sentences(f"first to {GAME} wins{needs and f': {needs}'}"), "winning")


def _result(out: tuple[str, ...], scores: Mapping[str, int], skunks: str | None) -> Standing:
    if len(out) > 1:
        text = f"{does(out, 'pass')} {GAME} in the same row. Whoever pegged out first wins"
        return Standing(sentences(text), "counting-order", over=True)
    lowest = min(scores.values())
    skunk = _skunk(skunks, lowest) if skunks and lowest <= SKUNK_LINE else ""
    text = sentences(f"{does(out, 'win')}, as the first to {GAME}", skunk)
    return Standing(text, "winning", over=True, winners=out)
