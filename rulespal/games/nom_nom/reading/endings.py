"""Reads how a round ended: with a call, an empty hand or an empty draw pile."""

from rulespal.games.nom_nom.reading.moves import this_round
from rulespal.games.nom_nom.situations import Ending
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Mention, Story
from rulespal.referee.situation import ME


def who_went_out(story: Story) -> str | None:
    for cue in this_round(story, story.mentions):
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
        empty = cue.prev if cue.prev.isa("empty") else cue.after(3).first("empty")
        return bool(empty) and not empty.negated
    return cue.isa("nothing", "empty") and cue.after(3).has("hand") and not cue.clause.has("nobody")


def _says_no_more_cards(cue: Mention) -> bool:
    """As in "has no cards" and "played her last one"."""
    if cue.isa("last") and cue.owner and cue.next.isa("comma", "stop"):
        return cue.before(2).has("discard")
    if not cue.isa("card", "one") or cue.clause.has("deck"):
        return False
    if cue.isa("card") and cue.count == 0:
        return True
    if cue.negated:
        return cue.isa("card") and cue.prev.isa("not", "more")
    return (cue.prev.isa("last") or cue.prev.word == "only") and cue.before(5).has(
        "discard", "lay", "play", "out"
    )


def read_ending(story: Story, went_out: str | None) -> tuple[str | None, Ending | None]:
    """Who called, if that is clear, and whether a call or the draw pile ended the round."""
    calls = this_round(story, story.all("call"))
    if _pile_ran_out(story):  # "too scared to call" is no call
        calls = [call for call in calls if call.negated or not call.prev.isa("to")]
    uncalled = None if went_out else Ending.DRAW_PILE
    if not calls:
        return None, uncalled if _pile_ran_out(story) else None
    if _says_nobody_called(calls):
        return None, uncalled
    made = [call for call in calls if not call.negated]
    if _has_rival_callers(made):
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
    callers = {_caller(call) for call in calls if call.clause.sentence.turn == 0}
    return len(callers - {SOMEONE}) > 1


def _caller(call: Mention) -> str:
    """As in "Bo's call", "called by Bo", "caller: Bo" and "Bo called"."""
    if call.owner:
        return call.owner
    if call.prev.isa("who", "the-one") and call.next.isa("be") and call.next.next.isa("person"):
        return call.next.next.value
    subjects = call.clause.subjects
    named = call.after(3).until("number", "comma", "with", "and").first("person")
    if named and (named.prev.isa("by", "be", "colon") or not subjects):
        return named.value
    if call.word == "caller" and not call.article and call.next.isa("person"):
        return call.next.value
    if call.next.isa("colon") and call.next.next.isa("person") and call.word != "nom nom":
        return call.next.next.value
    if _names_no_caller(call):
        return SOMEONE
    if subjects:
        return subjects[0]
    return ME if _drops_its_i(call) else SOMEONE


def _names_no_caller(call: Mention) -> bool:
    """As in "after the call", "Nom Nom was called" and "Ann or Bo called"."""
    if call.prev.isa("call") and call.prev.article:
        return _names_no_caller(call.prev)
    if call.before(2).has("or") or call.article == "a":
        return True
    if call.article:
        return not (call.clause.named and call.prev.isa("be", "get", "say", "person", "comma"))
    if call.clause.named:
        return False
    return call.before(2).has("be", "get") or call.next.isa("be", "get", "score")


def _drops_its_i(call: Mention) -> bool:
    """As in "just called with 6": a verb with nothing before it that could be a player."""
    is_a_verb = not call.word.startswith(("nom", "caller")) or call.word.endswith("ed")
    lead = call.before(8, across=True)
    return is_a_verb and not lead.has("player", "one", "the-one", "suit", "unknown", "who")
