"""The rules of a round's points: hand values and the three endings."""

from collections.abc import Mapping, Sequence

from rulespal.games.nom_nom.situations import Ending, Hand, HandValue, Scores, Wanted, faces
from rulespal.games.nom_nom.spreads import not_in_the_deck, numbers_of
from rulespal.referee import totals
from rulespal.referee.doubts import Doubts
from rulespal.referee.picture import Row
from rulespal.referee.ruling import Ruling, Step, scored
from rulespal.referee.table import OpenPoint, Reading
from rulespal.referee.wording import (
    added,
    by_player,
    capital,
    counted,
    does,
    name,
    names,
    sentence,
    sentences,
    whose,
)

GOING_OUT = 2

OUT_AFTER_CALL = OpenPoint(
    "open-out-after-call",
    "Does the caller lose a point when someone goes out in the final turns?",
    (
        Reading("loses", "The caller loses 1 when someone goes out in the final turns."),
        Reading("safe", "The caller loses nothing when someone goes out in the final turns."),
    ),
)

Changes = dict[str, int]  # the points of those who gain or lose any


def hand_value(situation: HandValue, doubts: Doubts) -> Ruling:
    if fault := not_in_the_deck(situation.cards):
        return fault
    if not situation.cards:
        doubts.ask("Which cards are in the hand?", rule="hand-value")
    numbers = numbers_of(situation.cards, "the", doubts, rule="hand-value")
    value = sum(numbers)
    step = Step(f"Every card counts its number, power cards too: {added(numbers)}.", "hand-value")
    ruling = scored(f"That hand is worth {value}.", step, rule="hand-value", value=value)
    return ruling.showing((Row("The hand", faces(situation.cards), f"= {value}"),))


def round_score(situation: Scores, doubts: Doubts) -> Ruling:
    players = _players(situation)
    out, caller = _who_went_out(situation, players, doubts), situation.caller
    if out is None:
        changes, steps = _showdown(situation, players, doubts)
    elif caller and caller != out and not _bears_on_the_caller(situation, doubts):
        changes, steps = _going_out(out, None, doubts)
        text = f"Whether {does(caller, 'lose')} a point is left open, and doesn't change this."
        steps.insert(0, Step(text, OUT_AFTER_CALL.id))
        players.remove(caller)
    else:
        changes, steps = _going_out(out, caller, doubts)
    if out:
        players += [total.player for total in situation.earlier if total.player != caller]
    gains = dict.fromkeys(players, 0) | changes
    asker = situation.player
    value = gains.get(asker, 0) if asker else None
    text = _in_words(changes, "going out" if out else "the lowest hand", asker)
    return scored(text, *steps, rule=steps[-1].anchor, value=value, points=gains)


def _players(situation: Scores) -> list[str]:
    named = [hand.player for hand in situation.hands]
    others = [situation.caller, situation.went_out, *situation.lowest, situation.player]
    return list(dict.fromkeys([*named, *filter(None, others)]))


def _by_name(players: Sequence[str]) -> dict[str, str | None]:
    return {capital(player): player for player in players}


def _who_went_out(situation: Scores, players: Sequence[str], doubts: Doubts) -> str | None:
    empty_handed = [hand.player for hand in situation.hands if hand.value == 0]
    if situation.went_out or empty_handed:
        return situation.went_out or empty_handed[0]
    if situation.ending is not Ending.WENT_OUT:
        return None
    if not players:
        doubts.ask("Who went out?", rule="empty-hand")
    return doubts.fact("Who went out?", _by_name(players), rule="empty-hand")


def _bears_on_the_caller(situation: Scores, doubts: Doubts) -> bool:
    """Whether to work out the caller's point after someone went out: it is wanted, or agreed."""
    about_points = situation.wanted in (Wanted.POINTS, Wanted.TOTAL)
    wanted = about_points and situation.player in (None, situation.caller)
    return wanted or OUT_AFTER_CALL.id in doubts.house_rules


