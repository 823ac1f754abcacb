"""Ruling under every possibility, with small made-up rules."""

from rulespal.referee.doubts import MAX_POSSIBILITIES, weigh
from rulespal.referee.outcome import Alternative, Question
from rulespal.referee.ruling import Step, decided, illegal, legal, legal_if, scored
from rulespal.referee.table import OpenPoint, Reading

ACES = OpenPoint(
    "open-aces",
    "Are aces high?",
    (Reading("high", "Aces are high."), Reading("low", "Aces are low.")),
)


def an_ace(doubts):
    value = 11 if doubts.reading(ACES) == "high" else 1
    steps = (Step("It is an ace.", "cards"), Step(f"It counts {value}.", "values"))
    return scored(f"It is worth {value}.", *steps, rule="values", value=value)


def in_turn(doubts):
    return legal_if(
        doubts.whether(None, "Is it your turn?", rule="turns"), "Take turns.", rule="turns"
    )


def a_hand(doubts):
    cards = doubts.number(None, "How many cards?", rule="hand")
    return scored(f"{cards} cards.", rule="hand", value=cards)


def test_a_fact_that_divides_the_outcomes_is_asked_for_with_what_each_answer_gives():
    weighed = weigh(in_turn, {}, {})
    text = "Is it your turn?\nIf yes: It's allowed.\nIf no: It isn't allowed."
    assert weighed.result == Question(text, "turns", ("Yes", "No"))
    assert weighed.asked == "Is it your turn?"


def test_an_answer_settles_the_fact():
    assert weigh(in_turn, {"Is it your turn?": "No"}, {}).result.verdict == "illegal"


def test_an_answer_that_was_not_offered_is_asked_for_again():
    assert weigh(in_turn, {"Is it your turn?": "Tuesday"}, {}).asked == "Is it your turn?"


def test_a_fact_that_changes_nothing_is_not_mentioned():
    def rule(doubts):
        doubts.whether(None, "Is it raining?", rule="weather")
        return legal("Play on.", rule="turns")

    weighed = weigh(rule, {}, {})
    assert (weighed.result.text, weighed.assumed) == ("Play on.", ())


def test_a_fact_that_changes_only_the_wording_is_listed_as_assumed():
    def rule(doubts):
        suit = doubts.fact("Which suit?", {"Hearts": "heart", "Clubs": "club"}, rule="suits")
        return legal(f"A {suit} may be led.", rule="lead")

    weighed = weigh(rule, {}, {})
    assert weighed.result.text == "A heart may be led."
    assert weighed.assumed == (
        "Which suit? It comes out the same either way, so I went with: Hearts.",
    )


def test_decisions_with_no_yes_or_no_differ_by_their_words():
    def rule(doubts):
        return decided(
            doubts.fact("Who dealt?", {"Ann": "Bo leads.", "Bo": "Ann leads."}, rule="deal"),
            rule="lead",
        )

    assert weigh(rule, {}, {}).result.text == "Who dealt?\nAnn: Bo leads.\nBo: Ann leads."


def test_only_the_fact_that_matters_is_asked_for_and_no_outcome_is_guessed():
    def rule(doubts):
        bonus = doubts.whether(None, "Is there a bonus?", rule="bonus")
        if doubts.whether(None, "Did you win?", rule="winning"):
            return scored("You win.", rule="winning", value=1)
        return scored(f"You lose{', bonus or not' if bonus else ''}.", rule="winning", value=0)

    assert weigh(rule, {}, {}).result == Question("Did you win?", "winning", ("Yes", "No"))


def test_a_number_is_asked_for_until_it_is_one():
    assert weigh(a_hand, {}, {}).result == Question("How many cards?", "hand")
    assert weigh(a_hand, {"How many cards?": "lots"}, {}).asked == "How many cards?"
    assert weigh(a_hand, {"How many cards?": "0"}, {}).result.value == 0


def test_an_open_point_shows_each_readings_outcome_and_the_working_that_they_share():
    weighed = weigh(an_ace, {}, {})
    assert (weighed.result.verdict, weighed.result.rule) == ("unsettled", "open-aces")
    assert [step.anchor for step in weighed.result.steps] == ["cards", "open-aces"]
    assert weighed.alternatives == (
        Alternative("open-aces", "high", "Aces are high.", "It is worth 11."),
        Alternative("open-aces", "low", "Aces are low.", "It is worth 1."),
    )


def test_a_house_rule_settles_an_open_point_and_is_named():
    weighed = weigh(an_ace, {}, {"open-aces": "low"})
    assert (weighed.result.value, weighed.adopted) == (1, ("Aces are low.",))


def test_a_house_rule_that_the_point_no_longer_has_is_ignored():
    assert weigh(an_ace, {}, {"open-aces": "wild"}).result.verdict == "unsettled"


def test_a_house_rule_that_played_no_part_is_not_named():
    assert weigh(in_turn, {"Is it your turn?": "Yes"}, {"open-aces": "low"}).adopted == ()


def test_a_missing_fact_is_asked_for_before_a_point_is_called_open():
    def rule(doubts):
        return (
            illegal("Too high.", rule="values")
            if doubts.reading(ACES) == "high"
            else in_turn(doubts)
        )

    assert weigh(rule, {}, {}).asked == "Is it your turn?"


def test_an_assumption_is_listed_once():
    def rule(doubts):
        doubts.assume("It is your turn.")
        doubts.assume("It is your turn.")
        return legal("Play on.", rule="turns")

    assert weigh(rule, {}, {}).assumed == ("It is your turn.",)


def test_too_many_possibilities_become_a_question():
    runs = []

    def rule(doubts):
        runs.append(doubts)
        for card in range(40):
            doubts.whether(None, f"Is card {card} red?", rule="cards")
        return legal("Play on.", rule="turns")

    assert isinstance(weigh(rule, {}, {}).result, Question)
    assert len(runs) < 2 * MAX_POSSIBILITIES


def test_a_rule_that_repeats_a_question_with_other_choices_gets_a_question():
    def rule(doubts):
        doubts.fact("Which?", {"A": 1, "B": 2}, rule="r")
        doubts.fact("Which?", {"C": 3, "D": 4}, rule="r")

    assert weigh(rule, {}, {}).result.text == "Which?"
