"""The Snack Attack referee."""

from pathlib import Path

from rulespal.games.snack_attack import dishes, reading, scoring, situations, turns
from rulespal.games.snack_attack.reading.labels import spell_out_letters
from rulespal.referee.game import Referee
from rulespal.referee.reading.vocabulary import Vocabulary
from rulespal.resources import RULEBOOKS

GAME = Referee(
    slug="snack-attack",
    rulebook=RULEBOOKS / "snack-attack",
    vocabulary=Vocabulary(Path(__file__).with_name("words.toml"), spell_out_letters),
    read=reading.read,
    rules={
        situations.CardPlay: dishes.card_play,
        situations.Scores: scoring.scores,
        situations.Options: dishes.options,
        situations.TopFlavor: dishes.flavor_on_top,
        situations.Turn: turns.turn,
        situations.Start: scoring.start,
        situations.RoundEnd: turns.round_end,
        situations.SetUp: turns.set_up,
        situations.DeckCount: dishes.deck_count,
    },
    standing=scoring.standing,
    open_points=(
        dishes.FLAVORS_AFTER_MOMNISAUR,
        scoring.TIE_TO_WIN,
        scoring.TIE_TO_START,
        turns.EMPTY_DECK,
    ),
    samples=(
        "Sweet is on top. Can I play Sour there?",
        "I have 5 Snacks with Spicy, Ann has 6 Snacks with Bitter. Points?",
        "Totals after 3 Rounds: me 11, Ann 14, Bo 9. Who wins?",
        "Bo has claimed that dish. Can I play Rex on it?",
        "My dish went Snack, Bitter, Snack, Sweet, Nom. What is it worth?",
        "What can I play on a claimed dish with Spicy on top?",
        "Can I discard 1 card and draw 1?",
        "After Round 1 it is me 6, Ann 3, Bo 4. Who starts?",
        "One dish is still unclaimed. Is the Round over?",
        "We are 3 players with 2 dishes. Is that right?",
    ),
)
