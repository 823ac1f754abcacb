"""The rules of the table: set-up, a turn, and the end of a Round."""

from rulespal.games.snack_attack.scoring import DISHES
from rulespal.games.snack_attack.situations import RoundEnd, SetUp, Turn
from rulespal.referee.doubts import Doubts
from rulespal.referee.ruling import Ruling, all_of, decided, illegal, impossible, legal, legal_if
from rulespal.referee.table import OpenPoint, Reading
from rulespal.referee.wording import counted

HAND = 3
DISHES_FOR = {2: 2, 3: 4, 4: 4}
CHOICE = "Either play 1 card and draw 1, or discard 3 and draw 3."

EMPTY_DECK = OpenPoint(
    "open-empty-deck",
    "What happens when the deck runs out?",
    (
        Reading("reshuffle", "An empty deck is remade by shuffling the discards."),
        Reading("play-on", "With the deck empty, play goes on without drawing."),
    ),
)


def turn(situation: Turn, doubts: Doubts) -> Ruling:
    played, discarded = situation.played, situation.discarded
    if played and discarded:
        return illegal(f"A turn is playing or discarding, never both. {CHOICE}", rule="turn")
    if played > 1:
        return illegal("You play just 1 card in a turn, and then draw 1.", rule="turn")
    if situation.deck_empty:
        return _empty_deck(doubts)
    if not played and not discarded:
        return illegal(f"There is no passing, and no drawing by itself. {CHOICE}", rule="turn")
    if discarded not in (0, HAND):
        return illegal(f"You discard all 3 cards or none, not {discarded}. {CHOICE}", rule="turn")
    if played:
        return _draw_after("playing a card", 1, situation, doubts)
    return _draw_after("discarding 3", HAND, situation, doubts)


def _draw_after(move: str, due: int, situation: Turn, doubts: Doubts) -> Ruling:
    if situation.drawn is None:
        doubts.assume(f"The turn ends with drawing {counted(due, 'card')}.")
    elif situation.drawn != due:
        return illegal(f"After {move} you draw exactly {due}, not {situation.drawn}.", rule="turn")
    if situation.drew_first:
        return illegal(f"You draw after {move}, not before.", rule="turn")
    return legal(f"That is a whole turn: {move}, then drawing {due}.", rule="turn")


def _empty_deck(doubts: Doubts) -> Ruling:
    if doubts.reading(EMPTY_DECK) == "reshuffle":
        return decided("Shuffle the discards into a new deck, and draw.", rule="turn")
    return decided("Play on from your hands, without drawing.", rule="turn")


def set_up(situation: SetUp, doubts: Doubts) -> Ruling:
    rulings = []
    if situation.hand is not None:
        text = f"Each player has a hand of {HAND} cards."
        rulings.append(legal_if(situation.hand == HAND, text, rule="setup-hands"))
    if situation.players is not None or situation.dishes is not None:
        rulings.append(_dishes(situation.players, situation.dishes, doubts))
    if situation.to_the_left is not None:
        text = "Play passes to the left."
        rulings.append(legal_if(situation.to_the_left, text, rule="turn-order"))
    if not rulings:
        doubts.ask("How many players are there?", rule="setup-dishes")
    return all_of(rulings)


def _dishes(players: int | None, dishes: int | None, doubts: Doubts) -> Ruling:
    if players is None:
        choices = {f"{count} players": count for count in DISHES_FOR}
        players = doubts.fact("How many are playing?", choices, rule="setup-dishes")
    if players not in DISHES_FOR:
        return illegal(f"The game is for 2 to 4 players, not {players}.", rule="setup-dishes")
    if dishes is not None and dishes > DISHES:
        return impossible(f"The game has only {DISHES} dishes.", rule="unclaimed-dish")
    due = DISHES_FOR[players]
    text = f"With {players} players, you set out {due} dishes"
    if dishes in (None, due):
        return legal(f"{text}.", rule="setup-dishes")
    return illegal(f"{text}, not {dishes}.", rule="setup-dishes")


def round_end(situation: RoundEnd, doubts: Doubts) -> Ruling:
    left = situation.unclaimed
    known = None if left is None else left == 0
    if doubts.whether(known, "Has every dish been claimed?", rule="round-end"):
        text = "Every dish is claimed, so the Round is over. Score it now."
        if situation.ending:
            return legal(text, rule="round-end")
        return decided(text, rule="round-end", answer=True)
    if situation.ending:
        return illegal("The Round goes on until every dish is claimed.", rule="round-end")
    rest = f"{counted(left, 'more dish', 'more dishes')} must" if left else "every dish must"
    return decided(f"The Round goes on: {rest} be claimed first.", rule="round-end", answer=False)
