"""Reads the state of the game: the scores so far, the rounds played, and how many are playing."""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile

from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Story
from rulespal.referee.totals import Total, from_sheet

_WHOLE_TABLE = ("players", "player", "of us", "p", "handed")


def is_points(number: Mention) -> bool:
    return not number.suit and (not number.unit or number.counts("point"))


def read_totals(story: Story, numbers: Iterable[Mention]) -> tuple[Total, ...]:
    """Give each of these numbers to its players, or fall back on the table's score sheet."""
    points = _points_by_player(story, numbers)
    if not points and story.table.rounds:
        story.assume("The scores so far are those on the score sheet.")
        return from_sheet(story.table.rounds)
    lengths = {len(each) for each in points.values()}
    if len(lengths) > 1 and not _may_be_uneven(story, lengths):
        _doubt_the_extra_score(story, points)
    return tuple(Total(player, tuple(each)) for player, each in points.items())


def _points_by_player(story: Story, numbers: Iterable[Mention]) -> dict[str, list[int]]:
    periods = cache(lambda: periods_played(story) or 1)  # put off, as it accounts for numbers
    points: dict[str, list[int]] = {}
    for number in numbers:
        players = _scorers(story, number)
        # Players who are never named are accounted for only as also-rans.
        number.used = bool(players) or number.clause.has("under", "lowest")
        for player in players:
            earlier = [] if _is_running_total(number) else points.get(player, [])
            times = periods() if _is_scored_each_period(number) else 1
            points[player] = earlier + [number.number or 0] * times
    return points


def _scorers(story: Story, number: Mention) -> tuple[str, ...]:
    """Whose score this is, where "the rest" are all whom its sentence doesn't name."""
    clause = number.clause
    if clause.named or not clause.has("others"):
        return number.players
    named = {each.value for each in clause.sentence.all("person")}
    return tuple(each for each in story.people if each not in named)


def _is_running_total(number: Mention) -> bool:
    """A score that takes in the player's earlier ones: "overall 31", "on 31", "31 now"."""
    if number.clause.has("now") or number.prev.isa("on"):
        return True
    return number.before(3).has("total") and not number.clause.has("scores")


def _is_scored_each_period(number: Mention) -> bool:
    """A score such as "8 per round"."""
    return number.next.isa("each") and number.next.next.isa("period")


def _may_be_uneven(story: Story, lengths: set[int]) -> bool:
    """Whether the story shows why some have fewer scores: "Bo nil", headings, or some totals."""
    if max(lengths) > 2 and any(lengths == {1, each.number} for each in story.counting("period")):
        return True
    return story.has("nothing", "each") or any(
        each.has("period") and each.has("colon") for each in story.clauses
    )


def _doubt_the_extra_score(story: Story, points: dict[str, list[int]]) -> None:
    """The last number of the player who has most of them may be something else."""
    player = max(points, key=lambda each: len(points[each]))
    extra = points[player][-1]
    told = [each for each in story.all("number") if player in each.players and each.number == extra]
    story.unexplained += told[-1:]


def with_everyone(story: Story, totals: tuple[Total, ...], *also: str) -> tuple[Total, ...]:
    """Add those who are said to be playing, and whose score is not given."""
    if story.ask not in (Ask.WINNER, Ask.STARTER):
        return totals
    given = {total.player for total in totals} | {SOMEONE, *also}
    playing = [
        person.value
        for person in story.all("person")
        if person.value not in given and _is_playing(person)
    ]
    return (*totals, *map(Total, dict.fromkeys(playing)))


def _has_a_blank_line(person: Mention) -> bool:
    """A line of a sheet with no score on it: "Cy: ?", "Cy (smudged)"."""
    line = person.clause.sentence
    if person.prev or not line.line or line.has("number", "who", "what", "winner", "win"):
        return False
    rest = person.next.next if person.next.isa("colon") else person.next
    return not rest or rest.isa("query", "break", "dash") or line.has("not", "doubt")


def _is_playing(person: Mention) -> bool:
    """Somebody spoken of among the scores, as against an onlooker."""
    clause = person.clause
    if _has_a_blank_line(person):
        return True
    if not person.isa("name", "relation"):
        return False
    if not clause.sentence.has("score", "point", "same", "number"):
        return False
    return clause.has("play", "score", "point", "same", "few", "not", "have", "get", "query")


