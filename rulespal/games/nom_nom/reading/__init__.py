"""From a story to a Nom Nom situation."""

from rulespal.games.nom_nom.reading.calls import read_call
from rulespal.games.nom_nom.reading.hand_values import read_hand_value
from rulespal.games.nom_nom.reading.openings import read_deal, read_start
from rulespal.games.nom_nom.reading.scores import read_scores
from rulespal.games.nom_nom.reading.senses import settle_senses
from rulespal.games.nom_nom.reading.turns import read_turn
from rulespal.referee.reading.story import Story
from rulespal.referee.situation import Situation


def read(story: Story) -> Situation | None:
    settle_senses(story)
    for reader in (read_start, read_deal, read_hand_value, read_scores, read_call, read_turn):
        if situation := reader(story):
            return situation
    return None
