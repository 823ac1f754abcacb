"""Cuts a line into sentences and clauses.

Dictation has no punctuation, so a new subject or the opening of a question cuts too.
"""

from rulespal.referee.reading.openings import QUESTION_WORDS, opens_question
from rulespal.referee.reading.story import Clause, Mention, Sentence, Span
from rulespal.referee.reading.subjects import PREPOSITIONS, acts_together, is_subject

LONGEST_CLAUSE = 60
LONGEST_SENTENCE = 160

JOINS = ("as", "and", "but", "so", "because", "when", "if", "or")

_ENDS = ("stop", "query")
_LEAD_INS = (*JOINS, "then", "filler", "comma", "break", "dash", "correction", "not", "yes")
_LONGEST_LEAD_IN = 4
_LONGEST_OPENING = 6  # of a question, up to its auxiliary: "how many extra cards can"
_LONGEST_LIST = 12


def cut(line: list[Mention], turn: int, number: int) -> list[Clause]:
    """The clauses of one line, given which message it is in and its number there."""
    clauses: list[Clause] = []
    for word in line:
        if not clauses or _starts_sentence(word, clauses[-1].sentence):
            clauses.append(Clause(Sentence(turn=turn, line=number)))
        elif _starts_clause(word, clauses[-1]):
            clauses.append(Clause(clauses[-1].sentence))
        _append(word, clauses[-1])
    return clauses


def _append(word: Mention, clause: Clause) -> None:
    sentence = clause.sentence
    if word.isa("query") or (_is_lead_in(sentence) and opens_question(word)):
        sentence.question = True
    word.clause = clause
    clause.mentions.append(word)
    sentence.mentions.append(word)


def _has_so_far(span: Span, *kinds: str) -> bool:
    """Search a span that is still growing, and so must not be indexed yet."""
    return any(each.isa(*kinds) for each in span)


def _is_lead_in(span: Span) -> bool:
    """Words that say nothing yet: "okay, so"."""
    return len(span) <= _LONGEST_LEAD_IN and all(
        (each.isa(*_LEAD_INS) and not each.isa("nothing")) or each.word in ("ok", "okay")
        for each in span
    )


def _starts_sentence(word: Mention, sentence: Sentence) -> bool:
    if word.prev.isa(*_ENDS):
        return not word.isa(*_ENDS)
    if len(sentence) >= LONGEST_SENTENCE:
        return True
    return opens_question(word) and not _is_mid_opening(sentence) and not _is_lead_in(sentence)


def _is_mid_opening(sentence: Sentence) -> bool:
    """A question such as "which card", whose "can she" is still to come."""
    short = len(sentence) <= _LONGEST_OPENING
    return sentence.question and short and _has_so_far(sentence, *QUESTION_WORDS)


def _starts_clause(word: Mention, clause: Clause) -> bool:
    before = word.prev
    if len(clause) >= LONGEST_CLAUSE:
        return True
    if word.isa(*_ENDS) or (_is_lead_in(clause) and before.word != ";"):
        return False
    if before.isa("break") and not word.isa("break"):
        return not (before.word == "(" and word.isa("number"))
    if before.isa("comma", "dash", "slash"):
        return not _is_label(clause) and not _is_listed(before.prev, word)
    if word.isa(*JOINS) or word.word in ("then", ">"):
        return _joins_clauses(word)
    if _is_doubted(word):
        return False
    if _is_bare_remark(word):
        return _interrupts(word, clause)
    return _is_new_subject(word, clause)


def _is_label(clause: Clause) -> bool:
    """A name and a dash, which what follows belongs to: "Ann -"."""
    last = clause.mentions[-1]
    return len(clause) == 2 and last.isa("dash") and last.prev.isa("person")


def _joins_clauses(join: Mention) -> bool:
    """Any joining word but "also", a closing "then?" and the "and" of a list."""
    if join.isa("same") or (join.word == "then" and join.next.isa("query")):
        return False
    return not (join.isa("and") and _is_listed(join.prev, join.next))


def _is_doubted(word: Mention) -> bool:
    """The start of what is not known: "no idea who dealt"."""
    before = word.prev
    return before.isa("doubt") or (word.isa("who", "what") and before.prev.isa("doubt"))


def _is_bare_remark(word: Mention) -> bool:
    """A "reckon" or "not sure" with no subject of its own."""
    led_up_to = word.prev.isa("person", "not", "to", "and", "be", "do", "want", "have")
    return word.isa("say", "doubt") and not led_up_to


def _interrupts(remark: Mention, clause: Clause) -> bool:
    """Whether a remark comes after something complete: "Ann drew two not sure why"."""
    if any(each.isa("verb") and not each.isa("have", "keep") for each in clause):
        return True
    return remark.isa("doubt") and _has_so_far(clause, "number", "piece")


def _is_new_subject(word: Mention, clause: Clause) -> bool:
    """The "Bo" of "Ann drew Bo passed"."""
    if not (word.isa("person", "we", "pronoun", "nobody", "others") and is_subject(word)):
        return False
    if _is_led_up_to(word) or _follows_in_hand(word, clause):
        return False
    return _has_so_far(clause, "person", "verb", "number", "noun", "term", "we", "nobody")


def _is_led_up_to(subject: Mention) -> bool:
    """A subject that the word before it calls for: "and Bo", "can Bo", "Bo he"."""
    before = subject.prev
    if before.isa("and", "both", "can", "do"):
        return True
    if before.isa("person") and subject.isa("pronoun"):
        return not (before.prev.isa("and") and before.prev.prev.isa("person"))
    if before.word == "me" and subject.next.isa("and") and subject.next.next.isa("person"):
        return before is before.clause.opener  # "me Bo and Cy"
    return before.isa("be") and opens_question(before)


def _follows_in_hand(subject: Mention, clause: Clause) -> bool:
    """The subject of "in her hand she holds..."."""
    hand = subject.prev
    in_hand = hand.isa("hand") and hand.prev.prev.isa("in")
    return in_hand and not _has_so_far(clause, "number", "verb")


def _is_listed(before: Mention, after: Mention) -> bool:
    """Whether a comma or "and" between these two only continues a list."""
    if after.isa("and"):
        after = after.next
    if before.isa("comma"):
        before = before.prev
    if before.isa("nth") and after.isa("last"):
        return True
    if before.isa("person") and after.isa("person"):
        third = before.prev.isa("and") and after.isa("pronoun")  # "me and Bo and he drew"
        return not third and _lists_people(before)
    return before.isa("number") and after.isa("number") and _lists_numbers(before, after)


def _lists_people(person: Mention) -> bool:
    """A list of subjects, as against "gave it to Ann, Bo drew"."""
    if person.prev.isa("both"):
        return True
    lead = Span(person.clause.mentions[-_LONGEST_LIST:])
    return not lead.has("verb", "number", *PREPOSITIONS) or acts_together(person)


def _lists_numbers(before: Mention, after: Mention) -> bool:
    """Numbers of one sort, as against "8, 2 cards" and "8, the 2"."""
    if after.unit:
        return False
    return after.article != "the" or bool(before.article or before.suit)
