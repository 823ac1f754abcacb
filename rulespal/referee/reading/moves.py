"""What a follow-up does to a move that was asked about, such as "a 7 on the 6?"."""

from collections.abc import Sequence
from dataclasses import replace

from rulespal.referee.reading.edits import copy_onto, is_same, overwrite, recalls, strike
from rulespal.referee.reading.story import Clause, Mention, Span, Standing, words_of
from rulespal.referee.situation import ME

_DEEDS = ("play", "draw", "discard", "skip")


def revise_the_move(values: list[Mention], olds: list[Mention], said: Span) -> bool:
    """Apply a follow-up that changes either card of the move, and say whether it was one."""
    if not (move := _move_among(olds)):
        return False
    match values:
        case [] if said.has("backwards") and not said.has("person"):
            _turn_round(*move)
            return True
        case [one, other] if said.has("backwards") and _are_the_same_two((one, other), move):
            _turn_round(*move)
            strike(one)
            strike(other)
            return True
        case [base] if _is_another_base(base):
            overwrite(move[1], base)
            return True
        case [card, base]:
            return _retell(card, base, *move)
    return False


def retell_the_turn(earlier: Sequence[Clause], turn: Sequence[Clause]) -> bool:
    """Let "what if I discard two and draw two?" stand for the whole turn that was put forward."""
    old, new = (
        words_of(each for each in part if each.standing is Standing.PROPOSAL)
        for part in (earlier, turn)
    )
    was, now = ({kind for kind in _DEEDS if words.affirms(kind)} for words in (old, new))
    if len(now) < 2 or old.has("piece", "suited") or (was != now and was != {"skip"}):
        return False
    if not new.has("number", "quantifier") or any(each.article for each in old.all("number")):
        return False
    for word in old.all("number", "quantifier", "all", *_DEEDS):
        strike(word)
    return True


def _turn_round(card: Mention, base: Mention) -> None:
    was = replace(card)
    copy_onto(card, base)
    copy_onto(base, was)


def _are_the_same_two(news: Sequence[Mention], olds: Sequence[Mention]) -> bool:
    return all(any(is_same(old, new) for new in news) for old in olds)


def _is_another_base(card: Mention) -> bool:
    """The 9 of "what about on a 9?"."""
    asked_barely = card.prev.prev.isa("variation", "and") and not card.clause.has("verb")
    return card.prev.isa("on") and asked_barely and card.next.isa("query") and not card.unit


def _retell(card: Mention, base: Mention, old_card: Mention, old_base: Mention) -> bool:
    """Apply "and 8 on the 6?" or "what about 2 on 9?"."""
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


def settle_earlier_cards(turn: Sequence[Clause]) -> None:
    """Take a what-if's earlier card as lying there. "First" means just before the move."""
    for clause in filter(prepares_the_move, turn):
        if clause.standing is Standing.PROPOSAL:
            clause.standing, clause.sentence.question = Standing.FACT, False
        for word in filter(_is_beforehand, clause):
            strike(word)


def _is_beforehand(word: Mention) -> bool:
    return word.word == "first" and not word.unit


def _is_an_earlier_move(clause: Clause) -> bool:
    """Another player's move, ahead of the one asked about: "if Ida lays a 7 first"."""
    theirs = clause.named and ME not in clause.subjects and clause.has("play")
    return theirs and (any(map(_is_beforehand, clause)) or clause.has("before", "earlier"))
