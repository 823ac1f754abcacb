"""The play: what each card pegs, and what may be played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from rulespal.games.cribbage import board
from rulespal.games.cribbage.cards import VALUES, Card, Rank, beyond_the_deck, is_run, spelt
from rulespal.games.cribbage.situations import Ending, Laid, Move, Pegging, Wish
from rulespal.plugin import (
    Doubts,
    Face,
    Picture,
    Row,
    Ruling,
    Step,
    decided,
    does,
    illegal,
    impossible,
    legal,
    listed,
    name,
    scored,
    sentences,
)

LIMIT = 31
TARGETS = (15, LIMIT)
HIGHEST = VALUES[Rank.KING]

_ALIKE = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}


class Peg(NamedTuple):
    what: str
    points: int
    rule: str


GO = Peg("the go", 1, "go")
LAST_CARD = Peg("last card", 1, "last-card")


@dataclass
class Turn:
    """A card laid, the count that it made, and what it pegged."""

    card: Laid | None
    count: int
    pegs: list[Peg]
    restarts: bool = False

    @property
    def points(self) -> int:
        return sum(peg.points for peg in self.pegs)

    def __str__(self) -> str:
        card = f"the {self.card.rank}" if self.card else "the latest card"
        makes = f" makes {self.count} and" * bool(self.count)
        reasons = listed(f"{peg.points} for {peg.what}" for peg in self.pegs)
        total = f"{self.points}: " * (len(self.pegs) > 1)
        return sentences(f"{card}{makes} pegs {total}{reasons or 'nothing'}")


def is_high(count: int) -> bool:
    """Whether there are cards that don't fit on this count."""
    return count + HIGHEST > LIMIT


def pegs_for(ranks: Sequence[Rank], count: int) -> Iterator[Peg]:
    """What the last of these cards pegs, apart from a go. They are all of one count."""
    if count == 15:
        yield Peg("fifteen", 2, "play-fifteen")
    if count == LIMIT:
        yield Peg("thirty-one", 2, "thirty-one")
    tails = [ranks[start:] for start in range(len(ranks) - 1)]
    if alike := next((len(tail) for tail in tails if len(set(tail)) == 1), 0):
        yield Peg(_ALIKE[alike], alike * (alike - 1), "play-pairs")
    if run := next(filter(is_run, tails), None):
        yield Peg(f"the run {spelt(run)}", len(run), "play-runs")


def _turns(situation: Pegging, count: int) -> Iterator[Turn]:
    """Each card in turn, as far as one that takes the count too high."""
    if not situation.cards:
        yield Turn(None, situation.reached or 0, list(pegs_for((), situation.reached or 0)))
    ranks: list[Rank] = []
    for card, following in zip(situation.cards, [*situation.cards[1:], None], strict=False):
        if restarts := bool(card.restarts) or count == LIMIT:
            ranks, count = [], 0
        ranks.append(card.rank)
        count += VALUES[card.rank]
        go = following is not None and bool(following.restarts) and count < LIMIT
        yield Turn(card, count, [*pegs_for(ranks, count), *[GO] * go], restarts)
        if count > LIMIT:
            return


def _settled(cards: tuple[Laid, ...], count: int, doubts: Doubts) -> Iterator[Laid]:
    """Where it isn't said, only a card that would pass 31 may have started a new count."""
    for card in cards:
        value = VALUES[card.rank]
        restarts = bool(card.restarts)
        if card.restarts is None and count < LIMIT < count + value:
            question = f"Was there a go before the {card.rank}, so that it started a new count?"
            restarts = doubts.whether(None, question, rule="new-count")
        count = value if restarts or count == LIMIT else count + value
        yield replace(card, restarts=restarts)


def pegging(situation: Pegging, doubts: Doubts) -> Ruling:
    if refusal := beyond_the_deck([Card(card.rank) for card in situation.cards]):
        return refusal
    before = doubts.number(situation.before, "What was the count before that?", rule="play")
    if before > LIMIT:
        return _count_too_high(before)
    if not situation.cards and situation.reached is None and situation.ending is Ending.PLAY_ON:
        doubts.ask("Which cards were played, in order?", rule="play")
    cards = tuple(_settled(situation.cards, before, doubts))
    turns = list(_turns(replace(situation, cards=cards), before))
    last = turns[-1]
    if last.count > LIMIT:
        return _too_high(last.card.rank if last.card else "card", last.count).showing(_drawn(turns))
    if before or not situation.cards:
        doubts.assume("The cards that aren't given make no pair or run with these.")
    last.pegs += _for_stopping(situation.ending, last.count, doubts)
    ruling = _in_all(situation, turns, doubts) if situation.in_all else _latest(situation, turns)
    if not situation.scores:
        return ruling
    if not ruling.points:
        doubts.ask("Who played each card?", rule="play")
    counting = turns if situation.in_all else turns[-1:]
    gains = [
        board.Gain(_player(each, situation) or "", each.points, board.PLAY) for each in counting
    ]
    return board.on_the_board(ruling, situation.scores, gains, None, doubts)


def _for_stopping(ending: Ending | None, count: int, doubts: Doubts) -> list[Peg]:
    if count == LIMIT:
        return []
    if ending is Ending.PLAY_ON:
        if is_high(count):
            doubts.assume("The play goes on. If nobody can follow, add 1 for the go.")
        return []
    if ending is None:
        return [] if doubts.whether(None, "Can anybody play another card?", rule="go") else [GO]
    return [GO if ending is Ending.GO and (is_high(count) or not count) else LAST_CARD]


