"""Reads a question of what may be played, as against what it pegs."""

from rulespal.games.cribbage.cards import VALUES, Card
from rulespal.games.cribbage.play import LIMIT
from rulespal.games.cribbage.reading.goes import is_go
from rulespal.games.cribbage.reading.parts import COUNT, POINTS, card_of, says
from rulespal.games.cribbage.reading.pile import Entry, Pile
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import Move, Wish
from rulespal.plugin import Ask


def is_about_a_move(telling: Telling) -> bool:
    question, ask = telling.question, telling.story.ask
    if ask is Ask.SCORE or question.has("kind", "peg", "claim", "point", "score", "get", POINTS):
        return False
    if says(question, "count", "counts") and not question.has("can", "must", COUNT):
        return False  # "Does the 3 count?"
    if telling.words.has(POINTS, "kind") and not question.has("play", "say"):
        return False  # "He took 3 for a run. Is that allowed?"
    return ask in (Ask.LEGAL, Ask.NEXT) or question.has("can", "must")


def read_move(pile: Pile, telling: Telling) -> Move:
    question, ask = telling.question, telling.story.ask
    count = pile.counts()[-1] if pile.entries else pile.before
    held = tuple(map(card_of, pile.held))
    last = pile.entries[-1] if pile.entries else None
    goes = [each.index for each in telling.words if is_go(each) or each.isa("knock")]
    if last and (count > LIMIT or (telling.asks(last.word) and not question.has("must"))):
        return _playing(last, count, held)
    if last and (telling.asks(last.word) or (goes and _could_have(last, goes[-1]))):
        count, held = count - VALUES[last.rank], (*held, Card(last.rank))
    if goes and ask is not Ask.NEXT and (held or not last or last.word.index < goes[-1]):
        return Move(count, Wish.GO, held=held)
    if len(held) == 1 and not question.has("must", "what"):
        return Move(count, Wish.PLAY, held[0].rank)
    if last and not held and ask is Ask.LEGAL and count > VALUES[last.rank]:
        return _playing(last, count, held)
    return Move(count, Wish.KNOW, held=held)


def _playing(last: Entry, count: int, held: tuple[Card, ...]) -> Move:
    return Move(count - VALUES[last.rank], Wish.PLAY, last.rank, held)


def _could_have(last: Entry, go: int) -> bool:
    """In "he said go but could have played a 2", the card is still in hand."""
    return last.word.index > go and last.word.clause.has("can")
