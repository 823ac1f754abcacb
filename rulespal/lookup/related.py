"""What belongs beside a rule: errata that amend it, exceptions to it, and rules that it names."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from rulespal.lookup.book import Book
from rulespal.lookup.quotes import Quote, whole
from rulespal.lookup.shortlist import Index
from rulespal.lookup.wording import overlap
from rulespal.lookup.words import terms

SAME_MATTER = 0.3  # the share of terms that puts two sentences on one matter
# How likely an amendment must be, beside the rule's own chance, to bear on the question too.
RELEVANCE = {"errata": 0.02, "faq": 0.15}

_RULE_NUMBER = re.compile(r"\b\d+(?:\.\d+)+[a-z]?\b")
_ASKS_BY_NUMBER = re.compile(
    rf"(?:what(?:'s|s| is| does) )?(?:rule )?({_RULE_NUMBER.pattern})(?: say)?\W*", re.IGNORECASE
)
_SEE = re.compile(r"(?:\bsee|\brefer to|\bсм\.)(?: also)?\W+([^.;()\n]{3,60})", re.IGNORECASE)
_EXCEPTION = re.compile(r"\b(?:except|exceptions?|unless|however|instead|overrides?)\b", re.I)


def amended(index: Index, quotes: Sequence[Quote]) -> tuple[Quote, Quote] | None:
    """An erratum or FAQ entry and the rule that it amends, where the best quote is one of them."""
    first = quotes[0]
    for other in quotes[1:]:
        for amendment, rule in ((other, first), (first, other)):
            least = RELEVANCE.get(_kind(index.book, amendment))
            if least is None or _kind(index.book, rule) not in ("rules", "expansion"):
                continue
            if amendment.chance >= least * rule.chance and _amends(index, amendment, rule):
                return amendment, rule
    return None


def by_number(book: Book, question: str, without: Collection[str]) -> Quote | None:
    """The rule that a question asks for by its number alone."""
    asked = _ASKS_BY_NUMBER.fullmatch(question)
    entry = book.named.get(asked[1].lower()) if asked else None
    return None if entry is None or entry in book.numbers_in(without) else whole(book, entry)


def exceptions_first(quotes: Sequence[Quote]) -> list[Quote]:
    return sorted(quotes, key=lambda quote: not _EXCEPTION.search(quote.marked))


def referred_to(book: Book, quote: Quote, without: Collection[str]) -> Iterator[Quote]:
    """The rules that a quote names, by their number or as "see" and a section's title."""
    numbers = _RULE_NUMBER.findall(quote.text)
    titles = [" ".join(terms(found)) for found in _SEE.findall(quote.text)]
    named = [book.named.get(number) for number in numbers]
    for title in titles:
        parts = title.split()
        starts = (" ".join(parts[:length]) for length in range(len(parts), 0, -1))
        named.append(next((book.named[start] for start in starts if start in book.named), None))
    left_out = set(book.numbers_in(without))
    for entry in dict.fromkeys(named):
        if entry is not None and entry != quote.entry and entry not in left_out:
            yield whole(book, entry)


def _kind(book: Book, quote: Quote) -> str:
    place = book.entries[quote.entry].place
    return place.document.kind if place else ""


def _amends(index: Index, amendment: Quote, rule: Quote) -> bool:
    book = index.book
    place = book.entries[rule.entry].place
    if place and place.passage.number in _RULE_NUMBER.findall(amendment.text):
        return True
    if index.meanings and index.meanings.model.is_default:
        vectors = index.meanings.entries[[amendment.entry, rule.entry]]
        if np.dot(*vectors) >= 0.6:
            return True
    changed = {term: book.rarity(term) for term in terms(amendment.marked)}
    return overlap(book, changed, frozenset(terms(rule.marked))) >= SAME_MATTER
