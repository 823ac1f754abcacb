"""Look one question up in one book."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from rulespal.lookup import related
from rulespal.lookup.book import Book, Entry
from rulespal.lookup.learned import footing, rankers
from rulespal.lookup.query import Query
from rulespal.lookup.quotes import Quote, whole
from rulespal.lookup.ranking import Ranking, chances, rank
from rulespal.lookup.shortlist import Index, shortlist
from rulespal.lookup.taught import SAME_QUESTION, nearest_lesson
from rulespal.lookup.words import terms
from rulespal.rulebook import Citation

CLOSEST = 3
SILENT_FROM = 0.5  # the confidence from which the book is said to be silent
FOREIGN = 0.65  # the share of a question in words that the book lacks, for it to seem foreign
# A foreign question is about something else if nothing comes this close; by `Book.is_noted`.
UNRELATED_BELOW = {False: 0.22, True: 0.38}

_EXPLAIN = frozenset(terms("explain mean work rules"))
_ASKS_A_DETAIL = re.compile(r"\b(?:who|when|where|why|which|can|may|must)\b", re.IGNORECASE)

Standing = Literal["answered", "silent", "unsure", "unrelated"]


@dataclass(frozen=True)
class Finding:
    standing: Standing
    citations: tuple[Citation, ...] = ()
    silence: str = ""  # where it is `silent`: the open point, or the topic that is not covered
    amended_by: str = ""  # "errata" or "faq", where the first citation amends the second
    unmentioned: tuple[
        str, ...
    ] = ()  # where it is `unsure`: its main words, if the book lacks them


def find(index: Index, query: Query, without: Collection[str] = ()) -> Finding:
    if not query.stems:
        return Finding("unrelated")
    if numbered := related.by_number(index.book, query.text, without):
        return _settled(index, [numbered], without, None)
    book, ranker = index.book, rankers()[footing(index.basis, index.book.is_noted)]
    listed = shortlist(index, query, without)
    ranking = rank(book, query, listed, chances(listed, ranker.signs)) if listed else None
    quotes = ranking.quotes if ranking else []
    if lesson := nearest_lesson(index, query, without):
        taught = next((q for q in quotes if q.entry == lesson.entry), whole(book, lesson.entry))
        rest = [quote for quote in quotes if quote is not taught]
        if lesson.likeness >= SAME_QUESTION or taught in quotes[:1]:
            return _settled(index, [taught, *rest], without, None)
        quotes = [*rest[:1], taught, *rest[1:]]
    elif ranking is None or _is_unrelated(index, query, ranking):
        return Finding("unrelated")
    pair = related.amended(index, quotes)
    if ranking and pair:
        ranking = ranking.sharing(pair)
    foreign = query.unmentioned if query.unknown_share > FOREIGN else ()
    confidence = ranking.confidence(ranker) if ranking and not foreign else 0
    first = book.entries[quotes[0].entry]
    if confidence >= ranker.sure_from or (not book.is_noted and _asks_for_heading(query, first)):
        return _settled(index, quotes, without, pair)
    if first.is_silence and confidence >= SILENT_FROM:
        return Finding("silent", _cite(book, quotes)[:CLOSEST], _silence(first))
    return Finding("unsure", _cite(book, [*(pair or ()), *quotes])[:CLOSEST], unmentioned=foreign)


def _settled(
    index: Index, quotes: list[Quote], without: Collection[str], pair: tuple[Quote, Quote] | None
) -> Finding:
    """The finding where the first quote is trusted. `pair` is an amendment and its rule."""
    book, entry = index.book, index.book.entries[quotes[0].entry]
    if entry.is_silence:
        return Finding("silent", _cite(book, quotes)[:1], _silence(entry))
    answers = list(pair or quotes[:1])
    others = [q for q in quotes if q not in answers and book.entries[q.entry].place]
    beside = related.exceptions_first(others[: CLOSEST - 1])
    named = list(related.referred_to(book, answers[0], without))[:2]
    amending = book.entries[pair[0].entry].place if pair else None
    citations = _cite(book, [*answers, *beside, *named])
    return Finding("answered", citations, amended_by=amending.document.kind if amending else "")


def _silence(entry: Entry) -> str:
    return entry.text if entry.place else f"The rulebook doesn't say {entry.text}."


def _asks_for_heading(query: Query, entry: Entry) -> bool:
    """Whether the question is just the passage's heading, as "How does trading work?" is."""
    if entry.place is None or _ASKS_A_DETAIL.search(query.text):
        return False
    asked = {term.stem for term in query.terms} - _EXPLAIN
    titles = entry.place.section.title, entry.place.passage.title
    return bool(asked) and any(asked == set(terms(title)) - _EXPLAIN for title in titles)


def _is_unrelated(index: Index, query: Query, ranking: Ranking) -> bool:
    if index.basis != "default_model" or query.unknown_share <= FOREIGN:
        return False
    return ranking.grounds["closest"] < UNRELATED_BELOW[index.book.is_noted]


def _cite(book: Book, quotes: Iterable[Quote]) -> tuple[Citation, ...]:
    """A citation for each quote that is in the book and does not repeat an earlier one."""
    citations: list[Citation] = []
    for quote in quotes:
        citation = quote.cite(book)
        if citation and not any(_repeats(citation, other) for other in citations):
            citations.append(citation)
    return tuple(citations)


def _repeats(citation: Citation, other: Citation) -> bool:
    if citation.anchor == other.anchor:
        return not citation.marked or citation.quote in other.quote
    return citation.document == other.document and citation.quote in other.quote
