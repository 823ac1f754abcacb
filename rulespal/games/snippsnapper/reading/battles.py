"""Reads a battle: its cards in order, who played each, and what they said."""

from msgspec import structs

from rulespal.games.snippsnapper.battles import HIGHEST
from rulespal.games.snippsnapper.reading.ahead import asks_for_a_number, untold_plays, words_to_come
from rulespal.games.snippsnapper.reading.asides import told_aside, told_before_the_start
from rulespal.games.snippsnapper.reading.breaks import spell_broke
from rulespal.games.snippsnapper.reading.cards import find_cards, in_playing_order
from rulespal.games.snippsnapper.reading.cautions import (
    cards_without_a_number,
    left_out,
    signs_of_misreading,
)
from rulespal.games.snippsnapper.reading.colours import with_colours
from rulespal.games.snippsnapper.reading.going_out import goes_out, is_own_last_card
from rulespal.games.snippsnapper.reading.places import (
    first_place,
    mark_what_follows,
    number_the_places,
)
from rulespal.games.snippsnapper.reading.spell import add_words, could_be_by
from rulespal.games.snippsnapper.reading.withdrawals import taken_back
from rulespal.games.snippsnapper.situations import Battle, Play, Wanted
from rulespal.referee.reading.order import Item
from rulespal.referee.reading.story import Ask, Mention, Span, Story

_WANTED = {
    Ask.LEGAL: Wanted.LEGAL,
    Ask.NOTHING: Wanted.LEGAL,
    Ask.WINNER: Wanted.WINNER,
    Ask.NEXT: Wanted.NEXT,
}


def read_battle(story: Story) -> Battle | None:
    wanted = Wanted.NUMBER if asks_for_a_number(story) else _WANTED.get(story.ask)
    if wanted is None:
        return None
    number_the_places(story)
    mark_what_follows(story)
    gone = taken_back(story)
    earlier = told_before_the_start(story)
    elsewhere = gone | earlier | told_aside(story)
    cards = [card for card in find_cards(story) if card not in elsewhere]
    if not _is_a_battle(cards, story):
        return None
    items = in_playing_order(cards)
    plays = with_colours([_play(item) for item in items], items, story)
    add_words(plays, items, story, gone | earlier | words_to_come(story))
    _add_going_out(plays, items, story)
    if story.affirms("together") and not story.has("separately"):
        _add_togetherness(plays)
    Span(story.all("spell")).use()
    Span(filter(_is_no_card, story.all("number"))).use()
    place = first_place(plays, items, story)
    plays += untold_plays(place, len(plays), story)
    battle = Battle(tuple(plays), place, spell_broke(story), wanted)
    story.unexplained += left_out(battle, story)
    if not any(play.together for play in plays):
        story.misread += signs_of_misreading(plays, items)
    story.misread += cards_without_a_number(story)
    if gone:
        story.assume("A card that was taken back is no part of the battle.")
    return battle


def read_unknown_card(story: Story) -> Battle | None:
    """A card held, or said to be played, that the game doesn't have, which spoils any ruling."""
    told = story.everything if story.ask in (Ask.LEGAL, Ask.NOTHING, Ask.NEXT) else story
    for card in (each for each in told.all("suited") if _is_beyond_the_deck(each, story)):
        story.use()
        return Battle((Play(card.suit, card.number, player=card.player),), first_place=None)
    return None


def _is_beyond_the_deck(card: Mention, story: Story) -> bool:
    """A playing card that is too high or low, and not a battle card's points: "I hold teal 16"."""
    if card.negated or card.unit or card.number not in (0, *range(HIGHEST + 1, 21)):
        return False
    if card.clause.claimant:
        return card.before(2).has("play", "start") and not card.clause.has("must", "can", "do")
    if card.after(2).has("battle", "point") or card.before(3).has("battle", "win", "capture"):
        return False
    if story.ask is Ask.SCORE:
        held = card.clause.has("hold", "hand", "left") or card.before(2, across=True).has("left")
        return held or len(card.clause.all("suited")) > 1
    return story.ask is Ask.NOTHING and card.clause.has("hand", "have")


def _is_no_card(number: Mention) -> bool:
    """A count, a reason or an age."""
    if number.unit or number.clause.has("because"):
        return True
    return not number.suit and number.clause.sentence.has("youngest", "oldest")


def _is_a_battle(cards: list[Mention], story: Story) -> bool:
    if story.ask is Ask.NOTHING:
        return _is_a_bare_sequence(cards, story)
    if story.ask is Ask.NEXT and not story.has(
        "suit", "suited", "power", "spell", "card", "top", "after"
    ):
        return False
    if cards:
        return story.has("suited", "power") or any((each.number or 0) <= HIGHEST for each in cards)
    if story.ask is Ask.WINNER and story.has("out", "nth"):
        return True
    return _somebody_speaks(story) or _plays_after_the_end(story) or _plays_a_bundle(story)


