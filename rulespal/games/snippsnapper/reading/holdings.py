"""Gathers one player's battle cards and cards left, a mention at a time."""

from dataclasses import dataclass, field

from rulespal.games.snippsnapper.battles import HIGHEST
from rulespal.games.snippsnapper.reading.going_out import goes_out
from rulespal.games.snippsnapper.scoring import CARD_COST
from rulespal.games.snippsnapper.situations import Result
from rulespal.referee.reading.story import Mention, Span

SMALL = range(10)  # a bare number this small beside "battles" or "left" counts cards
STEP = 5  # battle cards' points are expected to come in fives

_IN_HAND = ("hold", "hand", "left")
_OF_POINTS = ("battle", "point", "score")
_SINGLES_OUT = ("include", "of", "one", "play", "out")


@dataclass
class Holding:
    """What a player has at the end of a game, so far as the story has told."""

    figures: list[Mention] | None = None  # the points on captured battle cards
    battles: int | None = None  # how many battle cards, where their values come separately
    cards_left: int | None = None
    unlisted: int = 0  # cards that were counted, and that a list may yet name
    went_out: bool = False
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
        elif _captured_nothing(mention):
            self.capture()
        elif _has_no_cards(mention):
            self.cards_left = 0
        elif mention.isa("power", "suited") or _is_one_card(mention):
            self._note_card(mention)
        elif mention.isa("number"):
            mention.used = True
            self._note_number(mention)
        elif mention.isa("spell"):
            mention.used = True

    def _hold(self, cards: int) -> None:
        self.cards_left = (self.cards_left or 0) + cards

    def _note_card(self, card: Mention) -> None:
        card.used = True
        if card.clause.has(*_SINGLES_OUT):
            return  # one of those counted, or one that has left the hand
        if _is_only_described(card):
            card.used = not card.isa("power") or _is_plural_power(card)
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
        if number.counts("period", "player", "turn") or _is_the_cost_of_a_card(number):
            return
        if _is_one_of_two_guesses(number):
            number.used = False
        elif number.counts("card", "power"):
            self._note_count(number, value)
        elif number.next.isa("of") and number.next.next.isa("it", "what"):
            return  # "2 of them"
        elif _is_a_card_in_hand(number):
            self._hold(1)
        elif _counts_battles(number):
            self.battles = value
            if value == 0:
                self.capture()
        else:
            self._note_figure(number, value)

    def _note_count(self, number: Mention, value: int) -> None:
        if number.counts("card"):
            if number.after(3).has("capture") or number.before(2).has("capture"):
                return
            if number.after(3).has("score", "of") and not _is_in_hand(number):
                self.battles = value  # "2 cards worth 15 and 20"
                return
        if _counts_powers_among_the_cards(number) or _counts_cards_since_gone(number):
            return
        self._count(number)
        self.unlisted = self.cards_left or 0

    def _count(self, number: Mention) -> None:
        """Add to the hand, unless this may be a second account of the same cards."""
        if self.counts and not _counts_further_cards(self.counts[-1], number):
            number.used = False
            return
        self.counts.append(number)
        self._hold(number.number or 0)

    def _note_figure(self, number: Mention, value: int) -> None:
        """A number that no noun settles, which is either cards left or points."""
        if _counts_cards_left(number):
            self._count(number)
        elif _follows_a_count(number):
            self.cards_left = value
        elif _is_too_small_for_points(number):
            number.used = self.figures is not None and self.cards_left is None
            if number.used:
                self.cards_left = value
        elif _could_be_points(number):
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


def _counts_powers_among_the_cards(number: Mention) -> bool:
    """Power cards that were counted already: "including 2 jokers"."""
    clause = number.clause
    if not number.counts("power") or clause.has("have", "left"):
        return False
    return clause.has("include", "of", "be")


