"""The dishes as a story has told them so far, and the one that it has turned to."""

from dataclasses import dataclass, field

from rulespal.games.snack_attack.reading.cards import RESETS
from rulespal.games.snack_attack.reading.piles import plays_of
from rulespal.games.snack_attack.situations import Card, Dish, Play
from rulespal.referee.reading.story import Mention, Story


@dataclass
class Draft:
    """One dish, as told so far."""

    owner: str | None = None
    first_owner: str | None = None  # who had it before any Momnisaur
    snacks: int | None = None
    unclaimed: bool = False
    label: str = ""  # the 2 of "dish 2"
    cards: list[Mention] = field(default_factory=list)
    names: set[str] = field(default_factory=set)  # of those cards

    def add(self, card: Mention) -> None:
        self.cards.append(card)
        self.names.add(card.value)

    @property
    def counted(self) -> bool:
        return self.snacks is not None or Card.SNACK in self.names

    @property
    def size(self) -> int:
        return (self.snacks or 0) + sum(each.count or 1 for each in self.cards)

    @property
    def was_reset(self) -> bool:
        return not self.names.isdisjoint(RESETS)

    @property
    def was_cleared(self) -> bool:
        """Whether Rex is the last card on it."""
        return bool(self.cards) and self.cards[-1].value == Card.REX

    @property
    def described(self) -> bool:
        return self.counted or bool(self.cards or self.owner)

    def dish(self, story: Story) -> Dish:
        plays, ordered = plays_of(story, self.cards)
        cards = [play.card for play in plays]
        claim = Play(Card.NOM, player=self.owner)
        owner, claimed = None, None  # before the first of the plays
        if Card.MOMNISAUR in cards:
            if Card.NOM not in cards[: cards.index(Card.MOMNISAUR)]:
                owner, claimed = self.first_owner, True
        elif Card.NOM in cards:
            plays = tuple(claim if each.card is Card.NOM else each for each in plays)
        elif self.owner and (Card.SNACK in cards or Card.REX in cards):
            plays = (*plays, claim)  # these only go on an unclaimed dish, so the claim came last
        elif self.unclaimed:
            claimed = False
        else:
            owner = self.owner
        return Dish(owner, claimed, self.snacks, plays, ordered)


class Drafts:
    """Every dish told of, and which of them the next words are about."""

    def __init__(self) -> None:
        self.all: list[Draft] = []
        self.current: Draft | None = None
        self.holder: str | None = None  # whose dish the story has turned to
        self.fresh = False  # whether it has turned to one not yet described

    def turn_to(self, holder: str | None) -> None:
        self.holder = holder or self.holder

    def return_to(self, draft: Draft) -> None:
        self.current, self.holder = draft, draft.owner

    def turn_to_label(self, label: str, holder: str | None) -> None:
        """Go back to the dish of this label, or begin it. Each holder may number their own."""
        known = (each for each in reversed(self.all) if each.label == label)
        draft = next((each for each in known if not holder or each.owner in (None, holder)), None)
        if draft is None:
            draft = Draft(label=label)
            self.all.append(draft)
        self.return_to(draft)
        self.turn_to(holder)
        self.fresh = False

    def give_to(self, owner: str) -> None:
        if self.current and not self.current.was_reset:
            self.current.owner = self.current.first_owner = owner

    def has_label(self, label: str) -> bool:
        return any(each.label == label for each in self.all)

    def with_snacks(self, count: int | None, owner: str = "") -> Draft | None:
        counted = (each for each in self.all if each.snacks is not None)
        found = (each for each in counted if each.snacks == count)
        return next((each for each in found if owner in ("", each.owner)), None)

    def with_card(self, card: Mention) -> Draft | None:
        return next((each for each in self.all if card.value in each.names), None)

    def dish(self) -> Draft:
        """The dish that the story has turned to, begun now if it is a new one."""
        draft = self._holders_dish()
        if draft is None or self.fresh:
            draft = Draft()
            self.all.append(draft)
        if self.holder and draft.owner is None and not draft.was_reset:
            draft.owner = draft.first_owner = self.holder
        self.current, self.fresh = draft, False
        return draft

    def count(self, snacks: int | None) -> None:
        """Give the dish its Snacks. A second count is that of another dish."""
        draft = self._holders_dish()
        if draft and draft.counted:
            self.fresh = True
        self.dish().snacks = snacks

    def _holders_dish(self) -> Draft | None:
        draft, holder = self.current, self.holder
        if not draft or not holder or draft.owner in (None, holder):
            return draft
        return next((each for each in reversed(self.all) if each.owner == holder), None)
