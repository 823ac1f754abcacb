"""Cuts a line into sentences and clauses, and settles each one's subject and standing.

Dictation has no punctuation, so a new subject or the opening of a question cuts too.
"""

from collections.abc import Iterator

from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Clause, Mention, Sentence, Span, Standing
from rulespal.referee.situation import MAX_PLAYERS, ME

LONGEST_CLAUSE = 60
LONGEST_SENTENCE = 160

_PREPOSITIONS = ("on", "to", "for", "from", "with", "by", "of", "in", "than", "under")
_AUXILIARIES = ("can", "do", "be")
_JOINS = ("as", "and", "but", "so", "because", "when", "if", "or")
_TRANSPARENT = (
    "be",
    "do",
    "can",
    "filler",
    "just",
    "earlier",
    "unknown",
    "want",
    "to",
    "for",
    "person",
    "correction",
)


def cut(line: list[Mention], turn: int, number: int) -> list[Clause]:
    clauses: list[Clause] = []
    for mention in line:
        clause = clauses[-1] if clauses else None
        if clause is None or _starts_sentence(mention, clause):
            sentence = Sentence()
            sentence.turn, sentence.line = turn, number
            clauses.append(Clause(sentence))
        elif _starts_clause(mention, clause):
            clauses.append(Clause(clause.sentence))
        clause = mention.clause = clauses[-1]
        clause.mentions.append(mention)
        clause.sentence.mentions.append(mention)
        if mention.isa("query") or (_opens_question(mention) and _only_joins(clause.sentence)):
            clause.sentence.question = True
    return clauses


def _only_joins(span: Clause | Sentence, skip_last: bool = True) -> bool:
    words = span.mentions[: -1 if skip_last else None]
    return len(words) < 5 and all(
        each.isa(*_JOINS, "then", "filler", "comma", "break", "dash", "correction", "not", "yes")
        or each.word in ("ok", "okay")
        for each in words
    )


def _opens_question(mention: Mention) -> bool:
    before, after = mention.prev, mention.next
    if before.isa("doubt"):
        return False
    if mention.isa("who", "what", "how-many") and mention.word not in ("anyone", "anybody"):
        described = before.prev if before.isa("comma") or before.word == "(" else before
        if mention.word == "whom" or after.word in ("i", "he", "she", "we", "they"):
            return False  # "what I said was..."
        if mention.word == "whose" and before.isa("noun", "term"):
            return False
        if mention.word in ("which", "where") and before and not before.isa("stop", "query", "so"):
            return after.isa("of", "noun", "one", "do") and not after.isa("verb")
        relative = described.isa("one", "noun", "person", "youngest") and mention.word == "who"
        asks = after.isa("win", "get", "start", "take", "score") or after.after(2).has(
            "winner", "win", "allowed"
        )
        if relative and before.isa("person") and before.prev.isa("be"):
            return False  # "it's me who starts"
        return not relative or asks or (after.isa("have") and after.next.isa("win"))
    if mention.isa("variation") and mention.word.startswith(("what", "how")):
        return True
    inverted = after.isa("person", "this", "we") or after.word in ("it", "there", "anyone")
    if not (mention.isa(*_AUXILIARIES) or mention.word in ("has", "have")) or not inverted:
        return not before and mention.isa(*_AUXILIARIES)
    if mention.isa("can") or not before or before.isa("stop", "query", "comma", "so"):
        return True
    said = after.word in ("i", "he", "she", "we", "it", "that", "this", "you", "they")
    return said and not before.isa("person", "it", "this", "we", "who", "what", "not", "nobody")


def _starts_sentence(mention: Mention, clause: Clause) -> bool:
    if mention.prev.isa("stop", "query"):
        return not mention.isa("stop", "query")
    if len(clause.sentence) >= LONGEST_SENTENCE:
        return True
    asking = clause.sentence.question and len(clause.sentence) < 7
    wh = asking and any(each.isa("who", "what", "how-many") for each in clause.sentence)
    return _opens_question(mention) and not wh and not _only_joins(clause.sentence, False)


