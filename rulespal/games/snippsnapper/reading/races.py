"""Reads a race: two players who went for the same place in a battle."""

from rulespal.games.snippsnapper.reading.cards import is_same
from rulespal.games.snippsnapper.reading.cautions import flaws_in_a_race
from rulespal.games.snippsnapper.reading.going_out import is_own_last_card
from rulespal.games.snippsnapper.reading.withdrawals import was_withdrawn
from rulespal.games.snippsnapper.situations import Race, Word
from rulespal.referee.reading.story import Ask, Mention, Story


def read_race(story: Story) -> Race | None:
    pair, rivals = _pair(story), _played_the_same_card(story)
    if not _is_a_race(story, pair, rivals) or _is_about_something_else(story):
        return None
    story.use()
    story.unexplained += flaws_in_a_race(story)
    racers = pair or rivals or story.people[-2:]
    quicker = _quicker(story, racers)
    last_word = any(each.value == Word.KORINTIBUS for each in story.all("spell"))
    return Race(
        racers,
        quicker,
        dead_heat=story.affirms("together") and quicker is None,
        fifth_card=story.ask is Ask.WINNER or last_word,
        stays=_wants_to_stay(story, racers, quicker),
    )


def _pair(story: Story) -> tuple[str, ...]:
    """Two players who do one thing: "Ann and Bo lay it", "both of us"."""
    for clause in story.clauses:
        if len(clause.subjects) == 2:
            return clause.subjects
    if story.has("both") and story.has("we") and len(story.people) == 2:
        return story.people
    return ()


def _played_the_same_card(story: Story) -> tuple[str, ...]:
    """The players of the last two cards, if these are alike: "Ann teal 2, Bo teal 2"."""
    match story.all("suited", "power"):
        case [*_, one, other] if is_same(one, other) and one.player != other.player:
            return one.player, other.player
    return ()


def _is_a_race(story: Story, pair: tuple[str, ...], rivals: tuple[str, ...]) -> bool:
    both_played = bool(pair) and story.has("both", "same")
    if not _is_timed(story):
        return both_played and story.ask is Ask.WINNER
    if both_played or rivals or story.has("slower") or _two_cards_down(story):
        return True
    if story.has("quicker"):
        return len(story.people) > 1 or story.ask is not Ask.LEGAL
    two_players = any(each.number == 2 for each in story.counting("player"))
    return story.has("together") and bool(
        pair or two_players or _we_both(story) or _asks_whose(story)
    )


def _two_cards_down(story: Story) -> bool:
    """A second player's copy of the card: "I leave mine", "hers landed later"."""
    if len(story.people) != 2:
        return False
    return any(map(_is_the_same_card, story.all("possessive")))


def _is_the_same_card(own: Mention) -> bool:
    if own.word not in ("mine", "hers", "theirs"):
        return False
    if own.clause.has("suited", "power"):
        return False
    return own.prev.isa("leave", "keep") or own.after(4).has("after", "then")


def _we_both(story: Story) -> bool:
    """Two players who go unnamed: "we both laid it", "both children"."""
    return any(each.prev.isa("we") or each.next.isa("player", "we") for each in story.all("both"))


def _asks_whose(story: Story) -> bool:
    """A question of who, about what both did."""
    return story.question.has("who") and story.has("both")


def _is_timed(story: Story) -> bool:
    """Anything about whose card came when: "simultaneously", "Bo was sooner"."""
    return (
        story.has("together")
        or any(each.clause.subjects for each in story.all("quicker", "slower"))
        or any(map(_landed_first, story.all("nth", "before")))
        or any(each.prev.isa("go") and _landed_second(each) for each in story.all("after"))
    )


def _is_about_something_else(story: Story) -> bool:
    """Being first to go out or to start, a race that is over, or one with no card or player."""
    if story.has("out", "oldest", "youngest") or any(map(is_own_last_card, story.all("card"))):
        return True
    if story.has("withdraw") and len({each.value for each in story.all("spell")}) > 1:
        return True
    if not story.has("suited", "card", "power", "spell"):
        return True
    return not story.has("person", "together")


def _landed_first(cue: Mention) -> bool:
    """Being ahead of the other: "before Bo", "hers landed first"."""
    if cue.isa("before"):
        return cue.next.isa("person")
    if cue.number != 1 or cue.unit:
        return False
    return cue.clause.has("go", "be", "get", "play") and not cue.clause.has("out")


def _landed_second(cue: Mention) -> bool:
    """Being behind the other: "slower", "after Bo"."""
    return cue.isa("slower") or (cue.isa("after") and cue.next.isa("person"))


def _is_said_of_one_player(cue: Mention) -> bool:
    clause = cue.clause
    if cue.negated or clause.sentence.question or len(clause.subjects) != 1:
        return False
    return clause.named or clause.has("be", "get")


def _quicker(story: Story, racers: tuple[str, ...]) -> str | None:
    """Whose card landed first, by the latest message that says."""
    cues = filter(_is_said_of_one_player, story.all("quicker", "slower", "nth", "before", "after"))
    for cue in sorted(cues, key=lambda each: -each.clause.sentence.turn):
        who = cue.clause.subjects[0]
        if cue.isa("quicker") or _landed_first(cue):
            return who
        if _landed_second(cue):
            return _other(racers, who) or "the other player"
    return None


def _wants_to_stay(story: Story, racers: tuple[str, ...], quicker: str | None) -> str | None:
    if story.ask is not Ask.LEGAL or story.question.has("who"):
        return None
    withdrawal = story.last("withdraw")
    if withdrawal and was_withdrawn(withdrawal) and not story.question.has("can", "must"):
        return _other(racers, withdrawal.player)
    if asker := story.question.first("person").value:
        return asker
    staying = story.last("leave", "keep")
    return staying.player if staying.clause.named else _other(racers, quicker)


def _other(racers: tuple[str, ...], one: str | None) -> str | None:
    return next((each for each in racers if each != one), None)
