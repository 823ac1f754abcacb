"""Reads a round to be scored: its ending and hands, the points so far, and what is wanted."""

from rulespal.games.nom_nom.reading.endings import read_ending, who_went_out
from rulespal.games.nom_nom.reading.hands import (
    ANOTHER_PLAYER,
    players_in_the_round,
    read_hands,
    read_lowest,
)
from rulespal.games.nom_nom.reading.moves import MOVES
from rulespal.games.nom_nom.scoring import GOAL
from rulespal.games.nom_nom.situations import Ending, Hand, Scores, Wanted
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Story
from rulespal.referee.reading.tallies import is_points, read_totals
from rulespal.referee.situation import ME

_WANTED = {Ask.WINNER: Wanted.WINNER, Ask.STARTER: Wanted.STARTER}
_HIGHEST_TOTAL = GOAL + 1  # going out, from one point short


def read_scores(story: Story) -> Scores | None:
    if not _wants_scoring(story):
        return None
    _share_among_everyone(story)
    went_out = who_went_out(story)
    caller, ending = read_ending(story, went_out)
    if ending is Ending.DRAW_PILE and not story.has("deck", "pile", "empty"):
        story.assume("With no call and no empty hand, it was the draw pile that ended the round.")
    played = any((went_out, ending, _speaks_of_a_round(story)))
    tallies = _tallies(story, played)
    hands, lowest = _hands_or_lowest(story, caller, went_out)
    kept_score = story.ask is Ask.WINNER and bool(story.table.rounds)
    if not any((hands, went_out, caller, lowest, tallies, kept_score)):
        return None
    wanted = _WANTED.get(story.ask, Wanted.POINTS)
    running = tallies or (story.question.has("total") and story.question.has("game", "now"))
    if wanted is Wanted.POINTS and running and _asks_for_totals(story.question, played):
        wanted = Wanted.TOTAL
    elif wanted is Wanted.POINTS and played and _asks_only_who_won(story.question):
        wanted = Wanted.ROUND
    earlier = read_totals(story, tallies) if wanted in (Wanted.WINNER, Wanted.TOTAL) else ()
    if len(earlier) == 1 and wanted is Wanted.WINNER:  # "we both have 3" is about two
        story.unexplained += [each for each in tallies if each.clause.has("both")]
    player = _player_asked_about(story, hands, caller, went_out)
    return Scores(hands, ending, caller, went_out, lowest, earlier, wanted, player)


def _share_among_everyone(story: Story) -> None:
    """Give all the players a number that is told of them all: "both on 2", "we each had 6"."""
    everyone = tuple(each for each in story.people if each not in (SOMEONE, "they"))
    headcount = Span(story.counting("player")).first("number").number
    for clause in filter(_is_about_everyone, story.clauses):
        if len(everyone) > 1 and (len(clause.subjects) < 2 or len(everyone) == headcount):
            clause.subjects, clause.named = everyone, True


def _is_about_everyone(clause: Clause) -> bool:
    if not any(map(is_points, clause.all("number"))) or clause.has("person", "others", "pronoun"):
        return False
    return clause.has("each", "both", "all") or (clause.has("we") and clause.has("tie"))


def _speaks_of_a_round(story: Story) -> bool:
    """Whether the numbers may be hands, and not just scores in the game."""
    hinted = story.has("hand", "lowest") or story.everything.has("call")
    values = [each.number or 0 for each in story.all("number") if not each.unit]
    too_high = story.ask is Ask.SCORE and max(values, default=0) > _HIGHEST_TOTAL
    return hinted or too_high or story.question.has("round")


def _wants_scoring(story: Story) -> bool:
    if story.ask in (Ask.SCORE, Ask.WINNER, Ask.STARTER):
        return True
    return _disputes_points(story) or _only_reports_a_round(story)


def _disputes_points(story: Story) -> bool:
    """As in "I called, and Bo says I lose a point. Right?"."""
    claimed = any(claim.has("point", "lose", "get") for claim in story.claims)
    return claimed and story.ask is Ask.LEGAL and story.has("call")


def _only_reports_a_round(story: Story) -> bool:
    """Nothing else is asked: "Bo called, 6 for him and 9 for me. What now?"."""
    on_a_move = story.question.has("can", "must", "allowed", "forbidden", "call", *MOVES)
    unasked = story.ask is Ask.NOTHING or story.implied or not on_a_move
    in_play = any(not turn.prev.isa("last") for turn in story.all("turn"))
    if not unasked or in_play or not story.affirms("call", "deck"):
        return False
    return len({number.player for number in story.all("number")}) > 1


def _asks_for_totals(question: Span, played: bool) -> bool:
    """As in "what am I on now?" and "what is the score?"."""
    if not played or question.has("total", "now", "on", "more", "after"):
        return True
    return question.has("score") and question.has("be") and not question.has("round")


