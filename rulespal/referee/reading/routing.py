"""Decides what a message is: an answer, a follow-up, a new situation, or a rules question."""

from collections.abc import Sequence

from rulespal.referee.outcome import Outcome, Question
from rulespal.referee.reading.spelling import ORDINARY, uses
from rulespal.referee.reading.story import Ask, Story
from rulespal.referee.ruling import Ruling, Verdict
from rulespal.referee.table import Thread
from rulespal.referee.wording import listed

_EMPTY = (
    "filler",
    "stop",
    "comma",
    "be",
    "it",
    "have",
    "just",
    "this",
    "do",
    "top",
    "correction",
    "of",
    "left",
)


def short_answer(message: str, story: Story, choices: Sequence[str]) -> str | None:
    """The choice or number that a message of a word or two gives to the referee's question."""
    by_text = {choice.casefold(): choice for choice in choices}
    if chosen := by_text.get(message.strip(" .!").casefold()):
        return chosen
    words = [each for each in story.everything if not each.isa(*_EMPTY)]
    if "yes" in by_text:
        rest = [each for each in words[1:] if not each.isa("person", "we", "not", "pronoun")]
        opener = story.everything.mentions[0] if story.everything else None
        if opener and not rest and (opener.isa("yes") or opener.word in ("no", "nope", "nah")):
            return by_text["yes" if opener.isa("yes") else "no"]
        return None
    numbers = [each for each in words if each.isa("number", "nothing", "quantifier", "one")]
    if len(numbers) == 1 and all(
        each.count is not None or each.isa("score") for each in words if each not in numbers
    ):
        number = str(numbers[0].number or 0)
        if not numbers[0].suit and (not choices or number in choices):
            return number
    return by_text.get(words[0].value.casefold()) if len(words) == 1 else None


def follows_up(story: Story, alone: Outcome | None, thread: Thread) -> bool:
    """Whether a message goes on from the table's last situation."""
    if not thread.messages and thread.situation is None:
        return False
    words = story.everything
    if not words.has("number", "term", "person", "verb", "not", "backwards", "noun", "nth", "all"):
        return False
    opening = words.mentions[:4]
    cued = any(each.isa("correction", "variation") for each in opening) or opening[0].isa(
        "and", "but"
    )
    cued |= any(
        each.word == "and" and each.prev.isa("comma", "stop", "allowed") for each in opening
    )
    cued |= words.has("instead-of", "backwards") or any(each.word == "instead" for each in words)
    asks = story.ask is not Ask.NOTHING and not story.implied
    complete = alone is not None and isinstance(alone.result, Ruling)
    particulars = len(words.all("number", "piece"))
    if complete and particulars > 2:
        return not asks and (
            cued
            or bool(thread.asked)
            or words.has("same", "more", "so", "correction")
            or opening[0].word == "it"
        )
    if cued or words.has("correction") or (words.has("forbidden") and not words.has("query")):
        return True
    if not asks:
        wondering = any(
            each.clause.sentence.question for each in words.all("what", "how-many", "who")
        )
        return not wondering and not (
            complete and particulars > 1 and words.has("query") and not thread.asked
        )
    if thread.asked and not (
        is_general(story) and any(each.clause.sentence.question for each in words)
    ):
        return not complete or not words.has("query") or particulars < 2
    leans = words.has("it", "this", "pronoun", "now", "then", "same", "left") or (
        len(words) < 7 and story.ask in (Ask.SCORE, Ask.WINNER) and not words.has("do")
    )
    return (
        leans
        and (particulars < 2 or not complete)
        and not (complete and not words.has("same", "pronoun", "now", "left", "more"))
    )


def returns_to(story: Story, thread: Thread) -> bool:
    """Whether a message after a rules question goes back to the situation from before it."""
    words = story.everything
    return words.has("correction", "name", "relation") or (
        bool(thread.asked) and not words.has("query")
    )


def suits_the_question(story: Story, ruling: Ruling) -> bool:
    """A score asked for and a foul found, or the reverse, more often means a misreading."""
    if story.ask in (Ask.SCORE, Ask.WINNER, Ask.STARTER):
        return ruling.verdict not in (Verdict.LEGAL, Verdict.ILLEGAL) or story.has(
            "allowed", "forbidden"
        )
    return True


def is_foreign(story: Story) -> bool:
    """Whether too few of a message's words are known for any reading of it to be trusted."""
    words = [each for each in story.everything if each.word[:1].isalpha()]
    known = [each for each in words if not each.isa("unknown", "name")]
    return len(known) < 0.3 * len(words) and not story.has("term")


def is_fragment(story: Story) -> bool:
    """Whether a message only makes sense after another: "and a 12?", "with 8?"."""
    words = story.everything
    leans = bool(words) and (
        words.mentions[0].isa("and", "with")
        or words.mentions[0].isa("variation")
        and not words.mentions[0].isa("if")
    )
    return (
        (leans and len(words.all("number", "piece")) < 2)
        or len(words.all("number", "piece", "noun", "verb")) < 2
        and story.ask is Ask.NOTHING
    )


def is_general(story: Story) -> bool:
    """Whether a message is about the rules at large, more than about one position."""
    words = story.everything
    particular = (
        words.has("name", "relation", "pronoun", "suited", "now", "doubt")
        or len(words.all("number", "piece")) > 1
    )
    particular &= not (
        story.question.first("when").word == "when"
        and story.question.first("when").next.isa("can", "do", "be")
    )
    particular |= len({each.clause.sentence for each in words}) > 1
    particular |= (
        story.ask is not Ask.LEGAL
        and any(each.owner for each in words.all("particular", "hand"))
        and not story.question.mentions[0].isa("do")
        if story.question
        else False
    )
    particular |= (
        any(each.article in ("the", "this") or each.owner for each in words.all("particular"))
        and story.ask is Ask.LEGAL
        and words.has("can", "allowed")
        and not words.has("when", "must")
    )
    return not particular


def loose_ends(story: Story, ruling: Ruling) -> Question | None:
    """A question about any number or card that the situation left unaccounted for."""
    loose = [each for each in story.all("number", "piece") if not each.used and not each.negated]
    loose = [each for each in loose if not each.counts("period") and each.word != "single"]
    if ruling.points and len(ruling.points) > 1:
        counted = (
            each
            for each in story.all("name")
            if each.clause.has("number") and not each.clause.has("say")
        )
    if ruling.points or ruling.winners:
        strangers = (
            each
            for each in story.all("unknown")
            if each.text.istitle() and each.next.isa("number", "verb", "colon")
        )
        loose += [
            each for each in strangers if each.clause.has("number") and uses(each.word) < ORDINARY
        ]
    if ruling.points and len(ruling.points) > 1:
        loose += [
            each
            for each in counted
            if each.value not in ruling.points and not each.isa("possessive")
        ]
    loose = [
        each
        for each in loose
        if each.word != "one" or each.unit or each.suit or story.ask in (Ask.SCORE, Ask.WINNER)
    ]
    loose += [
        each
        for each in story.unexplained
        if ruling.verdict is not Verdict.ILLEGAL or each.isa("number")
    ]
    if not loose:
        return None
    words = listed(dict.fromkeys(f"“{f'{each.suit} {each.text}'.strip()}”" for each in loose[:4]))
    text = (
        f"I couldn't tell where {words} fits in, and it could change the outcome. "
        "Could you put it another way, or check my reading in the form?"
    )
    return Question(text, ruling.rule)
