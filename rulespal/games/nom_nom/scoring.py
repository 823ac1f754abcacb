"""The rules of points: hand values, the three endings, who starts next, and who wins."""

from collections.abc import Mapping, Sequence

from rulespal.games.nom_nom.situations import (
    Card,
    Ending,
    Hand,
    HandValue,
    Scores,
    Start,
    Wanted,
    faces,
)
from rulespal.games.nom_nom.spreads import not_in_the_deck, number_of
from rulespal.referee import totals
from rulespal.referee.doubts import Doubts
from rulespal.referee.picture import Face, Picture, Row
from rulespal.referee.ruling import Ruling, Step, decided, illegal, legal, scored
from rulespal.referee.table import OpenPoint, Reading, Standing, Table
from rulespal.referee.wording import added, by_player, does, name, names, sentence, sentences, whose

GOAL = 3
GOING_OUT = 2

TIE_TO_WIN = totals.tie_for_the_win("open-tie-to-win", "round")
OUT_AFTER_CALL = OpenPoint(
    "open-out-after-call",
    "Does the caller lose a point when someone goes out in the final turns?",
    (
        Reading("loses", "The caller loses 1 when someone goes out in the final turns."),
        Reading("safe", "The caller loses nothing when someone goes out in the final turns."),
    ),
)
WHO_STARTS = OpenPoint(
    "open-who-starts",
    "Who starts after a round with no single winner?",
    (
        Reading("same", "With no single winner, the same player starts again."),
        Reading("pickle", "With no single winner, whoever last ate a pickle starts."),
    ),
)


def _numbers(cards: Sequence[Card], doubts: Doubts) -> list[int]:
    return [number_of(card, doubts, rule="hand-value") for card in cards]


def hand_value(situation: HandValue, doubts: Doubts) -> Ruling:
    if fault := not_in_the_deck(situation.cards):
        return fault
    if not situation.cards:
        doubts.ask("Which cards are in the hand?", rule="hand-value")
    numbers = _numbers(situation.cards, doubts)
    step = Step(f"Every card counts its number, power cards too: {added(numbers)}.", "hand-value")
    ruling = scored(
        f"That hand is worth {sum(numbers)}.", step, rule="hand-value", value=sum(numbers)
    )
    return ruling.showing((Row("The hand", faces(situation.cards), f"= {sum(numbers)}"),))


def scores(situation: Scores, doubts: Doubts) -> Ruling:
    if fault := not_in_the_deck(card for hand in situation.hands for card in hand.cards):
        return fault
    played = situation.hands or situation.lowest or situation.went_out or situation.caller
    if not played and not situation.earlier:
        doubts.ask("Who called, and what is each player's hand worth?", rule="round-score")
    this_round = _round(situation, doubts) if played else None
    if this_round and situation.wanted is Wanted.POINTS:
        return this_round.showing(_picture(situation))
    gains = (this_round and this_round.points) or {}
    steps = this_round.steps if this_round else ()
    if situation.wanted is Wanted.STARTER:
        gained = tuple(player for player, gain in gains.items() if gain > 0)
        ruling = start(Start(gained if played else None), doubts)
    else:
        ruling = _game(situation, gains, doubts)
    return ruling.after(*steps).showing(_picture(situation))


def _round(situation: Scores, doubts: Doubts) -> Ruling:
    players = [hand.player for hand in situation.hands]
    named = [situation.caller, situation.went_out, *situation.lowest]
    players += dict.fromkeys(each for each in named if each and each not in players)
    empty = next((hand.player for hand in situation.hands if hand.value == 0), None)
    out = situation.went_out or empty
    if out is None and situation.ending is Ending.WENT_OUT:
        out = doubts.fact("Who went out?", _by_name(players), rule="empty-hand")
    gains = dict.fromkeys(players, 0)
    if out:
        changes, steps = _going_out(out, situation.caller, doubts)
    else:
        changes, steps = _showdown(situation, players, doubts)
    gains |= changes
    value = gains.get(situation.player, 0) if situation.player else None
    text = _gains_in_words(changes)
    if situation.player and not value:
        text = f"{sentence(does(situation.player, 'score') + ' nothing')} {text}"
    return scored(text, *steps, rule=steps[-1].anchor, value=value, points=gains)


def _by_name(players: Sequence[str]) -> dict[str, str]:
    return {sentence(player)[:-1]: player for player in players}


def _going_out(out: str, caller: str | None, doubts: Doubts) -> tuple[dict[str, int], list[Step]]:
    text = sentence(f"{name(out)} ended a turn with no cards: +{GOING_OUT}, and nobody else gains")
    changes = {out: GOING_OUT}
    if caller and caller != out and doubts.reading(OUT_AFTER_CALL) == "loses":
        changes[caller] = -1
    return changes, [Step(text, "empty-hand")]


