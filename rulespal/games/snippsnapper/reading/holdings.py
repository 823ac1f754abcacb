"""Gathers one player's battle cards and cards left, a mention at a time."""

from dataclasses import dataclass, field

from rulespal.games.snippsnapper.reading import numbers
from rulespal.games.snippsnapper.reading.going_out import goes_out, sheds_some
from rulespal.games.snippsnapper.situations import Result
from rulespal.referee.reading.story import Mention, Span

_SINGLES_OUT = ("include", "of", "one", "play", "out")


@dataclass
class Holding:
    """What a player has at the end of a game, so far as the story has told."""

    figures: list[Mention] | None = None  # the points on captured battle cards
    battles: int | None = None  # how many battle cards, where their values come separately
    cards_left: int | None = None
    unlisted: int = 0  # cards that were counted, and that a list may yet name
    went_out: bool = False
    dealt: int = 0  # a count of cards that was told, and that isn't the last one
    counts: list[Mention] = field(default_factory=list)  # the numbers that count the hand

    def result(self, player: str) -> Result:
        captured = (
            None if self.figures is None else tuple(each.number or 0 for each in self.figures)
        )
        went_out = self.went_out or self.cards_left == 0
        return Result(player, captured, None if went_out else self.cards_left, went_out)

    def capture(self, *figures: Mention) -> None:
        """Add battle cards. With none, it is at least known what the player captured."""
        self.figures = self.figures or []
        self.figures += figures

    def note(self, mention: Mention) -> None:
        if goes_out(mention):
            self.went_out = not mention.negated
        elif shed := sheds_some(mention):
            self._shed(mention, shed)
        elif _captured_nothing(mention):
            self.capture()
        elif _has_no_cards(mention):
            self.cards_left = 0
        elif mention.isa("suited") and mention.next.word == "cards":
            mention.used = True
            self._count(mention)  # "2 teal cards"
        elif mention.isa("power", "suited") or _is_one_card(mention):
            self._note_card(mention)
        elif mention.isa("number"):
            mention.used = True
            self._note_number(mention)
        elif mention.isa("spell"):
            mention.used = True

    def _hold(self, cards: int) -> None:
        self.cards_left = (self.cards_left or 0) + cards

    def _shed(self, verb: Mention, cards: int) -> None:
        """Take off cards played after a count: "Bo had 6 but laid 2", "if he had laid 1 more"."""
        later = verb.proposed or verb.clause.has("more", "but")
        held = self.dealt if self.cards_left is None else self.cards_left if later else 0
        if held > cards:
            self.cards_left = held - cards
            Span(verb.after(4).all("number")).use()

    def _note_card(self, card: Mention) -> None:
        card.used = True
        if card.clause.has(*_SINGLES_OUT):
            return  # one of those counted, or one that has left the hand
        if _is_only_described(card):
            card.used = not card.isa("power") or _is_plural_power(card) or self.cards_left == 1
            return
        if card.negated or card.count is not None:
            return
        if _is_plural_power(card):
            card.used = not card.before(2).has("few")
            return
        if self._names_a_counted_card(card):
            self.unlisted -= 1
        else:
            self.unlisted = 0
            self._hold(1)

    def _names_a_counted_card(self, card: Mention) -> bool:
        """A card in the list that follows a count: "2 cards: teal 1 and a joker"."""
        if self.unlisted <= 0:
            return False
        if self.unlisted < (self.cards_left or 0):
            return True  # the list has begun
        leads_in = card.prev.isa("comma", "colon", "break", "dash", "be")
        return leads_in and card.prev.before(4).has("card")

    def _note_number(self, number: Mention) -> None:
        value = number.number or 0
        if number.counts("period", "player", "turn") or numbers.is_the_cost_of_a_card(number):
            return
        if numbers.picks_out_one_card(number) or (number.prev.word == "we" and not number.unit):
            return
        if self.cards_left and numbers.describes_the_hand(number):
            return
        if (
            numbers.is_one_of_two_guesses(number)
            or numbers.is_a_factor(number)
            or numbers.may_list_the_hand(number)
        ):
            number.used = False
        elif number.counts("card", "power"):
            self._note_count(number, value)
        elif number.next.isa("of") and number.next.next.isa("it", "what"):
            return  # "2 of them"
        elif numbers.is_a_card_in_hand(number):
            self._hold(1)
        elif numbers.counts_battles(number):
            self.battles = None if number.next.isa("more", "other") else value
            if value == 0:
                self.capture()
        else:
            self._note_figure(number, value)

    def _note_count(self, number: Mention, value: int) -> None:
        if number.counts("card"):
            if number.after(3).has("capture") or number.before(2).has("capture"):
                return
            valued = number.after(3).has("score", "of") and not number.after(4).has("all")
            if valued and not numbers.is_in_hand(number):
                self.battles = value  # "2 cards worth 15 and 20"
                return
        among = numbers.counts_powers_among_the_cards(number) and self.cards_left is not None
        if among or numbers.counts_cards_since_gone(number):
            self.dealt = 0 if among else value
            return
        if self._breaks_down_the_count(number):
            number.used = value <= self.unlisted
            self.unlisted -= value
            return
        self._count(number)
        self.unlisted = self.cards_left or 0

    def _breaks_down_the_count(self, number: Mention) -> bool:
        """Some of the cards just counted: "3 cards: 1 joker and 2 ordinary cards"."""
        begun = 0 < self.unlisted < (self.cards_left or 0)
        opens = number.prev.isa("colon", "dash") or number.prev.word == "("
        return begun or (self.unlisted > 0 and opens and number.prev.before(2).has("card"))

    def _count(self, number: Mention) -> None:
        """Add to the hand, unless this may be a second account of the same cards."""
        if self.counts and not numbers.counts_further_cards(self.counts[-1], number):
            number.used = False
            return
        self.counts.append(number)
        self._hold(number.number or 0)

    def _is_a_recount(self, number: Mention) -> bool:
        """The count that an earlier one has come to: "and ended with 2", "so 4"."""
        if number.unit or number.number not in numbers.SMALL:
            return False
        if number.prev.isa("so") and number.clause.sentence.turn:
            return self.cards_left is not None
        return bool(self.dealt) and number.prev.isa("finally")

    def _note_figure(self, number: Mention, value: int) -> None:
        """A number that no noun settles, which is either cards left or points."""
        if numbers.counts_cards_left(number):
            self._count(number)
        elif numbers.follows_a_count(number) or self._is_a_recount(number):
            self.cards_left = value
        elif numbers.is_too_small_for_points(number):
            number.used = self.figures is not None and self.cards_left is None
            if number.used:
                self._count(number)
        elif numbers.could_be_points(number):
            self.capture(number)
        else:
            number.used = False


def _captured_nothing(mention: Mention) -> bool:
    """An empty pile: "no monsters", "Bo has zilch"."""
    clause = mention.clause
    denied = mention.isa("battle", "point", "win", "capture") and mention.negated
    if denied and not clause.has("table"):
        return True
    if not mention.isa("nothing") or clause.has("say"):
        return False
    return not mention.next.isa("left", "in", "unknown")


def _has_no_cards(card: Mention) -> bool:
    return card.isa("card") and card.negated and not card.clause.has("table", "include")


def _is_one_card(card: Mention) -> bool:
    """A single playing card: "Bo still holds a card"."""
    if not card.isa("card") or card.word != "card" or card.article != "a":
        return False
    return not card.clause.has("table", "score", "of") and card.next.word not in ("down", "out")


def _is_only_described(card: Mention) -> bool:
    """A card that is told of without being held: "it was a joker"."""
    if card.prev.isa("last"):
        return True
    return card.clause.has("be") and not card.clause.has("have", "left", "hand", "keep")


def _is_plural_power(card: Mention) -> bool:
    return card.isa("power") and card.word.endswith("s")
