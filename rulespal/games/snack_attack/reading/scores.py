"""Reads what there is to score: dishes, points from earlier Rounds, and the figure wanted."""

from rulespal.games.snack_attack.reading.dishes import read_dishes
from rulespal.games.snack_attack.reading.holders import STRANGERS
from rulespal.games.snack_attack.reading.standings import gaps
from rulespal.games.snack_attack.situations import Dish, Scores, Wanted
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.tallies import is_points, periods_played, read_totals, with_everyone
from rulespal.referee.situation import ME
from rulespal.referee.totals import Totals

_FOOD = ("snack", "flavor", "plain")
_OF_A_DISH = (*_FOOD, "any-flavor", "dish")


def read_scores(story: Story) -> Scores | None:
    if not _wants_a_score(story):
        return None
    rounds = periods_played(story)
    tallies = [each for each in story.all("number") if _is_tally(each, story)]
    Span(tallies).use()
    dishes = read_dishes(story) if _describes_dishes(story) else ()
    if not dishes:  # a Snack that was overlooked only explains a new score
        Span(each for each in story.all("snack") if story.has("revised")).use()
    story.misread += _other_questions(story, dishes)
    if story.ask is Ask.WINNER and any((dishes, tallies, story.table.rounds)):
        return _winner(story, dishes, tallies, rounds)
    if not dishes and not tallies:
        about_a_dish = story.has("dish") and story.has("person")
        return Scores(player=story.asked_about) if about_a_dish else None
    if not dishes or _wants_the_total(story, tallies):
        return Scores(dishes, read_totals(story, tallies), None, Wanted.TOTAL, story.asked_about)
    return Scores(dishes, player=_player_asked_about(story, dishes))


def _other_questions(story: Story, dishes: tuple[Dish, ...]) -> list[Mention]:
    """Signs that more is wanted than these figures: a winner, a starter, or a second player's."""
    if story.ask is not Ask.SCORE:
        return []
    words = story.question.all("win", "winner")
    if not dishes:
        return words + [each for each in story.all("start") if each.after(2).has("round", "from")]
    if len(dishes) == 1 and len(story.people) < 2:
        words += [each for each in story.question.all("both") if each.prev.isa("we")]
        words += [each for each in story.all("other") if each.before(2).has("same")]
    return words


def _player_asked_about(story: Story, dishes: tuple[Dish, ...]) -> str | None:
    """Nobody, for a "him" that may be the dish, or an "I" who only keeps the score."""
    player = story.asked_about
    if player in STRANGERS and len(story.all("pronoun")) == 1:
        return None
    told = set(story.all("person")) - set(story.question)
    told_of = any(each.value == player for each in told) or not story.question.has("get")
    return None if player == ME and not told_of and all(each.owner for each in dishes) else player


def _wants_a_score(story: Story) -> bool:
    """Asks for points, disputes them, or only lists Snacks: "Bo 4 Snacks, Ann 2"."""
    if story.ask in (Ask.SCORE, Ask.WINNER):
        return True
    if not story.counting("snack"):
        return False
    if story.ask is Ask.NOTHING and not story.has("can", "want", "keep"):
        return True
    disputed = any(each.has("point", "score") for each in story.claims)
    return disputed and not story.question.has("can", "play")


def _describes_dishes(story: Story) -> bool:
    if story.has("dish", "flavor") or story.counting("snack"):
        return True
    return len(story.all("piece")) > 1


def _wants_the_total(story: Story, tallies: list[Mention]) -> bool:
    """Asks for more than this Round's points: "Bo was on 7, so what has he overall?"."""
    return story.question.has("game") or (bool(tallies) and story.question.has("total", "now"))


def _winner(
    story: Story, dishes: tuple[Dish, ...], tallies: list[Mention], rounds: int | None
) -> Scores:
    owners = [dish.owner or ME for dish in dishes]
    earlier = with_everyone(story, read_totals(story, tallies), *owners)
    story.misread += gaps(story, earlier) + (story.all("include") if dishes and tallies else [])
    if story.table.rounds and not tallies:
        rounds = len(story.table.rounds) + (1 if dishes else 0)
    elif dishes or _tells_the_whole_game(story, earlier, rounds):
        rounds = None
    return Scores(dishes, earlier, rounds, Wanted.WINNER)


def _tells_the_whole_game(story: Story, earlier: Totals, rounds: int | None) -> bool:
    """A Round is named on the way to the end, and not as how far the game has got."""
    if story.has("all", "finish", "last"):
        return True
    scores_so_far = 2 if rounds == 2 and not story.has("after") else 1
    return any(len(each.points) > scores_so_far for each in earlier)


def _is_tally(number: Mention, story: Story) -> bool:
    """Somebody's points so far, and not a count of Snacks: "Bo sits on 7"."""
    if not is_points(number) or number.used:
        return False
    if _is_called_a_score(number):
        return story.ask is Ask.WINNER or not number.clause.has("dish")
    if number.clause.has(*_OF_A_DISH, "one"):
        return number.prev.isa("on")
    if not story.has(*_FOOD) and not story.everything.counting("snack"):
        return True
    if number.before(8, across=True).has("carried"):
        return True
    if _stands_among_dishes(number):
        return False
    looks_back = number.clause.sentence.has("period", "score", "earlier", "before")
    return looks_back or number.prev.isa("on") or story.ask is Ask.WINNER


def _is_called_a_score(number: Mention) -> bool:
    """Counts points, or belongs to a Round: "7 points", "7 from the opening Round"."""
    if number.counts("point") or number.after(3).has("period"):
        return True
    return number.after(2).first("nth").counts("period")


def _stands_among_dishes(number: Mention) -> bool:
    """A bare number in a list of dishes: the 2 of "Bo 4 Snacks, Ann 2"."""
    if number.before(12, across=True).has(*_OF_A_DISH):
        return True
    return number.after(4, across=True).until("person").has(*_FOOD)
