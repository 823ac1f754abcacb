"""Reads how a round opens: the deal, and who starts."""

from rulespal.games.nom_nom.situations import Deal, Start
from rulespal.referee.reading.starts import proposed_starter
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.tallies import players_present


def read_start(story: Story) -> Start | None:
    in_play = story.has("draw", "lay", "spread", "discard", "deal", "card")
    starter = None if in_play else proposed_starter(story)
    if story.ask is not Ask.STARTER and starter is None:
        return None
    if eater := _pickle_eater(story):
        story.use()
        return Start(ate_pickle=eater, starter=starter)
    gains = _gains(story)
    if not gains or not story.has("person", "nobody") or _needs_scoring(story):
        return None
    story.use()
    return Start(_gainers(gains, story), starter=starter)


def _pickle_eater(story: Story) -> str | None:
    meals = [*story.all("eat"), *filter(_is_a_snack, story.all("suit"))]
    eaters = {meal.player for meal in meals if not meal.negated}
    return eaters.pop() if len(eaters) == 1 and not story.has("win") else None


def _is_a_snack(suit: Mention) -> bool:
    """The food and not the suit: "Bo had a pickle"."""
    return suit.value == "Pickle" and suit.before(3).has("have", "finish")


def _needs_scoring(story: Story) -> bool:
    """A call and the hands are given, and not who gained by them."""
    return story.has("call") and len([each for each in story.all("number") if not each.unit]) > 1


def _gains(story: Story) -> list[Mention]:
    """The words that tell of points gained: "Bo +1", "Ann won"."""
    added = [
        number
        for number in story.all("number")
        if number.prev.word == "plus" and number.prev.prev.isa("person")
    ]
    cues = story.all("win", "out", "tie", "lowest", "point", "get")
    return added + [cue for cue in cues if not cue.clause.has("lose", "who")]


def _gainers(gains: list[Mention], story: Story) -> tuple[str, ...] | None:
    """Who gained points, or None if the story's word for one of them isn't known as a player."""
    if any(not gain.clause.subjects and gain.prev.isa("unknown") for gain in gains):
        return None
    players: list[str] = []
    for gain in gains:
        if gain.negated:
            continue
        players += gain.players
        if gain.isa("tie"):
            players += [partner.value for partner in gain.after(3).all("person")]
    if story.has("tie"):  # a caller gains nothing by a tie
        callers = {call.player for call in story.all("call") if not call.negated}
        players = [player for player in players if player not in callers]
    return tuple(dict.fromkeys(players))


def read_deal(story: Story) -> Deal | None:
    if story.has("call", "spread", "lay"):
        return None
    if _asks_for_a_hand_size(story):
        return Deal(players_present(story))
    if story.ask is not Ask.LEGAL:
        return None
    if story.has("discard", "draw") and not story.has("deal"):
        return None
    sizes = [number for number in story.all("number") if _is_a_hand_size(number)]
    if not sizes:
        return None
    Span([*sizes, *story.counting("card")]).use()
    dealt = next((size for size in sizes if size.before(3).has("deal", "give")), sizes[0])
    return Deal(players_present(story), dealt.number)


def _asks_for_a_hand_size(story: Story) -> bool:
    """As in "how many cards each?" and "how many do I deal?"."""
    if story.has("draw", "discard", "discards", "deck", "power", "point", "turn", "look"):
        return False
    asked = story.first("how-many")
    of_cards = asked.next.isa("card") or (story.has("deal") and not asked.next.isa("noun"))
    return of_cards and asked.clause.sentence.has("deal", "each", "give", "start")


def _is_a_hand_size(number: Mention) -> bool:
    """How many are dealt: "dealt 6", "6 each", "we start with 6 cards"."""
    if not number.clause.has("deal", "give", "start", "each", "all"):
        return False
    if number.counts("card") or number.next.isa("each"):
        return True
    return not number.unit and number.before(3).has("deal")
