"""Turns the referee's outcome into a reply, with the rules that it rests on quoted."""

import msgspec

from rulespal.chat.reply import Reply, RulingDetail
from rulespal.referee.outcome import Outcome, Question
from rulespal.rulebook import Citation, Rulebook

MOST_CITATIONS = 4


def reply_for(outcome: Outcome, rulebook: Rulebook) -> Reply:
    result = outcome.result
    situation = msgspec.to_builtins(outcome.situation)
    if isinstance(result, Question):
        so_far = f"\nSo far I have: {outcome.understood}" if outcome.understood else ""
        return Reply(
            kind="clarify",
            text=result.text + so_far,
            citations=_cite(rulebook, [result.rule]),
            choices=result.choices,
            situation=situation,
        )
    detail = RulingDetail(
        verdict=result.verdict,
        understood=outcome.understood,
        assumed=outcome.assumed,
        value=result.value,
        points=result.points,
        winners=result.winners,
        steps=result.steps,
        house_rules=outcome.house_rules,
        alternatives=outcome.alternatives,
        picture=outcome.picture,
    )
    return Reply(
        kind="ruling",
        text=result.text,
        yes_no=None if outcome.yes is None else "yes" if outcome.yes else "no",
        citations=_cite(rulebook, [result.rule, *(step.anchor for step in result.steps)]),
        ruling=detail,
        situation=situation,
        answered=1,
    )


def is_borne_out(outcome: Outcome, looked_up: Reply) -> bool:
    """Whether the lookup, asked the same general question, comes to the rule that decided it.

    A general question gives the referee's reader little to go on, so it needs this second witness.
    """
    silent = looked_up.kind == "unsure" and len(looked_up.citations) < 2
    found = [citation.anchor for citation in looked_up.citations]
    return not silent and outcome.result.rule in found[: 1 if looked_up.kind == "answer" else 3]


def _cite(rulebook: Rulebook, anchors: list[str]) -> tuple[Citation, ...]:
    places = [
        rulebook.by_anchor[each] for each in dict.fromkeys(anchors) if each in rulebook.by_anchor
    ]
    return tuple(map(rulebook.cite, places[:MOST_CITATIONS]))
