"""What holds for any Snippsnapper battle or score, and what a score sheet amounts to."""

from itertools import cycle, islice

from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from rulespal.games.snippsnapper import GAME
from rulespal.games.snippsnapper.situations import SPELL, Battle, Play, Result, Scores, Sum, Wanted
from rulespal.referee.table import Table
from tests.games.refereeing import NAMES, players, rule, seeded

COLOUR = st.sampled_from(["red", "blue", "mauve"])
NUMBER = st.integers(1, 13)
CAPTURED = st.lists(st.integers(0, 100), max_size=4).map(tuple)


@st.composite
def spells(draw):
    """Five cards in order, each with its word."""
    colour, first = draw(COLOUR), draw(NUMBER)
    numbers = islice(cycle(range(1, 14)), first - 1, None)
    return [
        Play(colour, number, player=draw(st.sampled_from(NAMES)), word=word)
        for word, number in zip(SPELL, numbers, strict=False)
    ]


def with_power_cards(plays, places):
    return [
        Play(power=True, player=play.player, word=play.word) if place in places else play
        for place, play in enumerate(plays)
    ]


@seeded()
@given(spells(), st.sets(st.integers(1, 4)))
def test_a_whole_spell_stands_with_any_power_cards_and_its_last_player_wins(plays, places):
    plays = tuple(with_power_cards(plays, places))
    assert rule(GAME, Battle(plays)).verdict == "legal"
    assert rule(GAME, Battle(plays, wanted=Wanted.WINNER)).winners == (plays[-1].player,)


@seeded()
@given(spells(), st.sets(st.integers(1, 3)), st.integers(1, 4))
def test_exactly_one_numbered_card_can_come_next(plays, places, down):
    before, due = with_power_cards(plays, places)[:down], plays[down]
    cards = [(colour, number) for colour in (due.colour, "grey") for number in range(1, 14)]
    allowed = [
        card for card in cards if rule(GAME, Battle((*before, Play(*card)))).verdict == "legal"
    ]
    assert allowed == [(due.colour, due.number)]


@seeded()
@given(spells(), st.integers(0, 4), st.integers(1, 4))
def test_any_other_word_sends_the_card_back(plays, place, shift):
    plays[place] = structs.replace(plays[place], word=SPELL[(place + shift) % 5])
    ruling = rule(GAME, Battle(tuple(plays)))
    assert (ruling.verdict, ruling.rule) == ("illegal", "say-the-word")
    faulty = [face.mark == "faulty" for face in ruling.picture[0].faces]
    assert faulty.index(True) == place


@seeded()
@given(players(2, 6), st.integers(0, 100), st.data())
def test_points_are_only_won_from_battle_cards_and_lost_to_cards_in_hand(everyone, table, data):
    out, *others = everyone
    results = [Result(each, data.draw(CAPTURED), data.draw(st.integers(1, 20))) for each in others]
    expected = {each.player: sum(each.captured) - 10 * each.cards_left for each in results}
    expected[out] = table
    results = tuple(data.draw(st.permutations([*results, Result(out, (), went_out=True)])))
    assert rule(GAME, Scores(results, table)).points == expected
    champions = rule(
        GAME, Scores(results, table, wanted=Sum.CHAMPION), {"open-tie-for-champion": "share"}
    ).winners
    assert set(champions) == {each for each in everyone if expected[each] == max(expected.values())}


def test_an_empty_score_sheet_says_how_to_begin():
    assert GAME.standing(Table()).text == "Agree how many games to play. The youngest starts."


def test_the_score_sheet_names_the_leader_but_never_a_champion():
    standing = GAME.standing(Table(rounds=[{"Ann": 30, "me": -20}, {"Ann": -60, "me": 10}]))
    assert standing.text.startswith("After 2 games, you lead with −10.")
    assert (standing.over, standing.winners) == (False, ())
