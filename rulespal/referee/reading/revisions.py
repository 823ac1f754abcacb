"""Lets a later message change what earlier ones said: "sorry, Kim had 9", "what about Sour?".

Whatever revises nothing stays in the story, as one more fact.
"""

from collections.abc import Sequence

from rulespal.referee.reading import targets
from rulespal.referee.reading.additions import has_another_thing, only_adds
from rulespal.referee.reading.edits import (
    DEFINITE,
    MOST_EDITS,
    copy_onto,
    is_same,
    overwrite,
    recalls,
    strike,
    strike_value,
)
from rulespal.referee.reading.moves import (
    retell_the_turn,
    revise_the_move,
    settle_earlier_cards,
)
from rulespal.referee.reading.recounts import recount, restate_list, strike_reasons, strike_working
from rulespal.referee.reading.removals import TAKES_AWAY, take_away
from rulespal.referee.reading.reversals import reverse_details
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Standing
from rulespal.referee.reading.vagueness import is_a_difference


def revise(
    earlier: Sequence[Clause],
    turn: Sequence[Clause],
    pieces: frozenset[str],
    ask: Ask,
    *,
    answering: bool,
) -> None:
    """`answering` says that the turn answers the referee's question, and so mostly adds facts."""
    told = Span(mention for clause in earlier for mention in clause)
    said = Span(mention for clause in turn for mention in clause)
    if _fill_in_a_card(told, said, pieces) or _change_a_suit(told, said):
        return
    if _change_a_rank(told, said):
        return
    cued = _is_cued(turn, said, answering)
    gives_a_suit = said.has("suit") and not said.has("number")
    if answering and not cued and not gives_a_suit:
        return
    if retell_the_turn(earlier, turn) or restate_list(earlier, turn):
        return
    if has_another_thing(said) or recount(told, said):
        return
    _swap_people(earlier, said)
    strike_working(told, turn)
    if cued:
        reverse_details(told, said)
        strike_reasons(turn, pieces)
    said.changed()
    olds = [
        each for each in told.all("number", *pieces) if each.clause.standing is not Standing.CLAIM
    ]
    values = said.all("number", "suit", *pieces)[:MOST_EDITS]
    if (
        take_away(values, olds, ask)
        or _replace_the_named(values, olds, said)
        or revise_the_move(values, olds, said)
    ):
        return
    for clause in turn:
        news = [each for each in values if each.clause is clause and not each.isa("revised")]
        news = [each for each in news if not _recalls_an_addition(each, values)]
        pointed = cued or clause.named or said.has("query", "suit")
        if news and pointed and not only_adds(clause, said):
            _replace(news, olds, pieces, said)
    if said.has("variation"):
        settle_earlier_cards(turn)


def _recalls_an_addition(value: Mention, values: list[Mention]) -> bool:
    """The second 3 of "then he played a 3. What does his 3 get?"."""
    added = (each for each in values if each.index < value.index and each.isa("number"))
    pointed_at = bool(value.owner) or value.article in DEFINITE
    return pointed_at and any(is_same(each, value) for each in added)


def _is_cued(turn: Sequence[Clause], said: Span, answering: bool) -> bool:
    """Whether the turn says that it changes something: "sorry", "what if", "and with 4?"."""
    opening = turn[0].mentions[:3]
    if said.has("correction", "variation", "instead-of", "forbidden", "anew", "backwards"):
        return True
    if said.first("one").next.isa("be") and said.first("one").prev.isa("nth", "last"):
        return True
    if opening[0].isa("and", "not") or opening[0].word in ("say", *TAKES_AWAY):
        return True
    if any(each.word == "no" for each in opening) or said.counting("turn", "player"):
        return True
    return (not answering or said.has("now")) and any(
        each.has("so") and each.has("number") for each in turn
    )


def _fill_in_a_card(told: Span, said: Span, pieces: frozenset[str]) -> bool:
    """Take "it's the green 3" to say which card an earlier "my 3" or "the top card" was."""
    values = [each for each in said.all("number", *pieces) if not each.unit]
    if len(values) != 1 or not _is_named_as_a_card(values[0]):
        return False
    new = values[0]
    if old := _card_without_a_suit(new, told) or _card_without_a_number(new, told):
        overwrite(old, new)
    return old is not None


def _change_a_suit(told: Span, said: Span) -> bool:
    """Apply "the 3 is green" where the 3 was told as another suit."""
    card = said.first("number")
    if len(said.all("number", "piece")) != 1 or card.article not in DEFINITE or not card.suit:
        return False
    alike = [each for each in told.all("suited") if each.number == card.number]
    if len(alike) != 1 or alike[0].suit == card.suit or not card.next.isa("be"):
        return False
    overwrite(alike[0], card)
    return True


def _change_a_rank(told: Span, said: Span) -> bool:
    """Apply "the green is a 4" where just one card was told as green."""
    suit = said.first("suit")
    new = suit.after(4).first("number")
    if suit.article != "the" or not new or new.negated or not suit.after(2).has("be"):
        return False
    alike = [each for each in told.all("suited") if each.suit == suit.value]
    if len(alike) != 1:
        return False
    overwrite(alike[0], new)
    for each in (suit, *(each for each in said.all("number") if each.negated)):
        strike(each)
    return True


def _is_named_as_a_card(value: Mention) -> bool:
    placed = value.clause.has("under", "before", "on", "table")
    return value.isa("number") and value.before(3).has("be") and not placed


