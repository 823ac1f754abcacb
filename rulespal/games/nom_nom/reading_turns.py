"""Reads a Nom Nom turn: the call, the draw, the spreads, the discard and the powers."""

from rulespal.games.nom_nom.reading_cards import card_of, is_card, read_spreads
from rulespal.games.nom_nom.situations import (
    Action,
    Call,
    Card,
    Draw,
    LayDown,
    Power,
    PowerUse,
    Source,
    Turn,
)
from rulespal.games.nom_nom.spreads import POWER_NUMBERS
from rulespal.games.nom_nom.turns import POWERS
from rulespal.referee.reading.numbers import how_many
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.situation import Situation

_MOVES = ("draw", "take", "lay", "play", "discard", "steal", "dig", "look")


def _calls(story: Story) -> list[Mention]:
    return [
        each
        for each in story.all("call")
        if not each.negated and not each.before(3).has("before", "until")
    ]


def read_call(story: Story) -> Situation | None:
    calls = _calls(story)
    if (
        not calls
        or story.ask not in (Ask.LEGAL, Ask.NOTHING)
        or story.ask is Ask.NOTHING
        and not story.has("turn")
    ):
        return None
    call = next((each for each in reversed(calls) if each.proposed), calls[0])
    caller = call.owner or call.player
    if not call.proposed and story.question.has("get", "lose", "point"):
        return None
    moves = [each for each in story.all(*_MOVES) if _is_done(each)]
    others = [each for each in moves if each.player != caller and each.clause.subjects]
    if _plays_twice(story):
        return None
    if (
        (others or _turn_after_a_call(story, call))
        and not call.proposed
        and not story.question.has("call")
    ):
        return None
    own = [
        each
        for each in moves
        if each not in others
        and not each.isa("look")
        and not each.after(3).has("turn")
        and not (
            each.isa("play", "take")
            and each.after(2).has("unknown")
            and not each.after(4).has("number", "card", "spread")
        )
    ]
    later = [
        each
        for each in own
        if each.index > call.index
        and (
            each.clause.has("then", "can", "want", "same", "left", "and")
            and each.clause.sentence.turn == call.clause.sentence.turn
        )
        and not each.clause.has("earlier", "after", "just")
    ]
    mid_turn = [each for each in own if each not in later and not each.clause.has("last")]
    if others and story.has("number") and story.ask is Ask.NOTHING:
        return None
    at_start: bool | None = None
    if (
        story.denies("draw", "take")
        or any(each.before(2, across=True).has("before") for each in story.all("draw", "take"))
        or story.has("start")
    ):
        at_start = True
    if (
        mid_turn
        or _is_out_of_turn(story, caller)
        or any(each.after(3).has("turn") and each.article for each in story.all("finish"))
    ):
        at_start = False
    already = any(
        each.player != caller and each.clause.named and each.index < call.index for each in calls
    )
    turns = _turns_had(story)
    story.use()
    return Call(turns, at_start, bool(later), already)


def _turn_after_a_call(story: Story, call: Mention) -> bool:
    return any(
        each.prev.isa("last") and each.index > call.index and each.player != call.player
        for each in story.all("turn")
    )


def _is_done(verb: Mention) -> bool:
    """Whether the verb tells of a move that is made or proposed, and not one that isn't."""
    noun = (
        verb.article
        or verb.prev.isa("dash")
        and verb.prev.prev.isa("unknown")
        or (verb.owner and verb.prev.prev.isa("after"))
        or verb.next.isa("pile")
        or verb.prev.isa("top", "of")
    )
    return (
        not verb.negated
        and not verb.before(2, across=True).has("before")
        and not noun
        and not verb.isa("start")
    )


def _is_out_of_turn(story: Story, player: str) -> bool:
    for turn in story.all("turn", "go"):
        if turn.owner and (
            turn.negated
            if turn.owner == player
            else turn.before(4).has("be", "in", "on")
            and not turn.prev.isa("last", "nth")
            and not turn.before(4).has("after")
        ):
            return True
        if turn.prev.word == "out of":
            return True
    return False


