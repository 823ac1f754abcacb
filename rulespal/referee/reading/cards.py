"""Makes one mention of each card, from numbers, suits, ranges and repeats."""

from collections.abc import Iterator
from dataclasses import replace

from rulespal.referee.reading.story import NOTHING, Mention, link

MOST_REPEATS = 12

_LIST_MARKS = ("comma", "and", "dash", "slash", "colon")
_LEADS_TO_SUIT = ("of", "all", "in", "both")


def spell_out_cards(mentions: list[Mention]) -> list[Mention]:
    """Give each card its suit, and write out "green 2 to 5" and "three 8s" card by card."""
    for run in _runs(mentions):
        _share_suits(run)
    suited = link([each for each in mentions if not _is_absorbed(each)])
    return _repeat(link(_fill_ranges(suited)))


def _runs(mentions: list[Mention]) -> Iterator[list[Mention]]:
    """Each list of suits and bare numbers, without the words that join them."""
    run: list[Mention] = []
    for mention in mentions:
        listed = mention.isa("suit") or (mention.isa("number") and not mention.unit)
        if run and (_is_a_fresh_suit(mention, run[-1]) if listed else not _joins(mention)):
            yield run
            run = []
        if listed:
            run.append(mention)
    if run:
        yield run


def _is_a_fresh_suit(mention: Mention, last: Mention) -> bool:
    """The "green" of "2 of red, green 6"."""
    return last.isa("suit") and mention.isa("suit") and not mention.prev.isa("suit")


def _joins(word: Mention) -> bool:
    """Whether a list of cards goes on past this word: "2, 3 and 6, all green"."""
    if word.isa("and") and word.prev.isa("comma") and word.next.article == "the":
        return False
    if word.isa(*_LEADS_TO_SUIT, "be") or word.word == "(":
        return word.next.isa("suit", *_LEADS_TO_SUIT) and not word.prev.isa("suit")
    return word.isa(*_LIST_MARKS) or word.word in (">", "then")


def _share_suits(run: list[Mention]) -> None:
    """Read a run as "green 2 3", or else as "2 and 3 of green"."""
    suits = [each for each in run if each.isa("suit")]
    if not suits:
        return
    suit_last = run[0].isa("number") and (run[-1].isa("suit") or suits[0].prev.isa("of"))
    suit = NOTHING
    for mention in reversed(run) if suit_last else run:
        if mention.isa("suit"):
            suit = mention
        elif suit and (not suit_last or _reaches_back(suit, mention, alone=len(suits) == 1)):
            _give_suit(mention, suit)


def _reaches_back(suit: Mention, number: Mention, *, alone: bool) -> bool:
    """In "2 3 green" the suit is both cards', but in "6 red, 2, 3 green" only the 3's."""
    if _is_count(number):
        return False
    return alone or number is suit.prev or not suit.prev.isa("number")


def _give_suit(card: Mention, suit: Mention) -> None:
    card.suit, suit.used = suit.value, True
    card.kinds |= {"suited", "term"}
    if card.prev is suit:
        card.article, card.owner = suit.article, suit.owner


def _is_absorbed(mention: Mention) -> bool:
    """A suit that its cards now carry, or the "of" before it."""
    if mention.isa("suit") and mention.used:
        return True
    return mention.isa("of") and mention.next.isa("suit") and mention.next.used


def _fill_ranges(mentions: list[Mention]) -> list[Mention]:
    filled = []
    for mention in mentions:
        if between := _ranks_between(mention):
            low, high = mention.prev, mention.next
            high.suit, high.kinds = low.suit, low.kinds
            filled += [replace(low, number=rank, article="") for rank in between]
        else:
            filled.append(mention)
    return filled


def _ranks_between(word: Mention) -> range | None:
    """The 3 and 4 that "to" stands for in "green 2 to 5", but not in "add green 2 to 5"."""
    low, high = word.prev, word.next
    if not word.isa("to", "through") or not low.suit or low.prev.word.startswith("add"):
        return None
    if high.suit not in ("", low.suit) or not _could_end_range(high):
        return None
    between = range((low.number or 0) + 1, high.number or 0)
    return between if len(between) < MOST_REPEATS else None


def _could_end_range(number: Mention) -> bool:
    """A bare number, and not the first of a list as in "green 2 to 3, 4, 5"."""
    if number.article or number.owner or number.unit:
        return False
    opens_list = number.next.isa("number", "comma", "dash") and number.next.next.isa("number")
    return number.isa("number") and not opens_list


def _repeat(mentions: list[Mention]) -> list[Mention]:
    spelt: list[Mention] = []
    count = None
    for mention in mentions:
        if count is None and _is_count(mention):
            count = mention
        elif count is None:
            spelt.append(mention)
        elif mention.isa("number"):
            mention.kinds = (mention.kinds - {"plural"}) | {"repeated"}
            mention.article, mention.owner = count.article, count.owner
            spelt += [replace(mention) for _ in range(count.number or 0)]
            count = None
    return spelt


def _is_count(number: Mention) -> bool:
    """The first number of "three 8s", "3 x 8" or "three 8"."""
    if not number.isa("number") or number.isa("plural", "suited"):
        return False
    if not 0 < (number.number or 0) <= MOST_REPEATS:
        return False
    after = number.next
    rank = after.next if after.isa("times", "more", "other", "unknown") else after
    if rank.isa("plural"):
        return True
    return rank.isa("number") and (after.isa("times") or _is_spelt_before_digits(number, rank))


def _is_spelt_before_digits(number: Mention, rank: Mention) -> bool:
    """A count in letters and a rank in digits: "two 9", "two 9-point cards"."""
    if number.prev.isa("number") or number.isa("term"):
        return False
    if rank.unit and not rank.next.isa("dash"):
        return False
    return number.word.isalpha() and not rank.word.isalpha()
