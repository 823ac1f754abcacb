"""Reads what one player does in a turn: the cards played, discarded and drawn."""

from rulespal.games.snack_attack.reading.cards import names_nom, shown_cards
from rulespal.games.snack_attack.reading.deeds import odd_exchanges
from rulespal.games.snack_attack.situations import Card, Turn
from rulespal.games.snack_attack.turns import HAND
from rulespal.referee.reading.numbers import how_many
from rulespal.referee.reading.story import NOTHING, Ask, Mention, Story

_THROWING = ("throw", "threw", "chuck", "toss")
_WITHOUT_A_PAUSE = ("straight", "immediately", "right away", "too", "as well")


def read_turn(story: Story) -> Turn | None:
    """A turn that is anything but the usual one card played and one drawn."""
    if story.ask not in (Ask.LEGAL, Ask.NOTHING):
        return None
    discard = _the_discard(story)
    draw = story.last("draw") or next(filter(_is_a_draw, reversed(story.all("take"))), NOTHING)
    drawn = _cards_drawn(story, draw)
    played = _cards_played(story, discard)
    drew_first = _drew_first(draw, _only_move(story, discard, played))
    odd_play = bool(discard) or played > 1 or (played == 0 and _sits_out(story))
    odd_draw = (
        drew_first or (_refills(draw) and not story.has("piece")) or _is_about_drawing(story, drawn)
    )
    if not (odd_play or odd_draw):
        return None
    if story.ask is Ask.NOTHING and (not story.affirms("number") or story.has("how-many")):
        return None
    story.use()
    story.unexplained += odd_exchanges(story, discard)
    return Turn(played, _cards_discarded(story, discard, drawn), drawn, drew_first)


def _sits_out(story: Story) -> bool:
    """Plays no card: "Bo passes", "Bo lays nothing"."""
    if _skips_the_turn(story):
        return True
    if story.denies("play") and not story.has("flavor", "dish"):
        return True
    return story.everything.has("skip") and not story.has("piece")


def _skips_the_turn(story: Story) -> bool:
    """Skips the whole turn, as against "Bo skipped drawing"."""
    return any(not each.negated and not each.after(2).has("draw") for each in story.all("skip"))


def _the_discard(story: Story) -> Mention:
    verbs = [*story.all("discard"), *filter(_throws_away, story.all("play"))]
    return next((each for each in verbs if _is_a_discard(story, each)), NOTHING)


def _throws_away(verb: Mention) -> bool:
    """Throws cards that aren't named: "Bo chucked 3"."""
    if not verb.word.startswith(_THROWING) or verb.after(6).has("piece"):
        return False
    rest = verb.after(3)
    return rest.has("all", "hand", "number", "quantifier") or any(
        each.word == "away" for each in rest
    )


def _is_a_discard(story: Story, verb: Mention) -> bool:
    """One player discards, as against "the discards" or "dumped Sour onto a bowl"."""
    if verb.negated or verb.article or verb.before(3).has("all", "nobody"):
        return False
    if _is_only_a_motive(story, verb):
        return False
    only_passes = story.question.has("skip") and verb not in story.question.mentions
    if _is_another_turn(story, verb) or (only_passes and verb.prev.isa("to", "want")):
        return False
    return not (verb.isa("play") and verb.after(5).has("on"))


def _is_only_a_motive(story: Story, verb: Mention) -> bool:
    """Why a card is played: "lay Sour on it, simply to ditch it"."""
    if not verb.prev.isa("to"):
        return False
    if verb.word == "get rid of" and story.has("dish"):
        return True
    return verb.next.isa("it", "card") and verb.before(8).has("piece")


def _is_another_turn(story: Story, discard: Mention) -> bool:
    """A discard before the turn in question: "Bo binned 3 last turn, and now Ann lays Sour"."""
    plays = [each for each in story.all("play") if each.index > discard.index]
    if not plays or not _plays_a_card(plays[-1]):
        return False
    if any(each.prev.isa("last") for each in discard.clause.all("turn", "go")):
        return True
    named = discard.clause.named and plays[-1].clause.named
    return named and discard.player != plays[-1].player and not plays[-1].prev.isa("pronoun")


def _cards_discarded(story: Story, discard: Mention, drawn: int | None) -> int:
    if not discard:
        return 0
    if stated := how_many(discard):
        return stated
    if kept := _cards_kept(story, discard):
        return max(HAND - kept, 1)
    if discard.after(3).has("piece"):
        named = discard.after(12, across=True).until("verb", "can", "for").all("piece")
        return sum(each.count or 1 for each in named) or 1
    return HAND if drawn is None or _is_the_whole_hand(discard) else drawn


def _cards_kept(story: Story, discard: Mention) -> int:
    """How many stay in the hand: "hang on to Rex and bin the rest", "bin all bar the Sour"."""
    words = [
        each for each in story.all("keep") if not each.negated and each.player == discard.player
    ]
    words += [each for each in discard.after(4, across=True).all("but") if each.next.isa("piece")]
    near = (each for each in words if each.clause.sentence is discard.clause.sentence)
    held = (each.next.next if each.next.isa("possessive") else each.next for each in near)
    return next(
        (each.number or 1 for each in held if each.isa("piece", "number", "one", "card")), 0
    )


def _is_the_whole_hand(discard: Mention) -> bool:
    """Discards everything: "Bo binned his cards"."""
    rest = discard.after(4)
    return rest.has("hand", "all", "whole", "it") or rest.first("card").word == "cards"


