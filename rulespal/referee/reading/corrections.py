"""Applies a conversation's corrections in turn, and notes those that can't be followed."""

from collections.abc import Collection

from rulespal.referee.reading.revisions import revise
from rulespal.referee.reading.slips import correct_slips, unmended
from rulespal.referee.reading.story import Clause, Mention, reindex, words_of
from rulespal.referee.reading.vocabulary import Vocabulary


def apply_corrections(
    turns: list[list[Clause]], vocabulary: Vocabulary, replies: Collection[int]
) -> list[Mention]:
    """Let each message correct itself, and then what was told before it.

    Gives the words of each correction that could not be made.
    """
    told: list[Clause] = []
    muddled: list[Mention] = []
    for number, turn in enumerate(turns):
        correct_slips(turn, vocabulary.pieces)
        if not number and (cue := unmended(turn, vocabulary.pieces)):
            muddled += _revise_within(turn, cue, vocabulary)
        if told and turn:
            reindex(told + turn)
            revise(told, turn, vocabulary.pieces, answering=number in replies)
        told = told + turn
    return muddled


def _revise_within(turn: list[Clause], cue: Mention, vocabulary: Vocabulary) -> list[Mention]:
    """Read "no, the 9 is an 8" as if it were the next message. Any more than that is a muddle."""
    at = turn.index(cue.clause)
    rest = [each for each in turn[at:] if each.sentence is cue.clause.sentence]
    values = words_of(rest).all("number", "piece")
    if at and len(values) == 2 and values[0].article == "the":
        reindex(turn)
        revise(turn[:at], rest, vocabulary.pieces, answering=False)
    return [] if values and all(each.isa("revised") for each in values) else [cue]
