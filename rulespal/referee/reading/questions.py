"""Finds what a message asks for: a ruling on a move, a score, a winner, and so on."""

from collections.abc import Sequence

from rulespal.referee.reading.story import Ask, Clause, Mention, Sentence, Span, Standing


def find_question(clauses: Sequence[Clause]) -> tuple[Span, Ask]:
    """The words that ask, and what they ask. "Who is right?" asks about whatever is claimed."""
    question, ask = _find_question(list(dict.fromkeys(clause.sentence for clause in clauses)))
    claims = Span(m for each in clauses if each.standing is Standing.CLAIM for m in each)
    bare = not question.has("term", "number", "verb", "can", "noun", "forbidden")
    if not (claims and bare and ask in (Ask.LEGAL, Ask.NOTHING)):
        return question, ask
    if not question.has("who") and any(
        each.word not in ("right", "correct") for each in question.all("allowed")
    ):
        return question, ask
    claimed = Span(each for each in claims if not each.isa("person", "number"))
    if claims.has("can", "allowed", "must", "forbidden", "start") and not claims.has(
        "point", "score"
    ):
        return Span([*question, *claimed]), Ask.LEGAL
    if claims.has("win", "winner", "prize") and not claims.has("point", "round"):
        return Span([*question, *claimed]), Ask.WINNER
    counts = any(
        not each.unit and not each.suit and not each.article for each in claims.all("number")
    )
    return Span([*question, *claimed]), Ask.SCORE if counts or claims.has(
        "point", "score"
    ) else Ask.LEGAL


def _find_question(sentences: Sequence[Sentence]) -> tuple[Span, Ask]:
    """Marked questions count first, and later ones."""
    questions = [each for each in reversed(sentences) if each.question]
    questions = [each for each in questions if not each.mentions[0].prev.isa("look")]
    ends = [each for each in sentences[-1:] + sentences[:1] if not each.question]
    if any(each.has("allowed", "forbidden", "can", "yes") for each in questions):
        ends = []
    asked = [(each, _closing_ask(each)) for each in questions]
    # "What's it worth? Is Tom right?" is about the score.
    for sentence, ask in sorted(
        asked, key=lambda pair: pair[1] is Ask.LEGAL and not _is_move(pair[0])
    ):
        if ask is not Ask.NOTHING:
            return _asking_part(sentence, ask), ask
    for sentence in ends:
        part = _request(sentence)
        incidental = (
            part.mentions
            and part.mentions[0].isa("to", "because", "so", "person")
            or part.has("to")
            and not part.has("sum", "filler")
        )
        if (ask := _ask_of(part)) is Ask.WINNER and not part.has("who", "winner"):
            continue
        if (
            ask is not Ask.NOTHING
            and not (incidental and ask is Ask.SCORE and sentence.has("play"))
            and not (ask is Ask.LEGAL and part.has("not") and part.has("name"))
        ):
            return part, ask
    if (
        questions
        and not questions[0].has("what", "how-many", "who", "variation")
        and _is_about_the_story(questions[0], sentences)
    ):
        return questions[0], Ask.LEGAL
    return Span(questions[0] if questions else ()), Ask.NOTHING


def tells_of_a_move(clauses: Sequence[Clause]) -> bool:
    """Whether a message that asks nothing puts a move up for a ruling all the same."""
    words = Span(each for clause in clauses for each in clause)
    holders = {
        each.player
        for each in words.all("number")
        if not each.unit and each.before(3).has("have", "person") and not each.suit
    }
    if (
        words.has("how-many")
        or any(each.clause.sentence.question for each in words.all("what", "who"))
        or len(holders) > 1
    ):
        return False
    moves = ("play", "take", "draw", "discard", "skip", "start", "deal", "keep", "want")
    acts = any(each.isa(*moves) or each.isa("term") for each in words.all("verb"))
    return (
        acts
        and words.has("term", "number", "turn", "card")
        and (words.has("person", "we") or words.mentions[0].isa(*moves))
    )


def _closing_ask(sentence: Sentence) -> Ask:
    """What a sentence asks, where it tells its facts first and ends on "score?"."""
    opens = sentence.mentions[0].isa("can", "do", "be", "who", "what", "how-many")
    closing = _ask_of(_request(sentence)) if not opens and sentence.has("number") else Ask.NOTHING
    return (
        closing if closing is Ask.SCORE and not sentence.has("who", "winner") else _ask_of(sentence)
    )


def _is_about_the_story(question: Sentence, sentences: Sequence[Sentence]) -> bool:
    """Whether a yes-or-no question in unfamiliar words is put to what was just told."""
    return (len(sentences) > 1 and not question.has("number", "term")) or question.has(
        "suited", "yes"
    )


def _is_move(sentence: Span) -> bool:
    return sentence.has("can", "term", "play")


def _asking_part(sentence: Sentence, ask: Ask) -> Span:
    """Drop the facts from a sentence such as "Ann 6, Bo 9, points?"."""
    clauses = list(dict.fromkeys(mention.clause for mention in sentence))
    for index in reversed(range(len(clauses))):
        if _ask_of(clauses[index]) is ask:
            rest = [each for each in clauses[index + 1 :] if not each.has("number", "if")]
            words = clauses[index].mentions
            last_number = max((i for i, each in enumerate(words) if each.isa("number")), default=-1)
            if last_number >= 0 and _ask_of(Span(words[last_number + 2 :])) is ask:
                words = words[last_number + 1 :]
            return Span([*words, *(mention for each in rest for mention in each)])
    return sentence


