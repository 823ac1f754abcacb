"""Tells dishes apart by what players call them: "dish 2", "bowl B", "the left one", "Bo's"."""

import re

from rulespal.games.snack_attack.reading.cards import DISH, is_reset
from rulespal.games.snack_attack.reading.holders import STRANGERS, stands_for_a_dish
from rulespal.referee.reading.story import Clause, Mention, Span, Story

_LETTERED = re.compile(r"\b(dish|plate|bowl) ([a-d])\b(?!')", re.IGNORECASE)
_PLACE_OF = {"a": "first", "b": "second", "c": "third", "d": "fourth"}
_ANOTHER = "another dish"
_SIDES = ("left", "right")


def spell_out_letters(text: str) -> str:
    """Make "bowl B" into "second bowl". By itself, an "a" is only the article."""
    if all(each[2].lower() == "a" for each in _LETTERED.finditer(text)):
        return text
    return _LETTERED.sub(lambda each: f"{_PLACE_OF[each[2].lower()]} {each[1].lower()}", text)


def label_of(noun: Mention) -> str:
    """The number or side by which a dish is known, if any."""
    if not noun.isa(*DISH):
        return ""
    for word in (noun.next, noun.prev):
        if word.isa("nth") and (word.counts("dish") or not word.unit) and _joins(word, noun):
            return str(word.number)
    side = noun.prev.word.rpartition(" ")[2]
    return side if side in _SIDES else ""


def _joins(place: Mention, noun: Mention) -> bool:
    """A place that names the dish, as against the "first" of "laid on the bowl first"."""
    return place.clause is noun.clause and (place is noun.prev or place.word != "first")


def labelled_dishes(span: Span) -> list[Mention]:
    return [each for each in span.all(*DISH) if label_of(each)]


def about_other_dishes(story: Story, move: Mention | None) -> set[Mention]:
    """The words that describe dishes other than the one that the move is made on."""
    target = next(filter(_names_a_dish, move.after(8)), None) if move else None
    if move is None or target is None:
        return set()
    by_label = bool(label_of(target))
    if not by_label and any(each is not move and is_reset(each) for each in story.all("move")):
        return set()  # the dish may have changed hands
    name = _name(target, by_label=by_label) or (_ANOTHER if _is_set_apart(target) else "")
    elsewhere: set[Mention] = set()
    away = False
    for clause in story.clauses:
        if names := _names_in(clause, by_label=by_label):
            away = bool(name) and name not in names
        if away and clause is not move.clause:
            elsewhere.update(clause)
    return elsewhere


def _is_set_apart(dish: Mention) -> bool:
    """Not any player's dish that has been told of: "a different bowl", "the centre bowl"."""
    return dish.prev.isa("other", "unclaimed")


def _names_a_dish(word: Mention) -> bool:
    return word.isa(*DISH) or (word.isa("possessive") and stands_for_a_dish(word))


def _names_in(clause: Clause, *, by_label: bool) -> set[str]:
    names = {_name(each, by_label=by_label) for each in clause if _names_a_dish(each)}
    if not by_label and _has_a_flavor_on_top(clause):
        names.update(clause.subjects)
    return names - {""}


def _has_a_flavor_on_top(clause: Clause) -> bool:
    """A player stands for their dish: "Bo has Sour on top"."""
    flavor = clause.first("flavor")
    return clause.named and flavor.before(2).has("have") and flavor.next.isa("top")


def _name(dish: Mention, *, by_label: bool) -> str:
    """A dish's label or owner. A pronoun that stands for nobody known names no dish."""
    if by_label:
        return label_of(dish)
    owner = dish.value if dish.isa("possessive") else dish.owner
    return "" if owner in STRANGERS else owner
