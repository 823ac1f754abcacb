"""Who is who at a Cribbage table: "he", "the dealer" and "my opponent" are often one person."""

import re
from functools import cached_property

from rulespal.games.cribbage.reading.parts import is_asked
from rulespal.plugin import ME, Mention, Span

_VAGUE = ("he", "she", "they", "someone")
_ROLES = ("dealer", "pone")
OPPONENT = "opponent"


class Players:
    """The people in a story. With only one opponent, every "he" or "they" is that one."""

    def __init__(self, words: Span) -> None:
        self._words = words
        for person in words.all("person"):
            person.value = _as_typed(person.value)
            person.clause.claimant = _as_typed(person.clause.claimant)
        people = dict.fromkeys(each.value for each in words.all("person"))
        roles = [each for each in words.all(*_ROLES) if not _is_given_to_somebody(each)]
        names = [each for each in people if each not in (ME, *_VAGUE)]
        self._others = names or list(dict.fromkeys(map(_role, roles)))

    @cached_property
    def _holders(self) -> dict[str, str]:
        """Who is said to be the dealer or the pone: "I'm the dealer", "Ann (pone)"."""
        holders = {}
        for role in filter(_is_given_to_somebody, self._words.all(*_ROLES)):
            if person := role.before(3, across=True).first("person"):
                holders[_role(role)] = self.named(person)
        return holders

    def named(self, mention: Mention) -> str:
        """The player whom a word stands for."""
        if mention.isa(*_ROLES):
            return self._holders.get(_role(mention), _role(mention))
        return self._resolved(mention.value if mention.isa("person") else "they")

    def _resolved(self, player: str) -> str:
        if player not in _VAGUE:
            return _as_typed(player)
        if len(self._others) > 1:
            return player
        return self._others[0] if self._others else OPPONENT

    @cached_property
    def everyone(self) -> list[str]:
        return list(dict.fromkeys(self.named(each) for each in self._words if is_player(each)))

    def other_than(self, player: str) -> str | None:
        """The opponent, where there can be only one."""
        others = [each for each in self.everyone if each != player]
        if not others:
            return OPPONENT if player == ME else ME
        return others[0] if len(others) == 1 else None

    def before(self, mention: Mention, reach: int = 14) -> str | None:
        """Whose a word is: its owner's, or that of the last player named in its sentence."""
        if mention.owner:
            return self._resolved(mention.owner)
        person = next(filter(is_player, mention.before(reach, across=True)), None)
        return self.named(person) if person else None

    def asked_about(self, question: Span) -> str | None:
        """The one player whose points a question is about."""
        people = [each for each in question if is_player(each)]
        asked = {self.named(each) for each in people if not each.next.isa("say", "allowed")}
        return asked.pop() if len(asked) == 1 and not question.has("each", "we") else None

    @cached_property
    def dealer(self) -> str | None:
        if "dealer" in self._holders:
            return self._holders["dealer"]
        for word in self._words:
            if word.negated or (is_asked(word) and not word.clause.claimant):
                continue
            if _shows_the_dealer(word) and (player := self.before(word, 3)):
                return player
            if _shows_the_pone(word) and (player := self.before(word, 4)):
                return self.other_than(player)
        if "pone" in self._holders:
            return self.other_than(self._holders["pone"])
        return "dealer" if self._words.has(*_ROLES) else None


def is_player(mention: Mention) -> bool:
    them = mention.word == "them" and mention.next.number is not None
    return mention.isa("person", *_ROLES) or them


def is_subject(mention: Mention) -> bool:
    """A player who does something: "she", but not "her 5"."""
    return is_player(mention) and not mention.isa("possessive")


def _role(word: Mention) -> str:
    return "dealer" if word.isa("dealer") == (not word.negated) else "pone"


def _is_given_to_somebody(role: Mention) -> bool:
    """As in "I'm the dealer", "Ann (pone)", "Bo the dealer" and "my wife, the dealer, ..."."""
    link = role.prev.prev if role.prev.isa("not") else role.prev
    if link.isa("comma"):
        return role.next.isa("comma")
    named = link.isa("name") and role.article == "the" and not link.isa("possessive")
    return named or link.isa("be") or link.word in ("as", "(")


def _as_typed(player: str) -> str:
    """Undo the shorthand's "PlayerA", which is how the shared reader can know it for a name."""
    return re.sub(r"^Player(?=[A-D]$)", "Player ", player)


def _shows_the_dealer(word: Mention) -> bool:
    """ "Ann dealt" and "it's my crib", but not "I was dealt"."""
    if word.isa("crib"):
        return bool(word.owner) or word.before(2).has("have")
    return word.isa("deal") and (word.word == "dealing" or not word.prev.isa("be", "get"))


def _shows_the_pone(word: Mention) -> bool:
    """ "I count first", "she has first count"."""
    counts = any(each.word.startswith(("count", "show", "take")) for each in (word.prev, word.next))
    return word.word == "first" and counts and not word.clause.claimant
