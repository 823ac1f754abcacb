"""Reads whether a player may call Nom Nom: when in the turn, and after how many turns."""

from rulespal.games.nom_nom.reading.moves import (
    MOVES,
    calls_made,
    is_done,
    is_out_of_turn,
    is_still_to_come,
    takes_a_turn,
    takes_two_final_turns,
)
from rulespal.games.nom_nom.situations import Call
from rulespal.games.nom_nom.turns import TURNS_BEFORE_A_CALL
from rulespal.referee.reading.story import Ask, Mention, Story

_A_FEW = 3
_LAPS = {"once": 1, "twice": 2}
_TURNS_BEHIND = ("completed", "taken")
_MOST_TURNS = 5  # a bare number above this is likelier a hand


def read_call(story: Story) -> Call | None:
    calls = calls_made(story) or _calls_in_dispute(story)
    if not calls:
        return None
    call = next((each for each in reversed(calls) if each.proposed), calls[0])
    if not _is_in_question(call, story):
        return None
    moves = [
        verb
        for verb in story.all(*MOVES)
        if is_done(verb) and not _is_anothers(verb, call) and _moves_cards(verb)
    ]
    story.use()
    return Call(
        turns=_turns_had(story),
        at_start=_is_at_start(call, moves, story),
        plays_on=any(_follows(move, call) for move in moves),
        already_called=any(_is_a_rival_call(other, call) for other in calls),
    )


def _calls_in_dispute(story: Story) -> list[Mention]:
    """As in "Bo says I can't call yet. Can I?"."""
    if story.ask is not Ask.LEGAL or story.question.has("verb", "number") or story.affirms(*MOVES):
        return []
    return [call for claim in story.claims for call in claim.all("call") if not call.article]


def _is_in_question(call: Mention, story: Story) -> bool:
    """Whether the call is what is asked about, and not its points or the turns after it."""
    if takes_two_final_turns(story):
        return False
    others_move = any(is_done(verb) and _is_anothers(verb, call) for verb in story.all(*MOVES))
    if story.ask is Ask.NOTHING:
        if not story.has("turn") or (others_move and story.has("number")):
            return False
    elif story.ask is not Ask.LEGAL:
        return False
    if call.article and call.prev.isa("after"):
        return story.question.has("call") and not story.question.has(*MOVES, "turn")
    if call.proposed:
        return True
    if call.next.isa("get", "be") and call.next.next.isa("call"):  # by nobody in particular
        return story.question.has("call") or not story.question.has(*MOVES)
    if story.question.has("get", "lose", "point"):
        return False
    if (
        call.clause.named
        and story.question.first("person").value == call.player
        and story.question.has("draw")
    ):
        return True
    play_goes_on = others_move or any(_is_a_final_turn(turn, call) for turn in story.all("turn"))
    return story.question.has("call") or not play_goes_on


def _is_anothers(verb: Mention, call: Mention) -> bool:
    return bool(verb.clause.subjects) and verb.player != call.player


def _is_a_final_turn(turn: Mention, call: Mention) -> bool:
    """As in "Bo called, and on my last turn"."""
    anothers = turn.player != call.player or not (call.clause.named or call.clause.subjects)
    return turn.prev.isa("last") and turn.index > call.index and anothers


def _is_a_rival_call(other: Mention, call: Mention) -> bool:
    return other.player != call.player and other.clause.named and other.index < call.index


def _moves_cards(verb: Mention) -> bool:
    """No card moves in "looked", "took a turn" or "played safe"."""
    if verb.isa("look") or takes_a_turn(verb) or verb.next.counts("round", "aside"):
        return False
    if verb.prev.isa("get") and verb.word.endswith("ed"):  # "I got pulled away"
        return False
    figurative = verb.isa("play", "take") and verb.after(2).has("unknown")
    return not figurative or verb.after(4).has("number", "card", "spread")


def _follows(move: Mention, call: Mention) -> bool:
    """As in "call and then draw"."""
    clause = move.clause
    if move.index <= call.index or clause.sentence.turn != call.clause.sentence.turn:
        return False
    if clause.has("earlier", "after", "just"):
        return False
    return clause.has("then", "can", "want", "same", "left", "and")


def _is_at_start(call: Mention, moves: list[Mention], story: Story) -> bool | None:
    begun = any(not _follows(move, call) and not move.clause.has("last") for move in moves)
    ending = any(end.article and end.after(3).has("turn") for end in story.all("finish"))
    if begun or ending or is_out_of_turn(story, call.player):
        return False
    undrawn = any(draw.negated or is_still_to_come(draw) for draw in story.all("draw", "take"))
    return True if undrawn or story.has("start") else None


def _turns_had(story: Story) -> int | None:
    """The fewest turns that the story says anyone has had."""
    heading = story.first("turn")
    counts = [
        number.number if _is_completed(number) else number.number - 1
        for number in story.all("number", "nth", "aside")
        if number.number is not None and _counts_turns(number, heading)
    ]
    if counts:
        short = len(counts) == 1 and any(map(_is_excepted, story.all("name", "me")))
        return None if short and counts[0] >= TURNS_BEFORE_A_CALL else min(counts)
    if laps := [_LAPS[each.word] for each in story if _counts_laps(each)]:
        return min(laps)
    if any(turn.before(3).has("few") for turn in story.all("turn")):
        return _A_FEW
    return 0 if story.denies("turn") and story.has("have") else None


def _counts_laps(word: Mention) -> bool:
    """As in "we have gone round twice"."""
    return word.word in _LAPS and word.before(5, across=True).has("go", "play", "round")


def _is_excepted(person: Mention) -> bool:
    """As in "except Bo" and "everyone but Bo"."""
    return person.prev.isa("except") or (person.prev.isa("but") and person.prev.prev.isa("all"))


def _is_completed(number: Mention) -> bool:
    """As in "3 turns" and "finished her third turn", but not "on her third turn"."""
    if number.negated:
        return False
    return not number.isa("nth") or number.clause.has("finish", "have", "after")


def _counts_turns(number: Mention, heading: Mention) -> bool:
    """As in "3 turns", "3 rounds", or "Bo only 1" where turns are the topic."""
    if number.counts("turn") or number.next.isa("go") or number.next.word in _TURNS_BEHIND:
        return True
    if number.isa("aside"):
        return number.next.word == "times" and number.prev.isa("go", "play", "be")
    if number.unit:
        return number.counts("round") and number.isa("number")
    if not heading or number.article or (number.number or 0) > _MOST_TURNS:
        return False
    if number.clause.has("hand", "hold", "call"):
        return False
    return number.before(3).has("just") or _is_listed_under(heading, number)


def _is_listed_under(heading: Mention, number: Mention) -> bool:
    """As in "turns taken: Ann 3, Bo 1"."""
    if heading.index >= number.index or not number.before(4).has("person"):
        return False
    if number.before(24, across=True).until("turn").has("call", "hand", "hold", "with"):
        return False
    titled = heading.next.isa("take", "finish", "play", "earlier", "have")
    return (
        titled or heading.clause.has("colon") or heading.clause.sentence is number.clause.sentence
    )
