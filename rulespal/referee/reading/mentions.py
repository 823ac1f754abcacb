"""Turns a line into mentions, and folds its small words into the things that they qualify."""

from collections.abc import Iterator, Sequence

from rulespal.referee.reading.number_words import join_number_words, number_mention
from rulespal.referee.reading.repairs import mended
from rulespal.referee.reading.story import NOTHING, Mention, Span, link
from rulespal.referee.reading.tokens import MARKS, Token, tokens
from rulespal.referee.reading.vocabulary import Sense, Vocabulary

_LEADS_TO_A_THING = ("verb", "be", "on", "with", "of", "a", "the", "my")
_LISTS_THINGS = ("number", "term", "then", "and", "colon", "comma")
_FOLLOWS_A_THING = ("on", "number", "term", "then", "times", "top")
_ILLUSTRATION_REACH = 4  # how far an emoji can stand from the word that it illustrates
_TITLES = ("mr", "mrs", "ms", "mx", "dr")
_FOLLOWS_THIS = ("noun", "number", "unknown", "nth", "last", "term", "other")
_SELECTS = ("nth", "last", "other", "more", "top", "whole", "same", "just")
_DESCRIBES = ("unknown", "filler", "size", "adjective", "allowed")


def line_mentions(line: str, vocabulary: Vocabulary) -> list[Mention]:
    """The line's phrases, numbers and marks. Any other word is of the kind "unknown"."""
    mentions = link(list(_phrases(mended(tokens(line, vocabulary), vocabulary), vocabulary)))
    for mention in mentions:
        if _equates(mention):
            mention.kinds = frozenset(["be"])
    plain = _without_decoration(_without_legends(_with_titles_joined(mentions)))
    return join_number_words(list(plain))


def _with_titles_joined(mentions: list[Mention]) -> list[Mention]:
    """Make one name of "Dr Green", whatever the surname means in the game."""
    joined: list[Mention] = []
    for surname in mentions:
        title = surname.prev.prev if surname.prev.word == "." else surname.prev
        if title.word in _TITLES and surname.text.istitle() and not surname.isa("me"):
            del joined[title.index - surname.index :]
            text = f"{title.text} {surname.text}"
            joined.append(Mention(frozenset(["unknown", "titled"]), text, text.lower()))
        else:
            joined.append(surname)
    return link(joined)


def _phrases(found: Sequence[Token], vocabulary: Vocabulary) -> Iterator[Mention]:
    words = [token.word for token in found]
    start = 0
    while start < len(found):
        length, sense = vocabulary.match(words, start)
        if not found[start].text.istitle():
            sense = sense or vocabulary.inflected(words[start])
        yield _known(found[start : start + length], sense) if sense else _unlisted(found[start])
        start += length


def _known(phrase: Sequence[Token], sense: Sense) -> Mention:
    text = " ".join(each.text for each in phrase).strip()
    word = " ".join(each.word for each in phrase)
    if "number" in sense.kinds:  # a card with a name, such as a jack
        return Mention(sense.kinds - {"noun"}, text, word, number=int(sense.value))
    return Mention(sense.kinds, text, word, sense.value)


def _unlisted(token: Token) -> Mention:
    kind = MARKS.get(token.word, "unknown")
    return number_mention(token) or Mention(frozenset([kind]), token.text, token.word)


def _equates(mark: Mention) -> bool:
    """The sign in "Ida = 4", but not in "my hand = how many?"."""
    value = mark.next
    asks = value.isa("allowed", "what", "how-many")
    return mark.word == "=" and value.word[:1].isalnum() and not asks


