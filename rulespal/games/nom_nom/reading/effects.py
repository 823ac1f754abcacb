"""Tells which powers are used, by their names or by what the player does."""

from bisect import bisect
from typing import NamedTuple

from rulespal.games.nom_nom.situations import Power
from rulespal.games.nom_nom.turns import POWERS
from rulespal.referee.reading.story import NOTHING, Mention, Span, Story

_CUES = ("steal", "dig", "look", "power", "take", "choose", "trigger", "keep")


class Effect(NamedTuple):
    cue: Mention
    power: Power | None  # None where the story doesn't say which


def read_effects(story: Story) -> list[Effect]:
    """One effect for each use of a power, however many words tell of it."""
    in_play = story.has("number", "discard", "lay", "call", "spread")
    if not in_play and not story.first("power").value:
        return []
    signs = _Signs(story)
    discards = [verb.index for verb in story.all("discard") if verb.after(3).has("number")]
    effects: list[Effect] = []
    for cue in filter(signs.is_a_use, story.all(*_CUES)):
        power = signs.power_of(cue)
        if power is None:
            if not effects and signs.is_some_power(cue):
                effects.append(Effect(cue, None))
        elif effects and _is_the_same_use(effects[-1], Effect(cue, power), discards):
            effects[-1] = Effect(effects[-1].cue, power)
        else:
            effects.append(Effect(cue, power))
    return _as_varied(effects, story)


def _as_varied(effects: list[Effect], story: Story) -> list[Effect]:
    """A what-if that tells of a discard and its power takes the place of what came before."""
    instead = story.last("variation")
    turn = instead.clause.sentence.turn
    varied = [effect for effect in effects if effect.cue.clause.sentence.turn >= turn]
    afresh = instead.word == "instead" and story.last("discard").clause.sentence.turn >= turn
    return varied if varied and afresh else effects


def _is_the_same_use(first: Effect, second: Effect, discards: list[int]) -> bool:
    """The powers agree, and no card is discarded between the two."""
    if first.power not in (second.power, None):
        return False
    return bisect(discards, first.cue.index) >= bisect(discards, second.cue.index - 1)


class _Signs:
    """What a word says of powers, in the light of the whole story."""

    def __init__(self, story: Story) -> None:
        self.story = story
        numbered = any(each.number in POWERS for each in story.all("number") if not each.unit)
        self.has_power_card = numbered or story.has("power", "power-card")
        self.discards = story.affirms("discard")
        discarded = (verb.next for verb in story.all("discard"))
        self.trigger = next((card for card in discarded if card.number in POWERS), NOTHING)
        self.peeks = _bare_peeks(story)

    def is_a_use(self, cue: Mention) -> bool:
        if cue.negated or _is_only_talk(cue):
            return False
        return self.has_power_card or not cue.isa("dig", "keep", "choose")

    def power_of(self, cue: Mention) -> Power | None:
        if cue.isa("power") and cue.value:
            return Power(cue.value)
        if cue.isa("steal") or _takes_from_a_player(cue):
            return Power.STEAL
        if cue.isa("dig"):
            return Power.DIG
        if cue.isa("look"):
            return self._power_of_a_look(cue)
        if cue.isa("choose") and self.discards and cue.after(7).has("possessive"):
            return Power.STEAL
        return None

    def _power_of_a_look(self, look: Mention) -> Power | None:
        if look in self.peeks:
            return Power.PEEK
        rest = look.after(7, across=True)
        if self.has_power_card and rest.has("under", "discards"):
            return Power.DIG
        if rest.has("hand", "possessive", "all") and not rest.has("deck", "top"):
            return Power.PEEK
        played = self.has_power_card and self.story.has("discard", "lay", "play")
        return Power.CHOICE if played and rest.has("top", "deck", "number") else None

    def is_some_power(self, cue: Mention) -> bool:
        """As in "used its power", or "kept one of them" after a discard."""
        if cue.isa("power", "trigger"):
            return True
        if cue.isa("look", "choose") and self.trigger and cue.clause.sentence.question:
            return True
        if cue.isa("take") and self._takes_by_power(cue):
            return True
        picks = cue.isa("keep", "choose") and cue.after(7).has("of", "number", "one")
        return picks and self.story.has("discard") and not self.story.has("discards")

    def _takes_by_power(self, take: Mention) -> bool:
        """A card is taken by whoever has just discarded a power card that gives one."""
        trigger = self.trigger
        if not trigger or POWERS[trigger.number or 0] is Power.PEEK or take.index < trigger.index:
            return False
        return take.player == trigger.player and take.after(4).has("nth", "under", "of", "one")


def _is_only_talk(cue: Mention) -> bool:
    """Powers are spoken of, and none is used: "Bo hates powers"."""
    if not cue.isa("power") or cue.value:
        return False
    used = cue.before(4).has("play", "trigger", "do", "get")
    return not used and not cue.after(3).has("trigger", "allowed", "go")


def _takes_from_a_player(cue: Mention) -> bool:
    """As in "took one from Bo", "took Bo's card" and "took one at random"."""
    if not cue.isa("take", "choose"):
        return False
    rest = cue.after(7)
    if rest.has("random") or rest.first("from").next.isa("person", "possessive"):
        return True
    return rest.first("card").owner not in ("", cue.player)


def _bare_peeks(story: Story) -> set[Mention]:
    """Each "peek" that looks at no pile, where the last power card named is Peek a Boo."""
    peeks = set()
    latest = None
    for word in story.all("number", "look"):
        if word.isa("number") and not word.unit:
            latest = POWERS.get(word.number or 0, latest)
        elif latest is Power.PEEK and word.word.startswith("peek"):
            peeks.add(word)
    return {peek for peek in peeks if not _names_a_pile(peek.after(7))}


def _names_a_pile(words: Span) -> bool:
    looked_at = words.until("verb", "comma", "then", "and")
    return looked_at.has("top", "deck", "pile", "under", "discards", "number")
