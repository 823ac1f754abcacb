"""Reads a turn: the draw, the spreads, the discard and the powers, put together."""

import dataclasses

from msgspec.structs import replace

from rulespal.games.nom_nom.reading.cards import Group, card_of, claimed_cards, in_groups, is_card
from rulespal.games.nom_nom.reading.draws import read_draws, read_draws_for_power
from rulespal.games.nom_nom.reading.moves import (
    actor,
    calls_made,
    is_out_of_turn,
    takes_two_final_turns,
)
from rulespal.games.nom_nom.reading.powers import read_powers
from rulespal.games.nom_nom.reading.spreads import read_spreads, unplaced_suits
from rulespal.games.nom_nom.reading.steps import cards_discarded, lays_whole_hand, read_steps
from rulespal.games.nom_nom.situations import Action, Card, Draw, LayDown, Spread, Turn
from rulespal.games.nom_nom.spreads import POWER_NUMBERS, SHORTEST
from rulespal.referee.reading.story import Ask, Mention, Story
from rulespal.referee.situation import ME


def read_turn(story: Story) -> Turn | LayDown | None:
    if not _asks_if_allowed(story):
        return None
    turn = Turn(
        whole_hand=lays_whole_hand(story),
        final_turn=bool(calls_made(story)),
        out_of_turn=is_out_of_turn(story, _player(story)) or takes_two_final_turns(story),
    )
    if powers := read_powers(story):
        story.use()
        draws = read_draws_for_power(story, powers[0])
        return replace(turn, draws=draws, spreads=_laid_in_passing(story), powers=powers)
    order, skipped = read_steps(story)
    turn = replace(turn, order=order, skipped=skipped, discards=cards_discarded(story))
    turn = _with_cards(turn, story)
    story.use()
    story.unexplained += [*_other_deeds(story), *unplaced_suits(turn.spreads, story)]
    story.misread += _short_by_mistake(turn, story)
    if turn.discards and not any((turn.draws, turn.spreads, turn.whole_hand)):
        story.unexplained += _asked_besides_the_discard(story)
    return _simplest(turn)


def _asked_besides_the_discard(story: Story) -> list[Mention]:
    """What a player wants to do after discarding, where no power was recognised in it."""
    if story.question.has("discard", "discards"):
        return []
    return story.question.all("look", "choose", "steal", "dig", "take", "give", "unknown")


def _short_by_mistake(turn: Turn, story: Story) -> list[Mention]:
    """Signs that a spread of too few cards was not what anybody laid down."""
    if turn.skipped or all(
        len(each.cards) >= SHORTEST or each.onto or each.extends for each in turn.spreads
    ):
        return []
    cards = [each for each in story.all("number") if is_card(each)]
    amounts = [each for each in story.all("number", "quantifier") if not is_card(each)]
    counted = [each for each in amounts if each.number == SHORTEST and _may_count_cards(each)]
    if len(cards) == 1 and not cards[0].clause.sentence.has("lay", "play", "spread"):
        return cards
    return counted + [each for each in cards if each.isa("plural")]


def _may_count_cards(amount: Mention) -> bool:
    return amount.counts("card") or not (amount.unit or amount.negated)


def _player(story: Story) -> str:
    """Whose turn it should be."""
    doers = (person.value for person in story.all("person") if not person.isa("possessive"))
    return story.question.first("person").value or actor(story) or next(doers, ME)


def _asks_if_allowed(story: Story) -> bool:
    """It is asked outright, or cards are just put forward: "6 7 8?"."""
    if story.ask in (Ask.NEXT, Ask.OVER):
        last = story.question.last("query").clause.sentence
        return last.has("allowed", "forbidden") or (last.has("can") and not last.has("what", "who"))
    if story.ask is not Ask.NOTHING:
        return story.ask is Ask.LEGAL
    if story.has("what", "how-many", "who"):
        return False
    return story.has("query", "spread", "lay") and any(map(is_card, story.all("number")))


def _laid_in_passing(story: Story) -> tuple[Spread, ...]:
    """Whole spreads in a story about powers: "laid 4, 5, 6 and discarded a 2"."""
    groups = in_groups([number for number in story.all("number") if is_card(number)])
    laid = [each for each in groups if len(each) >= SHORTEST and each[0].prev.isa("lay")]
    return tuple(spread for group in laid for spread in read_spreads(story, group, None))


def _with_cards(turn: Turn, story: Story) -> Turn:
    """The turn, with what is drawn and what is laid down."""
    draws = read_draws(story)
    cards = _cards_to_lay(story)
    if len(draws) == 1 and _is_the_unnamed_draw(cards, draws[0], story):
        return replace(turn, draws=(replace(draws[0], card=card_of(cards[0])),))
    if not cards or Action.LAY in turn.skipped or _is_only_kept(draws, story):
        return replace(turn, draws=draws)
    drawn = draws[0].card if draws and _may_be_laid(draws[0]) else None
    if drawn and drawn.number:
        cards = [copy for card in cards for copy in _as_copies(card, drawn.number)]
    if drawn and _is_laid_without(drawn, in_groups(cards)):
        drawn, draws = None, (replace(draws[0], into_spread=None), *draws[1:])
    spreads = read_spreads(story, cards, drawn)
    if drawn and spreads:
        draws = (replace(draws[0], into_spread=True), *draws[1:])
        if turn.order[:2] == (Action.LAY, Action.DRAW) and not story.has("then", "before", "after"):
            turn = replace(turn, order=(Action.DRAW, Action.LAY, *turn.order[2:]))
    placed = bool(draws) or story.has("lay", "play", "spread", "on", "go")
    return replace(turn, draws=draws, spreads=spreads if placed or len(cards) >= SHORTEST else ())


