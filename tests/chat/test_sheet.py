import pytest

from rulespal.chat.sheet import MAX_ROUNDS, Round, Sheet
from rulespal.errors import BadInputError, ConflictError, NotFoundError, TooLargeError

SHEET = Sheet().with_round("a", {"Ann": 1, "Bo": -1}).with_round("b", {"bo": 2, "Cy": 0})


def test_names_that_differ_only_in_case_are_one_player():
    assert SHEET.totals == {"Ann": 1, "Bo": 1, "Cy": 0}


def test_a_round_is_added_once():
    assert SHEET.with_round("a", {"Ann": 9}) == SHEET


def test_the_referee_sees_every_player_in_every_round_and_the_writer_as_me():
    assert SHEET.seen_by("bo") == ({"Ann": 1, "me": -1, "Cy": 0}, {"Ann": 0, "me": 2, "Cy": 0})


def test_a_corrected_round_keeps_its_place():
    assert SHEET.corrected("a", {"Ann": 3}).rounds == (Round("a", {"Ann": 3}), SHEET.rounds[1])


def test_a_round_that_is_gone_cannot_be_corrected():
    with pytest.raises(NotFoundError):
        SHEET.without_round("a").corrected("a", {"Ann": 3})


def test_renaming_joins_two_spellings_of_one_player():
    sheet = SHEET.with_round("c", {"Anne": 2}).renamed("Anne", "Ann")
    assert sheet.totals == {"Ann": 3, "Bo": 1, "Cy": 0}


def test_players_who_scored_in_the_same_round_cannot_be_joined():
    with pytest.raises(ConflictError, match="Bo is another player"):
        SHEET.renamed("Ann", "Bo")


def test_a_removed_player_comes_back_with_no_points():
    assert SHEET.without_player("Ann").with_players(["Ann"]).totals["Ann"] == 0


def test_a_new_game_keeps_the_players():
    assert SHEET.cleared() == Sheet(players=("Ann", "Bo", "Cy"))


@pytest.mark.parametrize(
    ("points", "error"),
    [
        ({}, BadInputError),
        ({" ": 1}, BadInputError),
        ({"Ann": 10**6}, TooLargeError),
        ({"x" * 61: 1}, TooLargeError),
        ({f"P{number}": 1 for number in range(17)}, TooLargeError),
        ({"Ann": 1, "ann": 2}, ConflictError),
    ],
)
def test_a_round_that_cannot_be_kept_is_refused(points, error):
    with pytest.raises(error):
        SHEET.with_round("c", points)


def test_a_sheet_has_a_last_row():
    full = Sheet(("Ann",), tuple(Round(str(number), {"Ann": 1}) for number in range(MAX_ROUNDS)))
    with pytest.raises(TooLargeError):
        full.with_round("more", {"Ann": 1})
