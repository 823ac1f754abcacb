"""What every step of reading shares: the marked words, the players and the starter."""

from collections.abc import Mapping, Sequence

from rulespal.games.cribbage.reading.numbers import mark_numbers
from rulespal.games.cribbage.reading.parts import CARD, groups, turn_of
from rulespal.games.cribbage.reading.players import Players
from rulespal.games.cribbage.reading.remarks import set_remarks_aside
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
    "same",
    "colour",
)
_FROM_THE_CARD = (*_EITHER_WAY, "sign", "for", "on", "in", "get")


class Telling:
    """A story as Cribbage reads it. Claims stay in, since they often hold the only cards."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.words = mark_numbers(story)
        self.players = Players(self.words)
        self.starter = self._find_starter()
        set_remarks_aside(self.words, self.starter)
        self.lists = groups(self.words)
        self.question = _latest_questions(self.words) or story.question

    def asks(self, word: Mention) -> bool:
        return word in self.question.mentions

    def _find_starter(self) -> Mention | None:
        """The card that is tied to "the cut", or the last such if the players change it."""
        sizes = {card: len(group) for group in groups(self.words) for card in group}
        tied = []
        for word in self.words.all("starter"):
            after = _linked(word.after(6, across=True), _TO_THE_CARD)
            before = _linked(word.before(5, across=True), _FROM_THE_CARD)
            if after and not (before and sizes[before] == 1 and _starts_afresh(after, sizes)):
                tied.append(after)
            elif before and not word.negated:
                tied.append(before)
            elif turn_of(word) and (corrected := _told_as_it(word)):
                tied.append(corrected)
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


def _starts_afresh(card: Mention, sizes: Mapping[Mention, int]) -> bool:
    """Whether a card after "cut" begins something else: a list, or "the jack doesn't match"."""
    return sizes[card] > 1 or (card.article == "the" and card.next.isa("do", "be", "alike"))


def _told_as_it(starter: Mention) -> Mention | None:
    """The 9 of "I misread the cut, it's a 9"."""
    card = starter.after(8, across=True).first(CARD)
    return card if card.prev.isa("be") and card.prev.prev.isa("it") else None


def _linked(words: Span, links: Sequence[str]) -> Mention | None:
    """The first card among these words, if only linking words come before it."""
    for word in words:
        if word.isa(CARD):
            return word
        if not word.isa(*links) and word.word not in ("(", "as"):
            break
    return None