def _as_copies(card: Mention, number: int) -> list[Mention]:
    """The cards in "and I hold two more", which are like the one that is drawn."""
    if card.suit or card.article or not card.next.isa("more", "other", "others"):
        return [card]
    card.used = True
    copy = dataclasses.replace(card, number=number, kinds=card.kinds | {"repeated"})
    return [copy] * min(card.number or 0, SHORTEST)


def _cards_to_lay(story: Story) -> list[Mention]:
    """The cards that are not drawn, discarded or held back."""
    told = [number for number in story.all("number") if is_card(number) and not number.used]
    if len(told) < SHORTEST and story.has("lay", "play") and story.has("it"):
        told = [*claimed_cards(story), *told]
    cards = [
        card
        for group in in_groups(told)
        if not _stays_in_hand(group[0]) and not _is_discarded(group)
        for card in group
        if not _is_set_aside(card)
    ]
    if len(cards) == 1 and _is_a_mere_number(cards[0], story):
        return []
    return [card for card in cards if not card.prev.isa("under", "than")]


def _is_a_mere_number(number: Mention, story: Story) -> bool:
    """As in "that one", or "drop to zero" in a story with no cards in it."""
    about_cards = story.has("lay", "extend", "spread", "card", "hand", "draw", "take", "discard")
    named = bool(number.article or number.owner) or number.isa("plural")
    return not number.suit and (number.word == "one" or not (about_cards or named))


def _is_discarded(group: Group) -> bool:
    """As in "discard a 6 and a 9" and "discard my last card, a 6"."""
    first = group[0]
    if len(group) >= SHORTEST or first.isa("plural"):
        return False
    aside = not first.clause.has("verb", "be", "on", "to") or first.prev.word == "("
    lead = first.before(5, across=True).until("number", "and") if aside else first.before(1)
    return lead.first("verb").isa("discard")


def _is_set_aside(card: Mention) -> bool:
    """As in "discard the 6", "keep the 6" and "a 6 left"."""
    if card.before(3).until("comma", "and").has("discard") or card.after(2).has("left"):
        return True
    lead = card.before(3).until("lay", "play")
    return lead.has("keep", "give", "left") and not card.isa("repeated")


def _stays_in_hand(first: Mention) -> bool:
    """The start of a list such as "keep 9 and 10" or "that leaves me 9 and 10"."""
    lead = first.before(3).until("lay", "play")
    return lead.has("keep", "leave") or (lead.has("left") and first.clause.has("do"))


def _is_laid_without(drawn: Card, groups: list[Group]) -> bool:
    """As in "drew a 9 and laid 4, 4, 4", but not "take the 9 to lay 6, 7, 8 with it"."""
    if any(card.number == drawn.number for group in groups for card in group):
        return False
    return all(
        len(group) >= SHORTEST
        and group[0].prev.isa("lay")
        and not group[0].prev.prev.isa("to")
        and not group[-1].after(3, across=True).until("verb").has("with", "it", "same")
        for group in groups
    )


def _is_the_unnamed_draw(cards: list[Mention], draw: Draw, story: Story) -> bool:
    """With nothing laid down, the only card in the story is the one drawn."""
    unnamed = draw.card == Card() and draw.count == 1
    return unnamed and len(cards) == 1 and not story.affirms("lay", "play", "spread")


def _is_only_kept(draws: tuple[Draw, ...], story: Story) -> bool:
    """A card is drawn and nothing is laid down, so other cards make no spread."""
    if not draws or story.affirms("lay", "play"):
        return False
    return draws[0].into_spread is False or not story.has(
        "spread", "go", "have", "get", "with", "on"
    )


def _may_be_laid(draw: Draw) -> bool:
    return draw.card != Card() and draw.into_spread is not False


def _other_deeds(story: Story) -> list[Mention]:
    """Words that tell of something more, or less, than a plain turn."""
    return [
        *story.all("irregular"),
        *filter(_is_robbed, story.all("spread")),
        *filter(_hints_at_a_power, story),
        *filter(_follows_a_power_card, story.all("unknown", "keep")),
        *filter(_lays_too_few, story.all("quantifier")),
        *(verb for claim in story.claims for verb in claim.all("steal") if verb.prev.isa("and")),
    ]


def _is_robbed(spread: Mention) -> bool:
    """As in "the 6 from Bo's run"."""
    source = spread.before(2).first("from")
    return is_card(source.prev) and bool(spread.owner or spread.article)


def _lays_too_few(amount: Mention) -> bool:
    """As in "lay just two of them"."""
    of_them = amount.next.isa("of") and not amount.clause.has("on", "to", "with")
    return of_them and amount.before(2).has("lay") and (amount.number or 0) < SHORTEST


def _hints_at_a_power(verb: Mention) -> bool:
    """As in "looked at the deck", which a plain turn doesn't allow."""
    if verb.negated or not verb.isa("look", "steal", "dig", "trigger", "give"):
        return False
    return verb.after(4).has("hand", "card", "top", "deck", "discards")


def _follows_a_power_card(deed: Mention) -> bool:
    """As in "discarded a 2 and demanded", which may be its power, misused."""
    card = deed.prev.prev
    discarded = card.number in POWER_NUMBERS and is_card(card) and card.prev.isa("discard")
    return discarded and deed.prev.isa("and", "then")


def _simplest(turn: Turn) -> Turn | LayDown | None:
    """Just the spreads, if the rest of the turn has nothing to rule on."""
    if any((turn.draws, turn.whole_hand, turn.skipped, turn.out_of_turn, len(turn.order) > 1)):
        return turn
    if turn.spreads and (turn.discards or 0) <= 1:
        return LayDown(turn.spreads)
    return turn if turn.discards else None
