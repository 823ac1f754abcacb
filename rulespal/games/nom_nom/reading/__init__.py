"""From a story to a Nom Nom situation."""

from rulespal.games.nom_nom.reading.calls import read_call
from rulespal.games.nom_nom.reading.hand_values import read_hand_value
from rulespal.games.nom_nom.reading.openings import read_deal, read_start
from rulespal.games.nom_nom.reading.scores import read_scores
from rulespal.games.nom_nom.reading.turns import read_turn
from rulespal.referee.reading.story import Mention, Story
from rulespal.referee.situation import Situation


def read(story: Story) -> Situation | None:
    _settle_senses(story)
    for reader in (read_start, read_hand_value, read_scores, read_deal, read_call, read_turn):
        if situation := reader(story):
            return situation
    return None


def _settle_senses(story: Story) -> None:
    for word in filter(_is_the_pile, story.all("discard")):
        word.kinds = frozenset(["discards", "noun", "term"])
    for word in filter(_is_name_calling, story.all("call")):
        word.kinds = frozenset(["unknown"])
    story.changed()


def _is_the_pile(discard: Mention) -> bool:
    """The noun and not the verb: "off the discard", "the top two discards"."""
    if discard.word == "discards" and discard.count:
        return True
    if discard.word != "discard" or discard.owner or discard.prev.isa("skip", "not"):
        return False
    placed = discard.prev.isa("on", "from", "of", "in", "top")
    return placed or discard.article == "the" or discard.next.word == "top"


def _is_name_calling(call: Mention) -> bool:
    """No call in the game: "calls me slow", "called it a foul", "wish I had called"."""
    if call.before(4, across=True).has("wish"):
        return True
    if call.word == "nom nom" and call.prev.word in ("in", "playing", "of"):  # the game's name
        return True
    if call.word.endswith(" it") and call.next.isa("unknown", "discard", "forbidden"):
        return True
    return call.next.word in ("me", "him", "her", "us") and not call.next.next.isa("number")
