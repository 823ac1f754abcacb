"""Reads a set-up: the players, the colours, the deal and the battle card."""

from rulespal.games.snippsnapper.order import FEW_COLOURS
from rulespal.games.snippsnapper.situations import SetUp
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.tallies import players_present


def read_set_up(story: Story) -> SetUp | None:
    if not _is_up_for_judgement(story) or story.has("suited", "spell"):
        return None
    colours = story.count_of("colour") or _some_of_the_colours(story)
    players = _headcount(story, colours)
    if _counts_colours_removed(story):
        return None
    if players and colours is None:
        colours = _fewer_colours(story)
    details = colours, _all_dealt(story), _face_down(story), _from_the_top(story)
    sorts = _sorts_a_hand(story)
    set_up = SetUp(players, *details, sorts, _shuffled(story), _games_agreed(story))
    if set_up != SetUp(players):
        return set_up
    return set_up if players is not None and _is_just_a_headcount(story) else None


def _is_just_a_headcount(story: Story) -> bool:
    """Nothing else in question, unless it is playing with every card."""
    starts = story.everything.all("start")
    if story.has("youngest", "win") or any(each.clause.has("person", "battle") for each in starts):
        return False
    parts = story.all("deck", "card", "colour")
    return not parts or any(each.before(2).has("all", "whole") for each in parts)


def _some_of_the_colours(story: Story) -> int | None:
    """As in "4 of the colours"."""
    counts = (each for each in story.all("quantifier") if each.after(2).has("colour"))
    return next((each.number for each in counts if not each.before(2).has("remove")), None)


def _shuffled(story: Story) -> bool | None:
    """Whether both decks are shuffled, where that is the question."""
    asked = story.question.first("shuffle") or story.last("shuffle")
    if not asked or not story.has("we", "person") or story.has("together", "broken", "to"):
        return None
    if asked.negated or asked.clause.has("just", "skip"):
        return False
    return True if asked.clause.has("both", "same") and not story.has("deal") else None


def _games_agreed(story: Story) -> int | None:
    """The length of a championship, where that is all there is to judge."""
    if not story.has("agree", "winner") or story.has("meddle", "more", "after"):
        return None
    counts = story.counting("game")
    if len(counts) != 1 or story.has("name", "finish", "card", "battle", "out"):
        return None
    Span(each for each in story.all("number") if each.number == counts[0].number).use()
    return counts[0].number


def _headcount(story: Story, colours: int | None) -> int | None:
    """How many play. Beside a count of colours, a lone bare number can be nothing else."""
    players = players_present(story)
    bare = [each for each in story.all("number") if not each.unit and not each.used]
    if players is None and colours is not None and len(bare) == 1 and not bare[0].article:
        bare[0].used = True
        return bare[0].number
    if any(each.clause.has("uneven", "more") for each in story.counting("player")) and story.has(
        "deal"
    ):
        return None  # those who were dealt one more
    news = [each for each in story.everything.all("number") if _is_news(each)]
    if players is not None and news and _sums_up(news[-1]):
        Span(news).use()
        return news[-1].number
    return players


def _is_news(number: Mention) -> bool:
    return bool(number.clause.sentence.turn) and not number.unit and not number.used


def _sums_up(number: Mention) -> bool:
    """The count after some have come or gone: "so that makes 9", "9 now"."""
    return number.before(4, across=True).until("number").has("so") or number.next.isa("now")


def _from_the_top(story: Story) -> bool | None:
    """Whether the battle card is taken as it comes, where somebody goes to its deck."""
    if not story.has("battle-deck", "battle") or story.has("broken", "penalty"):
        return None
    if any(each.after(2).affirms("battle-deck", "battle") for each in story.all("choose")):
        return False if story.affirms("choose") else None
    from_the_middle = any(each.next.isa("table") for each in story.all("from"))
    picked = story.affirms("choose") or (story.has("take") and from_the_middle)
    return False if picked and story.has("battle-deck") else None


def _sorts_a_hand(story: Story) -> bool:
    """Cards put in order, and nothing else done with them."""
    if not story.has("sort") or not story.has("hand", "colour") or not story.has("person"):
        return False
    return not story.has("face-up", "table", "give", "meddle", "battle-deck", "deck")


def _is_up_for_judgement(story: Story) -> bool:
    """A question, or just a plan for the colours: "Bo wants to drop to 4 colours"."""
    if story.ask is Ask.NOTHING:
        return any(each.proposed for each in story.counting("colour"))
    return story.ask is Ask.LEGAL or any(each.proposed for each in story.all("choose"))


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