def _is_listed(before: Mention, after: Mention) -> bool:
    """Whether a comma or "and" between these two only continues a list."""
    if after.isa("and"):
        after = after.next
    if before.isa("comma"):
        before = before.prev
    if before.isa("nth") and after.isa("last"):
        return True
    if before.isa("person") and after.isa("person"):
        return _opens_with_people(before)
    return (
        before.isa("number")
        and after.isa("number")
        and not after.unit
        and not (after.article == "the" and not before.article and not before.suit)
    )


def _opens_with_people(person: Mention) -> bool:
    words = person.clause.mentions
    return not any(
        each.isa("verb", "number", *_PREPOSITIONS) for each in words[-12:]
    ) or _acts_together(person)


def _acts_together(person: Mention) -> bool:
    """Whether a list of people goes on to one shared fact: "me, Ann and Bo all have 7"."""
    last = person
    for _ in range(MAX_PLAYERS):
        step = last.next.next if last.next.isa("comma") and last.next.next.isa("and") else last.next
        if not (step.isa("and", "comma") and step.next.isa("person")):
            break
        last = step.next
    shared = Span([last.next, last.next.next, last.next.next.next.next])
    return last is not person and (
        shared.has("both", "each") or last.next.isa("all") or last.next.word in ("are", "were")
    )


def _is_subject(person: Mention) -> bool:
    before, after = person.prev, person.next
    if person.word in ("i", "he", "she", "they", "we") or person.isa("nobody"):
        return True
    if person.word in ("him", "us") or person.word.endswith("self"):
        return False
    governed = before.isa(*_PREPOSITIONS) or (
        before.isa("verb") and not before.isa("say", "finish")
    )
    governed |= before.isa("filler") and before.prev.isa("verb") and before.word != "out"
    if _acts_together(person):
        return True
    if person.isa("possessive"):
        return not governed and not before.isa("be")
    if after.isa("from", "of", "in") and after.next.isa(
        "unknown", "allowed"
    ):  # "Doug from sales had 5"
        after = after.next.next
    acts = after.isa("verb", "be", "colon") and not before.isa("for", "from", "by")
    valued = (
        after.isa("number")
        or after.word == "on"
        and after.next.isa("number")
        and not after.next.article
        and not after.next.suit
    ) and not before.isa("give", "from", "by", "deal", "for")
    return not governed or acts or valued


def _starts_clause(mention: Mention, clause: Clause) -> bool:
    before = mention.prev
    if len(clause) >= LONGEST_CLAUSE:
        return True
    if mention.isa("stop", "query") or _only_joins(clause, False):
        return False
    if before.isa("break") and not mention.isa("break"):
        return not (before.word == "(" and mention.isa("number"))
    if before.isa("comma", "dash", "slash"):
        labelled = before.isa("dash") and len(clause) == 2 and before.prev.isa("person")
        return not labelled and not _is_listed(before.prev, mention)
    if mention.isa(*_JOINS) or mention.word in ("then", ">"):
        if mention.isa("same") or (mention.word == "then" and mention.next.isa("query")):
            return False
        return not (mention.isa("and") and _is_listed(before, mention.next))
    if before.isa("doubt") or (mention.isa("who", "what") and before.prev.isa("doubt")):
        return False
    if mention.isa("say", "doubt") and not before.isa(
        "person", "not", "to", "and", "be", "do", "want", "have"
    ):
        return (
            any(each.isa("verb") and not each.isa("have", "keep") for each in clause)
            or mention.isa("doubt")
            and any(each.isa("number", "piece") for each in clause)
        )
    if mention.isa("person", "we", "pronoun", "nobody", "others") and _is_subject(mention):
        if before.isa("and", "both") or (before.isa("person") and mention.isa("pronoun")):
            return False
        if (
            before.isa("hand")
            and before.prev.prev.isa("in")
            and not any(each.isa("number", "verb") for each in clause)
        ):
            return False  # "in my hand I have..."
        content = ("person", "verb", "number", "noun", "term", "we", "nobody")
        return any(each.isa(*content) for each in clause) and not (
            before.isa("can", "do") or (before.isa("be") and _opens_question(before))
        )
    return False


