"""A follow-up that gives an amount by way of an earlier one: "6 more", "the same as Ida"."""

from rulespal.referee.reading.edits import copy_onto, strike
from rulespal.referee.reading.story import Mention, Span
from rulespal.referee.reading.tallies import is_points

_ADDS = ("missed", "forgot", "overlooked", "another", "add", "extra")
_SUBTRACTS = ("subtract", "deduct", "dock")
_COMES = {"join", "joins", "joined", "joining", "arrive", "arrives", "arrived"}
_GOES = {"leave", "leaves", "leaving", "left", "home", "bed", "asleep", "quit", "quits"}
_MUDDLES = ("mixed", "muddled", "swapped")
_LESS = ("less", "fewer", "off")
_SHEDS = ("rid of", "shot of", "played", "play", "shed", "laid", "dumped")


def adjust(told: Span, said: Span) -> bool:
    """Work the amount out and put it in the earlier one's place, if it is plain which that is."""
    if said.has("than", "piece", "suited"):
        return False
    if _count_heads(told, said):
        return True
    match said.all("number", "quantifier", "one"):
        case []:
            return _count_one_more(told, said) or _make_level(told, said) or _swap(told, said)
        case [step] | [step, Mention(word="two" | "three" | "four", article="the")]:
            return _shift(step, told, said)
    return False


def _count_heads(told: Span, said: Span) -> bool:
    """Apply "two more have joined" or "Ida went home" to the number of players."""
    heads, words = told.counting("player"), {each.word for each in said}
    sign = bool(words & _COMES) - bool(words & _GOES)
    if len(heads) != 1 or not sign or said.has("so", "not", "noun"):
        return False
    if any(each.next.isa("number", "just") for each in said.all("have")):
        return False  # "I have 2 left"
    amounts, people = said.all("number", "quantifier", "one"), said.all("name", "relation")
    if len(amounts) > 1 or bool(amounts) == bool(people):
        return False
    step = (amounts[0].number or 1) if amounts else len(people)
    _set(heads[0], max((heads[0].number or 0) + sign * step, 0))
    for word in (*amounts, *people):
        strike(word)
    return True


def _shift(step: Mention, told: Span, said: Span) -> bool:
    player = step.after(6).first("person").value or (step.clause.named and step.player)
    theirs = [old for old in told.all("number") if old.players == (player,)]
    if _sheds_cards(step, said):
        sign, olds = -1, [old for old in theirs if old.counts("card")]
    elif step.unit and not step.counts("point"):
        sign, olds = min(_direction(step), 0), [old for old in theirs if old.unit == step.unit]
    else:
        sign, olds = _direction(step), [old for old in theirs if is_points(old)]
        if step.word == "one" and not step.unit:
            return False  # "one more" is a card
    if not sign or len(olds) != 1 or (not step.unit and not olds[0].unit and len(theirs) > 1):
        return False
    amount = (olds[0].number or 0) + sign * (step.number or 1)
    if amount < 1 and not is_points(olds[0]):
        return False
    _set(olds[0], amount)
    for word in (*said.all("number", "quantifier", "one", "verb", "lowest"), step.prev):
        strike(word)
    return True


def _sheds_cards(step: Mention, said: Span) -> bool:
    """As in "if I had got rid of one more"."""
    supposed = said.has("variation") or said.first("what").next.word == "would"
    cards = not step.unit or step.counts("card")
    lead = step.prev.prev if step.prev.isa("just") else step.prev
    return supposed and cards and step.word.isalpha() and lead.word.endswith(_SHEDS)


def _direction(step: Mention) -> int:
    """1 for "6 more", -1 for "6 points less", and 0 for a plain 6."""
    after = step.next.next if step.unit and step.next.isa("noun") else step.next
    if step.prev.word in _SUBTRACTS or after.word in _LESS:
        return -1
    if step.clause.has("lose"):
        return 0
    return int((step.prev.word in _ADDS and step.article != "the") or after.word == "more")


def _set(old: Mention, number: int | None) -> None:
    copy_onto(old, Mention(frozenset(["number"]), number=number))


def _count_one_more(told: Span, said: Span) -> bool:
    """Apply "she found a third card" where two were told."""
    nth = said.first("nth")
    if nth.article != "a" or not nth.unit or said.has("not"):
        return False
    players = {each.value for each in said.all("person")}
    olds = [old for old in told.counting(*nth.unit - {"noun", "term"}) if not old.suit]
    olds = [old for old in olds if old.counts("player") or not players.isdisjoint(old.players)]
    if len(olds) != 1 or olds[0].number != (nth.number or 0) - 1:
        return False
    _set(olds[0], nth.number)
    strike(nth)
    return True


def _make_level(told: Span, said: Span) -> bool:
    """Apply "what if Ida had tied with me?" where each has one number."""
    people = said.all("person")
    level = said.has("tie") or said.first("same").next.isa("as")
    if len(people) != 2 or not level or not said.has("variation", "correction") or said.has("not"):
        return False
    olds, models = (
        [old for old in told.all("number") if old.players == (each.value,)] for each in people
    )
    if len(olds) != 1 or len(models) != 1:
        return False
    _set(olds[0], models[0].number)
    for word in said.all("tie", "same"):
        strike(word)
    return True


def _swap(told: Span, said: Span) -> bool:
    """Apply "other way round" or "I mixed up Ida and Omar" to two players with a number each."""
    if not any(each.isa("backwards") or each.word.startswith(_MUDDLES) for each in said):
        return False
    numbers = [each for each in told.all("number") if not each.counts("period", "player")]
    named = {each.value for each in said.all("name", "relation")}
    olds = [old for old in numbers if len(named) != 2 or old.player in named]
    if len(olds) != 2 or olds[0].player == olds[1].player or any(old.suit for old in olds):
        return False
    if any(each.count is None and not each.negated for each in told.all("piece")):
        return False  # it may be the cards that are the other way round
    first, second = (old.number for old in olds)
    _set(olds[0], second)
    _set(olds[1], first)
    return True
