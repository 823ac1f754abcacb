"""A small number outside a list may be a card, points or the count. The words round it decide."""

from collections.abc import Callable

from rulespal.games.cribbage.play import HIGHEST, LIMIT, TARGETS
from rulespal.games.cribbage.reading.parts import CARD, COUNT, POINTS, Group
from rulespal.plugin import Mention

_SOFT = ("filler", "just", "more", "same", "other", "earlier", "now", "left", "all", "not")
_SCORING = ("peg", "claim", "get", "score", "say", "take", "give", "miss", "lose", "than", "sum")


def governor(number: Mention) -> Mention:
    """The word that introduces a number, past "only", "another" and the like."""
    for word in number.before(4, across=True):
        if word.isa("kind", "starter") or not word.isa(*_SOFT):
            return word
    return Mention()


def lone_part(number: Mention, run: Group) -> str | None:
    """The part of a number that stands alone, or with just one other."""
    if len(run) == 1 and _is_the_count(number):
        return COUNT
    for test, part in _SURE:
        if test(number):
            return part
    if len(run) > 1:  # "6 and 7" are cards, unless it is "2 for a pair and 3 for a run"
        return POINTS if run[0].isa(POINTS) and number.next.isa("for", "in") else CARD
    return next((part for test, part in _LIKELY if test(number)), None)


def _is_the_count(number: Mention) -> bool:
    """As in "the count is 7" and "the count went 6, 15, 23"."""
    if number.article or not number.before(4).has("count"):
        return False
    following = number.next.next
    rises = HIGHEST < (following.number or 0) <= LIMIT and not following.isa("named")
    stated = governor(number).isa("be", "to", "in", "of", "colon", "count", "on")
    return stated or (number.next.isa("comma") and rises)


def _is_a_guess(number: Mention) -> bool:
    """As in "is it 10 or 12?" and "is that 6?"."""
    is_that = number.article == "this" and number.prev.word == "is" and not number.isa("named")
    if is_that and (not number.next or number.next.isa("query", "or")):
        return True
    first = number.next.isa("or") and number.next.next.number is not None
    second = number.prev.isa("or") and number.prev.prev.isa(POINTS, COUNT)
    return (first or second) and not number.article


def _is_laid_or_cut(number: Mention) -> bool:
    """As in "plays 4", "cut 10", "a 10 cut" and "4 is led"."""
    before = governor(number)
    after = number.next.next if number.next.isa("be", "get") else number.next
    turned = after.isa("starter", "play") or (after.word == "up" and not after.next.isa("on"))
    turned |= after.isa("as") and after.next.isa("starter")
    return turned or (before.isa("play", "starter") and not before.isa("bring"))


def _is_placed(number: Mention) -> bool:
    """As in "the second 7" and "first card 2"."""
    before = number.prev.prev if number.prev.isa("card") else number.prev
    return before.isa("nth", "last") or before.word == "earlier"


def _is_a_hands_worth(number: Mention) -> bool:
    """As in "an 8 hand", but not "a 6-7 hand"."""
    return bool(number.article) and number.next.isa("hand", "crib")


def _is_scored_for(number: Mention) -> bool:
    """As in "2 for the pair" and "2 for fifteen", but not "Ann 5 for fifteen"."""
    before, reason = governor(number), number.next.next
    if before.isa("possessive") and before.prev.isa(*_SCORING):
        before = before.prev
    if not number.next.isa("for") or before.isa("person"):
        return False
    if reason.number in TARGETS:
        return not (number.owner or before.isa("comma", "then"))
    return reason.isa("kind", "heels", "last", "go", "each", "it", "this") or "pair" in reason.word


def _is_the_claim(number: Mention) -> bool:
    """As in "does he get the 3?"."""
    awarded = number.prev.isa("peg", "claim", "score") or number.prev.word in ("get", "gets")
    return awarded and number.article == "the" and not number.isa("named")


def _is_compared(number: Mention) -> bool:
    """As in "he had 8 to my 2"."""
    return bool(number.owner) and number.prev.prev.isa("to") and number.prev.prev.prev.isa(POINTS)


def _is_on_top(number: Mention) -> bool:
    return number.next.isa("top")


def _has_an_article(number: Mention) -> bool:
    """As in "a 5" and "my 5", but not "the 2 for the pair"."""
    owned = bool(number.owner) and number.before(3).has("possessive")  # and not "3 for me"
    definite = bool(number.article or owned) and not _is_scored_for(number)
    return number.article == "a" or definite


def _is_scored(number: Mention) -> bool:
    """As in "pegs 2", "gave me 4" and "a run of 3"."""
    before = governor(number)
    if before.isa("of"):
        return before.prev.isa("kind", "score")
    if before.isa("person", "it"):
        return before.prev.isa("give", "get", "peg", "allowed")
    return before.isa(*_SCORING, "bring", "count", "or", "to", "allowed") or number.next.isa("or")


def _is_identified(number: Mention) -> bool:
    """As in "the starter is 5" and "last card: 9"."""
    linked = governor(number).isa("be", "colon", "of")
    return linked and number.before(4).has("starter", "card", "lead", "last", "play")


def _moves_the_count(number: Mention) -> bool:
    """As in "dealer's 8 brought it to 31"."""
    rest = number.after(4)
    return number.next.isa("bring") and any((each.number or 0) > HIGHEST for each in rest)


def _is_a_result(number: Mention) -> bool:
    """As in "that's 6", "a pair for 2" and "8 in the crib"."""
    placed = number.next.isa("in") and number.next.next.isa("hand", "crib")
    return placed or governor(number).isa("be", "for", "kind", "have", "this")


def _is_a_turn(number: Mention) -> bool:
    """As in "Ann 9, me 2, then 3" and "9 from Ann"."""
    before = governor(number)
    by_a_player = before.isa("person", "dealer", "pone") or before.word == "them"
    by_a_player |= number.next.isa("from") and number.next.next.isa("person")
    called = number.next.word == "(" and number.next.next.number is not None  # "9 (19)"
    return by_a_player or called or before.isa("colon", "then", "with", "on", "after", "go")


def _is_a_verdict(number: Mention) -> bool:
    """As in "I make it 8"."""
    return governor(number).isa("it")


_Tests = tuple[tuple[Callable[[Mention], bool], str], ...]

# In each table, the first test that holds decides.
_SURE: _Tests = (
    (_is_a_guess, POINTS),
    (_is_laid_or_cut, CARD),
    (_is_placed, CARD),
    (_is_a_hands_worth, POINTS),
    (_is_the_claim, POINTS),
    (_is_compared, POINTS),
    (_has_an_article, CARD),
    (_is_scored, POINTS),
    (_is_identified, CARD),
    (_is_scored_for, POINTS),
)
_LIKELY: _Tests = (
    (_moves_the_count, CARD),
    (_is_a_result, POINTS),
    (_is_a_turn, CARD),
    (_is_a_verdict, POINTS),
    (_is_on_top, CARD),
)
