"""Reads a conversation into a story, in time linear in its length."""

from collections.abc import Collection, Sequence

from rulespal.referee.reading import clauses as cutting
from rulespal.referee.reading.layout import plain_lines
from rulespal.referee.reading.mentions import fold_articles, fold_credits, line_mentions
from rulespal.referee.reading.numbers import read_numbers
from rulespal.referee.reading.people import Cast, mark_names
from rulespal.referee.reading.questions import find_question, tells_of_a_move
from rulespal.referee.reading.revisions import correct_slips, revise
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Story, link
from rulespal.referee.reading.tallies import is_points
from rulespal.referee.reading.vocabulary import Vocabulary
from rulespal.referee.table import Table


def read_story(
    messages: Sequence[str], vocabulary: Vocabulary, table: Table, replies: Collection[int] = ()
) -> Story:
    """`replies` says which of the messages answered a question from the referee."""
    turns = [
        [line_mentions(line, vocabulary) for line in plain_lines(message, vocabulary)]
        for message in messages
    ]
    mark_names([line for turn in turns for line in turn])
    cast = Cast()
    by_turn: list[list[Clause]] = []
    for number, turn in enumerate(turns):
        lines = [
            fold_credits(read_numbers(fold_articles(cast.read(line, logged=len(turn) > 1))))
            for line in turn
        ]
        by_turn.append(
            [c for at, line in enumerate(lines) for c in cutting.cut(link(line), number, at)]
        )
    clauses = [clause for turn in by_turn for clause in turn]
    for index, mention in enumerate(each for clause in clauses for each in clause):
        mention.index = index
    cutting.settle(clauses)
    cutting.adopt_disputed_move(clauses)
    question, ask = Span(), Ask.NOTHING
    told = 0
    for number, turn_clauses in enumerate(by_turn):
        found = find_question(turn_clauses)
        if ask is Ask.NOTHING or _asks_anew(*found):
            question, ask = found
        correct_slips(turn_clauses, vocabulary.pieces)
        if told and turn_clauses:
            _forget(clauses)
            revise(clauses[:told], turn_clauses, vocabulary.pieces, answering=number in replies)
        told += len(turn_clauses)
    implied = ask is Ask.NOTHING and tells_of_a_move(clauses)
    ask = Ask.LEGAL if implied else ask
    if ask is Ask.SCORE:
        _set_guesses_aside(clauses)
    _forget(clauses)
    question.changed()
    return Story(clauses, question, ask, table, implied=implied)


def _asks_anew(question: Span, ask: Ask) -> bool:
    """Whether a follow-up has a question of its own, and isn't only varying the last one."""
    marked = any(mention.clause.sentence.question for mention in question)
    if ask is Ask.LEGAL:
        return marked and question.has("can", "must") and not question.has("if", "variation")
    return ask is not Ask.NOTHING and (marked or question.has("all", "both", "scores"))


def _set_guesses_aside(clauses: Sequence[Clause]) -> None:
    """The numbers in "is that 5 points or 0?" are guesses at the answer, and not facts."""
    guessing = False
    for clause in clauses:
        opener = next((each for each in clause if not each.isa("so", "and", "but")), Mention())
        asks = clause.sentence.question and opener.isa("be", "do") and not clause.has("if", "with")
        guessing = asks or (guessing and opener.isa("or"))
        for number in clause.all("number") if guessing else ():
            if is_points(number):
                number.kinds = frozenset(["guess"])


def _forget(clauses: Sequence[Clause]) -> None:
    for span in dict.fromkeys([*clauses, *(clause.sentence for clause in clauses)]):
        span.changed()