def _is_a_draw(verb: Mention) -> bool:
    """Takes from the deck: "Bo grabs a card"."""
    if verb.clause.has("each"):  # dealing
        return False
    rest = verb.after(5)
    return rest.has("deck", "more", "card") and not rest.has("dish", "turn")


def _cards_drawn(story: Story, draw: Mention) -> int | None:
    if not draw or _refills(draw):
        return None
    stated = how_many(draw)
    skipped = any(each.after(2).has("draw") for each in story.all("skip") if not each.negated)
    return 0 if skipped else stated


def _refills(draw: Mention) -> bool:
    """Draws to a full hand, however many that takes: "drew back to 3"."""
    return any(each.next.number == HAND for each in draw.after(3).all("through", "to"))


def _is_about_drawing(story: Story, drawn: int | None) -> bool:
    """The draw is the point, as against the one card that follows a named play."""
    return not story.has("piece") if drawn == 1 else drawn is not None


def _only_move(story: Story, discard: Mention, played: int) -> Mention:
    """The verb of the turn's discard or play, if it has just one."""
    if discard:
        return discard if played == 0 else NOTHING
    return story.first("play") if played == 1 else NOTHING


def _drew_first(draw: Mention, move: Mention) -> bool:
    """The draw comes before the move: "Bo drew, then laid one", "laid one after drawing"."""
    if not draw or not move:
        return False
    if draw.negated or draw.after(3).has("piece"):
        return False
    if draw.index >= move.index:
        return draw.before(4).has("after") and not draw.before(4).has("and", "then")
    said_first = draw.after(4).has("before", "nth") or draw.before(3).has("nth")
    return said_first or move.before(4).has("then")


def _cards_played(story: Story, discard: Mention) -> int:
    """How many cards one player is said to play in a single turn."""
    verbs = [each for each in story.all("play") if each is not discard and _plays_a_card(each)]
    at_once = _is_all_at_once(story)
    if at_once and not discard and (together := _played_together(story)):
        return together
    one_play = at_once or len(story.all("piece")) < 2
    for verb in verbs:
        count = _cards_after(verb)
        if count > 1 and (verb.proposed or one_play):
            return count
    if _plays_twice(story, verbs, at_once=at_once) or any(map(_plays_a_pair, verbs)):
        return 2
    return 1 if verbs else 0


def _plays_a_card(verb: Mention) -> bool:
    """Plays a card, as against "Bo led" or "Bo used his turn"."""
    if verb.negated or verb.before(4, across=True).has("nothing"):
        return False
    if _is_only_possible(verb):
        return False
    if verb.after(3).has("piece", "card"):
        return True
    takes_a_turn = verb.next.isa("turn") or verb.next.next.isa("turn", "go")
    return not takes_a_turn and not verb.isa("start")


def _is_only_possible(verb: Mention) -> bool:
    """A play that was open to somebody: "Bo could play, but didn't"."""
    if verb.prev.isa("be", "of") and verb.word in ("stuck", "use"):
        return True
    if not verb.before(2).has("can") or verb.before(3).first("can").next.isa("person"):
        return False
    if verb.after(7, across=True).until("and", "then").has("but"):
        return True
    return not verb.clause.sentence.question and verb.next.isa("comma", "stop")


def _is_all_at_once(story: Story) -> bool:
    """Everything happens in one turn: "simultaneously", "during the same go"."""
    if story.has("together") or any(each.prev.isa("same") for each in story.all("go")):
        return True
    turns = story.all("turn")
    if any((each.count or 1) > 1 or each.prev.isa("last") for each in turns):
        return False
    if any(each.prev.isa("same", "number", "one") for each in turns):
        return True
    return story.has("same", "both") and any(each.article == "this" for each in turns)


def _played_together(story: Story) -> int:
    """How many of several named cards are played, and not on the dish already; else 0."""
    cards = [
        each for each in shown_cards(story) if each.count or not each.before(3).has("with", "have")
    ]
    if cards and not names_nom(story):
        cards += [each for each in story.all("claim") if each.prev.isa("then", "and")]
    if sum(each.count or 1 for each in cards) < 2:
        return 0
    return sum(each.count or 1 for each in cards if not each.before(3).has("with")) or 1


def _cards_after(verb: Mention) -> int:
    """How many cards a verb plays: "lays 3 Sours", "lays both"."""
    card = verb.after(3).until("on", "to").first("piece", "card")
    return card.count or (2 if verb.after(2).has("both") else 1)


def _plays_a_pair(verb: Mention) -> bool:
    """Proposes two cards in one breath: "may Bo lay Sour and Rex on it?"."""
    first, joint = verb.next, verb.next.next
    pair = first.isa("piece") and joint.isa("and") and joint.next.isa("piece")
    if verb.proposed and first.isa("piece") and _goes_on_to_claim(first):
        return True
    return verb.proposed and pair and joint.next.next.isa("on", "query")


def _goes_on_to_claim(card: Mention) -> bool:
    """A Nom! straight after another card: "may Bo lay a Snack and claim it at once?"."""
    rest = card.after(16, across=True)
    claim = rest.first("claim")
    if card.value == Card.NOM or not claim.prev.isa("and", "then") or not claim.proposed:
        return False
    return any(each.word in _WITHOUT_A_PAUSE for each in rest)


def _plays_twice(story: Story, verbs: list[Mention], *, at_once: bool) -> bool:
    """Plays the card just drawn: "Bo laid Sour, drew Rex and immediately laid that"."""
    one_player = len({each.player for each in verbs}) == 1
    if len(verbs) < 2 or not one_player or not story.has("draw"):
        return False
    return at_once or any(each.word in _WITHOUT_A_PAUSE for each in story)
