"""Sets aside an earlier round that a message tells of only to contrast it with this one."""

from collections.abc import Sequence

from rulespal.referee.reading.story import Ask, Clause, Mention, Standing, words_of


def set_background_aside(clauses: Sequence[Clause], ask: Ask) -> None:
    """Leave out the first half of "last round Ida passed, but this time she drew"."""
    past = next((at for at, each in enumerate(clauses) if any(map(_looks_back, each))), None)
    if past is None or ask not in (Ask.LEGAL, Ask.SCORE):
        return
    later = enumerate(clauses[past + 1 :], past + 1)
    present = next((at for at, each in later if any(map(_returns_to_now, each))), past)
    background = [each for each in clauses[past:present] if each.sentence is clauses[past].sentence]
    if not _bears_on_the_question(background, clauses, ask):
        for clause in background:
            clause.standing, clause.claimant = Standing.PAST, ""


def _is_a_period(word: Mention) -> bool:
    return word.isa("period", "prize") or word.word == "time"


def _looks_back(word: Mention) -> bool:
    """As in "last round" or "yesterday", opening its clause."""
    earlier = word.word in ("last", "previous") and not word.article and not word.owner
    opens = not word.before().has("verb", "number", "piece", "noun")
    return opens and (word.word == "yesterday" or (earlier and _is_a_period(word.next)))


def _returns_to_now(word: Mention) -> bool:
    """As in "this time" or "now"."""
    return word.word in ("now", "today") or (word.article == "this" and _is_a_period(word))


def _bears_on_the_question(background: list[Clause], clauses: Sequence[Clause], ask: Ask) -> bool:
    """An earlier round's result goes into a total, and decides who starts."""
    told = words_of(background)
    if told.has("win", "winner", "player", "query") or words_of(clauses).has("start"):
        return True
    return ask is Ask.SCORE and told.has("number")
