"""A second opinion: which verdicts do messages in such words hardly ever get?

A computed verdict that is one of them more often comes of a misreading than of a rare position, so
the referee asks first. The model never gives a verdict itself. training/expectation.py fits it for
each game that has labelled messages; a game without one gets no second opinion.
"""

import math
from collections.abc import Collection
from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec

from rulespal.referee.reading.forms import form
from rulespal.referee.reading.story import Story
from rulespal.referee.reading.vocabulary import Vocabulary

FILE_NAME = "expectation.json"  # beside the game's words
# The chance below which a verdict surprises, from so many words. Short messages are seldom misread.
LEAST_CHANCE = (24, 0.05), (16, 0.004), (0, 0.0)
LENGTH = 8  # of a message's traits, taken as a vector

_HIGHEST_RANK = 13


class Expectation(msgspec.Struct, frozen=True):
    verdicts: list[str]
    base: list[float]
    weights: dict[str, list[float]]  # for each trait, one for each verdict

    def surprising(self, traits: Collection[str], words: int) -> set[str]:
        least = next(chance for length, chance in LEAST_CHANCE if words >= length)
        return {verdict for verdict, chance in self.chances(traits).items() if chance < least}

    def chances(self, traits: Collection[str]) -> dict[str, float]:
        rows = [self.weights[trait] for trait in traits if trait in self.weights]
        share = LENGTH / math.sqrt(len(rows) or 1)
        columns = zip(self.verdicts, self.base, *rows, strict=True)
        odds = {verdict: math.exp(base + share * sum(own)) for verdict, base, *own in columns}
        return {verdict: each / sum(odds.values()) for verdict, each in odds.items()}


def surprising_verdicts(story: Story, vocabulary: Vocabulary) -> set[str]:
    model = _load(vocabulary.path.with_name(FILE_NAME))
    return model.surprising(traits_of(story), len(story.everything)) if model else set()


def traits_of(story: Story) -> set[str]:
    forms = ["^", *map(form, story.everything), "$"]
    odd = [each for each in story.all("number") if not 0 < (each.number or 0) <= _HIGHEST_RANK]
    return {
        story.ask.name,
        *forms,
        *(f"{one} {other}" for one, other in pairwise(forms)),
        *(f"kind {'not ' * word.negated}{kind}" for word in story for kind in word.kinds),
        *(f"asks {form(word)}" for word in story.question),
        *(f"odd {form(each)}" for each in odd),
    }


@cache
def _load(path: Path) -> Expectation | None:
    return msgspec.json.decode(path.read_bytes(), type=Expectation) if path.is_file() else None
