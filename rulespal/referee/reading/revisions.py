"""Applies corrections and what-ifs: "sorry, Ann had 9", "what about Bitter instead?".

A revised mention takes on its new value where it stands, so a game reads the story as if it had
been told that way from the start. Whatever revises nothing stays, as one more fact.
"""

from collections.abc import Sequence
from dataclasses import replace

from rulespal.referee.reading.story import Clause, Mention, Span, Standing
from rulespal.referee.situation import ME

MOST_REVISIONS = 24

_SPENT = frozenset(["revised"])
_NOT_A_TOPIC = {"noun", "term", "verb", "point", "hand", "period", "round", "game", "turn"}


def _family(mention: Mention, pieces: frozenset[str]) -> str:
    return "number" if mention.isa("number") else min(mention.kinds & pieces, default="")


def _overwrite(old: Mention, new: Mention) -> None:
    if new.isa("suit"):
        old.suit = new.value
    elif new.isa("number"):
        old.number, old.suit = new.number, new.suit or old.suit
        for noun in old.after(3):
            if old.unit and noun.kinds == old.unit:
                noun.count = new.number
    else:
        old.kinds, old.value, old.suit = new.kinds, new.value, ""
        old.number = None
    if new.isa("number", "suit"):
        old.kinds = old.kinds if old.isa("number") else new.kinds
        old.kinds |= {"suited", "term"} if old.suit else set()
    _spend(new)


def _spend(mention: Mention) -> None:
    if mention.unit and mention.next.prev is mention:
        for noun in mention.after(3):
            if noun.kinds == mention.unit:
                noun.kinds = _SPENT
    mention.kinds = _SPENT


def correct_slips(clauses: Sequence[Clause], pieces: frozenset[str]) -> None:
    """Within one message: "four, I mean five", "Uma called, no, Lars did"."""
    values = ("number", *pieces)
    for cue in (each for clause in clauses for each in clause if _takes_back(each)):
        ahead = cue.after(14, across=True).until("stop", "query")
        behind = cue.before(14, across=True) or Span(_last_words(cue))
        first = ahead.first("person", "suit", *values)
        if (
            first.isa("person")
            and not first.after(3).has(*values)
            and behind.until(*values).has("person")
        ):
            _retell(behind.first("person"), first)
        news = _listed(ahead.first(*values, "suit"), "next")
        family = _family(news[0], pieces) if news else ""
        last = (
            next(
                (
                    each
                    for each in behind
                    if each.isa(*values)
                    and (_family(each, pieces) == family or news[0].isa("suit") and each.suit)
                ),
                None,
            )
            if news
            else None
        )
        if last is None or (
            first.isa("person") and news[0].clause is first.clause and first.value != last.player
        ):
            continue
        olds = _listed(last, "prev")[::-1]
        retold = len(news) == len(olds) and (len(news) > 2 or any(map(_same, olds, news)))
        if not retold:
            news = news[:1]
            olds = (
                [each for each in olds if each.isa("repeated")] if last.isa("repeated") else [last]
            )
            news *= len(olds)
        if any(
            old.unit and new.unit and old.unit != new.unit
            for old, new in zip(olds, news, strict=True)
        ):
            continue
        for old, new in zip(olds, news, strict=False):
            _overwrite(old, replace(new))
        for new in news:
            _spend(new)


def _takes_back(cue: Mention) -> bool:
    if cue.word == "no":
        return cue.prev.isa("comma", "dash", "correction") and cue.next.isa(
            "comma", "this", "it", "correction", "number"
        )
    return (
        cue.isa("correction")
        and cue.word not in ("forgot", "missed", "oh", "ah")
        and not cue.next.isa("to")
        and bool(cue.prev)
    )


def _last_words(cue: Mention) -> list[Mention]:
    """The end of the sentence before, where a correction opens a new one."""
    return (
        list(cue.prev.before(8, across=True))
        if cue.word in ("i mean", "i meant", "make that", "*", "sorry")
        else []
    )


def _listed(start: Mention, direction: str) -> list[Mention]:
    """A value, and the numbers that are listed with it."""
    found, mention = [start] if start else [], start
    while start.isa("number") and len(found) < MOST_REVISIONS:
        mention = getattr(mention, direction)
        if mention.isa("number") and not mention.unit and mention.clause is start.clause:
            found.append(mention)
        elif not mention.isa("comma", "and", "dash"):
            break
    return found


def _retell(old: Mention, new: Mention) -> None:
    """Strike out a clause that is at once told again with another subject."""
    verbs = {kind for verb in old.clause.all("verb") for kind in verb.kinds} - {"verb"}
    if old.value != new.value and (new.clause.has(*verbs) or not new.clause.has("verb")):
        old.clause.subjects = (new.value,)
        old.value = new.value