def settle(clauses: list[Clause]) -> None:
    """Give each clause of a conversation its subjects and standing, and mark what is negated."""
    previous: Clause | None = None
    met: list[str] = []
    group: tuple[str, ...] = ()
    for clause in clauses:
        own = tuple(dict.fromkeys(_subjects(clause, met, group)))
        clause.named = bool(own)
        if own:
            clause.subjects = own
            group = own if len(own) > 1 else group
        elif (
            previous
            and previous.claimant
            and previous.sentence is clause.sentence
            and clause.mentions[0].isa("and")
            and clause.has("play")
        ):
            clause.subjects = (previous.claimant,)
        elif (
            previous
            and previous.sentence.turn == clause.sentence.turn
            and not clause.has("nobody", "we")
        ):
            clause.subjects = previous.subjects
        met = [*met[-8:], *(each.value for each in clause.all("person") if each.value != SOMEONE)]
        _settle_standing(clause, previous)
        _negate(clause)
        _trailing_owners(clause)
        previous = clause


def _subjects(clause: Clause, met: list[str], group: tuple[str, ...]) -> Iterator[str]:
    others = list(dict.fromkeys(each for each in reversed(met) if each != ME))
    found = False
    for mention in clause:
        if mention.isa("person") and (
            _is_subject(mention) or (found and mention.prev.isa("and", "comma"))
        ):
            found = True
            yield mention.value
        elif mention.isa("pronoun") and not mention.isa("person") and mention.word != "their":
            yield from group if group and ME not in group else reversed(others[:2])
            return
        elif (
            mention.isa("we")
            and mention.word == "we"
            and (clause.has("both") or (ME in group and clause.has("tie", "each")))
        ):
            yield from group if ME in group else (*others[:1], ME) if others else ()
            return
        elif mention.isa("both") and not found and not clause.has("person", "we", "noun") and group:
            yield from group
            return
        elif found and not mention.isa("and", "comma"):
            return


def _is_reported(say: Mention) -> bool:
    """Whether "say" introduces an opinion, as against a word that the game has players say."""
    rest = say.after(4)
    spoken = (
        rest.until("be", "can", "person", "it").has("spoken", "nothing")
        or say.negated
        or (
            say.next.isa("unknown", "name")
            and say.next.next.isa("instead-of", "stop", "comma", "and")
        )
    )
    if say.isa("term") or say.word == "claims":  # "claims the dish"
        spoken |= (
            rest.until("be", "person").has("particular", "prize", "one")
            and not rest.has("be")
            or (say.next.isa("it") and not rest.has("verb", "be", "can", "do"))
        )
    if say.word == "say" and not say.before(2).has(
        "person", "we", "unknown", "noun", "pronoun", "and"
    ):
        return False  # "say I play Sweet"
    if say.word == "tell" and say.after(4).has("score", "point", "who", "what", "how-many"):
        return False  # a request
    return (
        not spoken
        and not say.prev.isa("filler", "can")
        and not say.next.isa("and", "stop", "comma")
    )


