"""Reads hands and scores: who called or went out, who holds what, and the points so far."""

from rulespal.games.nom_nom.reading_cards import card_of, is_card, odd_suit
from rulespal.games.nom_nom.scoring import GOAL
from rulespal.games.nom_nom.situations import Card, Ending, Hand, HandValue, Scores, Wanted
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Story
from rulespal.referee.reading.tallies import is_points, read_totals
from rulespal.referee.situation import ME, Situation

_WANTED = {Ask.WINNER: Wanted.WINNER, Ask.STARTER: Wanted.STARTER}
_NAMELESS = (SOMEONE, "they")


def read_hand_value(story: Story) -> Situation | None:
    question = story.question
    about_a_hand = question.has("hand", "sum") or any(
        each.word in ("value", "worth") for each in question
    )
    about_a_hand &= not question.has("all", "who", "get", "scores", "both") or question.has("sum")
    holders = {each.player for each in story.all("number") if is_card(each)}
    alone = (
        len(holders) <= 1
        and not story.affirms("call", "out", "lowest", "tie")
        and not _went_out(story)
        and not story.has("deck")
    )
    asked = story.ask is Ask.SCORE or (
        story.ask is not Ask.WINNER
        and any(
            each.has("number") and not each.has("verb", "can") or each.has("score")
            for each in story.claims
        )
        and story.has("hand", "hold", "left")
        and not story.has("can", "want", "call")
    )
    if not asked or not (about_a_hand or alone) or (question.has("can") and not about_a_hand):
        return None
    cards: list[Card] = []
    player = story.asked_about if len(holders) > 1 else None
    for mention in story.all("number", "power-card", "card"):
        if player and mention.player != player:
            mention.used = True
        else:
            _hold(mention, cards, story)
    if not cards:
        return (
            HandValue()
            if any(each.owner for each in story.all("hand"))
            and not story.has("lowest")
            and not story.counting("point")
            else None
        )
    suit = odd_suit(story)
    return HandValue(tuple(Card(each.number, each.suit or suit, each.power) for each in cards))


def _hold(mention: Mention, cards: list[Card], story: Story) -> None:
    """Follow one card into or out of the hand."""
    if mention.isa("power-card"):
        if (
            mention.article == "a"
            or mention.count
            or (mention.prev.isa("of") and mention.prev.prev.word == "one")
        ):
            named = mention.after(3, across=True).has("number") and not mention.next.isa(
                "and", "comma"
            )
            cards += (
                []
                if named or mention.before(3).has("be")
                else [Card(power=True)] * (mention.count or 1)
            )
        return
    if mention.isa("card"):
        if (
            mention.before(2).has("other", "more")
            and not mention.after(4, across=True).has("number")
            and mention.word == "card"
        ):
            cards.append(Card())
        return
    mention.used = True
    if (
        mention.unit
        or mention.prev.isa("under", "than")
        or mention.isa("plural")
        or mention.clause.has("because")
    ):
        mention.used = not mention.counts("point") or mention.prev.isa("on")
        return
    card = card_of(mention)
    verb = mention.before(14).until("hand").first("verb") or mention.after(3).first(
        "discard", "lay"
    )
    gone = verb.isa("discard", "lay", "play", "give") and not verb.negated
    gone |= (
        mention.after(5).until("and", "but").affirms("table", "lay")
        and not mention.after(5).has("to", "can")
        or (
            mention.clause.has("spread", "table")
            and not mention.clause.has("hand", "hold", "left", "not")
        )
    )
    gone |= mention.before(8, across=True).until("hand", "hold", "left").has(
        "table"
    ) and not mention.clause.has("hand", "hold", "left")
    twin = next(
        (each for each in cards if each.number == card.number and card.suit in (None, each.suit)),
        None,
    )
    if gone and twin:
        cards.remove(twin)
    elif not gone and not (twin and mention.article in ("the", "this")):
        cards.append(card)


