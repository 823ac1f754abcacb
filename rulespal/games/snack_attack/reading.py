"""From a story to a Snack Attack situation."""

from rulespal.games.snack_attack.reading_dishes import (
    read_card_play,
    read_dishes,
    read_leftover_flavor,
    shown_cards,
)
from rulespal.games.snack_attack.situations import (
    Card,
    DeckCount,
    RoundEnd,
    Scores,
    SetUp,
    Start,
    Turn,
    Wanted,
)
from rulespal.games.snack_attack.turns import HAND
from rulespal.games.snack_attack.dishes import DECK
from rulespal.referee.reading.numbers import how_many
from rulespal.referee.reading.starts import proposed_starter
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.tallies import (
    is_points,
    periods_played,
    players_present,
    read_totals,
    with_everyone,
)
from rulespal.referee.situation import ME, Situation

_ON_A_DISH = ("snack", "flavor", "any-flavor", "plain", "dish")


def read(story: Story) -> Situation | None:
    for step in (
        _deck_count,
        _empty_deck,
        read_leftover_flavor,
        _start,
        _round_end,
        _set_up,
        _turn,
        _scores,
    ):
        if situation := step(story):
            return situation
    return read_card_play(story) if story.ask in (Ask.LEGAL, Ask.NEXT, Ask.NOTHING) else None


def _deck_count(story: Story) -> Situation | None:
    for mention in story.all("piece"):
        card = Card(mention.value)
        nth = mention.prev.number if mention.prev.isa("nth") and card is not Card.REX else None
        extra = card is Card.MOMNISAUR and mention.prev.isa("other") and not mention.negated
        count = mention.count or nth or (2 if extra else 0)
        if count > DECK[card] and card is not Card.SNACK:
            story.use()
            return DeckCount(card, count)
    return None


def _empty_deck(story: Story) -> Situation | None:
    for deck in story.all("deck"):
        near = Span([*deck.before(5), *deck.after(4)])
        out = any(not each.negated and not each.next.isa("dish") for each in near.all("empty"))
        out |= any(each.number == 0 for each in near.all("number"))
        if (
            out
            or (near.has("last") and near.has("draw", "take") and near.has("card"))
            or deck.negated
        ):
            if len(story) > 4 and story.ask not in (Ask.SCORE, Ask.WINNER):
                story.use()
                return Turn(deck_empty=True)
    return None


def _start(story: Story) -> Situation | None:
    starter = proposed_starter(story)
    if story.ask is not Ask.STARTER and not (starter and not story.has("piece")):
        return None
    periods_played(story)
    if story.has("candy"):
        eaters = {
            each.player
            for each in story.all("candy", "eat")
            if not each.negated and each.clause.subjects
        }
        if len(eaters) == 1 and not any(each.word != "one" for each in story.all("number")):
            story.use()
            return Start(starter, ate_candy=eaters.pop())
    numbers = [each for each in story.all("number") if is_points(each)]
    if not numbers and not story.table.rounds:
        return None
    return Start(starter, with_everyone(story, read_totals(story, numbers)))


def _round_end(story: Story) -> Situation | None:
    early = (
        story.ask is Ask.LEGAL
        and story.affirms("unclaimed")
        and not story.has("piece")
        and any(each.proposed and each.after(2).has("round") for each in story.all("finish"))
    )
    if early:
        story.use()
        return RoundEnd(1, ending=True)
    if story.ask is not Ask.OVER or not story.has("dish", "claim", "unclaimed"):
        return None
    story.use()
    for number in story.all("number", "one"):
        if number.clause.has("unclaimed", "left") or number.clause.denies("claim"):
            return RoundEnd(number.number)
    done = any(
        each.clause.has("all", "last", "both") for each in story.all("claim") if not each.negated
    )
    return (
        RoundEnd(0 if done else None)
        if story.has("past", "now", "we", "just", "number", "be")
        else None
    )


