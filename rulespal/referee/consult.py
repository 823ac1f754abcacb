"""The referee's front door: a message or a typed situation in, an outcome out."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import structs

from rulespal.errors import BadInputError, UnavailableError
from rulespal.referee.doubts import weigh
from rulespal.referee.game import Game
from rulespal.referee.outcome import Outcome, Question
from rulespal.referee.reading.reader import read_story
from rulespal.referee.reading.routing import (
    follows_up,
    is_foreign,
    is_fragment,
    is_general,
    loose_ends,
    returns_to,
    short_answer,
    suits_the_question,
)
from rulespal.referee.reading.story import Ask, Story
from rulespal.referee.ruling import Ruling
from rulespal.referee.situation import Situation
from rulespal.referee.table import Table, Thread
from rulespal.referee.verdicts import in_reply

LONGEST_THREAD = 12

_QUESTIONS = ("Is that allowed?", "Points?", "What is it worth?", "Who wins?", "Who starts?")
_CONFIRM = "Is that what happened?"


def situation_from(game: Game, data: Mapping[str, Any]) -> Situation:
    """Check plain data, from a form or an LLM, and make one of the game's situations of it."""
    try:
        situation: Situation = msgspec.convert(data, reduce(or_, game.situations))
    except msgspec.ValidationError as error:
        raise BadInputError("bad_situation", f"That situation can't be used: {error}.") from None
    return situation


def decide(game: Game, situation: Situation, table: Table) -> Outcome:
    """Rule on a typed situation. Later messages may go on from it."""
    return _weigh(game, situation, table, Thread(situation=msgspec.to_builtins(situation)))


def consult(game: Game, message: str, table: Table) -> Outcome | None:
    """Rule on a message, or return None if it is a question for the rulebook instead."""
    try:
        return _consult(game, message, table)
    except UnavailableError:  # the referee failed, and has been reported
        return None


def _consult(game: Game, message: str, table: Table) -> Outcome | None:
    thread = table.thread
    story = read_story([message], game.vocabulary, table)
    if thread.asked and (answer := short_answer(message, story, thread.choices)) is not None:
        answered = structs.replace(thread, answers={**thread.answers, thread.asked: answer})
        if thread.situation is not None:
            return _weigh(game, situation_from(game, thread.situation), table, answered)
        return _hear(game, table, answered)
    alone = _hear(game, table, Thread((message,)), story)
    current = not table.thread.aside or returns_to(story, thread)
    if (
        current
        and follows_up(story, alone, thread)
        and (continued := _continue(game, message, table, story))
    ):
        return continued
    if table.thread.aside and (completed := _complete_aside(game, message, table, story, alone)):
        return completed
    if alone is None or is_fragment(story) or is_foreign(story):
        return None
    general = is_general(story)
    if general and isinstance(alone.result, Question):
        return None
    return structs.replace(alone, general=general)


def _complete_aside(
    game: Game, message: str, table: Table, story: Story, alone: Outcome | None
) -> Outcome | None:
    """A question that was too general to rule on becomes a situation when its facts follow."""
    opening = Thread((table.thread.aside,), asked=table.thread.aside)
    asks_nothing = (
        (story.ask is Ask.NOTHING or story.implied)
        and not story.has("query", "what")
        or story.has("variation")
        and story.has("number", "piece")
    )
    if not asks_nothing or not follows_up(story, alone, opening):
        return None
    if read_story([table.thread.aside], game.vocabulary, table).ask is Ask.NOTHING:
        return None
    return _hear(game, table, Thread((table.thread.aside, message), replies=(1,)))


def _continue(game: Game, message: str, table: Table, story: Story) -> Outcome | None:
    thread = table.thread
    if thread.situation is not None:
        situation = situation_from(game, thread.situation)
        retold = _retell(game, situation, table)
        if retold is None:
            return None
        thread = retold
    if len(thread.messages) >= LONGEST_THREAD:
        return None
    replies = (*thread.replies, *[len(thread.messages)] * bool(thread.asked))
    if thread.asked and not story.everything.has("person") and story.has("number"):
        # A bare answer is about the player whom the question named.
        named = [
            each
            for each in read_story([*thread.messages, thread.asked], game.vocabulary, table).all(
                "name", "relation"
            )
            if each.clause.sentence.turn == len(thread.messages)
        ]
        message = f"{named[0].value}: {message}" if named else message
    before = _hear(game, table, thread)
    after = _hear(game, table, Thread((*thread.messages, message), replies, thread.answers))
    if (
        after is None
        or before is None
        or (after.situation, after.result) != (before.situation, before.result)
    ):
        return after
    if story.has("query", "what", "how-many", "who") and not story.has("correction", "variation"):
        told = read_story(thread.messages, game.vocabulary, table)
        return after if told.ask is Ask.NOTHING or told.implied else None
    if isinstance(after.result, Question) or not story.has(
        "correction", "variation", "not", "nth", "more"
    ):
        return after
    text = "I couldn't tell what that changes. Could you give the whole situation again?"
    return Outcome(Question(text, after.result.rule), after.situation, thread, after.understood)


def _retell(game: Game, situation: Situation, table: Table) -> Thread | None:
    """A form's situation as a message, if there is one that reads back to the same ruling."""
    filled = _weigh(game, situation, table, table.thread)
    for question in _QUESTIONS:
        message = f"{situation.describe()} {question}"
        thread = Thread((message,), answers=table.thread.answers, asked=table.thread.asked)
        told = _hear(game, table, thread)
        if told and told.understood == filled.understood and filled.result.text in told.result.text:
            return thread
    return None


def _hear(game: Game, table: Table, thread: Thread, story: Story | None = None) -> Outcome | None:
    story = story or read_story(thread.messages, game.vocabulary, table, thread.replies)
    situation = game.read(story)
    if situation is None:
        return None
    try:
        situation_from(game, msgspec.to_builtins(situation))
    except BadInputError:
        text = "That has more players, cards or points than I can take. Could you check it?"
        return Outcome(Question(text, ""), None, Thread())
    outcome = _weigh(game, situation, table, thread)
    if isinstance(outcome.result, Question):
        return outcome
    if not suits_the_question(story, outcome.result) and thread.answers.get(_CONFIRM) != "Yes":
        doubt = Question(
            f"As I read it, a move wasn't allowed: {outcome.result.text} {_CONFIRM}",
            outcome.result.rule,
            ("Yes",),
        )
        return Outcome(
            doubt,
            situation,
            structs.replace(thread, asked=_CONFIRM, choices=doubt.choices),
            outcome.understood,
        )
    if question := loose_ends(story, outcome.result):
        return Outcome(question, situation, structs.replace(thread, asked=""), outcome.understood)
    return in_reply(story, structs.replace(outcome, assumed=(*story.assumed, *outcome.assumed)))


def _weigh(game: Game, situation: Situation, table: Table, thread: Thread) -> Outcome:
    weighed = weigh(lambda doubts: game.rule(situation, doubts), thread.answers, table.house_rules)
    result = weighed.result
    told = [f"{question} {answer}." for question, answer in thread.answers.items()]
    choices = result.choices if isinstance(result, Question) else ()
    return Outcome(
        result,
        situation,
        structs.replace(thread, asked=weighed.asked, choices=choices, aside=""),
        " ".join([situation.describe(), *told]),
        weighed.assumed,
        weighed.adopted,
        weighed.alternatives,
        (result.picture if isinstance(result, Ruling) else ()) or situation.picture(),
    )