def _turns_had(story: Story) -> int | None:
    """The fewest turns that the story says anyone has had."""
    counts = []
    for number in story.all("number", "nth"):
        counts_turns = (
            number.counts("turn")
            or number.next.isa("go")
            or (number.counts("round") and number.isa("number"))
        )
        heading = story.first("turn")
        listed = (
            heading.index < number.index
            and (heading.clause.has("colon") or heading.clause.sentence is number.clause.sentence)
            and not number.before(24, across=True).until("turn").has("call", "hand", "hold", "with")
            and number.before(4).has("person")
        )
        counts_turns |= (
            not number.unit
            and (listed or number.before(3).has("just") and story.has("turn"))
            and not number.clause.has("hand", "hold", "call")
            and (number.number or 0) < 6
            and not number.article
        )
        if counts_turns and number.number is not None:
            done = number.isa("number") or (
                number.clause.has("finish", "have", "after") and not number.negated
            )
            counts.append(number.number - (not done or number.negated))
    if not counts and any(each.before(3).has("few") for each in story.all("turn")):
        return 3
    if not counts and story.denies("turn") and story.has("have"):
        return 0
    return min(counts, default=None)


def read_turn(story: Story) -> Situation | None:
    if story.ask not in (Ask.LEGAL, Ask.NOTHING):
        return None
    numbers = [each for each in story.all("number") if is_card(each)]
    if story.ask is Ask.NOTHING and (
        story.has("what", "how-many", "who")
        or not numbers
        or not story.has("query", "spread", "lay")
    ):
        return None
    powers = _powers(story)
    discard = next(
        (each for each in reversed(story.all("discard")) if _is_own_move(each, story)), None
    )
    named = {
        card.number
        for verb in story.all("discard")
        if _is_own_move(verb, story) and verb.clause.sentence.turn == 0
        for card in verb.after(1).all("number")
        if is_card(card)
    }
    discards = None if powers or discard is None else max(_discard_count(discard), len(named))
    draws = _draws(story) if not powers else _draws_to_discard(story, powers[0])
    for number in numbers:
        if number.before(3).until("comma", "and").has("discard") or (powers and not number.used):
            number.used = True
    rest = [
        each
        for each in numbers
        if not each.used
        and (each.isa("repeated") or not each.before(3).has("keep", "give", "left"))
        and not each.after(2).has("left")
    ]
    order, skipped = _order(story) if not powers else ((), ())
    rest = [
        each
        for each in rest
        if not each.prev.isa("under", "than")
        and not (each.word == "one" and not each.suit and len(rest) == 1)
    ]
    drawn = (
        draws[0].card
        if draws
        and draws[0].card != Card()
        and (draws[0].into_spread or (rest and draws[0].into_spread is None))
        else None
    )
    spreads = read_spreads(story, rest, drawn) if rest and Action.LAY not in skipped else ()
    if drawn and spreads:
        draws = (Draw(draws[0].source, draws[0].card, draws[0].count, True), *draws[1:])
    if (
        draws
        and draws[0].card == Card()
        and draws[0].count == 1
        and len(rest) == 1
        and not story.affirms("lay", "play", "spread")
    ):
        draws, spreads = (Draw(draws[0].source, card_of(rest[0]), 1, draws[0].into_spread),), ()
    whole = _lays_whole_hand(story)
    out_of_turn = _is_out_of_turn(
        story, story.question.first("person").value or "me"
    ) or _plays_twice(story)
    story.use()
    if not powers:
        story.unexplained += [
            each
            for each in story.all("look", "steal", "dig", "trigger", "give")
            if not each.negated and each.after(4).has("hand", "card", "top", "deck", "discards")
        ]
    if len(rest) < 3 and not (draws or story.has("lay", "play", "spread", "on", "go")):
        spreads = ()
    if spreads and not (
        draws or powers or whole or skipped or out_of_turn or len(order) > 1 or (discards or 1) > 1
    ):
        return LayDown(spreads)
    if not (
        draws or spreads or powers or whole or skipped or out_of_turn or len(order) > 1 or discards
    ):
        return None
    return Turn(
        order, skipped, draws, spreads, discards, powers, whole, bool(_calls(story)), out_of_turn
    )


