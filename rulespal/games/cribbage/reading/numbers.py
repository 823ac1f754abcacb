"""Tells what each number is: a card, the count, points, a score, or the size of something.

A number whose part is clear gets that part as one more kind. One that fits none stays unused, so
that the players are asked about it.
"""

from collections.abc import Iterator, Sequence

from rulespal.games.cribbage.cards import Card, Rank, Suit
from rulespal.games.cribbage.play import LIMIT
from rulespal.plugin import Mention, Span, Story

CARD = "a-card"
COUNT = "the-count"
POINTS = "some-points"
SCORE = "a-score"
NEEDED = "points-needed"
SIZE = "a-size"

Group = list[Mention]

_SEPARATORS = ("comma", "dash", "slash", "and", "sign")
_SOFT = ("filler", "just", "more", "same", "other", "earlier", "now", "left", "all", "not")
_SCORING = ("peg", "claim", "get", "score", "say", "take", "give", "miss", "lose", "than", "sum")
_SCORED_FOR = ("kind", "heels", "last", "go", "each", "it", "this")


def mark_numbers(story: Story) -> Span:
    """All the words, claims too, with each number's part marked."""
    numbers = [each for each in story.everything if _is_a_number(each)]
    _give_suits(numbers, story.everything.mentions)
    for run in _lists(numbers):
        for number in run:
            if part := _part(number, run):
                number.kinds |= {part, "number"}
                number.used = part in (POINTS, SIZE)
    ranks = {each.number for each in numbers if each.isa(CARD)}
    for each in story.everything:
        if each.number is not None and "pair" in each.word:
            each.kinds, each.value = frozenset(["kind"]), "pairs"
        elif each.isa("plural") and not each.isa(CARD):
            each.used = each.number in ranks or not _could_be_a_card(each)
    story.changed()
    return Span(story.everything)


def _give_suits(numbers: Sequence[Mention], words: Sequence[Mention]) -> None:
    """A card's suit is the sign after it, or after the correction that has changed the card."""
    for number in numbers:
        if number.next.isa("sign"):
            number.suit = number.next.value
            number.kinds |= {"suited"}
    for new in (each for each in words if each.isa("revised") and each.number):
        same = [each for each in numbers if each.number == new.number]
        changed = [each for each in same if each.word != new.word]
        suit = new.next.value if new.next.isa("sign") else ""
        for card in changed or same[-1:] * bool(suit):
            card.suit = suit


def _is_a_number(mention: Mention) -> bool:
    """This takes back what the shared reader set aside, since a card can look like chatter."""
    if mention.number is None or "pair" in mention.word or mention.isa("nth", "revised", "plural"):
        return False
    if mention.isa("aside"):
        timed = mention.after(2).has("aside", "occasion") or mention.prev.isa("occasion")
        return not timed and mention.word != "second"
    return not mention.isa("one")


def _could_be_a_card(number: Mention) -> bool:
    is_court = (number.number or 0) <= len(Rank) and number.word not in _NOT_COURTS
    counts = number.counts("point", "player", "period") and not number.isa("named")
    return bool(number.number) and is_court and not counts and not number.next.isa("hole")


_NOT_COURTS = ("11", "12", "13", "eleven", "twelve", "thirteen", "dozen", "single", "couple of", "a couple")


def _follows(before: Mention, number: Mention) -> bool:
    """Whether only a list's separators stand between two numbers."""
    subject = number.after(3).until("comma", "and", "number").has("be", "verb") and not number.after(3).has("starter")
    if number.article == "the" and subject and not before.article:
        return False  # "6, 5, 6 and the 6 was given a pair"
    between = number.before(5, across=True)
    gap = between.mentions[: between.mentions.index(before)] if before in between.mentions else None
    return gap is not None and all(each.isa(*_SEPARATORS) or each.word in ("then", ">") for each in gap)


def _lists(numbers: Sequence[Mention]) -> Iterator[Group]:
    """Runs of numbers that could be a list of cards. Any other number stands alone."""
    run: Group = []
    for number in numbers:
        listable = _could_be_a_card(number) and not _is_an_aside(number) and not _is_a_size(number)
        if run and not (listable and _follows(run[-1], number)):
            yield run
            run = []
        if listable:
            run.append(number)
        else:
            yield [number]
    yield run


def groups(words: Span) -> list[Group]:
    """The cards, in the lists in which they are told."""
    found: list[Group] = []
    for card in words.all(CARD):
        if found and _follows(found[-1][-1], card):
            found[-1].append(card)
        else:
            found.append([card])
    return found


def _is_an_aside(number: Mention) -> bool:
    """The number called with a card: "a 4 for 9", "fifteen two", "6 (10)"."""
    if number.isa("named") or number.article or number.suit:
        return False
    before = number.prev
    bonus = number.next.next.isa("heels", "go", "last") or number.next.next.value == "nobs"
    if number.next.isa("for") and bonus and not before.isa("play"):
        return True
    if before.word == "(" and number.next.word == ")":
        return True
    if before.isa("for", "dash") and before.prev.number in (15, LIMIT):
        return True
    called = before.isa("for") and (before.prev.number is not None or before.prev.isa("sign", "kind"))
    return called or before.number in (15, LIMIT)