def _settle_standing(clause: Clause, previous: Clause | None) -> None:
    opener = clause.mentions[0]
    same_sentence = previous is not None and previous.sentence is clause.sentence
    say = clause.first("say")
    lead_in = Clause(clause.sentence)
    if (
        clause.first("nearly").after(2).has("verb")
        and not clause.sentence.question
        and not clause.has("if")
    ):
        clause.standing = Standing.DOUBT  # it never happened
        return
    doubt = clause.first("doubt")
    wondering = doubt.after(4).has("can", "allowed", "forbidden", "do")  # "not sure if I can..."
    if doubt and not wondering and doubt.next.clause is clause and not clause.has("number"):
        clause.standing = Standing.DOUBT
        return
    if (
        same_sentence
        and opener.isa("or")
        and clause.sentence.question
        and clause.has("must")
        or opener.prev.isa("or")
        and clause.has("must")
    ):
        clause.standing = Standing.DOUBT  # "...or does it have to be a 1?"
        return
    if (
        same_sentence
        and previous
        and opener.isa("or", "if")
        and (previous.standing is Standing.DOUBT or opener.prev.isa("doubt"))
    ):
        clause.standing = Standing.PROPOSAL if clause.has("can", "allowed") else Standing.DOUBT
        return
    if (
        say
        and _is_reported(say)
        and not say.before(3).has("not")
        and not _opens_question(clause.sentence.mentions[0])
        and not clause.has("query")
    ):
        clause.standing, clause.claimant = Standing.CLAIM, say.player
    elif same_sentence and previous and previous.standing is Standing.CLAIM:
        pending = previous.mentions[-1].isa("say") or previous.mentions[-1].prev.isa("say")
        goes_on = opener.isa("so", "because", "if", "or", "when") or not clause.named
        goes_on &= opener.prev.word not in (";", ")")
        goes_on |= (
            not opener.isa(*_JOINS)
            and not opener.prev.isa("comma", "break", "dash")
            and (opener.isa("pronoun") or previous.mentions[-1].isa("because", "this"))
        )
        goes_on &= not (
            clause.named and clause.has("play") and not clause.has("can", "must", "do", "not")
        )
        own_account = (
            previous.claimant == ME
            and clause.subjects == (ME,)
            and clause.named
            and not clause.has("can", "do", "must", "win", "get", "lose", "on", "allowed", "score")
        )
        own_account |= (
            clause.has("have")
            and any(
                each.suit or each.unit and not each.counts("point", "turn")
                for each in clause.all("number")
            )
            and not clause.has("can", "must", "do", "just")
        )
        if own_account and not any(
            each.number is not None
            and (not each.unit or each.counts("point"))
            and not each.suit
            and not each.article
            for each in clause
        ):
            pending = goes_on = False
        goes_on &= not (
            opener.isa("and")
            and not clause.named
            and clause.has("play")
            and not clause.has("can", "do", "must")
        )
        if pending or (goes_on and not opener.isa("but")):
            clause.standing, clause.claimant = Standing.CLAIM, previous.claimant
    if clause.standing is Standing.CLAIM:
        return
    follows = opener.isa("so") or (
        opener.word in ("that", "which")
        and opener.next.word in ("puts", "makes", "gives", "takes", "leaves", "means")
    )
    if follows and previous and _is_conclusion(clause):
        clause.standing, clause.claimant = Standing.CLAIM, (previous.subjects or (ME,))[0]
    elif clause.has("can", "want", "if") or (
        same_sentence
        and not clause.named
        and (previous or lead_in).standing is Standing.PROPOSAL
        and clause.has("verb")
        and not clause.has("have", "be")
    ):
        clause.standing = Standing.PROPOSAL


