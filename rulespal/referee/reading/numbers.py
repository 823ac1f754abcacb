"""Numbers as people write them, what each counts, and cards made of a number and a suit."""

from dataclasses import replace

from rulespal.referee.reading.story import Mention, link
from rulespal.referee.reading.tokens import Token

MOST_REPEATS = 12

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"

_CARDINALS = {word: number for number, word in enumerate(_SMALL.split())}
_CARDINALS |= {word: 20 + 10 * step for step, word in enumerate(_TENS.split())}
_CARDINALS |= {"fourty": 40, "hundred": 100, "single": 1, "dozen": 12}

# Each word's number, whether it is a plural, and whether it is an ordinal.
NUMBER_WORDS = {word: (number, False, False) for word, number in _CARDINALS.items()}
NUMBER_WORDS |= {
    word[:-1] + "ies" if word[-1] == "y" else word + "es" if word == "six" else word + "s": (
        number,
        True,
        False,
    )
    for word, number in _CARDINALS.items()
    if word not in ("single", "dozen", "hundred")
}
NUMBER_WORDS |= {word: (n, False, True) for n, word in enumerate(_ORDINALS.split(), 1)}
NUMBER_WORDS["forth"] = NUMBER_WORDS["fourth"]

_MISHEARD = {"won": 1, "to": 2, "for": 4, "fore": 4, "ate": 8, "tree": 3, "free": 3}
_BETWEEN = ("more", "other", "filler", "just", "unknown", "left", "whole", "adjective")
NUMBER = frozenset(["number"])


def number_mention(token: Token) -> Mention | None:
    spelt = NUMBER_WORDS.get(token.word)
    if token.number is None and spelt is None:
        return None
    number, plural, ordinal = spelt or (token.number, token.plural, token.ordinal)
    kinds = {"nth"} if ordinal else {"number", "plural"} if plural else {"number"}
    return Mention(frozenset(kinds), token.text, token.word, number=number)


def join_number_words(mentions: list[Mention]) -> list[Mention]:
    """Make one number of "minus twenty five" or "a hundred and ten"."""
    joined: list[Mention] = []
    for mention in mentions:
        gap = bool(joined) and joined[-1].word in ("and", "-")
        last = joined[-1 - gap] if len(joined) > gap else Mention()
        spelt = mention.word in _CARDINALS and last.word in _CARDINALS
        old, new = abs(last.number or 0), mention.number or 0
        if spelt and new == 100 and old < 10 and not gap:
            number = old * 100
        elif spelt and (
            (old >= 100 and old % 100 == 0 and new < 100)
            or (old >= 20 and old % 10 == 0 and 0 < new < 10 and joined[-1].word != "and")
        ):
            number = old + new
        else:
            if mention.isa("number") and last.isa("minus") and not gap:
                mention.number = -new
                joined.pop()
            joined.append(mention)
            continue
        last.number = number if (last.number or 0) >= 0 else -number
        del joined[len(joined) - gap :]
    return joined


def read_numbers(mentions: list[Mention]) -> list[Mention]:
    """Settle what each number counts, spell out "three 8s", and give cards their suits."""
    for mention in link(mentions):
        _misheard(mention)
        if (
            mention.word == "cards"
            and mention.prev.isa("number")
            and mention.next.isa("of")
            and mention.next.next.isa("number")
            and (mention.next.next.number or 0) <= MOST_REPEATS + 1
        ):
            mention.kinds = mention.next.kinds = frozenset(["spent"])  # "three cards of 6"
            mention.next.next.kinds |= {"plural"}
    mentions = link([each for each in mentions if not each.isa("spent")])
    for mention in mentions:
        if mention.isa("number", "nth"):
            _give_unit(mention)
    return _repeat(link(_fill_ranges(link(_give_suits(mentions)))))


def _misheard(mention: Mention) -> None:
    if mention.word == "nil" and mention.next.isa("noun"):
        mention.kinds, mention.number = NUMBER, 0
    elif mention.isa("half"):
        mention.kinds, mention.number = NUMBER, 2
    elif mention.word in _MISHEARD and not mention.next.isa("number"):
        after_suit = mention.prev.isa("suit") and not mention.prev.prev.isa("number", "of", "all")
        after_suit &= not mention.prev.prev.isa("be") and mention.prev.text.isalpha()
        after_suit &= not mention.next.isa("person", "verb") and not mention.next.article
        counted = mention.prev.isa("have", "with") and mention.next.isa("noun")
        if after_suit or (counted and mention.word != "won" and mention.next.word.endswith("s")):
            mention.kinds, mention.number = NUMBER, _MISHEARD[mention.word]


