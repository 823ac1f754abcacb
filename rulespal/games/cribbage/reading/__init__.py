"""From a story to a Cribbage situation."""

from msgspec.structs import replace

from rulespal.games.cribbage.reading.parts import CARD, COUNT, POINTS, is_jack, says
from rulespal.games.cribbage.reading.pegging import read_play
from rulespal.games.cribbage.reading.phase import is_the_play
from rulespal.games.cribbage.reading.scores import (
    read_finish,
    read_order,
    read_overlooked,
    read_scores,
)
from rulespal.games.cribbage.reading.shows import read_show
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import Heels, Pegging, Score, Show
from rulespal.plugin import Ask, Situation, Span, Story


def read(story: Story) -> Situation | None:
    telling = Telling(story)
    if _wants_no_ruling(telling):
        return None
    scores = read_scores(telling)
    if _is_a_jack_cut(telling):
        return _jack_cut(telling, scores)
    if found := _without_cards(telling, scores):
        return found
    situation = read_play(telling) if is_the_play(telling) else read_show(telling)
    if scores and isinstance(situation, Show):
        return replace(situation, scores=scores, dealer=telling.players.dealer)
    return replace(situation, scores=scores) if isinstance(situation, Pegging) else situation


def _wants_no_ruling(telling: Telling) -> bool:
    """As in "what should I discard?", "which is the best lead?" and "who deals?"."""
    question = telling.question
    choosing = says(question, "should") and question.has("discard", "keep", "lead", "crib")
    advice = choosing or says(question, "best", "better")
    counting = telling.story.ask is Ask.SCORE or question.has("count", "peg", "score", "get")
    return (advice and not counting) or question.first("who").next.isa("deal")


def _without_cards(telling: Telling, scores: tuple[Score, ...]) -> Situation | None:
    """What can be told in points alone."""
    words = telling.words
    if any(card is not telling.starter for card in words.all(CARD)):
        return None
    only_the_count = words.has(COUNT) and not words.has(POINTS) and is_the_play(telling)
    finish = None if only_the_count else read_finish(telling, scores, heels=False)
    found = finish or read_overlooked(telling) or read_order(telling)
    if found:
        Span(words.all(CARD)).use()
    return found


def _is_a_jack_cut(telling: Telling) -> bool:
    """Whether the only card is a jack, and is the starter."""
    cards = telling.words.all(CARD)
    others = [each for each in cards if each is not telling.starter]
    if any(each.owner or each.before(4).has("have", "hand", "crib") for each in others):
        return False
    if any(not each.used for each in telling.words.all("plural")):
        return False
    return bool(cards) and all(map(is_jack, cards)) and telling.words.has("starter", "heels")


def _jack_cut(telling: Telling, scores: tuple[Score, ...]) -> Situation | None:
    words, players, question = telling.words, telling.players, telling.story.question
    Span(words.all(CARD)).use()
    to_come = any(each.clause.has("hand", "crib", "hold") for each in words.all(POINTS, COUNT))
    if to_come and (finish := read_finish(telling, scores, heels=True)):
        return finish
    if not players.everyone or telling.story.ask is Ask.STARTER:
        return None
    wants_a_number = question.has("what", "how-many") and not question.has("who")
    player = players.asked_about(question) if wants_a_number and players.dealer else None
    return Heels(players.dealer, player, scores)
