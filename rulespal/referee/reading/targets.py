"""Works out which earlier value a follow-up's new one is meant to replace."""

from rulespal.referee.reading.edits import family
from rulespal.referee.reading.story import Clause, Mention, Span
from rulespal.referee.situation import ME

_TOO_COMMON = {"noun", "term", "verb", "point", "hand", "period", "round", "game", "turn"}
_COMINGS_AND_GOINGS = ("joined", "joins", "arrived", "arrives", "came", "come", "turned", "leaves")
_LONGEST_LIST = 14
_HIGHEST_CARD = 13


def candidates(
    new: Mention, olds: list[Mention], pieces: frozenset[str], turn: Span
) -> list[Mention]:
    """The earlier values that `new` could stand in for."""
    olds = [old for old in olds if not old.isa("revised") and not old.negated]
    if done_so := _under_the_same_verb(new, olds):
        return done_so
    if new.isa("suit"):
        cards = [old for old in olds if _is_bare_number(old)]
        if new.before(3).has("particular"):  # "the run is green"
            cards = [old for old in cards if _is_listed(old)]
        return [old for old in cards if not old.suit] or cards
    if is_card(new):
        return _of_the_same_player(new, _cards(new, olds, pieces, turn), turn)
    numbers = [old for old in olds if old.isa("number")]
    return _of_the_same_player(new, _numbers(new, numbers, turn), turn)


def is_card(mention: Mention) -> bool:
    return bool(mention.suit) or not mention.isa("number")


def _is_listed(card: Mention) -> bool:
    return any(side.has("number") for side in (card.before(2), card.after(2))) and not card.owner


def _is_bare_number(mention: Mention) -> bool:
    return mention.isa("number") and not mention.unit


def _under_the_same_verb(new: Mention, olds: list[Mention]) -> list[Mention]:
    """So "discard 1" replaces the number in "discard 3"."""
    verb = new.prev
    if not new.isa("number") or not verb.isa("verb") or verb.isa("have", "get", "play"):
        return []
    return [old for old in olds if old.prev.kinds == verb.kinds]


def _cards(new: Mention, olds: list[Mention], pieces: frozenset[str], turn: Span) -> list[Mention]:
    """Cards of the same family, or in a what-if any card. A spoken word replaces only a word."""
    cards = [old for old in olds if is_card(old) and old.count is None]
    found = [old for old in cards if family(old, pieces) == family(new, pieces)]
    if not new.isa("said") and (turn.has("variation") or not found):
        found = [old for old in cards if not old.isa("said")]
    if new.suit and not found:
        return [old for old in olds if _is_bare_number(old)]
    return found


def _numbers(new: Mention, olds: list[Mention], turn: Span) -> list[Mention]:
    """Numbers that count the same thing, as far as the follow-up says what that is."""
    if new.unit:
        return _of_the_same_unit(new, olds)
    place = next((each.number for each in new.clause.all("nth") if each.counts("period")), 0)
    if dated := [old for old in olds if old.after(3).first("nth").number == place]:
        return dated
    if not new.clause.named and not new.clause.has("noun"):
        nouns = {noun.kinds for noun in turn.all("noun") if noun.count is None}
        if counted := [old for old in olds if old.unit in nouns]:
            return counted
    if _counts_heads(new, turn) and (heads := [old for old in olds if old.counts("player")]):
        return heads
    if topics := _topics(new.clause):
        return [old for old in olds if topics & _topics(old.clause) and not old.unit]
    return _of_a_like_size(new, olds)


def _counts_heads(new: Mention, turn: Span) -> bool:
    """As in "a friend has joined, so five"."""
    return not new.clause.named and any(each.word in _COMINGS_AND_GOINGS for each in turn)


def _of_the_same_unit(new: Mention, olds: list[Mention]) -> list[Mention]:
    unit = new.unit - {"noun", "term"}
    if alike := [old for old in olds if old.unit & unit]:
        return alike
    if not new.counts("point", "hand"):
        return []
    return [old for old in olds if not old.unit and _topics(new.clause) <= _topics(old.clause)]


def _topics(clause: Clause) -> set[str]:
    return {kind for noun in clause.all("noun") for kind in noun.kinds} - _TOO_COMMON


def _of_a_like_size(new: Mention, olds: list[Mention]) -> list[Mention]:
    if new.clause.named:
        olds = [old for old in olds if set(old.players) & set(new.players)]
    near = [old for old in olds if _is_near(old, new)]
    if new.clause.named and (bare := [old for old in near if not old.unit]):
        return bare
    return near or [old for old in olds if not old.unit] or olds


