"""What every game's referee must do. Run it as `python -m rulespal.conformance [SLUG]...`."""

import random
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
from msgspec import inspect

from rulespal.importing.restatement import read_restatement
from rulespal.referee import registry
from rulespal.referee.consult import consult, decide, situation_from
from rulespal.referee.game import Game
from rulespal.referee.outcome import Outcome
from rulespal.referee.ruling import Ruling
from rulespal.referee.situation import ME
from rulespal.referee.table import Table

__all__ = ["problems"]

_TRIES = 100  # for each kind of situation, and for messages and score sheets
_MOST_PROBLEMS = 5  # from any one check
_PLAYERS = (ME, "Ann", "Bo")
_FILLER = ("I", "Ann", "can", "has", "and", "not", "how many", ",", ".", "?", "0", "1", "5", "12")

_Anchors = Collection[str]


def problems(game: Game) -> list[str]:
    """What is wrong with a game's referee, a sentence each. The same game gives the same list."""
    try:
        registry.check(game)
        book = read_restatement((game.rulebook / "rules.md").read_text("utf-8"), "rules")
    except Exception as error:
        return [f"It can't be loaded: {error}"]
    anchors = {passage.anchor for section in book.sections for passage in section.passages}
    found: list[str] = []
    for check in (_open_points, _samples, _situations, _messages, _score_sheets):
        try:
            found += islice(check(game, anchors, random.Random(check.__name__)), _MOST_PROBLEMS)
        except Exception as error:
            found.append(
                f"Checking its {check.__name__.replace('_', ' ').strip()} {_raised(error)}"
            )
    return found


def _open_points(game: Game, anchors: _Anchors, _: random.Random) -> Iterator[str]:
    declared = {point.id for point in game.open_points}
    for anchor in sorted(declared ^ {each for each in anchors if each.startswith("open-")}):
        yield f"{anchor} must be both an OpenPoint and a rule whose id starts with “open-”."
    for point in game.open_points:
        ids = {reading.id for reading in point.readings}
        if len(ids) < max(2, len(point.readings)):
            yield f"{point.id} needs two or more readings, each with an id of its own."


def _samples(game: Game, anchors: _Anchors, _: random.Random) -> Iterator[str]:
    if not game.samples:
        yield "It has no samples to offer in an empty chat."
    for sample in game.samples:
        outcome = consult(game, sample, Table())
        if outcome is None or not isinstance(outcome.result, Ruling):
            yield f"The sample {sample!r} gets no ruling."
        else:
            yield from (f"For {sample!r}, {fault}" for fault in _faults(outcome, anchors))


def _situations(game: Game, anchors: _Anchors, rng: random.Random) -> Iterator[str]:
    """Whatever a form can send gets a ruling or a question, the same one each time."""

    def faults(data: dict[str, Any], table: Table) -> Iterator[str]:
        situation = situation_from(game, data)
        outcome = decide(game, situation, table)
        yield from _faults(outcome, anchors)
        if decide(game, situation, table) != outcome:
            yield "the ruling is not the same the second time."

    for kind in game.situations:
        info = inspect.type_info(kind)
        for attempt in range(_TRIES):
            data = (_random(info, rng) if attempt else {}) | {"type": kind.__struct_config__.tag}
            table = Table(house_rules=_house_rules(game, rng))
            if fault := _first(faults, data, table):
                yield f"For {data}, {fault}"
                break


def _messages(game: Game, anchors: _Anchors, rng: random.Random) -> Iterator[str]:
    """The samples, cut about and mixed with the game's words, never upset the reader."""

    def faults(message: str) -> Iterator[str]:
        outcome = consult(game, message, Table())
        yield from _faults(outcome, anchors) if outcome and outcome.situation else ()

    pool = [*sorted(game.vocabulary.terms), *_FILLER * 4]
    for _ in range(_TRIES):
        words = [word for word in rng.choice(game.samples or ("",)).split() if rng.random() < 0.8]
        for _ in range(rng.randrange(5)):
            words.insert(rng.randint(0, len(words)), rng.choice(pool))
        if fault := _first(faults, message := " ".join(words) or "?"):
            yield f"For {message!r}, {fault}"


