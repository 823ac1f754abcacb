"""From a story to a Nom Nom situation."""

from rulespal.games.nom_nom.reading_scores import read_hand_value, read_scores
from rulespal.games.nom_nom.reading_turns import read_call, read_turn
from rulespal.games.nom_nom.situations import Deal, Start
from rulespal.referee.reading.starts import proposed_starter
from rulespal.referee.reading.story import Ask, Span, Story
from rulespal.referee.reading.tallies import players_present
from rulespal.referee.situation import Situation


def read(story: Story) -> Situation | None:
    _settle_senses(story)
    for step in (_start, read_hand_value, read_scores, _deal, read_call, read_turn):
        if situation := step(story):
            return situation
    return None


def _settle_senses(story: Story) -> None:
    """ "The discard" is a pile, and "calling me a cheat" is no call."""
    for word in story.all("discard"):
        if (
            word.word == "discard"
            and (
                word.prev.isa("on", "from", "of", "in", "top")
                or word.article == "the"
                or word.next.word == "top"
            )
            and not word.owner
            and not word.prev.isa("skip", "not")
        ):
            word.kinds = frozenset(["discards", "noun", "term"])
    for word in story.all("call"):
        names_it = word.word.endswith(" it") and word.next.isa("unknown", "discard", "forbidden")
        if (
            names_it
            or word.next.word in ("me", "him", "her", "us")
            and not word.next.next.isa("number")
        ):
            word.kinds = frozenset(["unknown"])
    story.changed()


def _start(story: Story) -> Situation | None:
    starter = (
        proposed_starter(story)
        if not story.has("draw", "lay", "spread", "discard", "deal", "card")
        else None
    )
    if story.ask is not Ask.STARTER and starter is None:
        return None
    eaten = [
        each
        for each in story.all("suit")
        if each.value == "Pickle" and each.article and each.before(2).has("have")
    ]
    eaters = {each.player for each in (*story.all("eat"), *eaten) if not each.negated}
    if len(eaters) == 1 and not story.has("win"):
        story.use()
        return Start(ate_pickle=eaters.pop(), starter=starter)
    if story.has("call") and len([each for each in story.all("number") if not each.unit]) > 1:
        return None
    plus = [
        each
        for each in story.all("number")
        if each.prev.word == "plus" and each.prev.prev.isa("person")
    ]
    gains = plus + [
        each
        for each in story.all("win", "out", "tie", "lowest", "point", "get")
        if not each.clause.has("lose", "who")
    ]
    if not gains or not story.has("person", "nobody"):
        return None
    story.use()
    callers = {each.player for each in story.all("call") if story.has("tie") and not each.negated}
    gained = [
        who
        for each in gains
        if not each.negated
        for who in (
            *each.players,
            *(p.value for p in each.after(3).all("person") if each.isa("tie")),
        )
    ]
    return Start(tuple(who for who in dict.fromkeys(gained) if who not in callers), starter=starter)


def _deal(story: Story) -> Situation | None:
    if (
        story.ask is not Ask.LEGAL
        or story.has("call", "spread", "lay")
        or (story.has("discard", "draw") and not story.has("deal"))
    ):
        return None
    dealt = [
        each
        for each in story.all("number")
        if each.clause.has("deal", "give", "start", "each", "all")
    ]
    dealt = [
        each
        for each in dealt
        if each.counts("card")
        or (not each.unit and each.before(3).has("deal") or each.next.isa("each"))
    ]
    if not dealt:
        return None
    Span(dealt).use()
    Span(story.counting("card")).use()
    return Deal(
        players_present(story),
        max(dealt, key=lambda each: each.before(3).has("deal", "give")).number,
    )
