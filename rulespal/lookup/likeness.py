"""Signs that a sentence answers a question, from what the model makes of them."""

from collections.abc import Sequence

import numpy as np

from rulespal.lookup.meanings import Meanings, Reading, Tokens
from rulespal.lookup.model import Floats, Ints
from rulespal.lookup.query import Sense
from rulespal.lookup.wording import Signs

NOTE_SHARPNESS = 15


def passage_signs(
    sense: Sense, readings: Sequence[Reading], owners: Ints, vectors: Floats
) -> Signs:
    """`vectors` are the sentences', and `owners` gives each one's place among the readings."""
    found, returned = Tokens.join([reading.tokens for reading in readings]).match(sense.tokens)
    parts = np.array([len(reading.tokens.sizes) for reading in readings])
    headings = np.cumsum(parts) - parts
    in_passage = np.maximum.reduceat(found, headings)
    in_sentence = np.maximum(np.delete(found, headings, axis=0), found[headings][owners])
    return {
        "sentence": vectors @ sense.vector,
        "last_sentence": vectors @ sense.last,
        "passage_tokens": (in_passage @ sense.weights)[owners],
        "sentence_tokens": in_sentence @ sense.weights,
        "telling_tokens": _standing_out(in_sentence) @ sense.even,
        "own_tokens": np.delete(returned, headings),
    }


def note_signs(
    sense: Sense, meanings: Meanings, numbers: Ints, readings: Sequence[Reading]
) -> Signs:
    """A number for each reading. An entry with no notes has its own text stand in for them."""
    notes = [reading.notes or reading.tokens for reading in readings]
    found, returned = Tokens.join(notes).match(sense.tokens)
    counts = np.array([len(each.sizes) for each in notes])
    starts = np.cumsum(counts) - counts
    in_any = np.maximum.reduceat(found, starts)
    nearest, pooled = note_likeness(sense.vector, meanings)
    return {
        "nearest_note": nearest[numbers],
        "near_notes": pooled[numbers],
        "last_notes": (note_likeness(sense.last, meanings)[1] - pooled)[numbers],
        "note_tokens": np.maximum.reduceat(found @ sense.weights, starts),
        "note_both_ways": np.maximum.reduceat(found @ sense.even + returned, starts) / 2,
        "all_note_tokens": in_any @ sense.weights,
        "telling_note_tokens": _standing_out(in_any) @ sense.even,
    }


def note_likeness(vector: Floats, meanings: Meanings) -> tuple[Floats, Floats]:
    """For each entry, its nearest note's cosine, and a soft maximum that rewards several."""
    nearest = meanings.entries @ vector
    pooled, noted = nearest.copy(), meanings.note_counts > 0
    cosines, starts = meanings.notes @ vector, meanings.note_starts[noted]
    nearest[noted] = np.maximum.reduceat(cosines, starts)
    sums = np.add.reduceat(np.exp(NOTE_SHARPNESS * cosines), starts)
    pooled[noted] = np.log(sums) / NOTE_SHARPNESS
    return nearest, pooled


def _standing_out(found: Floats) -> Floats:
    """How much better than the other candidates each one matches each token."""
    return np.asarray((found - found.mean(axis=0)) / (found.std(axis=0) + 0.02), np.float32)