def _counts_cards_since_gone(number: Mention) -> bool:
    """Cards that aren't the hand at the end: "Bo was dealt 9 cards", "Bo laid 7 cards"."""
    lead = number.before(2).until("have", "number")
    return lead.affirms("deal", "start", "play", "out") and not _tail(number).has("left", "hand")


def _counts_further_cards(earlier: Mention, later: Mention) -> bool:
    """Cards on top of those counted: "2 cards and 1 joker", "2 more cards"."""
    if earlier.counts("power") != later.counts("power"):
        return True
    return later.prev.isa("and") or later.clause.has("more", "other")


def _is_the_cost_of_a_card(number: Mention) -> bool:
    """The rule, quoted: "2 cards left at 10 apiece"."""
    if abs(number.number or 0) != CARD_COST or not number.after(2).has("each"):
        return False
    lead = number.before(5, across=True).until("battle", "capture", "win", "score")
    return lead.has("left", "hand", "lose")


def _is_one_of_two_guesses(number: Mention) -> bool:
    """A figure that the writer isn't sure of: "4 or 5 cards"."""
    return number.next.isa("or") and number.next.next.isa("number")


def _tail(number: Mention) -> Span:
    """The words that go with a number, after it."""
    return number.after(3).until("number", "and")


def _is_small(number: Mention) -> bool:
    return (number.number or 0) in SMALL and not number.isa("repeated")


def _is_in_hand(number: Mention) -> bool:
    """A number said of the hand: "2 remaining", "holding 2"."""
    tail = _tail(number)
    if tail.has("left", "hand"):
        return True
    return number.before(3).until("number").has(*_IN_HAND) and not tail.has("battle", "point")


def _is_a_card_in_hand(number: Mention) -> bool:
    """One card, called by its number: "caught with a 12"."""
    value = number.number or 0
    if number.article != "a" or not 0 < value <= HIGHEST:
        return False
    if number.after(5, across=True).until("battle", "point", "with").has("hand"):
        return True
    return value % STEP != 0 and number.clause.has(*_IN_HAND)


def _counts_battles(number: Mention) -> bool:
    """How many battle cards, and not their points: "2 monsters"."""
    if not number.counts("battle"):
        return False
    if not _is_small(number):
        return number.prev.isa("win", "beat") and number.next.word.endswith("s")
    return not _tail(number).has("point") and not _is_points_in_a_column(number)


def _is_points_in_a_column(number: Mention) -> bool:
    """The smallest value, as a cell in a table of scores: "Bo | 5 monsters | ..."."""
    in_a_cell = number.prev.isa("colon", "break") and _tail(number).has("break")
    return in_a_cell and number.number == STEP


def _counts_cards_left(number: Mention) -> bool:
    """Cards left, without the noun: "Bo is holding 2"."""
    if number.counts("point", "battle"):
        return False
    return _tail(number).has("left", "hand") or (_is_small(number) and _is_in_hand(number))


def _follows_a_count(number: Mention) -> bool:
    """A count that borrows its noun: the last number of "Ann holds 3 cards, Bo 2"."""
    if number.unit or not number.number or not _is_small(number):
        return False
    if not number.prev.isa("person") or number.after(4, across=True).has("card", "left"):
        return False
    previous = number.before(8, across=True).first("number")
    return previous.counts("card") or previous.prev.isa("person")


def _is_too_small_for_points(number: Mention) -> bool:
    """A bare small number, which can only be cards left: the 2 of "Bo 35, 2"."""
    if number.unit or number.clause.has(*_OF_POINTS):
        return False
    return _is_small(number) and (number.number or 0) % STEP != 0


def _could_be_points(number: Mention) -> bool:
    """A round number, or any that is said to be points."""
    value = number.number or 0
    if value < 0 or number.before(2).has("lose", "give"):
        return False
    if value % STEP == 0 or number.unit:
        return True
    return _tail(number).has(*_OF_POINTS) or number.before(4).has(*_OF_POINTS)