def _plays_twice(story: Story) -> bool:
    had_one = any(
        each.prev.isa("last") and each.clause.has("have", "take", "after")
        for each in story.all("turn", "go")
    )
    wants = [
        each
        for each in story.all("more", "nth")
        if each.proposed
        and (each.isa("more") or each.number == 2)
        and (each.after(2).has("turn", "go") or each.next.isa("stop", "query"))
    ]
    twice = any((each.count or 0) > 1 and each.clause.has("take") for each in story.all("turn"))
    return bool(_calls(story)) and (twice or (had_one and bool(wants)))


def _actor(story: Story) -> str | None:
    """Whose turn the message asks about."""
    moves = [each for each in story.all(*_MOVES, "keep") if _is_done(each) and each.clause.subjects]
    asked = (
        [each for each in moves if each.proposed]
        or [each for each in moves if each.isa("draw", "take", "lay", "play")]
        or moves
    )
    return asked[-1].player if asked else None


def _is_own_move(verb: Mention, story: Story) -> bool:
    relative = (
        verb.prev.isa("to")
        and verb.before(4).has("card", "nothing", "one", "left", "empty", "not")
        or verb.after(2).has("be")
    )
    return (
        _is_done(verb)
        and not relative
        and (not verb.clause.subjects or verb.player == _actor(story))
    )


def _discard_count(verb: Mention) -> int:
    cards = [each for each in verb.after(6).until("verb", "then", "with", "on") if is_card(each)]
    counted = verb.after(3).first("number")
    if counted.counts("card") or verb.after(2).has("both"):
        return counted.number or 2
    return len(cards) or 1


def _order(story: Story) -> tuple[tuple[Action, ...], tuple[Action, ...]]:
    """The steps of the turn in the order done, and those that are said to be left out."""
    order: list[Action] = []
    skipped: list[Action] = []
    deferred: list[Action] = []  # "before drawing, I..."
    for verb in story.all("draw", "take", "lay", "play", "discard"):
        action = _action(verb)
        if action is None or (verb.article and not verb.prev.isa("skip")) or verb.next.isa("pile"):
            continue
        lead = verb.before(3)
        if verb.before(2, across=True).has("before") and not verb.negated:
            deferred.append(action)
            continue
        if (
            (verb.negated and not verb.clause.has("have", "must") or lead.has("skip"))
            and not verb.after(2).has("it")
            or verb.negated
            and action is Action.LAY
            and not story.affirms("lay", "extend")
        ):
            if not (
                action is Action.DRAW
                and verb.after(5, across=True).has("filler")
                and story.has("can")
                and not lead.first("not").word == "without"
            ):
                skipped.append(action)
            elif action not in order:
                order.append(action)
                skipped.append(action)
        elif _is_own_move(verb, story) and action not in order[-1:]:
            stated_late = lead.has("after", "earlier") or (
                verb.before(2).has("have", "past") and verb.word != "draw"
            )
            if stated_late and not verb.clause.has("then"):
                order.insert(max(len(order) - 1, 0), action)
            elif action not in order and (
                not order
                or verb.clause.has("then", "after", "and", "can", "want")
                or verb.clause.sentence.turn == 0
            ):
                order.append(action)
    return tuple(dict.fromkeys(order + deferred * bool(order))), tuple(dict.fromkeys(skipped))


def _action(verb: Mention) -> Action | None:
    if verb.isa("discard"):
        return Action.DISCARD
    if verb.isa("draw", "take"):
        return None if verb.after(3).has("turn") else Action.DRAW
    if verb.after(5).until("verb").has("discards") and not verb.after(5).has("from"):
        return Action.DISCARD
    return (
        Action.LAY
        if verb.isa("lay", "extend")
        or not verb.after(2).has("power")
        and (verb.after(4).has("number", "spread", "it", "card") or verb.negated)
        else None
    )