def _went_out(story: Story) -> Mention | None:
    for cue in story:
        emptied = (
            cue.isa("hand")
            and cue.after(3).has("empty")
            or cue.isa("hand")
            and cue.prev.isa("empty")
        )
        none_left = (
            cue.isa("card")
            and (cue.count == 0 or cue.negated and cue.prev.isa("not", "more"))
            and not cue.clause.has("deck")
        )
        last = (
            cue.isa("card", "one")
            and cue.prev.isa("last")
            and cue.before(5).has("discard", "lay", "play", "out")
            and not cue.clause.has("deck")
        )
        bare = (
            cue.word == "out"
            and cue.prev.isa("person", "colon", "be")
            or cue.isa("nothing", "empty")
            and cue.after(3).has("hand")
        )
        if (
            (cue.isa("out") and not cue.negated and not cue.clause.has("deck", "pile"))
            or emptied
            or none_left
            or (last and not cue.negated)
            or bare
        ):
            return cue
    return None


def read_scores(story: Story) -> Situation | None:
    disputed = (
        story.ask is Ask.LEGAL
        and story.has("call")
        and any(each.has("point", "lose", "get") for each in story.claims)
    )
    if story.ask not in (Ask.SCORE, Ask.WINNER, Ask.STARTER) and not disputed:
        if (
            (story.ask is not Ask.NOTHING and not story.implied)
            or story.has("turn")
            or not story.affirms("call", "deck")
            or len({each.player for each in story.all("number")}) < 2
        ):
            return None
    out = _went_out(story)
    caller, ending = _ending(story, out)
    if ending is Ending.DRAW_PILE and not story.has("deck", "pile", "empty"):
        story.assume("With no call and no empty hand, it was the draw pile that ended the round.")
    played = bool(out or ending or story.has("hand", "lowest") or story.question.has("round"))
    Span(story.counting("period", "turn", "player", "card")).use()
    tallies = [
        each for each in story.all("number") if not each.used and _is_tally(each, played, story)
    ]
    Span(tallies).use()
    hands, lowest = _hands(story, out, caller)
    story.unexplained += story.all("lowest")[1:] if lowest and story.ask is Ask.WINNER else []
    story.unexplained += (
        story.all("name") if "another player" in lowest and len(story.people) > 2 else []
    )
    if not (
        hands
        or out
        or caller
        or lowest
        or tallies
        or (story.ask is Ask.WINNER and story.table.rounds)
    ):
        return None
    wanted = _WANTED.get(story.ask, Wanted.POINTS)
    question = story.question
    running = question.has("total", "now", "on", "more", "after") or (
        question.has("score") and question.has("be") and not question.has("round")
    )
    if wanted is Wanted.POINTS and tallies and (running or not played):
        wanted = Wanted.TOTAL
    earlier = read_totals(story, tallies) if wanted in (Wanted.WINNER, Wanted.TOTAL) else ()
    player = story.asked_about if story.ask is Ask.SCORE else None
    if player not in (None, ME, caller, *(hand.player for hand in hands)) and len(hands) > 1:
        player = None
    if out and story.ask is Ask.SCORE and not hands and not caller:
        player = player or out.owner or out.player
    went_out = out and (out.owner or out.player)
    return Scores(hands, ending, caller, went_out, lowest, earlier, wanted, player)


