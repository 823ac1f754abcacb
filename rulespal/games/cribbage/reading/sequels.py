"""A later message may go on with the play, where the shared reader has taken it to correct it."""

from rulespal.games.cribbage.reading.parts import turn_of
from rulespal.games.cribbage.reading.shorthand import number_of
from rulespal.plugin import Mention, Span

_CHANGES = ("correction", "variation", "instead-of", "forbidden")


def restore_sequels(words: Span) -> None:
    """After "then she played an 8", the 8 is a new card and the earlier ones stand as told."""
    revised = [each for each in words.all("revised") if number_of(each.word)]
    for turn in dict.fromkeys(map(turn_of, revised)):
        said = Span(each for each in words if turn_of(each) == turn)
        if said.has(*_CHANGES) or not any(map(_goes_on, said.all("play"))):
            continue
        news = [each for each in revised if turn_of(each) == turn]
        numbers = {each.number for each in news}
        for old in words.all("number"):
            if turn_of(old) < turn and old.number in numbers:
                old.number = number_of(old.word) or old.number
        for new in news:
            new.kinds = frozenset(["number"])
    words.changed()


def _goes_on(verb: Mention) -> bool:
    return verb.before(4, across=True).has("then") or verb.after(4).has("then", "on", "top")
