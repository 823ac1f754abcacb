"""Finds signs that the cards were not laid in the order of telling, or that some are forgotten."""

from itertools import pairwise

from rulespal.games.cribbage.play import LIMIT
from rulespal.games.cribbage.reading.parts import CARD, is_asked, says, turn_of
from rulespal.games.cribbage.reading.pile import Pile
from rulespal.games.cribbage.reading.players import is_subject
from rulespal.games.cribbage.reading.remarks import is_opinion
from rulespal.plugin import Mention, Span

_OF_RUNS = ("any order", "not in order")  # said of a run's ranks, and not of the telling


def doubts_about_order(pile: Pile, words: Span) -> list[Mention]:
    """A later message with cards in it is taken to settle the doubt."""
    latest = max(turn_of(each.word) for each in pile.entries)
    told = [each for each in words if turn_of(each) >= latest and not is_opinion(each)]
    return [
        *(each for each in told if len(set(pile.ranks)) > 1 and _unsettles_the_order(each)),
        *(each for each in told if not pile.is_led and _forgets_cards(each)),
        *(each for each in told if _comes_between(each, pile)),
        *_steps_back(pile, words),
        *_late_leads(pile),
    ]


def _is_forgetting(word: Mention) -> bool:
    """Not knowing what happened, as against not knowing a rule."""
    unsure = word.isa("doubt") or (word.isa("recall") and word.negated)
    rest = word.after(4, across=True).until("comma")
    of_a_rule = rest.has("if", "can", "get", "peg") or says(rest, "rule", "rules")
    return unsure and word.word != "whether" and not (of_a_rule or is_asked(word))


def _unsettles_the_order(word: Mention) -> bool:
    """As in "in some order", "newest first" and "I forget which came first"."""
    if _is_forgetting(word):
        rest = word.after(4)
        return rest.has("nth", "last") or says(rest, "order", "sequence")
    if is_asked(word) or word.clause.has("kind", "must") or word.word in _OF_RUNS:
        return False
    return word.isa("unordered", "downward") or (word.word == "in that order" and word.negated)


def _forgets_cards(word: Mention) -> bool:
    """As in "after some cards that I don't recall"."""
    near = Span([*word.before(5, across=True), *word.after(5, across=True)])
    return _is_forgetting(word) and near.has("card", "play", "earlier", "before", "under")


def _comes_between(word: Mention, pile: Pile) -> bool:
    """As in "but a 2 came in between", where the 2 is told last."""
    return word.word == "between" and word.before(4).first(CARD) is pile.entries[-1].word


def _late_leads(pile: Pile) -> list[Mention]:
    """A card that somebody leads can't lie in the middle of a count."""
    return [
        verb
        for entry, count in zip(pile.entries[1:], pile.counts(), strict=False)
        if not entry.restarts and count != LIMIT
        for verb in entry.word.before(5).until(CARD).all("lead")
        if is_subject(verb.prev)
    ]


def _steps_back(pile: Pile, words: Span) -> list[Mention]:
    """As in "I laid a 4. Before that he had laid a 3" and "my 4 followed his 3"."""
    return [
        word
        for earlier, later in pairwise(pile.entries)
        for word in words.mentions[earlier.word.index : later.word.index]
        if word.isa("preceded") or (word.word == "followed" and word.prev is earlier.word)
        if word.clause.sentence is later.word.clause.sentence
    ]
