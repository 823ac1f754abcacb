"""Reads which cards a story speaks of, and the order in which they reached a dish."""

from rulespal.games.snack_attack.situations import Card, Play
from rulespal.referee.reading.order import in_order
from rulespal.referee.reading.story import Clause, Mention, Span, Story

FLAVOR = ("flavor", "any-flavor")  # one by name, or the word itself
DISH = ("dish", "one")
CLAIMING = ("claim", "take")
RESETS = frozenset({Card.REX, Card.MOMNISAUR})

_POSITIONS = ("top", "under", "bottom", "before", "after", "nth", "last")


def card_of(mention: Mention) -> Card:
    if mention.isa("any-flavor"):
        return Card.SOME_FLAVOR
    return Card.NOM if mention.isa("claim") else Card(mention.value)


def is_reset(mention: Mention) -> bool:
    return card_of(mention) in RESETS


def names_nom(span: Span) -> bool:
    return any(each.value == Card.NOM for each in span.all("move"))


def turn_of(mention: Mention) -> int:
    """Which message of the conversation this stands in."""
    return mention.clause.sentence.turn


def is_commentary(clause: Clause) -> bool:
    """Only says what a card does: "Bitter blocks that"."""
    return clause.has("protect") and not clause.first("protect").prev.isa("person")


def is_off_the_table(clause: Clause) -> bool:
    """Tells of a card that reached no dish: "Bo binned a Sour", "Bo tried Sour but couldn't"."""
    if clause.has("hand"):
        return True
    if clause.has("snack", "dish", "top", "on") and not clause.has("want"):
        return False
    if clause.has("want"):
        sequel = clause.mentions[-1].after(4, across=True)
        return sequel.has("but") and sequel.has("not") and not clause.has("snack")
    verbs = (each for each in clause.all("discard", "hold", "draw") if not each.isa("play"))
    return any(each.next.isa("flavor") and each.prev.isa("person", "be") for each in verbs)


def shown_cards(story: Story) -> list[Mention]:
    """The cards that the story speaks of, without an emoji or a second word for the same one."""
    return [each for each in story.all("piece", "any-flavor") if _is_shown(each)]


def _is_shown(card: Mention) -> bool:
    if card.negated or _is_echo(card) or _is_only_explained(card):
        return False
    return card.isa("piece") or _is_some_flavor(card)


def _is_echo(card: Mention) -> bool:
    """An emoji beside the card that it pictures: "Sour 🍋", "🍋 Sour"."""
    beside = (each for each in (card.prev, card.next) if each.value == card.value)
    return not _is_a_word(card) and any(map(_is_a_word, beside))


def _is_a_word(card: Mention) -> bool:
    return card.word[:1].isalpha()


def _is_only_explained(card: Mention) -> bool:
    """A card in general: "every Snack scores 1", "🍫 = Snack"."""
    if not card.isa("snack") or card.count is not None:
        return False
    if card.prev.isa("each", "all") or card.prev.word == "=":
        return True
    return card.article == "a" and card.after(2).until("on", "dish").has("score")


def _is_some_flavor(word: Mention) -> bool:
    """The word "Flavor" for a card that isn't named: "Bo's bowl has a Flavor"."""
    if word.after(3).has("nothing", "not") or _is_named_nearby(word):
        return False
    if word.count is not None:
        return True
    if word.word.endswith("s"):  # Flavors in general, unless a dish has them
        return word.before(2).has("have", "with", "few") and not word.before(4).has("can")
    return word.article == "a" or word.clause.has("have", "play", "with", "be")


def _is_named_nearby(word: Mention) -> bool:
    """The word "Flavor" with its name close by: "a Flavor, namely Sour"."""
    if word.prev.isa("few") or (word.article == "a" and word.prev.isa("have")):
        return word.after(5, across=True).until("play", "can", "want").has("flavor")
    if word.clause.has("flavor", "plain", "revised") or word.before(5).has("flavor"):
        return True
    if word.article != "a" and word.clause.sentence.has("flavor"):
        return True
    return word.after(3, across=True).until("play", "can", "want").has("flavor")


def mystery_cards(story: Story) -> list[Mention]:
    """Words for an unnamed card that lies on a dish: "something on it", "a minty on top"."""
    words = story.all("flavored", "unknown", "card", "protect")
    return [each for each in words if _is_a_mystery(each) and not each.negated]


def _is_a_mystery(word: Mention) -> bool:
    if word.isa("flavored"):
        return True
    if word.isa("protect") or word.word == "hot":
        return word.prev.isa("be") and word.prev.prev.isa(*DISH, "it")
    if word.word == "something":
        return word.next.isa("on")
    is_one_thing = word.article in ("a", "the") and word.count is None and not word.proposed
    if not is_one_thing or not word.before(3).has("have", "with", "and"):
        return False
    return word.next.isa("top") or (word.isa("card") and word.next.isa("on"))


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


def plays_of(cards: list[Mention]) -> tuple[tuple[Play, ...], bool]:
    """These cards as plays, first played first, and whether the Flavors' order is known."""
    downward = any(each.clause.sentence.has("downward") for each in cards)
    items, ordered = in_order([each for each in cards if each.isa(*FLAVOR)], same_card)
    flavors = [item.first for item in items]
    # The Flavors, in their true order, take the places where Flavors were mentioned.
    places = sorted((each.index for each in flavors), reverse=downward)
    placed = list(zip(places, flavors, strict=True))
    placed += [(each.index, each) for each in cards if not each.isa(*FLAVOR)]
    plays: list[Play] = []
    for _, mention in sorted(placed, key=lambda pair: pair[0], reverse=downward):
        if not _repeats_a_reset(mention, plays):
            plays.append(_play(mention))
    ordered = ordered and not any(each.prev.isa("or") for each in flavors)
    return tuple(plays), ordered or len(set(map(card_of, flavors))) < 2


def _repeats_a_reset(card: Mention, plays: list[Play]) -> bool:
    return bool(plays) and is_reset(card) and plays[-1].card is card_of(card)


def _play(mention: Mention) -> Play:
    card = card_of(mention)
    if card is Card.NOM:
        return Play(card, player=player_of(mention))
    return Play(card, mention.count or 1)


def player_of(card: Mention) -> str | None:
    """Who plays a card, if the story says."""
    return card.player if card.owner or card.clause.subjects else None
