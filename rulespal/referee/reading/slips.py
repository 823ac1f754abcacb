"""Applies the corrections that a message makes to itself: "four, I mean five"."""

from collections.abc import Sequence

from rulespal.referee.reading.edits import (
    MOST_EDITS,
    copy_onto,
    family,
    is_same,
    overwrite,
    recalls,
    strike,
)
from rulespal.referee.reading.story import Clause, Mention, Span, Standing, words_of

_REACH = 14
_ONLY_OPENS_A_MESSAGE = ("forgot", "missed", "oh", "ah")
_RETRACTS = ("i mean", "i meant", "make that", "scratch that", "correction", "i tell a lie")
_LOOKS_BACK = (*_RETRACTS, "*", "sorry", "actually")


def correct_slips(clauses: Sequence[Clause], pieces: frozenset[str]) -> None:
    for clause in clauses:
        for cue in clause:
            if _follows_its_correction(cue):
                _correct_backwards(cue.prev, pieces)
            elif _takes_back(cue) and not _repeats_a_cue(cue):
                _correct(cue, pieces)


def unmended(clauses: Sequence[Clause], pieces: frozenset[str]) -> Mention | None:
    """A word that takes something back, where nothing was changed for it: "Kim 4, no, Lee 4"."""
    words = words_of(clauses)
    values = words.all("number", *pieces)
    if not values or words.has("revised"):
        return None
    return next(
        (
            cue
            for cue in words
            if _retracts(cue) and values[0].index < cue.index < values[-1].index
            if cue.clause.standing is not Standing.CLAIM and not _is_a_reply(cue)
        ),
        None,
    )


def _retracts(cue: Mention) -> bool:
    if cue.word == "not":  # "a 4... not 4, a 5"
        return cue.prev.isa("stop") and cue.prev.prev.isa("stop")
    if cue.word == "no":
        pauses = cue.next.isa("comma", "correction", "backwards") or cue.next.word == "no"
        return pauses and cue.prev.isa("comma", "dash", "stop", "correction")
    return cue.word in _RETRACTS


def _is_a_reply(cue: Mention) -> bool:
    """In a log, a "no" answers the line before."""
    return cue.clause.sentence.line > 0


def _follows_its_correction(cue: Mention) -> bool:
    """The "I mean" of "a 4, a 5 I mean, on the 6"."""
    closes = not cue.next or cue.next.isa("comma", "stop", "query")
    return cue.word == "i mean" and closes and cue.prev.isa("number", "piece")


def _correct_backwards(new: Mention, pieces: frozenset[str]) -> None:
    old = new.prev.prev
    if new.prev.isa("comma", "dash") and _could_be_meant(old, new, pieces):
        overwrite(old, new)


def _repeats_a_cue(cue: Mention) -> bool:
    """The "sorry" of "no, sorry", which takes nothing more back."""
    before = cue.prev.prev if cue.prev.isa("comma") else cue.prev
    return cue.word != "no" and _takes_back(before)


def _takes_back(cue: Mention) -> bool:
    if cue.word == "no":
        if _stands_between_numbers(cue):
            return True
        if cue.prev.isa("number", "piece") and cue.next.isa("this", "it"):
            return cue.next.next.isa("be")  # dictation has no pause
        if cue.next.isa("number") and cue.clause.sentence.turn:
            return False  # "an 8, no 7" denies what was told before
        after_a_pause = cue.prev.isa("comma", "dash", "correction") or cue.prev.word == "no"
        return after_a_pause and cue.next.isa("comma", "this", "it", "correction", "number")
    if cue.word in _ONLY_OPENS_A_MESSAGE or cue.next.isa("to"):
        return False
    if cue.isa("truly") and cue.prev.isa("be") and cue.prev.prev.isa("number", "piece"):
        return False
    return cue.isa("correction") and bool(cue.prev)


def _stands_between_numbers(no: Mention) -> bool:
    return no.prev.isa("number") and no.next.isa("number") and not no.next.isa("plural")


