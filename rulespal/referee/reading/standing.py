"""Settles each clause's standing: a fact, a proposal, somebody's claim or a doubt."""

from rulespal.referee.reading.claims import continues_claim, is_conclusion, reports_opinion
from rulespal.referee.reading.story import Clause, Mention, Standing
from rulespal.referee.situation import ME

_CALLED_OFF = ("but never did", "but did not", "but changed mind", "then changed mind")
_CARDS = ("piece", "suited", "number")


def settle_standing(clause: Clause, previous: Clause | None) -> None:
    """The clause must have its subjects already, and the previous one its standing."""
    leading = previous if previous and previous.sentence is clause.sentence else None
    if leading and _calls_off(clause) and leading.standing is not Standing.CLAIM:
        clause.standing = leading.standing = Standing.PAST
    elif _never_happened(clause):
        clause.standing = Standing.PAST
    elif _is_unknown(clause) or _is_alternative_rule(clause):
        clause.standing = Standing.DOUBT
    elif leading and _continues_doubt(clause, leading):
        clause.standing = Standing.PROPOSAL if clause.has("can", "allowed") else Standing.DOUBT
    elif reports_opinion(clause):
        _attribute(clause, clause.first("say").player)
    elif _lays_down_the_law(clause):
        _attribute(clause, clause.sentence.mentions[0].value)
    elif leading and continues_claim(clause, leading):
        _attribute(clause, leading.claimant)
    elif previous and is_conclusion(clause):
        _attribute(clause, previous.subjects[0] if previous.subjects else ME)
    elif clause.has("can", "want", "if") or (leading and _continues_proposal(clause, leading)):
        clause.standing = Standing.PROPOSAL


def _lays_down_the_law(clause: Clause) -> bool:
    """An objection in a chat log: "Bo: you can't end on a joker"."""
    speaker = clause.sentence.mentions[0]
    logged = clause.sentence.line > 0 and speaker.isa("person") and speaker.next.isa("colon")
    you = clause.first("you")
    return logged and you.next.isa("can") and you.next.next.isa("not")


def _attribute(clause: Clause, claimant: str) -> None:
    clause.standing, clause.claimant = Standing.CLAIM, claimant


def _never_happened(clause: Clause) -> bool:
    """A move that was not made: "Ann almost passed"."""
    if clause.sentence.question or clause.has("if"):
        return False
    return clause.first("nearly").after(2).has("verb", "piece")


def _calls_off(clause: Clause) -> bool:
    """The end of "Ann meant to pass but never did"."""
    words = [each for each in clause if not each.isa("person", "filler", "truly", "comma", "stop")]
    return " ".join(each.word for each in words) in _CALLED_OFF


def _is_unknown(clause: Clause) -> bool:
    """Something the writer doesn't know, as against wondering: "unsure she may pass"."""
    doubt = clause.first("doubt")
    if not doubt or doubt.next.clause is not clause or clause.has("number"):
        return False
    return not doubt.after(4).has("can", "allowed", "forbidden", "do")


def _is_alternative_rule(clause: Clause) -> bool:
    """The other half of a question: "...or must she pass?"."""
    if not clause.has("must"):
        return False
    opener, sentence = clause.opener, clause.sentence
    if sentence.question and clause.first("do").next.isa("not"):  # "doesn't it have to be a 2?"
        return True
    follows_on = sentence.question and opener is not sentence.mentions[0]
    return opener.prev.isa("or") or (opener.isa("or") and follows_on)


def _continues_doubt(clause: Clause, previous: Clause) -> bool:
    """The rest of "no idea if Ann dealt or Bo did"."""
    after_doubt = previous.standing is Standing.DOUBT or clause.opener.prev.isa("doubt")
    return after_doubt and clause.opener.isa("or", "if")


def _continues_proposal(clause: Clause, previous: Clause) -> bool:
    """The second move of "Ann wants to draw and then pass"."""
    if previous.standing is not Standing.PROPOSAL or clause.named:
        return False
    return clause.has("verb") and not clause.has("have", "be")


def adopt_disputed_move(clauses: list[Clause]) -> None:
    """In "Ann says Bo can't lay a 2", the move is the proposal, unless it is told elsewhere."""
    claims = [each for each in clauses if each.standing is Standing.CLAIM]
    facts = [each for each in clauses if each.standing is not Standing.CLAIM]
    if _proposes_a_card(facts) or _tells_the_whole_play(facts, claims):
        return
    played = {
        _face(card)
        for clause in facts
        if clause.named and clause.has("play")
        for card in clause.all(*_CARDS)
    }
    asks_more = any(
        each.sentence.question and each.has("verb", "term", "what", "how-many") for each in facts
    )
    for claim in reversed(claims):
        if claim.has("you"):  # a general rule, and nobody's move
            continue
        if _disputes_a_new_card(claim, played) or (_disputes_an_act(claim) and not asks_more):
            _propose(claim)
            return
    if not any(each.has(*_CARDS) for each in facts) and (told := _told_cards(claims)):
        _propose(told)


def _told_cards(claims: list[Clause]) -> Clause | None:
    """With no other cards to go on, those of "Ann says she laid a green 2" are what is asked."""
    own = (each for each in claims if each.subjects == (each.claimant,) and not each.has("you"))
    return next((each for each in own if each.has("suited", "repeated")), None)


def _proposes_a_card(facts: list[Clause]) -> bool:
    return any(each.has(*_CARDS) and each.has("can", "want") for each in facts)


def _tells_the_whole_play(facts: list[Clause], claims: list[Clause]) -> bool:
    """Whether the facts name several cards, and the claims add no card or entitlement."""
    if sum(len(each.all("suited")) for each in facts) < 2:
        return False
    if any(each.has("suited") for each in claims):
        return False
    return not any(
        each.has("verb") and each.has("term") and each.has("entitled") for each in facts + claims
    )


def _face(card: Mention) -> str | int | None:
    return card.value or card.number


def _permission(claim: Clause) -> Mention:
    """The word before the disputed move: "can", or the "to" of "not allowed to"."""
    to = claim.first("allowed", "forbidden", "get").after(4).first("to")
    return claim.first("can", "entitled") or to


def _disputed_card(claim: Clause) -> Mention:
    return _permission(claim).after(9).first(*_CARDS)


def _disputes_a_new_card(claim: Clause, played: set[str | int | None]) -> bool:
    """A claim about one card not yet told of: "can't lay a 2", but not "can't lay 2s"."""
    card = _disputed_card(claim)
    particular = not card.word.endswith("s") or card.isa("repeated")
    return bool(card) and particular and _face(card) not in played


def _disputes_an_act(claim: Clause) -> bool:
    """A claim about a move that names no card: "gets to look at the deck"."""
    verb = _permission(claim).after(3).first("verb")
    if _disputed_card(claim) or verb.isa("have", "get", "win"):
        return False
    return verb.isa("term", "start") or verb.after(4).has("noun")


def _propose(claim: Clause) -> None:
    claim.standing = Standing.PROPOSAL
    for word in claim:
        word.negated = False
