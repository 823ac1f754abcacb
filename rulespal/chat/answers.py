"""Answer a question from the rulebook."""

from collections.abc import Collection, Sequence

from rulespal.chat.reply import Reply
from rulespal.lookup import Lookup
from rulespal.rulebook import Rulebook


def answer(
    lookup: Lookup,
    rulebook: Rulebook,
    message: str,
    *,
    earlier: Sequence[str] = (),
    without: Collection[str] = (),
    refereed: bool = False,
) -> Reply:
    found = [each for each in lookup.rank(rulebook, message) if each[0].document.id not in without]
    citations = tuple(rulebook.cite(place) for place, _ in found[:3])
    notice = "Answering by keywords only." if lookup.mode == "keyword" else ""
    if found and found[0][1] > 0.5:
        text = citations[0].quote
        return Reply(kind="answer", text=text, citations=citations, answered=1, notice=notice)
    text = "I can't find a rule that clearly answers that. These come closest."
    return Reply(kind="unsure", text=text, citations=citations, notice=notice)
