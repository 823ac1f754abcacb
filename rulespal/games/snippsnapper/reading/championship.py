"""Reads how a championship stands: the games still to play, and the scores that are in doubt."""

from rulespal.games.snippsnapper.reading.numbers import STEP
from rulespal.referee.reading.story import Mention, Span, Story
from rulespal.referee.totals import Total


def yet_to_report(story: Story) -> list[Mention]:
    """Players whose score is said to be unknown, or still being counted."""
    counting = [each for each in story.all("name", "relation") if _is_awaited(each)]
    return story.doubts.all("name") + counting


def _is_awaited(player: Mention) -> bool:
    lead = player.before(5, across=True).until("number")
    return player.clause.has("left") or (lead.has("not") and lead.has("have"))


def count_the_games(story: Story) -> None:
    """Lend the noun to a second count of games: "we agreed on 4 games and played 3"."""
    for count in story.counting("game"):
        later = count.after(6, across=True).first("number")
        if (
            not later.unit
            and later.number in range(STEP)
            and later.prev.isa("play", "win", "finish")
        ):
            later.unit = count.unit


def pass_over_also_rans(story: Story, earlier: tuple[Total, ...]) -> None:
    """The scores of nameless players, where even together they don't reach the best."""
    best = max((sum(each.points) for each in earlier), default=0)
    rest = [each for each in story.all("number") if each.clause.has("others") and not each.used]
    if sum(max(each.number or 0, 0) for each in rest) < best:
        Span(rest).use()


def doubt_a_single_game(story: Story, earlier: tuple[Total, ...]) -> None:
    """Scores for "this game" may not be the totals that make a champion."""
    one_score = bool(earlier) and len(earlier[0].points) == 1
    alone = one_score and not story.has("earlier", "before", "after")
    if alone or not story.has("total"):
        these = [each for each in story.all("one", "game") if each.article == "this"]
        story.unexplained += these[:1]


def games_left(story: Story) -> int | None:
    """The games to come, as told or as the difference between those agreed and those played."""
    counts = {each: each.number for each in story.counting("period") if each.number}
    for count, games in counts.items():
        if count.clause.has("left", "more") and not count.negated:
            return games
    agreed = next(filter(_counts_games_agreed, counts), None)
    played = next(
        (each for each in counts if each is not agreed and _counts_games_done(each)), None
    )
    if agreed is None or played is None:
        return None
    return max(counts[agreed] - counts[played], 0)


def _counts_games_agreed(count: Mention) -> bool:
    return count.clause.sentence.has("agree") and not count.before(3).has("after")


def _counts_games_done(count: Mention) -> bool:
    clause = count.clause
    return clause.has("after", "play", "finish", "earlier") and not clause.has("because")