def _set_up(story: Story) -> Situation | None:
    counted = (
        story.counting("dish", "player")
        and not story.has("move", "flavor")
        or story.counting("dish")
        and story.has("setup")
    )
    if (
        story.ask is not Ask.LEGAL
        or story.has("finish")
        and story.has("unclaimed")
        or (story.has("piece", "claim", "discard") and not counted)
        or (story.has("have") and story.has("than"))
    ):
        return None
    Span(story.all("piece")).use()
    if story.has("rightward") or (
        story.has("leftward") and story.has("then", "go", "skip") and not story.has("number")
    ):
        story.use()
        return SetUp(to_the_left=not story.affirms("rightward"))
    dealt = [
        each
        for each in story.all("number")
        if not each.counts("player", "dish")
        and each.clause.has("deal", "start", "each", "all", "setup")
        and (each.counts("card") or (not each.unit and each.clause.has("deal")))
    ]
    Span(dealt).use()
    players, dishes = players_present(story), story.count_of("dish")
    if not dealt and dishes is None and (players is None or story.has("draw", "card")):
        return None
    if (
        story.has("claim")
        or players is None
        and not dealt
        and not story.has("setup", "start", "play", "unclaimed")
    ):
        return None
    return SetUp(players, dishes, dealt[-1].number if dealt else None)


def _turn(story: Story) -> Situation | None:
    if story.ask not in (Ask.LEGAL, Ask.NOTHING):
        return None
    thrown = [
        each
        for each in story.all("play")
        if each.word.startswith(("throw", "threw", "chuck", "toss"))
        and each.after(3).has("all", "hand", "number", "quantifier")
        and not each.after(6).has("piece")
    ]
    discard = next((each for each in (*story.all("discard"), *thrown) if _discards(each)), None)
    draw = next((each for each in reversed(story.all("draw", "take")) if _draws(each)), None)
    drawn = how_many(draw) if draw else None
    played = _cards_played(story, discard)
    skips = any(not each.after(2).has("draw") for each in story.all("skip") if not each.negated)
    idle = not played and (skips or story.denies("play") and not story.has("flavor", "dish"))
    idle |= not played and story.everything.has("skip") and not story.has("piece")
    if draw and story.affirms("skip") and not skips:
        drawn = 0
    first_move = discard or story.first("play")
    drew_first = bool(draw and first_move and played + bool(discard) == 1) and _drew_first(
        draw, first_move
    )
    if not (
        discard
        or idle
        or played > 1
        or drew_first
        or (drawn is not None and (drawn != 1 or not story.has("piece")))
    ):
        return None
    if story.ask is Ask.NOTHING and not story.has("number"):
        return None
    discarded = 0
    if discard:
        whole = (
            discard.after(4).has("hand", "all", "whole", "it")
            or discard.after(4).first("card").word == "cards"
        )
        some = discard.after(3).first("piece")
        discarded = how_many(discard) or (
            some.count or 1 if some else HAND if whole or drawn is None else drawn
        )
    story.use()
    return Turn(played, discarded, drawn, drew_first)


def _discards(verb: Mention) -> bool:
    onto_dish = verb.isa("play") and verb.after(5).has("on") or bool(verb.article)
    return not verb.negated and not onto_dish and not verb.before(3).has("all", "nobody")


def _draws(verb: Mention) -> bool:
    return verb.isa("draw") or (
        verb.after(5).has("deck", "more", "card") and not verb.after(5).has("dish", "turn")
    )


def _drew_first(draw: Mention, move: Mention) -> bool:
    if draw.after(3).has("piece") or draw.negated:
        return False
    if draw.index < move.index:
        return (
            draw.after(4).has("before", "nth")
            or move.before(4).has("then")
            or draw.before(3).has("nth")
        )
    return draw.before(4).has("after") and not draw.before(4).has("and", "then")


