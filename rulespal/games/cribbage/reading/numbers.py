"""Tells what each number is: a card, the count, points, a score, or the size of something.

A number whose part is clear gets that part as one more kind. One that fits none stays unused, so
that the players are asked about it.
"""

from collections.abc import Iterator, Sequence

from rulespal.games.cribbage.board import GAME
from rulespal.games.cribbage.cards import Rank
from rulespal.games.cribbage.play import HIGHEST, LIMIT, TARGETS
from rulespal.games.cribbage.reading.lone_numbers import governor, lone_part
from rulespal.games.cribbage.reading.parts import (
    CARD,
    COUNT,
    NEEDED,
    POINTS,
    SCORE,
    SEPARATORS,
    SIZE,
    Group,
    follows,
    is_asked,
)
from rulespal.plugin import Mention, Span, Story

_NEVER_CARDS = ("11", "12", "13", "eleven", "twelve", "thirteen", "dozen", "single", "a couple")
_COUNTED_THINGS = ("ways", "times", "orders", "combinations")


def mark_numbers(story: Story) -> Span:
    """All the words, claims too, with each number's part marked."""
    numbers = [each for each in story.everything if _is_a_number(each)]
    _give_suits(numbers, story.everything)
    for run in _runs(numbers):
        for number in run:
            if part := _part(number, run):
                number.kinds |= {part, "number"}
                number.used = part in (POINTS, SIZE)
            if part in (POINTS, COUNT, SIZE) and _is_another_guess(number):
                number.kinds, number.used = frozenset([POINTS]), True
    ranks = {each.number for each in numbers if each.isa(CARD)}
    for word in story.everything:
        if _is_a_pair(word):
            word.kinds, word.value = frozenset(["kind"]), "pairs"
        elif word.isa("plural"):  # "the 9s" adds nothing, if there are 9s
            word.used = word.number in ranks or not _could_be_a_card(word)
    story.changed()
    return Span(story.everything)


def _is_another_guess(number: Mention) -> bool:
    """The 17 of "is it 16 or 17?" is no vague fact, for the shared reader to ask about."""
    return number.prev.isa("or") and is_asked(number)


def _is_a_pair(word: Mention) -> bool:
    """The shared reader takes "a pair" for the number 2."""
    return word.number is not None and "pair" in word.word


def _is_a_number(word: Mention) -> bool:
    """This takes back some of what the shared reader set aside: a card can look like chatter."""
    if word.number is None or _is_a_pair(word) or word.isa("nth", "revised", "plural", "one"):
        return False
    timed = word.after(2).has("aside", "occasion") or word.prev.isa("occasion")
    return not (word.isa("aside") and (timed or word.word == "second"))


def _give_suits(numbers: Sequence[Mention], words: Span) -> None:
    """A card's suit is the sign after it, or after the correction that has changed the card."""
    for number in numbers:
        if number.next.isa("sign"):
            number.suit = number.next.value
            number.kinds |= {"suited"}
    for new in words.all("revised"):
        same = [each for each in numbers if each.number == new.number]
        changed = [each for each in same if each.word != new.word]
        suit = new.next.value if new.next.isa("sign") else ""
        for card in changed or (same[-1:] if suit else ()):
            card.suit = suit


def _runs(numbers: Sequence[Mention]) -> Iterator[Group]:
    """Runs of numbers that could be a list of cards. Any other number stands alone."""
    run: Group = []
    for number in numbers:
        listable = _could_be_a_card(number) and not (_is_called(number) or _is_a_size(number))
        if run and not (listable and follows(run[-1], number)):
            yield run
            run = []
        if listable:
            run.append(number)
        else:
            yield [number]
    yield run


def _part(number: Mention, run: Group) -> str | None:
    if number.isa("named") and _could_be_a_card(number):
        return CARD
    if _is_a_size(number) or number.counts("player", "period"):
        return SIZE
    if _is_needed(number) and len(run) == 1:
        return NEEDED
    if (number.number or 0) > LIMIT + HIGHEST:
        return SCORE
    if number.counts("point") or number.next.isa("hole"):
        return POINTS
    if not _could_be_a_card(number):
        return COUNT if _is_the_count(number) else POINTS
    if _is_called(number):
        return POINTS
    if number.isa("repeated") or number.suit or len(run) > 2:
        return CARD
    return lone_part(number, run)


