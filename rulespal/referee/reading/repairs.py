"""Mends a line's tokens: stray marks, words split by dictation, lost apostrophes and typos."""

from collections.abc import Iterable, Iterator, Sequence

from rulespal.referee.reading.number_words import NUMBER_WORDS
from rulespal.referee.reading.spelling import misheard, near_term, repair
from rulespal.referee.reading.tokens import MARKS, Token
from rulespal.referee.reading.vocabulary import Vocabulary

_FIRST_FACE = "\U0001f600"
_MOST_FRAGMENTS = 3  # how many words dictation makes of one
_AFTER_A_NAME = frozenset(
    ["'s", ":", "has", "had", "have", "got", "is", "was", "and", "says", "on", "also", "just"]
)


def mended(tokens: Iterable[Token], vocabulary: Vocabulary) -> list[Token]:
    meaningful = list(_meaningful(tokens, vocabulary))
    whole = list(_with_apostrophes(_rejoined(meaningful, vocabulary), vocabulary))
    gap = Token("", "")
    for before, token, after in zip([gap, *whole], whole, [*whole[1:], gap], strict=False):
        if token.number is None and token.word not in vocabulary.words:
            token.word = _respelt(before, token, after, vocabulary)
    return whole


def _meaningful(tokens: Iterable[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Leave out strange marks. An emoji that names nothing makes a pause, as a comma does."""
    paused = True
    for token in tokens:
        if token.word[-1].isalnum() or token.word in MARKS or token.word in vocabulary.words:
            paused = token.word in MARKS
            yield token
        elif not paused and token.word >= _FIRST_FACE:
            paused = True
            yield Token(",", ",")


def _rejoined(tokens: Sequence[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Put back together the coined words that dictation has broken up."""
    start = 0
    while start < len(tokens):
        length, token = _first_word(tokens[start : start + _MOST_FRAGMENTS], vocabulary)
        yield token
        start += length


def _first_word(tokens: Sequence[Token], vocabulary: Vocabulary) -> tuple[int, Token]:
    """How many of these tokens make the first word, and that word."""
    if vocabulary.long_terms:
        for length in range(1, len(tokens) + 1):
            if term := _coined_word([each.word for each in tokens[:length]], vocabulary):
                return length, Token(term, term)
    return 1, tokens[0]


def _coined_word(fragments: Sequence[str], vocabulary: Vocabulary) -> str | None:
    last, whole = fragments[-1], "".join(fragments)
    if vocabulary.kinds_of(last) or last in NUMBER_WORDS:
        return None
    if not whole.isalpha() or not vocabulary.terms.isdisjoint(fragments):
        return None
    return misheard(whole, vocabulary)


def _with_apostrophes(tokens: Iterable[Token], vocabulary: Vocabulary) -> Iterator[Token]:
    """Give "nephews hand" its apostrophe."""
    for token in tokens:
        stem = token.word.removesuffix("s")
        if token.word not in vocabulary.words and vocabulary.kinds_of(stem) & {
            "relation",
            "someone",
        }:
            yield from (Token(token.text[:-1], stem), Token("", "'s"))
        else:
            yield token


def _respelt(before: Token, token: Token, after: Token, vocabulary: Vocabulary) -> str:
    """The word that was meant. One with a capital in mid-line can only become a game's word."""
    if _stands_as_a_card(before, after, vocabulary) and (term := near_term(token.word, vocabulary)):
        return term
    if token.text.istitle() and after.word in ("has", "had", "says"):
        return token.word
    placed_as_name = token.text.istitle() or _could_follow_a_name(after, vocabulary)
    maybe_name = placed_as_name and not _is_a_listed_term(before, token, after, vocabulary)
    repaired = repair(token.word, vocabulary, maybe_name=maybe_name)
    in_a_list = before.word == "," and after.number is not None
    if (in_a_list or (token.text.istitle() and before.word)) and repaired not in vocabulary.terms:
        return token.word
    return repaired


def _stands_as_a_card(before: Token, after: Token, vocabulary: Vocabulary) -> bool:
    """Where autocorrect may have made another word of a card: "laid a poker on it"."""
    led_in = vocabulary.kinds_of(before.word) & {"then", "play", "a"}
    return bool(led_in) and after.word in ("on", "onto", "card")


def _could_follow_a_name(token: Token, vocabulary: Vocabulary) -> bool:
    if token.number is not None or token.word in NUMBER_WORDS:
        return True
    return token.word in _AFTER_A_NAME or "verb" in vocabulary.kinds_of(token.word)


def _is_a_listed_term(before: Token, token: Token, after: Token, vocabulary: Vocabulary) -> bool:
    """A game's word, misspelt between two numbers: "2 grean 6"."""
    if before.number is None or after.number is None or not token.text.islower():
        return False
    return repair(token.word, vocabulary, maybe_name=False) in vocabulary.terms
