"""Scores that add up over rounds."""

from rulespal.referee import totals
from rulespal.referee.doubts import Doubts, weigh
from rulespal.referee.totals import Total

TIE = totals.tie_for_the_win("open-tie", "round")


def total_of(earlier, gains=None):
    def rule(doubts):
        sums, steps = totals.add_up(earlier, doubts, rule="score", gains=gains)
        return totals.running(sums, steps, gains or {}, rule="score")

    return weigh(rule, {}, {}).result


def winner_of(sums, house_rules=None):
    def rule(doubts):
        return totals.most_points_wins(sums, (), doubts, TIE, rule="winning")

    return weigh(rule, {}, house_rules or {}).result


def test_a_player_missing_from_a_round_of_the_sheet_scored_nothing_in_it():
    sheet = [{"Ann": 3}, {"Ann": 1, "Bo": 4}]
    assert totals.from_sheet(sheet) == (Total("Ann", (3, 1)), Total("Bo", (0, 4)))


def test_totals_are_described_with_what_is_missing():
    earlier = [Total("me", (3, -1)), Total("Bo")]
    assert totals.describe_totals(earlier) == "you 3, -1; Bo not given"


def test_this_rounds_gains_are_added_with_the_working():
    earlier = [Total("me", (4, 0)), Total("Bo", (2,))]
    sums, steps = totals.add_up(earlier, Doubts(), rule="score", gains={"me": -5})
    assert sums == {"me": -1, "Bo": 2}
    assert [step.text for step in steps] == ["You: 4 + 0 − 5 = −1.", "Bo: 2 + 0 = 2."]


def test_a_player_who_gained_but_has_no_earlier_score_is_asked_about():
    question = total_of([Total("Ann", (2,))], {"Bo": 1})
    assert question.text == "What is Bo's score before this round?"


def test_one_players_total_is_the_rulings_value():
    ruling = total_of(totals.just("me", [Total("me", (2, 5)), Total("Bo", (1,))]))
    assert (ruling.text, ruling.value) == ("You have 7 points in all.", 7)


def test_the_total_of_a_player_with_no_scores_is_asked_for():
    assert total_of(totals.just("me", [Total("Bo", (1,))])).text == "What is your score?"


def test_level_players_are_found_at_either_end():
    numbers = {"Ann": 2, "Bo": 5, "Mei": 2}
    assert totals.level_on(numbers, min) == ("Ann", "Mei")
    assert totals.level_on(numbers, max) == ("Bo",)


def test_most_points_wins():
    ruling = winner_of({"Ann": 1, "me": -4})
    assert (ruling.text, ruling.winners) == ("Ann wins with 1 point.", ("Ann",))


def test_a_tie_is_open_until_the_table_shares_it_or_plays_on():
    level = {"Ann": 6, "me": 6}
    assert winner_of(level).verdict == "unsettled"
    assert winner_of(level, {"open-tie": "share"}).text == "Ann and you win with 6 points each."
    assert winner_of(level, {"open-tie": "play-on"}).answer is False