def _give_unit(number: Mention) -> None:
    before = number.prev
    noun = (
        number.next.next
        if number.next.isa("dash") and number.next.next.isa("noun")
        else number.next
    )
    for _ in range(2):
        participle = (
            noun.isa("verb")
            and noun.word.endswith("ed")
            and noun.next.isa("noun")
            and not noun.next.article
        )
        if (
            (noun.isa(*_BETWEEN, "times") or participle)
            and not noun.isa("noun")
            and not noun.article
        ):
            noun = noun.next
    counted = noun.isa("noun") and not before.isa("suit")
    counted &= not (before.isa("times") and before.prev.isa("noun"))
    counted &= not (
        noun.isa("point")
        and (noun.next.isa("query") or not noun.next)
        and _is_last_of_several(number)
    )
    counted &= (noun.article, noun.owner) == (number.article, number.owner) or not (
        noun.article or noun.owner
    )
    counted &= not (noun.isa("period") and _labels(noun)) and not noun.isa("suit")
    counted &= not (
        before.isa("number", "dash", "comma", "and", "slash")
        and before.prev.isa("number", "dash", "suit")
        and noun.isa("particular")
        and not noun.word.endswith("s")
    )
    if before.isa("period", "turn", "labelled") and _labels(before) and number.isa("number"):
        number.kinds, number.unit = frozenset(["nth"]), before.kinds
    elif counted and (noun.isa("aside") or not number.isa("plural")):
        if noun.isa("card") and noun.next.isa("of") and noun.next.next.isa("piece"):
            noun = noun.next.next  # "5 cards of Sweet"
        if noun.word == "card" and number.article == "a" and (number.number or 0) > 1:
            return  # "a 40 card" is one card
        number.unit = noun.kinds
        if number.isa("number"):
            noun.count = number.number
    elif _is_chatter(number):
        number.unit = frozenset(["aside"])
    elif number.word in ("one", "ones") and _is_pronoun(number):
        number.kinds = frozenset(["one"])
    elif number.word == "second" and (number.article == "a" or before.word == "split"):
        number.kinds = number.kinds if number.next.isa("term") else frozenset(["aside"])
    elif number.isa("number") and (_is_a_quantifier(number) or _is_a_range(number)):
        number.kinds = frozenset(["quantifier"])
    elif (
        number.next.isa("unknown")
        and not number.next.next.isa("plural")
        and number.next.word.endswith("s")
        and len(number.next.word) > 3
        and number.next.text.islower()
    ):
        number.unit = frozenset(["aside"])
    elif label := _label(number):
        number.unit, label.count = label.kinds, number.number
    if number.counts("aside"):
        number.kinds = frozenset(["aside"])


def _labels(noun: Mention) -> bool:
    """Whether this is the "round" of "round 2", and not of "this round 2 Snacks"."""
    number = noun.next
    return (
        number.isa("number", "nth")
        and 0 < (number.number or 0) < 10
        and not (noun.article or noun.owner or noun.word.endswith("s"))
        and not noun.prev.isa("last", "each", "all", "whole")
        and not (noun.prev.isa("nth") and not noun.prev.prev.isa("period"))
        and noun.prev.word != "next"
        and not (noun.prev.isa("of") and number.next.isa("noun"))
    )


def _is_last_of_several(number: Mention) -> bool:
    """Whether "points?" closes a list such as "me 1 Ann 1", and so is the question."""
    earlier = number.before(6).first("number")
    return (
        bool(earlier)
        and not earlier.unit
        and number.before(2).has("person")
        and not number.before(8).has("who", "what", "how-many")
    )


def _label(number: Mention) -> Mention | None:
    """The noun that a number counts in "Snack x3" or "Cards in hand: 4"."""
    mark, noun = number.prev, number.prev.prev
    if mark.isa("times"):
        return noun if noun.isa("noun") else None
    while mark.isa("colon") and noun.isa("left", "in", "hand", "hold", "possessive"):
        noun = noun.prev
    listed = number.next.isa("number") or (
        number.next.isa("comma", "and") and number.next.next.isa("number")
    )
    plural = noun.isa("noun") and noun.word.endswith("s") and noun.count is None
    return (
        noun
        if mark.isa("colon") and plural and not listed and not noun.isa("period", "point")
        else None
    )


