"""Look one question up in one book."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from rulespal.lookup import related
from rulespal.lookup.book import Book
from rulespal.lookup.learned import footing, rankers
from rulespal.lookup.query import Query
from rulespal.lookup.quotes import Quote, whole
from rulespal.lookup.ranking import Ranking, chances, rank
from rulespal.lookup.shortlist import Index, shortlist
from rulespal.lookup.taught import SAME_QUESTION, nearest_lesson
from rulespal.rulebook import Citation

CLOSEST = 3
WORTH_A_LOOK = 0.01  # the least chance of a rule shown beside an answer
SILENT_FROM = 0.5  # the confidence from which the book is said to be silent

Standing = Literal["answered", "silent", "unsure", "unrelated"]


@dataclass(frozen=True)
class Finding:
    standing: Standing
    citations: tuple[Citation, ...] = ()
    silence: str = ""  # where it is `silent`: the open point, or the topic that is not covered
    amended_by: str = ""  # "errata" or "faq", where the first citation amends the second


def find(index: Index, query: Query, without: Collection[str] = ()) -> Finding:
    book, ranker = index.book, rankers()[footing(index.basis, index.book.is_noted)]
    listed = shortlist(index, query, without) if query.stems else None
    ranking = rank(book, query, listed, chances(listed, ranker.signs)) if listed else None
    quotes = ranking.quotes if ranking else []
    lesson = nearest_lesson(index, query, without) if query.stems else None
    if lesson:
        own = [quote for quote in quotes if quote.entry == lesson.entry]
        taught = own[0] if own else whole(book, lesson.entry)
        rest = [quote for quote in quotes if quote.entry != lesson.entry]
        if lesson.likeness >= SAME_QUESTION:
            return _settled(index, [taught, *rest], without, by_owner=True)
        quotes = quotes if taught in quotes[:CLOSEST] else [*rest[:1], taught, *rest[1:]]
    if ranking is None or (not lesson and _is_unrelated(index, ranking)):
        return Finding(
            "unsure" if quotes else "unrelated", _cite(book, quotes[:1] if lesson else [])
        )
    needed = ranker.sure_from
    if book.entries[quotes[0].entry].is_silence:
        needed = SILENT_FROM
    if ranking.confidence(ranker) >= needed:
        return _settled(index, quotes, without, by_owner=False)
    pair = related.amended(index, quotes) or ()
    return Finding("unsure", _cite(book, [*pair, *quotes])[:CLOSEST])


def _settled(
    index: Index, quotes: list[Quote], without: Collection[str], by_owner: bool
) -> Finding:
    book, entry = index.book, index.book.entries[quotes[0].entry]
    if entry.is_silence:
        silence = entry.text if entry.place else f"The rulebook doesn't say {entry.text}."
        return Finding("silent", _cite(book, quotes)[:CLOSEST], silence)
    pair = None if by_owner else related.amended(index, quotes)
    answers = list(pair or quotes[:1])
    others = [quote for quote in quotes if quote not in answers and quote.chance >= WORTH_A_LOOK]
    beside = related.exceptions_first(others[: CLOSEST - 1])
    named = list(related.referred_to(book, answers[0], without))[:2]
    amending = book.entries[pair[0].entry].place if pair else None
    citations = _cite(book, [*answers, *beside, *named])
    return Finding("answered", citations, amended_by=amending.document.kind if amending else "")


def _is_unrelated(index: Index, ranking: Ranking) -> bool:
    """Whether the question has next to nothing to do with this book, or with games at all."""
    if index.basis != "default_model":
        return False
    grounds = ranking.grounds
    return grounds["closest"] < 0.2 and grounds["unknown_words"] > 0.5


def _cite(book: Book, quotes: Iterable[Quote]) -> tuple[Citation, ...]:
    """A citation for each quote that is in the book and not part of an earlier one."""
    citations: list[Citation] = []
    for quote in quotes:
        citation = quote.cite(book)
        if citation and not any(_repeats(citation, other, quote) for other in citations):
            citations.append(citation)
    return tuple(citations)


def _repeats(citation: Citation, other: Citation, quote: Quote) -> bool:
    return citation.quote in other.quote or (not quote.marked and citation.anchor == other.anchor)