def _asks_only_who_won(question: Span) -> bool:
    return (
        question.has("win", "winner", "take")
        and question.has("who", "winner")
        and not question.has("point", "score", "how-many", "get")
    )


def _player_asked_about(
    story: Story, hands: tuple[Hand, ...], caller: str | None, went_out: str | None
) -> str | None:
    if story.ask is not Ask.SCORE:
        return None
    player = story.asked_about
    if not hands and (not caller or len(story.people) < 2):
        return player or went_out or caller
    keeps_score = story.question.first("what").word == "how" and story.question.has("score")
    known = player in (caller, *(hand.player for hand in hands)) or (
        player == ME and not keeps_score
    )
    return player if known or len(hands) < 2 else None


def _hands_or_lowest(
    story: Story, caller: str | None, went_out: str | None
) -> tuple[tuple[Hand, ...], tuple[str, ...]]:
    hands = read_hands(story, caller, went_out)
    if went_out:
        return tuple(hands.values()), ()
    lowest = read_lowest(story, caller) if len(hands) < 2 else ()
    if lowest:
        _note_what_lowest_leaves_out(lowest, story)
    elif hands or caller:
        for player in players_in_the_round(story):
            hands.setdefault(player, Hand(player))
        if any((count.number or 0) > len(hands) > 1 for count in story.counting("player")):
            hands.setdefault(ANOTHER_PLAYER, Hand(ANOTHER_PLAYER))
    return tuple(hands.values()), lowest


def _note_what_lowest_leaves_out(lowest: tuple[str, ...], story: Story) -> None:
    """A second "lowest" may be another round, and "another player" may be one who is named."""
    if story.ask is Ask.WINNER:
        story.unexplained += story.all("lowest")[1:]
    if ANOTHER_PLAYER in lowest and len(story.people) > 2:
        story.unexplained += story.all("name")


def _tallies(story: Story, played: bool) -> list[Mention]:
    """The numbers that are scores in the game, and not hands. They are then accounted for."""
    Span(each for each in story.all("number") if _is_the_goal(each) or _is_the_reward(each)).use()
    Span(story.counting("period", "turn", "player", "card", "spread")).use()
    tallies = [each for each in story.all("number") if not each.used and is_points(each)]
    if played:
        opening = _opening_scores(tallies, story)
        tallies = [each for each in tallies if each in opening or _is_a_tally(each, story)]
    Span(tallies).use()
    return tallies


def _is_the_goal(number: Mention) -> bool:
    """As in "first to 3"."""
    return number.prev.isa("to") and number.prev.prev.word == "first"


def _is_the_reward(number: Mention) -> bool:
    """As in "got 1 point for the lowest hand", which the ruling works out again."""
    reason = number.after(3).first("for").next
    return number.counts("point") and reason.isa("lowest", "out", "call", "tie")


def _opening_scores(numbers: list[Mention], story: Story) -> set[Mention]:
    """Where the winner is wanted, small numbers that are told before anything of the round."""
    round_begins = story.first("call", "out", "deck", "hand", "lowest", *MOVES).index
    opening = [each for each in numbers if each.index < round_begins]
    small = all((each.number or 0) < GOAL and not _is_told_as_a_hand(each) for each in opening)
    return set(opening) if story.ask is Ask.WINNER and small else set()


def _is_a_tally(number: Mention, story: Story) -> bool:
    value = number.number or 0
    if value < 0:
        return True
    if value > _HIGHEST_TOTAL or _is_told_as_a_hand(number):
        return False
    if number.counts("point"):
        return True
    looks_back = number.clause.sentence.has("scores", "before", "earlier")
    if _asks_only_for_the_round(story) and not looks_back:
        return False
    if number.before(2).has("on", "in") and not number.before(4).has("tie", "call"):
        return True
    return _is_under_a_score_heading(number, story)


def _asks_only_for_the_round(story: Story) -> bool:
    return story.ask is Ask.SCORE and not story.question.has("total", "now", "score", "on")


def _is_told_as_a_hand(number: Mention) -> bool:
    """As in "called with 3", but not "called while on 3 points"."""
    if number.counts("point") and number.before(3).has("on"):
        return False
    return number.clause.has("call", "hand", "hold", "finally", "discard", "lowest")


def _is_under_a_score_heading(number: Mention, story: Story) -> bool:
    """As in "standings: Ann 2, Bo 1"."""
    lead = number.before(30, across=True).until("call", "hand", "deck", "out")
    cue = lead.first("scores", "point", "before", "earlier") or lead.first("score", "on", "period")
    if not cue or number.prev.isa("of"):
        return False
    if cue.word == "total" and cue.article:  # "a total" is a hand's
        return False
    if cue.isa("period") and not cue.next.isa("nth"):
        return False
    return story.ask is Ask.WINNER or not cue.isa("on")
