"""The Snippsnapper referee."""

from pathlib import Path

from rulespal.games.snippsnapper import battles, order, reading, scoring, situations
from rulespal.referee.game import Referee
from rulespal.referee.reading.vocabulary import Vocabulary
from rulespal.resources import RULEBOOKS

GAME = Referee(
    slug="snippsnapper",
    rulebook=RULEBOOKS / "snippsnapper",
    vocabulary=Vocabulary(Path(__file__).with_name("words.toml")),
    read=reading.read,
    rules={
        situations.Battle: battles.battle,
        situations.Scores: scoring.scores,
        situations.Race: order.race,
        situations.Start: order.start,
        situations.Penalty: order.penalty,
        situations.SetUp: order.set_up,
    },
    standing=scoring.standing,
    open_points=(battles.POWER_START, order.DEAD_HEAT, order.LATER_GAME, scoring.TIE_FOR_CHAMPION),
    samples=(
        "Blue 12, a power card, then blue 13. Is that allowed?",
        "I have battle cards worth 20 and 45, and 3 cards left. What do I score?",
        "Ann and Bo both played the fifth card, but Bo was quicker. Who wins the battle?",
        "I played the third card, red 7 on red 6, and said Snapp. OK?",
        "y5 y6 pwr, what comes next?",
        "Ann went out with 50, table card 20. I have 30 and 4 cards left. Scores?",
        "Totals after all our games: me 140, Ann 165, Bo 90. Who is champion?",
        "Ann won the battle, but Bo started the next one. Can he?",
        "The spell broke after Bo played last. Who takes the penalty?",
        "There are 7 of us. Can we use just 4 colours?",
    ),
)
