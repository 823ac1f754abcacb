"""Tells what a run of words asks for: a ruling on a move, a score, a winner, and so on."""

from rulespal.referee.reading.openings import QUESTION_WORDS, opens_question
from rulespal.referee.reading.story import Ask, Mention, Span

_WHAT = ("what", "how-many")


def ask_of(words: Span) -> Ask:
    """The more particular asks come first, since words such as "can" turn up in all of them."""
    if _asks_starter(words):
        return Ask.STARTER
    if _asks_winner(words):
        return Ask.WINNER
    if _asks_score(words):
        return Ask.SCORE
    if _asks_over(words):
        return Ask.OVER
    if _asks_next(words):
        return Ask.NEXT
    return Ask.LEGAL if _asks_legal(words) else Ask.NOTHING


def _asks_starter(words: Span) -> bool:
    """A question such as "which twin begins?" or "who is entitled to?"."""
    if words.first("what").word == "which" and words.has("start"):
        return True
    if words.has("win", "what"):
        return False
    who = words.first("who")
    return who.after(4).has("start") or who.after(2).has("entitled")


def _asks_winner(words: Span) -> bool:
    """A question about who wins the game or a prize, as against one round."""
    if _speaks_of_winning(words):
        return not words.has("round") or words.has("game", "total", "all", "after", "prize")
    if words.has("who") and not words.has("what"):
        return _asks_who_takes(words)
    if words.has(*_WHAT, "can", "allowed"):
        return False
    return words.has("prize") and words.has("get", "take", "keep", "possessive")


def _speaks_of_winning(words: Span) -> bool:
    """Words such as "any winner?", "does Ann beat Bo?" and "has Ann won?"."""
    if words.has("winner") or (words.has("beat") and words.has("do")):
        return True
    has_subject = words.first("win").prev.isa("person", "who", "do", "have", "be", "one")
    return has_subject and not words.has("how-many", "can")


def _asks_who_takes(words: Span) -> bool:
    """A question such as "who keeps it?" or "whose match is that?"."""
    who = words.first("who")
    rest = who.after(6)
    if rest.has("round", "point"):
        return False
    thing = rest.first("take", "get", "keep").next
    takes_it = thing.isa("it") or (thing.isa("unknown") and thing.article != "a")
    owns_it = who.word == "whose" and who.next.isa("be") and who.next.next.isa("it")
    return takes_it or owns_it or words.has("prize") or rest.has("win", "game")


def _asks_score(words: Span) -> bool:
    if _asks_to_count_hand(words):
        return True
    if _asks_permission(words) or _seeks_approval(words) or _asks_about_looking(words):
        return False
    return _wants_a_number(Span(each for each in words if not each.isa("can")))


def _asks_to_count_hand(words: Span) -> bool:
    """The "count" of "count Ann's hand", which is not that of "does it count?"."""
    verb = words.first("allowed")
    return verb.word == "count" and verb.next.isa("possessive") and words.has("hand")


def _asks_permission(words: Span) -> bool:
    """A question such as "may Ann pass?", but not "could you tally these?"."""
    can = words.first("can")
    asking = (each for each in words.all(*QUESTION_WORDS) if not _describes_a_thing(each))
    if not can or any(asking) or can.after(5).has("sum", "say", "anew"):
        return False
    if can.next.word in ("we", "i") and can.next.next.word == "have" and words.has("score"):
        return False
    return not (can.next.word == "you" and words.has("score", "point"))


def _describes_a_thing(word: Mention) -> bool:
    """As in "a pile whose top card is a 2"."""
    return word.word in ("whose", "which", "where") and word.prev.isa("noun", "term")


def _seeks_approval(words: Span) -> bool:
    """Words that put something up for a yes, even if they speak of scoring: "..., fair?"."""
    if words.has(*_WHAT):
        return False
    if words.has("allowed", "can") and words.has("keep", "play", "take"):
        return True
    if words.first("be").after(3).has("allowed") and not words.has("who", "point", "score"):
        return True
    return words.has("allowed") and not _speaks_of_scoring(words)