def _is_chatter(number: Mention) -> bool:
    """Whether a number tells the time or a place: "up at 4", "11 at night", "Day 3"."""
    before, after = number.prev, number.next
    if before.word in ("at", "till", "until", "since", "past") and before.prev.isa(
        "filler", "unknown", "aside"
    ):
        return True
    if number.isa("plural") and number.word.endswith("ties") and not before.isa("number"):
        return True
    if (
        before.word == "table"
        and not before.article
        and not before.prev.isa("on")
        and not after.isa("number", "suit", "noun")
        and (number.number or 0) < 10
    ):
        return True
    if (
        before.word == "("
        and before.prev.isa("relation")
        and (after.word == ")" or after.next.word == ")")
    ):
        return True  # an age
    return before.isa("occasion") or (after.word in ("at", "in") and after.next.isa("occasion"))


def _is_a_range(number: Mention) -> bool:
    """Whether this is part of "rounds 1-3" or "games 1 and 2"."""
    before = number.prev
    joins = ("dash", "to", "and", "slash", "comma")
    if before.isa(*joins) and before.prev.counts("period") and before.prev.isa("quantifier"):
        number.unit = before.prev.unit
    elif (
        before.isa("period")
        and before.word.endswith("s")
        and number.number == 1
        and number.next.isa(*joins)
        and number.next.next.number in (2, 3, 4, 5)
    ):
        number.unit = before.kinds
    return bool(number.unit)


def _is_a_quantifier(number: Mention) -> bool:
    """Whether this is the "three" of "all three" or "us three", which adds no new fact."""
    before, after = number.prev, number.next
    partitive = (
        after.isa("of")
        and not after.next.isa("suit", "unknown", "name")
        and not number.article
        and not before.isa("suit")
    )
    if not number.isa("plural") and (
        partitive or after.isa("in-a-row") or (before.article == "the" and before.isa("all"))
    ):
        return True
    if (
        (before.isa("all") or after.isa("together"))
        and number.article == "the"
        or (before.word == "all" and before.prev.isa("verb"))
    ):
        return True
    if (
        number.isa("plural")
        or after.isa("plural", "suit", "number")
        or after.next.isa("plural")
        or (number.number or 0) > MOST_REPEATS
    ):
        return False
    if (
        (number.word.isalpha() or after.word == "were")
        and after.isa("be")
        and not before.isa("verb", "suit", "on", "person", "number", "and")
        and not number.article
    ):
        return True
    if before.word in ("us", "other") or (
        after.word == "of" and after.next.isa("it", "this", "pronoun")
    ):
        return True
    return before.word == "all" and (
        number.word.isalpha() or after.isa("verb", "be", "filler", "of")
    )


def _is_pronoun(one: Mention) -> bool:
    """Whether "one" stands for a thing, as in "the last one", and is not the number."""
    before, after = one.prev, one.next
    listed = after.isa("number") or (
        after.isa("and", "comma")
        and after.next.isa("number")
        and not after.next.article
        and not before.isa("last", "other")
    )
    listed |= (
        (before.isa("number") or before.isa("and", "comma") and before.prev.isa("number"))
        and not after.isa("with", "be", "have", "of")
        and not one.article
    )
    if (
        before.isa("suit")
        and before.article == "a"
        and before.prev.isa("be")
        and before.prev.prev.isa("it")
    ):
        return True
    if (
        before.isa("suit", "minus")
        or (listed and not before.article)
        or (after.isa("of") and after.next.isa("suit"))
        or after.isa("suit")
    ):
        return False
    if (
        after.isa("left") or after.isa("in") and after.next.isa("hand", "possessive")
    ) and not one.article:
        return False
    if one.article == "a":
        return bool(before.article) and not before.isa("number") or before.isa("piece")
    valued = before.isa(
        "verb", "person", "on", "with", "be", "just", "colon", "to", "in"
    ) and not after.isa("of", "with", "verb", "score")
    return bool(one.article or one.owner) or not valued


