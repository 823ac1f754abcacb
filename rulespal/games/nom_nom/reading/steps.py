"""Reads the shape of a turn: the order of its steps, those left out, and the discard."""

from rulespal.games.nom_nom.reading.cards import is_card
from rulespal.games.nom_nom.reading.moves import STEPS, is_still_to_come, own_steps, takes_a_turn
from rulespal.games.nom_nom.situations import Action
from rulespal.referee.reading.story import Mention, Story


def read_steps(story: Story) -> tuple[tuple[Action, ...], tuple[Action, ...]]:
    """The steps of the turn in the order done, and those that are said to be left out."""
    own = own_steps(story)
    lays = story.affirms("lay", "extend")
    order: list[Action] = []
    skipped: list[Action] = []
    to_come: list[Action] = []
    for verb in story.all(*STEPS):
        action = _action(verb)
        if action is None or verb.clause.has("nobody"):
            continue
        if is_still_to_come(verb) and not verb.negated:
            to_come.append(action)
        elif _is_skipped(verb) or (verb.negated and action is Action.LAY and not lays):
            if not _declines_a_second_draw(verb, order):
                skipped.append(action)
        elif verb in own:
            _put_in_order(verb, action, order)
    if order:
        order += to_come
    return tuple(dict.fromkeys(order)), tuple(dict.fromkeys(skipped))


def _action(verb: Mention) -> Action | None:
    if verb.next.isa("pile") or (verb.article and not verb.prev.isa("skip")):
        return None
    if verb.isa("discard"):
        return Action.DISCARD
    if verb.isa("draw", "take"):
        return None if takes_a_turn(verb) else Action.DRAW
    if verb.after(5).until("verb").has("discards") and not verb.after(5).has("from"):
        return Action.DISCARD
    return Action.LAY if _lays_cards(verb) else None


def _lays_cards(verb: Mention) -> bool:
    """As in "melded" and "played a run", but not "used its power"."""
    if verb.isa("lay", "extend"):
        return True
    if verb.after(2).has("power"):
        return False
    return verb.negated or verb.after(4).has("number", "spread", "it", "card")


def _is_skipped(verb: Mention) -> bool:
    """As in "skip the draw" and "without discarding", but not "didn't discard it"."""
    if verb.after(2).has("it"):
        return False
    return verb.before(3).has("skip") or (verb.negated and not verb.clause.has("have", "must"))


def _declines_a_second_draw(verb: Mention, order: list[Action]) -> bool:
    """As in "I drew, and didn't draw again"."""
    if _action(verb) is not Action.DRAW or Action.DRAW not in order:
        return False
    without = verb.before(3).first("not").word == "without"
    return verb.after(5, across=True).has("filler") and not without


def _put_in_order(verb: Mention, action: Action, order: list[Action]) -> None:
    if action in order[-1:]:
        return
    if _is_told_late(verb):
        order.insert(max(len(order) - 1, 0), action)
    elif action not in order and (not order or _comes_next(verb)):
        order.append(action)


def _is_told_late(verb: Mention) -> bool:
    """Done before the last step told: "after drawing", "I had drawn", "the card I drew"."""
    if verb.clause.has("then"):
        return False
    perfect = verb.before(2).has("have", "past") and verb.word != "draw"
    which_card = verb.word == "drew" and verb.before(4, across=True).until("and").has(
        "card", "what"
    )
    return (
        perfect or which_card or verb.before(3).has("after", "earlier") or _opens_with_after(verb)
    )


def _opens_with_after(verb: Mention) -> bool:
    """As in "lay them after I draw"."""
    return verb.prev.isa("person") and verb.prev.prev.isa("after")


def _comes_next(verb: Mention) -> bool:
    """A first message tells steps in order. A later one has to say so: "and then"."""
    return verb.clause.sentence.turn == 0 or verb.clause.has("then", "after", "and", "can", "want")


def cards_discarded(story: Story) -> int | None:
    own = own_steps(story)
    verbs = [verb for verb in story.all("discard") if verb in own]
    if not verbs:
        return None
    named = {
        card.number
        for verb in verbs
        if verb.clause.sentence.turn == 0
        for card in filter(is_card, verb.after(1))
    }
    return max(_discarded_at_once(verbs[-1]), len(named))


def _discarded_at_once(verb: Mention) -> int:
    """As in "2 cards", "both" and "a 6 and a 9"."""
    number = verb.after(3).first("number")
    if number.counts("card") or verb.after(2).has("both"):
        return number.number or 2
    cards = [each for each in verb.after(6).until("verb", "then", "with", "on") if is_card(each)]
    return len(cards) or 1


def lays_whole_hand(story: Story) -> bool:
    if any(_has_nothing_to(discard) for discard in story.all("discard")):
        return True
    lays = [verb for verb in story.all("lay", "play") if not verb.negated]
    if not lays or story.affirms("discard"):
        return False
    if any(_lays_everything(verb) for verb in lays):
        return True
    emptied = any(each.negated or each.after(3).has("empty") for each in story.all("hand", "card"))
    exactly = any(verb.next.isa("all") for verb in lays) and story.has("hold", "hand", "just")
    return story.affirms("out") or (story.denies("discard") and (emptied or exactly))


def _has_nothing_to(discard: Mention) -> bool:
    """As in "no card to discard"."""
    nothing = discard.negated or discard.before(5, across=True).has("nothing", "not", "empty")
    purpose = discard.prev.isa("to", "for", "unknown") or discard.before(2).has("left")
    return nothing and (purpose or discard.prev.prev.isa("empty"))


def _lays_everything(verb: Mention) -> bool:
    """As in "lay everything" and "lay my last cards"."""
    if verb.after(4).has("whole"):
        return True
    return verb.after(4).has("all", "last") and verb.after(5).has("card", "hand")
