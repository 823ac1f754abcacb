"""Fills in the dishes that a story counts without describing each: "3 bowls, 2 Snacks apiece"."""

from rulespal.games.snack_attack.reading.drafts import Draft
from rulespal.referee.reading.story import Mention, Story

_MOST_DISHES_EACH = 9


def add_counted_dishes(story: Story, drafts: list[Draft]) -> None:
    for noun in filter(_counts_own_dishes, story.all("dish")):
        own = [each for each in drafts if each.owner == noun.player]
        if own and noun.clause.sentence.has("each"):
            for draft in (each for each in own if not each.counted):
                draft.snacks = own[0].snacks
        drafts += _undescribed(noun, own)


def _counts_own_dishes(noun: Mention) -> bool:
    """Says how many dishes a player has: "Bo bagged 3 bowls"."""
    return bool(noun.count and noun.clause.subjects) and not noun.clause.has("all", "unclaimed")


def _undescribed(noun: Mention, own: list[Draft]) -> list[Draft]:
    """The dishes still lacking from "3 bowls", alike if they are said to be."""
    missing = min(noun.count or 0, _MOST_DISHES_EACH) - len(own)
    sentence = noun.clause.sentence
    if len(own) == 1 and sentence.has("each"):
        singled_out = any(each.clause.has("one") for each in own[0].cards)
        return [Draft(noun.player, snacks=own[0].snacks) if singled_out else own[0]] * missing
    if not own or sentence.has("total", "between"):
        return []
    return [Draft(noun.player) for _ in range(missing)]
