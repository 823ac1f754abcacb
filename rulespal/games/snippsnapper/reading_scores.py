"""Reads the end of a game: who went out, and everyone's battle cards and cards left."""

from dataclasses import dataclass

from rulespal.games.snippsnapper.battles import HIGHEST
from rulespal.games.snippsnapper.situations import Result, Scores, Sum
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.tallies import is_points, read_totals, with_everyone
from rulespal.referee.situation import ME, Situation

SMALLEST_BATTLE_CARD = 10  # a smaller bare number beside "battles" or "left" counts cards


@dataclass
class _Draft:
    captured: list[int] | None = None
    battles: int | None = None  # how many battle cards, where their values come separately
    cards_left: int | None = None
    unlisted: int = 0  # cards that were counted, and that a list may yet name
    went_out: bool = False

    def capture(self, *points: int) -> None:
        self.captured = [*(self.captured or ()), *points]

    def result(self, player: str) -> Result:
        captured = None if self.captured is None else tuple(self.captured)
        went_out = self.went_out or self.cards_left == 0
        return Result(player, captured, None if went_out else self.cards_left, went_out)


def read_scores(story: Story) -> Situation | None:
    champion = (
        story.ask is Ask.WINNER
        and not story.question.has("prize")
        and (
            story.question.has("winner", "game", "total")
            and not story.has("suited", "spell")
            or not story.has("suited", "spell", "power", "battle", "nth", "quicker", "both")
            or story.has("point", "total")
        )
    )
    if story.ask is not Ask.SCORE and not champion:
        disputed = (
            story.claims
            and story.counting("card")
            and story.has("left", "hand")
            and story.has("battle", "point")
        )
        if not disputed:
            return None
    played = (
        story.has("left", "hand", "hold")
        or bool(story.counting("card"))
        or (not champion and (story.has("out") or any(map(_is_out, story))))
    )
    tallies = [each for each in story.all("number") if _is_tally(each, played)]
    Span(tallies).use()
    drafts, table_card = (
        _results(story) if played or (story.has("battle") and not champion) else ({}, None)
    )
    if not drafts and not tallies and not (champion and story.table.rounds):
        return None
    wanted = _wanted(story, champion, bool(tallies))
    earlier = read_totals(story, tallies) if tallies or (champion and story.table.rounds) else ()
    if champion and not drafts:
        earlier = with_everyone(story, earlier)
        story.unexplained += [
            each
            for each in story.all("one", "game")
            if each.article == "this"
            and not story.has("total")
            or each.article == "this"
            and not story.has("earlier", "before", "after")
            and len(earlier[0].points) == 1
        ][:1]
    Span(story.counting("period", "player")).use()
    results = tuple(draft.result(player) for player, draft in drafts.items())
    if len(results) > 1:
        results = tuple(
            each
            for each in results
            if each.player not in (SOMEONE, "he", "she", "they")
            or each.captured is not None
            or each.cards_left
        )
    player = None if champion else story.asked_about
    if wanted is Sum.DEDUCTION:
        results = tuple(each for each in results if not each.went_out) or results
    if (
        player is None
        and len(results) > 1
        and not story.question.has("all", "both", "scores", "each", "we")
    ):
        results = tuple(
            each for each in results if each.captured is not None or not each.went_out or table_card
        )
    return Scores(
        results, table_card, earlier, _games_left(story) if champion else None, wanted, player
    )


def _wanted(story: Story, champion: bool, tallies: bool) -> Sum:
    question = story.question
    if champion:
        return Sum.CHAMPION
    if story.has("just") and any(
        each.has("just") and each.has("hand") and not each.has("number") for each in story.clauses
    ):
        return Sum.DEDUCTION
    if not story.has("battle", "point", "capture") and (
        question.first("to").next.next.isa("score") or question.has("card")
    ):
        return Sum.DEDUCTION
    if (
        question.has("deduction", "lose", "penalty")
        and not question.has("total", "score", "after")
        or question.has("deduction")
        and not question.has("total", "after", "with")
    ):
        return Sum.DEDUCTION
    return Sum.TOTAL if tallies and question.has("total", "now", "on", "in", "all") else Sum.POINTS


def _games_left(story: Story) -> int | None:
    counts = [each for each in story.counting("period") if each.number]
    for count in counts:
        if count.clause.has("left", "more") and not count.negated:
            return count.number
    agreed = next(
        (
            each
            for each in counts
            if each.clause.sentence.has("agree") and not each.before(3).has("after")
        ),
        None,
    )
    done = next(
        (
            each
            for each in counts
            if each is not agreed and each.clause.has("after", "play", "finish", "earlier")
        ),
        None,
    )
    return max((agreed.number or 0) - (done.number or 0), 0) if agreed and done else None


