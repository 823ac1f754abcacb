"""Applies a conversation's corrections in turn, and notes those that can't be followed."""

from collections.abc import Collection

from rulespal.referee.reading.edits import MOST_EDITS
from rulespal.referee.reading.revisions import revise
from rulespal.referee.reading.slips import correct_slips, unmended
from rulespal.referee.reading.story import Ask, Clause, Mention, reindex, words_of
from rulespal.referee.reading.vocabulary import Vocabulary

_INTERRUPTS = ("wait", "no wait", "sorry", "correction", "oops", "hang on", "actually", "edit")


def apply_corrections(
    turns: list[list[Clause]], vocabulary: Vocabulary, replies: Collection[int], ask: Ask
) -> list[Mention]:
    """Let each message correct itself, and then what was told before it.

    Gives the words of each correction that could not be made.
    """
    told: list[Clause] = []
    muddled: list[Mention] = []
    for number, turn in enumerate(turns):
        correct_slips(turn, vocabulary.pieces)
        if not number:
            _restate_players(turn, vocabulary)
            if cue := unmended(turn, vocabulary.pieces):
                muddled += _revise_within(turn, cue, vocabulary)
        if told and turn:
            reindex(told + turn)
            revise(told, turn, vocabulary.pieces, ask, answering=number in replies)
        told = told + turn
    return muddled


def _restate_players(turn: list[Clause], vocabulary: Vocabulary) -> None:
    """Read "wait, Ida has 4" as the next message, where another player has come in between."""
    for at in [at for at, each in enumerate(turn) if _interrupts(each)][:MOST_EDITS]:
        reindex(turn)
        clause = turn[at]
        near = [each for each in turn[at : at + 2] if each.sentence is clause.sentence]
        rest = near[:1] if clause.has("number") or near[-1].named else near
        known = any(each.named and each.subjects == clause.subjects for each in turn[:at])
        if known and words_of(rest).has("number") and not words_of(rest).has("and", "same"):
            revise(turn[:at], rest, vocabulary.pieces, Ask.NOTHING, answering=False)


def _interrupts(clause: Clause) -> bool:
    """Whether it opens on a second thought, perhaps after its speaker's name."""
    if clause.opener.isa("person") and clause.opener.next.isa("colon"):
        return clause.opener.next.next.isa("correction")
    return clause.named and clause.opener.word in _INTERRUPTS


def _revise_within(turn: list[Clause], cue: Mention, vocabulary: Vocabulary) -> list[Mention]:
    """Read "no, the 9 is an 8" as if it were the next message. Any more than that is a muddle."""
    at = turn.index(cue.clause)
    rest = [each for each in turn[at:] if each.sentence is cue.clause.sentence]
    values = words_of(rest).all("number", "piece")
    if at and len(values) == 2 and values[0].article == "the":
        reindex(turn)
        revise(turn[:at], rest, vocabulary.pieces, Ask.NOTHING, answering=False)
    return [] if values and all(each.isa("revised") for each in values) else [cue]
