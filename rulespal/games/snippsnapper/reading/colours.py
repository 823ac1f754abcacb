"""Gives a colour to the cards that are told without one."""

from msgspec import structs

from rulespal.games.snippsnapper.situations import Play
from rulespal.referee.reading.order import Item
from rulespal.referee.reading.story import Story


def with_colours(plays: list[Play], items: list[Item], story: Story) -> list[Play]:
    """A bare number in a told sequence has the battle's colour, unless that is in doubt."""
    lone = [each.value for each in story.all("suit") if not each.negated]
    colours = [play.colour for play in plays if play.colour] + lone
    if story.doubts.has("colour", "suit") or (lone and len(set(colours)) > 1):
        return plays
    if word := story.first("colour"):
        if word.before(2).has("other", "forbidden") and len(plays) > 1:
            return _last_one_differs(plays, colours[0] if colours else "one colour")
        if not word.before(2).has("same", "allowed", "all", "number"):
            return plays
        colours.append("same-colour")
    elif not lone and _are_told_apart(plays, items):
        return plays
    if not colours or not any(map(_lacks_a_colour, plays)):
        return plays
    story.assume("Cards given without a colour are the battle's colour.")
    return _inherited(plays, colours[0])


def _lacks_a_colour(play: Play) -> bool:
    return play.colour is None and not play.power


def _are_told_apart(plays: list[Play], items: list[Item]) -> bool:
    """Two cards that are no sequence, so that one's colour is open: "my 2 onto teal 1"."""
    bare = [item.first for item, play in zip(items, plays, strict=True) if _lacks_a_colour(play)]
    return len(plays) == 2 and any(card.article == "a" or card.owner for card in bare)


def _last_one_differs(plays: list[Play], colour: str) -> list[Play]:
    *earlier, last = plays
    return [
        *(structs.replace(play, colour=play.colour or colour) for play in earlier),
        structs.replace(last, colour=last.colour or "another colour"),
    ]


def _inherited(plays: list[Play], colour: str) -> list[Play]:
    inherited = []
    for play in plays:
        colour = play.colour or colour
        inherited.append(play if play.power else structs.replace(play, colour=colour))
    return inherited
