"""A follow-up that counts again: it shows its working, or retells a list."""

from collections.abc import Sequence

from rulespal.referee.reading.adjustments import adjust
from rulespal.referee.reading.edits import MOST_EDITS, copy_onto, is_same, overwrite, strike
from rulespal.referee.reading.story import Clause, Mention, Span, words_of

_SHORTEST_LIST = 3
_MISHAPS = ("forgot to", "stuck", "hiding", "hidden", "fell", "fallen", "neglected")


def recount(told: Span, said: Span) -> bool:
    """Apply a follow-up that only adds to what was counted, or takes from it, if it is one."""
    ways = (_tells_of_another_period, _keep_only, _count_copies, adjust)
    return any(way(told, said) for way in ways)


def restate_list(earlier: Sequence[Clause], turn: Sequence[Clause]) -> bool:
    """Apply "..., making 2, 6 and 8" to the one earlier list that is as long."""
    last = next((each for each in reversed(turn) if each.has("number")), turn[0])
    news = _cards(last)
    if not _SHORTEST_LIST <= len(news) <= MOST_EDITS:
        return False
    if not _concludes(last) and not (last.has("be") and last.sentence.has("correction")):
        return False
    lists = [cards for cards in map(_cards, earlier) if len(cards) == len(news)]
    if len(lists) != 1:
        return False
    olds = lists[0]
    for new in list(news):
        if kept := next((old for old in olds if is_same(old, new)), None):
            olds.remove(kept)
            news.remove(new)
    for old, new in zip(olds, news, strict=True):
        copy_onto(old, new)
    for word in words_of(turn).all("number", "term"):
        strike(word)
    return True


def _cards(clause: Clause) -> list[Mention]:
    return [each for each in clause.all("number") if not each.unit]


def _concludes(clause: Clause) -> bool:
    return clause.has("so") or clause.opener.word in ("making", "leaving", "which", "giving")


def strike_reasons(turn: Sequence[Clause], pieces: frozenset[str]) -> None:
    """In "there were 2 more on the floor, so 6", the 2 are the reason and not an addition."""
    results = [each for each in turn if _gives_the_new_number(each)]
    if not results:
        return
    result = results[-1].last("number")
    for clause in filter(_gives_a_reason, turn):
        found = pieces if clause.has("hand", "unknown", "correction") else ()
        for reason in clause.all("number", "card", *found):
            if reason.clause is not result.clause or reason.index < result.index:
                strike(reason)


def strike_working(told: Span, turn: Sequence[Clause]) -> None:
    """Numbers that add up to the last one, or that take an earlier one to it, only explain it."""
    numbers = words_of(turn).all("number")
    if not 1 < len(numbers) <= MOST_EDITS:
        return
    *working, result = numbers
    if not all(_could_explain(each, result) for each in working):
        return
    amount, total = sum(each.number or 0 for each in working), result.number or 0
    theirs = [old for old in told.all("number") if old.players == result.players]
    theirs = theirs or told.all("number")
    if len(working) == 1 or amount != total or len(theirs) > 1:
        theirs = [old for old in theirs if abs((old.number or 0) - total) == amount]
    if len(theirs) == 1 and result.unit in (theirs[0].unit, frozenset()):
        overwrite(theirs[0], result)
        for word in words_of(turn).all("number", "piece", "card"):
            strike(word)


def _could_explain(number: Mention, result: Mention) -> bool:
    if number.clause is result.clause or number.suit or result.suit:
        return False
    if _concludes(result.clause):
        return number.players == result.players
    apart = number.clause.sentence is not result.clause.sentence
    return apart and result.clause.named and not number.clause.named


def _keep_only(told: Span, said: Span) -> bool:
    """Apply "with only the 2 and the 8" to a longer list that has both."""
    kept = said.all("number")
    if len(kept) < 2 or not kept[0].prev.isa("just") or any(each.article != "the" for each in kept):
        return False
    olds = [old for old in told.all("number") if not old.unit]
    rest = [old for old in olds if not any(is_same(old, each) for each in kept[:MOST_EDITS])]
    if len({old.clause for old in olds}) != 1 or len(rest) + len(kept) != len(olds):
        return False
    for each in (*rest, *kept):
        strike(each)
    return True


def _count_copies(told: Span, said: Span) -> bool:
    """Apply "sorry, only one 6" to the 6s of a list."""
    copies = said.all("number")
    if not said.has("correction") or said.has("more", "same", "not", "term") or not copies:
        return False
    if not all(each.isa("repeated") and each.number == copies[0].number for each in copies):
        return False
    olds = [old for old in told.all("number") if is_same(old, copies[0]) and not old.unit]
    if not olds or len({old.clause for old in told.all("number")}) > 1:
        return False
    for each in (*olds[len(copies) :], *copies[: len(olds)]):
        strike(each)
    return True


def _tells_of_another_period(told: Span, said: Span) -> bool:
    """Whether several players' scores follow "in the last game" or "the second gave"."""
    which = Span(said.mentions[:3]).first("nth", "last")
    if which.article != "the" or said.has("correction", "variation", "not", "suited", "piece"):
        return False
    if not which.next.isa("period", "one", "give") or len(said.all("number")) < 2:
        return False
    dated = [each for each in told.all("nth", "last") if each.word == which.word]
    return all(each.before(3, across=True).has("before", "earlier") for each in dated)


def _gives_the_new_number(clause: Clause) -> bool:
    states = clause.has("be") and (clause.has("it") or clause.first("be").next.isa("on"))
    concludes = clause.has("so", "correction", "total") or states
    return concludes and clause.has("number") and not clause.has("more")


def _gives_a_reason(clause: Clause) -> bool:
    mishap = clause.has("more") or any(each.word in _MISHAPS for each in clause)
    return not clause.has("so", "total") and (mishap or not clause.has("number"))
