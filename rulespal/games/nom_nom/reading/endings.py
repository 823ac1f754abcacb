"""Reads how a round ended: with a call, an empty hand or an empty draw pile."""

from rulespal.games.nom_nom.situations import Ending
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Mention, Story
from rulespal.referee.situation import ME


def who_went_out(story: Story) -> str | None:
    for cue in story:
        if _says_out(cue) or _says_empty_handed(cue) or _says_no_more_cards(cue):
            return cue.player
    return None


def _says_out(cue: Mention) -> bool:
    """As in "Bo went out" and "Bo is out"."""
    if cue.word == "out" and cue.prev.isa("person", "colon", "be"):
        return True
    return cue.isa("out") and not cue.negated and not cue.clause.has("deck", "pile")


def _says_empty_handed(cue: Mention) -> bool:
    """As in "her hand is empty" and "nothing in hand"."""
    if cue.isa("hand"):
        return cue.prev.isa("empty") or cue.after(3).has("empty")
    return cue.isa("nothing", "empty") and cue.after(3).has("hand")


def _says_no_more_cards(cue: Mention) -> bool:
    """As in "has no cards" and "played her last one"."""
    if not cue.isa("card", "one") or cue.clause.has("deck"):
        return False
    if cue.isa("card") and cue.count == 0:
        return True
    if cue.negated:
        return cue.isa("card") and cue.prev.isa("not", "more")
    return cue.prev.isa("last") and cue.before(5).has("discard", "lay", "play", "out")


def read_ending(story: Story, went_out: str | None) -> tuple[str | None, Ending | None]:
    """Who called, if that is clear, and whether a call or the draw pile ended the round."""
    calls = story.all("call")
    uncalled = None if went_out else Ending.DRAW_PILE
    if not calls:
        return None, uncalled if _pile_ran_out(story) else None
    if _says_nobody_called(calls):
        return None, uncalled
    made = [call for call in calls if not call.negated]
    if _has_rival_callers(made) or _tells_of_two_rounds(calls, story):
        return None, Ending.CALL
    callers = [_caller(call) for call in made if not call.before(7).has("before")]
    if not callers:
        return None, uncalled
    named = [caller for caller in callers if caller != SOMEONE]
    if not named:
        return None, Ending.CALL
    corrected = made[-1].clause.sentence.turn > 0
    return named[-1] if corrected else named[0], Ending.CALL


def _pile_ran_out(story: Story) -> bool:
    if story.has("deck", "pile") and story.has("empty", "last", "finish"):
        return True
    return any(empty.word.endswith(" out") for empty in story.all("empty"))


def _says_nobody_called(calls: list[Mention]) -> bool:
    """As in "nobody called" and "no call"."""
    last = calls[-1]
    if not last.negated:
        return False
    if last.clause.has("nobody") or not last.clause.subjects:
        return True
    return last.prev.word == "no" and all(call.negated for call in calls)


def _has_rival_callers(calls: list[Mention]) -> bool:
    return len({call.player for call in calls if call.clause.sentence.turn == 0}) > 1


def _tells_of_two_rounds(calls: list[Mention], story: Story) -> bool:
    """As in "Bo called last round, and this time"."""
    clauses = {call.clause for call in calls}
    return story.has("this") and any(each.first("round").prev.isa("last") for each in clauses)


def _caller(call: Mention) -> str:
    """As in "Bo's call", "called by Bo", "caller: Bo" and "Bo called"."""
    if call.owner:
        return call.owner
    subjects = call.clause.subjects
    named = call.after(3).until("number", "comma", "with", "and").first("person")
    if named and (named.prev.isa("by", "be", "colon") or not subjects):
        return named.value
    if call.next.isa("colon") and call.next.next.isa("person"):
        return call.next.next.value
    if call.article == "a":
        return SOMEONE
    if subjects:
        return subjects[0]
    impersonal = call.before(3).has("be", "player", "one") or call.after(2).has("be")
    return SOMEONE if impersonal else ME
