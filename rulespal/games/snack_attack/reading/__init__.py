"""From a story to a Snack Attack situation."""

from rulespal.games.snack_attack.reading.deck import read_deck_count, read_empty_deck
from rulespal.games.snack_attack.reading.plays import read_card_play, read_leftover_flavor
from rulespal.games.snack_attack.reading.rounds import read_round_end, read_set_up, read_start
from rulespal.games.snack_attack.reading.scores import read_scores
from rulespal.games.snack_attack.reading.turns import read_turn
from rulespal.referee.reading.story import Story
from rulespal.referee.situation import Situation

# The narrowest come first: almost any message about a card would pass for a card play.
_READERS = (
    read_deck_count,
    read_empty_deck,
    read_leftover_flavor,
    read_start,
    read_round_end,
    read_set_up,
    read_turn,
    read_scores,
    read_card_play,
)


def read(story: Story) -> Situation | None:
    for reader in _READERS:
        if situation := reader(story):
            return situation
    return None