def _is_near(old: Mention, new: Mention) -> bool:
    """Whether two numbers are of a size, as a correction and what it corrects usually are."""
    small, large = sorted((abs(old.number or 0), abs(new.number or 0)))
    return large <= max(4 * small, _HIGHEST_CARD) or small == 0


def _of_the_same_player(new: Mention, olds: list[Mention], turn: Span) -> list[Mention]:
    if olds and all(old.counts("player") for old in olds):
        return olds
    whose = _whose(new)
    owned = [old for old in olds if whose & {*old.players, *old.clause.subjects}]
    any_players_card = not owned and not new.isa("number") and turn.has("variation")
    return olds if not whose or any_players_card else owned


def _whose(new: Mention) -> set[str]:
    clause = new.clause
    if new.owner:
        return {new.owner}
    players = {person.value for person in clause.all("person")} or set(clause.subjects)
    impersonal = clause.first("it").next.isa("be") and not clause.named  # "I checked, it is 5"
    return players - {ME} if impersonal else players


def likeliest(new: Mention, olds: list[Mention], turn: Span) -> Mention | None:
    """Choose between several values that could have been meant, or decline to."""
    if _lies_there(new) and all(map(_is_a_move, olds)):
        return None
    if len(olds) < 2:
        return olds[0] if olds else None
    if new.prev.prev.isa("one") and len({(old.number, old.suit, old.value) for old in olds}) == 1:
        return olds[-1]  # "one is a 9", of several alike
    if placed := _by_place(new.clause, olds):
        return placed
    if _is_bare_number(new) and not new.suit and _count_different_things(olds):
        return None
    if new.suit and (twins := [old for old in olds if old.number == new.number]):
        return twins[-1]
    if len({old.clause for old in olds}) > 1:
        later_in_the_move = [old for old in olds if _is_asked_about(old)][1:]
        olds = [old for old in olds if old not in later_in_the_move]
    moves = [old for old in olds if _is_a_move(old)]
    if not is_card(new) and not moves and not all(old.suit for old in olds):
        return _latest_number(new, olds)
    moves = moves or [old for old in olds if _covers_a_card(old)]
    if moves and len(olds) > 1 and _is_about_the_table(new, turn):
        rest = [old for old in olds if old is not moves[-1]]
        return next((old for old in reversed(rest) if old.clause.has("top")), rest[-1])
    return (moves or olds)[-1]


def _lies_there(card: Mention) -> bool:
    """As in "it has a joker on it", which can't be the card still to be played."""
    placed = card.next.isa("top") or (card.next.isa("on") and card.next.next.isa("it"))
    named_as_top = card.prev.isa("be") and card.before(3).has("top")
    return named_as_top or (placed and card.prev.isa("have", "be"))


def _count_different_things(olds: list[Mention]) -> bool:
    """As the numbers of "6 players, 2 decks" do."""
    return all(old.unit for old in olds) and len({old.unit for old in olds}) > 1


def _by_place(clause: Clause, olds: list[Mention]) -> Mention | None:
    """The value of a list that "the first one", "the middle one" or "the last one" means."""
    place = clause.first("one").prev
    if place.article != "the" or len({old.clause for old in olds}) > 1 or olds[0].clause.has("on"):
        return None
    if place.isa("nth") and 0 < (place.number or 0) <= len(olds):
        return olds[(place.number or 0) - 1]
    if place.word == "middle" and len(olds) == 3:
        return olds[1]
    return olds[-1] if place.isa("last") else None


def _is_asked_about(card: Mention) -> bool:
    return card.clause.has("play") and card.clause.sentence.question


def _is_a_move(card: Mention) -> bool:
    on_top = card.prev.isa("be") and card.before(3).has("top")
    if on_top or (card.prev.isa("take") and card.after(3).has("top")):
        return False
    if card.before(_LONGEST_LIST).first("on", "to").prev.isa("number"):
        return False
    put_forward = card.proposed or _is_asked_about(card)
    return put_forward and not card.before(4).has("on", "with", "to") and not _lies_there(card)


def _covers_a_card(card: Mention) -> bool:
    return card.after(2).has("on") and card.after(5).has("number", "piece")


def _latest_number(new: Mention, olds: list[Mention]) -> Mention | None:
    """A named player's new number replaces their latest, where those were told apart."""
    told_apart = len({old.clause for old in olds}) > 1
    return olds[-1] if new.clause.named and told_apart and not olds[-1].counts("point") else None


def _is_about_the_table(new: Mention, turn: Span) -> bool:
    """Whether "if it was Spicy" is about the card that lies there, and not the one to play."""
    clause = new.clause
    if clause.has("top", "table"):
        return True
    it_is = clause.has("be") and clause.has("it")
    return it_is and not new.isa("number", "suit") and not turn.has("play")
