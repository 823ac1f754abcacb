"""Sets aside the cards that are only talked about: in an opinion, an example or a general rule."""

from itertools import chain

from rulespal.games.cribbage.reading.parts import CARD, Group, groups, rank_of, turn_of
from rulespal.games.cribbage.reading.players import is_player, is_subject
from rulespal.plugin import Mention, Span

_REACH = 16  # words between a card and the verb that makes it an opinion


def set_remarks_aside(words: Span, starter: Mention | None) -> None:
    """A remark stays if the message has no other account of the cards."""
    lists = groups(words)
    background = _background(lists, words.last("this-time"))
    lists = lists[len(background) :]
    remarks = [each for each in lists if starter not in each and _is_a_remark(each)]
    facts = [card for each in lists if each not in remarks and _is_told(each) for card in each]
    idle = [each for each in remarks if _adds_nothing(each, facts, starter)]
    idle += [each for each in lists[1:] if _is_passed_over(each)]
    for card in chain(*background, *idle):
        card.kinds, card.used = card.kinds - {CARD}, True
        card.clause.changed()
        card.clause.sentence.changed()
    words.changed()


def _background(lists: list[Group], turning: Mention) -> list[Group]:
    """The cards before "this time" are of another deal, if it has an account of its own."""
    earlier = [each for each in lists if each[0].index < turning.index]
    own = [card for each in lists[len(earlier) :] if _is_told(each) for card in each]
    same_message = all(turn_of(each[0]) == turn_of(turning) for each in earlier)
    return earlier if len(own) > 1 and same_message else []


def _is_passed_over(group: Group) -> bool:
    """As in "I played the 9 rather than the queen"."""
    first = group[0]
    chosen = first.before(6, across=True).has("play", "with") and not turn_of(first)
    return len(group) == 1 and first.prev.isa("instead-of") and chosen


def is_opinion(word: Mention) -> bool:
    """Whether a word is part of what somebody holds to be so."""
    if word.clause.claimant:
        return True
    for earlier in word.before(_REACH, across=True):
        if _gives_an_opinion(earlier):
            return True
        if earlier.isa("then", "but", "when", "break") or _starts_a_deed(earlier):
            break
    return False


def _gives_an_opinion(word: Mention) -> bool:
    called = word.next.isa("number", "go")  # "she said 22", "he said go"
    return word.isa("opinion", "example") or (word.isa("say") and not called)


def _starts_a_deed(word: Mention) -> bool:
    """As in "and I played", but not "that you play" or "I can play"."""
    verb = word.after(3).until("can", "must", "not", "do").first("verb")
    by_a_player = is_subject(word) and not word.isa("you")
    return by_a_player and verb.isa("play", "have") and not word.prev.isa("if")


def _is_told(group: Group) -> bool:
    """Whether these cards are part of the account, and not just picked out by the question."""
    return len(group) > 1 or not group[0].clause.sentence.question or _is_a_deed(group)


def _is_a_deed(group: Group) -> bool:
    return any(map(_starts_a_deed, group[0].before(6).until(CARD)))


def _is_a_remark(group: Group) -> bool:
    first = group[0]
    if _is_a_deed(group) or first.prev.isa("more", "nth") or _is_a_proposal(first):
        return False
    names_a_run = len(group) > 2 and first.prev.isa("of", "for") and first.prev.prev.isa("kind")
    general = first.clause.has("you") and first.clause.has("can", "must", "if")
    return names_a_run or general or is_opinion(first) or first.clause.sentence.question


def _is_a_proposal(card: Mention) -> bool:
    """As in "can I play a 7?" and "what if she lays a 7?"."""
    lead_in = card.before(7).until(CARD)
    by_a_player = any(is_player(each) and not each.isa("you") for each in lead_in)
    general = lead_in.has("must") or card.prev.isa("same")  # "I can't use the same 5 twice"
    return by_a_player and lead_in.has("play") and not general


def _adds_nothing(group: Group, facts: Group, starter: Mention | None) -> bool:
    first = group[0]
    known = set(map(rank_of, group)) <= set(map(rank_of, facts))
    account = [each for each in facts if each is not starter]
    if not account:
        return False
    if first.index < account[0].index and turn_of(first) == turn_of(account[0]):
        whole = len(account) >= max(2, len(group))
        return (known and len(account) >= len(group)) or (whole and not _is_particular(group))
    if first.clause.sentence.question:
        return False
    return known and not (len(group) == 1 and (first.owner or first.article == "the"))


def _is_particular(group: Group) -> bool:
    """ "My 5" and the card of "what does a 5 peg?" are cards of this game."""
    first = group[0]
    asked = first.clause.sentence.question and first.clause.sentence.has("what", "how-many")
    return bool(first.owner) or first.article == "the" or asked