def _ending(story: Story, out: Mention | None) -> tuple[str | None, Ending | None]:
    calls = story.all("call")
    if (
        calls
        and calls[-1].negated
        and (
            calls[-1].clause.has("nobody")
            or not calls[-1].clause.subjects
            or calls[-1].prev.word == "no"
            and not any(not each.negated for each in calls)
        )
    ):
        return None, None if out else Ending.DRAW_PILE
    callers = [
        _caller(each) for each in calls if not each.negated and not each.before(7).has("before")
    ]
    named = [each for each in callers if each != SOMEONE]
    if (
        len({each.player for each in calls if not each.negated and each.clause.sentence.turn == 0})
        > 1
        or any(
            each.clause.has("round") and each.clause.first("round").prev.isa("last")
            for each in calls
        )
        and story.has("this")
    ):
        return None, Ending.CALL
    if named:
        latest = [each for each in calls if not each.negated][-1]
        return named[-1] if latest.clause.sentence.turn else named[0], Ending.CALL
    if callers:
        return None, Ending.CALL
    ran_out = (
        story.has("deck", "pile")
        and story.has("empty", "last", "finish")
        or any(each.word.endswith(" out") and each.isa("empty") for each in story)
    )
    return None, Ending.DRAW_PILE if (ran_out or calls) and not out else None


def _caller(call: Mention) -> str:
    if call.owner:
        return call.owner
    named = call.after(3).until("number", "comma", "with", "and").first("person")
    if named and (named.prev.isa("by", "be", "colon") or not call.clause.subjects):
        return named.value
    if call.next.isa("colon") and call.next.next.isa("person"):
        return call.next.next.value
    if call.clause.subjects and call.article != "a":
        return call.clause.subjects[0]
    return (
        SOMEONE
        if call.article == "a"
        or call.before(3).has("be", "player", "one")
        or call.after(2).has("be")
        else ME
    )


def _is_tally(number: Mention, played: bool, story: Story) -> bool:
    """Whether a number is somebody's score in the game, and not their hand."""
    value, clause = number.number or 0, number.clause
    if not is_points(number):
        return False
    if not played or value < 0:
        return True
    if (
        story.ask is Ask.SCORE
        and not story.question.has("total", "now", "score", "on")
        and not number.counts("point")
        and not clause.sentence.has("scores", "before", "earlier")
    ):
        return False
    if (
        value > GOAL + 1
        or clause.has("call", "hand", "hold", "finally", "discard", "lowest")
        and not (number.counts("point") and number.before(3).has("on"))
    ):
        return False
    if (
        number.counts("point")
        or number.before(2).has("on", "in")
        and not number.before(4).has("tie", "call")
    ):
        return True
    lead = number.before(30, across=True).until("call", "hand", "deck", "out")
    cue = lead.first("scores", "point", "before", "earlier") or lead.first("score", "on", "period")
    if number.prev.isa("of") or (cue.word == "total" and cue.article):
        return False
    return (
        bool(cue)
        and (not cue.isa("period") or cue.next.isa("nth"))
        and (story.ask is Ask.WINNER or not cue.isa("on"))
    )


def _hands(
    story: Story, out: Mention | None, caller: str | None
) -> tuple[tuple[Hand, ...], tuple[str, ...]]:
    held: dict[str, list[Mention]] = {}
    for clause in story.clauses:
        numbers = [
            each for each in clause.all("number") if not each.used and is_points_or_card(each)
        ]
        for number in numbers:
            verb = number.before(8).first("verb")
            number.used = True
            if (
                verb.isa("discard", "lay", "play", "draw", "give", "take", "lose", "get")
                and not verb.isa("have")
                and not number.prev.isa("to")
                or (out and number.player == (out.owner or out.player))
            ):
                continue
            for player in _holders(number, clause, numbers, caller, story):
                earlier = held.setdefault(player, [])
                if earlier and not _continues(earlier[-1], number):
                    number.used = (
                        (
                            clause.has("finally", "now", "then", "left", "finish", "last")
                            and {each.value for each in clause.all("person")} <= {player}
                        )
                        or [each.number for each in earlier] == [number.number]
                        or sum(each.number or 0 for each in earlier) == number.number
                    )
                    earlier.clear()
                earlier.append(number)
    hands = {player: _hand(player, numbers) for player, numbers in held.items()}
    for tie in story.all("tie", "same"):
        _share_a_value(tie, hands)
    lowest = _lowest(story, caller) if len(hands) < 2 and not out else ()
    if not lowest and not out and (hands or caller):
        for person in story.everything.all("person"):
            if (
                person.value not in (*hands, *_NAMELESS)
                and not person.prev.isa("with")
                and person.clause.has("play", "not", "few", "call", "and", "doubt")
                and person.clause not in story.claims
                and not (person.value == ME and person.clause.has("doubt"))
                and not person.isa("you")
                and not person.clause.sentence.question
            ):
                hands[person.value] = Hand(person.value)
    return tuple(hands.values()), lowest


