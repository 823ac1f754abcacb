"""Reads the board: scores, the points that each player has coming, skunks and muggins."""

from msgspec.structs import replace

from rulespal.games.cribbage.board import GAME
from rulespal.games.cribbage.reading.numbers import COUNT, NEEDED, POINTS, SCORE, is_asked
from rulespal.games.cribbage.reading.players import Players, is_player
from rulespal.games.cribbage.situations import Finish, Order, Overlooked, Runner, Score
from rulespal.plugin import ME, Ask, Mention, Span, Story


def read_scores(words: Span, players: Players) -> tuple[Score, ...]:
    """Where each player stands: "I'm on 118", "she needs 3", "we're both in the stinkhole"."""
    scores: dict[str, int] = {}
    for word in words.all(SCORE, NEEDED, "stinkhole"):
        score = GAME - 1 if word.number is None else word.number
        score = GAME - score if word.isa(NEEDED) else score
        owners = _owners(word, words, players)
        if word.prev.isa("dash", "to") and word.prev.prev.isa(SCORE) and len(scores) == 1:
            owners = [players.other_than(next(iter(scores))) or ""]
        reached = score >= GAME and (is_asked(word) or word.prev.isa("to", "from", "of", "beyond", "for") and not word.before(3).has("get", "peg", "bring"))
        word.used = reached or word.next.word == "line" or bool(owners and all(owners))
        for owner in filter(None, () if reached or word.next.word == "line" else owners):
            scores.setdefault(owner, max(score, 0))
    return tuple(Score(player, points) for player, points in scores.items())


def _owners(word: Mention, words: Span, players: Players) -> list[str]:
    if word.clause.has("both", "each", "tie") or word.next.isa("all"):
        first = players.everyone[0] if players.everyone else ME
        return [first, players.other_than(first) or ""]
    if word.next.isa("for") and is_player(word.next.next):
        return [players.named(word.next.next)]
    owner = players.before(word, 30)
    earlier = next(filter(is_player, reversed(words.mentions[max(0, word.index - 30) : word.index])), None)
    owner = owner or (earlier and players.named(earlier))
    if owner and word.before(3).has("lose") and word.next.isa("dash", "to"):
        return [players.other_than(owner) or ""] if (word.number or 0) >= GAME else [owner]
    return [owner] if owner else []


def _stage(number: Mention) -> str:
    """When some points are pegged: in the play, the hand or the crib."""
    after = number.after(4).until("and", "comma", POINTS, COUNT)
    before = number.before(7, across=True).until(POINTS, COUNT, SCORE, NEEDED)
    places = ("hand", "crib", "the-play", "hold", "the-show")
    place = after.first(*places) or before.first(*places, "peg", "play")
    if not place:
        return "play" if number.clause.has("peg", "go", "last") else "hand"
    return "crib" if place.isa("crib") else "play" if place.isa("the-play", "peg", "play") else "hand"


def read_finish(story: Story, words: Span, players: Players, scores: tuple[Score, ...], heels: bool) -> Finish | None:
    skunk = words.has("skunk")
    if not scores and story.ask in (Ask.WINNER, Ask.OVER) and story.table.rounds and not words.has("if"):
        story.assume("The scores are those on the score sheet.")
        rounds = story.table.rounds
        scores = tuple(Score(each, max(0, sum(row.get(each, 0) for row in rounds))) for each in rounds[-1])
    if not scores:
        return None
    runners = {each.player: Runner(each.player, each.points) for each in scores}
    for number in words.all(POINTS, COUNT):
        number.used = True
        owner = next(iter(_owners(number, words, players)), None)
        if number.after(3).has("heels") or not owner or number.negated or (number.isa(COUNT) and number.number in (15, 31) and not number.before(2).has("have")):
            continue
        runner, stage = runners.get(owner, Runner(owner)), _stage(number)
        if getattr(runner, stage) is None:
            runners[owner] = replace(runner, **{stage: abs(number.number or 0)})
    if skunk and all((each.score or 0) < GAME and not (each.play or each.hand) for each in runners.values()):
        _add_the_winner(runners, players)
    return Finish(tuple(runners.values()), players.dealer, heels, skunk, is_played(words, "skunk"))


def _add_the_winner(runners: dict[str, Runner], players: Players) -> None:
    """ "I finished on 88. Is that a skunk?" means that somebody else went out."""
    if len(runners) == 1 and (winner := players.other_than(next(iter(runners)))):
        runners[winner] = Runner(winner, GAME)


def is_played(words: Span, rule: str) -> bool | None:
    """Whether the players say that they play a house rule: "we play muggins"."""
    for word in words.all(rule):
        agreed = word.before(4).has("play") or word.after(3).has("on", "in") and word.next.isa("be")
        if (agreed or word.prev.isa("not", "with")) and not is_asked(word):
            return not word.negated
    return None


def read_overlooked(words: Span, players: Players) -> Overlooked | None:
    """ "Ann missed 2 and I called muggins", "he pegged 8 but it was 12"."""
    numbers = [each for each in words.all(POINTS, COUNT) if each.number]
    miss = words.first("miss")
    if not numbers or not (words.has("muggins") or miss and words.has("take", "claim", "peg", "get")):
        return None
    missed = miss.after(4).first(POINTS).number
    sizes = list(dict.fromkeys(each.number or 0 for each in numbers))
    if missed is None and len(sizes) > 1:
        missed = abs(sizes[0] - sizes[1])
    Span(numbers).use()
    player = players.before(miss or numbers[0]) or ME
    return Overlooked(player, missed, players.other_than(player), is_played(words, "muggins"))


def read_order(story: Story, words: Span, players: Players) -> Order | None:
    """ "Ann dealt. Who counts first?"."""
    question = story.question
    first = story.ask is Ask.STARTER or (question.has("who") and any(each.word == "first" for each in question))
    if not first or players.dealer in (None, "dealer") or question.has("deal") and not question.has("if"):
        return None
    show = any(each.word.startswith(("count", "show", "score")) for each in question)
    everyone = players.everyone
    return Order(tuple(everyone) if len(everyone) > 1 else (), players.dealer, show)
