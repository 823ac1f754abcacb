"""Reads the draw: from which pile, which card, and whether it goes straight into a spread."""

from collections.abc import Iterator

from rulespal.games.nom_nom.reading.cards import DEFINITE, card_of, is_card
from rulespal.games.nom_nom.reading.moves import own_steps, takes_a_turn
from rulespal.games.nom_nom.situations import Card, Draw, Power, PowerUse, Source
from rulespal.referee.reading.story import Mention, Span, Story

_HIGHEST = 13


def read_draws(story: Story) -> tuple[Draw, ...]:
    own = own_steps(story)
    verbs = [verb for verb in story.all("draw", "take") if verb in own and not takes_a_turn(verb)]
    if not verbs:
        return ()
    verb = verbs[0]
    places = [
        each
        for each in story.all("discards", "deck", "discard")
        if not each.negated and each not in own
    ]
    piles = [each for each in places if not _is_a_bare_discard(each)]
    if _draws_from_both(verbs, piles, story):
        return (Draw(Source.DRAW_PILE), Draw(Source.DISCARDS))
    count = (
        2 if any(map(_draws_again, verbs[1:])) else _count(verbs[-1] if verb.owner else verb, story)
    )
    card = _drawn_card(verb, places, story) if count == 1 else Card()
    if _is_buried(story) and not _is_on_top(card, story):
        Span(story.all("number")).use()
        return (Draw(Source.BURIED, card),)
    if _is_from_the_discards(verb, piles, story):
        return (Draw(Source.DISCARDS, card, count or 1, _goes_into_a_spread(verb, story)),)
    return _from_the_draw_pile(card, count, story)


def read_draws_for_power(story: Story, use: PowerUse) -> tuple[Draw, ...]:
    """A power card that is taken from the discards only to be kept, or discarded for its power."""
    for verb in story.all("take", "draw"):
        rest = verb.after(5)
        number = rest.first("number").number
        unlaid = number == use.number or (use.power is not Power.DIG and rest.has("keep"))
        if unlaid and not verb.negated and rest.has("discards"):
            return (Draw(Source.DISCARDS, Card(number), into_spread=False),)
    return ()


def _is_a_bare_discard(word: Mention) -> bool:
    """The step of a turn, where "Bo's discard" would be a card on the pile."""
    return word.isa("discard") and word.word == "discard" and not word.owner


def _draws_from_both(verbs: list[Mention], piles: list[Mention], story: Story) -> bool:
    """As in "one off the deck and one off the discards"."""
    if {pile.isa("deck") for pile in piles} != {True, False}:
        return False
    if any(pile.before(4).has("instead-of") for pile in piles):
        return False
    named = verbs[0].after(12, across=True).all("deck", "discards")
    return len(verbs) > 1 or len(named) > 1 or story.has("both", "same")


def _is_from_the_discards(verb: Mention, piles: list[Mention], story: Story) -> bool:
    """They are named, or the card is seen before it is taken: "a 6 is on top, can I take it?"."""
    if piles:
        return not all(pile.isa("deck") for pile in piles)
    seen = story.first("number").index < verb.index or (
        is_card(verb.next) and verb.next.article == "the"
    )
    return verb.proposed and story.has("pile", "top") and seen


def _count(verb: Mention, story: Story) -> int:
    """How many are drawn: "3 cards", "the top 3", "both"."""
    number = verb.after(3).first("number")
    if _counts_cards(verb.next):
        verb.next.unit, verb.next.used = frozenset(["card"]), True
    off_the_top = number.prev.isa("top") and story.has("card")
    if number.number is not None and (number.counts("card", "discard") or off_the_top):
        count = number.number
    else:
        count = 2 if verb.after(2).has("both") else 1
    if number and count != 1:
        number.used = True
    return count


def _counts_cards(number: Mention) -> bool:
    """As in "drew 1" and "drew two", where "drew a 2" would name the card."""
    bare = number.prev.isa("draw") and not (number.article or number.suit or number.unit)
    return bare and number.word in ("1", "one", "two", "three")


def _draws_again(verb: Mention) -> bool:
    """As in "and draw again" or "then drew a 6"."""
    another = verb.prev.isa("then") and verb.isa("draw") and is_card(verb.next)
    return (another or verb.next.word == "again") and not verb.clause.has("turn")


def _is_on_top(card: Card, story: Story) -> bool:
    """The card that is taken is the one named in "the top card is a 9"."""
    named = [
        top.after(5).until("with", "under", "and").last("number")
        for top in story.all("top", "discards")
        if "top" in top.word or top.isa("top")
        if not top.negated and not top.before(2).has("under", "from")
    ]
    if any(each.number == card.number and each.next.isa("top") for each in story.all("number")):
        return True
    return any(each.prev.isa("be") and each.number == card.number for each in named)


