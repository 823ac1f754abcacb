"""Nom Nom messages that are easy to misread: each gets the right ruling, or else a question."""

import pytest

from rulespal.games.nom_nom import GAME
from rulespal.referee.outcome import Question
from tests.games.refereeing import talk


@pytest.mark.parametrize(
    "ending",
    [
        "It ended with a Nom Nom call",
        "Nom Nom got called",
        "That was after the call",
        "Kofi or Mei called",
        "I called last round, but not this one",
    ],
)
def test_the_writer_is_not_taken_for_an_unnamed_caller(ending):
    outcome = talk(GAME, f"{ending}. I have 4, Kofi has 4, Mei has 8. Points?")
    assert isinstance(outcome.result, Question)


@pytest.mark.parametrize(
    ("message", "points"),
    [
        ("called with 7, Kofi had 3", {"me": -1, "Kofi": 1}),
        ("Caller Kofi 8, me 8", {"me": 1, "Kofi": -1}),
        ("Last round I called, this round Kofi called. Kofi 9, me 4", {"me": 1, "Kofi": -1}),
        ("I wish I had called. The deck ran out. Me 6, Kofi 5", {"me": 0, "Kofi": 1}),
        ("I called with 5. Kofi has 4 in hand and 3 3 3 on the table", {"me": -1, "Kofi": 1}),
        ("I called with 5. Kofi got down from 20 to 3", {"me": -1, "Kofi": 1}),
        ("I discarded my last, a 9. Kofi holds 3", {"me": 2, "Kofi": 0}),
    ],
)
def test_a_round_is_scored_as_it_ended(message, points):
    assert talk(GAME, f"{message}. Who gets what?").result.points == points


@pytest.mark.parametrize(
    "hand",
    [
        "had 12, then drew a 1 and discarded a 10",
        "has a 3 and another card",
        "has three cards: 1 and 2",
        "has at least 4",
        "has 2 more than me",
        "has 4 or 6",
        "has 8. There are four of us",
    ],
)
def test_a_round_with_an_uncertain_hand_gets_a_question(hand):
    assert isinstance(talk(GAME, f"I called with 5. Kofi {hand}. Points?").result, Question)


@pytest.mark.parametrize(
    ("story", "value"),
    [
        ("I had 4, 5, 9. Kofi stole my 9 and gave me a 3", 12),
        ("I had 4, 5, 9, stole a 3 from Kofi and gave him my 9", 12),
        ("I hold 4, 5, 9 and swapped the 9 for a 3", 12),
        ("I had 7, 7, 7, 4, 5 and laid down the 7s", 9),
        ("I had 4, 5, 9, drew a 6 and discarded it", 18),
        ("The top discard is a 6. I hold 4 and 5", 9),
        ("I have 3, 5, 9. The 9 is a Donut", 17),
        ("Hand:\n3, 5\nTable:\n8, 8, 8", 8),
    ],
)
def test_a_hand_is_followed_through_its_changes(story, value):
    assert talk(GAME, f"{story}. What is my hand worth?").result.value == value


@pytest.mark.parametrize(
    "story",
    [
        "I hold 4, 5, 9, drew a card and discarded the 9",
        "I hold 4, 5, 9, drew a 3 and discarded one",
        "I had 7, 7, 7, 4, 5 and laid down the set",
        "I have 4 cards: 3, 5 and 9",
        "I hold a 6, an 8 and one more",
        "I hold 3 and 5. The bus is in 10",
    ],
)
def test_a_hand_that_cannot_be_followed_gets_a_question(story):
    assert isinstance(talk(GAME, f"{story}. What is my hand worth?").result, Question)


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("I have 5, 5, 5, 9 and 11. Can I lay down the 5s?", "legal"),
        ("I have 8 and 8. Can I lay 8 and 8 down as a set?", "illegal"),
        ("I drew a 9. Can I lay Donut 4 5 6?", "legal"),
        ("Can I lay Donut 4 5 6 and keep my 9 and 10?", "legal"),
        ("Kofi already has 7 7 7 down. Can I lay Donut 4 5 6?", "legal"),
        ("Kofi has a run of Donut 5-8. Can I add Donut 9?", "legal"),
        ("Kofi has Cheese 1 2 3 and Mei has 9 9 9 on the table. Can I add Cheese 4?", "legal"),
        ("Kofi called. Can I still lay 4 4 4 on my final turn?", "legal"),
        ("Spread 1: 9 9 9. Spread 2: Pickle 3 4 5. Both ok?", "legal"),
        ("Can I lay 7 7 7 during Kofi's turn?", "illegal"),
        ("I drew a 5. Can I discard the card I just drew?", "legal"),
        ("I drew a 5 from the deck. Can I draw again?", "illegal"),
        ("I drew a 4 and then drew an 8. Ok?", "illegal"),
        ("A 13 is buried in the discards and the top one is a 9. Can I take the 9?", "legal"),
        ("I laid 4 5 9, discarded a 2 and stole a card. Ok?", "illegal"),
        ("I discarded a 2 and stole from Kofi and from Mei. Ok?", "illegal"),
        ("I discarded a 12 and looked at Kofi's and Mei's hands. Ok?", "illegal"),
        ("I discarded a 12, looked at Kofi's hand and took his 3. Ok?", "illegal"),
    ],
)
def test_a_move_is_told_apart_from_the_cards_around_it(message, verdict):
    assert talk(GAME, message).result.verdict == verdict