def _request(sentence: Sentence) -> Span:
    """The part of an unmarked sentence that may be a request: "... total pls", "Score this"."""
    words = [each for each in sentence if not each.isa("stop", "colon")]
    if not words:
        return Span()
    last = [each for each in words if each.clause is words[-1].clause]
    numbers = [index for index, each in enumerate(last) if each.isa("number", "suit")]
    tail = last[numbers[-1] + 1 + bool(last[numbers[-1]].unit) :] if numbers else last
    if _ask_of(Span(tail)) is not Ask.NOTHING:
        return Span(tail)
    head = Span(words[:6]).until("number", "colon")
    return (
        head
        if head.has("score", "sum", "point", "total", "winner", "hand", "allowed", "look")
        else Span()
    )


def _ask_of(words: Span) -> Ask:
    who = words.first("who")
    permission = _asks_permission(words)
    if words.first("what").word == "which" and words.has("start"):
        return Ask.STARTER
    if (
        who
        and not words.has("win", "what")
        and (who.after(4).has("start") or who.after(2).has("entitled"))
    ):
        return Ask.STARTER
    if _asks_winner(words, who):
        return Ask.WINNER
    if (
        words.has("hand")
        and words.first("allowed").word == "count"
        and words.first("allowed").next.isa("possessive")
    ):
        return Ask.SCORE
    tagged = (
        words.has("allowed", "can")
        and words.has("keep", "play", "take")
        and not words.has("what", "how-many")
    )
    tagged |= (
        words.has("allowed")
        and all(each.word == "=" for each in words.all("score"))
        and not words.has("point", "total", "sum", "what", "how-many", "get", "lose")
    )
    tagged |= bool(words.first("what").before(3).has("look"))
    tagged |= (
        words.has("be")
        and words.first("be").after(3).has("allowed")
        and not words.has("what", "how-many", "who", "point", "score")
    )
    if (
        not permission
        and not tagged
        and _asks_score(Span(each for each in words if not each.isa("can")))
    ):
        return Ask.SCORE
    if (
        words.has("period")
        and not words.has("what", "play", "can", "if", "variation", "before")
        and _asks_over(words)
    ):
        return Ask.OVER
    what = words.first("what")
    if (
        what
        and what.word in ("what", "which")
        and not what.prev.isa("this")
        and not what.next.isa("if")
    ):
        about = words.has("can", "must", "then", "play", "go") and not what.next.isa("do")
        about |= what.next.isa("do") and words.has("play", "must")
        if about or words.has("spoken"):
            return Ask.NEXT
    opener = words.first("be")
    judged = (
        opener.next.isa("this", "it")
        and opener.next.next.isa("unknown")
        and opener.prev.clause is not opener.clause
    )
    judged |= words.has("entitled") or (
        words.has("do") and words.has("go") and not words.has("what", "who", "how-many")
    )
    if permission or judged or words.has("allowed", "forbidden", "must"):
        return Ask.LEGAL
    return Ask.NOTHING


def _asks_permission(words: Span) -> bool:
    can = words.first("can")
    if not can or words.has("what", "how-many", "who"):
        return False
    return not can.after(5).has("sum", "say") and not (
        can.next.word == "you" and words.has("score", "point")
    )


def _asks_winner(words: Span, who: Mention) -> bool:
    win = words.first("win")
    if (
        words.has("winner")
        or (words.has("beat") and words.has("do"))
        or (
            win
            and not words.has("how-many", "can")
            and win.prev.isa("person", "who", "do", "have", "be")
        )
    ):
        return not (words.has("round") and not words.has("game", "total", "all", "after", "prize"))
    if who and not words.has("what"):
        rest = who.after(6)
        takes_it = who.next.isa("take", "get", "keep") and who.next.next.isa("it")
        return (
            takes_it or words.has("prize") or rest.has("win", "prize", "game")
        ) and not rest.has("round", "point", "what")
    return (
        words.has("prize")
        and words.has("get", "take", "keep", "possessive")
        and not words.has("what", "how-many", "can", "allowed")
    )


def _asks_score(words: Span) -> bool:
    wh = words.first("what", "how-many", "who")
    if wh.prev.isa("this"):  # "is that how it works?"
        return False
    if (
        words.has("how-many", "what")
        and words.has("allowed", "must")
        and not words.has("point", "score")
    ):
        return False
    if any(each.count is None for each in words.all("score", "point", "sum", "scoring", "total")):
        return True
    if any(each.word in ("add", "count") and each.next.next.isa("hand") for each in words):
        return True
    if not wh:
        return (
            (words.has("point") and words.has("get"))
            or (words.has("lose") and not words.has("turn"))
            or (words.has("do") and any((each.number or 0) < 0 for each in words))
        )
    if wh.word == "where" and words.has("person") or wh.word == "how much" and not words.has("can"):
        return True
    if words.has("get", "lose", "win", "finally") or (
        wh.isa("how-many") and not wh.next.isa("noun")
    ):
        return not words.has("can", "draw", "deal") or words.has("get")
    standing = any(each.next.isa("query", "now") or not each.next for each in words.all("on", "in"))
    return (
        standing
        or (words.has("hand") and wh.next.isa("be"))
        or (
            words.has("play")
            and words.has("for", "on")
            and words.has("do")
            and not words.has("term", "number", "then")
        )
    )


def _asks_over(words: Span) -> bool:
    return words.has("finish") or any(each.word == "over" for each in words)


def answer_as_put(question: Span, allowed: bool) -> bool | None:
    """Yes or no for "can I...?" and "is that cheating?"; nothing for "who is right?"."""
    if question.has("who", "what", "how-many", "or", "must", "not"):
        return None
    if question.has("forbidden"):
        return None if question.has("allowed", "can") else not allowed
    return allowed if question.has("can", "allowed") else None
