"""The rules of the whole game: running scores, who starts next, and who wins."""

from collections.abc import Mapping

from msgspec import structs

from rulespal.games.nom_nom.rounds import round_score
from rulespal.games.nom_nom.situations import Ending, Hand, Scores, Start, Wanted, faces
from rulespal.games.nom_nom.spreads import not_in_the_deck
from rulespal.referee import totals
from rulespal.referee.doubts import Doubts
from rulespal.referee.picture import Face, Picture, Row
from rulespal.referee.ruling import Ruling, decided, legal_if
from rulespal.referee.table import OpenPoint, Reading, Standing, Table
from rulespal.referee.wording import by_player, capital, does, name, sentence

GOAL = 3

TIE_TO_WIN = totals.tie_for_the_win("open-tie-to-win", "round")
WHO_STARTS = OpenPoint(
    "open-who-starts",
    "Who starts after a round with no single winner?",
    (
        Reading("same", "With no single winner, the same player starts again."),
        Reading("pickle", "With no single winner, whoever last ate a pickle starts."),
    ),
)


def scores(situation: Scores, doubts: Doubts) -> Ruling:
    if fault := not_in_the_deck(card for hand in situation.hands for card in hand.cards):
        return fault
    if not _describes_a_round(situation):
        if not situation.earlier:
            doubts.ask("Who called, and what is each player's hand worth?", rule="round-score")
        return _game(situation, {}, doubts)
    ruling = round_score(situation, doubts)
    if situation.wanted is Wanted.ROUND:
        ruling = structs.replace(ruling, winners=_who_gained(ruling.points or {}))
    elif situation.wanted is not Wanted.POINTS:
        ruling = _game(situation, ruling.points or {}, doubts).after(*ruling.steps)
    return ruling.showing(_picture(situation))


def _describes_a_round(situation: Scores) -> bool:
    if situation.ending is Ending.WENT_OUT and not situation.earlier:
        return True
    return bool(situation.hands or situation.lowest or situation.went_out or situation.caller)


def _game(situation: Scores, gains: Mapping[str, int], doubts: Doubts) -> Ruling:
    if situation.wanted is Wanted.STARTER:
        return start(Start(_who_gained(gains) if gains else None), doubts)
    if situation.wanted is Wanted.WINNER:
        return _winner(situation, gains, doubts)
    earlier, player = situation.earlier, situation.player
    if player is None and len(earlier) == 1:
        player = earlier[0].player
    if player:
        earlier = totals.just(player, earlier)
        gains = {player: gains.get(player, 0)} if gains else {}
    sums, steps = totals.add_up(earlier, doubts, rule="winning", gains=gains)
    return totals.running(sums, steps, gains, rule="winning")


def _who_gained(gains: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(player for player, gain in gains.items() if gain > 0)


def _winner(situation: Scores, gains: Mapping[str, int], doubts: Doubts) -> Ruling:
    # Only a player who has just gained can have just won, so the others' scores may be left out.
    matter = {*_who_gained(gains), *(total.player for total in situation.earlier)}
    that_matter = {player: gain for player, gain in gains.items() if player in matter}
    sums, steps = totals.add_up(situation.earlier, doubts, rule="winning", gains=that_matter)
    reached = max(sums.values()) >= GOAL
    if len(sums) < 2 and not gains:
        if not reached:
            doubts.ask("What is each player's score?", rule="winning")
        doubts.assume(f"Nobody else has reached {GOAL}.")
    if not reached:
        text = f"Nobody has won yet, as it takes {GOAL} points: {by_player(sums)}."
        return decided(text, *steps, rule="winning", answer=False)
    return totals.most_points_wins(
        sums, steps, doubts, TIE_TO_WIN, rule="winning", gains=gains or None
    )


def start(situation: Start, doubts: Doubts) -> Ruling:
    gained, starter = situation.gained, situation.starter
    if gained is None and situation.ate_pickle:
        return _starts(situation.ate_pickle, "having eaten a pickle last", starter, "first-player")
    if gained is None:
        doubts.ask("Who gained points in the last round?", rule="next-round")
    if len(gained) == 1:
        return _starts(gained[0], "as the last round's winner", starter, "next-round")
    if doubts.reading(WHO_STARTS) == "same":
        return decided("Whoever started the last round starts again.", rule="next-round")
    return decided("Whoever last ate a pickle starts.", rule="next-round")


def _starts(due: str, why: str, starter: str | None, rule: str) -> Ruling:
    text = sentence(f"{does(due, 'start')}, {why}")
    if starter is None:
        return decided(text, rule=rule)
    return legal_if(starter == due, text, rule=rule)


def _picture(situation: Scores) -> Picture:
    shown = [hand for hand in situation.hands if hand.cards or hand.value is not None]
    return tuple(_row(hand, situation.caller) for hand in shown)


def _row(hand: Hand, caller: str | None) -> Row:
    title = capital(name(hand.player)) + (" (called)" if hand.player == caller else "")
    if not hand.cards:
        return Row(title, (Face(str(hand.value), "in hand"),))
    numbers = [card.number for card in hand.cards if card.number is not None]
    total = f"= {sum(numbers)}" if len(numbers) == len(hand.cards) else ""
    return Row(title, faces(hand.cards), total)


def standing(table: Table) -> Standing:
    if not table.rounds:
        return Standing("Whoever last ate a pickle goes first.", "first-player")
    sheet = Scores(earlier=totals.from_sheet(table.rounds), wanted=Wanted.WINNER)
    gained = _who_gained(table.rounds[-1])
    return totals.standing(
        table, lambda doubts: scores(sheet, doubts), lambda doubts: start(Start(gained), doubts)
    )