def _cards_played(story: Story, discard: Mention | None) -> int:
    """How many cards one player is said to play in a single turn."""
    verbs = [each for each in story.all("play") if not each.negated and each is not discard]
    verbs = [
        each
        for each in verbs
        if not each.isa("start")
        and not each.next.next.isa("turn", "go")
        and not each.next.isa("turn")
        or each.after(3).has("piece", "card")
    ]
    at_once = (
        story.has("together")
        or any(
            each.prev.isa("same", "number", "one")
            or each.article == "this"
            and story.has("same", "both")
            for each in story.all("turn")
        )
        or any(each.prev.isa("same") for each in story.all("go"))
    )
    if at_once and not discard:
        cards = [
            each
            for each in shown_cards(story)
            if not each.before(3).has("with", "have") or each.count
        ]
        if sum(each.count or 1 for each in cards) > 1:
            return sum(each.count or 1 for each in cards if not each.before(3).has("with")) or 1
    for verb in verbs:
        piece = verb.after(3).until("on", "to").first("piece", "card")
        several = piece.count or (2 if verb.after(2).has("both") else 1)
        if several > 1 and (verb.proposed or at_once or len(story.all("piece")) < 2):
            return several
    again = len(verbs) > 1 and len({each.player for each in verbs}) == 1 and story.has("draw")
    again &= at_once or any(
        each.word in ("straight", "immediately", "right away", "too", "as well") for each in story
    )
    return 2 if again else int(bool(verbs))


def _scores(story: Story) -> Situation | None:
    disputed = any(each.has("point", "score") for each in story.claims) and not story.question.has(
        "can", "play"
    )
    if story.ask not in (Ask.SCORE, Ask.WINNER) and not (disputed and story.counting("snack")):
        if story.ask is not Ask.NOTHING or not (
            story.counting("snack") and not story.has("can", "want", "keep")
        ):
            return None
    rounds = periods_played(story)
    tallies = [each for each in story.all("number") if _is_tally(each, story)]
    Span(tallies).use()
    dishes = (
        read_dishes(story)
        if story.has("dish", "flavor") or story.counting("snack") or len(story.all("piece")) > 1
        else ()
    )
    if not dishes and not tallies and not (story.ask is Ask.WINNER and story.table.rounds):
        return (
            Scores(player=story.asked_about) if story.has("dish") and story.has("person") else None
        )
    overall = story.question.has("total", "game", "now") and bool(
        tallies or story.question.has("game")
    )
    wanted = (
        Wanted.WINNER
        if story.ask is Ask.WINNER
        else Wanted.TOTAL
        if overall or not dishes
        else Wanted.POINTS
    )
    earlier = read_totals(story, tallies) if wanted is not Wanted.POINTS else ()
    if wanted is Wanted.WINNER:
        earlier = with_everyone(story, earlier, *(dish.owner or ME for dish in dishes))
        if story.table.rounds and not tallies:
            rounds = len(story.table.rounds) + bool(dishes)
        elif (
            dishes
            or story.has("all", "finish", "last")
            or max(len(each.points) for each in earlier)
            > 1 + (rounds == 2 and not story.has("after"))
        ):
            rounds = None
    player = story.asked_about if wanted is not Wanted.WINNER else None
    return Scores(dishes, earlier, rounds if wanted is Wanted.WINNER else None, wanted, player)


def _is_tally(number: Mention, story: Story) -> bool:
    """Whether a number is somebody's points so far, and not a count of Snacks."""
    clause = number.clause
    if not is_points(number) or number.used:
        return False
    if (
        number.counts("point")
        or number.after(2).first("nth").counts("period")
        or number.after(3).has("period")
    ):
        return not clause.has("dish") or story.ask is Ask.WINNER
    if clause.has(*_ON_A_DISH, "one"):
        return number.prev.isa("on")
    if not story.has("snack", "flavor", "plain"):
        return True
    before = number.before(12, across=True)
    return (
        not before.has(*_ON_A_DISH)
        and (
            clause.sentence.has("period", "score", "earlier", "before")
            or number.prev.isa("on")
            or story.ask is Ask.WINNER
        )
        and not number.after(4, across=True).until("person").has("snack", "flavor", "plain")
    )
