"""Reads the board: scores, the points that each player has coming, skunks and muggins."""

from msgspec.structs import replace

from rulespal.games.cribbage.board import GAME
from rulespal.games.cribbage.play import TARGETS
from rulespal.games.cribbage.reading.parts import COUNT, NEEDED, POINTS, SCORE, is_asked, says
from rulespal.games.cribbage.reading.players import is_player
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import Finish, Order, Overlooked, Runner, Score
from rulespal.plugin import ME, Ask, Mention, Span

_REACH = 30  # words between a number and the player whose it is


def read_scores(telling: Telling) -> tuple[Score, ...]:
    """Where each player stands: "I'm on 118", "she needs 3", "we're both in the stinkhole"."""
    scores: dict[str, int] = {}
    for word in telling.words.all(SCORE, NEEDED, "stinkhole"):
        if _is_a_landmark(word):
            word.used = True
            continue
        score = GAME - 1 if word.number is None else word.number
        owners = _owners(word, telling)
        if word.prev.isa("dash", "to") and word.prev.prev.isa(SCORE) and len(scores) == 1:
            owners = list(filter(None, map(telling.players.other_than, scores)))  # "121 to 85"
        for owner in owners:
            scores.setdefault(owner, max(0, GAME - score if word.isa(NEEDED) else score))
            word.used = True
    return tuple(Score(player, points) for player, points in scores.items())


def _is_a_landmark(number: Mention) -> bool:
    """As in "first to 121" and "the 90 line"."""
    aimed_at = number.prev.isa("to", "from", "of", "beyond", "for")
    unreached = is_asked(number) or (aimed_at and not number.before(3).has("get", "peg", "bring"))
    return number.next.word == "line" or ((number.number or 0) >= GAME and unreached)


def _owners(number: Mention, telling: Telling) -> list[str]:
    players = telling.players
    if number.clause.has("both", "each", "tie") or number.next.isa("all"):
        first = next(iter(players.everyone), ME)
        return list(filter(None, [first, players.other_than(first)]))
    if number.next.isa("for") and is_player(number.next.next):
        return [players.named(number.next.next)]
    earlier = telling.words.mentions[max(0, number.index - _REACH) : number.index]
    owners = [players.named(each) for each in earlier if is_player(each)][-1:]
    if number.before(3).has("lose") and (number.number or 0) >= GAME:  # "I lost 121 to 85"
        return list(filter(None, map(players.other_than, owners)))
    return owners


def read_finish(telling: Telling, scores: tuple[Score, ...], *, heels: bool) -> Finish | None:
    words, players = telling.words, telling.players
    runners = {each.player: Runner(each.player, each.points) for each in scores or _sheet(telling)}
    if not runners:
        return None
    Span(words.all(POINTS, COUNT)).use()
    for number in filter(_is_coming, words.all(POINTS, COUNT)):
        for owner in _owners(number, telling):
            runner, stage = runners.get(owner, Runner(owner)), _stage(number)
            if getattr(runner, stage) is None:
                runners[owner] = replace(runner, **{stage: abs(number.number or 0)})
    skunk = words.has("skunk")
    if skunk and list(runners.values()) == [
        Runner(each.player, each.points) for each in scores[:1]
    ]:
        # "I finished on 88. Is that a skunk?" means that the opponent went out.
        winner = players.other_than(scores[0].player) if scores[0].points < GAME else None
        runners |= {winner: Runner(winner, GAME)} if winner else {}
    return Finish(tuple(runners.values()), players.dealer, heels, skunk, is_played(words, "skunk"))


def _sheet(telling: Telling) -> tuple[Score, ...]:
    """The scores on the table's sheet, for "has anyone won?"."""
    story, rounds = telling.story, telling.story.table.rounds
    if not rounds or story.ask not in (Ask.WINNER, Ask.OVER) or telling.words.has("if"):
        return ()
    story.assume("The scores are those on the score sheet.")
    totals = {player: sum(row.get(player, 0) for row in rounds) for player in rounds[-1]}
    return tuple(Score(player, max(0, total)) for player, total in totals.items())


def _is_coming(number: Mention) -> bool:
    """Whether these are points to peg, and not the 15 of "2 for 15" or the 2 for his heels."""
    names_a_score = number.number in TARGETS and number.isa(COUNT)
    return not (names_a_score or number.negated or number.after(3).has("heels"))


def _stage(number: Mention) -> str:
    """The field of a `Runner` that some points belong in."""
    after = number.after(4).until("and", "comma", POINTS, COUNT)
    before = number.before(7, across=True).until(POINTS, COUNT, SCORE, NEEDED)
    places = ("hand", "crib", "the-play", "hold", "the-show")
    place = after.first(*places) or before.first(*places, "peg", "play")
    place = place or number.clause.first("peg", "go", "last")
    if place.isa("the-play", "peg", "play", "go", "last"):
        return "play"
    return "crib" if place.isa("crib") else "hand"


def is_played(words: Span, rule: str) -> bool | None:
    """Whether the players say that they play a house rule: "we play muggins", "no skunks"."""
    for word in words.all(rule):
        in_force = word.next.isa("be") and word.after(3).has("on", "in")
        agreed = in_force or word.before(4).has("play") or word.prev.isa("not", "with")
        if agreed and not is_asked(word):
            return not word.negated
    return None


def read_overlooked(telling: Telling) -> Overlooked | None:
    """As in "Ann missed 2 and I called muggins" and "he pegged 8 but it was 12. Muggins?"."""
    words, players = telling.words, telling.players
    numbers = [each for each in words.all(POINTS, COUNT) if each.number]
    miss = words.first("miss")
    claimed = words.has("muggins") or (miss and words.has("take", "claim", "peg", "get"))
    if not numbers or not claimed:
        return None
    missed = miss.after(4).first(POINTS).number
    counts = list(dict.fromkeys(each.number or 0 for each in numbers))
    if missed is None and len(counts) > 1:
        missed = counts[0] - counts[1]
    Span(numbers).use()
    player = players.before(miss or numbers[0]) or ME
    played = is_played(words, "muggins")
    return Overlooked(player, missed and abs(missed), players.other_than(player), played)


def read_order(telling: Telling) -> Order | None:
    """As in "Ann dealt. Who counts first?"."""
    question, players = telling.story.question, telling.players
    first = telling.story.ask is Ask.STARTER or (question.has("who") and says(question, "first"))
    about_the_deal = question.has("deal") and not question.has("if")
    if not first or about_the_deal or players.dealer in (None, "dealer"):
        return None
    show = any(each.word.startswith(("count", "show", "score")) for each in question)
    everyone = players.everyone
    return Order(tuple(everyone) if len(everyone) > 1 else (), players.dealer, show)
