"""What a number means at the end of a game: cards left, battles won, or their points."""

from rulespal.games.snippsnapper.battles import HIGHEST
from rulespal.games.snippsnapper.scoring import CARD_COST
from rulespal.referee.reading.story import Mention, Span

SMALL = range(10)  # a bare number this small beside "battles" or "left" counts cards
STEP = 5  # battle cards' points are expected to come in fives

_IN_HAND = ("hold", "hand", "left")
_OF_POINTS = ("battle", "point", "score")


def counts_powers_among_the_cards(number: Mention) -> bool:
    """Power cards that were counted already: "including 2 jokers"."""
    clause = number.clause
    if not number.counts("power") or clause.has("have", "left"):
        return False
    return clause.has("include", "of", "be")


def counts_cards_since_gone(number: Mention) -> bool:
    """Cards that aren't the hand at the end: "Bo was dealt 9 cards", "Bo laid 7 cards"."""
    lead = number.before(2).until("have", "number")
    return lead.affirms("deal", "start", "play", "out") and not _tail(number).has("left", "hand")


def counts_further_cards(earlier: Mention, later: Mention) -> bool:
    """Cards on top of those counted: "2 cards and 1 joker", "2 more cards"."""
    if earlier.counts("power") != later.counts("power"):
        return True
    return later.prev.isa("and") or later.clause.has("more", "other")


def is_the_cost_of_a_card(number: Mention) -> bool:
    """The rule, quoted: "2 cards left at 10 apiece"."""
    if abs(number.number or 0) != CARD_COST or not number.after(2).has("each"):
        return False
    lead = number.before(5, across=True).until("battle", "capture", "win", "score")
    return lead.has("left", "hand", "lose")


def picks_out_one_card(number: Mention) -> bool:
    """A "one" that only leads up to a battle card's value: "one worth 15", "one 15 monster"."""
    if number.word != "one" or number.unit:
        return False
    value = number.next.next if number.next.isa("score", "of", "for", "in") else number.next
    return value.isa("number") and (value is not number.next or value.counts("battle", "point"))


def describes_the_hand(number: Mention) -> bool:
    """The numbers on cards that were counted, which change nothing: "it is a 7"."""
    if not _is_card_sized(number) or number.clause.has(*_OF_POINTS, "win", "capture", "more"):
        return False
    if (number.number or 0) % STEP == 0:
        return False
    return number.article == "a" and number.before(3).has("be", "one")


def is_one_of_two_guesses(number: Mention) -> bool:
    """A figure that the writer isn't sure of: "4 or 5 cards"."""
    return number.next.isa("or") and number.next.next.isa("number")


def is_a_factor(number: Mention) -> bool:
    """Part of a product that is still to be worked out: "15 x 3"."""
    return number.next.isa("times") and not number.isa("repeated")


def may_list_the_hand(number: Mention) -> bool:
    """Numbers that may be cards as well as points or counts: "in hand: 5 and 10"."""
    neighbours = number.after(2).all("number") + number.before(2).all("number")
    if not _is_card_sized(number) or not any(map(_is_card_sized, neighbours)):
        return False
    if number.before(6).until("battle", "point", "capture", "win", "score").has("hand"):
        return not number.clause.has("battle")
    listed_on = number.after(8).until("battle", "point", "card", "with").has("hand")
    return (
        listed_on
        and all(each.article == "a" for each in (number, *neighbours))
        and (number.number or 0) % STEP == 0
    )


def _is_card_sized(number: Mention) -> bool:
    return not number.unit and not number.suit and 0 < (number.number or 0) <= HIGHEST


def _tail(number: Mention) -> Span:
    """The words that go with a number, after it."""
    return number.after(3).until("number", "and")


def _is_small(number: Mention) -> bool:
    return (number.number or 0) in SMALL and not number.isa("repeated")


def is_in_hand(number: Mention) -> bool:
    """A number said of the hand: "2 remaining", "holding 2"."""
    tail = _tail(number)
    if tail.has("left", "hand"):
        return True
    return number.before(3).until("number").has(*_IN_HAND) and not tail.has("battle", "point")


def is_a_card_in_hand(number: Mention) -> bool:
    """One card, called by its number: "caught with a 12"."""
    value = number.number or 0
    if number.isa("repeated") and number.word.endswith("s") and value <= HIGHEST and value % STEP:
        return not number.clause.has(*_OF_POINTS, "win", "capture")  # "two 12s"
    if number.article != "a" or not 0 < value <= HIGHEST:
        return False
    if number.after(5, across=True).until("battle", "point", "with").has("hand"):
        return True
    return value % STEP != 0 and number.clause.has(*_IN_HAND)


def counts_battles(number: Mention) -> bool:
    """How many battle cards, and not their points: "2 monsters"."""
    if not number.counts("battle"):
        if number.unit:
            return False
        headed = number.prev.isa("colon") and number.before(3).has("battle")
        if headed and 0 < (number.number or 0) < STEP:
            return not number.after(2).has("number")  # "monsters won: 2"
        return number.before(2).has("capture") and number.word == "one"
    if not _is_small(number):
        return number.prev.isa("win", "beat") and number.next.word.endswith("s")
    if number.number == STEP and (number.article == "a" or not number.next.word.endswith("s")):
        return False  # "a 5 monster"
    return not _tail(number).has("point") and not _is_points_in_a_column(number)


def _is_points_in_a_column(number: Mention) -> bool:
    """The smallest value, as a cell in a table of scores: "Bo | 5 monsters | ..."."""
    in_a_cell = number.prev.isa("colon", "break") and _tail(number).has("break")
    return in_a_cell and number.number == STEP


def counts_cards_left(number: Mention) -> bool:
    """Cards left, without the noun: "Bo is holding 2"."""
    if number.counts("point", "battle"):
        return False
    return _tail(number).has("left", "hand") or (_is_small(number) and is_in_hand(number))


def follows_a_count(number: Mention) -> bool:
    """A count that borrows its noun: the last number of "Ann holds 3 cards, Bo 2"."""
    if number.unit or not number.number or not _is_small(number):
        return False
    if not number.prev.isa("person") or number.after(4, across=True).has("card", "left"):
        return False
    if number.next.isa("with", "and") and number.next.next.isa("number"):
        return False
    previous = number.before(8, across=True).first("number")
    return previous.counts("card") or previous.prev.isa("person")


def is_too_small_for_points(number: Mention) -> bool:
    """A bare small number, which can only be cards left: the 2 of "Bo 35, 2"."""
    if number.unit or number.clause.has(*_OF_POINTS):
        return False
    return _is_small(number) and (number.number or 0) % STEP != 0


def could_be_points(number: Mention) -> bool:
    """A round number, or any that is said to be points."""
    value = number.number or 0
    if value < 0 or number.before(2).has("lose", "give"):
        return False
    if value % STEP == 0 or number.unit:
        return True
    return _tail(number).has(*_OF_POINTS) or number.before(4).has(*_OF_POINTS)
