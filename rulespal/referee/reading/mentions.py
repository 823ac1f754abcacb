"""Turns a line's tokens into mentions: the vocabulary's phrases, numbers, marks and names."""

from collections.abc import Iterable, Iterator

from rulespal.referee.reading.numbers import NUMBER_WORDS, join_number_words, number_mention
from rulespal.referee.reading.spelling import misheard, repair
from rulespal.referee.reading.story import Mention, link
from rulespal.referee.reading.tokens import Token, tokens
from rulespal.referee.reading.vocabulary import Vocabulary

_MARKS = {
    ".": "stop",
    "!": "stop",
    "?": "query",
    ",": "comma",
    ";": "break",
    "|": "break",
    "(": "break",
    ")": "break",
    ":": "colon",
    "-": "dash",
    "/": "slash",
    "'s": "'s",
}
_FIRST_FACE = "\U0001f5ff"
_AFTER_A_NAME = frozenset(
    ["'s", ":", "has", "had", "have", "got", "is", "was", "and", "says", "on"]
)


def line_mentions(line: str, vocabulary: Vocabulary) -> list[Mention]:
    found = list(_meaningful(tokens(line, vocabulary), vocabulary))
    found = list(_possessives(_rejoin(found, vocabulary), vocabulary))
    _repair(found, vocabulary)
    return join_number_words(list(_without_decoration(_phrases(found, vocabulary))))


def _meaningful(found: Iterable[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Leave out strange marks. An emoji that names nothing makes a pause, as a comma does."""
    paused = True
    for token in found:
        if token.word[-1].isalnum() or token.word in _MARKS or token.word in vocabulary.words:
            paused = token.word in _MARKS
            yield token
        elif not paused and token.word > _FIRST_FACE:
            paused = True
            yield Token(",", ",")


def _without_decoration(mentions: Iterable[Mention]) -> Iterator[Mention]:
    """Drop an emoji that stands apart, or only illustrates a word just before it."""
    words: list[Mention] = []
    for mention in link(list(mentions)):
        if (
            mention.word == "="
            and mention.next.word[:1].isalnum()
            and not mention.next.isa("allowed", "what", "how-many")
        ):
            mention.kinds = frozenset(["be"])
        drawn = mention.isa("term") and not mention.word[0].isalnum()
        placed = mention.prev.isa(
            "verb",
            "on",
            "with",
            "number",
            "a",
            "the",
            "my",
            "then",
            "and",
            "colon",
            "term",
            "be",
            "comma",
            "of",
        ) or mention.next.isa("on", "number", "term", "then", "times", "top")
        if drawn and (
            not placed or mention.prev.word == "over" and mention.prev.prev.isa("period")
        ):
            continue
        if not drawn:
            words.append(mention)
        if not (
            drawn
            and any(
                each.value == mention.value and each.kinds & mention.kinds - {"noun", "term"}
                for each in words[-4:]
            )
        ):
            yield mention


def _rejoin(found: list[Token], vocabulary: Vocabulary) -> list[Token]:
    joined: list[Token] = []
    start = 0
    while start < len(found):
        token, length = found[start], 1
        for size in (3, 2, 1) if vocabulary.long_terms else ():
            words = [each.word for each in found[start : start + size]]
            strange = (
                (words[-1],) not in vocabulary.senses
                and words[-1] not in NUMBER_WORDS
                and not any(each in vocabulary.terms for each in words)
            )
            if (
                strange
                and "".join(words).isalpha()
                and (term := misheard("".join(words), vocabulary))
            ):
                token, length = Token(term, term), size
        joined.append(token)
        start += length
    return joined


def _possessives(found: list[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Give "mums dish" its apostrophe."""
    for token in found:
        sense = vocabulary.senses.get((token.word.removesuffix("s"),))
        if token.word not in vocabulary.words and sense and sense.kinds & {"relation", "someone"}:
            yield from (Token(token.text[:-1], token.word[:-1]), Token("", "'s"))
        else:
            yield token


def _repair(found: list[Token], vocabulary: Vocabulary) -> None:
    gap = Token("", "")
    for before, token, following in zip([gap, *found], found, [*found[1:], gap], strict=False):
        if token.number is None and token.word not in vocabulary.words:
            sense = vocabulary.senses.get((following.word,))
            maybe_name = (
                token.text.istitle()
                or following.word in _AFTER_A_NAME
                or following.word in NUMBER_WORDS
                or following.word in ("also", "just")
                or following.number is not None
                or (sense is not None and "verb" in sense.kinds)
            )
            maybe_name &= not (
                before.number is not None
                and following.number is not None
                and token.text.islower()
                and repair(token.word, vocabulary, maybe_name=False) in vocabulary.terms
            )
            repaired = repair(token.word, vocabulary, maybe_name=maybe_name)
            if not (token.text.istitle() and before.word) or repaired in vocabulary.terms:
                token.word = repaired


def _phrases(found: list[Token], vocabulary: Vocabulary) -> Iterator[Mention]:
    words = [token.word for token in found]
    start = 0
    while start < len(found):
        length, sense = vocabulary.match(words, start)
        token = found[start]
        text = " ".join(each.text for each in found[start : start + length]).strip()
        word = " ".join(words[start : start + length])
        if sense and "number" in sense.kinds:  # a card with a name, such as a jack
            yield Mention(sense.kinds - {"noun"}, text, word, number=int(sense.value))
        elif sense:
            yield Mention(sense.kinds, text, word, sense.value)
        else:
            yield number_mention(token) or Mention(
                frozenset([_MARKS.get(word, "unknown")]), text, word
            )
        start += length


def fold_credits(mentions: list[Mention]) -> list[Mention]:
    """Make the name in "red 9 (Kim)", or in a list such as "9 Kim, 4 Bo", the card's owner."""
    first = next((each for each in link(mentions) if each.isa("person")), Mention())
    values_first = first.prev.isa("number", "piece") and first.next.isa("comma")
    folded: list[Mention] = []
    for mention in mentions:
        folded.append(mention)
        if (
            len(folded) > 3
            and (folded[-3].word, mention.word) == ("(", ")")
            and folded[-2].isa("person")
            and folded[-4].isa("number", "piece")
        ):
            folded[-4].owner = folded[-2].value
            del folded[-3:]
        elif (
            len(folded) > 1
            and values_first
            and mention.isa("person")
            and folded[-2].isa("number", "piece")
            and (not mention.next or mention.next.isa("comma", "stop", "break"))
        ):
            folded.pop()
            folded[-1].owner = mention.value
    return folded


def fold_articles(mentions: list[Mention]) -> list[Mention]:
    """Drop "a", "the" and "my", leaving their meaning on the thing that they introduce."""
    folded: list[Mention] = []
    article = owner = ""
    for mention, following in zip(mentions, [*mentions[1:], Mention()], strict=False):
        introduces = following.isa("noun", "number", "unknown", "nth", "last", "term", "other")
        if mention.isa("a", "the") or (mention.isa("this") and introduces):
            article = "a" if mention.isa("a") else "the" if mention.isa("the") else "this"
            if not mention.isa("more", "few"):
                continue
        elif mention.isa("possessive"):
            owner = "" if mention.word in ("mine", "hers", "theirs") else mention.value
        else:
            mention.article, mention.owner = article, owner
            describes = mention.isa("unknown", "nth", "last", "other", "filler", "size", "more")
            describes |= mention.isa("top", "whole", "same", "adjective", "just", "allowed")
            if not describes or mention.isa("noun") or not mention.word[-1:].isalnum():
                article = owner = ""
        folded.append(mention)
    return folded
