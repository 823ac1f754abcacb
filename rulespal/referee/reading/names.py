"""Tells which words are players' names, by their capitals, their rarity and their company."""

from collections.abc import Collection, Sequence

from rulespal.referee.reading.given_names import PLAIN, WORDLIKE
from rulespal.referee.reading.spelling import EVERYDAY, uses
from rulespal.referee.reading.story import Mention, Span

LONGEST_NAME = 30

_COMMONEST_NAME = 10 * EVERYDAY  # in uses of the word
_LONGEST_GLOSS = 12
_DETERMINERS = ("a", "the", "my")
_BEFORE_A_CARD = (*_DETERMINERS, "play", "of", "all")
_BEFORE_A_VERB = ("have", "be", "we", "not", "do", "can", "to")
_DONE_BY_A_PERSON = ("have", "say", "win", "take", "play", "get", "want", "personal", "discard")
_VERBS = ("verb", "be", "can", "do", "not")
_HOLDINGS = ("'s", "colon", "number", "suit", "term", "on", "nothing", "left")


def find_names(mentions: Sequence[Mention], *, several_lines: bool) -> dict[str, str]:
    """Each word that is used as a name, with the way that it was first written."""
    cased = _writes_capitals(mentions)
    names: dict[str, str] = {}
    for mention in mentions:
        labels = several_lines and _labels_its_line(mention)
        if _is_named_after_a_piece(mention):
            mention.kinds |= {"namelike"}
        elif not _looks_like_a_name(mention, labels=labels, cased=cased):
            continue
        names.setdefault(mention.word, mention.text[:LONGEST_NAME])
    for mention in Span(mentions).all("unknown"):
        paired = _is_rare(mention) and _is_paired(mention, names)
        if paired or (not cased and _is_listed_with_players(mention, names)):
            names.setdefault(mention.word, mention.text[:LONGEST_NAME])
    return names


def means_the_player(name: Mention, *, suits_told: bool) -> bool:
    """Whether this use of a name is the player, who may be named like a card or a common word."""
    if name.isa("unknown"):
        return True
    if name.isa("namelike"):
        return not _stands_as_a_card(name, suits_told=suits_told)
    if name.prev.isa(*_DETERMINERS, "me", "suit"):
        return False
    return _has_capital(name) or not name.isa("verb", "do", "can") or name.next.isa("verb", "left")


def gloss_on(name: Mention) -> Span:
    """The brackets after a name that only say who that is: "(my niece)", "(a person)"."""
    words = [name.next]
    if name.next.word == "that":  # dictation's "that's my niece"
        be = name.next.next
        said = be.isa("be", "'s") and be.next.isa("my") and be.next.next.isa("relation")
        return Span([name.next, be, be.next, be.next.next] if said else [])
    while words[0].word == "(" and words[-1].word != ")" and len(words) < _LONGEST_GLOSS:
        words.append(words[-1].next)
    gloss = Span(words)
    says_who = gloss.has("relation", "nickname", "player") and words[-1].word == ")"
    tells_more = gloss.has("number", "nth", "youngest", "oldest", "me", "name")
    tells_more |= any(each.word != "call" for each in gloss.all("verb"))
    return gloss if says_who and not tells_more else Span()


def _stands_as_a_card(word: Mention, *, suits_told: bool) -> bool:
    """As in "played Amber" or "amber 6"."""
    if word.prev.isa(*_BEFORE_A_CARD, "draw", "have"):
        return True
    has_rank = word.isa("suit") and word.next.isa("number")
    return has_rank and (suits_told or word.text.islower())


def _writes_capitals(mentions: Sequence[Mention]) -> bool:
    """Whether the writer troubles with capitals, so that a word without one is no name."""
    capitals = [each for each in mentions if _has_capital(each) and len(each.text) > 1]
    if len(capitals) > 2:
        return True
    return any(each.isa("unknown") and _is_capitalised(each) for each in capitals)


def _has_capital(word: Mention) -> bool:
    return word.text[:1].isupper() and not word.text[1:].isupper()


def _is_capitalised(word: Mention) -> bool:
    """Whether it has a capital that the start of a sentence doesn't explain."""
    opens = not word.prev or word.prev.isa("stop", "query", "colon")
    return _has_capital(word) and not opens


def _is_rare(word: Mention) -> bool:
    """Neither an everyday word, nor shaped or placed like one: "dithering", "the sofa"."""
    inflected = len(word.word) > 5 and word.word.endswith(("ing", "ed", "ly"))
    if inflected or word.prev.isa(*_DETERMINERS):
        return False
    return len(word.word) > 1 and uses(word.word) < EVERYDAY


