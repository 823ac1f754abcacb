"""Marks what is negated: a "not" reaches its verb and that verb's object, or the next thing."""

from rulespal.referee.reading.story import Clause, Mention

_REACH = 7
_LINKING = ("be", "do", "can", "want", "to", "for", "or", "it", "person", "allowed")
_AFTER_NO = ("no", "it", "that", "there", "i", "he", "she", "we", "they")
_QUALIFYING = ("just", "earlier", "other", "more", "top", "last", "filler", "correction", "unknown")


def mark_negated(clause: Clause) -> None:
    carried_on = clause.opener.isa("or") and clause.opener.prev.negated
    reach = _REACH if carried_on else 0
    for word in clause:
        if _only_seems_to_deny(word):
            continue
        if word.isa("not"):
            word.negated = reach > 0 and word.isa("nothing")  # "didn't draw nothing"
            if denied := _denied_before(word):
                denied.negated = True
            reach = 0 if denied else _REACH
        elif reach and not word.isa("stop", "comma", "query", "break"):
            word.negated = True
            reach = reach - 1 if _lets_denial_through(word) else 0


def _only_seems_to_deny(word: Mention) -> bool:
    """The "no" of "no foul" or "no, a 5", and "Ann can't lay that", which proposes a move."""
    if word.word == "no" and (word.next.isa("comma", "correction") or word.next.word in _AFTER_NO):
        return True
    if word.word == "no" and word.next.isa("name", "number") and _is_an_interjection(word):
        return True
    if word.word == "forgot to" and word.next.isa("say"):  # "I forgot to say, there is a 2"
        return word.next.next.isa("comma", "colon", "dash") or word.next.next.word in _AFTER_NO
    if word.word in ("nothing", "no"):
        return word.next.isa("forbidden")
    if word.word == "not" and word.prev.isa("can"):
        return word.clause.named or word.clause.has("you")
    return False


def _is_an_interjection(no: Mention) -> bool:
    """As in "four no five" or "no Ann drew"."""
    if no.next.isa("name"):
        return not no.prev
    return no.prev.isa("number", "correction") and not no.next.isa("plural")


def _denied_before(denial: Mention) -> Mention | None:
    """The word that is denied from behind: "drew nothing", "Dealer: none"."""
    before = denial.prev
    verb = before.prev if before.isa("person") else before
    if denial.isa("nothing") and verb.isa("verb") and not verb.isa("go", "empty"):
        return verb
    return before.prev if _answers_a_label(denial) else None


def _answers_a_label(denial: Mention) -> bool:
    colon = denial.prev
    if not colon.isa("colon") or colon.prev.isa("person"):
        return False
    stands_alone = denial.isa("nothing", "nobody") or denial.word == "no"
    return stands_alone and not denial.next.isa("noun", "verb")


def _lets_denial_through(word: Mention) -> bool:
    """Whether the thing denied is still to come: "not yet drawn two more..."."""
    if word.isa("verb"):
        return True
    if word.isa("noun"):
        return False
    if word.isa(*_LINKING, *_QUALIFYING):
        return True
    return word.isa("number") and (bool(word.unit) or word.next.isa("number"))