def _correct(cue: Mention, pieces: frozenset[str]) -> None:
    values = ("number", *pieces)
    ahead = cue.after(_REACH, across=True).until("stop", "query", "revised")
    behind = cue.before(_REACH, across=True)
    if not behind.has(*values) and not behind.has("revised"):
        behind = Span([*behind, *_sentence_before(cue)])
    first = ahead.first("person", "suit", *values)
    if first.isa("person") and not first.after(3).has(*values):
        _change_subject(behind.until(*values).first("person"), first)
    new = ahead.first(*values, "suit")
    olds = [each for each in behind.all(*values) if _could_be_meant(each, new, pieces)]
    if new.negated and len(ahead.all(*values)) == 2 and any(is_same(each, new) for each in olds):
        olds = [each for each in olds if is_same(each, new)]  # "sorry, not 4, it is 5"
        denied, new = ahead.all(*values)
        strike(denied)
    same_verb = (each for each in olds if new.prev.isa("play") and each.prev.word == new.prev.word)
    old = next(same_verb, next(iter(olds), None))
    if old is None or _is_about_another_player(old, new, first):
        return
    if _points_back(new, behind):
        return  # "no, the 9 is an 8" is read as a follow-up would be
    pairs = _pairs(old, new)
    if len(pairs) == 1 and is_same(old, new) and len(_listed(new, "next")) > 1:
        strike(old)  # "4, sorry, 4 and 6"
        return
    if any(was.unit and now.unit and was.unit != now.unit for was, now in pairs):
        return
    for was, now in pairs:
        copy_onto(was, now)
    for _, now in pairs:
        strike(now)


def _sentence_before(cue: Mention) -> Span:
    """Where "I mean..." opens a sentence, it corrects the end of the one before."""
    opening = cue.clause.sentence.mentions[0]
    looks_back = cue.word in _LOOKS_BACK or cue.prev.word == "no"
    if not looks_back or cue.index - opening.index > 2 or opening.isa("break"):
        return Span()
    end = opening.prev
    while end.prev.isa("stop"):
        end = end.prev
    return end.before(8, across=True)


def _points_back(value: Mention, behind: Span) -> bool:
    return value.next.isa("be") and recalls(value, behind.all("number", "piece"))


def _could_be_meant(old: Mention, new: Mention, pieces: frozenset[str]) -> bool:
    if new.isa("suit") and old.suit:
        return True
    return bool(new) and family(old, pieces) == family(new, pieces)


def _is_about_another_player(old: Mention, new: Mention, subject: Mention) -> bool:
    """Whether it is "Kim 4, sorry, Lee 6", which takes nothing back."""
    return subject.isa("person") and new.clause is subject.clause and subject.value != old.player


def _change_subject(old: Mention, new: Mention) -> None:
    """Read "Kim called, no, Lee did" as said of Lee."""
    if not old or old.value == new.value:
        return
    verbs = {kind for verb in old.clause.all("verb") for kind in verb.kinds} - {"verb"}
    if new.clause.has(*verbs) or not new.clause.has("verb"):
        old.clause.subjects = (new.value,)
        old.value = new.value


def _pairs(old: Mention, new: Mention) -> list[tuple[Mention, Mention]]:
    """Each value to change, with its new one: a whole list told again, or just the last value."""
    olds, news = _listed(old, "prev")[::-1], _listed(new, "next")
    if len(news) == len(olds) and (len(news) > 2 or any(map(is_same, olds, news))):
        return list(zip(olds, news, strict=True))
    if old.isa("repeated"):  # "three 6s, I mean 9s"
        return [(each, new) for each in olds if each.isa("repeated")]
    return [(old, new)]


def _listed(start: Mention, direction: str) -> list[Mention]:
    """A value, and the numbers that are listed with it."""
    found, mention = [start], start
    while start.isa("number") and len(found) < MOST_EDITS:
        mention = getattr(mention, direction)
        if mention.isa("number") and not mention.unit and mention.clause is start.clause:
            found.append(mention)
        elif not mention.isa("comma", "and", "dash"):
            break
    return found
