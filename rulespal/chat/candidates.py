"""The rules to offer somebody who is pointing out the one that answers a question."""

from collections.abc import Collection, Iterable

from rulespal.library import Library
from rulespal.rulebook import Citation, Place

MOST_OFFERED = 12
MAX_SEARCH = 200


def candidates(
    library: Library,
    slug: str,
    question: str,
    *,
    search: str = "",
    cited: Iterable[Citation] = (),
    without: Collection[str] = (),
) -> list[Place]:
    """What a search finds, or else the rules already `cited` and those nearest the question."""
    book, lookup = library.rulebook(slug), library.lookup
    search = search.strip()[:MAX_SEARCH]
    if not (text := search or question.strip()):
        return []
    by_meaning = lookup.find(book, text, without=without).citations
    anchors = [citation.anchor for citation in (*(() if search else cited), *by_meaning)]
    by_words = [place.passage.anchor for place in lookup.search(book, text)]
    anchors = [*by_words[:1], *anchors, *by_words] if search else [*anchors, *by_words]
    places = (book.by_anchor[each] for each in dict.fromkeys(anchors) if each in book.by_anchor)
    return [place for place in places if place.document.id not in without][:MOST_OFFERED]