def periods_played(story: Story) -> int | None:
    """How many rounds or games the story says are behind the players."""
    counts = Span(
        each
        for each in story.all("number", "nth")
        if each.counts("period") and not each.clause.has("win")
    )
    counts.use()
    Span(each for each in story.all("number") if _is_about_periods(each)).use()
    return max(map(_periods_behind, counts), default=None)


def _is_about_periods(number: Mention) -> bool:
    """Either number of "2 rounds out of 9"."""
    out_of = number.prev.isa("from", "of") and number.prev.prev.isa("period", "number")
    return out_of or number.counts("period")


def _periods_behind(number: Mention) -> int:
    """Four for "4 rounds", and three for "before the fourth round"."""
    count = number.number or 0
    ahead = number.clause.has("start", "before") or number.before(3).has("earlier")
    return count - 1 if ahead and number.isa("nth") else count


def players_present(story: Story) -> int | None:
    """How many are playing: "nine players", "we are nine", "only Ann and Bo"."""
    for number in filter(_counts_only_some, story.counting("player")):
        number.unit, number.used = frozenset(["aside"]), True
    bare = [each for each in story.all("number") if not each.unit]
    if groups := _groups_of_players(story):
        Span(groups).use()
        return sum(each.number or 0 for each in groups)
    if (count := story.count_of("player")) is not None:
        Span(each for each in bare if each.number == count).use()
        return count + _joined_to(story.counting("player")[-1])
    if quantifier := next(filter(_quantifies_players, story.all("quantifier")), None):
        return quantifier.number
    if headcount := next(filter(_is_headcount, bare), None):
        headcount.used = True
        return headcount.number
    listed = next((each for each in story.all("player") if each.next.isa("colon")), None)
    if listed and (people := listed.clause.sentence.all("person")):
        return len(people)
    return next((_people_in(each) for each in story.clauses if _is_roll_call(each)), None)


def _groups_of_players(story: Story) -> list[Mention]:
    """The numbers of "3 adults and 4 children", where no other count is given."""
    match story.counting("player"):
        case [first, second] if first.next.next is second.prev and second.prev.isa("and"):
            return [first, second] if first.next.word != second.next.word else []
    return []


def _joined_to(count: Mention) -> int:
    """How many people are named on top of a count: two in "Ann, me and 3 friends"."""
    noun = count.next
    if noun.word in _WHOLE_TABLE:
        return 0
    if count.prev.isa("and") and count.prev.prev.isa("person"):
        listed = takewhile(
            lambda each: each.isa("person", "and", "comma"), count.before(9, across=True)
        )
        return len(Span(listed).all("person"))
    person = noun.next.next
    return int(noun.next.isa("and") and person.isa("person") and not person.next.isa("verb", "be"))


def _counts_only_some(number: Mention) -> bool:
    """A count of those who differ from the rest: "3 people hold an extra card"."""
    if not number.next.next.isa("have", "get") or number.clause.has("each"):
        return False
    return number.after(6).has("card", "more")


def _quantifies_players(number: Mention) -> bool:
    """The number of "us nine" or "nine of them playing"."""
    return number.prev.word == "us" or (number.next.next.isa("it") and number.after(4).has("play"))


def _is_headcount(number: Mention) -> bool:
    """A bare number of players: "headcount is 9", "there are 9", "playing with 9"."""
    before, clause = number.prev, number.clause
    if before.isa("be") and before.prev.isa("player"):
        return True
    lead = [each.word for each in number.before(3) if not each.isa("filler", "just")]
    if lead[:2] in (["have", "we"], ["number", "we"]) and not number.next.isa("each"):
        return not clause.has("card", "deal")
    if number.before(3).has("group") and number.before(2).has("of", "for"):
        return True
    if clause.has("we", "it") and number.before(3).has("be"):
        return True
    return before.isa("with", "for", "in") and clause.has("play", "game")


def _is_roll_call(clause: Clause) -> bool:
    """A list of people with no numbers: "Ann, Bo and Cy"."""
    return clause.has("and") and len(clause.all("person")) > 1 and not clause.has("number")


def _people_in(roll_call: Clause) -> int:
    people = roll_call.all("person") + roll_call.sentence.all("name", "relation")
    return len({each.value for each in people})
