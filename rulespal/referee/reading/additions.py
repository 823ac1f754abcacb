"""Tells a follow-up that adds a fact from one that replaces a fact."""

from rulespal.referee.reading.moves import prepares_the_move
from rulespal.referee.reading.story import Clause, Mention, Span


def only_adds(clause: Clause, said: Span) -> bool:
    """Whether a clause tells of something more, and takes nothing back."""
    words = [each.word for each in clause]
    if said.has("instead-of") or any(each.word == "instead" for each in said):
        return False
    cards = [each for each in clause.all("piece", "suited") if each.count is None]
    if cards and (words[0] == "plus" or ("there" in words[:3] and said.has("same"))):
        return True  # "there was a Sour too"
    if _also_has(clause) and not said.has("correction"):
        return any(each.suit or each.article for each in clause.all("number"))
    if _a_card_acts(clause) and not said.has("variation"):
        return True
    if (
        prepares_the_move(clause)
        or _was_left_out(clause)
        or _is_one_more(clause)
        or _comes_next(clause)
    ):
        return True
    if (
        clause.has("more")
        or (said.has("backwards") and cards)
        or _places_a_card(clause, cards, said)
    ):
        return True
    return not clause.has("number") and ("also" in words or "plus" in words)


def _was_left_out(clause: Clause) -> bool:
    """As in "I overlooked a card worth 6"."""
    slips = (each for each in clause.all("correction") if each.word in ("forgot", "missed"))
    return any(each.next.article == "a" and each.next.isa("noun") for each in slips)


def _is_one_more(clause: Clause) -> bool:
    """As in "a fourth 9"."""
    return any(each.article == "a" and each.next.isa("number") for each in clause.all("nth"))


def _comes_next(clause: Clause) -> bool:
    """As in "and then green 7?", "a green 7 after that?" or "then she played a 7"."""
    changes = clause.sentence.has("correction", "variation", "instead-of", "forbidden")
    if not changes and any(map(_goes_on, clause.all("play"))):
        return True
    card = clause.first("suited")
    led_in = card.prev.word == "then" and card.prev.prev.isa("and")
    return led_in or card.next.word == "after that"


def _goes_on(play: Mention) -> bool:
    return play.before(4, across=True).has("then") or play.after(4).has("then", "on", "top")


def has_another_thing(said: Span) -> bool:
    """As in "Ida also has the third pile", whose particulars replace nothing."""
    verbs = (each for each in said.all("have") if each.prev.word == "also")
    return any(each.after(2).has("nth", "other") for each in verbs)


def _also_has(clause: Clause) -> bool:
    return any(each.word == "also" and each.next.isa("have") for each in clause)


def _a_card_acts(clause: Clause) -> bool:
    """Whether it is "Rex cleared the dish"."""
    cards = (each for each in clause.all("piece") if not each.isa("said"))
    return any(each.next.isa("verb", "unknown") and not each.next.isa("go") for each in cards)


def _places_a_card(clause: Clause, cards: list[Mention], said: Span) -> bool:
    if clause.has("play") and clause.has("with") and not said.has("correction"):
        return True
    if any(each.word.startswith("cover") for each in clause):
        return True
    if cards and clause.has("on") and said.has("under"):
        return True
    if cards and clause.has("under", "before", "after", "earlier", "bottom"):
        return True
    beneath = clause.first("on").next
    laid = clause.has("play", "have") or clause.first("it").word == "there"
    on_a_card = laid and len(cards) > 1 and (beneath.article == "the" or beneath.isa("possessive"))
    return on_a_card or (clause.has("on") and not clause.has("be", "have"))
