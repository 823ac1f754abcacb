"""Reads what follows a broken spell: who takes the penalty, and who keeps the battle card."""

from rulespal.games.snippsnapper.reading.breaks import last_to_play, spell_broke
from rulespal.games.snippsnapper.reading.cautions import twists_to_a_penalty
from rulespal.games.snippsnapper.situations import Penalty
from rulespal.referee.reading.story import Ask, Mention, Story
from rulespal.referee.situation import ME


def read_lost_points(story: Story) -> Penalty | None:
    """What the battle card of a broken spell scores, where no game is being added up."""
    if (
        story.ask is not Ask.SCORE
        or not story.question.has("point", "it")
        or not spell_broke(story)
    ):
        return None
    if story.has("hand", "left", "out", "total", "capture", "win") or story.counting("card"):
        return None
    figures = [each for each in story.everything.all("number") if each.word not in ("one", "1")]
    if len(figures) > 1 or any(each.before(2).has("lose", "get", "minus") for each in figures):
        return None
    story.use()
    return Penalty(last_to_play(story), points_wanted=True)


def read_penalty(story: Story) -> Penalty | None:
    if not spell_broke(story) or not story.has("person", "we"):
        return None
    if story.has("suited") and not story.has("penalty", "keep"):
        return None
    last, judged = last_to_play(story), story.ask is Ask.LEGAL
    if judged and any(map(_keeps_the_prize, story.all("keep", "take", "get", "play"))):
        story.use()
        return Penalty(last, kept=True)
    penalties = [each for each in story.everything.all("penalty") if not each.negated]
    to_the_bottom = _goes_to_the_bottom(story) if judged else None
    if to_the_bottom is None and not (penalties and story.has("person")):
        return None
    story.use()
    story.unexplained += twists_to_a_penalty(story)
    if not judged:
        return Penalty(last)
    if any(each.after(4).has("penalty") and not each.negated for each in story.all("skip")):
        return Penalty(last, skipped=True)
    in_question = penalties and (last or to_the_bottom is None)
    punished = _stand_in(story) or (_punished(penalties[-1]) if in_question else None)
    return Penalty(last, punished, to_the_bottom=to_the_bottom)


def _goes_to_the_bottom(story: Story) -> bool | None:
    """Where in its deck the battle card is put, by the latest account."""
    for place in reversed(story.all("bottom", "under", "top", "on")):
        if place.negated or not (story.has("prize") and story.has("deck", "battle-deck")):
            continue
        if place.isa("bottom", "under"):
            return True
        if "top" in place.word and not place.after(2).has("suited", "power", "spell"):
            return False
    return None


def _keeps_the_prize(verb: Mention) -> bool:
    """Somebody having the battle card all the same: "Bo grabs the monster", "Bo pockets it"."""
    if verb.negated:
        return False
    if verb.isa("play"):
        return verb.after(2).has("prize") and any(
            each.owner for each in verb.after(5).all("capture")
        )
    if verb.isa("keep") and verb.next.isa("it"):
        return True
    return verb.after(3).has("prize", "point", "card")


def _stand_in(story: Story) -> str | None:
    """Somebody who is to do it for the asker: "may I have Bo do it?"."""
    others = story.question.all("name", "relation")
    return next((each.value for each in others if each.next.isa("do")), None)


def _punished(penalty: Mention) -> str:
    return penalty.before(8).first("person").value or next(iter(penalty.clause.subjects), ME)
