"""Settles which sense a word has, where only its neighbours can tell."""

from rulespal.games.nom_nom.reading.cards import is_card
from rulespal.referee.reading.story import Ask, Mention, Story


def settle_senses(story: Story) -> None:
    for word in story.all("discard"):
        if _is_the_pile(word):
            word.kinds = frozenset(["discards", "noun", "term"])
        elif word.isa("out"):  # "got rid of the 6", or "got rid of them all"
            word.kinds -= {"out" if is_card(word.next) else "discard"}
    for word in story.all("call"):
        if _is_no_call(word) or _names_the_game(word, story):
            word.kinds = frozenset(["unknown"])
    for word in filter(_is_no_look, story.all("look")):
        word.kinds = frozenset(["filler"])
    story.changed()
    if story.has("discards") and not story.has("take", "draw", "lay", "play", "power"):
        for word in filter(_reaches_for_a_card, story.all("unknown", "want", "have", "steal")):
            word.kinds = frozenset(["take", "verb"])
        story.changed()


def _is_the_pile(discard: Mention) -> bool:
    """The noun and not the verb: "off the discard", "the top two discards"."""
    if discard.word == "discards" and discard.count:
        return True
    if discard.word == "discards" and (
        discard.article or discard.prev.isa("on", "from", "of", "in")
    ):
        return True
    if discard.word != "discard" or discard.owner or discard.prev.isa("not", "for"):
        return False
    if discard.before(2).has("skip"):
        return False
    placed = discard.prev.isa("on", "from", "of", "in", "top")
    return placed or discard.article == "the" or discard.next.word == "top"


def _is_no_call(call: Mention) -> bool:
    """No call in the game: "calls me slow", "called it a foul", "wish I had called"."""
    if call.before(4, across=True).has("wish"):
        return True
    if call.word.startswith(("declar", "announc")) and call.next.isa("as", "number", "spread"):
        return "nom" not in call.word
    if call.word.endswith(" it") and call.next.isa("unknown", "discard", "forbidden"):
        return True
    return call.next.word in ("me", "him", "her", "us") and not call.next.next.isa("number")


def _names_the_game(call: Mention, story: Story) -> bool:
    """As in "playing Nom Nom" and "a Nom Nom game"."""
    if call.word not in ("nom nom", "nomnom"):
        return False
    if call.prev.isa("for"):
        return story.ask is not Ask.SCORE and not story.has("turn")
    introduced = call.prev.word in ("in", "of") or call.prev.isa("play", "choose", "setup")
    return introduced or call.next.isa("game") or (story.has("deal") and not story.has("turn"))


def _is_no_look(look: Mention) -> bool:
    """As in "spread check:" and "seeing as"."""
    return look.next.isa("colon", "as", "if") or (look.word == "check" and look.prev.isa("noun"))


def _reaches_for_a_card(verb: Mention) -> bool:
    """Whatever the verb, in "may I bag it?" and "I want that 6"."""
    wished = verb.isa("want") or (verb.prev.isa("person") and verb.prev.prev.isa("can"))
    return wished and verb.next.isa("it", "this", "number", "top")