@pytest.mark.parametrize(
    "message",
    [
        "Can I lay down Donut 4 and Donut 5? Kofi has the Donut 6.",
        "I hold Donut 4, 5, 6 and Cheese 9. Can I lay down a spread?",
        "Can I lay two 7s and another card?",
        "I have 9 9 9. Can I lay just two of them?",
        "Can I lay 7 7 7 face down?",
        "I discarded a 2 and pestered Kofi for his 5. Ok?",
        "I discarded a power card and stole from Kofi. Ok?",
        "Everyone but Kofi has had two turns. Can I call?",
    ],
)
def test_a_doubtful_move_gets_a_question(message):
    assert isinstance(talk(GAME, message).result, Question)


def test_a_number_in_a_rules_question_is_no_card():
    assert talk(GAME, "can a score drop to zero") is None


@pytest.mark.parametrize(
    ("chain", "powers", "verdict"),
    [
        (
            "discarded a 1, looked at 3 cards, kept a 7, discarded a 12 and looked at Bo's hand",
            ["Choice of 3 after discarding the 1", "Peek a Boo after discarding the 12"],
            "legal",
        ),
        (
            "discarded a 13, dug up a 4, discarded a 2 and stole from Bo",
            ["Dig it Up after discarding the 13", "Steal a Card after discarding the 2"],
            "legal",
        ),
        (
            "discarded a 1, looked at the top three, kept a 13, discarded it and dug",
            ["Choice of 3 after discarding the 1", "Dig it Up after discarding the 13"],
            "legal",
        ),
        (
            "discarded a 13 and dug, then discarded another 13 and dug again",
            ["Dig it Up after discarding the 13"] * 2,
            "legal",
        ),
        (
            "discarded a 12 and peeked at Bo's hand, then discarded a 2 and stole from him",
            ["Peek a Boo after discarding the 12", "Steal a Card after discarding the 2"],
            "illegal",
        ),
    ],
)
def test_chained_powers_read_back_in_order_each_with_its_own_card(chain, powers, verdict):
    outcome = talk(GAME, f"I {chain}. Is that allowed?")
    uses = outcome.understood.removesuffix(".").split(". ")
    assert [use.split(",")[0] for use in uses] == [f"Using {power}" for power in powers]
    assert outcome.result.verdict == verdict


@pytest.mark.parametrize(
    ("hand", "value"),
    [
        ("I hold a 3, a 5 and a 6, which I make 15", 14),
        ("I have 3 6 7. So that's 3, 6 and 7", 16),
        ("I had 2, 7 and 11 but the 11 is no longer in my hand", 9),
        ("I had 2, 7 and 11 and I got rid of the 11", 9),
    ],
)
def test_only_the_cards_in_a_hand_are_added_up(hand, value):
    assert talk(GAME, f"{hand}. What is my hand worth?").result.value == value


@pytest.mark.parametrize(
    "message",
    [
        "We're both on 2. I called with 8, Mei had 3. Who wins the game?",
        "Everyone is on 2. Deck ran out. Mei 3, Kofi 9, me 12. Who wins the game?",
        "Mei 2, Kofi 0, me 1. Mei just went out. Has anybody won?",
        "Kofi called with 7, Mei has 5, I have 9. Who takes the round?",
    ],
)
def test_the_winner_of_a_game_or_a_round_is_named(message):
    assert talk(GAME, message).result.winners == ("Mei",)


def test_the_deal_is_worked_out_for_those_playing():
    assert talk(GAME, "Just me and Mei playing Nom Nom. How many cards each?").result.value == 7


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("The discard pile shows a 2. Can I bag it and hang on to it?", "illegal"),
        ("Top discard is a 13, I've got two others. Can I take it for a set?", "legal"),
        ("Is a run of four ok, Donut 2 3 4 5?", "legal"),
        ("Can I lay down 5 5 5 after I draw?", "legal"),
        ("I drew two and discarded one, ok?", "illegal"),
        ("I threw a 2. Can I look before I choose?", "illegal"),
        ("I discarded a 13, can I take the third card down?", "legal"),
        ("I discarded a 13, can I take the fourth card down?", "illegal"),
        ("We've gone round once. Can I call?", "illegal"),
    ],
)
def test_a_move_is_read_in_other_words(message, verdict):
    assert talk(GAME, message).result.verdict == verdict
