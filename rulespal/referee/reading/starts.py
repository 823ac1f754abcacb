"""Reads who is said to go first."""

from rulespal.referee.reading.story import Ask, Mention, Story


def proposed_starter(story: Story) -> str | None:
    """The player who starts or wants to, where the message asks whether they may."""
    if story.ask not in (Ask.LEGAL, Ask.NOTHING):
        return None
    starts = [each for each in story.all("start") if _somebody_starts(each)] or _claimed(story)
    if not starts:
        return None
    starts = [each for each in starts if not each.owner] or starts
    starts = [each for each in starts if each.proposed] or starts
    return starts[-1].player


def _somebody_starts(start: Mention) -> bool:
    """The verb of "Ann begins", as against the noun of "a slow start"."""
    if start.negated or not start.clause.subjects or start.prev.isa("in", "of"):
        return False
    return not start.article or start.next.isa("card")


def _claimed(story: Story) -> list[Mention]:
    """The starts in claims: "Ann insists that Bo begins"."""
    return [start for claim in story.claims if claim.named for start in claim.all("start")]
