"""What the referee's tests share: ways to ask for a ruling, and seeded random players."""

from hypothesis import HealthCheck, note, settings
from hypothesis import strategies as st
from msgspec import structs

from rulespal.referee.consult import consult, decide
from rulespal.referee.outcome import Question
from rulespal.referee.table import Table

NAMES = ("Ann", "Bo", "Chloé", "Dmitri", "Farah", "Kofi", "Mei", "Oskar", "Priya", "Tom")


def seeded(examples=40):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def players(fewest=2, most=4, *, with_me=True):
    everyone = ("me", *NAMES) if with_me else NAMES
    return st.lists(st.sampled_from(everyone), min_size=fewest, max_size=most, unique=True)


def rule(game, situation, house_rules=None):
    """The ruling on a typed situation, or the question about it."""
    return decide(game, situation, Table(house_rules=house_rules or {})).result


def talk(game, *messages, table=None):
    """The outcome of the last message, with the thread kept as a table keeps it."""
    table = table or Table()
    for message in messages:
        outcome = consult(game, message, table)
        thread = outcome.thread if outcome else structs.replace(table.thread, aside=message)
        table = structs.replace(table, thread=thread)
    return outcome


def gist(result):
    """What a result comes to, whatever its wording and the capitals of its names."""
    if isinstance(result, Question):
        return "question", result.text
    points = {player.casefold(): gain for player, gain in (result.points or {}).items()}
    winners = {player.casefold() for player in result.winners or ()}
    return str(result.verdict), points, winners


def heard(game, message):
    """The gist of the outcome of one message, which a failing property then shows."""
    note(message)
    outcome = talk(game, message)
    return gist(outcome.result) if outcome else "left to the lookup"