def _going_out(out: str, caller: str | None, doubts: Doubts) -> tuple[Changes, list[Step]]:
    text = sentence(f"{name(out)} ended a turn with no cards: +{GOING_OUT}, and nobody else gains")
    steps = [Step("An empty hand ends the round at once.", "round-end"), Step(text, "empty-hand")]
    changes = {out: GOING_OUT}
    if caller and caller != out and doubts.reading(OUT_AFTER_CALL) == "loses":
        changes[caller] = -1
    return changes, steps


def _showdown(situation: Scores, players: list[str], doubts: Doubts) -> tuple[Changes, list[Step]]:
    if len(players) < 2 and not situation.lowest:
        doubts.ask("What is each player's hand worth?", rule="round-score")
    caller = _caller(situation, players, doubts)
    lowest, steps = tuple(dict.fromkeys(situation.lowest)), []
    if not lowest:
        values = _values(situation, players, caller, doubts)
        lowest = totals.level_on(values, min)
        steps.append(Step(f"Hand values: {by_player(values)}.", "hand-value"))
        doubts.assume("Nobody else is playing.")
    if caller is None:
        steps.append(Step("Nobody called, so nobody can lose a point.", "empty-draw-pile"))
    call_failed = caller is not None and lowest != (caller,)
    changes = {player: 1 for player in lowest if player != caller or not call_failed}
    how = f"{names(lowest)} tie for lowest" if len(lowest) > 1 else f"{does(lowest, 'are')} lowest"
    steps.append(Step(sentence(f"{how}: +1 for {names(changes)}"), "round-score"))
    if caller and call_failed:
        changes[caller] = -1
        failed = "only tied for lowest" if caller in lowest else "didn't have the lowest hand"
        steps.append(Step(sentence(f"{name(caller)} called and {failed}: −1"), "failed-call"))
    return changes, steps


def _caller(situation: Scores, players: Sequence[str], doubts: Doubts) -> str | None:
    if situation.caller or situation.ending is Ending.DRAW_PILE:
        return situation.caller
    choices = _by_name(players)
    if situation.ending is None:
        choices["Nobody"] = None
    return doubts.fact("Who called Nom Nom?", choices, rule="failed-call")


def _values(
    situation: Scores, players: Sequence[str], caller: str | None, doubts: Doubts
) -> dict[str, int]:
    values = {}
    for hand in situation.hands:
        if (value := _value(hand, doubts)) is not None:
            values[hand.player] = value
    missing = [player for player in players if player not in values]
    if missing and _is_beaten(situation, values, caller):
        doubts.assume("The hands that you didn't give are higher.")
        return values
    for player in missing:
        question = f"What is {whose(player)} hand worth?"
        values[player] = doubts.number(None, question, rule="round-score")
    return {player: values[player] for player in players}


def _value(hand: Hand, doubts: Doubts) -> int | None:
    if not hand.cards:
        return hand.value
    return sum(numbers_of(hand.cards, whose(hand.player), doubts, rule="hand-value"))


def _is_beaten(situation: Scores, values: Mapping[str, int], caller: str | None) -> bool:
    """One hand that beats the asker's settles their score, whatever the rest hold."""
    asker = situation.player
    if asker is None or asker not in values or situation.wanted is not Wanted.POINTS:
        return False
    others = [value for player, value in values.items() if player != asker]
    if asker == caller:
        return any(value <= values[asker] for value in others)
    return any(value < values[asker] for value in others)


def _in_words(changes: Changes, reward: str, asker: str | None) -> str:
    """Who gains and who loses, starting with the player who was asked about."""
    winners = [player for player, change in changes.items() if change > 0]
    losers = [player for player, change in changes.items() if change < 0]
    each = " each" if len(winners) > 1 else ""
    gain = f"{does(winners, 'score')} {counted(changes[winners[0]], 'point')}{each} for {reward}"
    loss = f"{does(losers, 'lose')} 1 point for the failed call" if losers else ""
    if asker in losers:
        return sentences(loss, gain)
    if asker and asker not in winners:
        return sentences(f"{does(asker, 'score')} nothing", gain, loss)
    return sentences(gain, loss)
