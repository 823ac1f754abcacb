"""Tells the word that opens a question from the same word in a statement."""

from rulespal.referee.reading.story import Mention

QUESTION_WORDS = ("who", "what", "how-many")
AUXILIARIES = ("can", "do", "be")

_SUBJECT_PRONOUNS = ("i", "he", "she", "we", "they")


def is_subject_pronoun(word: Mention) -> bool:
    return word.word in _SUBJECT_PRONOUNS


def opens_question(word: Mention) -> bool:
    """Whether a question begins here, going by the words round it and not by a question mark."""
    if word.prev.isa("doubt"):
        return False
    if word.isa(*QUESTION_WORDS) and word.word not in ("anyone", "anybody"):
        return _is_interrogative(word)
    if word.isa("variation") and word.word.startswith(("what", "how")):
        return True
    if _is_auxiliary(word) and _could_be_subject(word.next):
        return _is_inverted(word)
    return not word.prev and word.isa(*AUXILIARIES)


def _is_interrogative(word: Mention) -> bool:
    """The asking word of "which pile counts", and not of "what she meant"."""
    before, after = word.prev, word.next
    if word.word == "whom" or is_subject_pronoun(after):
        return False
    if before.isa("be") and before.prev.isa("this") and word.word == "what":
        return False
    if word.word == "whose":
        return not before.isa("noun", "term")
    if word.word in ("which", "where") and not _follows_a_pause(word):
        return after.isa("of", "noun", "one", "do") and not after.isa("verb")
    return word.word != "who" or not _is_relative(word)


def _follows_a_pause(word: Mention) -> bool:
    return not word.prev or word.prev.isa("stop", "query", "so")


def _is_relative(who: Mention) -> bool:
    """A "who" that describes somebody: "Ann, who dealt" or "it was Ann who won"."""
    before = who.prev
    if before.isa("person") and before.prev.isa("be"):
        return True
    described = before.prev if before.isa("comma") or before.word == "(" else before
    somebody = described.isa("one", "noun", "person", "youngest")
    stranger = before.isa("unknown") and bool(before.article)
    return (somebody or stranger) and not _asks_outcome(who)


def _asks_outcome(who: Mention) -> bool:
    """The "who wins" that dictation runs on to a name."""
    verb = who.next
    if verb.word in ("started", "scored", "took"):
        return False
    if verb.isa("win", "get", "start", "take", "score"):
        return True
    if verb.isa("have") and verb.next.isa("win"):
        return True
    return verb.after(2).has("winner", "win", "allowed")


def _is_auxiliary(word: Mention) -> bool:
    return word.isa(*AUXILIARIES) or word.word in ("has", "have")


def _could_be_subject(word: Mention) -> bool:
    return word.isa("person", "this", "we") or word.word in ("it", "there", "anyone", "anybody")


def _is_inverted(auxiliary: Mention) -> bool:
    """An auxiliary whose subject comes after it: "does she", but not "Ann does that"."""
    before, after = auxiliary.prev, auxiliary.next
    if auxiliary.isa("can") or _follows_a_pause(auxiliary) or before.isa("comma"):
        return True
    if before.isa("person", "it", "this", "we", "who", "what", "not", "nobody"):
        return False
    return is_subject_pronoun(after) or after.word in ("it", "that", "this", "you", "anybody")