def _without_decoration(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Drop a game's emoji that stands apart, or only illustrates a word beside it."""
    words: list[Mention] = []
    for mention in mentions:
        if not _is_emoji(mention):
            words.append(mention)
            yield mention
        elif _stands_as_a_word(mention):
            nearby = [*words[-_ILLUSTRATION_REACH:], *_caption(mention)]
            if not _illustrates(mention, nearby):
                yield mention


def _caption(emoji: Mention) -> list[Mention]:
    """The word straight after an emoji: "🃏 joker"."""
    return [emoji.next] if emoji.next.word[:1].isalpha() else []


def _without_legends(mentions: list[Mention]) -> list[Mention]:
    """Drop a key such as "🃏 = joker", which tells of no card."""
    legends: set[Mention] = set()
    for emoji in mentions:
        sign, word = emoji.next, emoji.next.next
        if sign.word in ("=", "means") and _is_emoji(emoji) and _illustrates(emoji, [word]):
            legends |= {emoji, sign, word}
    return link([each for each in mentions if each not in legends])


def _is_emoji(mention: Mention) -> bool:
    return mention.isa("term") and not mention.word[0].isalnum()


def _stands_as_a_word(emoji: Mention) -> bool:
    """Placed as a thing would be, as in "I played 🃏", and not as in "game over 🃏"."""
    before = emoji.prev
    if before.word == "over" and before.prev.isa("period"):
        return False
    if before.isa("comma") and not emoji.next and not before.prev.isa("term", "number"):
        return False
    return before.isa(*_LEADS_TO_A_THING, *_LISTS_THINGS) or emoji.next.isa(*_FOLLOWS_A_THING)


def _illustrates(emoji: Mention, words: Sequence[Mention]) -> bool:
    """As in "a joker 🃏"."""
    meanings = emoji.kinds - {"noun", "term"}
    return any(word.value == emoji.value and word.isa(*meanings) for word in words)


def fold_credits(mentions: list[Mention]) -> list[Mention]:
    """Make the name in "green 2 (Ida)", or in a list such as "2 Ida, 6 Omar", the card's owner."""
    first = Span(link(mentions)).first("person")
    cards_first = first.prev.isa("number", "piece") and first.next.isa("comma")
    folded: list[Mention] = []
    for mention in mentions:
        folded.append(mention)
        if _is_a_bracketed_credit(folded[-4:]):
            folded[-4].owner = folded[-2].value
            del folded[-3:]
        elif cards_first and _is_a_listed_credit(folded[-2:]):
            folded[-2].owner = mention.value
            del folded[-1]
    return folded


def _is_a_bracketed_credit(words: Sequence[Mention]) -> bool:
    match words:
        case [card, Mention(word="("), person, Mention(word=")")]:
            return card.isa("number", "piece") and person.isa("person")
    return False


def _is_a_listed_credit(words: Sequence[Mention]) -> bool:
    match words:
        case [card, person] if card.isa("number", "piece") and person.isa("person"):
            return not person.next or person.next.isa("comma", "stop", "break")
    return False


def fold_articles(mentions: list[Mention]) -> list[Mention]:
    """Drop "a", "the" and "my", leaving their meaning on the thing that they introduce."""
    folded: list[Mention] = []
    article = owner = ""
    for mention, following in zip(mentions, [*mentions[1:], NOTHING], strict=False):
        if found := _article(mention, following):
            article = found
            if not mention.isa("more", "few"):  # "another" and "some" say more than "a"
                continue
        elif mention.isa("possessive"):
            owner = "" if mention.word in ("mine", "hers", "theirs") else mention.value
        else:
            mention.article, mention.owner = article, owner
            if not _is_an_adjective(mention):
                article = owner = ""
        folded.append(mention)
    return folded


def _article(word: Mention, following: Mention) -> str | None:
    if word.isa("a"):
        return "a"
    if word.isa("the"):
        return "the"
    return "this" if word.isa("this") and following.isa(*_FOLLOWS_THIS) else None


def _is_an_adjective(word: Mention) -> bool:
    """What an article or an owner reaches past: "my last grubby card"."""
    return word.isa(*_SELECTS, *_DESCRIBES) and not word.isa("noun") and word.word[-1:].isalnum()
