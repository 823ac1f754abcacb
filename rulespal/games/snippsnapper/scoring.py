"""The rules of points: a game's scores, and the champion."""

from rulespal.games.snippsnapper.situations import Result, Scores, Sum
from rulespal.referee import totals
from rulespal.referee.doubts import Doubts
from rulespal.referee.picture import Face, Row
from rulespal.referee.ruling import Ruling, Step, decided, impossible, scored
from rulespal.referee.table import Standing, Table
from rulespal.referee.wording import added, by_player, counted, does, name, names, sentence, whose

CARD_COST = 10

TIE_FOR_CHAMPION = totals.tie_for_the_win("open-tie-for-champion", "game")


def scores(situation: Scores, doubts: Doubts) -> Ruling:
    results, player = situation.results, situation.player
    if not results and not situation.earlier:
        doubts.ask(
            "What are the battle cards worth, and how many cards are left?", rule="game-score"
        )
    if len(out := [result.player for result in results if result.went_out]) > 1:
        text = f"The game stops at the first empty hand, so {names(out)} can't all have gone out."
        return impossible(text, rule="going-out")
    if player and situation.wanted is not Sum.CHAMPION and results:
        own = tuple(result for result in results if result.player == player) or (Result(player),)
        complete = all(_is_complete(result, situation) for result in results)
        results = results if complete and own[0] in results else own
    gains, steps, rows = {}, [], []
    for result in results:
        parts, step, faces = _score(result, situation, doubts)
        gains[result.player] = sum(parts)
        steps.append(step)
        rows.append(Row(sentence(name(result.player))[:-1], faces, f"= {sum(parts)}"))
    if situation.wanted is Sum.CHAMPION or situation.wanted is Sum.TOTAL or not results:
        return _overall(situation, gains, doubts).after(*steps).showing(tuple(rows))
    player = player or (results[0].player if len(results) == 1 else None)
    if player is None:
        text, value = f"This game: {by_player(gains)}.", None
    elif situation.wanted is Sum.DEDUCTION:
        value = gains[player]
        text = sentence(f"{does(player, 'lose')} {-value} for the cards in hand")
    else:
        value = gains[player]
        text = sentence(f"{does(player, 'score')} {value} for this game")
    return scored(text, *steps, rule="game-score", value=value, points=gains).showing(tuple(rows))


def _is_complete(result: Result, situation: Scores) -> bool:
    rest = situation.table_card if result.went_out else result.cards_left
    return result.captured is not None and rest is not None


def _score(
    result: Result, situation: Scores, doubts: Doubts
) -> tuple[list[int], Step, tuple[Face, ...]]:
    """A player's result as the numbers to add, in words, and as cards."""
    who, won, reasons = whose(result.player), [], []
    if situation.wanted is not Sum.DEDUCTION:
        question = f"How many points are on {who} captured battle cards?"
        captured = result.captured
        won = (
            [doubts.number(None, question, rule="game-score")] if captured is None else [*captured]
        )
        reasons.append(f"{sum(won)} in battle cards")
    if result.went_out:
        question = "What is the battle card on the table worth?"
        if table_card := doubts.number(situation.table_card, question, rule="going-out"):
            won.append(table_card)
            reasons.append(f"{table_card} from the table")
    faces = [Face(str(points), "Battle", "👹") for points in won if points]
    question = f"How many cards are left in {who} hand?"
    if not result.went_out and (
        left := doubts.number(result.cards_left, question, rule="game-score")
    ):
        won.append(-CARD_COST * left)
        reasons.append(f"{counted(left, 'card')} left at −{CARD_COST} each")
        faces.append(Face(f"−{CARD_COST * left}", f"{left} in hand", mark="spent"))
    text = sentence(f"{name(result.player)}: {', '.join(reasons) or 'no cards left'}: {added(won)}")
    return won, Step(text, "going-out" if result.went_out else "game-score"), tuple(faces)


def _overall(situation: Scores, gains: dict[str, int], doubts: Doubts) -> Ruling:
    earlier, player = situation.earlier, situation.player
    if situation.wanted is not Sum.CHAMPION and player:
        earlier = tuple(total for total in earlier if total.player == player) or earlier
    if earlier:
        known = {total.player for total in earlier}
        own = {each: gain for each, gain in gains.items() if not player or each in known}
        sums, steps = totals.add_up(earlier, doubts, rule="champion", gains=own)
    else:
        sums, steps = gains, []
    if situation.wanted is not Sum.CHAMPION:
        value = next(iter(sums.values())) if len(sums) == 1 else sums.get(player or "")
        text = f"Totals: {by_player(sums)}."
        return scored(text, *steps, rule="champion", value=value, points=gains or sums)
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
    lead = f"{does(leaders, 'lead')} with {sums[leaders[0]]}"
    text = f"After {counted(len(table.rounds), 'game')}, {lead}."
    return Standing(f"{text} The leader after the last agreed game is champion.", "champion")
