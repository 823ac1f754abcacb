"""Reads the running count, and checks the cards against each count that is told."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from rulespal.games.cribbage.cards import VALUES
from rulespal.games.cribbage.play import TARGETS
from rulespal.games.cribbage.reading.parts import (
    CARD,
    COUNT,
    POINTS,
    follows,
    is_asked,
    says,
    turn_of,
)
from rulespal.games.cribbage.reading.pile import Entry, Pile
from rulespal.plugin import Mention, Span

_FOUR_OF_A_KIND = 12  # "a fourth 7 for 12" is points


def told_counts(words: Span, pile: Pile) -> list[Mention]:
    """The numbers that are given as the count. The rest only name a score, or are claims."""
    for number in words.all(COUNT):
        with_a_held_card = number.prev.isa("for") and number.before(3).first(CARD) in pile.held
        number.used = with_a_held_card or not _is_told(number)
    counts = [number for number in words.all(COUNT) if not number.used]
    for earlier, later in pairwise(counts):
        earlier.used = _corrects(later, earlier, pile)
    return [number for number in counts if not number.used]


def _corrects(later: Mention, earlier: Mention, pile: Pile) -> bool:
    """As in "it's really 23", in a later message with no card laid since."""
    laid = any(each.word.index > earlier.index and not is_asked(each.word) for each in pile.entries)
    return turn_of(later) > turn_of(earlier) and later.before(2).has("be") and not laid


def _is_told(count: Mention) -> bool:
    lead_in, before = count.before(4), count.prev
    if count.number not in TARGETS:
        return not count.clause.claimant or lead_in.has("count", "bring", "in")
    if _only_names_a_score(count):
        return False
    marked = before.isa("for", "get", "break", "on", "to") or before.word == "="
    marked |= count.next.isa("be") and count.next.next.isa("bring")
    return marked or lead_in.has("count", "bring", "in")


def _only_names_a_score(target: Mention) -> bool:
    """As in "2 for fifteen", "over 31" and "he says it's a fifteen"."""
    before = target.prev
    if target.negated or before.isa("beyond", "or", "not"):
        return True
    if target.article == "the" and not target.before(3).has("count"):
        return True
    if before.isa("for") and before.prev.isa(POINTS):
        return not target.before(6).has("play")
    if target.clause.claimant:
        return not target.before(4).has("bring")
    return before.isa("for") and bool(target.article) and is_asked(target)


def count_before(pile: Pile, counts: Sequence[Mention]) -> int:
    """The count before the first card, worked out from the first count that is told."""
    if not counts or pile.is_led:
        return 0
    if not pile.entries:
        return counts[-1].number or 0
    count = [*takewhile(lambda each: each.number == counts[0].number, counts)][-1]
    if count.number in pile.counts() and count.index > pile.entries[0].word.index:
        return 0
    if count.number in TARGETS and is_asked(count) and len(pile.entries) > 2:
        return 0
    return max(0, (count.number or 0) - _included(pile.entries, count))


def _included(entries: Sequence[Entry], count: Mention) -> int:
    """The part of a count that these cards make."""
    total, previous = 0, Mention()
    for entry in entries:
        listed = previous.index > count.index and follows(previous, entry.word)
        if entry.word.index > count.index and not (listed or _explains(entry, count)):
            break
        previous = entry.word
        total += 0 if _is_laid_on(entry, count) else VALUES[entry.rank]
    return total


def _is_laid_on(entry: Entry, count: Mention) -> bool:
    """As in "a 5 on 25", as against "a 5 for 25"."""
    lead_in, card = count.before(4), entry.word
    if is_asked(card) and card.clause.has("can") and turn_of(card) < turn_of(count):
        return True
    onto = lead_in.until(CARD).has("on", "when") and not lead_in.has("bring")
    just_before = card.index < count.index and card.clause.sentence is count.clause.sentence
    return onto and just_before and entry.fresh


def _explains(entry: Entry, count: Mention) -> bool:
    """Whether a card told after a count is in it: "25 with a 5", "22, and the last was a 7"."""
    card = entry.word
    lead_in = card.before(7, across=True).until(COUNT, CARD)
    if lead_in.has("after") or (card.clause is count.clause and lead_in.has("with", "by", "on")):
        return True
    if lead_in.has("when") and count.before(2).has("get", "bring", "go") and lead_in.has("play"):
        return True
    if lead_in.has("play") and says(lead_in, "just", "having"):
        return True
    if lead_in.has("last") and lead_in.has("be") and not lead_in.first("last").owner:
        return True
    return not entry.fresh and not is_asked(card)


def account_for(counts: Sequence[Mention], pile: Pile) -> None:
    """A count that the cards don't come to stays unused, so the players are asked about it."""
    running = (pile.before, *pile.counts(), _FOUR_OF_A_KIND)
    for count in counts:
        count.used = not pile.entries or count.number in running or _is_a_sum(count)


def _is_a_sum(count: Mention) -> bool:
    """ "The 7 and the 8 make fifteen" is somebody's reasoning, and not the count."""
    return count.number == 15 and len(count.before(6, across=True).all(CARD)) > 1