def is_points_or_card(number: Mention) -> bool:
    return (not number.unit or number.counts("point", "hand")) and not number.negated


def _continues(earlier: Mention, number: Mention) -> bool:
    """Whether two numbers are cards of one hand."""
    gap = number.before(number.index - earlier.index - 1, across=True)
    return (
        number.index - earlier.index < 5
        and not gap.has("verb", "be", "so", "total", "break")
        and all(each.word != "=" for each in gap)
        and earlier.clause.sentence is number.clause.sentence
    )


def _holders(
    number: Mention, clause: Clause, numbers: list[Mention], caller: str | None, story: Story
) -> tuple[str, ...]:
    if number.owner:
        return (number.owner,)
    lead = number.before(8, across=True).until("number")
    if clause.has("others") or (
        not clause.named
        and clause.sentence.has("others")
        and clause.sentence.first("others").index < number.index
    ):
        return (
            f"another player ({numbers.index(number) + 1})"
            if len(numbers) > 1
            else "another player",
        )
    if clause.has("we") and clause.has("each", "both", "tie", "all") and len(clause.subjects) < 2:
        return story.people
    if len(clause.subjects) == len(numbers) > 1:
        return (clause.subjects[numbers.index(number)],)
    tie = lead.first("tie", "beat") or number.after(4).first("tie")
    if tie.isa("tie") and (partner := tie.after(3).first("person")):
        return tuple(dict.fromkeys((*tie.players, partner.value)))
    if not clause.named and lead.has("call") and caller:
        return (caller,)
    if not clause.named and clause.has("lowest", "then") and clause.has("be", "have"):
        return ("another player",)
    return number.players


def _hand(player: str, numbers: list[Mention]) -> Hand:
    if len(numbers) == 1 and not numbers[0].suit:
        return Hand(player, numbers[0].number)
    return Hand(player, cards=tuple(map(card_of, numbers)))


def _share_a_value(cue: Mention, hands: dict[str, Hand]) -> None:
    """Read "Ann has the same" and "Ann tied with me"."""
    also = cue.word in ("too", "also", "as well", "either") and not cue.clause.has("have")
    if cue.clause.has("number") or not cue.clause.named or cue.negated or also:
        return
    group = [*cue.players, *(each.value for each in cue.after(4).all("person"))]
    known = [hands[each] for each in group if each in hands] or list(hands.values())[:1]
    for player in group:
        if known and player not in hands:
            hands[player] = Hand(player, known[0].value, known[0].cards)


def _lowest(story: Story, caller: str | None) -> tuple[str, ...]:
    """Who had the lowest hand, where the story says so without giving the values."""
    for cue in (
        story.all("tie", "lowest", "beat") if not story.doubts.has("others", "hand", "who") else ()
    ):
        if cue.clause.sentence.question and not cue.clause.has("if", "and", "but"):
            continue
        others = [each.value for each in cue.after(4).all("person")]
        if cue.isa("tie"):
            group = (
                tuple(dict.fromkeys([*cue.players, *others]))
                if not cue.clause.has("we") or len(story.people) != 2
                else story.people
            )
            return (
                group
                if len(group) > 1
                else (*group, caller if caller not in (None, *group) else "another player")
            )
        if cue.negated or (cue.isa("beat") and cue.before(2).has("be", "get")):
            return (others[0] if cue.isa("beat") and others else "another player",)
        return (
            cue.players
            if cue.clause.named or not caller or cue.clause.subjects == (caller,)
            else ()
        )
    return ()
