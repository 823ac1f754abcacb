"""Sets aside the numbers that are only somebody's answer to the score that is asked for."""

from collections.abc import Sequence

from rulespal.referee.reading.story import Clause, Mention, Sentence, Span, Standing
from rulespal.referee.reading.tallies import is_points


def set_guesses_aside(clauses: Sequence[Clause], question: Span) -> None:
    """The numbers in "would that be 31 or 18?" are guesses at the answer, and not facts."""
    _attribute_bookings(clauses, doubted=question.has("truly"))
    guessing = False
    for clause in clauses:
        opener = next((each for each in clause if not each.isa("so", "and", "but")), Mention())
        asks = clause.sentence.question and opener.isa("be", "do") and not clause.has("if", "with")
        guessing = asks or (guessing and opener.isa("or")) or _ventures_an_answer(clause)
        if guessing:
            for number in filter(is_points, clause.all("number")):
                number.kinds = frozenset(["guess"])


def _ventures_an_answer(clause: Clause) -> bool:
    """As in "so 31?". In a follow-up that is a new count."""
    sentence = clause.sentence
    if not clause.opener.isa("so") or sentence.turn or not sentence.question:
        return False
    return len(clause.all("number")) == 1 and clause.last("number").after(2).has("query")


def _attribute_bookings(clauses: Sequence[Clause], *, doubted: bool) -> None:
    """After the facts, "Ida has entered 31" is a claim, if the true score is then asked for."""
    told = [each for each in clauses if each.has("number") and each.standing is Standing.FACT]
    if not told or told[0].sentence is (last := told[-1].sentence) or last.turn:
        return
    if not _gives_only_a_figure(last):
        return
    impersonal = last.has("ledger") or not last.has("person")
    if _books_somebody(last) or (last.has("booking", "ledger") and (doubted or impersonal)):
        for clause in clauses:
            if clause.sentence is last:
                clause.standing = Standing.CLAIM


def _books_somebody(sentence: Sentence) -> bool:
    """As in "Ida put me down as 31" or "Ida has him at 31"."""
    number = sentence.last("number")
    lead = number.before(4, across=True)
    whom = lead.first("person")
    if whom.word not in ("me", "him", "her") or number.article or len(sentence.all("number")) > 1:
        return False
    return whom.prev.isa("play", "have", "booking") and number.prev.word in (
        "as",
        "at",
        "for",
        "on",
    )


def _gives_only_a_figure(sentence: Sentence) -> bool:
    things = [each for each in sentence.all("term") if not each.isa("verb")]
    return not things and not sentence.question and is_points(sentence.last("number"))
