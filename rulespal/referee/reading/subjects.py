"""Settles whom each clause is about, and whose its things are."""

from collections.abc import Iterator

from rulespal.referee.reading.openings import is_subject_pronoun
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Clause, Mention, Span
from rulespal.referee.situation import MAX_PLAYERS, ME

PREPOSITIONS = ("on", "to", "for", "from", "with", "by", "of", "in", "than", "under")

_LONGEST_ASIDE = 12
_REMEMBERED = 8  # how many mentions of people "they" and "we" can reach back over


def is_subject(person: Mention) -> bool:
    """Whether this person does or has something, as against having it done to them."""
    if is_subject_pronoun(person) or person.isa("nobody"):
        return True
    if person.word in ("him", "us") or person.word.endswith("self"):
        opens = not person.prev or person.prev.isa("and", "comma", "stop", "break")
        return opens and (_is_given_a_number(person) or person.next.isa("colon", "have"))
    if person.word in ("mine", "hers") and person.next.word in ("has", "had"):
        return True
    if acts_together(person):
        return True
    if person.isa("possessive"):
        return not _is_governed(person) and not person.prev.isa("be")
    return not _is_governed(person) or _acts(person) or _is_given_a_number(person)


def acts_together(person: Mention) -> bool:
    """Whether a list of people goes on to one shared fact: "Ann, Bo and Cy all passed"."""
    last = _last_listed(person)
    if last is person:
        return False
    after = last.next
    if after.isa("all") or after.word in ("are", "were"):
        return True
    return Span([after, after.next, after.next.next.next]).has("both", "each")


def _last_listed(person: Mention) -> Mention:
    for _ in range(MAX_PLAYERS):
        join = person.next
        if join.isa("comma") and join.next.isa("and"):
            join = join.next
        if not (join.isa("and", "comma") and join.next.isa("person")):
            break
        person = join.next
    return person


def _is_governed(person: Mention) -> bool:
    """The object of a preposition or a verb: "to Ann", "skipped Ann", "skipped poor Ann"."""
    before = person.prev
    if before.isa(*PREPOSITIONS):
        return True
    if before.isa("verb") and not before.isa("say", "finish"):
        return True
    return before.isa("filler") and before.word != "out" and before.prev.isa("verb")


def _word_after(person: Mention) -> Mention:
    """The next word, past a description such as that of "Ann from upstairs"."""
    after = person.next
    described = after.isa("from", "of", "in") and after.next.isa("unknown", "allowed")
    return after.next.next if described else after


def _acts(person: Mention) -> bool:
    """Somebody with a verb of their own: "Ann drew"."""
    has_verb = _word_after(person).isa("verb", "be", "colon")
    return has_verb and not person.prev.isa("for", "from", "by")


def _is_given_a_number(person: Mention) -> bool:
    """Somebody with a score and no verb: "Ann 31", "Ann on 31"."""
    if person.prev.isa("give", "from", "by", "deal", "for"):
        return False
    after = _word_after(person)
    if after.word != "on":
        return after.isa("number")
    number = after.next
    return number.isa("number") and not number.article and not number.suit


