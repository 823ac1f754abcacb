"""What a follow-up does to a move that was asked about, such as "a 7 on the 6?"."""

from collections.abc import Sequence

from rulespal.referee.reading.edits import overwrite, recalls, strike
from rulespal.referee.reading.story import Clause, Mention
from rulespal.referee.situation import ME


def revise_the_move(values: list[Mention], olds: list[Mention]) -> bool:
    """Apply "and 8 on the 6?" or "what about 2 on 9?", and say whether it was one of those."""
    if len(values) != 2 or not (move := _move_among(olds)):
        return False
    (card, base), (old_card, old_base) = values, move
    if card.prev.isa("on"):  # "and on the 6, an 8?"
        card, base = base, card
    if not base.prev.isa("on") or _was_there_first(card.clause):
        return False
    if recalls(base, [old_base]):
        strike(base)
    elif card.clause.sentence.has("variation", "query") and not base.isa("suit"):
        overwrite(old_base, base)
    else:
        return False
    overwrite(old_card, card)
    return True


def _move_among(olds: list[Mention]) -> tuple[Mention, Mention] | None:
    """The first card that is said to go on another, and that other."""
    for old in olds:
        beneath = old.after(3).first("number", "piece")
        if beneath and old.after(2).has("on"):
            return old, beneath
    return None


def _was_there_first(clause: Clause) -> bool:
    """Whether a card lay there before the move: "there is a 7 on the 6", "Ida had laid a 7"."""
    lies_there = any(each.word == "there" for each in clause)
    return lies_there or clause.has("earlier", "before") or _is_an_earlier_move(clause)


def prepares_the_move(clause: Clause) -> bool:
    """Whether a clause puts one more card down ahead of the move, and so replaces none."""
    stacked = clause.first("on").next.isa("number", "piece") and clause.has("be")
    between = any(each.word == "between" for each in clause)
    return _is_an_earlier_move(clause) or between or (stacked and _was_there_first(clause))


def strike_firsts(turn: Sequence[Clause]) -> None:
    """A card that another lays "first" comes just before the move, and not before all others."""
    for clause in filter(_is_an_earlier_move, turn):
        for word in filter(_is_beforehand, clause):
            strike(word)


def _is_beforehand(word: Mention) -> bool:
    return word.word == "first" and not word.unit


def _is_an_earlier_move(clause: Clause) -> bool:
    """Another player's move, ahead of the one asked about: "if Ida lays a 7 first"."""
    theirs = clause.named and ME not in clause.subjects and clause.has("play")
    return theirs and (any(map(_is_beforehand, clause)) or clause.has("before", "earlier"))
