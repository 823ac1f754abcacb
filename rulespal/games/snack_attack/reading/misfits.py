"""Checks the dishes as read against the story. What they don't bear out is asked about."""

from rulespal.games.snack_attack.dishes import SPOILERS
from rulespal.games.snack_attack.reading.cards import DISH, FLAVOR, is_reset, mystery_cards, turn_of
from rulespal.games.snack_attack.reading.drafts import Draft
from rulespal.referee.reading.story import Mention, Span, Story
from rulespal.referee.situation import ME


def misfits(story: Story, drafts: list[Draft]) -> list[Mention]:
    words = _unspoiled(story, drafts) + list(filter(_likens_players, story.all("same", "so")))
    words += _left_out(story, drafts)
    words += [each for each in story.all("move") if is_reset(each) and each.prev.isa("before")]
    if not story.has(*FLAVOR, "plain"):
        words += mystery_cards(story)
    if len(drafts) > 1:
        several = filter(_is_on_several, story.all("flavor"))
        words += [each for each in several if sum(each in one.cards for one in drafts) == 1]
        words += _ownerless(story, drafts) + _retold(story, drafts)
        words += [card for each in drafts if not each.counted for card in each.cards if card.owner]
    else:
        words += filter(_is_on_another_dish, story.all("flavor"))
    return [each for each in words if not each.negated]


def _unspoiled(story: Story, drafts: list[Draft]) -> list[Mention]:
    """Dishes called spoiled, with no Bitter or Sour to account for it."""
    words = story.all("spoiled")
    if all(each.names.isdisjoint(SPOILERS) for each in drafts):
        return words
    return [each for each in words if each.prev.isa("same") or each.next.isa("same")]


def _left_out(story: Story, drafts: list[Draft]) -> list[Mention]:
    """A dish called "Bo's" that Bo wasn't given, or a strange word where a Flavor would be."""
    owners = {owner for each in drafts for owner in (each.owner, each.first_owner)}
    names = [each for each in story.all("name") if each.value not in owners]
    words = [each for each in names if each.isa("possessive") and each.prev.isa("on")]
    words += [each for each in (*names, *story.all("unknown")) if _lies_on_top(each)]
    return words


def _lies_on_top(word: Mention) -> bool:
    return word.prev.isa("then", "with", "and") and word.next.word.startswith("on top")


def _likens_players(word: Mention) -> bool:
    """One player's dish is only told by another's: "Bo has the same", "so does Bo"."""
    if word.isa("so"):
        likens = word.next.isa("do", "have") and word.next.next.isa("name")
        return likens and not word.clause.sentence.question
    return (
        word.word == "same" and word.clause.named and word.next.isa("any-flavor", "stop", "comma")
    )


def _is_on_several(flavor: Mention) -> bool:
    """One Flavor said of several dishes: "all topped by Sour", "Sour on each"."""
    if flavor.next.isa("on") and flavor.next.next.isa("both", "each", "all"):
        return True
    return flavor.before(4).until("number").has("both", "each", "all")


def _is_on_another_dish(flavor: Mention) -> bool:
    """Played elsewhere: "Sour on a different bowl"."""
    return flavor.next.isa("on") and flavor.next.next.isa("other")


def _ownerless(story: Story, drafts: list[Draft]) -> list[Mention]:
    """Players left without a dish, while a dish is left without a player."""
    if all(each.owner or each.unclaimed or each.was_reset for each in drafts):
        return []
    owners = {each.owner for each in drafts}
    if owners == {None} and story.asked_about:
        return []
    lacking = [each for each in story.all("person") if each.value not in {ME, *owners}]
    return lacking or (story.all("dish")[-1:] if ME in owners and len(owners) > 2 else [])


def _retold(story: Story, drafts: list[Draft]) -> list[Mention]:
    """A follow-up's counts that gave a player a second dish, though it speaks of none."""
    if len({each.owner for each in drafts}) == len(drafts):
        return []
    later = Span(each for each in story if turn_of(each))
    return [] if later.has(*DISH, "other", "more", "same", "hand") else later.all("number")
