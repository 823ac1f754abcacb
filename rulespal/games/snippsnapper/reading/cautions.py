"""What a story may tell that its situation leaves out, and that the referee must ask about."""

from itertools import pairwise

from rulespal.games.snippsnapper.situations import SPELL, Battle, Play, Wanted
from rulespal.referee.reading.order import Item
from rulespal.referee.reading.story import Mention, Story


def left_out(battle: Battle, story: Story) -> list[Mention]:
    """The mentions that could overturn a ruling on this battle."""
    loose = list(filter(_is_described_anew, story.all("suited")))
    if battle.wanted is Wanted.LEGAL:
        loose += _tricks_with_power(story) + _endings_before_a_card(battle, story)
        loose += _deeds_besides(battle, story)
        loose += filter(_is_said_for_another, story.all("word", "spell"))
        loose += filter(_is_one_too_many, story.everything.all("nth"))
    if battle.wanted is Wanted.WINNER and _stops_short(battle):
        loose += filter(_completes_the_spell, story.all("finish"))
    if battle.wanted is Wanted.WINNER and battle.plays:
        fifths = [each for each in story.all("nth") if each.number == len(SPELL)]
        loose += [each for each in fifths[-1:] if _is_anothers_fifth(each, battle.plays[-1])]
    return loose


def signs_of_misreading(plays: list[Play], items: list[Item]) -> list[Mention]:
    """A word with no card beside a card with no word, or a spell that starts late in its battle."""
    pairs = list(zip(plays, items, strict=False))
    cardless = [item.first for _, item in pairs if item.first.isa("spell")]
    wordless = any(play.word is None and not play.fits for play in plays[1:])
    spoken = [play.word for play in plays if play.word in SPELL]
    falls_back = any(SPELL.index(one) > SPELL.index(other) for one, other in pairwise(spoken))
    if cardless and (wordless or falls_back):
        return cardless
    first_word = next((at for at, play in enumerate(plays) if play.word), 0)
    return [items[0].first] if first_word > 1 and spoken[:1] == [SPELL[0]] and spoken[1:] else []


def cards_without_a_number(story: Story) -> list[Mention]:
    """As in "Bo laid a teal on it", or "my teal card" where only one card is told."""
    colours = (each for each in story.all("suit") if each.article == "a" and not each.negated)
    own = [each for each in story.all("suit") if each.owner and each.next.word == "card"]
    laid = [each for each in colours if each.prev.isa("play") and each.next.isa("on")]
    return laid + (own if len(story.all("suited", "power")) == 1 else [])


def flaws_in_a_race(story: Story) -> list[Mention]:
    """What could undo the quicker card: "Bo was sooner, but mute"."""
    unsaid = [each for each in story.all("say") if _says_nothing(each)]
    wrong = [each for each in story.all("forbidden") if each.next.isa("colour", "word", "card")]
    return story.all("silent", "misspoke") + unsaid + wrong


def twists_to_a_penalty(story: Story) -> list[Mention]:
    """A penalty dodged or shared, or a battle card that may have gone to the wrong place."""
    dodges = [each for each in story.all("give", "all") if each.after(3).has("penalty")]
    on_top = [each for each in story.all("on") if each.next.isa("deck") or "top" in each.word]
    twists = dodges + on_top + story.all("skip", "top", "capture")
    return [each for each in twists if not each.negated]


def _says_nothing(verb: Mention) -> bool:
    return (verb.negated and not verb.clause.has("you", "can")) or verb.next.isa("nothing")


def _is_said_for_another(word: Mention) -> bool:
    """Somebody else's voice: "Bo said the word for Ann"."""
    return word.next.isa("for") and word.next.next.isa("person") and word.clause.has("say")


def _is_anothers_fifth(nth: Mention, last: Play) -> bool:
    """The fifth card, played by somebody other than the one who would be given the battle."""
    if nth.negated or not nth.clause.named or not last.player:
        return False
    if nth.clause.sentence.has("withdraw") or not nth.before(2).has("play"):
        return False
    return last.player not in nth.clause.subjects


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


def _deeds_besides(battle: Battle, story: Story) -> list[Mention]:
    """More than a card played: a draw, playing on after the end, or the prize taken early."""
    deeds = story.all("draw")
    if any(play.went_out for play in battle.plays):
        deeds += story.all("play-on")
    if _stops_short(battle):
        deeds += [each for each in story.all("take", "capture") if each.next.isa("prize")]
    return [each for each in deeds if not each.negated and not each.clause.has("earlier", "last")]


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
