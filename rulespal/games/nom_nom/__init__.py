"""The Nom Nom referee."""

from pathlib import Path

from rulespal.games.nom_nom import reading, rounds, scoring, situations, spreads, turns
from rulespal.referee.game import Referee
from rulespal.referee.reading.vocabulary import Vocabulary
from rulespal.resources import RULEBOOKS

GAME = Referee(
    slug="nom-nom",
    rulebook=RULEBOOKS / "nom-nom",
    vocabulary=Vocabulary(Path(__file__).with_name("words.toml")),
    read=reading.read,
    rules={
        situations.Scores: scoring.scores,
        situations.HandValue: rounds.hand_value,
        situations.LayDown: spreads.lay_down,
        situations.Call: turns.call,
        situations.Turn: turns.turn,
        situations.Start: scoring.start,
        situations.Deal: turns.deal,
    },
    standing=scoring.standing,
    open_points=(
        rounds.OUT_AFTER_CALL,
        scoring.TIE_TO_WIN,
        scoring.WHO_STARTS,
        turns.NOTHING_TO_DISCARD,
        turns.FINAL_TURN_PICKUP,
    ),
    samples=(
        "I called with 6, Ann has 6, Bo has 9. Points?",
        "Can I lay down Pickle 12, 13 and 1?",
        "I hold 3, 9 and 12. What is my hand worth?",
        "The draw pile ran out. Me 8, Ann 8, Bo 15. Points?",
        "I was on 2 points and Ann on 1. I went out. Who wins the game?",
        "Can I add Donut 9 to Ann's run of Donut 6, 7, 8?",
        "Can I take the 12 from the discard pile and keep it?",
        "Ann called. On my last turn I discarded a 2. Can I steal a card?",
        "Everyone has had 3 turns and I have drawn. Can I call Nom Nom?",
        "Ann won the last round. Who starts?",
        "We are 4 players and dealt 7 cards each. OK?",
    ),
)
