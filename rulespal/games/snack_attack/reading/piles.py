"""Reads the order in which cards reached a dish."""

from rulespal.games.snack_attack.reading.cards import FLAVOR, card_of, is_reset, player_of, turn_of
from rulespal.games.snack_attack.situations import Card, Play
from rulespal.referee.reading.order import in_order
from rulespal.referee.reading.story import Mention, Span, Story

_POSITIONS = ("top", "under", "bottom", "before", "after", "nth", "last")


def same_card(earlier: Mention, later: Mention) -> bool:
    """One card spoken of twice: "Bo added a Sour, and Ann covered that Sour"."""
    if card_of(earlier) is not card_of(later) or later.isa("snack"):
        return False
    if later.prev.isa("other", "more", "nth"):
        return False
    if later.article in ("the", "this") or later.owner or _is_only_located(later):
        return True
    return turn_of(earlier) != turn_of(later) and not later.clause.has("play", "get", "then")


def _is_only_located(card: Mention) -> bool:
    """Says where a card lies, without playing it: "Sour lies beneath"."""
    if card.next.isa("in") and card.next.next.word == "there":
        return True
    if card.article == "a" or card.before(3).has("play", "then"):
        return False
    return card.after(3).until("piece").has(*_POSITIONS)


def plays_of(story: Story, cards: list[Mention]) -> tuple[tuple[Play, ...], bool]:
    """These cards as plays, first played first, and whether the Flavors' order is known."""
    downward = any(each.clause.sentence.has("downward") for each in cards)
    items, ordered = in_order([each for each in cards if each.isa(*FLAVOR)], same_card)
    flavors = _with_the_top_last([item.first for item in items])
    # The Flavors, in their true order, take the places where Flavors were mentioned.
    places = sorted((each.index for each in flavors), reverse=downward)
    placed: list[tuple[float, Mention]] = list(zip(places, flavors, strict=True))
    placed += [(place, each) for each, place in _places(cards).items() if not each.isa(*FLAVOR)]
    plays: list[Play] = []
    for _, mention in sorted(placed, key=lambda pair: pair[0], reverse=downward):
        if not _repeats_a_reset(mention, plays):
            plays.append(_play(mention))
    ordered = ordered or any(
        each.prev.isa("with") and each.prev.prev.isa("it") for each in flavors[1:]
    )
    if story.has("unordered") and not story.has("then", "upward", "downward", "top", "last"):
        ordered = False
    ordered = ordered and not any(each.prev.isa("or") for each in flavors)
    return tuple(plays), ordered or len(set(map(card_of, flavors))) < 2


def _with_the_top_last(flavors: list[Mention]) -> list[Mention]:
    """Put a Flavor that is only recalled under the one said to be on top."""
    match flavors:
        case [*rest, top, old] if top.clause.has("top", "last") and _is_bygone(old):
            if old.index > top.index and not top.clause.has("past"):
                return [*rest, old, top]
    return flavors


def _is_bygone(flavor: Mention) -> bool:
    """Played some time ago: "a Sour went on earlier"."""
    if flavor.clause.has("top", "then") or flavor.clause.sentence.has("correction", "if"):
        return False
    words = Span([*flavor.before(3), *flavor.after(8, across=True).until("piece", "can")])
    return any(each.word not in ("already", "ago") for each in words.all("earlier"))


def _places(cards: list[Mention]) -> dict[Mention, float]:
    """Where each card stands in time. Rex or Momnisaur follows what its dish had on it."""
    places: dict[Mention, float] = {each: each.index for each in cards}
    reset, played = None, False
    for card in cards:
        if is_reset(card):
            reset, played = card, False
        elif reset and not played and _was_there_before(card):
            places[reset] = card.index + 0.5
        else:
            played = True
    return places


def _was_there_before(card: Mention) -> bool:
    """Describes the dish that was hit: "Rex on a bowl with Sour", "it had had Sour"."""
    if not card.isa("flavor") or card.clause.has("then", "after", "left", "stay"):
        return False
    lead = card.before(5)
    if lead.has("past"):
        return not lead.has("play") and not card.after(2).has("play")
    return lead.has("with") and lead.has("dish") and card.clause.sentence.has("move")


def _repeats_a_reset(card: Mention, plays: list[Play]) -> bool:
    return bool(plays) and is_reset(card) and plays[-1].card is card_of(card)


def _play(mention: Mention) -> Play:
    card = card_of(mention)
    if card is Card.NOM:
        return Play(card, player=player_of(mention))
    return Play(card, mention.count or 1)