def revise(
    earlier: Sequence[Clause], turn: Sequence[Clause], pieces: frozenset[str], *, answering: bool
) -> None:
    """Let a later message change what the earlier ones said."""
    said = Span(mention for clause in turn for mention in clause)
    cued = said.has("correction", "variation", "instead-of", "forbidden") or any(
        each.isa("and", "not")
        for each in turn[0].mentions[:1]
        + [each for each in turn[0].mentions[:3] if each.word == "no"]
    )
    cued |= any(each.has("so") and each.has("number") for each in turn) and not answering
    if _fills_in(earlier, turn, pieces):
        return
    cued |= turn[0].mentions[0].word == "say" or any(
        new.counts("turn", "player") for new in said.all("number")
    )
    if answering and not cued and not (said.has("suit") and not said.has("number")):
        return
    _swap_people(earlier, said)
    if cued:
        _spend_reasons(turn, pieces)
        said.changed()
    kinds = ("number", *pieces)
    olds = [
        m for clause in earlier if clause.standing is not Standing.CLAIM for m in clause.all(*kinds)
    ]
    values = said.all(*kinds, "suit")[:MOST_REVISIONS]
    named = [each for each in values if _names_an_old_value(each, olds, values)]
    people = {each.value for each in said.all("person")}
    likeliest = sorted(reversed(olds), key=lambda old: not people & set(old.players))
    targets = [next(old for old in likeliest if _same(old, each)) for each in named]
    if named:  # "Sian has 2 and 5, not 6": the 2 is only repeated
        for each in values:
            if (
                each not in named
                and each.isa("number")
                and len(values) > 2
                and any(_same(old, each) and old.players == each.players for old in olds)
                and each.article != "this"
            ):
                _spend(each)
        values = [each for each in values if not each.isa("revised")]
    recalled = [
        each
        for each in values
        if each.article in ("the", "this") and any(_same(old, each) for old in olds)
    ]
    fresh = [each for each in values if each not in named and (each not in recalled or not named)]
    onto = next((each for each in recalled if each.prev.isa("on")), None)
    moved = next(
        (
            old
            for old in olds
            if onto
            and any(_same(each, onto) for each in old.after(3).all(*kinds))
            and old.after(2).has("on")
        ),
        None,
    )
    if moved and onto and not named and len(values) == 2:  # another card on the same one as before
        named, targets, fresh = [onto], [moved], [each for each in values if each is not onto]
    if targets and fresh:
        for each in named:
            _spend(each)
        for old, new in zip(targets, fresh, strict=False):
            _overwrite(old, new)
        return
    for clause in turn:
        news = [each for each in fresh if each.clause is clause]
        if news and not _adds(clause, said) and (cued or clause.named or said.has("query", "suit")):
            _replace(news, olds, pieces, said)


def _fills_in(earlier: Sequence[Clause], turn: Sequence[Clause], pieces: frozenset[str]) -> bool:
    """Take "it's the green 3" to say which card an earlier "my 3" or "the top card" was."""
    values = [each for clause in turn for each in clause.all("number", *pieces) if not each.unit]
    if (
        len(values) != 1
        or not values[0].isa("number")
        or not values[0].before(3).has("be")
        or values[0].clause.has("under", "before", "on", "table")
    ):
        return False
    new, told = values[0], Span(each for clause in earlier for each in clause)
    old = next(
        (
            each
            for each in told.all("number")
            if each.number == new.number and not each.suit and new.suit
        ),
        None,
    )
    if old is None and not told.has("number") and not new.clause.has("top"):
        old = next(
            (
                each
                for each in told.all("card", "power-card", "discards")
                if each.word.endswith("card")
            ),
            None,
        )
        if old and old.isa("discards"):
            return False
    if old:
        _overwrite(old, new)
    return old is not None


def _swap_people(earlier: Sequence[Clause], turn: Span) -> None:
    """ "It wasn't Carl, it was Rosa": Rosa did the last thing that Carl was said to."""
    people = [each for each in turn.all("person") if not each.isa("pronoun")]
    old = next(
        (each.value for each in people if each.prev.isa("not") and not each.next.isa("verb")), None
    )
    new = next((each.value for each in people if each.value != old), None)
    verbs = {kind for verb in turn.all("verb") if verb.isa("term") for kind in verb.kinds} - {
        "verb",
        "term",
    }
    told = [
        each for each in earlier if each.subjects == (old,) and each.standing is not Standing.CLAIM
    ]
    named = [each for each in told if each.has(*verbs)] or [each for each in told if each.named][
        -1:
    ]
    if (
        new is None
        or not named
        or any(len(each.all("number")) and each.has(*verbs) for each in named)
    ):
        return
    for clause in told[told.index(named[0]) :]:
        if clause in named or not clause.named:
            clause.subjects = (new,)


