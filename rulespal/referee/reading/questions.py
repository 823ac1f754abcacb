"""Finds the words of a message that ask for something."""

from collections.abc import Sequence

from rulespal.referee.reading.asks import ask_of
from rulespal.referee.reading.openings import AUXILIARIES, QUESTION_WORDS
from rulespal.referee.reading.story import Ask, Clause, Sentence, Span, Standing, words_of

Asking = tuple[Span, Ask]

_MOVES = ("play", "take", "draw", "discard", "skip", "start", "deal", "keep", "want")
_REQUESTS = ("score", "sum", "point", "total", "winner", "hand", "allowed", "look")
_NO_MATTER = (
    *("what", "how-many", "be", "do", "have", "say", "it", "this", "we", "all", "each"),
    *("person", "so", "and", "for", "in", "include", "filler", "query", "stop"),
)
_LONGEST_REQUEST = 6


def find_question(clauses: Sequence[Clause]) -> Asking:
    """The words that ask, and what they ask. "Who is right?" asks about whatever is claimed."""
    question, ask = _find_asking(list(dict.fromkeys(each.sentence for each in clauses)))
    if ask is Ask.NEXT and _asks_what_to_enter(question, words_of(clauses)):
        return question, Ask.SCORE
    claims = words_of(each for each in clauses if each.standing is Standing.CLAIM)
    if not claims or not _asks_who_is_right(question, ask):
        return question, ask
    claimed = (each for each in claims if not each.isa("person", "number"))
    return Span([*question, *claimed]), _disputed(claims)


def _asks_what_to_enter(question: Span, words: Span) -> bool:
    """With cards only counted, "what do I put down?" is about the score sheet."""
    counted = words.counting("card", "point") and not words.has("suited", "piece")
    return bool(counted) and question.first("play").word.startswith("put")


def _asks_who_is_right(question: Span, ask: Ask) -> bool:
    """A question with no matter of its own, or no question at all."""
    if ask not in (Ask.LEGAL, Ask.NOTHING):
        return False
    if question.has("term", "number", "can", "noun", "forbidden"):
        return False
    if any(each.word != "has" for each in question.all("verb")):
        return False
    return question.has("who") or all(
        each.word in ("right", "correct") for each in question.all("allowed")
    )


def _disputed(claims: Span) -> Ask:
    """What these claims are about."""
    of_points = claims.has("point", "score")
    if claims.has("can", "allowed", "must", "forbidden", "start") and not of_points:
        return Ask.LEGAL
    if claims.has("win", "winner", "prize") and not claims.has("point", "round"):
        return Ask.WINNER
    numbers = [each for each in claims.all("number") if not each.next.isa("more")]
    bare_number = any(not (each.unit or each.suit or each.article) for each in numbers)
    return Ask.SCORE if of_points or bare_number else Ask.LEGAL


def _find_asking(sentences: Sequence[Sentence]) -> Asking:
    """Marked questions count first, and later ones before earlier."""
    questions = [
        each
        for each in reversed(sentences)
        if each.question and not each.mentions[0].prev.isa("look")
    ]
    if asking := _best_question(questions):
        return asking
    yes_or_no = any(each.has("allowed", "forbidden", "can", "yes") for each in questions)
    asking = None if yes_or_no else _unmarked_request(sentences)
    if asking and (asking[1] is not Ask.OVER or not questions):
        return asking
    if _asks_what_it_comes_to(sentences):
        return sentences[-1], Ask.SCORE
    if not questions:
        return Span(), Ask.NOTHING
    if _is_about_the_story(questions[0], sentences):
        return questions[0], Ask.LEGAL
    return Span(questions[0]), Ask.NOTHING


def _best_question(questions: Sequence[Sentence]) -> Asking | None:
    """The first that asks something, though a mere "is Ann right?" gives way to any other."""
    asked = [(each, ask) for each in questions if (ask := _sentence_ask(each)) is not Ask.NOTHING]
    if not asked:
        return None
    sentence, ask = next((pair for pair in asked if not _only_checks(*pair)), asked[0])
    return _asking_part(sentence, ask), ask


def _only_checks(question: Sentence, ask: Ask) -> bool:
    return ask is Ask.LEGAL and not question.has("can", "term", "play")


def _sentence_ask(sentence: Sentence) -> Ask:
    return (
        Ask.SCORE if _closes_on_score(sentence) or _offers_figures(sentence) else ask_of(sentence)
    )


def _offers_figures(sentence: Sentence) -> bool:
    """As in "is it 31 or 18?"."""
    first, second = (sentence.first("or").prev, sentence.first("or").next)
    bare = all(
        each.isa("number") and not (each.unit or each.suit or each.article)
        for each in (first, second)
    )
    return bare and first.prev.isa("it", "this") and first.prev.prev.isa("be")


def _closes_on_score(sentence: Sentence) -> bool:
    """A sentence that tells its facts first, and ends on "tally?"."""
    if sentence.mentions[0].isa(*AUXILIARIES, *QUESTION_WORDS) or sentence.has("who", "winner"):
        return False
    return sentence.has("number") and ask_of(_request(sentence)) is Ask.SCORE