def _lays_whole_hand(story: Story) -> bool:
    for discard in story.all("discard"):
        lead = discard.before(5, across=True)
        if discard.prev.isa("to", "for", "unknown") and (
            lead.has("nothing", "not", "empty") or discard.negated
        ):
            return True
    lays = [each for each in story.all("lay", "play") if not each.negated]
    everything = any(
        each.after(4).has("whole")
        or (each.after(4).has("all", "last") and each.after(5).has("card", "hand"))
        for each in lays
    )
    emptied = story.has("out") or any(
        each.negated or each.after(3).has("empty") for each in story.all("hand", "card")
    )
    return (
        bool(lays)
        and (everything or (emptied and story.denies("discard")))
        and not story.affirms("discard")
    )


def _draws(story: Story) -> tuple[Draw, ...]:
    verbs = [
        each
        for each in story.all("draw", "take")
        if _is_own_move(each, story) and not each.after(3).has("turn")
    ]
    if not verbs:
        return ()
    verb = verbs[0]
    piles = [
        each
        for each in story.all("discards", "deck", "discard")
        if not each.negated
        and not (
            each.isa("discard")
            and (_is_own_move(each, story) or each.word == "discard" and not each.owner)
        )
    ]
    from_discards = any(not each.isa("deck") for each in piles)
    from_discards |= (
        not piles
        and story.has("pile", "top")
        and story.first("number").index < verb.index
        and verb.proposed
    )  # it is seen first
    from_deck = any(each.isa("deck") for each in piles) and not any(
        each.before(4).has("instead-of") for each in piles
    )
    if (
        from_deck
        and from_discards
        and (
            len(verbs) > 1
            or story.has("both", "same")
            or len(verb.after(12, across=True).all("deck", "discards")) > 1
        )
    ):
        return (Draw(Source.DRAW_PILE), Draw(Source.DISCARDS))
    counted = verb.after(3).first("number")
    count = (
        counted.number
        if counted.counts("card") or (counted.prev.isa("top") and story.has("card"))
        else 2
        if verb.after(2).has("both")
        else 1
    )
    counted.used |= count != 1
    buried = (
        story.affirms("under", "bottom")
        or any(each.word == "middle" and each.next.isa("of") for each in story)
        or any(
            each.number != 1
            and (each.counts("card") or each.after(2).has("from", "downward", "filler"))
            for each in story.all("nth")
        )
        or (story.has("dig") or story.denies("top"))
    )
    card = _drawn_card(verb, story) if count == 1 else Card()
    if buried:
        Span(story.all("number")).use()
        return (Draw(Source.BURIED, card),)
    if not from_discards:
        plain = count == 1 and not story.has("keep", "deck") and not (card.number or 0) > 13
        if plain and card.number is not None:
            Span(
                each
                for each in story.all("number")
                if each.number == card.number and each.before(3).has("draw", "take")
            ).use()
        return (
            (
                Draw(
                    Source.DRAW_PILE,
                    card,
                    count or 1,
                    True if plain and story.has("lay", "play") and card.number else None,
                ),
            )
            if not plain or card.number
            else ()
        )
    return (Draw(Source.DISCARDS, card, count or 1, _into_spread(verb, story)),)


def _draws_to_discard(story: Story, use: PowerUse) -> tuple[Draw, ...]:
    """A power card that is taken from the discards only to be discarded for its power."""
    for verb in story.all("take", "draw"):
        rest = verb.after(5)
        if not verb.negated and rest.first("number").number == use.number and rest.has("discards"):
            return (Draw(Source.DISCARDS, Card(use.number), into_spread=False),)
    return ()


