"""What a story may tell of a battle that its cards and words leave out."""

from rulespal.games.snippsnapper.situations import SPELL, Battle, Wanted
from rulespal.referee.reading.story import Mention, Story


def left_out(battle: Battle, story: Story) -> list[Mention]:
    """The mentions that could overturn a ruling on this battle."""
    loose = list(filter(_is_described_anew, story.all("suited")))
    if battle.wanted is Wanted.LEGAL:
        loose += _tricks_with_power(story) + _endings_before_a_card(battle, story)
        loose += filter(_is_one_too_many, story.everything.all("nth"))
    if battle.wanted is Wanted.WINNER and _stops_short(battle):
        loose += filter(_completes_the_spell, story.all("finish"))
    return loose


def _is_described_anew(card: Mention) -> bool:
    """A follow-up about a card told before, and no new play: "that 2 is teal too"."""
    if not card.clause.sentence.turn or card.clause.sentence.question:
        return False
    return card.article in ("the", "this") and card.next.isa("be") and card.clause.has("same")


def _tricks_with_power(story: Story) -> list[Mention]:
    """A power card made to do more than stand in: "a joker to block Bo"."""
    return [
        each
        for each in story.all("meddle", "skip", "draw", "discard")
        if not each.negated and each.prev.isa("to", "and", "it") and story.has("power")
    ]


def _endings_before_a_card(battle: Battle, story: Story) -> list[Mention]:
    """A card that came when all was over: "the spell fizzled, and then Bo laid teal 2"."""
    ends = [each for each in story.all("finish") if each.prev.isa("game") and not each.negated]
    if battle.broken and not story.has("start"):
        latest = story.last("suited", "power")
        ends += [each for each in story.all("broken") if each.index < latest.index]
    return ends


def _is_one_too_many(nth: Mention) -> bool:
    """A place beyond the spell's, even if only in a claim: "Bo says that it goes sixth"."""
    return (nth.number or 0) > len(SPELL) and nth.next.isa("card", "power")


def _stops_short(battle: Battle) -> bool:
    if any(play.went_out for play in battle.plays):
        return False
    return (battle.first_place or len(SPELL)) + len(battle.plays) <= len(SPELL)


def _completes_the_spell(verb: Mention) -> bool:
    """The spell said to its end: "Bo completed the battle"."""
    return not verb.negated and verb.clause.has("the-spell", "battle")