def _speaks_of_scoring(words: Span) -> bool:
    if any(each.word != "=" for each in words.all("score")):
        return True
    return words.has("point", "total", "sum", "get", "lose")


def _asks_about_looking(words: Span) -> bool:
    """The "what" of "peek at what she scored", which asks nothing."""
    return words.first("what").before(3).has("look")


def _wants_a_number(words: Span) -> bool:
    asking = words.first(*QUESTION_WORDS)
    if asking.prev.isa("this") or _asks_for_a_limit(words):  # "is this how we tally?"
        return False
    if _names_a_score(words):
        return True
    if asking.word == "who" and not opens_question(asking):  # "like a pupil who lost a pen"
        return False
    return _asks_amount(words, asking) if asking else _asks_gain_or_loss(words)


def _asks_for_a_limit(words: Span) -> bool:
    """A question such as "how many must she draw?"."""
    return words.has(*_WHAT) and words.has("allowed", "must") and not words.has("point", "score")


def _names_a_score(words: Span) -> bool:
    """A word for a score with no number given for it, or "add this hand"."""
    if any(each.count is None for each in words.all("score", "point", "sum", "scoring", "total")):
        return True
    return any(each.word in ("add", "count") and each.next.next.isa("hand") for each in words)


def _asks_gain_or_loss(words: Span) -> bool:
    """A yes-or-no question about a score: "does Ann earn 31 points?", "does she go to -2?"."""
    if words.has("point") and words.has("get"):
        return True
    if words.has("lose") and not words.has("turn", "allowed", "entitled"):
        return True
    return words.has("do") and any((each.number or 0) < 0 for each in words)


def _asks_amount(words: Span, asking: Mention) -> bool:
    """A question for a score that has no word for one: "what does Ann earn?"."""
    if asking.word == "how much" or (asking.word == "where" and words.has("person")):
        return True
    uncounted = asking.isa("how-many") and not asking.next.isa("noun")
    if uncounted or words.has("get", "lose", "win", "finally"):
        return words.has("get") or not words.has("draw", "deal")
    if words.has("hand") and asking.next.isa("be"):
        return True
    return _asks_standing(words) or _asks_what_to_write(words)


def _asks_standing(words: Span) -> bool:
    """A question such as "what is Ann on?"."""
    return any(not each.next or each.next.isa("query", "now") for each in words.all("on", "in"))


def _asks_what_to_write(words: Span) -> bool:
    """A question such as "what shall we put for Ann?"."""
    if words.has("term", "number", "then"):
        return False
    return words.has("do") and words.has("play") and words.has("for", "on")


def _asks_over(words: Span) -> bool:
    """A question such as "has the round finished?"."""
    if not words.has("period") or words.has("what", "play", "can", "if", "variation", "before"):
        return False
    return words.has("finish") or any(each.word == "over" for each in words)


def _asks_next(words: Span) -> bool:
    """A question such as "what may Ann lay?"."""
    what = words.first("what")
    if what.word not in ("what", "which") or what.prev.isa("this") or what.next.isa("if"):
        return False
    if what.prev.isa("be") and what.next.isa("person"):  # "that is what Ann did"
        return False
    if words.has("spoken", "play", "must"):
        return True
    return words.has("can", "then", "go") and not what.next.isa("do")


def _asks_legal(words: Span) -> bool:
    if words.has("allowed", "forbidden", "must", "entitled"):
        return True
    if any(each.word == "in order" and each.next.isa("query") for each in words):
        return True
    return _asks_permission(words) or _asks_whether_it_goes(words) or _asks_for_a_verdict(words)


def _asks_whether_it_goes(words: Span) -> bool:
    """A question such as "would a 2 fit?"."""
    return words.has("do") and words.has("go") and not words.has(*QUESTION_WORDS)


def _asks_for_a_verdict(words: Span) -> bool:
    """A clause that asks for one in a word we don't know: "is that sporting?"."""
    be = words.first("be")
    opens_clause = be.prev.clause is not be.clause
    if be.next.isa("this", "it"):
        return opens_clause and be.next.next.isa("unknown")
    word = be.next
    return (
        opens_clause and word.article == "this" and word.isa("unknown") and word.next.isa("query")
    )
