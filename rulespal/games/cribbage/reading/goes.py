"""Reads where a count ends: a go, the last card, or a fresh start."""

from collections.abc import Sequence
from itertools import pairwise

from rulespal.games.cribbage.cards import VALUES
from rulespal.games.cribbage.play import LIMIT, is_high
from rulespal.games.cribbage.reading.parts import CARD, COUNT, POINTS, is_asked, value_of
from rulespal.games.cribbage.reading.pile import Entry, Pile
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import Ending
from rulespal.plugin import Mention, Span

_CARDS_FOR_TWO = 8


def is_go(word: Mention) -> bool:
    """Whether "go" is the call, and not the ordinary verb."""
    if word.word != "go":
        return False
    before, after = word.prev, word.next
    if word.article or word.owner or after.isa("point"):
        return True
    if before.isa("comma", "break", "dash", "and", CARD):
        return not (after.isa("to", "on") or word.after(3).until("comma").has("beyond"))
    return before.isa("say", "call", "for", "be", "get", "take", "give", "peg", "colon")


def is_blocked(word: Mention) -> bool:
    """Whether a word tells that a player can't go on: "says go", "can't play", "has no cards"."""
    if word.isa("cardless"):
        return True
    if word.word == "stuck" and word.next.isa(CARD):  # "I stuck a 5 on it"
        return False
    clause = word.clause
    denied = word.negated or word.prev.isa("not") or clause.has("nobody")
    if word.isa("play", "go") and clause.has("can") and denied:
        disputed = is_asked(word) and word.after(2).has(CARD, "beyond")
        return not disputed
    told = is_go(word) or word.isa("knock", "blocked") or word.word == "stuck with"
    return told and not _is_left_out(word)


def _is_left_out(word: Mention) -> bool:
    """As in "no go was called", "leaving the go aside" and "not counting last card"."""
    put_aside = word.after(2).until("and").has("alone") and word.next.word != "before"
    waived = is_asked(word) and word.clause.opener.prev.isa("alone")  # "before we get to the go"
    return word.negated or put_aside or waived or word.before(5).has("alone", "nobody")


def _is_only_mentioned(go: Mention) -> bool:
    """As in "we'll settle the go later": nobody is said to call it, take it or score it."""
    told = go.before(4).has("say", "call", "be", "get", "take", "give", "peg", "for", "claim", "in")
    return is_go(go) and bool(go.article) and not (told or go.clause.has(POINTS, CARD, COUNT))


def is_last_card(word: Mention) -> bool:
    """Whether "last" means the last of a hand or of the play, and not just the latest."""
    if not word.isa("last") or _is_left_out(word):
        return False
    noun = word.next
    if word.prev.isa("for") and not word.article:  # "one for last"
        return not noun.isa(CARD)
    if not (noun.isa("card", CARD, "one", "point") or noun.next.isa("card")):
        return False
    if word.owner or _is_the_last_of_all(noun.next if noun.counts("card") else noun):
        return True
    return noun.word == "card" and _names_the_score(word)


def _is_the_last_of_all(noun: Mention) -> bool:
    """As in "the last card of the hand" and "the last card anybody had"."""
    after = noun.next
    if after.isa("of", "in"):
        return noun.after(3).has("hand", "round", "play", "the-play", "deal", "all")
    return after.isa("the-play", "point", "who", "left", "we", "all", "same")


def _names_the_score(last: Mention) -> bool:
    """As in "it was the last card" and "a 5, the last card.", but not "the last card was a 5"."""
    before, after = last.prev, last.next.next
    if after.isa("in", "of") and after.next.isa("kind", CARD):  # "the last card in the sequence"
        return False
    if before.isa("be", "because", "play", "get", "take", "with", "and"):
        return True
    if before.word in ("very", "as") or (before.isa("comma") and after.isa("stop", "comma")):
        return True
    return not last.article and not after.isa("be", "colon", "play")