def _drawn_card(verb: Mention, story: Story) -> Card:
    candidates = [
        verb.after(4).until("verb", "and", "from", "to", "for").first("number", "power-card")
    ]
    for pile in story.all("discards", "discard"):
        if not pile.negated and not (pile.isa("discard") and _is_own_move(pile, story)):
            candidates += [
                pile.after(4).until("and").first("number", "power-card"),
                pile.before(6).first("number", "power-card"),
            ]
    candidates += [
        each.after(4).first("number") or each.before(4).first("number")
        for each in story.all("top", "on")
        if "top" in each.word
    ]
    found = next(
        (each for each in candidates if each and (is_card(each) or each.isa("power-card"))), None
    )
    if found is None:
        return Card()
    for other in story.all("number"):
        if (
            other.number == found.number
            and other.article in ("the", "this")
            and not other.isa("repeated", "plural")
        ):
            other.used = True
    card = card_of(found)
    lone = next((each.value for each in story.all("suit") if each.prev.isa("be")), None)
    return Card(card.number, card.suit or lone, card.power)


def _into_spread(draw: Mention, story: Story) -> bool | None:
    plays = [
        each
        for each in story.all("lay", "play", "spread")
        if each.index > draw.index or each.proposed
    ]
    delayed = any(
        each.word in ("later", "next") and each.isa("then") and not each.next.isa("to")
        for each in story
    )
    latest = max(
        (
            each.clause.sentence.turn
            for each in (*plays, *story.all("go"))
            if not each.negated and (not each.isa("go") or each.after(3).has("on", "to"))
        ),
        default=-1,
    )
    if latest > draw.clause.sentence.turn and not delayed:
        return True
    keeps = story.affirms("keep") or any(each.prev.isa("to") for each in story.all("hold"))
    if (
        keeps
        and not any(not each.negated and each.isa("verb") for each in plays)
        or delayed
        or any(
            each.before(3).has("to", "in") and each.isa("hand") and each.before(5).has("it")
            for each in story.all("hand")
        )
    ):
        return False
    if plays:
        return any(not each.negated for each in plays)
    return None


def _effects(story: Story) -> list[tuple[Mention, Power | None]]:
    """Each use of a power that the story tells of, by what is done."""
    effects: list[tuple[Mention, Power | None]] = []
    has_power = any(
        each.number in POWER_NUMBERS for each in story.all("number") if not each.unit
    ) or story.has("power", "power-card")
    for cue in story.all("steal", "dig", "look", "power", "take", "choose", "trigger", "keep"):
        rest = cue.after(7, across=cue.isa("look"))
        if (
            cue.isa("power")
            and not cue.value
            and not cue.before(4).has("play", "trigger", "do", "get")
            and not cue.after(3).has("trigger", "allowed", "go")
        ):
            continue  # only talk of powers: "powers are off"
        power: Power | None
        if cue.negated or (cue.isa("dig", "keep", "choose") and not has_power):
            continue
        if cue.isa("power") and cue.value:
            power = Power(cue.value)
        elif cue.isa("steal") or (
            cue.isa("take", "choose")
            and (
                rest.first("from").next.isa("person", "possessive")
                or rest.first("card").owner not in ("", cue.player)
            )
            or cue.isa("take", "choose")
            and rest.has("random")
        ):
            power = Power.STEAL
        elif cue.isa("dig") or (cue.isa("look") and rest.has("under", "discards") and has_power):
            power = Power.DIG
        elif (
            cue.isa("choose") and has_power and rest.has("possessive") and story.affirms("discard")
        ):
            power = Power.STEAL
        elif (
            cue.isa("look")
            and rest.has("hand", "possessive", "all")
            and not rest.has("deck", "top")
        ):
            power = Power.PEEK
        elif (
            cue.isa("look")
            and rest.has("top", "deck", "number")
            and story.has("discard", "lay", "play")
            and has_power
        ):
            power = Power.CHOICE
        elif cue.isa("power", "trigger") or (
            cue.isa("keep", "choose")
            and story.has("discard")
            and rest.has("of", "number", "one")
            and not story.has("discards")
        ):
            if effects:
                continue
            power = None
        else:
            continue
        if (
            effects
            and effects[-1][1] in (power, None)
            and not _discard_between(effects[-1][0], cue, story)
        ):
            effects[-1] = (effects[-1][0], power)
        else:
            effects.append((cue, power))
    return effects


