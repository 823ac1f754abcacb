"""Where the optional LLM may better the keyless reply, and what it is given to do so."""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rulespal.chat import house, notices
from rulespal.chat.reply import Reply
from rulespal.chat.rulings import reply_for
from rulespal.library import Library
from rulespal.llm.allowance import Allowance
from rulespal.llm.answers import Written, write_answer
from rulespal.llm.situations import numbers_in, read_situation
from rulespal.lookup import turns
from rulespal.lookup.words import stems
from rulespal.referee.consult import decide
from rulespal.referee.game import Game
from rulespal.referee.outcome import Outcome, Question
from rulespal.referee.ruling import Verdict
from rulespal.referee.table import Table, Thread
from rulespal.referee.wording import listed
from rulespal.rulebook import Place, Rulebook

MOST_PASSAGES = 8
MOST_BESIDE = 2


def is_stuck(outcome: Outcome) -> bool:
    """Whether our reader made nonsense of a first message, or too little to offer a choice."""
    result = outcome.result
    lost = (
        not result.choices if isinstance(result, Question) else result.verdict is Verdict.IMPOSSIBLE
    )
    return lost and len(outcome.thread.messages) == 1


def may_be_situation(game: Game, message: str, looked_up: Reply) -> bool:
    return looked_up.kind == "unsure" or numbers_in(game, message).total() > 1


def read_and_ruled(
    llm: Allowance, game: Game, book: Rulebook, message: str, table: Table
) -> tuple[Reply, Thread] | None:
    """The referee's ruling on the LLM's reading of a message, if that is enough for one."""
    read = read_situation(llm, game, book.title, message)
    if read is None:
        return None
    outcome = decide(game, read.situation, replace(table, thread=Thread()))
    if isinstance(outcome.result, Question) and not outcome.result.choices:
        return None
    if read.unused:
        unused = listed(f"“{number}”" for number in read.unused)
        outcome = replace(outcome, assumed=(*outcome.assumed, f"The ruling doesn't need {unused}."))
    reply = replace(reply_for(outcome, book), read_by_llm=True, notice=notices.READ_BY_LLM)
    return reply, outcome.thread


def worded(
    llm: Allowance,
    library: Library,
    book: Rulebook,
    message: str,
    looked_up: Reply,
    *,
    earlier: Sequence[str],
    without: Collection[str],
) -> Reply:
    """A generated answer in place of the looked-up reply, or else that reply as it is."""
    context = turns.context(earlier) if turns.leaning(message) != "alone" else ""
    if not _is_plain(message, looked_up):
        return looked_up
    if library.lookup.find(book, message, context, without).standing == "silent":
        return looked_up
    found = [book.by_anchor[citation.anchor] for citation in looked_up.citations]
    found += library.lookup.search(book, f"{context} {message}")
    places = {place.passage.anchor: place for place in found if _is_rule(place, without)}
    written = write_answer(llm, book, list(places.values())[:MOST_PASSAGES], message, context)
    if written is None or _invents_a_number(written, f"{context} {message}"):
        return looked_up
    beside = [each for each in looked_up.citations if each.anchor != written.citation.anchor]
    return Reply(
        kind="answer",
        text=written.text,
        yes_no=written.yes_no,
        citations=(written.citation, *beside[:MOST_BESIDE]),
        answered=1,
        source="generated",
        notice=notices.GENERATED,
    )


def _is_plain(message: str, looked_up: Reply) -> bool:
    """Whether the reply is to one question about the published rules, and has only rules to say.

    A model's words would lose a warning about errata, or score a dispute that has no referee.
    """
    citations = looked_up.citations
    if not citations or any(house.is_ruling(citation.anchor) for citation in citations):
        return False
    if looked_up.kind == "answer":
        return looked_up.text == citations[0].quote
    return len(turns.questions(message)) == 1 and len(re.findall(r"\d+", message)) < 2


def _invents_a_number(written: Written, asked: str) -> bool:
    known = {"1", *stems(f"{asked} {written.citation.quote}")}
    return any(word.isdigit() and word not in known for word in stems(written.text))


def _is_rule(place: Place, without: Collection[str]) -> bool:
    return place.document.id not in (*without, house.DOCUMENT) and not place.passage.open_point
