"""Reads what is done besides laying a card, which could forbid a play that looks allowed."""

from rulespal.games.snack_attack.reading.cards import FLAVOR, card_of, is_reset, player_of
from rulespal.games.snack_attack.situations import Card
from rulespal.referee.reading.story import Mention, Span, Story


def takes_the_spoils(story: Story, move: Mention) -> bool:
    """The player of Rex or Momnisaur helps themselves: "Bo Rexed it and pocketed the Snacks"."""
    if not is_reset(move):
        return False
    deeds = (each for each in _gains(story, move) if each.index > move.index)
    return any(_is_plainly_by(player_of(move), each) for each in deeds)


def _is_plainly_by(player: str | None, deed: Mention) -> bool:
    """Pockets them for certain, as against "took the Snacks to the deck" or "it keeps them"."""
    if deed.before(6).has("deck", "unclaimed", "not") or deed.after(6).has("deck"):
        return False
    if player not in (*deed.clause.subjects, None):
        return False
    if deed.isa("shift"):
        return deed.after(5).first("to").next.value == deed.player
    if deed.isa("keep"):
        if deed.next.isa("it", "dish") and deed.proposed and deed.prev.isa("person"):
            return deed.next.next.isa("query", "for", "as")
        return (
            _takes_the_cards(deed)
            and not deed.prev.isa("it", "dish", "what", "to")
            and not deed.after(6).has("on")
        )
    if deed.isa("hand", "score") and not deed.next.isa("snack"):
        lead = deed.before(9, across=True)
        return Span(lead.mentions[:3]).has("to", "in") and lead.has("play", "take", "keep")
    return deed.isa("person") and not deed.clause.has("can", "so", "want", "then")


def _gains(story: Story, move: Mention) -> list[Mention]:
    """Words that have a player gain by Rex or Momnisaur: "and pocketed the Snacks"."""
    taking = [each for each in story.all("keep", "steal", "take") if not each.negated]
    words = [each for each in taking if _takes_the_cards(each)]
    words += [
        each for each in story.all("score") if each.isa("verb") and each.after(2).has("snack")
    ]
    words += [each for each in story.all("hand") if each.before(6, across=True).has("snack")]
    if is_reset(move):
        words += [each for each in story.all("hand", "score") if _is_filled_after(each, move)]
    if card_of(move) is not Card.NOM:
        selves = [each for each in story.all("person") if each.word.endswith("self")]
        selves = [each for each in selves if not each.before(3).has("do")]
        words += [each for each in selves if each.prev.isa("of", "for", "to")]
        words += [
            each
            for each in story.all("possessive")
            if each.prev.isa("as") and not each.next.isa("turn", "go")
        ]
        words += [each for each in story.all("shift", "keep") if each.next.isa("it", "dish")]
    return words


def _is_filled_after(place: Mention, move: Mention) -> bool:
    """Cards go to a player: "and put Rex back in his hand"."""
    into = place.before(3).has("in", "to") and place.clause.has("play", "take")
    return into and bool(place.owner) and place.index > move.index


def _takes_the_cards(verb: Mention) -> bool:
    """Takes the dish's cards, as against "took a card" or "keep Bo from the Snacks"."""
    rest = verb.after(4).until("from")
    return rest.has("snack") or rest.first("card").word == "cards"


def odd_deeds(story: Story, move: Mention, cards: list[Mention]) -> list[Mention]:
    """The words that tell of more than a card laid on a dish in its player's turn."""
    words = [each for each in story.all("turn") if _is_out_of_turn(each, move)]
    words += story.all("scoring-time")
    words += [each for each in move.before(3) if _shifts(each, move)]
    if move.next.isa("under") and move.prev.isa("play"):
        words.append(move.next)
    if move.isa("claim"):
        words += [each for each in story.all("move") if _is_done_without(each)]
    if any(map(is_reset, cards)):
        words += _gains(story, move)
    if is_reset(move):
        words += _wrong_clearing(Span(each for each in story if each.index > move.index), move)
    return words


def odd_exchanges(story: Story, discard: Mention) -> list[Mention]:
    """The words that tell of more than one discard, and a draw from the deck."""
    words = [each for each in story.all("discard") if each.prev.isa("from")]
    words += [each for each in story.all("again") if each.prev.isa("discard")]
    return words + [each for each in discard.after(5).all("with") if each.next.isa("person")]


def _is_out_of_turn(turn: Mention, move: Mention) -> bool:
    """Not the mover's turn: "out of turn", "during Bo's turn"."""
    if turn.prev.word == "out of":
        return True
    if not turn.owner or not turn.before(3).has("be", "in", "unknown"):
        return False
    return turn.negated == (turn.owner == move.player) and not turn.clause.has("past")


def _shifts(verb: Mention, move: Mention) -> bool:
    """Moves a card that is on a dish already: "lift the Sour off", "shift a Snack"."""
    if verb.isa("shift"):
        return verb.next is move
    if not verb.isa("take", "steal") or verb.next is not move:
        return False
    return move.next.isa("from") and not move.after(4).has("hand", "deck")


def _is_done_without(card: Mention) -> bool:
    return card.value == Card.NOM and card.prev.word == "without"


def _wrong_clearing(sequel: Span, move: Mention) -> list[Mention]:
    """Cards sent where the rules don't send them: "and binned the Snacks"."""
    words = [each for each in sequel.all("discard") if not (each.negated or each.prev.isa("to"))]
    if card_of(move) is Card.MOMNISAUR:
        return words + [each for each in sequel.all("deck") if each.before(3).has("to", "in")]
    return words + [each for each in sequel.all("left") if each.next.isa("snack", *FLAVOR)]
