"""Reads the play, and whose points for which cards are wanted."""

from collections.abc import Sequence
from itertools import pairwise

from rulespal.games.cribbage.play import LIMIT, TARGETS
from rulespal.games.cribbage.reading.checks import doubtful_words
from rulespal.games.cribbage.reading.counts import account_for, count_before, told_counts
from rulespal.games.cribbage.reading.following import follow
from rulespal.games.cribbage.reading.goes import is_last_card, mark_restarts, read_ending
from rulespal.games.cribbage.reading.moves import is_about_a_move, read_move
from rulespal.games.cribbage.reading.parts import CARD, COUNT, turn_of
from rulespal.games.cribbage.reading.pile import Pile
from rulespal.games.cribbage.reading.players import Players, is_player
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import Ending, Laid, Move, Pegging
from rulespal.plugin import Mention, Span

_UNNAMED = ("the first player", "the second player")


def read_play(telling: Telling) -> Pegging | Move | None:
    Span(filter(None, [telling.starter])).use()
    pile = follow(telling)
    counts = told_counts(telling.words, pile)
    pile.before = count_before(pile, counts)
    mark_restarts(pile, telling)
    account_for(counts, pile)
    if (pile.entries or counts) and is_about_a_move(pile, telling):
        return read_move(pile, telling, counted=bool(counts))
    telling.story.unexplained += doubtful_words(pile, telling, counts)
    ending = read_ending(pile, telling)
    if not pile.entries:
        return _without_cards(telling, counts, ending)
    if len(pile.entries) == 1 and not counts and not pile.is_led:
        return Pegging(_laid(pile), ending, before=None) if telling.players.everyone else None
    if _stop_at_the_card_asked_about(pile, telling):
        ending = Ending.PLAY_ON
    player = None if _asks_for_several(telling) else telling.players.asked_about(telling.question)
    if in_all := _wants_all(pile, telling, player):
        _alternate(pile, telling.players)
    before = None if not counts and _follows_untold_cards(pile, telling) else pile.before
    return Pegging(_laid(pile), ending, before, in_all, player)


def _follows_untold_cards(pile: Pile, telling: Telling) -> bool:
    """As in "a few cards had been played, then ..."."""
    earlier = Span(telling.words.mentions[: pile.entries[0].word.index])
    vague = any(
        each.before(2).has("few") and each.clause.has("play") for each in earlier.all("card")
    )
    return vague and not pile.is_led


def _laid(pile: Pile) -> tuple[Laid, ...]:
    """A card that passes 31 may be a foul, or may follow a go that wasn't told."""
    turns = zip(pile.entries, pile.counts(), strict=True)
    too_high = next((each for each, count in turns if count > LIMIT), None)
    return tuple(
        Laid(each.rank, each.player, None if each is too_high else each.restarts)
        for each in pile.entries
    )


def _without_cards(
    telling: Telling, counts: Sequence[Mention], ending: Ending | None
) -> Pegging | None:
    """ "My last card made 31" is enough to rule on. With nobody in it, it is a rules question."""
    words, reached = telling.words, counts[-1].number if counts else None
    only_last_card = any(map(is_last_card, words)) and not words.has(COUNT)
    if not telling.players.everyone or not (reached or only_last_card):
        return None
    if ending is Ending.PLAY_ON and reached not in TARGETS:
        return Pegging(before=reached) if reached and words.has("peg", "point", "score") else None
    laying = [each for each in words.all("bring", "play") if not each.negated]
    player = telling.players.before(laying[-1]) if laying else None
    return Pegging(ending=ending, player=player, reached=reached)


def _stop_at_the_card_asked_about(pile: Pile, telling: Telling) -> bool:
    """For "what did the 6 peg?", leave out any cards that followed the 6."""
    asked = [(word, entry) for word, entry in pile.recalled if telling.asks(word)]
    if len(asked) != 1 or telling.question.has("in-all"):
        return False
    word, entry = asked[0]
    if entry not in pile.entries[:-1] or turn_of(word) < turn_of(pile.entries[-1].word):
        return False
    if scores := word.next.isa("peg", "score", "get") or word.prev.isa("for"):
        del pile.entries[pile.entries.index(entry) + 1 :]
    return scores


def _wants_all(pile: Pile, telling: Telling, player: str | None) -> bool:
    """Whether the question is about more than the latest card."""
    question = telling.question
    if _names_the_latest(pile, telling):
        return False
    if len(pile.entries) == 1:
        return None not in (player, pile.entries[0].player) and player != pile.entries[0].player
    if question.has("each", "we", "scores") or _asks_who_gets_what(question):
        return True
    if _asks_for_several(telling):
        return True
    earlier, last = pile.entries[-2:]
    if last.player is None:
        return False
    in_a_row = last.player == earlier.player and not telling.asks(last.word)
    summed = question.has("in-all") and not question.has("kind")
    return in_a_row or summed or player not in (None, last.player)


def _asks_for_several(telling: Telling) -> bool:
    """As in "what did Pat score, and what did I?" and "the points for Ann and for me"."""
    sentence = telling.question.mentions[-1].clause.sentence if telling.question else Span()
    people = [each for each in sentence if is_player(each) and _is_a_scorer(each)]
    several = len(set(map(telling.players.named, people))) > 1
    return (
        several
        and (sentence.has("and") or len(sentence.all("how-many")) > 1)
        and not sentence.has("or", CARD)
    )


def _is_a_scorer(person: Mention) -> bool:
    scores = person.next.isa("get", "peg", "score") and not person.isa("you")
    return (
        scores or person.prev.isa("for") or (person.prev.isa("do") and not person.next.isa("verb"))
    )


def _names_the_latest(pile: Pile, telling: Telling) -> bool:
    """As in "what does my 5 get?" and "for the last card"."""
    question = telling.question
    if any(each.next.isa("card", CARD, "one", "play") for each in question.all("last")):
        return True
    recalled = any(telling.asks(word) for word, _ in pile.recalled[-1:])
    return recalled and len(question.all(CARD)) in (1, len(pile.entries) + 1)


def _asks_who_gets_what(question: Span) -> bool:
    who = question.first("who")
    return who.next.isa("get", "peg", "score") and who.next.next.isa("what")


def _alternate(pile: Pile, players: Players) -> None:
    """Where it isn't told who laid a card, two players are taken to have taken turns."""
    entries = pile.entries
    if not any(each.player for each in entries):
        for place, entry in enumerate(entries):
            entry.player = _UNNAMED[place % 2]
    for order in (entries, entries[::-1]):
        for known, entry in pairwise(order):
            if known.player and not entry.player:
                entry.player = players.other_than(known.player)
