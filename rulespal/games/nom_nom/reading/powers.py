"""Reads each use of a power: the card behind it, and what is seen, taken and given up."""

from bisect import bisect_left
from typing import NamedTuple

from msgspec.structs import replace

from rulespal.games.nom_nom.reading.cards import is_card, unnamed_cards
from rulespal.games.nom_nom.reading.effects import Effect, read_effects
from rulespal.games.nom_nom.situations import Power, PowerUse
from rulespal.games.nom_nom.turns import POWERS
from rulespal.referee.reading.numbers import how_many
from rulespal.referee.reading.story import NOTHING, Mention, Span, Story

_NUMBERS = {power: number for number, power in POWERS.items()}
_WHOLE_PILE = 99
_RECENT_CARDS = 20  # how many cards back a power's own card is looked for
_LONGEST_LEAD = 100  # words before its effect that may still tell of a use


class _Trigger(NamedTuple):
    """A card that may be behind a power."""

    card: Mention
    discarded: bool

    @property
    def power(self) -> Power | None:
        return POWERS.get(self.card.number or 0)


def read_powers(story: Story) -> tuple[PowerUse, ...]:
    effects = read_effects(story)
    if not effects:
        return ()
    cards = [number for number in story.all("number") if is_card(number)]
    played = [_Trigger(card, _is_discarded(card, story)) for card in cards if _is_played(card)]
    given = [_Trigger(card, discarded=False) for card in cards if card.before(3).has("give")]
    unnamed = _Trigger(NOTHING, discarded=not story.has("lay", "spread", "extend"))
    ends = [*(effect.cue.index for effect in effects[1:]), story.mentions[-1].index + 1]
    uses = []
    for effect, end in zip(effects, ends, strict=True):
        trigger = _trigger_of(effect, played, given) or unnamed
        words = _words_of(effect.cue, trigger.card, end, story)
        use = _use(effect.power, trigger, words)
        uses.append(use if trigger.card or not _is_untold(story) else replace(use, number=None))
    return tuple(uses)


def _is_untold(story: Story) -> bool:
    """As in "discarded a power card", which may be any of the four."""
    cards = filter(unnamed_cards, story.all("power-card"))
    return any(card.before(4).has("discard", "play") for card in cards)


def _way(card: Mention) -> Mention:
    """The word that says what is done with a card."""
    return card.before(5).first("discard", "lay", "play", "spread", "draw", "hold", "have")


def _is_played(card: Mention) -> bool:
    """The player's own card, and not one that a power shows or moves: "kept the 6"."""
    if _is_discarded_next(card):
        return True
    if card.before(2).has("top", "look", "keep", "give"):
        return False
    return bool(_way(card)) or card.after(2).has("discard")


def _is_discarded_next(card: Mention) -> bool:
    """As in "kept a 13, then discarded it"."""
    discard = card.after(3, across=True).until("number").first("discard")
    return discard.next.isa("it") and not discard.negated


def _is_discarded(card: Mention, story: Story) -> bool:
    """As in "discarded a 13", or "played a 13" with no spread in sight."""
    way = _way(card)
    if way.isa("discard") or _is_discarded_next(card) or card.after(5).has("discard", "discards"):
        return True
    in_a_spread = way.isa("lay", "extend") or story.has("spread") or card.isa("repeated")
    return way.isa("play") and not in_a_spread


def _trigger_of(effect: Effect, played: list[_Trigger], given: list[_Trigger]) -> _Trigger | None:
    """The latest card with this power, or else with any power, or else any card."""
    told = _just_before(effect.cue, played) or played[-_RECENT_CARDS:]
    powerful = [each for each in told if each.power]
    handed_over = [each for each in _just_before(effect.cue, given) if each.power]
    fitting = [each for each in (*handed_over, *powerful) if each.power is effect.power]
    likeliest = fitting or powerful or told
    return likeliest[-1] if likeliest else None


def _just_before(cue: Mention, triggers: list[_Trigger]) -> list[_Trigger]:
    end = bisect_left(triggers, cue.index, key=lambda trigger: trigger.card.index)
    return triggers[max(end - _RECENT_CARDS, 0) : end]


