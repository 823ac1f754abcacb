"""Reads scores so far: "Ann 7, Bo 9", "I got 6, 6 and 1", a sheet of rounds."""

from collections.abc import Iterable

from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.totals import Total, from_sheet


def is_points(number: Mention) -> bool:
    return not number.suit and (not number.unit or number.counts("point"))


def read_totals(story: Story, numbers: Iterable[Mention]) -> tuple[Total, ...]:
    """Give each of these numbers to its players, or fall back on the table's score sheet."""
    points: dict[str, list[int]] = {}
    for number in numbers:
        players = number.players
        if number.clause.has("others") and not number.clause.named:
            named = {each.value for each in number.clause.sentence.all("person")}
            players = tuple(each for each in story.people if each not in named)
            if not players:  # nameless players are accounted for only as also-rans
                number.used = number.clause.has("under", "lowest")
                continue
        number.used = True
        restated = number.before(3).has("total") and not number.clause.has("scores")
        for player in players:
            earlier = points.setdefault(player, [])
            if (
                (restated and earlier)
                or number.clause.has("now")
                or (earlier and number.prev.isa("on"))
            ):
                earlier.clear()
            each_time = number.next.isa("each") and number.next.next.isa("period")
            earlier += [number.number or 0] * ((periods_played(story) or 1) if each_time else 1)
    evenly = story.has("nothing", "each") or any(
        each.has("colon") for each in story.clauses if each.has("period")
    )
    if len({len(each) for each in points.values()}) > 1 and not evenly:
        longest = max(points, key=lambda player: len(points[player]))
        story.unexplained += [
            each
            for each in story.all("number")
            if longest in each.players and each.number == points[longest][-1]
        ][-1:]
    if not points and story.table.rounds:
        story.assume("The scores so far are those on the score sheet.")
        return from_sheet(story.table.rounds)
    return tuple(Total(player, tuple(each)) for player, each in points.items())


def with_everyone(story: Story, totals: tuple[Total, ...], *also: str) -> tuple[Total, ...]:
    """Add those who are said to be playing, and whose score is not given."""
    given = {total.player for total in totals} | {SOMEONE, *also}
    playing = [
        person.value
        for person in story.all("name", "relation")
        if person.value not in given and _is_playing(person)
    ]
    if story.ask is not Ask.WINNER and story.ask is not Ask.STARTER:
        return totals
    return (*totals, *map(Total, dict.fromkeys(playing)))


def _is_playing(person: Mention) -> bool:
    return person.clause.sentence.has("score", "point", "same", "number") and (
        person.clause.has("play", "score", "point", "same", "few", "not", "have", "get", "query")
    )


def periods_played(story: Story) -> int | None:
    """How many rounds or games the story says are behind the players."""
    counts = []
    for number in story.all("number", "nth"):
        if number.counts("period") and not number.clause.has("win"):
            number.used = True
            ahead = number.clause.has("start", "before") or number.before(3).has("earlier")
            counts.append((number.number or 0) - (number.isa("nth") and ahead))
    for number in story.all("number"):
        if number.counts("period") or (
            number.prev.isa("from", "of") and number.prev.prev.isa("period", "number")
        ):
            number.used = True
    return max(counts, default=None)


def players_present(story: Story) -> int | None:
    """How many are playing: "three of us", "we are two", "just me and my wife"."""
    for number in story.counting("player"):  # "2 players have one card more"
        if (
            number.next.next.isa("have", "get")
            and number.after(6).has("card", "more")
            and not number.clause.has("each")
        ):
            number.unit, number.used = frozenset(["aside"]), True
    if (count := story.count_of("player")) is not None:
        Span(each for each in story.all("number") if each.number == count and not each.unit).use()
        return count
    if us := [
        each
        for each in story.all("quantifier")
        if each.prev.word == "us" or each.after(4).has("play") and each.next.next.isa("it")
    ]:
        return us[0].number
    for number in story.all("number"):
        if not number.unit and number.prev.isa("be") and number.prev.prev.isa("player"):
            number.used = True
            return number.number
        if (
            not number.unit
            and number.clause.has("we", "it")
            and number.before(3).has("be")
            or (
                number.prev.isa("with", "for", "in")
                and not number.unit
                and number.clause.has("play", "game")
            )
        ):
            number.used = True
            return number.number
    for clause in story.clauses:
        people = {each.value for each in clause.all("person")} | {
            each.value for each in clause.sentence.all("name", "relation")
        }
        if clause.has("and") and len(clause.all("person")) > 1 and not clause.has("number"):
            return len(people)
    return None
