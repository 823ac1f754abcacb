"""Answer a message from the rulebook, in the book's own words."""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rulespal.chat.reply import Reply
from rulespal.lookup import Finding, Lookup, turns
from rulespal.rulebook import Rulebook

_NO_CLEAR_RULE = "I can't find a rule that clearly answers that."
_AMENDMENTS = {"errata": "The errata amend this rule", "faq": "The FAQ speaks to this rule"}
_ASKS_FOR_A_RESULT = re.compile(
    r"\bwho(?:'s|’s|s| is| was)? (?:wins|won|winner|right)\b|\bhow many points (?:do|does|did|is)\b"
    r"|\b(?:points|scores?)\s*\?|\bwhat(?:'s|’s|s| is| are| do| did)\b[\w ]{0,20}\bscores?\b"
    r"|\b(?:settle|score) (?:this|it|that)\b",
    re.IGNORECASE,
)


def answer(
    lookup: Lookup,
    rulebook: Rulebook,
    message: str,
    *,
    earlier: Sequence[str] = (),
    without: Collection[str] = (),
    refereed: bool = False,
) -> Reply:
    """`earlier` is the table's messages, oldest first; `without`, the documents it leaves out."""
    if other := lookup.other_game(rulebook, message):
        text = f"That sounds like {other}, and this is {rulebook.title}. Ask in {other}'s own chat."
        return Reply(kind="unsure", text=text)
    findings = {}
    for question in turns.questions(message):
        findings[question] = _find(lookup, rulebook, question, earlier, without)
        earlier = ()
    if len(findings) > 1 and any(
        each.standing in ("answered", "silent") for each in findings.values()
    ):
        reply = _several(findings)
    elif len(findings) > 1:
        reply = _one(lookup.find(rulebook, message, without=without), rulebook)
    else:
        reply = _one(findings[message], rulebook)
    if not refereed and _is_dispute(message):
        reply = _unscored(reply, rulebook)
    return replace(reply, notice=_notice(lookup, rulebook))


def _find(
    lookup: Lookup,
    rulebook: Rulebook,
    question: str,
    earlier: Sequence[str],
    without: Collection[str],
) -> Finding:
    leaning = turns.leaning(question) if earlier else "alone"
    if leaning == "leans":
        return lookup.find(rulebook, question, turns.context(earlier), without)
    alone = lookup.find(rulebook, question, without=without)
    if leaning == "alone" or alone.standing in ("answered", "silent"):
        return alone
    return lookup.find(rulebook, question, turns.context(earlier), without)


def _one(finding: Finding, rulebook: Rulebook) -> Reply:
    citations = finding.citations
    if finding.standing == "answered":
        answered = 2 if finding.amended_by else 1
        text = _said(finding) if finding.amended_by else citations[0].quote
        return Reply(kind="answer", text=text, citations=citations, answered=answered)
    if finding.standing == "unrelated":
        text = (
            f"I can't find anything about that in the rules of {rulebook.title}, which are all "
            "that I know here. If it is about this game, try other words."
        )
    elif finding.standing == "silent":
        text = finding.silence
    else:
        closest = "These come" if len(citations) > 1 else "This one comes"
        text = f"{_NO_CLEAR_RULE} {closest} closest." if citations else _NO_CLEAR_RULE
        if 0 < len(finding.unmentioned) <= 3:
            missing = " or ".join(f"“{word}”" for word in finding.unmentioned)
            text = f"The rules of {rulebook.title} never mention {missing}. {text}"
    return Reply(kind="unsure", text=text, citations=citations)


def _several(findings: dict[str, Finding]) -> Reply:
    """A line for each question. The answers are cited first, then what stands beside them."""
    answered = [each for each in findings.values() if each.standing == "answered"]
    answers = {
        citation.anchor: citation
        for each in answered
        for citation in each.citations[: 2 if each.amended_by else 1]
    }
    beside = {
        citation.anchor: citation
        for each in findings.values()
        for citation in each.citations[:2]
        if citation.anchor not in answers
    }
    first = next(iter(findings.values()))
    return Reply(
        kind="answer" if first.standing == "answered" else "unsure",
        text="\n".join(f"“{question}” {_said(each)}" for question, each in findings.items()),
        citations=(*answers.values(), *beside.values()),
        answered=len(answers) if first.standing == "answered" else 0,
    )


def _said(finding: Finding) -> str:
    if finding.standing != "answered":
        return finding.silence or _NO_CLEAR_RULE
    first = finding.citations[0]
    deciding = first.marked or first.quote
    return f"{_AMENDMENTS[finding.amended_by]}: {deciding}" if finding.amended_by else deciding


def _is_dispute(message: str) -> bool:
    """Whether the message tells what happened, with figures, and asks for the result."""
    figures = len(re.findall(r"\b\d+\b", message))
    return figures >= 2 and bool(_ASKS_FOR_A_RESULT.search(message))


def _unscored(reply: Reply, rulebook: Rulebook) -> Reply:
    text = f"I have no referee for {rulebook.title}, so I can't score this or say who is right."
    if reply.kind == "answer":
        return replace(reply, text=f"{text} This is the rule that applies.")
    return replace(reply, text=f"{text} These rules come closest." if reply.citations else text)


def _notice(lookup: Lookup, rulebook: Rulebook) -> str:
    if lookup.index_of(rulebook).meanings:
        return ""
    if lookup.mode == "semantic":
        return "This rulebook isn't in English, so I match by keywords: ask in its own language."
    why = "isn't available" if lookup.problem else "isn't ready yet"
    return (
        f"Answering by keywords only, since the language model {why}. The book's words work best."
    )
