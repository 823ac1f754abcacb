"""A score sheet and the ways to change one. Nothing here is stored or knows a game."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rulespal.errors import BadInputError, ConflictError, NotFoundError, TooLargeError
from rulespal.referee.situation import MAX_PLAYERS, ME

MAX_ROUNDS = 300
MAX_POINTS = 100_000
MAX_NAME = 60


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise BadInputError("bad_name", "A player needs a name.")
    if len(name) > MAX_NAME:
        raise TooLargeError("bad_name", f"A name can have up to {MAX_NAME} characters.")
    return name


def spelling(name: str, known: Iterable[str]) -> str:
    """The name as it is already written, if it differs only in case."""
    return next((other for other in known if other.casefold() == name.casefold()), name)


class Round(Struct, frozen=True):
    """One row. `id` is that of the reply that scored it, or of the form that it was typed in."""

    id: str
    points: dict[str, int]


class Sheet(Struct, frozen=True, omit_defaults=True):
    """Players stand under their names, never as "me", which differs from phone to phone."""

    players: tuple[str, ...] = ()
    rounds: tuple[Round, ...] = ()

    @property
    def totals(self) -> dict[str, int]:
        return {
            player: sum(row.points.get(player, 0) for row in self.rounds) for player in self.players
        }

    def has(self, round_id: str) -> bool:
        return any(row.id == round_id for row in self.rounds)

    def round(self, round_id: str) -> Round:
        for row in self.rounds:
            if row.id == round_id:
                return row
        raise NotFoundError("unknown_round", "That round is no longer on the score sheet.")

    def seen_by(self, name: str) -> tuple[dict[str, int], ...]:
        """The rounds for the referee: every player in each, and `name` as "me"."""
        mine = spelling(name, self.players)
        return tuple(
            {ME if player == mine else player: row.points.get(player, 0) for player in self.players}
            for row in self.rounds
        )

    def with_players(self, names: Iterable[str]) -> Self:
        players = list(self.players)
        for name in map(tidy_name, names):
            if spelling(name, players) not in players:
                players.append(name)
        if len(players) > MAX_PLAYERS:
            raise TooLargeError("too_many_players", f"A sheet holds up to {MAX_PLAYERS} players.")
        return replace(self, players=tuple(players))

    def without_player(self, name: str) -> Self:
        return replace(
            self,
            players=tuple(player for player in self.players if player != name),
            rounds=tuple(
                Round(row.id, {who: n for who, n in row.points.items() if who != name})
                for row in self.rounds
            ),
        )

    def renamed(self, old: str, new: str) -> Self:
        """Rename a player. Two columns become one, unless they both scored in some round."""
        if any(row.points.get(old) and row.points.get(new) for row in self.rounds) and old != new:
            raise ConflictError("name_taken", f"{new} is another player on the score sheet.")
        players = dict.fromkeys(new if player == old else player for player in self.players)
        rounds = tuple(Round(row.id, _moved(row.points, old, new)) for row in self.rounds)
        return replace(self, players=tuple(players), rounds=rounds)

    def with_round(self, round_id: str, points: Mapping[str, int]) -> Self:
        """Add a round, and any players who are new. A round is only ever added once."""
        if self.has(round_id):
            return self
        if len(self.rounds) >= MAX_ROUNDS:
            raise TooLargeError("too_many_rounds", f"A sheet holds up to {MAX_ROUNDS} rounds.")
        sheet = self.with_players(points)
        return replace(sheet, rounds=(*self.rounds, sheet._row(round_id, points)))

    def corrected(self, round_id: str, points: Mapping[str, int]) -> Self:
        sheet = self.with_players(points)
        old, new = self.round(round_id), sheet._row(round_id, points)
        return replace(sheet, rounds=tuple(new if row is old else row for row in self.rounds))

    def without_round(self, round_id: str) -> Self:
        return replace(self, rounds=tuple(row for row in self.rounds if row.id != round_id))

    def cleared(self) -> Self:
        """The same players, ready for another game."""
        return replace(self, rounds=())

    def _row(self, round_id: str, points: Mapping[str, int]) -> Round:
        if not points:
            raise BadInputError("empty_round", "Give at least one player's points.")
        if any(abs(gain) > MAX_POINTS for gain in points.values()):
            raise TooLargeError("bad_points", f"A round's points can go up to {MAX_POINTS:,}.")
        named = {spelling(tidy_name(name), self.players): gain for name, gain in points.items()}
        if len(named) < len(points):
            raise ConflictError("name_taken", "Two players in that round have the same name.")
        return Round(round_id, named)


def _moved(points: Mapping[str, int], old: str, new: str) -> dict[str, int]:
    moved: dict[str, int] = {}
    for player, gain in points.items():
        name = new if player == old else player
        moved[name] = moved.get(name, 0) + gain
    return moved
