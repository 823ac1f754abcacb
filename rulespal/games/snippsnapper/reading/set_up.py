"""Reads a set-up: the players, the colours, the deal and the battle card."""

from rulespal.games.snippsnapper.order import FEW_COLOURS
from rulespal.games.snippsnapper.situations import SetUp
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.tallies import players_present

_NOT_JUST_A_HEADCOUNT = ("start", "youngest", "win", "deck", "card")


def read_set_up(story: Story) -> SetUp | None:
    if not _is_up_for_judgement(story) or story.has("suited", "spell"):
        return None
    colours = story.count_of("colour")
    players = _headcount(story, colours)
    if _counts_colours_removed(story):
        return None
    if players and colours is None:
        colours = _fewer_colours(story)
    details = colours, _all_dealt(story), _face_down(story), _from_the_top(story)
    sorts = _sorts_a_hand(story)
    if sorts or any(each is not None for each in details):
        return SetUp(players, *details, sorted_hand=sorts)
    if players is None or story.has(*_NOT_JUST_A_HEADCOUNT):
        return None
    if story.has("colour") and not any(each.before(2).has("all") for each in story.all("colour")):
        return None
    return SetUp(players)


def _headcount(story: Story, colours: int | None) -> int | None:
    """How many play. Beside a count of colours, a lone bare number can be nothing else."""
    players = players_present(story)
    bare = [each for each in story.all("number") if not each.unit and not each.used]
    if players is None and colours is not None and len(bare) == 1 and not bare[0].article:
        bare[0].used = True
        return bare[0].number
    news = [each for each in bare if each.clause.sentence.turn]
    if players is not None and news and _sums_up(news[-1]):
        Span(news).use()
        return news[-1].number
    return players


def _sums_up(number: Mention) -> bool:
    """The count after some have come or gone: "so that makes 9", "9 now"."""
    return number.before(4, across=True).until("number").has("so") or number.next.isa("now")


def _from_the_top(story: Story) -> bool | None:
    """Whether the battle card is taken as it comes, where somebody goes to its deck."""
    if not story.has("battle-deck") or story.has("broken", "penalty"):
        return None
    picked = story.has("take") and any(each.next.isa("table") for each in story.all("from"))
    return False if picked or story.affirms("choose") else None


def _sorts_a_hand(story: Story) -> bool:
    """Cards put in order, and nothing else done with them."""
    if not story.has("sort") or not story.has("hand", "colour") or not story.has("person"):
        return False
    return not story.has("face-up", "table", "give", "meddle", "battle", "battle-deck", "deck")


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
