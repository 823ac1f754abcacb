"""Signs that a story was misread. A wrong ruling costs far more than a question."""

from rulespal.referee.reading.spelling import ORDINARY, uses
from rulespal.referee.reading.story import Ask, Mention, Story
from rulespal.referee.reading.vagueness import uncertain_cards, vague_amounts
from rulespal.referee.ruling import Ruling, Verdict

_FINDS_OUT = ("ask", "add", "count", "tot", "heard")


def suits_the_question(story: Story, ruling: Ruling) -> bool:
    """A score asked for and a foul found more often means a misreading than a foul."""
    if story.ask not in (Ask.SCORE, Ask.WINNER, Ask.STARTER):
        return True
    on_a_move = ruling.verdict in (Verdict.LEGAL, Verdict.ILLEGAL)
    return not on_a_move or story.has("allowed", "forbidden")


def loose_ends(story: Story, ruling: Ruling) -> list[Mention]:
    """The numbers, cards, players and deeds that the ruling has not accounted for."""
    loose = [each for each in story.all("number", "piece") if _could_matter(each, story)]
    loose += uncertain_cards(story)
    if ruling.verdict is Verdict.SCORED:
        loose += vague_amounts(story)
    if ruling.points or ruling.winners:
        loose += filter(_may_be_a_player, story.all("unknown"))
        loose += _awaited_players(story)
    if ruling.points and len(ruling.points) > 1:
        names = filter(_has_a_result, story.all("name"))
        loose += [each for each in names if each.value not in ruling.points]
    # One more deed can forbid an allowed move, but can't allow a forbidden one.
    forbidden = ruling.verdict is Verdict.ILLEGAL
    return loose + [each for each in story.unexplained if each.isa("number") or not forbidden]


def _could_matter(value: Mention, story: Story) -> bool:
    if value.used or value.negated or value.counts("period") or value.word == "single":
        return False
    lone_one = value.word == "one" and not value.unit and not value.suit
    return not lone_one or story.ask in (Ask.SCORE, Ask.WINNER)


def _may_be_a_player(word: Mention) -> bool:
    """Whether a rare word with a capital stands beside a number, as a name does."""
    placed = word.next.isa("number", "verb", "colon") and word.clause.has("number")
    return placed and word.text.istitle() and uses(word.word) < ORDINARY


def _awaited_players(story: Story) -> list[Mention]:
    """Those whose score is said to be still to come: "Ida is still counting"."""
    latest = {player: each.index for each in story.all("number") for player in each.players}
    return [
        person
        for person in story.everything.all("name", "relation")
        if latest.get(person.value, -1) < person.index and _is_awaited(person)
    ]


def _is_awaited(person: Mention) -> bool:
    if person.after(3, across=True).has("pending"):
        return True
    lead = person.before(6, across=True)
    not_counted = lead.has("not") and any(each.word.startswith(_FINDS_OUT) for each in lead)
    return not_counted and any(each.word == "yet" for each in person.after(3, across=True))


def _has_a_result(name: Mention) -> bool:
    """Whether somebody is given a number, or is said to have done better or worse."""
    clause = name.clause
    told = clause.has("number", "beat", "tie", "lowest", "highest")
    return told and not clause.has("say") and not name.isa("possessive")