def _score_sheets(game: Game, anchors: _Anchors, rng: random.Random) -> Iterator[str]:
    def faults(table: Table) -> Iterator[str]:
        standing = game.standing(table)
        if not standing.text or standing.rule not in anchors:
            yield f"the standing needs some text and a real rule, and cites {standing.rule!r}."
        if not set(standing.winners) <= {player for row in table.rounds for player in row}:
            yield "the standing has a winner who is not on the sheet."

    for _ in range(_TRIES):
        players, most = _PLAYERS[: rng.randint(1, 3)], rng.choice((2, 10, 60))
        rounds = [
            {each: rng.randint(-1, most) for each in players} for _ in range(rng.randrange(7))
        ]
        if fault := _first(faults, Table(house_rules=_house_rules(game, rng), rounds=rounds)):
            yield f"For the score sheet {rounds}, {fault}"


def _faults(outcome: Outcome, anchors: _Anchors) -> Iterator[str]:
    result = outcome.result
    steps = result.steps if isinstance(result, Ruling) else ()
    for anchor in dict.fromkeys([result.rule, *(step.anchor for step in steps)]):
        if anchor not in anchors:
            yield f"it cites {anchor!r}, which is not a rule in rules.md."
    if not all(text.strip() for text in (result.text, *(step.text for step in steps))):
        yield "the reply or one of its steps has no text."
    if isinstance(result, Ruling) and not outcome.understood.strip():
        yield "there is a ruling, and describe() says nothing of what was understood."
    msgspec.json.encode(outcome)  # a reply is stored as JSON


def _first(faults: Callable[..., Iterator[str]], *arguments: object) -> str | None:
    try:
        return next(faults(*arguments), None)
    except Exception as error:
        return f"it {_raised(error)}"


def _raised(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"raised {error!r} at {place.filename}:{place.lineno}."


def _house_rules(game: Game, rng: random.Random) -> dict[str, str]:
    adopted = [point for point in game.open_points if point.readings and rng.random() < 0.5]
    return {point.id: rng.choice(point.readings).id for point in adopted}


def _random(info: inspect.Type, rng: random.Random, hints: dict[str, Any] | None = None) -> Any:
    """Plain data of a type: mostly what players would give, and now and then an extreme."""
    hints = hints or {}
    suggested = hints.get("suggest", ()) if rng.random() < 0.9 else ()
    match info:
        case inspect.Metadata():
            return _random(info.type, rng, (info.extra or {}) | hints)
        case inspect.UnionType():
            known = [each for each in info.types if not isinstance(each, inspect.NoneType)]
            return None if rng.random() < 0.2 else _random(rng.choice(known), rng, hints)
        case inspect.StructType():
            given = [field for field in info.fields if field.required or rng.random() < 0.8]
            return {field.encode_name: _random(field.type, rng) for field in given}
        case inspect.VarTupleType():
            length = rng.randint(0, min(info.max_length or 5, 5))
            return [_random(info.item_type, rng, hints) for _ in range(length)]
        case inspect.EnumType():
            return rng.choice(list(info.cls)).value
        case inspect.BoolType():
            return rng.random() < 0.4
        case inspect.IntType():
            return int(rng.choice(suggested)) if suggested else _random_number(info, rng)
        case inspect.StrType():
            return rng.choice(
                _PLAYERS if hints.get("widget") == "player" else suggested or ("Odd",)
            )
    raise TypeError(f"a situation's field can't hold {info}")


def _random_number(info: inspect.IntType, rng: random.Random) -> int:
    least, most = -1000 if info.ge is None else info.ge, 1000 if info.le is None else info.le
    number = rng.choice((*[rng.randint(0, 13)] * 6, *[rng.randint(0, 130)] * 2, least, most))
    return min(max(number, least), most)


def _main(slugs: Sequence[str]) -> int:
    entries = [each for each in registry.registered() if not slugs or each.name in slugs]
    names = [entry.name for entry in entries]
    failed = [slug for slug in slugs if slug not in names]
    for slug in failed:
        print(f"{slug}: No entry point in {registry.ENTRY_POINT} has this name.")
    for place, entry in enumerate(entries):
        try:
            found = problems(registry.load(entry))
        except Exception as error:
            found = [f"It can't be loaded: {error}"]
        found += ["Another referee has its slug."] * (entry.name in names[:place])
        print("\n".join(f"{entry.name}: {line}" for line in found or ["conforms."]))
        failed += found
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
