"""The small pieces of English that rulings share."""

import pytest

from rulespal.referee.wording import added, counted, does, listed, nth, ordinal, sentences, whose


@pytest.mark.parametrize(
    ("players", "verb", "text"),
    [
        ("me", "have", "you have"),
        ("Ann", "have", "Ann has"),
        ("Ann", "win", "Ann wins"),
        (["me"], "are", "you are"),
        (["Ann", "Bo", "me"], "win", "Ann, Bo and you win"),
        (None, "go", "someone goes"),
    ],
)
def test_a_verb_agrees_with_its_players(players, verb, text):
    assert does(players, verb) == text


def test_a_thing_belongs_to_you_a_player_or_nobody():
    assert [whose(player) for player in ("me", "Ann", None)] == ["your", "Ann's", "the"]


def test_a_list_of_any_length_reads_aloud():
    assert [listed(range(length), "or") for length in range(4)] == ["", "0", "0 or 1", "0, 1 or 2"]


def test_only_one_of_a_thing_is_singular():
    assert [counted(number, "point") for number in (0, 1, -1)] == [
        "0 points",
        "1 point",
        "−1 point",
    ]


def test_a_sum_is_written_out_unless_it_is_one_number():
    assert [added(each) for each in ([], [-3], [-4, 0, 3])] == ["0", "−3", "−4 + 0 + 3 = −1"]


def test_places_are_words_while_they_are_small():
    assert [ordinal(place) for place in (2, 7, 12, 22)] == ["second", "7th", "12th", "22nd"]


def test_the_only_one_needs_no_place():
    assert [nth("dish", 1, among) for among in (1, 2)] == ["dish", "first dish"]


def test_sentences_keep_their_own_stops_and_skip_what_is_empty():
    assert sentences("you said Nom!", "", "McKay wins") == "You said Nom! McKay wins."
