"""Hears one thread: reads its messages, rules on the situation, and checks the reading."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec.structs import replace

from rulespal.errors import BadInputError
from rulespal.referee.doubts import weigh
from rulespal.referee.game import Game
from rulespal.referee.outcome import Outcome, Question
from rulespal.referee.reading.checks import loose_ends, suits_the_question
from rulespal.referee.reading.expectation import surprising_verdicts
from rulespal.referee.reading.reader import read_story
from rulespal.referee.reading.story import Mention, Story
from rulespal.referee.ruling import Ruling
from rulespal.referee.situation import Situation
from rulespal.referee.table import Table, Thread
from rulespal.referee.verdicts import in_reply
from rulespal.referee.wording import listed

_CONFIRM = "Is that what happened?"
_IS_IT_SO = "Is my reading right?"
_YES_OR_NO = ("Yes", "No")
_TELL_AGAIN = "Then please tell it again in other words, or correct my reading in the form."
_TOO_MUCH = "That has more players, cards or points than I can take. Could you check it?"
_MOST_QUOTED = 4


def situation_from(game: Game, data: Mapping[str, Any]) -> Situation:
    """Check plain data, from a form or an LLM, and make one of the game's situations of it."""
    try:
        situation: Situation = msgspec.convert(data, reduce(or_, game.situations))
    except msgspec.ValidationError as error:
        raise BadInputError("bad_situation", f"That situation can't be used: {error}.") from None
    return situation


def rule_on(game: Game, situation: Situation, table: Table, thread: Thread) -> Outcome:
    weighed = weigh(lambda doubts: game.rule(situation, doubts), thread.answers, table.house_rules)
    result = weighed.result
    answers = [f"{question} {answer}." for question, answer in thread.answers.items()]
    choices = result.choices if isinstance(result, Question) else ()
    marked_up = result.picture if isinstance(result, Ruling) else ()
    return Outcome(
        result,
        situation,
        replace(thread, asked=weighed.asked, choices=choices, aside=""),
        understood=" ".join([situation.describe(), *answers]),
        assumed=weighed.assumed,
        house_rules=weighed.adopted,
        alternatives=weighed.alternatives,
        picture=marked_up or situation.picture(),
    )


def hear(game: Game, table: Table, thread: Thread, story: Story | None = None) -> Outcome | None:
    """The outcome of a thread's messages, or None if they describe no situation."""
    if story is None:
        story = read_story(thread.messages, game.vocabulary, table, thread.replies)
    surprising = surprising_verdicts(story, game.vocabulary)  # before the game relabels any word
    situation = game.read(story)
    if situation is None:
        return None
    try:
        situation_from(game, msgspec.to_builtins(situation))
    except BadInputError:
        return Outcome(Question(_TOO_MUCH, ""), None, Thread())
    outcome = rule_on(game, situation, table, thread)
    ruling = outcome.result
    if "No" in (thread.answers.get(_CONFIRM), thread.answers.get(_IS_IT_SO)):
        return Outcome(Question(_TELL_AGAIN, ruling.rule), situation, Thread())
    if isinstance(ruling, Question):
        return outcome
    if not suits_the_question(story, ruling) and _CONFIRM not in thread.answers:
        text = f"As I read it, a move wasn't allowed: {ruling.text} {_CONFIRM}"
        return ask_instead(outcome, text, asked=_CONFIRM, choices=_YES_OR_NO)
    if loose := loose_ends(story, ruling):
        return ask_instead(outcome, _about_loose_ends(loose))
    # An answer to the referee's question is no part of the story, and may well change the verdict.
    doubtful = story.misread or (ruling.verdict in surprising and not thread.answers)
    if doubtful and _IS_IT_SO not in thread.answers:
        text = f"I'm not sure that I followed. {_IS_IT_SO}"
        return ask_instead(outcome, text, asked=_IS_IT_SO, choices=_YES_OR_NO)
    return in_reply(story, replace(outcome, assumed=(*story.assumed, *outcome.assumed)))


def ask_instead(
    outcome: Outcome, text: str, *, asked: str = "", choices: tuple[str, ...] = ()
) -> Outcome:
    """Hold a ruling back, and ask about the reading that it rests on."""
    thread = replace(outcome.thread, asked=asked, choices=choices)
    question = Question(text, outcome.result.rule, choices)
    return Outcome(question, outcome.situation, thread, outcome.understood)


def _about_loose_ends(loose: list[Mention]) -> str:
    words = dict.fromkeys(f"{each.suit} {each.text}".strip() for each in loose[:_MOST_QUOTED])
    return (
        f"I couldn't place {listed(f'“{word}”' for word in words)}, which could change the "
        "outcome. Could you put it another way, or check my reading in the form?"
    )
