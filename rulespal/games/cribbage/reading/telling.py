"""What every step of reading shares: the marked words, the players and the starter."""

from collections.abc import Sequence

from rulespal.games.cribbage.reading.numbers import mark_numbers
from rulespal.games.cribbage.reading.parts import CARD, groups, turn_of
from rulespal.games.cribbage.reading.players import Players
from rulespal.plugin import Mention, Span, Story

_EITHER_WAY = ("be", "card", "filler", "go", "starter")
_TO_THE_CARD = (
    *_EITHER_WAY,
    "of",
    "to",
    "colon",
    "dash",
    "score",
    "person",
    "other",
    "last",
    "nth",
)
_FROM_THE_CARD = (*_EITHER_WAY, "sign", "for", "on", "in", "get")


class Telling:
    """A story as Cribbage reads it. Claims stay in, since they often hold the only cards."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.words = mark_numbers(story)
        self.players = Players(self.words)
        self.lists = groups(self.words)
        self.question = _latest_questions(self.words) or story.question
        self.starter = self._find_starter()

    def asks(self, word: Mention) -> bool:
        return word in self.question.mentions

    def _find_starter(self) -> Mention | None:
        """The card that is tied to "the cut", or the last such if the players change it."""
        sizes = {card: len(group) for group in self.lists for card in group}
        tied = []
        for word in self.words.all("starter"):
            after = _linked(word.after(6, across=True), _TO_THE_CARD)
            before = _linked(word.before(5, across=True), _FROM_THE_CARD)
            if after and not (before and sizes[before] == 1 < sizes[after]):
                tied.append(after)
            elif before and not word.negated:
                tied.append(before)
        facts = [each for each in tied if not (each.clause.claimant or each.negated)] or tied
        if not facts:
            return None
        latest = facts[-1]
        Span(each for each in tied if turn_of(each) < turn_of(latest)).use()
        same = [each for each in facts if each.number == latest.number]
        return next(each for each in same if latest.suit in ("", each.suit))


def _latest_questions(words: Span) -> Span:
    """Every question of the last message that has any."""
    asking = [each for each in words if each.clause.sentence.question]
    return Span(each for each in asking if turn_of(each) == turn_of(asking[-1]))


def _linked(words: Span, links: Sequence[str]) -> Mention | None:
    """The first card among these words, if only linking words come before it."""
    for word in words:
        if word.isa(CARD):
            return word
        if not word.isa(*links) and word.word not in ("(", "as"):
            break
    return None
