"""Settles whose a figure is at the end of a game."""

from rulespal.games.snippsnapper.reading.going_out import goes_out
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Clause, Mention, Story
from rulespal.referee.situation import ME


def holders(mention: Mention, finishers: set[str], story: Story) -> tuple[str, ...]:
    """Whose this is, where "the rest" are all but the player who went out."""
    clause = mention.clause
    if len(clause.subjects) > 1 and clause.sentence.has("respectively") and mention.isa("number"):
        return _in_turn(mention, story)
    if clause.named or mention.owner:
        return mention.players
    if _is_about_the_rest(clause):
        return tuple(each for each in story.people if each not in (finishers or clause.subjects))
    if clause.subjects == (SOMEONE,) and story.asked_about == ME and not goes_out(mention):
        return (ME,)
    return mention.players


def _in_turn(number: Mention, story: Story) -> tuple[str, ...]:
    """The one player whose figure this is, in "Ann and Bo have 15 and 20 respectively"."""
    if number.after(3).has("each"):
        return number.players
    players = number.clause.subjects
    ahead = len(number.before(2 * len(players), across=True).until("each", "verb").all("number"))
    if ahead >= len(players):
        story.misread.append(number)
    return players[ahead : ahead + 1]


def _is_about_the_rest(clause: Clause) -> bool:
    if clause.has("others"):
        return clause.has("each", "all") or clause.first("others").word.startswith("every")
    return clause.has("we") and clause.has("each") and bool(clause.counting("card"))
