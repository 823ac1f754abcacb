"""Reads a set-up: the players, the colours, the deal and the battle card."""

from rulespal.games.snippsnapper.order import FEW_COLOURS
from rulespal.games.snippsnapper.situations import SetUp
from rulespal.referee.reading.story import Ask, Mention, Story
from rulespal.referee.reading.tallies import players_present

_NOT_JUST_A_HEADCOUNT = ("start", "youngest", "win", "deck", "card", "colour")


def read_set_up(story: Story) -> SetUp | None:
    if not _is_up_for_judgement(story) or story.has("suited", "spell"):
        return None
    players, colours = players_present(story), story.count_of("colour")
    if _counts_colours_removed(story):
        return None
    if players and colours is None:
        colours = _fewer_colours(story)
    details = colours, _all_dealt(story), _face_down(story)
    if any(each is not None for each in details):
        return SetUp(players, *details)
    if players is None or story.has(*_NOT_JUST_A_HEADCOUNT):
        return None
    return SetUp(players)


def _is_up_for_judgement(story: Story) -> bool:
    """A question, or just a plan for the colours: "Bo wants to drop to 4 colours"."""
    if story.ask is Ask.NOTHING:
        return any(each.proposed for each in story.counting("colour"))
    return story.ask is Ask.LEGAL


def _counts_colours_removed(story: Story) -> bool:
    """The colours put away, which doesn't say how many stay: "we removed a pair of colours"."""
    return any(each.before(3).has("remove") for each in story.counting("colour"))


def _fewer_colours(story: Story) -> int | None:
    """How many colours stay, where no number counts them: "fewer colours, say 4"."""
    if not story.has("colour") or not story.has("remove", "lowest"):
        return None
    for number in story.all("number"):
        if not number.used and not number.unit:
            number.used = True
            return number.number or FEW_COLOURS
    return FEW_COLOURS


def _all_dealt(story: Story) -> bool | None:
    if not _tells_of_the_deal(story):
        return None
    story.use()
    if story.affirms("remove") or any(map(_is_left_undealt, story.all("power"))):
        return False
    if any(each.word == "box" for each in story) and story.affirms("left", "leave"):
        return False
    if not story.has("deck", "power"):
        return True
    if story.has("left", "others") or story.denies("deal"):
        return False
    return not any(deck.before(3).has("to", "in", "as", "for") for deck in story.all("deck"))


def _is_left_undealt(power: Mention) -> bool:
    """Power cards kept out of the deal: "all except the jokers", "the jokers stay boxed"."""
    return power.prev.isa("but") or power.clause.affirms("leave", "keep")


def _tells_of_the_deal(story: Story) -> bool:
    """A deal that these players made, with something odd about it: "Bo dealt unevenly"."""
    return (
        any(not (each.article and each.prev.isa("before")) for each in story.all("deal"))
        and story.has("uneven", "remove", "more", "than", "deck", "power", "leave")
        and story.has("person", "we", "number", "unknown")
    )


def _face_down(story: Story) -> bool | None:
    if not story.has("battle") or not story.has("person", "we"):
        return None
    return story.has("face-down") if story.has("face-up", "face-down") else None
