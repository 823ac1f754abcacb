"""Carries a table's last situation on: an answer completes it, and a correction changes it."""

from msgspec.structs import replace

from rulespal.referee.game import Game
from rulespal.referee.hearing import ask_instead, hear, rule_on, situation_from
from rulespal.referee.outcome import Outcome, Question
from rulespal.referee.reading.reader import read_story
from rulespal.referee.reading.routing import asks_something, moves_on
from rulespal.referee.reading.story import Ask, Story
from rulespal.referee.ruling import Ruling
from rulespal.referee.table import Table, Thread

# A thread is read afresh for each follow-up, so it can't grow for ever.
MOST_MESSAGES = 12
MOST_LETTERS = 5_000

_WORTH = "What is it worth?"
_USUAL_QUESTIONS = ("Is that allowed?", "Points?", _WORTH, "Who wins?", "Who starts?")
_COMPARISONS = ("backwards", "lowest", "highest", "as", "than")
_NO_CHANGE = "I couldn't tell what that changes. Could you give the whole situation again?"


def with_answer(game: Game, table: Table, answer: str) -> Outcome | None:
    """Rule again, now that the referee's question has its answer."""
    thread = table.thread
    thread = replace(thread, answers={**thread.answers, thread.asked: answer})
    if thread.situation is None:
        return hear(game, table, thread)
    return rule_on(game, situation_from(game, thread.situation), table, thread)


def with_facts(game: Game, table: Table, message: str) -> Outcome | None:
    """A question that was too general to rule on becomes a situation when its facts follow."""
    question = table.thread.aside
    if read_story([question], game.vocabulary, table).ask is Ask.NOTHING:
        return None
    return hear(game, table, Thread((question, message), replies=(1,)))


def with_message(game: Game, table: Table, message: str, story: Story) -> Outcome | None:
    """Read the thread again with one more message, or give None if that can't be done."""
    thread = table.thread if table.thread.situation is None else _retold(game, table)
    if thread is None or _is_too_long((*thread.messages, message)):
        return None
    before = hear(game, table, thread)
    if before and _is_another_hand(game, table, before, story):
        asked = message if asks_something(story) else f"{message}\n{_WORTH}"
        return hear(game, table, Thread((asked,)))
    after = hear(game, table, _extended(game, table, thread, message, story))
    if after is None or before is None or _differ(before, after):
        return after
    if story.has("piece") and (story.has("anew") or story.question.has("now", "this")):
        # "One is a joker. Does that matter?" It was read, and it doesn't.
        return after
    points = after.result.points if isinstance(after.result, Ruling) else None
    if story.ask is Ask.SCORE and story.asked_about in (points or ()):
        return after
    if story.has("query", "what", "how-many", "who") and not story.has("correction", "variation"):
        first_question = not asks_something(read_story(thread.messages, game.vocabulary, table))
        return after if first_question else None
    meant_a_change = story.has("variation", "not", "nth", "more", *_COMPARISONS)
    meant_a_change |= story.everything.has("correction") or story.chatty
    if meant_a_change and not isinstance(after.result, Question):
        return ask_instead(before, _NO_CHANGE)
    return after


def _is_another_hand(game: Game, table: Table, before: Outcome, story: Story) -> bool:
    """After one player's hand has been valued, another's cards, or a "next one", start afresh."""
    names = {each.value for each in story.all("name", "relation")}
    if not isinstance(before.result, Ruling) or before.result.value is None:
        return False
    if moves_on(story.everything):
        return True
    if (
        len(story.all("number")) < 2
        or story.has("correction", "variation")
        or not story.has("have")
    ):
        return False
    people = read_story(before.thread.messages, game.vocabulary, table).people
    return bool(names) and len(people) < 2 and names.isdisjoint(people)


def _is_too_long(messages: tuple[str, ...]) -> bool:
    return len(messages) > MOST_MESSAGES or sum(map(len, messages)) > MOST_LETTERS


def _differ(before: Outcome, after: Outcome) -> bool:
    """Whether anything has changed, if only that an assumption is now a fact."""
    changed = (before.situation, before.result) != (after.situation, after.result)
    return changed or len(after.assumed) < len(before.assumed)


def _extended(game: Game, table: Table, thread: Thread, message: str, story: Story) -> Thread:
    if not thread.asked:
        return Thread((*thread.messages, message), thread.replies, thread.answers)
    bare = story.has("number") and not story.everything.has("person")
    if bare and (player := _player_asked_about(game, table, thread)):
        message = f"{player}: {message}"
    replies = (*thread.replies, len(thread.messages))
    return Thread((*thread.messages, message), replies, thread.answers)


def _player_asked_about(game: Game, table: Table, thread: Thread) -> str:
    """Whom the referee's question named: a bare answer is about them."""
    story = read_story([*thread.messages, thread.asked], game.vocabulary, table)
    last_turn = len(thread.messages)
    people = story.all("name", "relation")
    return next((each.value for each in people if each.clause.sentence.turn == last_turn), "")


def _retold(game: Game, table: Table) -> Thread | None:
    """A form's situation as a message, if there is one that reads back to the same ruling."""
    thread = table.thread
    situation = situation_from(game, thread.situation or {})
    filled = rule_on(game, situation, table, thread)
    for question in _USUAL_QUESTIONS:
        retold = replace(thread, messages=(f"{situation.describe()} {question}",), situation=None)
        told = hear(game, table, retold)
        if told and told.understood == filled.understood and filled.result.text in told.result.text:
            return retold
    return None
