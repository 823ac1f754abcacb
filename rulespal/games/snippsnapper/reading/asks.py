"""Settles what is asked, where this game's words show more than the question's own."""

from rulespal.games.snippsnapper.reading.ahead import asks_for_a_number
from rulespal.referee.reading.story import Ask, Story


def what_is_asked(story: Story) -> Ask:
    if asks_for_a_number(story):
        return Ask.NEXT
    if story.ask is not Ask.SCORE or not _has_nothing_to_add_up(story):
        return story.ask
    if story.question.has("who") and story.question.has("point"):
        return Ask.WINNER  # "who gets the points?"
    return Ask.LEGAL if story.has("allowed") and not story.has("score", "point") else story.ask


def _has_nothing_to_add_up(story: Story) -> bool:
    """Play that is told with no figures, and no hand to count."""
    if story.has("hand", "left", "hold", "out") and not story.has("broken"):
        return False
    figures = any(not each.suit for each in story.all("number"))
    return not figures and story.has("suited", "spell", "broken")