def _discard_between(first: Mention, second: Mention, story: Story) -> bool:
    return any(
        first.index < each.index < second.index and each.after(3).has("number")
        for each in story.all("discard")
    )


def _powers(story: Story) -> tuple[PowerUse, ...]:
    effects = (
        _effects(story)
        if story.has("number", "discard", "lay", "call", "spread") or story.first("power").value
        else []
    )
    triggers = []
    for number in story.all("number"):
        way = number.before(5).first("discard", "lay", "play", "spread", "draw", "hold", "have")
        if (
            is_card(number)
            and (way or number.after(2).has("discard"))
            and not number.before(2).has("top", "look", "keep", "give")
        ):
            triggers.append(
                (
                    number,
                    way.isa("discard")
                    or number.after(5).has("discard", "discards")
                    or (
                        way.isa("play")
                        and not way.isa("lay", "extend")
                        and not story.has("spread")
                        and not number.isa("repeated")
                    ),
                )
            )
    uses = []
    for at, (cue, power) in enumerate(effects):
        told = [each for each in triggers if each[0].index < cue.index] or triggers
        powerful = [each for each in told if each[0].number in POWER_NUMBERS]
        fitting = [each for each in powerful if POWERS[each[0].number or 0] is power]
        number, discarded = (
            fitting or powerful or told or [(Mention(), not story.has("lay", "spread", "extend"))]
        )[-1]
        end = effects[at + 1][0].index if at + 1 < len(effects) else story.mentions[-1].index + 1
        words = Span(
            each for each in story if min(cue.index, number.index or cue.index) <= each.index < end
        )
        uses.append(_power_use(cue, power, number, discarded, words))
    chosen = [use for use in uses if use.number == 2 and use.power is Power.PEEK]
    return tuple(
        PowerUse(Power.STEAL, 2, use.discarded, chosen=True) if use in chosen else use
        for use in uses
    )


def _power_use(
    cue: Mention, power: Power | None, trigger: Mention, discarded: bool, words: Span
) -> PowerUse:
    number = trigger.number or next(
        (each for each, named in POWERS.items() if named is power), None
    )
    seen = kept = None
    for verb in words.all("look", "dig"):
        rest = verb.after(7, across=power is Power.PEEK and verb.after(3).has("both"))
        if power is Power.PEEK:
            seen = (
                2
                if rest.has("all", "both")
                and rest.has("possessive", "player", "others", "hand")
                or len(rest.all("person")) > 1
                else rest.first("hand", "player").count
                or (2 if rest.first("hand").word == "hands" else None)
            )
        elif rest.has("whole", "all") and not rest.has("number") or words.has("bottom"):
            seen = 99
        elif rest.first("number") and rest.first("number") is not trigger:
            seen = rest.first("number").number
    for verb in words.all("keep", "steal", "take", "choose"):
        taken = verb.after(3).first("number", "quantifier")
        if not verb.negated and verb.next.isa("both"):
            kept = 2
        elif (
            taken
            and taken is not trigger
            and (
                taken.counts("card")
                or not taken.article
                and not taken.suit
                and not taken.isa("repeated")
                and not taken.owner
            )
            and not taken.before(3).has("top", "of", "from")
        ):
            kept = how_many(verb)
    chosen = POWERS.get(number or 0) is Power.STEAL and (
        words.denies("random")
        or not words.has("random")
        and (
            words.has("look", "lowest", "highest")
            or any(each.word.startswith("show") for each in words)
            or any(each.isa("choose") and not each.after(5).has("give") for each in words)
        )
    )
    paid = not words.denies("give", "discard") and not any(
        each.after(2).has("give", "discard") for each in words.all("skip")
    )
    return PowerUse(power, number, discarded, seen, kept, chosen, paid)
