"""The parts that a number can take in a message about Cribbage, and lists of cards."""

from collections import Counter
from collections.abc import Iterable

from rulespal.games.cribbage.cards import VALUES, Card, Rank, Suit
from rulespal.plugin import Mention, Span

CARD = "a-card"
COUNT = "the-count"
POINTS = "some-points"
SCORE = "a-score"
NEEDED = "points-needed"
SIZE = "a-size"

SEPARATORS = ("comma", "dash", "slash", "and", "sign")

Group = list[Mention]


def rank_of(card: Mention) -> Rank:
    return list(Rank)[abs(card.number or 1) - 1]


def value_of(card: Mention) -> int:
    return VALUES[rank_of(card)]


def card_of(card: Mention) -> Card:
    return Card(rank_of(card), Suit(card.suit) if card.suit else None)


def is_jack(card: Mention) -> bool:
    return card.isa(CARD) and rank_of(card) is Rank.JACK


def is_among(group: Iterable[Mention], ranks: Iterable[Rank]) -> bool:
    """Whether a group could be some of the cards with these ranks, told again."""
    return Counter(map(rank_of, group)) <= Counter(ranks)


def is_asked(word: Mention) -> bool:
    """Whether a word stands in a question or in somebody's claim, and so is not told as a fact."""
    clause = word.clause
    return bool(clause.claimant) or (clause.sentence.question and not clause.has("if"))


def turn_of(word: Mention) -> int:
    """Which of the conversation's messages a word is in."""
    return word.clause.sentence.turn


def says(words: Iterable[Mention], *wanted: str) -> bool:
    """Whether one of these very words is used, where its kind would be too broad."""
    return any(each.word in wanted for each in words)


def follows(earlier: Mention, number: Mention) -> bool:
    """Whether only a list's separators stand between two numbers."""
    if _is_a_subject(number) and not earlier.article:
        return False
    for word in number.before(5, across=True):
        if word is earlier:
            return True
        if not word.isa(*SEPARATORS) and word.word not in ("then", ">"):
            break
    return False


def _is_a_subject(number: Mention) -> bool:
    """The last 9 of "9, 2, 9 and the 9 scores nothing" is no part of the list."""
    rest = number.after(3)
    acts = rest.until("comma", "and", "number").has("be", "verb")
    return number.article == "the" and acts and not rest.has("starter")


def groups(words: Span) -> list[Group]:
    """The cards, in the lists in which they are told."""
    found: list[Group] = []
    for card in words.all(CARD):
        if found and follows(found[-1][-1], card):
            found[-1].append(card)
        else:
            found.append([card])
    return found
