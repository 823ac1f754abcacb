"""Reads what a number says of a dish's Snacks: a count, an addition, or neither."""

from rulespal.games.snack_attack.reading.cards import names_nom
from rulespal.referee.reading.story import Mention


def is_one_snack(word: Mention) -> bool:
    """A count, and not a dish: "4 Snacks on Bo's, one on Ann's"."""
    placed = word.isa("one") and word.next.isa("on", "for") and word.next.next.isa("person")
    return placed and not word.article and word.before(12, across=True).has("snack")


def is_somebodys_count(number: Mention) -> bool:
    """A count with its owner attached: "4 for Bo"."""
    if not number.isa("number") or not number.owner:
        return False
    return number.next.isa("for", "snack") or number.next.next.isa("for")


def counts_claims(number: Mention) -> bool:
    """Dishes, and not Snacks: "Bo bagged 3 as well"."""
    return number.prev.isa("claim") and number.next.isa("same")


def is_another_one(number: Mention) -> bool:
    """A further dish: "another one with 4"."""
    return number.prev.isa("other") and number.next.isa("with")


def is_bare_number(number: Mention) -> bool:
    return number.isa("number") and not number.used and not number.unit


def is_a_subject(number: Mention) -> bool:
    """A number that counts something else than Snacks: "2 were ruined"."""
    if number.owner and number.next.isa("have"):
        return False
    return number.next.isa("verb", "be", "unknown")


def heads_a_list_of_dishes(number: Mention) -> bool:
    """The first number of "Bo has two: one with 4 Snacks..."."""
    first = number.next.next
    in_letters = number.word.isalpha() and first.word.isdigit() and first.counts("snack")
    if number.next.isa("comma"):
        return in_letters or (first.isa("with") and is_bare_number(first.next))
    return in_letters or first.isa("one") or (number.next.isa("colon") and first.isa("with"))


def is_beside_the_dishes(number: Mention) -> bool:
    """A number in a remark of its own, which may be anything: "Bo has put me at 8"."""
    clause = number.clause
    alone = not clause.sentence.has("piece", "dish", "one", "any-flavor", "other", "plain")
    return alone and number.prev.isa("in")


def numbers_a_place(number: Mention) -> bool:
    """Part of a name: "in carriage 6"."""
    return number.prev.isa("unknown") and number.prev.prev.isa("in", "on") and not number.prev.owner


def is_a_reckoning(number: Mention) -> bool:
    """What somebody makes of a dish, which is no fact about it: "so 8", "Bo noted it as 8"."""
    if number.unit and not number.counts("point", "card"):
        return False
    clause = number.clause
    if clause.has("piece", "plain", "with", "more", "earlier", "period", "revised"):
        return False
    if not number.unit and number.before(3).has("name"):
        return False
    lead = number.before(5, across=True).until("comma", "number", "have", "on")
    return lead.has("so", "as", "say", "give", "sum", "reckon") or number.prev.word == "="


def follows_a_change(number: Mention) -> bool:
    """A sum that may be a new count: "one slid off, so 3"."""
    lead = number.before(6, across=True).until("piece")
    return lead.has("from", "minus", "lose", "correction", "more", "one")


def counts_all_the_cards(number: Mention, cards: int) -> bool:
    """The size of a pile whose cards are all told as well."""
    return number.counts("card") and number.number in (cards, cards + 1)  # with its Nom!


def is_an_exclamation(number: Mention) -> bool:
    """A number that stands alone, to stress the count before it: "8 Snacks. Eight!"."""
    return number.word.isalpha() and all(
        not each or each.isa("stop", "comma", "dash") for each in (number.prev, number.next)
    )


def says_empty(word: Mention) -> bool:
    return (
        word.isa("empty")
        and not word.isa("go")
        and not word.negated
        and not word.clause.has("deck")
    )


def has_only_a_flavor(word: Mention) -> bool:
    """No Snacks, by another way of saying it: "with nothing but Sour"."""
    rest = word.after(4, across=True)
    lone = word.isa("nothing") and rest.first("but").next.isa("flavor")
    lone |= word.isa("just") and word.next.isa("flavor") and word.prev.isa("have", "with")
    return lone and not word.clause.sentence.has("number")


def is_added(snacks: Mention) -> bool:
    """Snacks that join those on the dish: "Bo laid 2 extra"."""
    if snacks.next.isa("dish"):
        return False
    lead = snacks.before(5).until("with", "have", "dish")
    return lead.has("play", "more", "then", "go") or snacks.after(2).has("more", "go", "play")


def is_in_a_sequence(snacks: Mention) -> bool:
    """One entry in a list of a dish's cards: "oldest first: Snack, Sour, 2 Snacks"."""
    if snacks.clause.named:
        return False
    sentence = snacks.clause.sentence
    return sentence.has("upward") or snacks.next.isa("times") or names_nom(sentence)
