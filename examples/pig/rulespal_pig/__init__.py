"""A referee for the dice game Pig."""

from pathlib import Path
from typing import Annotated

from rulespal import plugin
from rulespal.plugin import Count, Doubts, Player, Reading, Ruling, Standing, Story, Table, label

FLOOR = plugin.OpenPoint(
    "open-floor",
    "Does a die on the floor count?",
    (Reading("counts", "A die on the floor counts."), Reading("void", "It is left out.")),
)


class Turn(plugin.Situation, frozen=True):
    title = "Score a turn"

    player: Player = plugin.ME
    rolls: Annotated[tuple[Count, ...], label("Rolls", most=50)] = ()
    fell: Annotated[bool, label("The last die fell on the floor")] = False

    def describe(self) -> str:
        rolled = f"{plugin.name(self.player)} rolled {plugin.listed(self.rolls) or 'the die'}"
        return plugin.sentences(rolled, "the last die fell on the floor" * self.fell)


def score(turn: Turn, doubts: Doubts) -> Ruling:
    rolls = turn.rolls or doubts.ask("What were the rolls?", rule="turn")
    if not all(1 <= roll <= 6 for roll in rolls):
        return plugin.impossible("A die shows 1 to 6.", rule="turn")
    if turn.fell and doubts.reading(FLOOR) == "void":
        rolls = rolls[:-1]
    points, rule = (0, "pig-out") if 1 in rolls else (sum(rolls), "turn")
    text = plugin.sentences(f"{plugin.does(turn.player, 'score')} {points}")
    return plugin.scored(text, rule=rule, value=points, points={turn.player: points})


def read(story: Story) -> Turn | None:
    numbers = plugin.Span(each for each in story.all("number") if each.clause.has("roll"))
    if not numbers:
        return None
    numbers.use()
    rolls = tuple(each.number or 0 for each in numbers)
    return Turn(numbers.first("number").player, rolls, story.affirms("floor"))


def standing(table: Table) -> Standing:
    totals: dict[str, int] = {}
    for row in table.rounds:
        for player, points in row.items():
            totals[player] = totals.get(player, 0) + points
            if totals[player] >= 100:
                text = plugin.sentences(plugin.does(player, "win"))
                return Standing(text, "winning", over=True, winners=(player,))
    return Standing("Nobody has 100 yet.", "winning")


GAME = plugin.Referee(
    slug="pig",
    rulebook=Path(__file__).parent,
    vocabulary=plugin.Vocabulary(Path(__file__).with_name("words.toml")),
    read=read,
    rules={Turn: score},
    standing=standing,
    open_points=(FLOOR,),
    samples=("Ann rolled 4, 6 and 5. What does she score?",),
)
