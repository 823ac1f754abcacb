"""Recognises what is only somebody's opinion, and how far into the sentence it runs."""

from rulespal.referee.reading.clauses import JOINS
from rulespal.referee.reading.openings import QUESTION_WORDS, opens_question
from rulespal.referee.reading.story import Clause, Mention, Standing
from rulespal.referee.situation import ME

_MODALS = ("can", "must", "do")
_SPEAKERS = ("person", "we", "unknown", "noun", "pronoun", "and", "others", "all", "both")
_CONSEQUENCES = ("puts", "makes", "gives", "takes", "leaves", "means")


def reports_opinion(clause: Clause) -> bool:
    """A clause such as "Ann reckons it counts double"."""
    say = clause.first("say")
    if not say or clause.has("query") or _owns_up(say) or _is_printed(say):
        return False
    aside = clause.opener.isa("person") and clause.opener.prev.isa("comma")
    if opens_question(clause.sentence.mentions[0]) and not aside:
        return False
    if say.before(3).has("not") or not _introduces_something(say):
        return False
    if _is_supposition(say) or _is_request(say) or _follows_a_deed(say):
        return False
    return not _is_call(say) and not _is_taking(say)


def _owns_up(say: Mention) -> bool:
    """As in a follow-up's "she says she miscounted"."""
    slips = say.after(4).all("correction")
    return bool(say.clause.sentence.turn) and any(not each.isa("truly") for each in slips)


def _is_printed(say: Mention) -> bool:
    """As in "the card says 20"."""
    things = say.prev.isa("card", "term") or (say.prev.word == "they" and say.prev.isa("it"))
    return things and say.word in ("say", "says") and say.next.isa("number")


def _introduces_something(say: Mention) -> bool:
    if say.word == "thought" and say.prev.prev.word in ("like", "as"):
        return False
    return not say.prev.isa("filler", "can") and not say.next.isa("and", "stop", "comma")


def _follows_a_deed(say: Mention) -> bool:
    """The end of "Ann lays a 2 saying it is fine", which leaves the deed a fact."""
    lead = say.before(8)
    return say.word.endswith("ing") and lead.has("play") and lead.has("piece", "suited")


def _is_supposition(say: Mention) -> bool:
    """A "say" with no speaker: "say Ann passes"."""
    has_speaker = say.before(2).has(*_SPEAKERS)
    return say.word == "say" and not has_speaker


def _is_request(say: Mention) -> bool:
    """A request to the referee: "tell us who leads"."""
    return say.word == "tell" and say.after(4).has("score", "point", "winner", *QUESTION_WORDS)


def _is_call(say: Mention) -> bool:
    """A word that the game has players say, or one said in its place: "shouted bingo."."""
    words = say.after(4).until("be", "can", "person", "it").all("spoken", "nothing")
    if any(not (each.article == "the" and each.next.isa("verb")) for each in words):
        return True
    said = say.next
    return said.isa("unknown", "name") and said.next.isa("instead-of", "stop", "comma", "and")


def _is_taking(say: Mention) -> bool:
    """A verb of saying that is also a move: "claims the trick", "claims it"."""
    if not say.isa("term") and not say.word.startswith("claim"):
        return False
    if say.prev.isa("by"):
        return True
    rest = say.after(4)
    if rest.has("be"):
        return False
    if rest.until("person").has("particular", "prize", "one"):
        return True
    return say.next.isa("it") and not rest.has("verb", "can", "do")


def continues_claim(clause: Clause, previous: Clause) -> bool:
    """Whether the claim in the previous clause of the sentence runs on into this one."""
    if previous.standing is not Standing.CLAIM or _is_testimony(clause, previous):
        return False
    last = previous.mentions[-1]
    if last.isa("say") or last.prev.isa("say"):  # what is said is still to come
        return True
    if clause.has("you") and clause.opener.isa("when", "if"):  # a general rule
        return True
    if clause.opener.isa("but") or _tells_of_a_play(clause):
        return False
    return _depends_on_claim(clause) or _runs_straight_on(clause, previous)


def _depends_on_claim(clause: Clause) -> bool:
    """A reason or a condition, or more about the same subject: "...because Bo passed"."""
    if clause.opener.prev.word in (";", ")"):
        return False
    return clause.opener.isa("so", "because", "if", "or", "when") or not clause.named


def _runs_straight_on(clause: Clause, previous: Clause) -> bool:
    """A clause that only its new subject cut off: "Ann argues all evening that Bo is out"."""
    opener = clause.opener
    if opener.isa(*JOINS) or opener.prev.isa("comma", "break", "dash"):
        return False
    return opener.isa("pronoun") or previous.mentions[-1].isa("because", "this")


def _tells_of_a_play(clause: Clause) -> bool:
    """A return to what happened: "...so Bo laid a 2", "...and lays a 2"."""
    if clause.opener.word == "then" and clause.has("verb") and not clause.has(*_MODALS):
        return True
    if not clause.has("play") or clause.has(*_MODALS):
        return False
    return not clause.has("not") if clause.named else clause.opener.isa("and")


def _is_testimony(clause: Clause, claim: Clause) -> bool:
    """Facts that only come wrapped as an opinion, with no score among them."""
    if any(_is_bare_score(each) for each in clause):
        return False
    return _is_own_account(clause, claim) or _tells_a_holding(clause) or _gives_grounds(clause)


def _gives_grounds(clause: Clause) -> bool:
    """What a claim takes for granted: "...because she went out", "...since it has a joker"."""
    if not clause.opener.isa("because") or clause.has(*_MODALS, "you", "not", "allowed", "say"):
        return False
    subject = clause.opener.next
    if subject.word == "it":
        return subject.next.word == "has" and clause.has("piece")
    return subject.isa("person") and subject.next.isa("term") and subject.next.isa("verb")


def _is_own_account(clause: Clause, claim: Clause) -> bool:
    """What the writer remembers doing: "I believe I dealt"."""
    own = claim.claimant == ME and clause.named and clause.subjects == (ME,)
    return own and not clause.has(*_MODALS, "win", "get", "lose", "on", "allowed", "score")


def _tells_a_holding(clause: Clause) -> bool:
    """Cards that somebody has: "...because she holds nine cards"."""
    if not clause.has("have", "finish") or clause.has(*_MODALS, "just"):
        return False
    return any(
        each.suit or (each.unit and not each.counts("point", "turn"))
        for each in clause.all("number")
    )


def _could_be_points(number: Mention) -> bool:
    return not number.unit or number.counts("point")


def _is_bare_score(word: Mention) -> bool:
    if word.number is None or word.suit or word.article:
        return False
    return _could_be_points(word)


def is_conclusion(clause: Clause) -> bool:
    """Somebody's own working: "so that makes 31", "so Ann would win"."""
    if not _draws_consequence(clause.opener) or clause.sentence.question:
        return False
    if clause.has("correction", "left", "hand", "suited"):
        return False
    if clause.sentence.turn and clause.sentence.has("more", "now"):  # a follow-up's new count
        return False
    return _states_a_score(clause) or (clause.has("do") and clause.has("win", "get"))


def _draws_consequence(opener: Mention) -> bool:
    if opener.word in ("that", "which"):
        return opener.next.word in _CONSEQUENCES
    return opener.isa("so")


def _states_a_score(clause: Clause) -> bool:
    numbers = [each for each in clause.all("number") if not each.counts("player")]
    if len(numbers) != 1 or not _could_be_points(numbers[0]):
        return False
    return clause.has("be", "have", "get", "on", "give", "to") and not clause.has("term")
