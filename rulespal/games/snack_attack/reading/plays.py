"""Reads a question about one dish: what may be played on it, or what a play left there."""

from rulespal.games.snack_attack.reading.cards import (
    FLAVOR,
    RESETS,
    card_of,
    is_commentary,
    is_reset,
    mystery_cards,
    names_nom,
    shown_cards,
)
from rulespal.games.snack_attack.reading.claims import claim_before, round_is_over
from rulespal.games.snack_attack.reading.deeds import odd_deeds, takes_the_spoils
from rulespal.games.snack_attack.reading.labels import about_other_dishes
from rulespal.games.snack_attack.reading.moves import came_before, is_played, the_move
from rulespal.games.snack_attack.reading.piles import plays_of
from rulespal.games.snack_attack.situations import Card, CardPlay, Dish, Options, Play, TopFlavor
from rulespal.referee.reading.story import Ask, Mention, Span, Story


def read_leftover_flavor(story: Story) -> TopFlavor | None:
    """Whether a Flavor is still on a dish after Rex or Momnisaur."""
    if not _asks_what_is_left(story):
        return None
    reset = next(filter(is_reset, reversed(story.everything.all("move"))), None)
    flavor = next((each for each in story.everything.all(*FLAVOR) if not each.negated), None)
    if not reset or not flavor or not _has_happened(reset, story):
        return None
    story.use()
    return TopFlavor(Dish(plays=(Play(card_of(flavor)), Play(card_of(reset)))))


def _asks_what_is_left(story: Story) -> bool:
    """Wonders about a Flavor: "did it survive?", "is Bitter active?"."""
    question = story.question
    if question.has("stay") and question.has("or"):
        return not story.has("can")
    if question.has("can", "snack") or not question.has(*FLAVOR, "it", "this"):
        return False
    if question.has("stay"):
        return True
    if story.ask in (Ask.SCORE, Ask.WINNER):
        return False
    if question.has("left", "empty"):
        return True
    return (
        question.has(*FLAVOR) and question.has("do", "be") and not question.has("play", "protect")
    )


def _has_happened(reset: Mention, story: Story) -> bool:
    """Played at this table, as against "would Rex clear a Flavor?"."""
    if reset.proposed or reset.index > story.question.mentions[-1].index:
        return False
    return story.has("flavor") or not reset.clause.sentence.question


def read_card_play(story: Story) -> CardPlay | Options | None:
    if not _asks_about_a_play(story):
        return None
    cards = _cards_of_this_round(story)
    wants_options = story.ask is Ask.NEXT and not _proposes_a_card(story)
    move = None if wants_options else the_move(story, cards)
    if move is None and not _plays_an_unnamed_card(story):
        return None
    story.use()
    if move:
        story.unexplained += odd_deeds(story, move, cards)
    elsewhere = about_other_dishes(story, move)
    card = card_of(move) if move else None
    history = [each for each in cards if came_before(each, move) and each not in elsewhere]
    if _is_a_whole_sequence(story, cards):
        plays, ordered = plays_of(story, history)
        return CardPlay(card, Dish(claimed=False, plays=plays, in_order=ordered))
    dish = _dish_before(story, move, history)
    if wants_options:
        return Options(dish)
    used = card is Card.MOMNISAUR and _is_momnisaur_used(story)
    keeps = move is not None and takes_the_spoils(story, move)
    return CardPlay(card, dish, round_is_over(story, move), used, keeps)


def _asks_about_a_play(story: Story) -> bool:
    if story.question.has("stay") and not story.question.has("can"):
        return False
    if story.ask is Ask.NOTHING:
        return story.has("query", "can", "want", "look") or bool(story.claims)
    return story.ask in (Ask.LEGAL, Ask.NEXT)


def _proposes_a_card(story: Story) -> bool:
    """Names its card before any "which": "may Rex go on a bowl which is free?"."""
    lead = story.question.until("what")
    return story.question.has("what") and lead.has("can", "allowed") and lead.has("piece")


def _plays_an_unnamed_card(story: Story) -> bool:
    """A play without its card: "may Bo lay a card on that bowl?"."""
    if not story.has("dish") or not story.has("play", "go"):
        return False
    return story.ask is Ask.NEXT or story.first("card").article == "a"