def _spend_reasons(turn: Sequence[Clause], pieces: frozenset[str]) -> None:
    """In "I found another card, so make that 4", the card found is the reason and not one more."""
    concluded = any(
        (each.has("so", "correction", "total") or each.has("be") and each.has("it"))
        and each.has("number")
        and not each.has("more")
        for each in turn
    )
    for clause in turn:
        if (
            concluded
            and not clause.has("so", "total")
            and not (clause.has("correction") and clause.has("number") and not clause.has("more"))
            and (clause.has("more") or not clause.has("number"))
        ):
            for reason in clause.all(
                "number",
                "card",
                *[kind for kind in pieces if clause.has("hand", "unknown", "correction")],
            ):
                _spend(reason)


def _same(old: Mention, new: Mention) -> bool:
    if new.isa("number"):
        return old.isa("number") and old.number == new.number and new.suit in ("", old.suit)
    return old.value == new.value and not new.isa("suit")


def _names_an_old_value(mention: Mention, olds: list[Mention], values: list[Mention]) -> bool:
    """Whether this is the "5" of "6 instead of the 5", "6, not 5" or "the 5 is a 6"."""
    if not any(_same(old, mention) for old in olds):
        return False
    if mention.negated or (
        mention.article == "the"
        and mention.next.isa("for")
        and mention.next.next.isa("number", "piece")
    ):
        return True
    others = [each for each in values if each.index > mention.index]
    becomes = bool(others) and others[0].before(4).has("be") and others[0].article != "the"
    return mention.article in ("the", "this") and becomes


def _adds(clause: Clause, turn: Span) -> bool:
    if turn.has("instead-of") or any(each.word == "instead" for each in turn):
        return False
    placing = any(each.isa("piece", "suited") and each.count is None for each in clause)
    cards = [each for each in clause if each.isa("piece", "suited") and each.count is None]
    besides = clause.mentions[0].word in ("plus", "there") or any(
        each.word == "there" for each in clause.mentions[:3]
    )
    if cards and besides and (clause.mentions[0].word == "plus" or turn.has("same")):
        return True
    if any(each.word == "also" and each.next.isa("have") for each in clause) and not turn.has(
        "correction"
    ):
        return any(each.suit or each.article for each in clause.all("number"))
    if any(
        each.next.isa("verb", "unknown") and not each.next.isa("go")
        for each in clause.all("piece")
        if not each.isa("said")
    ) and not turn.has("variation"):
        return True  # the card does something: "Momnisaur sent it back"
    if (
        clause.has("more", "with")
        and not turn.has("correction")
        and clause.has("play", "more")
        or clause.has("more")
        or any(each.word.startswith("cover") for each in clause)
        or (placing and clause.has("under", "before", "after", "earlier", "bottom"))
        or turn.has("backwards")
    ):
        return True
    placed = clause.has("on") and not clause.has("be", "have")
    return (
        placed or any(each.word in ("also", "plus") for each in clause) and not clause.has("number")
    )


def _replace(news: list[Mention], olds: list[Mention], pieces: frozenset[str], turn: Span) -> None:
    taken: list[Mention] = []
    for new in news:
        if new.isa("suit") and new.clause.has("all", "both"):
            for old in _candidates(new, olds, pieces, turn):
                _overwrite(old, replace(new))
            _spend(new)
        if (
            new.negated
            or new.isa("repeated")
            and turn.has("with")
            or not new.isa("number", "suit", *pieces)
        ):
            continue
        candidates = [old for old in _candidates(new, olds, pieces, turn) if old not in taken]
        alike = [each for each in news if each.unit == new.unit and each.isa("number")]
        whole_list = new.clause.named and len({old.clause for old in candidates}) == 1
        restated = len(alike) > 1 and new.suit and new.clause.has("just")
        if new.isa("number") and restated:
            for old in candidates:
                old.kinds = _SPENT
            taken += candidates
        elif (
            new.isa("number")
            and whole_list
            and (len(alike) > 1 or (len(candidates) > 1 and not new.suit and not new.article))
        ):
            for old in candidates:
                old.kinds = _SPENT
            taken += candidates
        elif candidates and (old := _likeliest(new, candidates, turn)):
            taken.append(old)
            if len(old.players) > 1 and new.clause.named and new.players != old.players:
                old.clause.subjects = tuple(each for each in old.players if each not in new.players)
            else:
                _overwrite(old, new)


