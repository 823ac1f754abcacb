"""Reads a conversation into a story, in time linear in its length."""

from collections.abc import Collection, Sequence

from rulespal.referee.reading.background import set_background_aside
from rulespal.referee.reading.chatter import without_chatter
from rulespal.referee.reading.clauses import cut
from rulespal.referee.reading.corrections import apply_corrections
from rulespal.referee.reading.guesses import set_guesses_aside
from rulespal.referee.reading.layout import plain_lines
from rulespal.referee.reading.mentions import fold_articles, fold_credits, line_mentions
from rulespal.referee.reading.negation import mark_negated
from rulespal.referee.reading.numbers import read_numbers
from rulespal.referee.reading.people import Cast, mark_names
from rulespal.referee.reading.questions import find_question, tells_of_a_move
from rulespal.referee.reading.speakers import with_speakers
from rulespal.referee.reading.standing import adopt_disputed_move, settle_standing
from rulespal.referee.reading.story import (
    Ask,
    Clause,
    Mention,
    Span,
    Story,
    link,
    reindex,
    words_of,
)
from rulespal.referee.reading.subjects import Subjects, credit_owners
from rulespal.referee.reading.vocabulary import Vocabulary
from rulespal.referee.table import Table


def read_story(
    messages: Sequence[str], vocabulary: Vocabulary, table: Table, replies: Collection[int] = ()
) -> Story:
    """`replies` says which of the messages answered a question from the referee."""
    turns = _cut_turns(messages, vocabulary)
    _settle([clause for turn in turns for clause in turn])
    turns, chatter = without_chatter(turns)
    clauses = [clause for turn in turns for clause in turn]
    _number_the_words(clauses)
    question, ask = _standing_question(turns)
    muddled = apply_corrections(turns, vocabulary, replies, ask)
    set_background_aside(clauses, ask)
    implied = ask is Ask.NOTHING and tells_of_a_move(clauses)
    if ask is Ask.SCORE:
        set_guesses_aside(clauses, question)
    reindex(clauses)
    question.changed()
    story = Story(clauses, question, Ask.LEGAL if implied else ask, table, implied=implied)
    story.misread += muddled
    story.chatty = bool(chatter)
    for number in chatter.all("idle-number"):
        story.assume(f"The “{number.text}” is small talk, and no part of the game.")
    return story


def _cut_turns(messages: Sequence[str], vocabulary: Vocabulary) -> list[list[Clause]]:
    """The clauses of each message."""
    turns = [
        [line_mentions(line, vocabulary) for line in plain_lines(message, vocabulary)]
        for message in messages
    ]
    mark_names([line for lines in turns for line in lines])
    cast = Cast()
    return [
        _cut_turn(lines, turn, cast, logged=logged)
        for turn, (lines, logged) in enumerate(with_speakers(turns))
    ]


def _cut_turn(lines: list[list[Mention]], turn: int, cast: Cast, *, logged: bool) -> list[Clause]:
    clauses: list[Clause] = []
    for number, line in enumerate(lines):
        words = cast.read(line, logged=logged)
        words = fold_credits(read_numbers(fold_articles(words)))
        clauses += cut(link(words), turn, number)
    return clauses


def _number_the_words(clauses: list[Clause]) -> None:
    for index, mention in enumerate(words_of(clauses)):
        mention.index = index


def _settle(clauses: list[Clause]) -> None:
    """Give each clause its subjects, standing and denials."""
    _number_the_words(clauses)
    subjects = Subjects()
    previous = None
    for clause in clauses:
        subjects.settle(clause, previous)
        settle_standing(clause, previous)
        mark_negated(clause)
        credit_owners(clause)
        previous = clause
    adopt_disputed_move(clauses)


def _standing_question(turns: list[list[Clause]]) -> tuple[Span, Ask]:
    """The first question stands until a follow-up asks another."""
    question, ask = Span(), Ask.NOTHING
    for turn in turns:
        found = find_question(turn)
        if ask is Ask.NOTHING or _asks_anew(*found):
            question, ask = found
    return question, ask


def _asks_anew(question: Span, ask: Ask) -> bool:
    """Whether a follow-up has a question of its own, and isn't only varying the last one."""
    marked = any(mention.clause.sentence.question for mention in question)
    if question.has("anew") and not question.has("all", "both"):
        return False
    if ask is Ask.LEGAL:
        return marked and question.has("can", "must") and not question.has("if", "variation")
    if not marked and question and question.mentions[-1].next.isa("number"):
        return False  # "both hands come to 8"
    return ask is not Ask.NOTHING and (marked or question.has("all", "both", "scores"))
