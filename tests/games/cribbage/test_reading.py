"""Random hands and plays, written out in many ways, read back to the same ruling."""

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from rulespal.games.cribbage import GAME
from rulespal.games.cribbage.cards import PLACES, VALUES, Card
from rulespal.games.cribbage.situations import Ending, Hand, Laid, Pegging, Show
from rulespal.plugin import Ruling, Table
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


@pytest.mark.parametrize(
    ("message", "points"),
    [
        ("I led a 9 and she paired my 9. Points?", 2),
        ("I led a 4, Bo played a 4 and I matched his 4. What do I peg?", 6),
        ("She led a 3, I paired, she tripled it. What does she peg?", 6),
        ("She led a 9 and I did the same. Points?", 2),
        ("I led an ace, he played an ace and so did I. What do I peg?", 6),
        ("She led a 2, then she played a queen on my queen. Points?", 2),
        ("3C led, 3H played, then the 3S. What does the 3S peg?", 6),
        ("I led a 4, she played a deuce and I played a trey. Points?", 3),
        ("Count 24, I play a 5 and he can't go, nor can I. Points?", 1),
    ],
)
def test_a_card_of_the_play_is_read_however_it_is_told(message, points):
    assert talk(GAME, message).result.value == points


@pytest.mark.parametrize(
    ("message", "points"),
    [
        ("5 then 9 then 5. Is that a pair?", 0),
        ("5 9 5, do I get a pair?", 0),
        ("I have 5 9 5, do I get a pair?", 2),
        ("Mum put down 6 7 8 9, king turned up. How many?", 8),
        ("Grandma laid down 7-7-8-8-K and counted 12. Right?", 12),
        ("I threw 5 5 in the crib, she threw K Q. Starter 2. Points?", 10),
        ("Her crib holds 2H 4H 8H QH, cut 10S. Score?", 0),
        ("I pegged 8 for 7 7 8 8 with a king cut. Was that right?", 12),
        ("6 7 8 8, cut 9. I said 14 and he called muggins. What should I have counted?", 16),
    ],
)
def test_a_hand_a_crib_and_the_play_are_told_apart(message, points):
    assert talk(GAME, message).result.value == points


@pytest.mark.parametrize(
    ("message", "asked"),
    [
        ("Counting crib now. 2H 4H 8H QH, cut 10S. Score?", "Is this the crib?"),
        ("It's my crib and I have 2H 4H 8H QH, cut 10S. Score?", "Is this the crib?"),
        ("I led a 10, he played a face card, I played a 6. Points?", "“played”"),
        ("He led a 7 and I doubled up. Points?", "“doubled”"),
        ("I led a 2, he played a 2 and I had another one. What do I get?", "“had”"),
        ("She led a 9 and I played one too. Points?", "“one”"),
        ("Ann led a 3 and we both played a 6. Points?", "“6”"),
        ("I led a 4, she played a 6, she played a 5. Points?", "“5”"),
        ("I led an 8, he played a 4, I played my last 3. Points?", "Can anybody play"),
    ],
)
def test_a_doubtful_reading_is_asked_about(message, asked):
    result = talk(GAME, message).result
    assert not isinstance(result, Ruling)
    assert asked in result.text


def test_the_score_sheet_says_who_has_won():
    table = Table(rounds=[{"me": 100, "Ann": 90}, {"me": 5, "Ann": 31}])
    assert talk(GAME, "Who has won?", table=table).result.winners == ("Ann",)