def _is_near(old: Mention, new: Mention) -> bool:
    """Whether two numbers are of a size, as a correction and what it corrects usually are."""
    small, large = sorted((abs(old.number or 0), abs(new.number or 0)))
    return large <= max(4 * small, 13) or small == 0


def _topics(clause: Clause) -> set[str]:
    return {kind for noun in clause.all("noun") for kind in noun.kinds} - _NOT_A_TOPIC


def _candidates(
    new: Mention, olds: list[Mention], pieces: frozenset[str], turn: Span
) -> list[Mention]:
    olds = [old for old in olds if not old.isa("revised") and not old.negated]
    if new.isa("number") and new.prev.isa("verb") and not new.prev.isa("have", "get", "play"):
        if done_so := [old for old in olds if old.prev.kinds == new.prev.kinds]:
            return done_so  # "discard 1" for "discard 3"
    if new.isa("suit"):
        cards = [old for old in olds if old.isa("number") and not old.unit]
        return [old for old in cards if not old.suit] or cards
    same = [old for old in olds if _family(old, pieces) == _family(new, pieces)]
    if not new.isa("number") or new.suit:  # one card for another, whatever its kind
        cards = [old for old in olds if (old.suit or not old.isa("number")) and old.count is None]
        alike = [old for old in same if old in cards]
        swaps = not new.isa("said") and (turn.has("variation") or not alike)
        same = [old for old in cards if not old.isa("said")] if swaps else alike
        same = same or [old for old in olds if new.suit and old.isa("number") and not old.unit]
    else:
        unit = (
            new.unit - {"point"}
            if new.counts("point") and not any(o.counts("point") for o in same)
            else new.unit
        )
        if unit - {"noun"}:
            same = [old for old in same if old.unit & unit - {"noun", "term"}] or [
                old
                for old in same
                if not old.unit
                and _topics(new.clause) <= _topics(old.clause)
                and new.counts("point", "hand")
            ]
        elif (
            not new.clause.named
            and not new.clause.has("noun")
            and (
                counted := [
                    old for old in same if any(old.unit == noun.kinds for noun in turn.all("noun"))
                ]
            )
        ):
            same = counted
        elif topics := _topics(new.clause):
            same = [old for old in same if topics & _topics(old.clause) and not old.unit]
        else:
            own = (
                [old for old in same if set(old.players) & set(new.players)]
                if new.clause.named
                else same
            )
            bare = [old for old in own if not old.unit and _is_near(old, new)]
            same = (
                (bare if new.clause.named else [])
                or [old for old in own if _is_near(old, new)]
                or [old for old in own if not old.unit]
                or own
            )
    whose = (
        {new.owner}
        if new.owner
        else {each.value for each in new.clause.all("person")} or set(new.clause.subjects)
    )
    whose -= {ME} if new.clause.first("it").next.isa("be") and not new.clause.named else set()
    owned = [old for old in same if whose & {*old.players, *old.clause.subjects}]
    return owned if whose and (owned or new.isa("number") or not turn.has("variation")) else same


def _likeliest(new: Mention, candidates: list[Mention], turn: Span) -> Mention | None:
    """Choose between several things that could have been meant, or decline to."""
    if len(candidates) == 1:
        return candidates[0]
    is_card = bool(new.suit) or not new.isa("number")
    if is_card and (twin := [old for old in candidates if new.suit and old.number == new.number]):
        return twin[-1]
    if len({old.clause for old in candidates}) > 1 and (
        asked := [
            old for old in candidates if old.clause.has("play") and old.clause.sentence.question
        ]
    ):
        candidates = [old for old in candidates if old not in asked[1:]]
    moves = [
        old
        for old in candidates
        if (old.proposed or old.clause.has("play") and old.clause.sentence.question)
        and not old.before(4).has("on", "with", "to")
    ]
    covering = [old for old in candidates if old.after(2).has("on")]
    if not is_card and not moves and not all(old.suit for old in candidates):
        return (
            candidates[-1]
            if new.clause.named
            and len({o.clause for o in candidates}) > 1
            and not candidates[-1].counts("point")
            else None
        )
    covering = [old for old in covering if old.after(5).has("number", "piece")]
    move = (moves or covering or candidates)[-1]
    about_the_table = new.clause.has("top", "table") or (
        new.clause.has("be")
        and new.clause.has("it")
        and not new.isa("number", "suit")
        and not turn.has("play")
    )
    if about_the_table and (moves or covering):
        rest = [old for old in candidates if old is not move]
        return next((old for old in reversed(rest) if old.clause.has("top")), rest[-1])
    return move