def _is_tally(number: Mention, played: bool) -> bool:
    """Whether a number is the score of an earlier game."""
    if not is_points(number) or number.used:
        return False
    clause = number.clause
    if not played:
        return not clause.has("battle") or clause.has("forgot")
    if (
        clause.has("battle", "card", "table", "out", "hand", "captured-points")
        or number.before(3, across=True).has("number")
        and number.before(8, across=True).has("battle")
    ):
        return False
    lead = Span(
        [
            *number.before(10, across=True).until("card", "battle", "out", "hand"),
            *number.after(5).until("person"),
        ]
    )
    period = lead.first("period")
    labelled = bool(period) and (
        period.next.isa("nth")
        or period.prev.isa("nth", "before", "last", "number")
        or period.before(3).has("before", "earlier")
    )
    return (
        labelled
        and not clause.sentence.has("battle", "card", "out")
        or period.clause is clause
        and labelled
    ) or (
        lead.has("total")
        and not clause.sentence.has("battle", "card", "out", "table")
        and not any(map(_is_out, clause.sentence))
    )


def _results(story: Story) -> tuple[dict[str, _Draft], int | None]:
    drafts: dict[str, _Draft] = {}
    table_card = None
    for mention in story:
        restated = (
            mention.isa("number")
            and mention.clause.has("include")
            and (
                mention.owner
                or mention.article == "the"
                or mention.before(4).until("be").has("include")
            )
            and not mention.before(3).has("be")
        )
        if (
            mention.used
            or restated
            or mention.clause.has("because")
            and not mention.isa("out")
            or _is_lost(mention)
        ):
            mention.used = True
            continue
        if mention.isa("number") and _is_on_the_table(mention):
            mention.used, table_card = True, mention.number
            continue
        for player in mention.players:
            draft = drafts.get(player, _Draft())
            _note(mention, draft)
            if draft != _Draft():
                drafts[player] = draft
    if (cue := _latest_out(story)) and cue.proposed:
        for player, draft in drafts.items():
            draft.went_out = player == cue.player
    if any(each.negated and each.clause.has("nobody") for each in story.all("battle")):
        for draft in drafts.values():
            draft.capture()
    for draft in drafts.values():
        if draft.went_out and draft.captured is None and story.first("table").before(4).has("just"):
            draft.capture()
        if (
            draft.battles
            and draft.captured
            and len(draft.captured) == 1
            and story.has("each", "all", "both")
            and draft.battles > 1
            and _is_each(story, draft.captured[0])
        ):
            draft.captured *= draft.battles
        if (draft.went_out or draft.cards_left == 0) and _includes_the_table(story, table_card):
            table_card = 0
    return drafts, table_card


def _latest_out(story: Story) -> Mention | None:
    return next((each for each in reversed(story.all("out")) if not each.negated), None)


def _is_each(story: Story, value: int) -> bool:
    return any(
        each.number == value
        and (each.after(2).has("each") or each.before(3).has("each", "all", "both"))
        for each in story.all("number")
    )


def _includes_the_table(story: Story, table_card: int | None) -> bool:
    cues = [each for each in story.all("include") if not each.negated]
    cues += [
        each
        for each in story.all("table")
        if each.before(4).has("with") and table_card is None and not each.clause.has("on")
    ]
    totalled = any(
        each.clause.has("total")
        and (each.clause.sentence.has("out") or any(map(_is_out, each.clause.sentence)))
        and not each.clause.sentence.question
        for each in story.all("number")
    )
    return bool(cues) or (table_card is None and totalled and not story.has("table", "before"))


def _is_lost(mention: Mention) -> bool:
    """Whether this is the battle card of a broken spell, which nobody captured."""
    sentence = mention.clause.sentence
    lost = sentence.affirms("broken") and not mention.clause.has(
        "win", "capture", "hand", "left", "have"
    )
    return mention.isa("number", "battle") and lost and not mention.counts("card")


def _is_on_the_table(number: Mention) -> bool:
    if number.counts("card") or number.suit:
        return False
    ahead = number.after(6, across=True).until(
        "number", "person", "comma", "and", "before", "break", "include", "with"
    )
    behind = number.before(8, across=True).until("number", "person")
    if (
        behind.has("table")
        and not behind.has("include")
        and (number.clause.has("table") or not number.clause.has("noun", "person"))
    ):
        return not behind.first("table").before(5).until("comma", "and", "person").has("number")
    under = (
        behind.has("battle")
        and behind.has("under", "last", "now")
        and number.clause.has("be", "score")
    )
    return (
        ahead.has("table")
        or under
        or (
            number.article == "the"
            and number.before(3).has("take", "get", "capture", "and")
            and number.clause.sentence.has("out")
        )
    )


