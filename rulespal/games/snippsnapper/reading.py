"""From a story to a Snippsnapper situation."""

from rulespal.games.snippsnapper.order import FEW_COLOURS
from rulespal.games.snippsnapper.reading_battles import read_battle, read_race, spell_broke
from rulespal.games.snippsnapper.reading_scores import read_scores
from rulespal.games.snippsnapper.situations import Occasion, Penalty, SetUp, Start
from rulespal.referee.reading.starts import proposed_starter
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.reading.tallies import players_present
from rulespal.referee.situation import ME, Situation


ADULT = 18


def read(story: Story) -> Situation | None:
    for step in (read_scores, _set_up, _start, _penalty, read_race, read_battle):
        if situation := step(story):
            return situation
    return None


def _set_up(story: Story) -> Situation | None:
    if story.ask is not Ask.LEGAL or story.has("suited", "spell"):
        return None
    players, colours = players_present(story), story.count_of("colour")
    if colours is not None and any(
        each.before(3).has("remove") for each in story.counting("colour")
    ):
        return None
    if colours is None and story.has("colour") and story.has("remove", "lowest") and players:
        spare = next(
            (each for each in story.all("number") if not each.used and not each.unit), Mention()
        )
        colours, spare.used = spare.number or FEW_COLOURS, True
    dealt = None
    if (
        story.has("deal")
        and story.has("uneven", "remove", "more", "than", "deck", "power")
        and story.has("person", "we", "number", "unknown")
    ):
        story.use()
        dealt = (
            not story.affirms("remove")
            and not story.has("deck") | story.has("power")
            or not (story.has("left", "others") or story.affirms("remove"))
            and not any(each.before(3).has("to", "in", "as", "for") for each in story.all("deck"))
            and not story.denies("deal")
        )
    face_down = (
        story.has("face-down")
        if story.has("face-up", "face-down") and story.has("battle") and story.has("person", "we")
        else None
    )
    if (players is None or story.has("start", "youngest", "win", "deck", "card", "colour")) and (
        colours,
        dealt,
        face_down,
    ) == (None,) * 3:
        return None
    return SetUp(players, colours, dealt, face_down)


def _start(story: Story) -> Situation | None:
    starter = proposed_starter(story)
    firsts = [
        each
        for each in story.all("nth")
        if each.number == 1 and each.next.isa("card") and each.clause.named
    ]
    if starter is None and firsts and story.ask is Ask.LEGAL:
        starter = firsts[-1].player
    if story.ask is not Ask.STARTER and starter is None:
        return None
    occasion, due = _occasion(story)
    if starter and (
        occasion is None
        or (
            story.has("number")
            and not story.has("name", "relation", "youngest", "oldest", "others", "win", "broken")
        )
        or (
            story.has("suited", "power")
            and due in (None, starter)
            and occasion is not Occasion.LATER_GAME
            and not story.has("broken")
        )
    ):
        return None
    if occasion is None or not (
        story.everything.has("person")
        or occasion is Occasion.LATER_GAME
        and story.has("we", "nth", "finish")
    ):
        return None
    story.use()
    return Start(occasion, due, starter)


def _occasion(story: Story) -> tuple[Occasion | None, str | None]:
    """Which battle is to start, and who the story says is due to start it."""
    games = [
        each
        for each in story.everything.all("game", "round")
        if not each.clause.has("win", "out", "finish")
    ]
    for game in games:
        nth = game.prev if game.prev.isa("nth") else game.next if game.next.isa("nth") else None
        if (
            (nth and nth.number != 1)
            or game.prev.isa("then", "more")
            or (game.prev.isa("number") and story.has("finish"))
        ):
            return Occasion.LATER_GAME, None
    if spell_broke(story):
        return Occasion.AFTER_BREAK, _last_to_play(story)
    won = [
        each
        for each in story.all("win", "capture", "spell")
        if not each.isa("spell") or each.value == "Korintibus"
    ]
    if won := [each for each in won if not each.negated]:
        return Occasion.AFTER_WIN, won[0].player
    ages = [
        each
        for each in story.all("number", "aside")
        if not each.suit and each.number and each.clause.has("person")
    ]
    if (
        story.has("youngest", "oldest")
        or (ages and not story.has("suited"))
        or len(ages) > 1
        or any(each.number == 1 and each.counts("period", "battle") for each in story.all("nth"))
    ):
        return Occasion.FIRST_GAME, _youngest(story)
    return None, None


def _youngest(story: Story) -> str | None:
    if story.has("oldest") and not story.has("youngest") and len(story.all("number")) < 2:
        return "the youngest"
    if youngest := story.first("youngest"):
        if youngest.negated:
            return "somebody else"
        return (
            youngest.clause.subjects[0]
            if youngest.clause.subjects
            else youngest.after(3, across=True).first("person").value or None
        )
    ages = [
        each
        for each in story.all("number", "aside")
        if each.number and not each.suit and not each.counts("player")
    ]
    if (
        len(ages) == 1
        and (ages[0].number or 0) < ADULT
        and any(each.word == "adults" for each in story)
    ):
        return ages[0].player
    if len(ages) < 2:
        return None
    least = min(ages, key=lambda age: age.number or 0)
    return "the youngest" if least.clause.has("others") else least.player


def _last_to_play(story: Story) -> str | None:
    for last in story.all("last"):
        if last.clause.has("play", "card", "be", "player") and (
            last.clause.subjects or last.clause.has("person")
        ):
            return last.clause.last("person").value or last.player
    broke = max(story.first("broken").index, story.first("nobody").index)
    cards = [
        each
        for each in story.all("suited", "power", "spell", "card")
        if each.owner or not (each.negated or each.isa("card"))
    ]
    cards = [
        each for each in cards if each.index < broke + 6 and (each.owner or each.clause.subjects)
    ]
    return cards[-1].player if cards else None


def _penalty(story: Story) -> Situation | None:
    if (
        not spell_broke(story)
        or not story.has("person")
        or story.has("suited")
        and not story.has("penalty", "keep")
    ):
        return None
    keeps = [
        each
        for each in story.all("keep", "take", "get")
        if each.after(3).has("prize", "point", "card") or each.isa("keep") and each.next.isa("it")
        if not each.negated
    ]
    penalties = [each for each in story.everything.all("penalty") if not each.negated]
    if not penalties and not (keeps and story.ask is Ask.LEGAL):
        return None
    story.use()
    if keeps and story.ask is Ask.LEGAL:
        return Penalty(_last_to_play(story), kept=True)
    story.unexplained += [each for each in story.all("capture") if not each.negated]
    punished = None
    if story.ask is Ask.LEGAL:
        people = Span(penalties[-1].before(8)).first("person")
        punished = people.value or (penalties[-1].clause.subjects or (ME,))[0]
    return Penalty(_last_to_play(story), punished)