class Subjects:
    """Follows a conversation clause by clause, remembering whom "they" and "we" could mean."""

    def __init__(self) -> None:
        self._met: list[str] = []
        self._group: tuple[str, ...] = ()  # the last people to share a clause

    def settle(self, clause: Clause, previous: Clause | None) -> None:
        named = tuple(dict.fromkeys(self._named_in(clause)))
        if previous and _only_rules_out(clause):
            named = ()
        clause.named = bool(named)
        clause.subjects = named or _carried_over(clause, previous)
        if len(named) > 1:
            self._group = named
        people = [each.value for each in clause.all("person") if each.value != SOMEONE]
        self._met = self._met[-_REMEMBERED:] + people

    def _named_in(self, clause: Clause) -> Iterator[str]:
        found = False
        for word in clause:
            listed = found and word.prev.isa("and", "comma", "person")
            if word.isa("person") and (listed or is_subject(word)):
                found = True
                yield word.value
            elif (several := self._meant_by(word)) is not None:
                yield from several
                return
            elif found and not word.isa("and", "comma"):
                return

    def _meant_by(self, word: Mention) -> tuple[str, ...] | None:
        """The people that "they", "we" or "both" stands for; None for any other word."""
        clause = word.clause
        if word.isa("pronoun") and not word.isa("person") and word.word != "their":
            return self._they()
        if word.word == "we" and self._is_particular_we(clause):
            return self._we()
        if word.isa("both") and not clause.has("person", "we", "noun"):
            return self._group or None
        return None

    def _is_particular_we(self, clause: Clause) -> bool:
        """The "we" of "we both passed", which is not the whole table."""
        return clause.has("both") or (ME in self._group and clause.has("tie", "each"))

    def _they(self) -> tuple[str, ...]:
        if self._group and ME not in self._group:
            return self._group
        return tuple(reversed(self._others()[:2]))

    def _we(self) -> tuple[str, ...]:
        if ME in self._group:
            return self._group
        others = self._others()
        return (others[0], ME) if others else ()

    def _others(self) -> list[str]:
        """Those met besides the writer, the latest first."""
        return list(dict.fromkeys(each for each in reversed(self._met) if each != ME))


def _only_rules_out(clause: Clause) -> bool:
    """The middle of "Ann, not Bo, drew"."""
    words = [each for each in clause if not each.isa("comma")]
    return len(words) == 2 and words[0].word == "not" and words[1].next.isa("comma")


def _carried_over(clause: Clause, previous: Clause | None) -> tuple[str, ...]:
    """The subjects of a clause that names none."""
    if previous is None or previous.sentence.turn != clause.sentence.turn:
        return ()
    if resumed := _resumed_subjects(clause):
        return resumed
    main = previous.opener.prev.clause
    if previous.opener.isa("when") and main.sentence is clause.sentence and _adds_a_holding(clause):
        return main.subjects
    if previous.subjects == (SOMEONE,) and previous.sentence is not clause.sentence:
        return ()
    if previous.claimant and _is_claimants_move(clause, previous):
        return (previous.claimant,)
    return () if clause.has("nobody", "we") else previous.subjects


def _adds_a_holding(clause: Clause) -> bool:
    """The end of "Ann had 2 cards when Bo finished, and 31 points", which is about Ann."""
    return clause.opener.isa("and") and clause.opener.prev.isa("comma") and not clause.has("verb")


def _resumed_subjects(clause: Clause) -> tuple[str, ...]:
    """The verb of "Ann, who is new here, drew" goes back to Ann."""
    verb, first = clause.opener, clause.sentence.mentions[0].clause
    if not (verb.isa("verb") and verb.prev.isa("comma", "break")) or first is clause:
        return ()
    only_a_name = len(first) == 2 and first.opener.isa("person") and first.last("comma", "break")
    aside = verb.before(_LONGEST_ASIDE, across=True)
    return first.subjects if only_a_name and not aside.has("verb", "number") else ()


def _is_claimants_move(clause: Clause, claim: Clause) -> bool:
    """The end of "Ann says Bo is out and lays a 2"."""
    return claim.sentence is clause.sentence and clause.opener.isa("and") and clause.has("play")


def credit_owners(clause: Clause) -> None:
    """Read owners who come after their things: "6 for Ann", "a 5 by Ann", "two in her hand"."""
    if not clause.named:
        _take_subject_from_owner(clause)
    for person in clause.all("person"):
        if person.prev.isa("for", "by") and not person.isa("possessive"):
            _credit(person)


def _take_subject_from_owner(clause: Clause) -> None:
    person = clause.last("person")
    if person.prev.isa("from", "by") and clause.has("number", "piece") and not clause.has("verb"):
        clause.subjects, clause.named = (person.value,), True
    elif (owner := clause.first("hand").owner) and not clause.has("look"):
        clause.subjects = (owner,)


def _credit(person: Mention) -> None:
    thing = person.prev.prev
    if thing.isa("play"):
        thing = thing.prev
    if thing.clause is not person.clause:
        return
    for word in (thing,) if thing.count is None else (thing, thing.prev):
        if word.isa("number", "noun", "term"):
            word.owner = person.value