def _cards_of_this_round(story: Story) -> list[Mention]:
    cards = [each for each in shown_cards(story) if not is_commentary(each.clause)]
    momnisaurs = _momnisaurs(story)
    dated = story.all("flavor") + (momnisaurs if len(momnisaurs) > 1 else [])
    present = story.last("round", "now")
    bygone = {each for each in dated if _is_in_an_earlier_round(each, present)}
    return [each for each in cards if each not in bygone]


def _momnisaurs(story: Story) -> list[Mention]:
    return [each for each in story.all("move") if each.value == Card.MOMNISAUR]


def _is_in_an_earlier_round(card: Mention, present: Mention) -> bool:
    """Played in a Round that the story then leaves: "Momnisaur fell last Round, and now..."."""
    noun = card.clause.first("round")
    if card.proposed or present.index <= noun.index:
        return False
    return noun.prev.isa("last", "nth") or noun.prev.word == "previous" or noun.next.isa("nth")


def _is_momnisaur_used(story: Story) -> bool:
    """Momnisaur has been out already: "Momnisaur twice in the same Round"."""
    if not any(each.article == "this" or each.prev.isa("same") for each in story.all("round")):
        return False
    if story.has("again"):
        return True
    return len(story.all("play")) > 1 and any(map(_was_played_earlier, _momnisaurs(story)))


def _was_played_earlier(card: Mention) -> bool:
    return card.clause.has("earlier", "past") and card.clause.has("play") and not card.proposed


def _is_a_whole_sequence(story: Story, cards: list[Mention]) -> bool:
    """Every play on a dish is to be checked: one to a line, or "were all those valid?"."""
    listed = [each for each in cards if each.count is None and not each.clause.has("verb", "top")]
    if len(listed) == len(cards) > 3 and not story.has("can", "want", "claim"):
        return names_nom(story) and not story.question.has("piece")
    if len([each for each in cards if is_played(each)]) <= 2:
        return False
    return story.question.has("all") or len({each.clause.sentence.line for each in cards}) > 2


def _dish_before(story: Story, move: Mention | None, history: list[Mention]) -> Dish:
    snacks = next((each.count for each in history if each.isa("snack") and each.count), None)
    others = [each for each in history if card_of(each) not in (Card.SNACK, Card.NOM)]
    plays, ordered = plays_of(story, others)
    plays = plays or _flavor_taken_for_granted(story, move)
    if not plays and _hints_at_a_flavor(story):
        plays = (Play(Card.SOME_FLAVOR),)
    claimed, owner = claim_before(story, move, history)
    if not any(play.card in RESETS for play in plays):
        return Dish(owner, claimed, snacks, plays, ordered)
    if claimed:  # since the Rex or Momnisaur
        plays = (*plays, Play(Card.NOM, player=owner))
    return Dish(None, None, snacks, plays, ordered)


def _has_a_doer(verb: Mention) -> bool:
    return verb.prev.isa("person") and not verb.prev.isa("possessive")


def _flavor_taken_for_granted(story: Story, move: Mention | None) -> tuple[Play, ...]:
    """A Flavor that a claim doesn't dispute is there: "Bo says the Sweet has worn off"."""
    flavors = [each for clause in story.claims for each in clause.all("flavor")]
    known = {card_of(each) for each in flavors if each.article == "the"}
    known -= {card_of(move)} if move else set()
    return (Play(known.pop()),) if len(known) == 1 and not story.denies(*FLAVOR) else ()


def _hints_at_a_flavor(story: Story) -> bool:
    """A Flavor that is doubted, or only heard of: "Bo reckons it has a Flavor"."""
    if story.doubts.has(*FLAVOR, "top"):
        return True
    if any(not each.negated and not _has_a_doer(each) for each in story.all("spoiled")):
        return True
    if mystery_cards(story) and not story.denies(*FLAVOR):
        return True
    hearsay = Span(each for clause in story.claims for each in clause)
    unnamed = hearsay.affirms("any-flavor") and all(each.proposed for each in hearsay.all("flavor"))
    pointed = hearsay.first("any-flavor").article == "the" or hearsay.has("top", "have", "protect")
    return unnamed and pointed and not story.denies("any-flavor")
