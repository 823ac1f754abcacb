"""From a story to a Cribbage situation."""

from msgspec.structs import replace

from rulespal.games.cribbage.combinations import HAND_SIZE
from rulespal.games.cribbage.reading.hands import find_starter, read_show
from rulespal.games.cribbage.reading.numbers import CARD, COUNT, POINTS, groups, mark_numbers
from rulespal.games.cribbage.reading.pegging import is_the_play, read_play
from rulespal.games.cribbage.reading.pile import is_laid
from rulespal.games.cribbage.reading.players import Players
from rulespal.games.cribbage.reading.scores import (
    is_played,
    read_finish,
    read_order,
    read_overlooked,
    read_scores,
)
from rulespal.games.cribbage.reading.suits import JACK
from rulespal.games.cribbage.situations import Heels, Pegging, Score, Show
from rulespal.plugin import Ask, Mention, Situation, Span, Story


def read(story: Story) -> Situation | None:
    words = mark_numbers(story)
    players = Players(words)
    scores = read_scores(words, players)
    starter = find_starter(words)
    others = [card for card in words.all(CARD) if card is not starter]
    if _is_a_jack_cut(words, starter):
        return _jack_cut(story, words, players, scores)
    if not others and (finish := read_finish(story, words, players, scores, heels=False)):
        if not (is_the_play(words) and words.has(COUNT) and not words.has(POINTS)):
            words.first(CARD).used = True
            return finish
    if not others and (found := read_overlooked(words, players) or read_order(story, words, players)):
        return found
    if is_the_play(words) and not _is_a_whole_hand(words, starter):
        Span(filter(None, [starter])).use()
        play = read_play(story, words, players, starter)
        return replace(play, scores=scores) if isinstance(play, Pegging) else play
    show = read_show(story, words, players)
    return show and _in_the_game(show, words, players, scores)


def _is_a_whole_hand(words: Span, starter: Mention | None) -> bool:
    """Four cards and a starter are the show, whatever else is said about the play."""
    lists = [group for group in groups(words) if group != [starter]]
    held = sum(len(group) for group in lists if not is_laid(group) or group[0].clause.has("crib", "hand") or len(group) == HAND_SIZE and not words.has("the-play"))
    one_more = len(words.all(CARD)) == HAND_SIZE + 1 and words.has("hold") and not words.has("play", COUNT)
    return held >= HAND_SIZE and (starter is not None or one_more or words.has("the-show"))


def _is_a_jack_cut(words: Span, starter: Mention | None) -> bool:
    """Whether the only card is a jack, and is the starter."""
    cards = words.all(CARD)
    held = any(each.owner or each.before(4).has("have", "hand", "crib") for each in cards if each is not starter)
    turned = starter is not None or words.has("starter", "heels")
    return {each.number for each in cards} == {JACK} and turned and not held


def _jack_cut(story: Story, words: Span, players: Players, scores: tuple[Score, ...]) -> Situation | None:
    Span(words.all(CARD)).use()
    coming = [each for each in words.all(POINTS, COUNT) if each.clause.has("hand", "crib", "hold")]
    if coming and (finish := read_finish(story, words, players, scores, heels=True)):
        return finish
    if not players.everyone or story.ask is Ask.STARTER:
        return None
    wants_a_number = story.question.has("what", "how-many") and not story.question.has("who")
    player = players.asked_about(story.question) if wants_a_number else None
    return Heels(players.dealer, player if players.dealer else None, scores)


def _in_the_game(show: Show, words: Span, players: Players, scores: tuple[Score, ...]) -> Show:
    """Add what lies round the count: the scores, and points that were missed."""
    numbers = words.all(POINTS, COUNT)
    Span(numbers).use()
    if scores:
        return replace(show, scores=scores, dealer=players.dealer)
    question = Span(each for each in words if each.clause.sentence.question)
    wants_muggins = question.has("muggins", "take", "claim", "miss", "can") or question.has("get", "peg") and not any(each.word == "should" for each in question)
    if words.has("muggins") and numbers and len(show.hands) == 1 and wants_muggins:
        hand = replace(show.hands[0], pegged=abs(numbers[0].number or 0))
        return replace(show, hands=(hand,), muggins=is_played(words, "muggins"))
    return show
