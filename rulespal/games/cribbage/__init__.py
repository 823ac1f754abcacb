"""The Cribbage referee. It is written against `rulespal.plugin`, as an outside game would be."""

from pathlib import Path

from rulespal.games.cribbage import board, muggins, play, show, situations
from rulespal.games.cribbage.reading import read
from rulespal.games.cribbage.reading.shorthand import spell_out
from rulespal.plugin import Referee, Vocabulary
from rulespal.resources import RULEBOOKS

GAME = Referee(
    slug="cribbage",
    rulebook=RULEBOOKS / "cribbage",
    vocabulary=Vocabulary(Path(__file__).with_name("words.toml"), shorthand=spell_out),
    read=read,
    rules={
        situations.Show: show.show,
        situations.Pegging: play.pegging,
        situations.Move: play.move,
        situations.Finish: board.finish,
        situations.Heels: board.heels,
        situations.Order: board.order,
        situations.Overlooked: muggins.overlooked,
    },
    standing=board.standing,
    open_points=(muggins.MUGGINS, board.SKUNK),
    samples=(
        "I have 7H 8H 8S JD and the cut is the 9D. Points?",
        "The play went 4, 6, 5. What does the 5 peg?",
        "The count is 27. Can I play a 5?",
    ),
)