def _is_buried(story: Story) -> bool:
    """As in "underneath", "the middle of the pile" and "third from the top"."""
    if story.affirms("under", "bottom") or story.has("dig") or story.denies("top"):
        return True
    if any(each.word == "middle" and each.next.isa("of") for each in story):
        return True
    return any(
        nth.counts("card") or nth.after(2).has("from", "downward", "filler")
        for nth in story.all("nth")
        if nth.number != 1 and not is_card(nth.next)
    )


def _from_the_draw_pile(card: Card, count: int, story: Story) -> tuple[Draw, ...]:
    if count != 1 or story.has("keep", "deck") or (card.number or 0) > _HIGHEST:
        return (Draw(Source.DRAW_PILE, card, count or 1),)
    for number in story.all("number"):
        if number.number == card.number and number.before(3).has("draw", "take"):
            number.used = True
    if not card.number:
        return ()  # a draw that is only told in passing
    return (Draw(Source.DRAW_PILE, card, into_spread=story.has("lay", "play") or None),)


def _drawn_card(verb: Mention, places: list[Mention], story: Story) -> Card:
    candidates = _candidates(verb, places, story)
    found = next((each for each in candidates if is_card(each) or each.isa("power-card")), None)
    if found is None:
        return Card()
    echoes = Span(each for each in story.all("number") if _is_an_echo(each, found))
    echoes.use()
    card = card_of(found)
    told_later = next((suit.value for suit in story.all("suit") if suit.prev.isa("be")), None)
    return Card(card.number, card.suit or echoes.first("suited").suit or told_later, card.power)


def _candidates(verb: Mention, places: list[Mention], story: Story) -> Iterator[Mention]:
    """Where the drawn card may be named: after the verb, by the discards, or as the top card."""
    named = verb.after(4).until("verb", "and", "from", "to", "for", "spread")
    yield named.first("number", "power-card")
    piles = Span(places).all("discards", "discard")
    for pile in sorted(piles, key=lambda pile: "top" not in pile.word):
        yield pile.after(4).until("and").first("number", "power-card")
        yield pile.before(6).first("number", "power-card")
    for top in story.all("top", "on"):
        if "top" in top.word:
            yield top.after(4).first("number") or top.before(4).first("number")


def _is_an_echo(number: Mention, card: Mention) -> bool:
    """The same card again: "that 6"."""
    single = not number.isa("repeated", "plural")
    return single and number.number == card.number and number.article in DEFINITE


def _goes_into_a_spread(draw: Mention, story: Story) -> bool | None:
    if any(_means_later(word) for word in story.all("then")):
        return False
    if _is_kept_after_all(story):
        return False
    cues = [
        cue
        for cue in story.all("lay", "play", "spread")
        if cue.isa("verb") or not cue.clause.denies("play")
    ]
    plays = [cue for cue in cues if cue.index > draw.index or cue.proposed]
    if _is_played_in_a_later_message(draw, plays, story):
        return True
    if _is_kept(plays, story):
        return False
    return any(not play.negated for play in plays) if plays or story.denies("play") else None


def _is_kept_after_all(story: Story) -> bool:
    """The last message has the card kept or thrown back, and not played."""
    last = story.mentions[-1].clause.sentence.turn
    words = Span(each for each in story if each.clause.sentence.turn == last)
    if last == story.first("draw", "take").clause.sentence.turn or words.affirms("lay", "extend"):
        return False
    return any(verb.next.isa("it") and not verb.negated for verb in words.all("keep", "discard"))


def _means_later(word: Mention) -> bool:
    """As in "next turn", but not "next to"."""
    return word.word in ("later", "next") and not word.next.isa("to")


def _is_played_in_a_later_message(draw: Mention, plays: list[Mention], story: Story) -> bool:
    goes_on = [go for go in story.all("go") if go.after(3).has("on", "to")]
    return any(
        not play.negated and play.clause.sentence.turn > draw.clause.sentence.turn
        for play in (*goes_on, *(each for each in plays if not each.isa("go")))
    )


def _is_kept(plays: list[Mention], story: Story) -> bool:
    """As in "keep it", "to hold" and "put it in my hand"."""
    for hand in story.all("hand"):
        if hand.before(3).has("to", "in") and hand.before(5).has("it"):
            return True
    kept = {keep.next.number for keep in story.all("keep") if not keep.negated} - {None}
    if any(verb.next.number in kept for verb in story.all("take", "draw")):
        return True
    keeps = story.affirms("keep") or any(hold.prev.isa("to") for hold in story.all("hold"))
    return keeps and not Span(plays).affirms("verb")