def _player(turn: Turn, situation: Pegging) -> str | None:
    own = turn.card.player if turn.card else None
    return own or (None if situation.in_all else situation.player)


def _steps(turn: Turn) -> Step:
    return Step(str(turn), turn.pegs[0].rule if turn.pegs else "play")


def _latest(situation: Pegging, turns: Sequence[Turn]) -> Ruling:
    last, player = turns[-1], _player(turns[-1], situation)
    steps = [*map(_steps, turns[:-1])]
    steps += [Step(sentences(f"{peg.points} for {peg.what}"), peg.rule) for peg in last.pegs]
    steps += [] if last.pegs else _why_nothing(turns)
    rule = steps[len(turns) - 1].anchor
    points = {player: last.points} if player else None
    ruling = scored(str(last), *steps, rule=rule, value=last.points, points=points)
    return ruling.showing(_drawn(turns))


def _why_nothing(turns: Sequence[Turn]) -> list[Step]:
    if any(turn.restarts for turn in turns[-2:]):
        return [Step("Nothing carries over from the old count.", "new-count")]
    pair = Step("It doesn't pair the card just before it.", "play-pairs")
    run = Step("The latest cards are not consecutive ranks, each once.", "play-runs")
    ranks = [turn.card.rank for turn in turns if turn.card]
    return [run, pair] if len(ranks) > 2 and ranks[-1] not in ranks[-3:-1] else [pair, run]


def _in_all(situation: Pegging, turns: Sequence[Turn], doubts: Doubts) -> Ruling:
    points: dict[str, int] = {}
    for turn in turns:
        if player := _player(turn, situation):
            points[player] = points.get(player, 0) + turn.points
        elif turn.points:
            doubts.ask("Who played each card?", rule="play")
    scorers = [player for player, gain in points.items() if gain]
    about = situation.player or (scorers[0] if len(scorers) == 1 else None)
    value = points.get(about, 0) if about else None if scorers else 0
    each = listed(f"{does(player, 'peg')} {gain}" for player, gain in points.items())
    rule = next((turn.pegs[0].rule for turn in reversed(turns) if turn.pegs), "play")
    text = sentences(f"in all, {each}" if scorers else "nobody pegs anything")
    ruling = scored(text, *map(_steps, turns), rule=rule, value=value, points=points or None)
    return ruling.showing(_drawn(turns))


def _drawn(turns: Sequence[Turn]) -> Picture:
    """A row for each count, with the running count under each card."""
    rows: list[list[Face]] = []
    for turn in turns:
        if turn.card is None:
            return ()
        if not rows or turn.restarts:
            rows.append([])
        notes = (turn.card.player and name(turn.card.player), str(turn.count))
        face = Card(turn.card.rank).face(" · ".join(filter(None, notes)))
        rows[-1].append(replace(face, mark="faulty") if turn.count > LIMIT else face)
    titles = ["The play", *["A new count"] * len(rows)]
    return tuple(Row(title, tuple(faces)) for title, faces in zip(titles, rows, strict=False))


def _too_high(card: str, count: int, instead: str = "") -> Ruling:
    text = f"the {card} would take the count to {count}, which is over {LIMIT}"
    return illegal(sentences(text, instead), rule="limit")


def _count_too_high(count: int) -> Ruling:
    return impossible(f"The count can't be {count}: it never passes {LIMIT}.", rule="limit")


def move(situation: Move, doubts: Doubts) -> Ruling:
    count = doubts.number(situation.before, "What is the count?", rule="limit")
    if count > LIMIT:
        return _count_too_high(count)
    if count == LIMIT:
        doubts.assume("The count has started again, as it does after 31.")
        count = 0
    held = [card.rank for card in situation.held if card.rank]
    fitting = listed(dict.fromkeys(rank for rank in held if count + VALUES[rank] <= LIMIT), "or")
    room = f"a card that counts {LIMIT - count} or less"
    if situation.wish is Wish.PLAY:
        otherwise = "say go" if held else f"play {room}, or say go if there is none"
        return _play(situation.card, count, f"play the {fitting}" if fitting else otherwise, doubts)
    if not held and situation.wish is Wish.GO:
        if doubts.whether(None, f"Is there {room} in hand?", rule="must-play"):
            return illegal(f"With {room}, you must play and can't say go.", rule="must-play")
    elif not held:
        return decided(sentences(f"on {count}, you must play {room} if you have one"), rule="limit")
    if fitting:
        text = f"The {fitting} fits on {count}, so it must be played: you can't say go."
        verdict = illegal if situation.wish is Wish.GO else decided
        return verdict(text, rule="must-play")
    text = f"Nothing in hand fits on {count} without passing {LIMIT}, so say go."
    return legal(text, rule="go") if situation.wish is Wish.GO else decided(text, rule="go")


def _play(card: Rank | None, count: int, instead: str, doubts: Doubts) -> Ruling:
    card = card or doubts.fact("Which card?", {str(rank): rank for rank in Rank}, rule="limit")
    count += VALUES[card]
    if count > LIMIT:
        return _too_high(card, count, instead)
    bonus = " That pegs 2." * (count in TARGETS)
    return legal(f"The {card} takes the count to {count}.{bonus}", rule="limit")
