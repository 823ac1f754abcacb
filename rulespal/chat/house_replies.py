"""How a house ruling shows in a reply: as the answer, beside one, and always as what it is."""

from collections.abc import Callable

from msgspec.structs import replace

from rulespal.chat import notices
from rulespal.chat.house import DOCUMENT, is_ruling
from rulespal.chat.reply import Reply
from rulespal.lookup import Lookup
from rulespal.lookup.finding import CLOSEST
from rulespal.rulebook import Citation, Rulebook


def weighed(
    lookup: Lookup, book: Rulebook, message: str, reply: Reply, published: Callable[[], Reply]
) -> Reply:
    """Lookup's reply, checked against what it says with no house rulings: that is `published`."""
    if all(document.id != DOCUMENT for document in book.documents):
        return reply
    if reply.kind == "unsure":
        return _filling_silence(lookup, book, message, reply)
    ruling = reply.citations[0]
    if not is_ruling(ruling.anchor) or reply.text != ruling.quote:
        return reply
    rule = published()
    if rule.kind == "answer" and not _is_about(lookup, book, ruling, rule.citations[0]):
        citations = (*rule.citations[: rule.answered], ruling)
        text = f"{rule.text}\n{_stated(ruling)}"
        return replace(rule, text=text, citations=citations, answered=len(citations))
    return replace(reply, text=_stated(ruling))


def labelled(reply: Reply) -> Reply:
    """A looked-up reply that says so if it quotes a house ruling."""
    quoted = reply.citations[: reply.answered] if reply.kind == "answer" else reply.citations
    if not any(is_ruling(citation.anchor) for citation in quoted):
        return reply
    if reply.kind == "answer" and is_ruling(quoted[0].anchor):
        reply = replace(reply, source="house")
    return notices.noting(reply, notices.HOUSE)


def beside(reply: Reply, looked_up: Reply) -> Reply:
    """The referee's reply, with any house ruling that lookup answers the same message with."""
    first = looked_up.citations[0]
    if not is_ruling(first.anchor):
        return reply
    return notices.noting(replace(reply, citations=(*reply.citations, first)), notices.HOUSE_BESIDE)


def _stated(ruling: Citation) -> str:
    """With its question, since a ruling's "Yes" may be a "No" to the question as it is put now."""
    return f"The owner's ruling on “{ruling.title}”: {ruling.quote}"


def _is_about(lookup: Lookup, book: Rulebook, ruling: Citation, rule: Citation) -> bool:
    """Whether the ruling's own question leads to the rule. If not, the two only sound alike."""
    nearest = lookup.find(book, ruling.title, without=[DOCUMENT]).citations[:1]
    return any(citation.anchor == rule.anchor for citation in nearest)


def _filling_silence(lookup: Lookup, book: Rulebook, message: str, reply: Reply) -> Reply:
    """Where the book is known to be silent, the rulings on the same point come first."""
    silence = lookup.find(book, message, without=[DOCUMENT]).silence
    rulings = [
        book.cite(place)
        for place in (book.places() if silence else ())
        if place.document.id == DOCUMENT
        and lookup.find(book, place.section.title, without=[DOCUMENT]).silence == silence
    ]
    if not rulings:
        return reply
    anchors = {ruling.anchor for ruling in rulings}
    others = (citation for citation in reply.citations if citation.anchor not in anchors)
    text = f"{silence} The owner has a house ruling that may settle it."
    return replace(reply, text=text, citations=(*reversed(rulings), *others)[:CLOSEST])
