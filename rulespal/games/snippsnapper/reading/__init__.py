"""From a story to a Snippsnapper situation."""

from rulespal.games.snippsnapper.reading.asks import what_is_asked
from rulespal.games.snippsnapper.reading.battles import read_battle, read_unknown_card
from rulespal.games.snippsnapper.reading.penalties import read_lost_points, read_penalty
from rulespal.games.snippsnapper.reading.races import read_race
from rulespal.games.snippsnapper.reading.scores import read_scores
from rulespal.games.snippsnapper.reading.set_up import read_set_up
from rulespal.games.snippsnapper.reading.starts import read_start
from rulespal.referee.reading.story import Story
from rulespal.referee.situation import Situation

_STEPS = (
    read_unknown_card,
    read_lost_points,
    read_scores,
    read_set_up,
    read_start,
    read_penalty,
    read_race,
    read_battle,
)


def read(story: Story) -> Situation | None:
    """The first situation that fits. A battle comes last, since almost any story has cards."""
    story.ask = what_is_asked(story)
    for step in _STEPS:
        if situation := step(story):
            return situation
    return None
