"""Reads what follows a broken spell: who takes the penalty, and who keeps the battle card."""

from rulespal.games.snippsnapper.reading.breaks import last_to_play, spell_broke
from rulespal.games.snippsnapper.reading.cautions import twists_to_a_penalty
from rulespal.games.snippsnapper.situations import Penalty
from rulespal.referee.reading.story import Ask, Mention, Story
from rulespal.referee.situation import ME


def read_penalty(story: Story) -> Penalty | None:
    if not spell_broke(story) or not story.has("person"):
        return None
    if story.has("suited") and not story.has("penalty", "keep"):
        return None
    if story.ask is Ask.LEGAL and any(map(_keeps_the_prize, story.all("keep", "take", "get"))):
        story.use()
        return Penalty(last_to_play(story), kept=True)
    penalties = [each for each in story.everything.all("penalty") if not each.negated]
    if not penalties:
        return None
    story.use()
    story.unexplained += twists_to_a_penalty(story)
    punished = _punished(penalties[-1]) if story.ask is Ask.LEGAL else None
    return Penalty(last_to_play(story), punished)


def _keeps_the_prize(verb: Mention) -> bool:
    """Somebody having the battle card all the same: "Bo grabs the monster", "Bo pockets it"."""
    if verb.negated:
        return False
    if verb.isa("keep") and verb.next.isa("it"):
        return True
    return verb.after(3).has("prize", "point", "card")


def _punished(penalty: Mention) -> str:
    return penalty.before(8).first("person").value or next(iter(penalty.clause.subjects), ME)