def _is_a_size(number: Mention) -> bool:
    """ "Three of a kind", "a four-card run", "the last three", "all four"."""
    if number.isa("named", "repeated"):
        return False
    after = number.next.next if number.next.isa("dash") else number.next
    if number.word == "one" and number.next.isa("named", "number") and not number.prev.isa("number"):
        return True
    if after.isa("card"):
        is_the_card = number.article == "a" and not after.next.isa("kind", "hand", "pips", "crib")
        return not is_the_card
    if after.isa("other", "separate") or after.word in ("ways", "times", "orders", "combinations"):
        return not number.article
    if after.word.endswith("kind"):
        return True
    if after.word.endswith("row") or after.next.word == "row":
        return not number.article and not number.before(2, across=True).has("number", "sign")
    if after.isa("kind") and after.word.endswith("s") and not number.prev.isa(*_SEPARATORS, "number"):
        return True
    if number.next.isa("of") and (number.next.next.isa("it", "this", "we", "alike", "possessive")):
        return not number.suit
    spelt = number.word.isalpha() and (number.number or 0) <= 5
    lead_in = number.prev.isa("last", "nth", "all") or number.prev.word == "other" or number.prev.word == "previous"
    return spelt and lead_in and not number.suit and not number.before(4).has("play")


def _governor(number: Mention) -> Mention:
    """The word that introduces a number, past "only", "another" and the like."""
    words = number.before(4, across=True)
    return next((each for each in words if not each.isa(*_SOFT) or each.isa("kind", "starter")), Mention())


def _part(number: Mention, run: Group) -> str | None:
    if _is_a_size(number) or number.counts("player", "period") and not number.isa("named"):
        return SIZE
    if _is_needed(number) and len(run) == 1:
        return NEEDED
    if (number.number or 0) > LIMIT + 10:
        return SCORE
    if number.counts("point") and not number.isa("named") or number.next.isa("hole"):
        return POINTS
    if not _could_be_a_card(number):
        return COUNT if _is_the_count(number) else POINTS
    if _is_an_aside(number):
        return POINTS
    if number.isa("named", "repeated") or number.suit or len(run) > 2:
        return CARD
    return _lone_part(number, run)


def _is_needed(number: Mention) -> bool:
    if number.isa("named") or number.article == "a":
        return False
    after = number.next.next if number.next.isa("point", "hole", "peg") else number.next
    return _governor(number).isa("need") or after.isa("short") or after.next.number == 121


def _is_the_count(number: Mention) -> bool:
    before = _governor(number)
    if before.word == "=":
        return True
    if before.isa("say", "call") and number.before(8, across=True).has(CARD):
        return number.before(3).first("say", "call").prev.isa("and")
    if before.isa("peg", "claim", "say", "score", "get", "miss") and not before.isa("bring", "count"):
        return number.number in (15, LIMIT) and before.isa("get")
    return not before.isa("have") and not number.next.isa("hand", "crib")


def _lone_part(number: Mention, run: Group) -> str | None:
    """The part of a small number that stands alone, or with just one other."""
    before, after = _governor(number), number.next
    scored_for = after.isa("for") and (after.next.isa(*_SCORED_FOR) or "pair" in after.next.word or after.next.number in (15, LIMIT) and not before.isa("comma", "then"))
    if number.before(4).has("count") and before.isa("be", "to", "in", "of", "colon", "count", "on"):
        return CARD if len(run) > 1 or number.article else COUNT
    if after.isa("comma") and 10 < (after.next.number or 0) <= LIMIT and number.before(3).has("count"):
        return CARD if after.next.isa("named") else COUNT
    if after.isa("or") and after.next.number is not None and not number.article:
        return POINTS
    if before.isa("play", "starter") and not before.isa("bring") or _is_turned_or_laid(number):
        return CARD
    ordinal = number.prev.prev if number.prev.isa("card") else number.prev
    if ordinal.isa("nth", "last") and not number.next.isa("card"):
        return CARD
    if number.article == "a" or (number.article or number.owner) and not scored_for:
        return POINTS if after.isa("hand", "crib") and len(run) == 1 else CARD
    if before.isa(*_SCORING, "bring", "count", "or", "to", "allowed") or after.isa("or"):
        return POINTS
    if before.isa("of") and before.prev.isa("kind", "score"):
        return POINTS
    if before.isa("be", "colon", "of") and number.before(4).has("starter", "card", "lead", "last"):
        return CARD
    if before.isa("person", "it") and before.prev.isa("give", "get", "peg") or scored_for and not before.isa("person"):
        return POINTS
    if len(run) > 1:
        return POINTS if number is not run[0] and run[0].isa(POINTS) and after.isa("for", "in") else CARD
    if before.isa("be", "for", "kind", "have") or after.isa("in") and after.next.isa("hand", "crib"):
        return POINTS
    if before.isa("person", "colon", "then", "with", "on", "after", "dealer", "pone", "go") or before.word == "them":
        return CARD
    return POINTS if before.isa("it", "this") else None


def _is_turned_or_laid(number: Mention) -> bool:
    """ "A 10 cut", "4 is led"."""
    after = number.next.next if number.next.isa("be", "get") else number.next
    return after.isa("starter", "play")


def rank_of(card: Mention) -> Rank:
    return list(Rank)[abs(card.number or 1) - 1]


def card_of(card: Mention) -> Card:
    return Card(rank_of(card), Suit(card.suit) if card.suit else None)


def is_asked(mention: Mention) -> bool:
    """Whether it stands in a question or in somebody's claim, and so is not told as a fact."""
    clause = mention.clause
    return bool(clause.claimant) or (clause.sentence.question and not clause.has("if"))


def is_among(group: Sequence[Mention], cards: Sequence[Mention]) -> bool:
    """Whether a group could be some of these cards, told again."""
    left = [card.number for card in cards]
    for card in group:
        if card.number not in left:
            return False
        left.remove(card.number)
    return True
