"""Words a ruling as a reply to the message: yes or no as it was put, and who is right."""

from msgspec import structs

from rulespal.referee.outcome import Outcome
from rulespal.referee.reading.questions import answer_as_put
from rulespal.referee.reading.story import Ask, Clause, Story
from rulespal.referee.ruling import Ruling, Verdict
from rulespal.referee.wording import does, sentence, sentences


def in_reply(story: Story, outcome: Outcome) -> Outcome:
    ruling = outcome.result
    if not isinstance(ruling, Ruling):
        return outcome
    yes, lead = None, ""
    if ruling.verdict in (Verdict.LEGAL, Verdict.ILLEGAL):
        allowed = ruling.verdict is Verdict.LEGAL
        yes = answer_as_put(story.question, allowed) if story.ask is Ask.LEGAL else None
        lead = (
            ("Yes" if yes else "No") if yes is allowed else "Allowed" if allowed else "Not allowed"
        )
    elif story.ask is Ask.OVER and not story.question.has("or", "not"):
        yes = ruling.answer
    text = sentences(lead, ruling.text, _who_is_right(story, ruling))
    return structs.replace(outcome, result=structs.replace(ruling, text=text), yes=yes)


def _who_is_right(story: Story, ruling: Ruling) -> str:
    claims: dict[str, list[Clause]] = {}
    for clause in story.claims:
        claims.setdefault(clause.claimant, []).append(clause)
    marks = {who: _is_right(clauses, ruling) for who, clauses in claims.items()}
    right = [who for who, mark in marks.items() if mark]
    wrong = [who for who, mark in marks.items() if mark is False]
    parts = [f"{does(right, 'are')} right"] * bool(right) + [
        f"{does(wrong, 'are')} mistaken"
    ] * bool(wrong)
    return sentence(", and ".join(parts)) if parts else ""


def _is_right(clauses: list[Clause], ruling: Ruling) -> bool | None:
    """Whether a claim matches the ruling, where it is plain enough to tell."""
    last = clauses[-1]
    if ruling.verdict is Verdict.SCORED and ruling.value is not None:
        numbers = last.all("number")
        plain = (
            len(numbers) == 1
            and not last.has("term", "not", "each")
            and last.has("say", "be", "get")
        )
        return numbers[0].number == ruling.value if plain else None
    if ruling.verdict in (Verdict.LEGAL, Verdict.ILLEGAL) and len(clauses) <= 2:
        if last.has("noun", "number", "term", "just") or not last.has(
            "can", "allowed", "forbidden"
        ):
            return None
        denials = sum(each.has("not") for each in clauses) + last.has("forbidden")
        return (denials % 2 == 0) == (ruling.verdict is Verdict.LEGAL)
    return None