def mark_restarts(pile: Pile, telling: Telling) -> None:
    """Find the cards that start a new count."""
    words, since = telling.words.mentions, 0
    for place, (previous, entry) in enumerate(pairwise(pile.entries)):
        count = pile.counts()[place]
        blocked = [each for each in words[since : entry.word.index] if is_blocked(each)]
        stopped = {telling.players.before(each) for each in blocked} - {None}
        forced = count + VALUES[entry.rank] > LIMIT or (entry.player in stopped and is_high(count))
        between = Span(words[previous.word.index + 1 : entry.word.index])
        led = between.has("lead") and (bool(blocked) or is_high(count))
        said = _is_said_to_restart(entry, between) and not _is_said_of(previous, between)
        restarts = (bool(blocked) and forced) or led or said
        entry.restarts = restarts and count < LIMIT
        since = entry.word.index if restarts or count == LIMIT else since


def _is_said_to_restart(entry: Entry, between: Span) -> bool:
    """As in "I took the go", "the count starts again" and "a 5 for the new count"."""
    if any(is_go(each) and each.before(4).has("peg", "take", "get", POINTS) for each in between):
        return True
    listed = len(between) <= 2
    afterwards = not listed and entry.word.after(5).until(CARD).affirms("afresh")
    return afterwards or between.affirms("afresh")


def _is_said_of(previous: Entry, between: Span) -> bool:
    """In "I led a 6 on the new count, he played a 9", the new count is the 6's."""
    return previous.restarts and between.first("afresh").clause is previous.word.clause


def read_ending(pile: Pile, telling: Telling) -> Ending | None:
    """What came after the latest card, or None if that is in doubt."""
    words = telling.words.mentions[pile.latest_start() :]
    if _can_go_on(pile) or _leaves_out_the_go(words):
        return Ending.PLAY_ON
    high = not pile.entries or is_high(pile.counts()[-1])
    blocked = [each for each in words if is_blocked(each)]
    if pile.latest_start() and not high:  # the go of the count before, told again
        blocked = [each for each in blocked if not is_go(each)]
    lead_in = words[0].before(4, across=True).until(CARD, COUNT)  # "my last card, an 8"
    lasts = [each for each in (*lead_in, *words) if is_last_card(each)]
    layer = pile.entries[-1].player if pile.entries else None
    own_last = any(
        not each.owner or layer in (None, telling.players.before(each)) for each in lasts
    )
    if not blocked and any(map(_has_more, words)):
        return Ending.PLAY_ON
    if own_last and not any(map(is_go, blocked)):
        return Ending.LAST_CARD if blocked or not all(map(_picks_a_rank, lasts)) else None
    if not blocked and not lasts:
        all_laid = len(pile.entries) == _CARDS_FOR_TWO and len(telling.players.everyone) <= 2
        return None if all_laid or any(map(_is_down_to_one, telling.words)) else Ending.PLAY_ON
    if not lasts and all(map(_is_only_mentioned, blocked)):
        return None
    if high:
        return Ending.GO
    return Ending.LAST_CARD if own_last or _is_everyone([*blocked, *lasts]) else None


def _is_down_to_one(size: Mention) -> bool:
    """As in "we each had one card"."""
    return size.number == 1 and size.counts("card") and size.clause.has("each", "both")


def _picks_a_rank(last: Mention) -> bool:
    """ "His last 3" may be his last card, or only the latest of his 3s."""
    return bool(last.owner) and last.next.isa(CARD)


def _can_go_on(pile: Pile) -> bool:
    return any(
        count + value_of(card) <= LIMIT
        for count in pile.counts()[-1:]
        for card in pile.held
        if not card.clause.has("nobody")
    )


def _has_more(word: Mention) -> bool:
    """As in "she still had a card" and "he could still play"."""
    rest = word.after(4)
    return word.word == "still" and rest.affirms("card", "play") and not word.clause.has("not")


def _leaves_out_the_go(words: Sequence[Mention]) -> bool:
    endings = [each for each in words if is_go(each) or each.isa("last")]
    return any(_is_left_out(each) and is_asked(each) for each in endings)


def _is_everyone(stops: Sequence[Mention]) -> bool:
    """Whether these words stop all the players, and not just one."""
    return len(stops) > 1 or stops[0].clause.has("we", "both", "all", "nobody")