def _note(mention: Mention, draft: _Draft) -> None:
    clause = mention.clause
    if mention.isa("out") or _is_out(mention):
        draft.went_out = not mention.negated
    elif (
        mention.isa("battle", "point", "win", "capture")
        and mention.negated
        and not clause.has("table")
    ):
        draft.capture()
    elif (
        mention.isa("nothing")
        and not mention.next.isa("left", "in", "unknown")
        and not clause.has("say")
    ):
        draft.capture()
    elif mention.isa("card") and mention.negated and not clause.has("table", "include"):
        draft.cards_left = 0
    elif (
        mention.isa("power")
        or mention.isa("suited")
        or (
            mention.isa("card")
            and mention.word == "card"
            and mention.article == "a"
            and not clause.has("table", "score", "of")
            and mention.next.word not in ("down", "out")
        )
    ):
        mention.used = True
        among = (
            clause.has("include", "of", "one")
            or (clause.has("be") and not clause.has("have", "left", "hand", "keep"))
            or mention.prev.isa("last")
            or clause.has("play", "out")
        )
        mention.used = (
            not among
            or not mention.isa("power")
            or mention.word.endswith("s")
            or clause.has("include", "of", "one", "play", "out")
        )
        if (
            not among
            and not mention.negated
            and mention.count is None
            and not (mention.isa("power") and mention.word.endswith("s"))
        ):
            named = draft.unlisted > 0 and (
                mention.prev.isa("comma", "colon", "break", "dash")
                and mention.prev.before(4).has("card")
                or draft.unlisted < (draft.cards_left or 0)
            )
            draft.unlisted = draft.unlisted - 1 if named else 0
            draft.cards_left = (draft.cards_left or 0) + (not named)
    elif mention.isa("number"):
        mention.used = True
        _note_number(mention, draft)
    elif mention.isa("spell"):
        mention.used = True


def _follows_a_count(number: Mention) -> bool:
    """Whether "Dad two" goes on from "Mum has three cards"."""
    return (
        not number.unit
        and number.prev.isa("person")
        and number.before(8, across=True).first("number").counts("card")
        | number.before(8, across=True).first("number").prev.isa("person")
        and (number.number or 0) != 0
        and not number.after(4, across=True).has("card", "left")
    )


def _is_out(mention: Mention) -> bool:
    if mention.word == "out":
        return (
            mention.prev.isa("person", "colon", "be", "nth", "one", "break", "dash")
            or not mention.prev
        )
    if (
        mention.isa("finish")
        and mention.after(3, across=True).has("card", "hand", "nth")
        and not mention.after(2).has("number", "with", "of")
    ):
        return mention.prev.isa("person")
    return (
        mention.word == "card"
        and mention.prev.isa("last")
        and bool(mention.owner)
        and mention.after(2, across=True).has("play") | mention.clause.has("play", "out")
    )


def _note_number(number: Mention, draft: _Draft) -> None:
    value, clause = number.number or 0, number.clause
    small = 0 <= value < SMALLEST_BATTLE_CARD and not number.isa("repeated")
    ahead = number.after(3).until("number", "and")
    in_hand = ahead.has("left", "hand") or (
        number.before(3).until("number").has("hold", "left", "hand")
        and not ahead.has("battle", "point")
    )
    if number.counts("period", "player", "turn"):
        return
    if number.counts("card") and Span([*number.after(3), *number.before(2)]).has("capture"):
        return
    if number.counts("card", "power"):
        if number.counts("card") and number.after(3).has("score", "of") and not in_hand:
            draft.battles = value
        elif not (
            number.counts("power")
            and (clause.has("include", "of", "be") and not clause.has("have", "left"))
        ):
            draft.cards_left = draft.unlisted = (draft.cards_left or 0) + value
    elif number.next.isa("of") and number.next.next.isa("it", "what"):
        return
    elif (
        number.article == "a"
        and 0 < value <= HIGHEST
        and number.after(5, across=True).until("battle", "point", "with").has("hand")
        or (
            number.article == "a"
            and 0 < value <= HIGHEST
            and value % 5
            and clause.has("hold", "hand", "left")
        )
    ):
        draft.cards_left = (draft.cards_left or 0) + 1
    elif (
        number.counts("battle")
        and value == 5
        and number.prev.isa("colon", "break")
        and ahead.has("break")
    ):
        draft.capture(value)  # a column of a score table
    elif number.counts("battle") and small and not ahead.has("point"):
        draft.battles = value
        if value == 0:
            draft.capture()
    elif in_hand and not number.counts("point", "battle") and (small or ahead.has("left", "hand")):
        draft.cards_left = (draft.cards_left or 0) + value
    elif small and value and _follows_a_count(number):
        draft.cards_left = value
    elif (
        small
        and value not in (0, 5)
        and not number.unit
        and not clause.has("battle", "point", "score")
    ):
        number.used = draft.captured is not None and draft.cards_left is None
        draft.cards_left = value if number.used else draft.cards_left
    elif value < 0 or (
        value % 5
        and not number.unit
        and not Span([*ahead, *number.before(4)]).has("battle", "point", "score")
    ):
        number.used = False
    else:
        draft.capture(value)
