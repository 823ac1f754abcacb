"""Reads a question of what may be played, as against what it pegs."""

from msgspec.structs import replace

from rulespal.games.cribbage.cards import VALUES, Card
from rulespal.games.cribbage.play import LIMIT
from rulespal.games.cribbage.reading.goes import is_go
from rulespal.games.cribbage.reading.parts import POINTS, card_of, says
from rulespal.games.cribbage.reading.pile import Entry, Pile
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import Move, Wish
from rulespal.plugin import Ask, Mention


def is_about_a_move(pile: Pile, telling: Telling) -> bool:
    """A dispute is about points, unless it is plainly about playing a card or saying go."""
    question, words = telling.question, telling.words
    if question.has("kind", "peg", "claim", "point", "score", "how-many", POINTS):
        return False
    if any(map(_asks_leave, question.all("can", "must", "allowed"))):
        return True
    if telling.story.ask not in (Ask.LEGAL, Ask.NEXT) or question.has("get"):
        return False
    if words.has(POINTS, "kind", "peg"):  # "He took 3 for a run. Is that allowed?"
        return False
    too_high = any(count > LIMIT for count in pile.counts())
    wanted = any(each.word.clause.has("want", "can") for each in pile.entries[-1:])
    judged = len(pile.entries) == 1 and question.has("allowed", "forbidden")
    return too_high or wanted or judged or bool(pile.held) or not pile.entries


def _asks_leave(modal: Mention) -> bool:
    """As in "can I play ...?", "must he say go?" and "is that a legal play?"."""
    near = modal.after(4).until("and", "but")
    return not modal.negated and (near.has("play", "knock", "keep") or says(near, "go"))


def read_move(pile: Pile, telling: Telling, *, counted: bool) -> Move:
    """`counted` is whether the count is told, apart from what the cards add up to."""
    move = _move(pile, telling)
    known = counted or pile.is_led or len(pile.entries) > 1 or bool(move.before)
    return move if known else replace(move, before=None)


def _move(pile: Pile, telling: Telling) -> Move:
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