def _is_a_bare_sequence(cards: list[Mention], story: Story) -> bool:
    """Cards and no question: "teal 1, teal 2"."""
    if story.has("what", "hand", "point", "score"):
        return False
    return len(cards) > 1 and story.has("suited")


def _somebody_speaks(story: Story) -> bool:
    """A word said or left out: "Bo whispered Snurre"."""
    if any(each.owner for each in story.all("spell")):
        return True
    if story.has("nth") and any(each.prev.isa("say") for each in story.all("spell")):
        return True
    return story.has("person") and (story.has("spell", "silent") or story.denies("say"))


def _plays_a_bundle(story: Story) -> bool:
    """Cards that go unnamed, put down as one: "Bo dropped 2 cards at once"."""
    return story.ask is Ask.LEGAL and any(
        len(each.subjects) == 1 and each.affirms("play") and each.affirms("together")
        for each in story.clauses
    )


def _plays_after_the_end(story: Story) -> bool:
    """A card after somebody's last: "Ann is out, may Bo lay his?"."""
    if story.ask is not Ask.LEGAL or len(story.people) < 2:
        return False
    if not any(map(_lays_a_card, story.all("play", "get"))):
        return False
    return story.affirms("out") or any(map(is_own_last_card, story.all("card")))


def _play(item: Item) -> Play:
    told = sorted(item.mentions, key=lambda each: not each.clause.sentence.question)
    player = next((each.player for each in reversed(told) if _has_a_player(each)), None)
    player = _signature(item.first) or player
    if item.first.isa("power"):
        return Play(power=True, player=player)
    colour = next((each.suit for each in item.mentions if each.suit), None)
    return Play(colour, item.first.number, player=player)


def _signature(card: Mention) -> str | None:
    """A name that stands alone after a card: "..., teal 2 Bo."."""
    name = card.next
    if not name.isa("name") or name.clause.sentence is not card.clause.sentence:
        return None
    return name.value if name.next.isa("stop") or not name.next else None


def _has_a_player(card: Mention) -> bool:
    """A card that is somebody's, and not the one that they play onto."""
    if card.owner:
        return True
    return bool(card.clause.subjects) and not card.before(3).has("on", "after", "under")


def _add_going_out(plays: list[Play], items: list[Item], story: Story) -> None:
    """Mark the card that emptied a hand, and add any that is to be played after it."""
    cue = next(filter(_empties_a_hand, story.all("out", "card", "hand", "finish")), None)
    if cue is None:
        return
    who = cue.owner or cue.after(3).first("hand").owner or next(iter(cue.clause.subjects), None)
    if not any(could_be_by(play, who) for play in plays):
        plays.insert(0, Play(player=who, fits=True))
    own = [at for at, play in enumerate(plays) if could_be_by(play, who)]
    beside = {
        at for at, item in enumerate(items) if item.first.clause.sentence is cue.clause.sentence
    }
    at = max(beside.intersection(own) or own)
    if cue.proposed:  # a card that is down already can't be the one to go out with
        story.unexplained += [item.first for item in items[at : at + 1] if item.pinned]
    plays[at] = structs.replace(plays[at], went_out=True, player=plays[at].player or who)
    if story.ask is Ask.LEGAL and at == len(plays) - 1:
        plays += _plays_after(cue, who, story)[-1:]


def _empties_a_hand(cue: Mention) -> bool:
    """Going out in mid-battle: "Bo is out", "the final card from Bo's hand"."""
    if cue.isa("out", "finish"):
        return not cue.negated and goes_out(cue)
    if cue.isa("hand"):
        return bool(cue.owner) and cue.after(2).affirms("empty")
    if cue.negated:
        return cue.clause.named and cue.before(2).has("not") and cue.clause.has("left", "more")
    return cue.before(2).has("last") and (bool(cue.owner) or cue.after(3).has("hand"))


def _plays_after(cue: Mention, who: str | None, story: Story) -> list[Play]:
    return [
        Play(player=verb.player, fits=True)
        for verb in story.all("play", "get")
        if verb.index > cue.index and verb.player != who and _lays_a_card(verb)
    ]


def _lays_a_card(verb: Mention) -> bool:
    """Playing, or "getting mine down"."""
    down = any(each.word in ("down", "in") for each in verb.after(4))
    return not verb.negated and (verb.isa("play") or down)


def _add_togetherness(plays: list[Play]) -> None:
    """Mark the last card as put down with the one before, adding it if it goes untold."""
    if not plays:
        plays.append(Play(fits=True))
    if len(plays) < 2:
        plays.append(Play(fits=True, together=True))
    else:
        plays[-1] = structs.replace(plays[-1], together=True)