def _card_without_a_suit(new: Mention, told: Span) -> Mention | None:
    if not new.suit:
        return None
    alike = (each for each in told.all("number") if each.number == new.number)
    return next((each for each in alike if not each.suit), None)


def _card_without_a_number(new: Mention, told: Span) -> Mention | None:
    if told.has("number") or new.clause.has("top"):
        return None
    return next(
        (each for each in told.all("card", "power-card") if each.word.endswith("card")), None
    )


def _swap_people(earlier: Sequence[Clause], said: Span) -> None:
    """Read "not Kim, it was Lee": Lee did the last thing that Kim was said to."""
    people = [each for each in said.all("person") if not each.isa("pronoun")]
    denied = (each for each in people if each.prev.isa("not") and not each.next.isa("verb"))
    if said.has("number") and all(each.isa("possessive") for each in people):
        return  # "the 6 is Lee's, not mine" moves only the 6
    old = next((each.value for each in denied), None)
    new = next((each.value for each in people if each.value != old), None)
    verbs = {kind for verb in said.all("verb") if verb.isa("term") for kind in verb.kinds}
    verbs -= {"verb", "term"}
    theirs = [each for each in earlier if each.subjects == (old,) and not each.claimant]
    theirs = [each for each in theirs if not each.has("can")]
    deeds = [each for each in theirs if each.has(*verbs)]
    if new is None or any(each.has("number") for each in deeds):
        return  # the number may or may not go with the deed
    deeds = deeds or [each for each in theirs if each.named][-1:]
    for clause in theirs[theirs.index(deeds[0]) :] if deeds else ():
        if clause in deeds or not clause.named:
            clause.subjects = (new,)


def _replace_the_named(values: list[Mention], olds: list[Mention], said: Span) -> bool:
    """Apply "6 instead of the 5", "6, not 5" and "the 5 is a 6"."""
    named = [each for each in values if _names_an_old_value(each, olds, values)]
    if not named:
        return False
    if len(values) > 2:
        for value in values:
            if value not in named and _is_only_repeated(value, olds):
                strike(value)
    news = [each for each in values if not each.isa("revised") and each not in named]
    news = [each for each in news if not recalls(each, olds)]
    people = {person.value for person in said.all("person")}
    theirs_last = sorted(olds, key=lambda old: not people.isdisjoint(old.players))
    meant = [next(old for old in reversed(theirs_last) if is_same(old, each)) for each in named]
    for each in named if news else ():
        strike(each)
    for old, new in zip(meant, news, strict=False):
        overwrite(old, new)
    return True


def _names_an_old_value(value: Mention, olds: list[Mention], values: list[Mention]) -> bool:
    if not any(is_same(old, value) for old in olds):
        return False
    swapped = value.next.isa("for") and value.next.next.isa("number", "piece")
    if value.article == "the" and value.clause.has("swap") and len(values) == 2:
        return not all(recalls(each, olds) for each in values)
    if value.negated or (swapped and value.article == "the"):
        return True
    if value.after(3).has("under", "bottom"):
        return False
    following = next((each for each in values if each.index > value.index), None)
    if following is None or not (value.article in DEFINITE or value.owner):
        return False
    return following.before(4).has("be") and following.article != "the"


def _is_only_repeated(value: Mention, olds: list[Mention]) -> bool:
    """Whether this is the 2 of "Kim has 2 and 5, not 6"."""
    if not value.isa("number") or value.article == "this":
        return False
    return any(is_same(old, value) and old.players == value.players for old in olds)


def _replace(news: list[Mention], olds: list[Mention], pieces: frozenset[str], said: Span) -> None:
    """Put each of a clause's values in the place of the earlier one that it is meant for."""
    for new in news:
        if new.negated or new.isa("revised") or (new.isa("repeated") and said.has("with")):
            continue
        if is_a_difference(new):
            continue
        candidates = targets.candidates(new, olds, pieces, said)
        if new.isa("suit") and (new.clause.has("all", "both") or new.before(3).has("particular")):
            for old in candidates:
                copy_onto(old, new)
            strike(new)
        elif _restates_a_list(new, news, candidates):
            for old in candidates:
                strike_value(old)
        elif meant := targets.likeliest(new, candidates, said):
            olds = [each for each in olds if each is not meant]
            _give(meant, new)


def _restates_a_list(new: Mention, news: list[Mention], candidates: list[Mention]) -> bool:
    """Whether a player's whole hand is given afresh, so that all of the old one goes."""
    if not new.isa("number"):
        return False
    several = sum(each.isa("number") and each.unit == new.unit for each in news) > 1
    if several and new.suit and new.clause.has("just"):
        return True
    one_for_many = len(candidates) > 1 and not new.suit and not new.article
    afresh = new.clause.named or (several and _offers_a_list(new.clause))
    one_list = afresh and len({old.clause for old in candidates}) == 1
    return one_list and (several or one_for_many)


def _offers_a_list(clause: Clause) -> bool:
    """As in "how about 3, 6, 8?"."""
    numbers = clause.all("number")
    bare = not any(each.suit or each.unit for each in numbers)
    offered = clause.opener.isa("variation") or (
        clause.opener.word == "and" and clause.has("query")
    )
    return bare and offered and clause.opener.next is numbers[0]


def _give(old: Mention, new: Mention) -> None:
    """Overwrite a value, unless it is shared ("we both have 6") and only one player's changes."""
    if len(old.players) > 1 and new.clause.named and new.players != old.players:
        old.clause.subjects = tuple(each for each in old.players if each not in new.players)
    else:
        overwrite(old, new)
