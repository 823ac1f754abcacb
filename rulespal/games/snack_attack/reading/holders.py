"""Reads which dish a phrase is about: whose it is, and whether it is a new one."""

from itertools import pairwise

from rulespal.games.snack_attack.reading.cards import CLAIMING, DISH, names_nom
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Clause, Mention, Story

LONE_POSSESSIVES = ("mine", "hers", "theirs")
STRANGERS = ("he", "she", "they")  # pronouns that stand for nobody named

_OWNING = ("have", "claim", "take", "get", "score", "win", "finish")


def holder_of(clause: Clause) -> str | None:
    """Whose dish a clause describes, if it says."""
    for noun in clause.all(*DISH):
        if owner := noun.owner or noun.before(4).first("number").owner:
            return owner
    for person in clause.all("possessive"):
        if stands_for_a_dish(person):
            return person.value
    if victim := _victim_of(clause):
        return victim
    if not clause.named or clause.subjects == (SOMEONE,) or _only_names_the_giver(clause):
        return None
    if _only_names_the_speaker(clause) or _tells_of_a_move(clause) or claims_it(clause):
        return None
    return clause.subjects[0]


def stands_for_a_dish(possessive: Mention) -> bool:
    """A possessive without its noun: "Bo's holds 4"."""
    if possessive.word in LONE_POSSESSIVES or not possessive.next:
        return True
    if possessive.prev.isa("on") and possessive.next.isa("in", "before", "after", "and", "then"):
        return True
    return possessive.next.isa("verb", "be", "comma", "stop", "query", "break", "not")


def _victim_of(clause: Clause) -> str:
    """Whose dish a Flavor goes on, with no word for the dish: "gave Bo a Sour", "on Bo's Sour"."""
    for card in clause.all("flavor"):
        if card.owner and card.prev.prev.isa("on", "under"):
            return card.owner
        if card.prev.isa("person") and card.prev.prev.isa("give"):
            return card.prev.value
        if card.isa("verb") and card.next.isa("person"):
            return card.next.value
    return ""


def _only_names_the_giver(clause: Clause) -> bool:
    """Says who a Flavor came from: "a Sour from Bo"."""
    return clause.first("flavor").next.isa("from", "by") and not clause.has("number")


def _only_names_the_speaker(clause: Clause) -> bool:
    """The start of a line of dialogue: the "Bo:" of "Bo: Ann has 4"."""
    if len(clause) != 2 or not clause.has("colon"):
        return False
    return clause.mentions[-1].next.isa("person", "and", "but", "so", "correction")


def _tells_of_a_move(clause: Clause) -> bool:
    """The subject plays on a dish, and need not own it: "Bo adds Sour"."""
    if any(not each.isa(*_OWNING) for each in clause.all("verb")):
        return True
    if not clause.has("number") and any(map(_goes_on_that_dish, clause.all("flavor"))):
        return True
    if any(each.next.isa("from") and each.next.next.isa("person") for each in clause.all("snack")):
        return not clause.has("verb")
    return any(each.next.isa("it") or _is_logged(each) for each in clause.all("piece"))


def _goes_on_that_dish(flavor: Mention) -> bool:
    """Added to the dish under discussion: "if Bo gets Sour on it", "then Bo's Sour"."""
    if flavor.owner:
        return flavor.prev.prev.isa("then")
    return flavor.clause.has("variation") and flavor.next.isa("on") and flavor.next.next.isa("it")


def _is_logged(card: Mention) -> bool:
    """One card sent to a dish, with no verb: "Bo: Snack on dish 2"."""
    if card.count is not None or not card.prev.isa("colon", "person"):
        return False
    return card.next.isa("on", "to") and card.after(3).has("dish")


def is_a_log(story: Story) -> bool:
    """Tells of one dish card by card, and who laid each: "Bo: Snack", "Ann: Sour", "Bo: Nom!"."""
    entries = [each for each in story.clauses if each.named and len(each.all("piece")) == 1]
    if story.counting("snack") or any(each.has("have", "number") for each in entries):
        return False
    players = [each.subjects for each in entries]
    takes_turns = all(one != other for one, other in pairwise(players))
    goes_round = len(set(players)) < len(players) or names_nom(story)
    return len(entries) > 2 and takes_turns and goes_round and story.has("snack")


def names_the_owner(clause: Clause) -> bool:
    """Only says whose the dish just described is: "and it is Bo's"."""
    owner = clause.first("possessive")
    if not owner.prev.isa("be") or not stands_for_a_dish(owner):
        return False
    return not clause.has("number", "piece", "other", *DISH)


def claims_it(clause: Clause) -> bool:
    """Claims the dish already under discussion: "Bo bagged it", "Bo bagged that bowl"."""
    verb = clause.first(*CLAIMING)
    if not verb or verb.next.isa("from"):
        return False
    if verb is clause.opener and verb.next.isa("by") and not clause.has("number"):
        return True
    rest = verb.after(3)
    if dish := rest.first(*DISH):
        return dish.article == "this" or dish.prev.isa("same")
    return rest.has("it")


def is_another(dish: Mention) -> bool:
    """Set apart from the dish before: "a different bowl", "the third bowl"."""
    return dish.prev.isa("other", "last", "nth", "more") or dish.next.isa("nth")


def is_new(dish: Mention) -> bool:
    """Not told of before: "a bowl with 4", or each "one" of "one with 4, one with 2"."""
    if is_another(dish):
        return True
    if dish.article == "a":
        return not dish.prev.isa("piece")
    if dish.article or dish.owner or dish.next.isa("of"):
        return False
    return dish.isa("one") and dish.clause.has("number", "empty", "piece", "plain")
