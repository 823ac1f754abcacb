"""The play as it is told: the cards that were laid, and those still held."""

from dataclasses import dataclass, field

from rulespal.games.cribbage.cards import VALUES, Rank
from rulespal.games.cribbage.play import LIMIT
from rulespal.games.cribbage.reading.parts import CARD, COUNT, Group, is_asked, rank_of, says
from rulespal.plugin import Mention


@dataclass(eq=False)
class Entry:
    """One card on the pile. `word` is where it is told, and `fresh` that it is told as a move."""

    rank: Rank
    word: Mention
    player: str | None
    fresh: bool = True
    restarts: bool = False


@dataclass
class Pile:
    entries: list[Entry] = field(default_factory=list)
    held: Group = field(default_factory=list)
    recalled: list[tuple[Mention, Entry]] = field(default_factory=list)  # "the 5", and which 5
    before: int = 0

    @property
    def ranks(self) -> list[Rank]:
        return [each.rank for each in self.entries]

    @property
    def is_led(self) -> bool:
        """Whether the first card is told as the lead, so that nothing came before it."""
        return any(each.word.before(3).has("lead") for each in self.entries[:1])

    def counts(self) -> list[int]:
        """The count after each card."""
        counts, count = [], self.before
        for entry in self.entries:
            count = VALUES[entry.rank] + (0 if entry.restarts or count == LIMIT else count)
            counts.append(count)
        return counts

    def latest_start(self) -> int:
        """Where in the story the latest count starts, if there was one before it."""
        later = zip(self.entries[1:], self.counts(), strict=False)
        starts = [each.word.index for each, count in later if each.restarts or count == LIMIT]
        return starts[-1] if starts else 0

    def meant_by(self, card: Mention) -> Entry | None:
        """The card that "the 5" or "the second 5" means, if it is on the pile."""
        same = [each for each in self.entries if each.rank is rank_of(card)]
        place = (card.prev.number or 0) if card.prev.isa("nth") else len(same)
        return same[place - 1] if 0 < place <= len(same) else None


def _verb_of(card: Mention) -> Mention:
    """The verb that a card is the object of. "Pair" is a verb only in "pairs it"."""
    lead_in = card.before(7).until(CARD, COUNT, "colon")
    verbs = [each for each in lead_in.all("verb") if not (each.word == "own" and each.owner)]
    return next((each for each in verbs if not each.isa("kind") or each.next.isa("it")), Mention())


def is_laid(group: Group) -> bool:
    """As in "she plays a 5", "a 5 was played" and "he makes 31 with a 6"."""
    first, verb = group[0], _verb_of(group[0])
    doing = ("bring", "copy", "play", "finish", "start", "take")
    if verb.isa("finally") or (first.prev.isa("with") and first.before(8).has(*doing)):
        return not verb.isa("hold")
    if first.prev.isa("on") and first.next.isa("with"):  # "he played on the 4 with a 5"
        return False
    if verb:
        return verb.isa("play", "go") and not verb.negated
    passive = group[-1].after(4).until(CARD).first("verb")
    return passive.isa("play") and not (
        passive.prev.isa("to", "person") or _is_picked(first, passive)
    )


def _is_picked(card: Mention, verb: Mention) -> bool:
    """As in "the last ace hits 31", which tells what a card did and not that it was laid."""
    return verb.isa("bring") and (card.article == "the" or card.prev.isa("last"))


def is_held(group: Group) -> bool:
    """As in "I have a 4 left", "stuck with a queen" and "I can't play my 9"."""
    first, verb = group[0], _verb_of(group[0])
    before, after = first.before(5), group[-1].after(4).until(CARD, "verb")
    if verb.negated and verb.isa("play", "go"):
        return not is_asked(verb)
    if first.clause.has("table", "the-play") or says(before, "been"):
        return False
    if after.has("left") or is_laid(group):
        return after.has("left")
    hand = after.first("hand") or before.first("hand")
    if hand and not hand.prev.isa("of", "finish"):  # "of the hand" means the whole deal
        return True
    shared = after.has("filler") or (verb.prev.isa("we") and len(group) > 1)  # "we had 4, 5, 6"
    has = verb.isa("have") and not shared and not first.prev.isa("nth")
    return has or verb.isa("hold", "keep") or before.until(CARD).has("left")
