"""Who is who at a Cribbage table: "he", "the dealer" and "my opponent" are often one person."""

import re
from functools import cached_property

from rulespal.plugin import ME, Mention, Span

_VAGUE = ("he", "she", "they", "someone")
_ROLES = ("dealer", "pone")
OPPONENT = "opponent"


class Players:
    def __init__(self, words: Span) -> None:
        self._words = words
        people = dict.fromkeys(_as_typed(each.value) for each in words.all("person"))
        self._others = [each for each in people if each not in (ME, *_VAGUE)]
        self._vague = [each for each in people if each in _VAGUE]
        self._has_me = ME in people or words.has("we")

    @cached_property
    def _holders(self) -> dict[str, str]:
        """Who is said to be the dealer or the pone: "I'm the dealer", "Ann (pone)"."""
        holders = {}
        for role in self._words.all(*_ROLES):
            link = role.prev
            if link.isa("be", "comma") or link.word in ("as", "("):
                person = role.before(3, across=True).first("person")
                described = not link.isa("comma") or role.next.isa("comma")
                person = person if described and not role.negated else Mention()
            else:
                person = Mention()
            if person:
                holders["dealer" if role.isa("dealer") else "pone"] = self.named(person)
        return holders

    def named(self, mention: Mention) -> str:
        """The player whom a word stands for."""
        if mention.isa(*_ROLES):
            role = "dealer" if mention.isa("dealer") else "pone"
            return self._holders.get(role, role)
        player = _as_typed(mention.value) if mention.isa("person") else "they"
        if player not in _VAGUE:
            return player
        roles = {each.word for each in self._words.all(*_ROLES) if not each.prev.isa("be")}
        known = self._others or sorted(roles)
        return known[0] if len(known) == 1 else player if known else OPPONENT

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
            return self.named(Mention(frozenset(["person"]), value=mention.owner))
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
            if word.negated or word.clause.sentence.question and not word.clause.has("if"):
                continue
            if _shows_the_dealer(word) and (player := self.before(word, 3)):
                return player
            if _shows_the_pone(word) and (player := self.before(word, 4)):
                return self.other_than(player)
        if self._words.has("dealer"):
            return "dealer"
        return self.other_than(self._holders.get("pone", "pone")) if self._words.has("pone") else None


def is_player(mention: Mention) -> bool:
    them = mention.word == "them" and mention.next.number is not None
    return mention.isa("person", *_ROLES) or them


def _as_typed(player: str) -> str:
    return re.sub(r"^Player(?=[A-D]$)", "Player ", player)


def _shows_the_dealer(word: Mention) -> bool:
    """ "Ann dealt" and "it's my crib", but not "I was dealt"."""
    if word.isa("crib"):
        return bool(word.owner) or word.before(2).has("have")
    return word.isa("deal") and (word.word == "dealing" or not word.prev.isa("be", "get"))


def _shows_the_pone(word: Mention) -> bool:
    """ "I count first", "she has first count"."""
    beside = Span([word.prev, word.next])
    return word.word == "first" and not word.clause.claimant and any(
        each.word.startswith(("count", "show", "take")) for each in beside
    )
