"""Reads who is said to go first."""

from rulespal.referee.reading.story import Ask, Story


def proposed_starter(story: Story) -> str | None:
    """The player who starts or wants to, where the message asks whether they may."""
    if story.ask not in (Ask.LEGAL, Ask.NOTHING):
        return None
    starts = [each for each in story.all("start") if not each.negated and each.clause.subjects]
    starts = [
        each
        for each in starts
        if (not each.article or each.next.isa("card")) and not each.prev.isa("in", "of")
    ]
    if not starts:  # "Ann says that she starts"
        starts = [each for clause in story.claims for each in clause.all("start") if clause.named]
    starts = [each for each in starts if not each.owner] or starts
    proposed = [each for each in starts if each.proposed]
    return (proposed or starts)[-1].player if starts else None
