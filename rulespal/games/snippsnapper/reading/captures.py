"""Checks one player's figures for battle cards against each other."""

from itertools import pairwise

from rulespal.referee.reading.story import Mention

_ADDS = ("and", "more", "other", "same", "then", "battle", "win", "capture", "take", "nth", "a")


def without_their_sum(figures: list[Mention]) -> list[Mention]:
    """Leave out a sum that is told along with its parts: "15 and 20, so 35"."""
    if len(figures) < 3:
        return figures
    first, *_, last = figures
    if _is_sum(last, figures[:-1]) and _is_called_a_sum(last):
        return figures[:-1]
    if _is_sum(first, figures[1:]) and _opens_a_breakdown(figures[1]):
        return figures[1:]
    return figures


def _is_sum(whole: Mention, parts: list[Mention]) -> bool:
    return whole.number == sum(each.number or 0 for each in parts)


def _is_called_a_sum(figure: Mention) -> bool:
    """A figure that gathers up those before it: "that makes 35", "35 overall"."""
    lead = figure.before(3, across=True).until("number")
    return lead.has("so", "score", "sum", "be", "get", "break") or _is_a_total(figure)


def _is_a_total(figure: Mention) -> bool:
    return figure.after(3).until("number").has("total") or figure.prev.isa("total", "so")


def _opens_a_breakdown(figure: Mention) -> bool:
    """The first part of a figure just given: the 15 of "35 points (15 and 20)"."""
    lead = figure.before(4, across=True).until("number")
    return lead.has("break", "colon", "dash", "from", "be", "of", "battle", "point")


def doubtful(figures: list[Mention], battles: int | None) -> list[Mention]:
    """The figures that may not be one more battle card each."""
    figures = [each for each in figures if each.number]
    if battles and len(figures) not in (0, 1, battles):
        return figures[-1:]
    return [later for earlier, later in pairwise(figures) if not _adds_to(earlier, later)]


def _adds_to(earlier: Mention, later: Mention) -> bool:
    """A further battle card, and not a second account of the pile: "I also won a 15"."""
    if _is_a_total(later):
        return False
    if earlier.clause.sentence is later.clause.sentence:
        return True
    if later.article == "a" or later.clause.sentence.has("more"):
        return True
    return (
        later.clause.has(*_ADDS) and later.number != earlier.number and not _may_be_an_age(earlier)
    )


def _may_be_an_age(figure: Mention) -> bool:
    """A bare number that somebody is: "Bo is 45"."""
    return not figure.unit and figure.prev.isa("be") and figure.prev.prev.isa("person")