def _give_suits(mentions: list[Mention]) -> list[Mention]:
    """Read each run of numbers and suits as "red 4 5" or as "4 and 5 of Cheese"."""
    run: list[Mention] = []
    for mention in [*mentions, Mention()]:
        if mention.isa("suit") or (mention.isa("number") and not mention.unit):
            if run and run[-1].isa("suit") and mention.isa("suit") and not mention.prev.isa("suit"):
                _share_suits(run)
                run = []
            run.append(mention)
        elif not (run and _continues(mention)):
            _share_suits(run)
            run = []
    return [
        each
        for each in mentions
        if not (
            (each.isa("suit") and each.used)
            or (each.isa("of") and each.next.isa("suit") and each.next.used)
        )
    ]


def _continues(mention: Mention) -> bool:
    if mention.isa("and") and mention.next.article == "the" and mention.prev.isa("comma"):
        return False
    if mention.isa("of", "all", "in", "both", "be") or mention.word == "(":
        return mention.next.isa("suit", "all", "of", "in", "both") and not mention.prev.isa("suit")
    return mention.isa("comma", "and", "dash", "slash", "colon") or mention.word in (">", "then")


def _share_suits(run: list[Mention]) -> None:
    if not run:
        return
    postfix = run[0].isa("number") and (run[-1].isa("suit") or _is_of(run))
    suit = None
    for mention in reversed(run) if postfix else run:
        if mention.isa("suit"):
            suit = mention
        elif suit and not (postfix and _is_count(mention)):
            beside = mention.next is suit or mention.prev is suit
            if postfix and not beside and suit.prev.isa("number") and mention is not suit.prev:
                if sum(each.isa("suit") for each in run[:40]) > 1:
                    continue
            mention.suit, suit.used = suit.value, True
            mention.kinds |= {"suited", "term"}
            if mention.prev is suit:
                mention.article, mention.owner = suit.article, suit.owner


def _is_of(run: list[Mention]) -> bool:
    suit = next((mention for mention in run if mention.isa("suit")), None)
    return suit is not None and suit.prev.isa("of")


def _fill_ranges(mentions: list[Mention]) -> list[Mention]:
    """Spell out "blue 5 to 8"."""
    filled = []
    for mention in mentions:
        low, high = mention.prev, mention.next
        span = (high.number or 0) - (low.number or 0)
        ranged = (
            mention.isa("to", "through")
            and low.suit
            and high.isa("number")
            and high.suit in ("", low.suit)
        )
        if (
            ranged
            and 1 < span <= MOST_REPEATS
            and not (
                high.article
                or high.owner
                or high.unit
                or high.next.isa("number", "comma", "dash")
                and high.next.next.isa("number")
            )
            and low.prev.word[:3] != "add"
        ):
            high.suit, high.kinds = low.suit, low.kinds
            filled += [
                replace(low, number=(low.number or 0) + step, article="") for step in range(1, span)
            ]
        else:
            filled.append(mention)
    return filled


def _is_count(number: Mention) -> bool:
    counted = (
        number.next.next if number.next.isa("times", "more", "other", "unknown") else number.next
    )
    spelt_then_written = (
        number.word.isalpha()
        and counted.isa("number")
        and not counted.word.isalpha()
        and (not counted.unit or counted.next.isa("dash"))
        and not number.prev.isa("number")
        and not number.isa("term")
    )
    return (
        number.isa("number")
        and not number.isa("plural", "suited")
        and 0 < (number.number or 0) <= MOST_REPEATS
        and (
            counted.isa("plural")
            or spelt_then_written
            or (number.next.isa("times") and counted.isa("number"))
        )
    )


def _repeat(mentions: list[Mention]) -> list[Mention]:
    spelt: list[Mention] = []
    count = None
    for mention in mentions:
        if count is None and _is_count(mention):
            count = mention
        elif count is None:
            spelt.append(mention)
        elif mention.isa("number"):
            mention.kinds = mention.kinds - {"plural"} | {"repeated"}
            mention.article, mention.owner = count.article, count.owner
            spelt += [replace(mention) for _ in range(count.number or 0)]
            count = None
    return spelt


def how_many(verb: Mention) -> int | None:
    """The number of cards that a verb takes: "discard all three", "draw a card", "draw none"."""
    if verb.negated:
        return 0
    for mention in verb.after(5):
        if (
            mention.isa("number", "quantifier")
            and not mention.suit
            and (not mention.unit or mention.counts("card"))
        ):
            mention.used = True
            return mention.number
        if mention.isa("one") or (mention.isa("card") and mention.word == "card"):
            return 1
        if mention.isa("verb", "from", "on", "to", "piece"):
            break
    return None