def _asking_part(sentence: Sentence, ask: Ask) -> Span:
    """Drop the facts from a sentence such as "Ann 31, Bo 18, tally?"."""
    clauses = list(dict.fromkeys(word.clause for word in sentence))
    for index, clause in reversed(list(enumerate(clauses))):
        if ask_of(clause) is ask:
            rest = words_of(each for each in clauses[index + 1 :] if not each.has("number", "if"))
            return Span([*_past_the_numbers(clause, ask), *rest])
    return sentence


def _past_the_numbers(clause: Clause, ask: Ask) -> Span:
    """What follows a clause's last number, if it asks as much as the whole clause does."""
    if not clause.has("number"):
        return clause
    tail = clause.mentions[clause.mentions.index(clause.last("number")) + 1 :]
    return Span(tail) if ask_of(Span(tail[1:])) is ask else clause


def _unmarked_request(sentences: Sequence[Sentence]) -> Asking | None:
    """A request in the last sentence or the first, where that is not put as a question."""
    for sentence in (*sentences[-1:], *sentences[:1]):
        if sentence.question:
            continue
        request = _request(sentence)
        ask = ask_of(request)
        if _is_meant(request, ask, sentence):
            return request, ask
    return None


def _is_meant(request: Span, ask: Ask, sentence: Sentence) -> bool:
    """Whether these words ask, as against tell: "Ann won", "laid it to score", "Bo not okay"."""
    if request and all(each.clause.standing is Standing.CLAIM for each in request):
        return False
    if ask is Ask.WINNER:
        return request.has("who", "winner")
    if ask is Ask.SCORE:
        tells_a_gain = any(each.word == "got" and each.next.word == "point" for each in request)
        return not tells_a_gain and not (sentence.has("play") and _is_incidental(request))
    if ask is Ask.LEGAL:
        return not (request.has("not") and request.has("name"))
    return ask is not Ask.NOTHING


def _is_incidental(request: Span) -> bool:
    """Words that give a move's purpose or result: "to score", "so Ann scores"."""
    if request.mentions[0].isa("to", "because", "so", "person"):
        return True
    return request.has("to") and not request.has("sum", "filler")


def _request(sentence: Sentence) -> Span:
    """The end or the start of a sentence, where it may be a request: "Tally these: ..."."""
    words = [each for each in sentence if not each.isa("stop", "colon")]
    if not words:
        return Span()
    tail = _after_the_facts(Span(each for each in words if each.clause is words[-1].clause))
    head = Span(words[:_LONGEST_REQUEST]).until("number")
    gives_a_purpose = tail.first("so").next.isa("person") and head.has("say")
    if ask_of(tail) is not Ask.NOTHING and not gives_a_purpose:
        return tail
    return head if head.has(*_REQUESTS) else Span()


def _after_the_facts(words: Span) -> Span:
    """What follows the last number or suit, and the noun that it counts."""
    last = words.last("number", "suit")
    if not last:
        return words
    length = 2 if last.unit else 1
    return Span(words.mentions[words.mentions.index(last) + length :])


def _asks_what_it_comes_to(sentences: Sequence[Sentence]) -> bool:
    """After some amounts, a "what" with no matter of its own: "so what is that?"."""
    if len(sentences) < 2 or not (last := sentences[-1]).has("what", "how-many"):
        return False
    if not all(each.isa(*_NO_MATTER) and each.word != "why" for each in last):
        return False
    return sum(not each.suit for each in words_of(sentences).all("number")) > 1


def _is_about_the_story(question: Sentence, sentences: Sequence[Sentence]) -> bool:
    """Whether this is a yes-or-no question in unfamiliar words, put to what was just told."""
    if question.has(*QUESTION_WORDS, "variation"):
        return False
    if question.has("suited", "yes") or question.first("piece").next.isa("on"):
        return True
    return len(sentences) > 1 and not question.has("number", "term")


def tells_of_a_move(clauses: Sequence[Clause]) -> bool:
    """Whether a message that asks nothing puts a move up for a ruling all the same."""
    words = words_of(clauses)
    if _asks_openly(words) or _lists_holdings(words):
        return False
    if not any(each.isa(*_MOVES, "term") for each in words.all("verb")):
        return False
    has_mover = words.has("person", "we") or words.mentions[0].isa(*_MOVES)
    return has_mover and words.has("term", "number", "turn", "card")


def _asks_openly(words: Span) -> bool:
    """Whether there is a question that yes or no would not answer."""
    return words.has("how-many") or any(
        each.clause.sentence.question for each in words.all("what", "who")
    )


def _lists_holdings(words: Span) -> bool:
    """Bare numbers for several players: "Ann has 31, Bo 18"."""
    bare = [each for each in words.all("number") if not each.unit and not each.suit]
    return len({each.player for each in bare if each.before(3).has("have", "person")}) > 1


def answer_as_put(question: Span, allowed: bool) -> bool | None:
    """Yes or no for "may she...?" and "is that a foul?"; nothing for "who is right?"."""
    if question.has(*QUESTION_WORDS, "or", "must", "not"):
        return None
    if question.has("forbidden"):
        return None if question.has("allowed", "can") else not allowed
    return allowed if question.has("can", "allowed") else None