def _following(word: Mention) -> Mention:
    """The next word that matters: the "drew" of "Ida just drew"."""
    after = word.next
    skipped = after.isa("just", "same", "filler") or after.word in ("then", "plus", "alone")
    return after.next if skipped else after


def _labels_its_line(word: Mention) -> bool:
    """As in "Ida: 4" or "B - 4"."""
    mark = _following(word)
    if word.prev or not (mark.isa("colon", "dash") or mark.word == "|"):
        return False
    return len(word.word) > 1 or (word.text.isupper() and not word.isa("a"))


def _is_with_me(word: Mention) -> bool:
    """As in "Ida and I"."""
    following = _following(word)
    return following.isa("and") and following.next.isa("me")


def _acts(word: Mention) -> bool:
    """As in "Ida takes"."""
    return _following(word).isa(*_DONE_BY_A_PERSON) or _is_with_me(word)


def _is_paired(word: Mention, names: Collection[str]) -> bool:
    """Joined by "and" to a person: "ida and omar"."""
    sides = ((word.prev, word.prev.prev), (word.next, word.next.next))
    partners = [partner for joiner, partner in sides if joiner.isa("and")]
    return any(each.word in names or each.isa("me", "relation") for each in partners)


def _is_listed_with_players(word: Mention, names: Collection[str]) -> bool:
    """An everyday word that stands as the names beside it do: "badger 4, me 6"."""
    number = word.next
    if (word.prev and not word.prev.isa("comma", "colon", "stop")) or not number.isa("number"):
        return False
    other = number.next.next
    beside = number.next.isa("comma") and other.next.isa("number")
    return beside and (other.word in names or other.isa("me")) and uses(word.word) < _COMMONEST_NAME


def _is_named_after_a_piece(word: Mention) -> bool:
    """A game's word that is seldom a name, but is one here: "my niece Teal", "Teal says"."""
    if not word.isa("suit", "piece") or word.isa("namelike"):
        return False
    if is_nicknamed(word) or (word.prev.isa("relation") and word.next.isa("verb")):
        return True
    if not _has_capital(word):
        return False
    if word.prev.isa("relation") or gloss_on(word):
        return True
    following = _following(word)
    if following.word in ("says", "went out") or _is_described(word):
        return True
    return word.isa("suit") and following.word in ("has", "had", "called")


def is_nicknamed(word: Mention) -> bool:
    """As in "known as Teal" or "a friend called Teal"."""
    before = word.prev
    bearer = before.prev.prev if before.prev.isa("be") else before.prev
    return before.isa("nickname") or (before.word == "called" and bearer.isa("relation"))


def _is_described(word: Mention) -> bool:
    """As in "Teal, who is new", "Teal, my niece," or "Teal (head gardener)"."""
    after = word.next.next
    if word.next.word == "(" and after.isa("unknown") and not word.prev.isa(*_BEFORE_A_CARD, "on"):
        credits = _has_capital(after) or after.word in PLAIN  # "Teal (Ida)" is Ida's card
        listed = word.before(2).has("number", "with", "then")
        return _has_capital(word) and not credits and not listed
    if not word.next.isa("comma") or word.prev.isa(*_BEFORE_A_CARD, "on", "with", "term", "number"):
        return False
    if after.isa("my", "we"):
        return after.next.isa("relation") and after.next.next.isa("comma")
    return after.word == "who" and after.next.word == "is" and not word.prev.isa("be", "and")


def _looks_like_a_name(word: Mention, *, labels: bool, cased: bool) -> bool:
    if word.isa("titled"):
        return True
    if word.isa("namelike"):
        labels |= word.prev.isa("comma") and word.next.isa("colon")
        return labels or _is_a_game_word_as_name(word)
    if word.isa("unknown") and word.word in PLAIN and not word.prev.isa("a", "the"):
        return True
    if word.isa("unknown"):
        return _is_a_strange_word_as_name(word, labels=labels, cased=cased)
    if word.word not in WORDLIKE or word.prev.isa(*_DETERMINERS, "suit", "person", "me"):
        return False
    credited = word.prev.isa("for") and word.prev.prev.isa("number")  # "9 for jack"
    return labels or credited or _is_a_common_word_as_name(word)


def _is_a_game_word_as_name(word: Mention) -> bool:
    """For a game's word that is often a name too: "Amber's hand", "Amber draws"."""
    following = _following(word)
    owns = following.isa("'s") and following.next.isa("noun")
    return owns or _is_introduced(word) or _acts_as_no_card_does(word)


def _is_introduced(word: Mention) -> bool:
    """As in "my niece Amber", "a friend called Amber" or "Amber (my niece)"."""
    if word.prev.isa("relation", "nickname") or word.prev.word == "called":
        return True
    following = _following(word)
    bracketed = following.word == "(" and following.next.isa("my", "we", "yes")
    return bracketed or _is_described(word) or bool(gloss_on(word))