def _words_of(cue: Mention, card: Mention, end: int, story: Story) -> Span:
    """The words that tell of one use: from its card or its effect, up to the next effect."""
    start = max(min(cue.index, card.index or cue.index), cue.index - _LONGEST_LEAD)
    first, last = (bisect_left(story.mentions, at, key=lambda m: m.index) for at in (start, end))
    return Span(story.mentions[first:last])


def _use(power: Power | None, trigger: _Trigger, words: Span) -> PowerUse:
    number = trigger.card.number or (_NUMBERS[power] if power else None)
    steals = number == _NUMBERS[Power.STEAL]
    if steals and power is Power.PEEK:  # the thief looks at the hand first
        return PowerUse(Power.STEAL, number, trigger.discarded, chosen=True)
    return PowerUse(
        power,
        number,
        trigger.discarded,
        seen=_hands_seen(words) if power is Power.PEEK else _cards_seen(words, trigger.card),
        kept=_cards_kept(words, trigger.card) or _cards_robbed(words, trigger.card.player),
        chosen=steals and _is_chosen(words),
        paid=_is_paid(words),
    )


def _hands_seen(words: Span) -> int | None:
    """As in "two hands", "everyone's hand" and "Ann's and Bo's"."""
    look = words.last("look", "dig")
    listed = look.after(4, across=True).first("and").next.isa("possessive")
    rest = look.after(7, across=listed or look.after(3).has("both", "all"))
    everyones = rest.has("all", "both") and rest.has("possessive", "player", "others", "hand")
    owners = {
        each.after(3).first("possessive").value for each in words.all("look") if not each.negated
    }
    if everyones or len(rest.all("person")) > 1 or len(owners - {""}) > 1:
        return 2
    if count := rest.first("hand", "player").count:
        return count
    return 2 if rest.first("hand").word == "hands" else None


def _cards_seen(words: Span, trigger: Mention) -> int | None:
    """As in "looked at 4", "the fourth one down" and "dug through the whole pile"."""
    if depths := [nth.number or 0 for nth in words.all("nth") if _is_a_depth(nth)]:
        return max(depths)
    for look in reversed(words.all("look", "dig")):
        rest = look.after(7)
        number = rest.first("number")
        if not number.counts("card") and (
            words.has("bottom") or (rest.has("whole", "all") and not number)
        ):
            return _WHOLE_PILE
        if number and number is not trigger and (number.unit or number.article != "a"):
            return number.number
    return None


def _is_a_depth(nth: Mention) -> bool:
    return (
        nth.counts("card")
        or nth.after(2).has("from", "downward", "under")
        or nth.next.word == "down"
    )


def _cards_kept(words: Span, trigger: Mention) -> int | None:
    for verb in reversed(words.all("keep", "steal", "take", "choose")):
        if verb.next.isa("both") and not verb.negated:
            return 2
        taken = verb.after(3).first("number", "quantifier")
        if taken and taken is not trigger and _is_an_amount(taken):
            return how_many(verb)
    return None


def _cards_robbed(words: Span, player: str) -> int | None:
    """As in "took his 6", or "stole from Ann and from Bo"."""
    for verb in words.all("steal", "take"):
        rest = verb.after(7, across=True).until("verb", "then", "comma")
        victims = {each.value for each in rest.all("person") if each.prev.isa("from")}
        taken = rest.first("number", "card")
        if not verb.negated and (victims or taken.owner not in ("", player)):
            return len(victims) or 1
    return None


def _is_an_amount(taken: Mention) -> bool:
    """As in "kept 2", but not "kept the 2" or "kept one of 3"."""
    if taken.before(3).has("top", "of", "from"):
        return False
    names_a_card = any((taken.article, taken.suit, taken.owner, taken.isa("repeated")))
    return taken.counts("card") or not names_a_card


def _is_chosen(words: Span) -> bool:
    """The stolen card isn't random: "chose her lowest", "made him show them"."""
    if words.has("random"):
        return words.denies("random")
    if words.affirms("look", "lowest", "highest"):
        return True
    shown = any(each.word.startswith("show") for each in words)
    return shown or any(not choice.after(5).has("give") for choice in words.all("choose"))


def _is_paid(words: Span) -> bool:
    """False for "gave nothing back" and "skipped the discard"."""
    skipped = any(skip.after(2).has("give", "discard") for skip in words.all("skip"))
    return not skipped and not words.denies("give", "discard")