def _showdown(
    situation: Scores, players: list[str], doubts: Doubts
) -> tuple[dict[str, int], list[Step]]:
    if len(players) < 2 and not situation.lowest:
        doubts.ask("What is each player's hand worth?", rule="round-score")
    caller = situation.caller
    if caller is None and situation.ending is not Ending.DRAW_PILE:
        choices: dict[str, str | None] = {**_by_name(players)}
        choices |= {} if situation.ending else {"Nobody": None}
        caller = doubts.fact("Who called Nom Nom?", choices, rule="failed-call")
    lowest, steps = situation.lowest, []
    if not lowest:
        values = _values(situation, players, caller, doubts)
        lowest = totals.level_on(values, min)
        steps.append(Step(f"Hand values: {by_player(values)}.", "hand-value"))
        doubts.assume("Nobody else is playing.")
    if caller is None:
        steps.append(Step("Nobody called, so nobody can lose a point.", "empty-draw-pile"))
    alone = lowest == (caller,)
    changes = {player: 1 for player in lowest if alone or player != caller}
    how = f"{names(lowest)} tie for lowest" if len(lowest) > 1 else f"{does(lowest, 'are')} lowest"
    steps.append(Step(sentence(f"{how}: +1 for {names(changes)}"), "round-score"))
    if caller and not alone:
        changes[caller] = -1
        failed = "only tied for lowest" if caller in lowest else "didn't have the lowest hand"
        steps.append(Step(sentence(f"{name(caller)} called and {failed}: −1"), "failed-call"))
    return changes, steps


def _values(
    situation: Scores, players: list[str], caller: str | None, doubts: Doubts
) -> dict[str, int]:
    hands = {hand.player: hand for hand in situation.hands}
    known = {
        player: sum(_numbers(hand.cards, doubts)) if hand.cards else hand.value
        for player, hand in hands.items()
    }
    values = {player: value for player, value in known.items() if value is not None}
    asked = situation.player
    others = [value for player, value in values.items() if player != asked]
    if asked in values and others and situation.wanted is Wanted.POINTS:
        # One hand that beats the asker's settles their score, whatever the rest hold.
        beaten = min(others) < values[asked] or (asked == caller and min(others) == values[asked])
        if beaten and len(values) < len(players):
            doubts.assume("The hands that you didn't give are higher.")
            return values
    return {
        each: doubts.number(
            values.get(each), f"What is {whose(each)} hand worth?", rule="round-score"
        )
        for each in players
    }


def _gains_in_words(changes: Mapping[str, int]) -> str:
    winners = [player for player, change in changes.items() if change > 0]
    losers = [player for player, change in changes.items() if change < 0]
    each = " each" if len(winners) > 1 else ""
    return sentences(
        f"{does(winners, 'score')} {changes[winners[0]]}{each}" if winners else "",
        f"{does(losers, 'lose')} 1 for the failed call" if losers else "",
    )


def _game(situation: Scores, gains: Mapping[str, int], doubts: Doubts) -> Ruling:
    earlier, player = situation.earlier, situation.player
    known = {total.player for total in earlier}
    if situation.wanted is Wanted.WINNER:
        counted = {each: gain for each, gain in gains.items() if gain > 0 or each in known}
    elif player or len(known) == 1:
        player = player or next(iter(known))
        earlier = tuple(total for total in earlier if total.player == player)
        counted = {player: gains.get(player, 0)} if gains else {}
    else:
        counted = dict(gains)
    sums, steps = totals.add_up(earlier, doubts, rule="winning", gains=counted)
    if situation.wanted is not Wanted.WINNER:
        value = next(iter(sums.values())) if len(sums) == 1 else None
        text = f"Scores now: {by_player(sums)}."
        return scored(text, *steps, rule="winning", value=value, points=gains or sums)
    if len(sums) < 2 and not gains:
        doubts.ask("What is each player's score?", rule="winning")
    if max(sums.values(), default=0) < GOAL:
        text = f"Nobody has won yet, as it takes {GOAL} points: {by_player(sums)}."
        return decided(text, *steps, rule="winning", answer=False)
    return totals.most_points_wins(
        sums, steps, doubts, TIE_TO_WIN, rule="winning", gains=gains or None
    )


def start(situation: Start, doubts: Doubts) -> Ruling:
    gained = situation.gained
    if gained is None and situation.ate_pickle:
        due, why, rule = situation.ate_pickle, "having eaten a pickle last", "first-player"
    elif gained is None:
        doubts.ask("Who gained points in the last round?", rule="next-round")
    elif len(gained) == 1:
        due, why, rule = gained[0], "as the last round's winner", "next-round"
    elif doubts.reading(WHO_STARTS) == "same":
        return decided("Whoever started the last round starts again.", rule="next-round")
    else:
        return decided("Whoever last ate a pickle starts.", rule="next-round")
    text = sentence(f"{does(due, 'start')}, {why}")
    if situation.starter is None:
        return decided(text, rule=rule)
    return (legal if situation.starter == due else illegal)(text, rule=rule)


def _picture(situation: Scores) -> Picture:
    return tuple(
        _row(hand, situation.caller) for hand in situation.hands if hand != Hand(hand.player)
    )


def _row(hand: Hand, caller: str | None) -> Row:
    title = sentence(name(hand.player))[:-1] + (" (called)" if hand.player == caller else "")
    if not hand.cards:
        return Row(title, (Face(str(hand.value), "in hand"),))
    numbers = [card.number for card in hand.cards if card.number is not None]
    return Row(title, faces(hand.cards), f"= {sum(numbers)}" * (len(numbers) == len(hand.cards)))


def standing(table: Table) -> Standing:
    if not table.rounds:
        return Standing("Whoever last ate a pickle goes first.", "first-player")
    sheet = Scores(earlier=totals.from_sheet(table.rounds), wanted=Wanted.WINNER)
    gained = tuple(player for player, gain in table.rounds[-1].items() if gain > 0)
    return totals.standing(
        table, lambda doubts: scores(sheet, doubts), lambda doubts: start(Start(gained), doubts)
    )
