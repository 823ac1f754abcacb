"""Reads a question of what may be played, as against what it pegs."""

from msgspec.structs import replace

from rulespal.games.cribbage.cards import VALUES, Card
from rulespal.games.cribbage.play import LIMIT
from rulespal.games.cribbage.reading.goes import is_go
from rulespal.games.cribbage.reading.parts import CARD, POINTS, card_of, says
from rulespal.games.cribbage.reading.pile import Entry, Pile
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import Move, Wish
from rulespal.plugin import Ask, Mention, Span

_AMOUNTS = ("what", "how-many", "who")
_LAWFUL = ("legal", "illegal", "allowed", "permitted", "against the rules")


def is_about_a_move(pile: Pile, telling: Telling) -> bool:
    """A dispute is about points, unless it is plainly about playing a card or saying go."""
    question, words = telling.question, telling.words
    if pile.held and _wish(question) and question.has("can") and not question.has(*_AMOUNTS):
        return True
    if says(question, *_LAWFUL) and any(count > LIMIT for count in pile.counts()[-1:]):
        return True
    if question.has("kind", "peg", "claim", "point", "score", "how-many", POINTS):
        return False
    if any(map(_asks_leave, question.all("can", "must", "allowed"))):
        return True
    if telling.story.ask not in (Ask.LEGAL, Ask.NEXT) or question.has("get"):
        return False
    too_high = any(count > LIMIT for count in pile.counts())
    wanted = any(each.word.clause.has("want", "can") for each in pile.entries[-1:])
    if words.has(POINTS, "kind", "peg"):  # "He took 3 for a run. Is that allowed?"
        return too_high and wanted
    judged = len(pile.entries) == 1 and question.has("allowed", "forbidden")
    judged |= says(question, *_LAWFUL) and not words.has("score", "get", "point", "claim")
    return too_high or wanted or judged or bool(pile.held) or not pile.entries


def _asks_leave(modal: Mention) -> bool:
    """As in "can I play ...?", "must he say go?" and "was my lead legal?"."""
    if modal.word in _LAWFUL and modal.prev.isa("play", "go") and modal.prev.owner:
        return True
    near = modal.after(4).until("and", "but")
    return not modal.negated and (near.has("play", "knock", "keep") or says(near, "go"))


def read_move(pile: Pile, telling: Telling, *, counted: bool) -> Move:
    """`counted` is whether the count is told, apart from what the cards add up to."""
    several = len(pile.entries) > 1
    wish = _wish(telling.question)
    if wish is Wish.GO:
        _go_back_to_the_go(pile, telling)
    elif wish is Wish.PLAY:
        _go_back_to_the_card(pile, telling)
    move = _move(pile, telling, wish)
    known = counted or pile.is_led or several or bool(move.before)
    return move if known else replace(move, before=None)


def _wish(question: Span) -> Wish | None:
    """The first move that the question asks leave for. The ruling must be about that one."""
    for word in question:
        if is_go(word) or word.isa("knock", "keep"):
            return Wish.GO
        if word.isa("play", CARD) and not word.negated and not word.clause.has("must", "what"):
            return Wish.PLAY if word.clause.has("can", "allowed", "forbidden") else None
    return None


def _go_back_to_the_go(pile: Pile, telling: Telling) -> None:
    """What a player lays after saying go was in their hand when they said it."""
    go = next(filter(is_go, telling.words), Mention())
    player = telling.players.before(go) if go and not telling.asks(go) else None
    later = [each for each in pile.entries if each.word.index > go.index]
    if kept := [each.word for each in later if player and each.player == player]:
        pile.held += [each for each in kept if each.isa(CARD)]
        del pile.entries[-len(later) :]


def _go_back_to_the_card(pile: Pile, telling: Telling) -> None:
    """For "was my 4 legal?", nothing matters that came after the 4."""
    asked = [entry for word, entry in pile.recalled if telling.asks(word)]
    if len(asked) == 1 and asked[0] in pile.entries and telling.question.has("past"):
        del pile.entries[pile.entries.index(asked[0]) + 1 :]
        pile.held = []


def _move(pile: Pile, telling: Telling, wish: Wish | None) -> Move:
    question, ask = telling.question, telling.story.ask
    count = pile.counts()[-1] if pile.entries else pile.before
    held = tuple(map(card_of, pile.held))
    last = pile.entries[-1] if pile.entries else None
    goes = [each.index for each in telling.words if is_go(each) or each.isa("knock")]
    if wish is Wish.PLAY:
        goes = []
    proposed = last and telling.asks(last.word) and (wish is Wish.PLAY or not question.has("must"))
    wanted = last and last.word.clause.has("want")
    if last and wish is not Wish.GO and (count > LIMIT or proposed or wanted):
        return _playing(last, count, held)
    unplayed = last and (telling.asks(last.word) or (goes and _could_have(last, goes[-1])))
    if last and (unplayed or count > LIMIT):
        count, held = count - VALUES[last.rank], (*held, Card(last.rank))
    told_a_go = goes and (held or not last or last.word.index < goes[-1])
    if ask is not Ask.NEXT and (told_a_go or wish is Wish.GO):
        return Move(count, Wish.GO, held=held)
    only_card = len({card.rank for card in held}) == 1 and (len(held) == 1 or wish is Wish.PLAY)
    if last and ask is Ask.LEGAL and not question.has("must") and _is_chosen(last, pile, telling):
        return _playing(last, count, held)
    if only_card and not question.has("must", "what"):
        return Move(count, Wish.PLAY, held[0].rank)
    if last and not held and ask is Ask.LEGAL:
        return _playing(last, count, held)
    return Move(count, Wish.KNOW, held=held)


def _is_chosen(last: Entry, pile: Pile, telling: Telling) -> bool:
    """As in "I had a 10 and a 3, and played the 3": the move is the 3, not what is left."""
    holder = telling.players.before(pile.held[0]) if pile.held else None
    own = holder is not None and holder == last.player and last.word.article == "the"
    return own and pile.held[0].index < last.word.index and not telling.question.has("now", "then")


def _playing(last: Entry, count: int, held: tuple[Card, ...]) -> Move:
    return Move(count - VALUES[last.rank], Wish.PLAY, last.rank, held)


def _could_have(last: Entry, go: int) -> bool:
    """In "he said go but could have played a 2", the card is still in hand."""
    return last.word.index > go and last.word.clause.has("can")