def _acts_as_no_card_does(word: Mention) -> bool:
    """As in "Amber draws", but not "Amber goes next", "Amber covers it" or "Amber got played"."""
    verb = _following(word)
    passive = verb.next.isa("be", "play", "on") and not verb.next.article
    if passive or word.prev.isa(*_BEFORE_A_CARD, "number"):
        return False
    if verb.isa("play") and verb.next.isa("it", "the"):
        return False
    return _acts(word) or (verb.isa("verb") and not verb.isa("go", "piece", "finish"))


def _is_a_common_word_as_name(word: Mention) -> bool:
    """For "will", "mark" and their like: "will draws", "Will 4", "then Will"."""
    if _is_capitalised(word) and not _following(word).isa("of"):
        return True
    return _governs_a_verb(word) or _is_given_a_value(word) or _is_with_me(word)


def _governs_a_verb(word: Mention) -> bool:
    """Before a verb in the third person or the past: "will took", but not "will take"."""
    verb = _following(word)
    if word.prev.isa(*_BEFORE_A_VERB) or not verb.isa("verb", "left"):
        return False
    if verb.word.endswith(("s", "ed", "left")) or verb.word in ("said", "put", "laid", "took"):
        return True
    return verb.isa("past", "go", "win", "term") or (verb.word == "got" and _has_capital(word))


def _is_given_a_value(word: Mention) -> bool:
    """As in "May 14" or "May's"."""
    following = _following(word)
    if not _has_capital(word) or word.isa("suit", "number"):
        return False
    if word.isa("verb"):  # "Mark 14" may be an order, but not under a heading
        return following.isa("'s") or (word.prev.isa("colon") and not following.isa("a", "the"))
    return following.isa("number", "'s", "colon") and following.word != "one"


def _is_a_strange_word_as_name(word: Mention, *, labels: bool, cased: bool) -> bool:
    """For a word that the vocabulary lacks. The fewer its capitals, the more else it needs."""
    if len(word.word) == 1 and not labels:
        return False
    if _is_capitalised(word):
        return not _stands_as_a_thing(word)
    if _has_capital(word):
        return labels or _opens_as_a_name(word)
    if cased or not _is_rare(word) or _describes(word):
        return False
    return labels or _stands_as_a_subject(word)


def _stands_as_a_thing(word: Mention) -> bool:
    """As in "the Lighthouse", "6 of Anchors" or "our Welsh cousin"."""
    ours = word.prev.word in ("my", "our")
    if ours and (word.next.isa("relation") or word.prev.prev.isa("of")):
        return True
    of_a_suit = word.prev.isa("of") and word.prev.prev.isa("number")
    return of_a_suit or word.prev.isa("a", "the") or _following(word).isa("suit-word")


def _opens_as_a_name(word: Mention) -> bool:
    """For a sentence's first word, whose capital proves nothing: "Ida sneezed"."""
    contrasted = word.next.isa("comma") and word.next.next.word == "not"
    if contrasted and _has_capital(word.next.next.next) and uses(word.word) < _COMMONEST_NAME:
        return True
    if _is_with_me(word) or (_acts(word) and uses(word.word) < _COMMONEST_NAME):
        return True
    if word.word in WORDLIKE and _is_a_common_word_as_name(word):
        return True
    if not _is_rare(word):
        return False
    if word.prev.isa("colon") or word.next.isa("from"):
        return True
    following = _following(word)
    strange_verb = following.isa("unknown") and following.word.endswith(("ed", "ght"))
    return strange_verb or _stands_as_a_subject(word)


def _stands_as_a_subject(word: Mention) -> bool:
    """As in "ida draws", "ida 4", "ida out" or "ida, who dealt"."""
    following = _following(word)
    if following.isa(*_VERBS, *_HOLDINGS) or _acts(word) or word.next.word in ("out", "("):
        return True
    listed = following.next.word == "me" and following.next.next.isa("and")
    return following.isa("comma") and (listed or following.next.isa("who", "my", "we", "the"))


def _describes(word: Mention) -> bool:
    """Whether a strange word stands as a verb or an adjective: "Ida hoards", "4 grubby cards"."""
    before, after = word.prev, word.next
    if before.word in ("i", "he", "she", "we", "they"):
        return True
    if before.isa("have") and before.prev.isa("me", "pronoun") and not after.isa("number", "verb"):
        return True
    has_subject = before.isa("person", "me", "pronoun") or before.prev.isa("my", "the")
    if has_subject and word.word.endswith("s") and uses(word.word):
        return True
    return before.isa("number", "unknown") and after.isa("noun") and not after.isa("verb")
