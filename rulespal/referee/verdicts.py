"""Words a ruling as a reply to the message: yes or no as it was put, and who is right."""

from msgspec import structs

from rulespal.referee.outcome import Outcome
from rulespal.referee.reading.questions import answer_as_put
from rulespal.referee.reading.story import Ask, Clause, Story
from rulespal.referee.ruling import Ruling, Verdict
from rulespal.referee.wording import does, sentence, sentences

_ON_A_MOVE = (Verdict.LEGAL, Verdict.ILLEGAL)


def in_reply(story: Story, outcome: Outcome) -> Outcome:
    ruling = outcome.result
    if not isinstance(ruling, Ruling):
        return outcome
    yes = _yes_or_no(story, ruling)
    text = sentences(_opening(ruling, yes), ruling.text, _who_is_right(story, ruling))
    return structs.replace(outcome, result=structs.replace(ruling, text=text), yes=yes)


def _yes_or_no(story: Story, ruling: Ruling) -> bool | None:
    if ruling.verdict in _ON_A_MOVE and story.ask is Ask.LEGAL:
        return answer_as_put(story.question, ruling.verdict is Verdict.LEGAL)
    if story.ask is Ask.OVER and not story.question.has("or", "not"):
        return ruling.answer
    return None


def _opening(ruling: Ruling, yes: bool | None) -> str:
    """A bare yes or no only where it can't be taken the other way."""
    if ruling.verdict is Verdict.LEGAL:
        return "Yes" if yes else "Allowed"
    if ruling.verdict is Verdict.ILLEGAL:
        return "No" if yes is False else "Not allowed"
    return ""


def _who_is_right(story: Story, ruling: Ruling) -> str:
    claims: dict[str, list[Clause]] = {}
    for clause in story.claims:
        claims.setdefault(clause.claimant, []).append(clause)
    marks = {who: _is_right(clauses, ruling) for who, clauses in claims.items()}
    parts = []
    for mark, word in (True, "right"), (False, "mistaken"):
        if players := [who for who in marks if marks[who] is mark]:
            parts.append(f"{does(players, 'are')} {word}")
    return sentence(", and ".join(parts)) if parts else ""


def _is_right(clauses: list[Clause], ruling: Ruling) -> bool | None:
    """Whether a claim matches the ruling, where it is plain enough to tell."""
    if ruling.verdict is Verdict.SCORED and ruling.value is not None:
        number = _claimed_number(clauses[-1])
        return None if number is None else number == ruling.value
    if ruling.verdict in _ON_A_MOVE:
        allowed = _claimed_allowed(clauses)
        return None if allowed is None else allowed == (ruling.verdict is Verdict.LEGAL)
    return None


def _claimed_number(claim: Clause) -> int | None:
    """The 4 of "Kim says it's 4"."""
    numbers = claim.all("number")
    plain = claim.has("say", "be", "get") and not claim.has("term", "not", "each")
    return numbers[0].number if plain and len(numbers) == 1 else None


def _claimed_allowed(clauses: list[Clause]) -> bool | None:
    """Whether "Kim says I can't" is for the move or against it."""
    claim = clauses[-1]
    about_a_rule = len(clauses) > 2 or claim.has("noun", "number", "term", "just")
    if about_a_rule or not claim.has("can", "allowed", "forbidden"):
        return None
    denials = [each.has("not") for each in clauses] + [claim.has("forbidden")]
    return denials.count(True) % 2 == 0
