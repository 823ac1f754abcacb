"""Points that a player overlooks."""

from rulespal.games.cribbage.situations import Overlooked
from rulespal.plugin import Doubts, OpenPoint, Reading, Ruling, counted, does, name, scored

MUGGINS = OpenPoint(
    "open-muggins",
    "May an opponent peg the points that a player overlooks?",
    (
        Reading("muggins", "An opponent who calls muggins pegs the overlooked points."),
        Reading("lost", "Nobody gets overlooked points."),
    ),
)


def overlooked(situation: Overlooked, doubts: Doubts) -> Ruling:
    played = situation.muggins
    if played is None:
        played = doubts.reading(MUGGINS) == "muggins"
    if not played:
        text = f"Without muggins, nobody gets the points that {name(situation.player)} missed."
        return scored(text, rule=MUGGINS.id, value=0)
    missed = doubts.number(situation.missed, "How many points were missed?", rule=MUGGINS.id)
    caller = situation.caller
    pegs = does(caller or "whoever calls it", "peg")
    text = (
        f"With muggins, {pegs} the {counted(missed, 'point')} that {name(situation.player)} missed."
    )
    return scored(text, rule=MUGGINS.id, value=missed, points={caller: missed} if caller else None)
