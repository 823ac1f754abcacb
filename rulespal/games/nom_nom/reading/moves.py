"""Which moves a story tells of, whose they are, and whether it is that player's turn."""

from rulespal.referee.reading.story import Mention, Story

STEPS = ("draw", "take", "lay", "play", "discard")
MOVES = (*STEPS, "steal", "dig", "look")


def this_round(story: Story, deeds: list[Mention]) -> list[Mention]:
    """The deeds, less last round's where the story moves on to "this round" or "this time"."""
    moves_on = story.has("this") or any(word.article == "this" for word in story)
    return [deed for deed in deeds if not (moves_on and _was_last_round(deed))]


def _was_last_round(deed: Mention) -> bool:
    """As in "Bo called last round" and "last round I called"."""
    near = (*deed.after(3), *deed.before(3, across=True).until("comma", "but"))
    return any(word.isa("round") and word.prev.isa("last") for word in near)


def calls_made(story: Story) -> list[Mention]:
    return [
        call
        for call in this_round(story, story.all("call"))
        if not call.negated and not call.before(3).has("before", "until")
    ]


def is_done(verb: Mention) -> bool:
    """Whether the verb tells of a move that is made or proposed."""
    if verb.negated or verb.isa("start"):
        return False
    return not is_still_to_come(verb) and not _is_a_noun(verb)


def is_still_to_come(verb: Mention) -> bool:
    """As in "before drawing"."""
    lead = verb.before(3, across=True)
    if lead.first("before").next.isa("person") and verb.prev.isa("have"):  # "before she has drawn"
        return True
    return verb.before(2, across=True).has("before")


def takes_a_turn(verb: Mention) -> bool:
    """No card is taken in "took my turn" or "turns taken"."""
    turn = verb.after(3).first("turn")
    if turn.article == "this" or verb.isa("draw"):
        return False
    return bool(turn) or (verb.word == "taken" and verb.prev.isa("turn"))


def _is_a_noun(verb: Mention) -> bool:
    """As in "the draw", "top discard", "pre-draw" and "after my draw"."""
    if verb.article or verb.next.isa("pile") or verb.prev.isa("top", "of"):
        return True
    if verb.prev.isa("dash") and verb.prev.prev.isa("unknown"):
        return True
    return bool(verb.owner) and verb.prev.prev.isa("after")


def own_steps(story: Story) -> set[Mention]:
    """The draws, lays and discards of the player whose turn is asked about."""
    player = actor(story)
    steps = [verb for verb in story.all(*STEPS) if is_done(verb) and not _describes_a_card(verb)]
    return {verb for verb in steps if not verb.clause.subjects or verb.player == player}


def actor(story: Story) -> str | None:
    """The player whose moves are asked about."""
    moves = [verb for verb in story.all(*MOVES, "keep") if is_done(verb) and verb.clause.subjects]
    proposed = [verb for verb in moves if verb.proposed]
    telling = [verb for verb in moves if verb.isa("draw", "take", "lay", "play")]
    asked = proposed or telling or moves
    return asked[-1].player if asked else None


def _describes_a_card(verb: Mention) -> bool:
    """As in "a card to play" and "what she discarded was"."""
    if verb.after(2).has("be"):
        return True
    about_cards = (
        verb.before(4).until("person").has("card", "nothing", "one", "left", "empty", "not")
    )
    return verb.prev.isa("to") and about_cards


def is_out_of_turn(story: Story, player: str) -> bool:
    return any(_is_not_theirs(turn, player) for turn in story.all("turn", "go"))


def _is_not_theirs(turn: Mention, player: str) -> bool:
    """As in "out of turn", "not my turn" and "on Bo's turn"."""
    if turn.prev.word == "out of":
        return True
    if not turn.owner:
        return False
    if turn.owner == player:
        return turn.negated
    lead = turn.before(4)
    if turn.before(3, across=True).has("during"):
        return True
    return lead.has("be", "in", "on") and not lead.has("after") and not turn.prev.isa("last", "nth")


def takes_two_final_turns(story: Story) -> bool:
    if not calls_made(story):
        return False
    if any((turn.count or 0) > 1 and turn.clause.has("take") for turn in story.all("turn")):
        return True
    had_one = any(
        turn.prev.isa("last")
        and turn.clause.has("have", "take", "after", "get", "play", "do", "finish")
        for turn in story.all("turn", "go")
    )
    return had_one and any(
        _wants_another_turn(word) for word in story.all("more", "nth", "aside", "go")
    )


def _wants_another_turn(word: Mention) -> bool:
    """As in "may I have a second go?" and "can he take another?"."""
    if word.isa("go"):
        return word.proposed and word.next.word == "again"
    another = word.isa("more") or word.number == 2 or word.word == "second"
    of_turns = word.after(2).has("turn", "go") or word.next.isa("stop", "query")
    return (word.proposed or word.clause.has("now")) and another and of_turns