def adopt_disputed_move(clauses: list[Clause]) -> None:
    """In "Owen says I can't play 6 on 5", the move is the proposal, unless it is told elsewhere."""
    cards = ("piece", "suited", "number")
    facts = [each for each in clauses if each.standing is not Standing.CLAIM]
    if (
        any(each.has(*cards) and each.has("can", "want") for each in facts)
        or sum(len(each.all("suited")) for each in facts) > 1
        and not any(each.has("suited") for each in clauses if each not in facts)
        and not any(
            each.has("verb") and each.has("term") and each.has("entitled") for each in clauses
        )
    ):
        return
    bare_question = not any(
        each.sentence.question and each.has("verb", "term", "what", "how-many") for each in facts
    )
    played = {
        card.value or card.number
        for each in facts
        if each.has("play") and each.named
        for card in each.all(*cards)
    }
    for clause in reversed(clauses):
        card = clause.first("can", "entitled").after(9).first(*cards)
        particular = (
            card and (not card.word.endswith("s") or card.isa("repeated")) and not clause.has("you")
        )
        new = particular and (card.value or card.number) not in played
        entitled = clause.first("can", "entitled").after(3).first("verb")
        new = new or (
            entitled
            and not card
            and bare_question
            and not clause.has("you")
            and not entitled.isa("have", "get", "win")
            and (entitled.isa("term") or entitled.after(4).has("noun"))
        )
        if clause.standing is Standing.CLAIM and new:
            clause.standing = Standing.PROPOSAL
            for mention in clause:
                mention.negated = False
            return


def _is_conclusion(clause: Clause) -> bool:
    """ "So that's 6" and "so I should win" are somebody's own working."""
    if clause.sentence.question or clause.has("correction", "left", "hand", "suited"):
        return False
    numbers = [each for each in clause.all("number") if not each.counts("player")]
    bare = len(numbers) == 1 and (not numbers[0].unit or numbers[0].counts("point"))
    return (
        bare and clause.has("be", "have", "get", "on", "give", "to") and not clause.has("term")
    ) or (clause.has("do") and clause.has("win", "get"))


def _negate(clause: Clause) -> None:
    """A "not" reaches its verb and that verb's object, or else the next thing named."""
    opener = clause.mentions[0]
    reach = 7 if opener.isa("or") and opener.prev.negated else 0
    for mention in clause:
        if mention.word in ("nothing", "no") and mention.next.isa("forbidden"):
            continue  # "nothing wrong with..."
        if (
            mention.prev.isa("can")
            and mention.word == "not"
            and (clause.named or clause.has("you"))
        ):
            continue  # "surely she can't play that?" puts a move up for a ruling
        if mention.isa("not"):
            mention.negated, reach = reach > 0 and mention.isa("nothing"), 7
            verb = mention.prev.prev if mention.prev.isa("person") else mention.prev
            if mention.isa("nothing") and verb.isa("verb") and not verb.isa("go", "empty"):
                verb.negated, reach = True, 0
            elif (
                mention.prev.isa("colon")
                and (mention.isa("nothing", "nobody") or mention.word == "no")
                and not mention.next.isa("noun", "verb")
                and not mention.prev.prev.isa("person")
            ):
                mention.prev.prev.negated, reach = True, 0  # "Caller: none"
        elif reach and not mention.isa("stop", "comma", "query", "break"):
            mention.negated = True
            passes = mention.isa(
                *_TRANSPARENT, "verb", "other", "more", "allowed", "top", "last", "it", "or"
            )
            passes |= mention.isa("number") and (bool(mention.unit) or mention.next.isa("number"))
            reach = (
                reach - 1 if passes and not (mention.isa("noun") and not mention.isa("verb")) else 0
            )


def _trailing_owners(clause: Clause) -> None:
    """Read "6 for Ann", "red 5 by Ann" and "3 cards in my hand"."""
    if not clause.named and (hand := clause.first("hand")).owner:
        clause.subjects = (hand.owner,)
    credited = clause.last("person")
    if (
        credited.prev.isa("from", "by")
        and not clause.named
        and not clause.has("verb")
        and clause.has("number", "piece")
    ):
        clause.subjects, clause.named = (credited.value,), True
    for person in clause.all("person"):
        thing = person.prev.prev
        thing = thing.prev if thing.isa("play") else thing
        if person.prev.isa("for", "by") and not person.isa("possessive") and thing.clause is clause:
            for each in (thing, thing.prev) if thing.count is not None else (thing,):
                if each.isa("number", "noun", "term"):
                    each.owner = person.value