def _could_be_a_card(number: Mention) -> bool:
    if not 0 < abs(number.number or 0) <= len(Rank) or number.word in _NEVER_CARDS:
        return False
    counts = number.counts("point", "player", "period") or number.next.isa("hole")
    return number.isa("named") or not counts


def _is_called(number: Mention) -> bool:
    """Whether it is called with a card: "a 4 for 9", "6 (10)", "fifteen two", "one for nobs"."""
    if number.isa("named") or number.suit:
        return False
    if _is_a_bonus(number):
        return True
    if number.article:
        return False
    before, after = number.prev, number.next
    if (before.word, after.word) == ("(", ")") or before.number in TARGETS:
        return True
    if before.isa("dash"):
        return before.prev.number in TARGETS
    if not before.isa("for") or (after.number is not None and after.next.number is not None):
        return False
    return before.prev.number is not None or before.prev.isa("sign", "kind")


def _is_a_bonus(number: Mention) -> bool:
    """As in "one for nobs" and "another 1 for the go", but not "a 3 for the go"."""
    after = number.next.next if number.next.isa("more") else number.next
    bonus = after.next.isa("heels", "go", "last") or after.next.value == "nobs"
    may_be_a_card = number.prev.isa("play") or (number.article and number.number != 1)
    return after.isa("for") and bonus and not may_be_a_card


def _is_a_size(number: Mention) -> bool:
    """Whether it says how many there are of something."""
    if number.isa("named", "repeated") or number.suit:
        return False
    return _counts_cards(number) or _counts_combinations(number) or _picks_out_cards(number)


def _counts_cards(number: Mention) -> bool:
    """As in "a four-card run", "three of a kind", "five in a row" and "one king"."""
    joined = number.next.isa("dash", "hand", "crib") and number.next.next.isa("card")
    qualified = number.next.isa("more", "other", "in-a-row") and number.next.next.isa("card")
    after = number.next.next if joined or qualified else number.next
    if after.isa("card"):  # but "a 10 card" is one
        return number.article != "a" or after.next.isa("kind", "hand", "pips", "crib")
    if after.isa("in-a-row") or after.next.word == "row":
        return not number.article and not number.before(2, across=True).has("number", "sign")
    if (
        number.word == "one"
        and number.next.isa("named", "number", "unknown")
        and not number.article
    ):
        return not number.prev.isa("number")
    return after.word.endswith("kind")


def _counts_combinations(number: Mention) -> bool:
    """As in "two runs", "three different ways" and "a run of four, 2-3-4-5"."""
    after = number.next
    if after.isa("other") or after.word in _COUNTED_THINGS:
        return not number.article
    several = after.isa("kind") and after.word.endswith("s")
    if several:
        return number.word.isalpha() or not number.prev.isa(*SEPARATORS, "number")
    of_a_run = number.prev.isa("of") and number.prev.prev.isa("kind") and number.word.isalpha()
    return of_a_run and not number.after(2, across=True).first("number").word.isalpha()


def _picks_out_cards(number: Mention) -> bool:
    """As in "the last three", "all four" and "two of them"."""
    if number.next.isa("of") and number.next.next.isa("it", "this", "we", "alike", "possessive"):
        return True
    small = number.word.isalpha() and (number.number or 0) <= 5
    picked = number.prev.isa("last", "all") or number.prev.word in ("first", "other", "previous")
    return small and picked and not number.before(4).has("play")


def _is_needed(number: Mention) -> bool:
    """As in "she needs 3" and "two holes from home"."""
    after = number.next.next if number.next.isa("point", "hole", "peg") else number.next
    needed = governor(number).isa("need") or after.isa("short") or after.next.number == GAME
    return needed and number.article != "a"


def _is_the_count(number: Mention) -> bool:
    """A number too big for a card is the count, unless somebody has it or scores it."""
    before = governor(number)
    if not number.number:
        return number.before(4).has("count")
    if before.word == "=" or before.isa("bring", "count"):
        return True
    if before.isa("say", "call") and number.before(8, across=True).has(CARD):
        return before.prev.isa("and")  # "she laid a 7 and said 22"
    if before.isa("be") and before.prev.isa("unknown", "do", "can", "named"):
        return before.before(4).has("count", "it", "this")  # and not "a jack might be 11"
    if before.isa("get"):
        return number.number in TARGETS
    scored = before.isa("peg", "claim", "say", "score", "miss", "have")
    return not scored and not number.next.isa("hand", "crib")
