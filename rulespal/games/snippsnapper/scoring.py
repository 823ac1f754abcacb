"""The rules of points: a game's scores, and the champion."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulespal.games.snippsnapper.situations import Result, Scores, Sum
from rulespal.referee import totals
from rulespal.referee.doubts import Doubts
from rulespal.referee.picture import Face, Row
from rulespal.referee.ruling import Ruling, Step, decided, impossible, scored
from rulespal.referee.table import Standing, Table
from rulespal.referee.wording import (
    added,
    by_player,
    capital,
    counted,
    does,
    figure,
    name,
    names,
    sentence,
    whose,
)

CARD_COST = 10

TIE_FOR_CHAMPION = totals.tie_for_the_win("open-tie-for-champion", "game")


@dataclass(frozen=True)
class Tally:
    """One player's result, with every number known."""

    player: str
    captured: tuple[int, ...] = ()
    table_card: int = 0
    cards_left: int = 0

    @property
    def terms(self) -> list[int]:
        terms = (*self.captured, self.table_card, -CARD_COST * self.cards_left)
        return [term for term in terms if term]

    @property
    def points(self) -> int:
        return sum(self.terms)

    def step(self) -> Step:
        reasons = []
        if any(self.captured):
            reasons.append(f"{figure(sum(self.captured))} in battle cards")
        if self.table_card:
            reasons.append(f"{figure(self.table_card)} from the table for going out")
        if self.cards_left:
            reasons.append(f"−{CARD_COST} a card for {self.cards_left} left in hand")
        because = ", ".join(reasons) or "nothing won and no cards left"
        text = sentence(f"{name(self.player)}: {added(self.terms)} ({because})")
        return Step(text, "going-out" if self.table_card else "game-score")

    def row(self) -> Row:
        won = [points for points in (*self.captured, self.table_card) if points]
        faces = [Face(figure(points), "Battle", "👹") for points in won]
        if self.cards_left:
            cost = figure(-CARD_COST * self.cards_left)
            faces.append(Face(cost, f"{self.cards_left} in hand", mark="spent"))
        return Row(capital(name(self.player)), tuple(faces), f"= {figure(self.points)}")


def scores(situation: Scores, doubts: Doubts) -> Ruling:
    if not situation.results and not situation.earlier:
        question = "What are the battle cards worth, and how many cards are left?"
        doubts.ask(question, rule="game-score")
    out = [result.player for result in situation.results if result.went_out]
    if len(out) > 1:
        text = f"The game stops at the first empty hand, so only one of {names(out)} went out."
        return impossible(text, rule="going-out")
    tallies = [_tally(result, situation, doubts) for result in _wanted_results(situation)]
    gains = {tally.player: tally.points for tally in tallies}
    steps = [tally.step() for tally in tallies]
    picture = tuple(tally.row() for tally in tallies)
    if situation.wanted in (Sum.CHAMPION, Sum.TOTAL) or not tallies:
        return _overall(situation, gains, doubts).after(*steps).showing(picture)
    return _this_game(situation, gains, steps).showing(picture)


def _wanted_results(situation: Scores) -> tuple[Result, ...]:
    """Everyone's results, unless the question is about one player and the rest have gaps."""
    results, player = situation.results, situation.player
    if not player or not results or situation.wanted is Sum.CHAMPION:
        return results
    own = tuple(result for result in results if result.player == player)
    if own and all(_is_complete(result, situation) for result in results):
        return results
    return own or (Result(player),)


def _is_complete(result: Result, situation: Scores) -> bool:
    rest = situation.table_card if result.went_out else result.cards_left
    return result.captured is not None and rest is not None


def _tally(result: Result, situation: Scores, doubts: Doubts) -> Tally:
    if situation.wanted is Sum.DEDUCTION:
        return Tally(result.player, cards_left=_cards_left(result, doubts))
    captured = result.captured
    if captured is None:
        question = f"How many points are on {whose(result.player)} captured battle cards?"
        captured = (doubts.number(None, question, rule="game-score"),)
    if not result.went_out:
        return Tally(result.player, captured, cards_left=_cards_left(result, doubts))
    question = "What is the battle card on the table worth?"
    table_card = doubts.number(situation.table_card, question, rule="going-out")
    return Tally(result.player, captured, table_card)


def _cards_left(result: Result, doubts: Doubts) -> int:
    if result.went_out:
        return 0
    question = f"How many cards are left in {whose(result.player)} hand?"
    return doubts.number(result.cards_left, question, rule="game-score")


def _this_game(situation: Scores, gains: Mapping[str, int], steps: list[Step]) -> Ruling:
    player, deduction = situation.player, situation.wanted is Sum.DEDUCTION
    if not player and len(gains) == 1:
        [player] = gains
    if not player:
        text = f"{'For the cards in hand' if deduction else 'This game'}: {by_player(gains)}."
        return scored(text, *steps, rule="game-score", points=gains)
    value = gains[player]
    if deduction:
        text = f"{does(player, 'lose')} {counted(-value, 'point')} for the cards in hand"
    else:
        text = f"{does(player, 'score')} {figure(value)} for this game"
    return scored(sentence(text), *steps, rule="game-score", value=value, points=gains)


def _overall(situation: Scores, gains: Mapping[str, int], doubts: Doubts) -> Ruling:
    earlier, player = situation.earlier, situation.player
    if player and situation.wanted is not Sum.CHAMPION:
        earlier = totals.just(player, earlier) if earlier else ()
        gains = {player: gains[player]} if gains else {}
    if earlier:
        sums, steps = totals.add_up(earlier, doubts, rule="champion", gains=gains)
    else:
        sums, steps = dict(gains), []
    if situation.wanted is not Sum.CHAMPION:
        return totals.running(sums, steps, gains, rule="champion")
    if len(sums) < 2:
        doubts.ask("What has each of the players scored?", rule="champion")
    if situation.games_left:
        text = f"There is no champion yet, with {counted(situation.games_left, 'game')} to play."
        return decided(text, *steps, rule="champion", answer=False)
    if situation.games_left is None:
        doubts.assume("All the agreed games have been played.")
    return totals.most_points_wins(
        sums, steps, doubts, TIE_FOR_CHAMPION, rule="champion", gains=gains or None
    )


def standing(table: Table) -> Standing:
    """The players agree the number of games, so a sheet can name only the leader."""
    sums = {total.player: sum(total.points) for total in totals.from_sheet(table.rounds)}
    if not sums:
        return Standing("Agree how many games to play. The youngest starts.", "champion")
    leaders = totals.level_on(sums, max)
    lead = f"{does(leaders, 'lead')} with {figure(sums[leaders[0]])}"
    text = f"After {counted(len(table.rounds), 'game')}, {lead}."
    return Standing(f"{text} The leader after the last agreed game is champion.", "champion")
