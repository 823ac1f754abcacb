"""The referee's front door: a message or a typed situation in, an outcome out."""

import msgspec
from msgspec.structs import replace

from rulespal.errors import UnavailableError
from rulespal.referee import follow_ups
from rulespal.referee.game import Game
from rulespal.referee.hearing import hear, rule_on, situation_from
from rulespal.referee.outcome import Outcome, Question
from rulespal.referee.reading import routing
from rulespal.referee.reading.reader import read_story
from rulespal.referee.reading.story import Story
from rulespal.referee.situation import Situation
from rulespal.referee.table import Table, Thread

__all__ = ["consult", "decide", "situation_from"]


def decide(game: Game, situation: Situation, table: Table) -> Outcome:
    """Rule on a typed situation. Later messages may go on from it."""
    return rule_on(game, situation, table, Thread(situation=msgspec.to_builtins(situation)))


def consult(game: Game, message: str, table: Table) -> Outcome | None:
    """Rule on a message, or return None if it is a question for the rulebook instead."""
    try:
        return _consult(game, message, table)
    except UnavailableError:  # the referee failed, and has been reported
        return None


def _consult(game: Game, message: str, table: Table) -> Outcome | None:
    thread = table.thread
    story = read_story([message], game.vocabulary, table)
    may_answer = thread.asked and not story.chatty
    if may_answer and (answer := routing.short_answer(message, story, thread.choices)):
        return follow_ups.with_answer(game, table, answer)
    alone = hear(game, table, Thread((message,)), story)
    complete = alone is not None and not isinstance(alone.result, Question)
    if continued := _follow_up(game, message, table, story, complete):
        return continued
    if alone is None or not routing.is_readable(story):
        return None
    general = routing.is_general(story)
    if general and routing.may_be_about_the_sheet(story):
        return alone if routing.asks_who_leads(story) else None
    return None if general and not complete else replace(alone, general=general)


def _follow_up(
    game: Game, message: str, table: Table, story: Story, complete: bool
) -> Outcome | None:
    """The outcome of the message as going on from the last situation, or the last question."""
    thread = table.thread
    awaited = bool(thread.asked)
    if story.chatty and story.has("query") and not complete:
        # As a second message, its numbers are never small talk.
        story = read_story(["", message], game.vocabulary, table)
    current = bool(thread.messages) or thread.situation is not None
    if thread.aside and not routing.returns_to_the_situation(story, awaited=awaited):
        current = False
    goes_on = current and routing.follows_up(story, complete=complete, awaited=awaited)
    if goes_on and (outcome := follow_ups.with_message(game, table, message, story)):
        return outcome
    if not thread.aside or not routing.supplies_facts(story):
        return None
    goes_on = routing.follows_up(story, complete=complete, awaited=True)
    return follow_ups.with_facts(game, table, message) if goes_on else None
