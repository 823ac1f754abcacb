"""Random hands and plays, written out in many ways, read back to the same ruling."""

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from rulespal.games.cribbage import GAME
from rulespal.games.cribbage.cards import PLACES, VALUES, Card
from rulespal.games.cribbage.situations import Ending, Hand, Laid, Pegging, Show
from rulespal.plugin import Table
from tests.games.cribbage.dealing import cards, plays
from tests.games.refereeing import players, rule, seeded, talk
from tests.games.styles import CHATTER, in_words

NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def spoken(rank):
    return NAMES.get(rank) or in_words(PLACES[rank])


def one(rank):
    return f"{'an' if rank in 'A8' else 'a'} {NAMES.get(rank, rank)}"


SUITED = {
    "letters": lambda card: f"{card.rank}{card.suit[0].upper()}",
    "small letters": lambda card: f"{card.rank}{card.suit[0]}".lower(),
    "signs": str,
    "signs first": lambda card: f"{str(card)[-1]}{card.rank}",
    "words": lambda card: f"the {spoken(card.rank)} of {card.suit}",
    "capitals": lambda card: f"{NAMES.get(card.rank, card.rank)} of {card.suit}".title(),
}
UNSUITED = {
    "dashes": "-".join,
    "commas": ", ".join,
    "spaces": " ".join,
    "run together": "".join,
    "dictated": lambda ranks: " ".join(map(spoken, ranks)),
    "prose": lambda ranks: f"{', '.join(map(one, ranks[:-1]))} and {one(ranks[-1])}",
}
FRAMES = st.sampled_from(
    [
        "My {place} is {hand} and the cut is {starter}. How many points?",
        "{place}: {hand}\nstarter: {starter}",
        "With {starter} turned up, I have {hand} in my {place}. Tom says it's 7. Who is right?",
    ]
)


def value(*messages):
    note(messages)
    return talk(GAME, *messages).result.value


@pytest.mark.parametrize("write", SUITED.values(), ids=SUITED)
@seeded(15)
@given(cards(5, 5), st.booleans(), FRAMES)
def test_a_hand_with_suits_reads_back(write, five, crib, frame):
    hand, place = ", ".join(map(write, five[:4])), "crib" if crib else "hand"
    message = frame.format(place=place, hand=hand, starter=write(five[4]))
    assert value(message) == rule(GAME, Show((Hand(tuple(five[:4]), crib),), five[4])).value


@pytest.mark.parametrize("write", UNSUITED.values(), ids=UNSUITED)
@seeded(15)
@given(cards(5, 5), FRAMES, CHATTER)
def test_a_hand_without_suits_reads_back_whatever_the_chatter(write, five, frame, chatter):
    ranks = [card.rank for card in five]
    message = frame.format(place="hand", hand=write(ranks[:4]), starter=one(ranks[4]))
    expected = rule(GAME, Show((Hand(tuple(map(Card, ranks[:4]))),), Card(ranks[4]))).value
    assert value(f"{chatter} {message}") == expected


@pytest.mark.parametrize("write", [UNSUITED[each] for each in ("dashes", "commas", "prose")])
@seeded(15)
@given(plays())
def test_a_listed_play_reads_back(write, ranks):
    message = f"The play went {write(ranks)}. What does the last card peg?"
    assert value(message) == rule(GAME, Pegging(tuple(map(Laid, ranks)))).value


@seeded(60)
@given(plays(), players(2, 3), st.booleans(), st.booleans())
def test_a_narrated_play_reads_back_whoever_played(ranks, everyone, with_counts, stuck):
    turns, count = [], 0
    for place, rank in enumerate(ranks):
        count += VALUES[rank]
        player = everyone[place % len(everyone)]
        called = f" for {count}" * (with_counts and place > 0)
        turns.append(f"{'I' if player == 'me' else player} played {one(rank)}{called}")
    stuck &= count > 21
    message = f"{', '.join(turns)}{', and nobody could go' * stuck}. What does that card peg?"
    ending = Ending.GO if stuck else Ending.PLAY_ON
    assert value(message) == rule(GAME, Pegging(tuple(map(Laid, ranks)), ending)).value


def test_a_count_that_the_cards_do_not_come_to_is_asked_about():
    outcome = talk(GAME, "I led a 4, she played a 6 and I played a 5 for 22. What do I peg?")
    assert "“22”" in outcome.result.text


def test_the_score_sheet_says_who_has_won():
    table = Table(rounds=[{"me": 100, "Ann": 90}, {"me": 5, "Ann": 31}])
    assert talk(GAME, "Who has won?", table=table).result.winners == ("Ann",)
