"""Reads who starts a battle, and which battle it is."""

from rulespal.games.snippsnapper.reading.breaks import last_to_play, spell_broke
from rulespal.games.snippsnapper.situations import Occasion, Start, Word
from rulespal.referee.reading.starts import proposed_starter
from rulespal.referee.reading.story import Ask, Mention, Story

ADULT = 18

_WHOSE_TURN = ("name", "relation", "youngest", "oldest", "others", "win", "broken")


def read_start(story: Story) -> Start | None:
    starter = proposed_starter(story) or _plays_the_first_card(story)
    offers_a_choice = all(map(story.has, ("start", "youngest", "or")))
    if starter is None and story.ask is not Ask.STARTER and not offers_a_choice:
        return None
    occasion, due = _occasion(story)
    if occasion is None or not _is_about_this_table(story, occasion):
        return None
    start = Start(occasion, due, starter)
    if starter and _is_about_the_card(story, start):
        return None
    story.use()
    return start


def _plays_the_first_card(story: Story) -> str | None:
    """A start told by its card: "may Bo lay the first card?"."""
    if story.ask is not Ask.LEGAL:
        return None
    for nth in reversed(story.all("nth")):
        if nth.number == 1 and nth.next.isa("card") and nth.clause.subjects:
            return nth.player
    return None


def _is_about_this_table(story: Story, occasion: Occasion) -> bool:
    """A question about these players, and not about the rule in general."""
    if story.everything.has("person"):
        return True
    return occasion is Occasion.LATER_GAME and story.has("we", "nth", "finish")


def _is_about_the_card(story: Story, start: Start) -> bool:
    """What is started with, and not who starts: "may I open on teal 9?"."""
    if story.has("number") and not story.has(*_WHOSE_TURN):
        return True
    if start.occasion is Occasion.LATER_GAME or story.has("broken") or _asks_about_who(story):
        return False
    return story.has("suited", "power") and start.due in (None, start.starter)


def _asks_about_who(story: Story) -> bool:
    """As in "is Bo the proper person to begin?"."""
    return story.question.has("start") and story.question.has("player", "the-one")


def _occasion(story: Story) -> tuple[Occasion | None, str | None]:
    """Which battle is to start, and who the story says is due to start it."""
    if any(_is_a_later_game(each, story) for each in story.everything.all("game", "round")):
        return Occasion.LATER_GAME, None
    if spell_broke(story):
        return Occasion.AFTER_BREAK, last_to_play(story)
    if wins := list(filter(_is_a_win, story.all("win", "capture", "spell"))):
        return Occasion.AFTER_WIN, _sole_winner(wins)
    if _tells_of_ages(story) or any(map(_is_the_very_first, story.all("nth"))):
        return Occasion.FIRST_GAME, _youngest(story)
    return None, None


def _is_a_later_game(game: Mention, story: Story) -> bool:
    """Any game but the first: "a further game", "our fourth game", "the first game is done"."""
    if game.clause.has("finish") and _is_the_very_first(game.prev):
        return not game.clause.has("battle") and not game.clause.denies("finish")
    if game.clause.has("win", "out", "finish"):
        return False
    nth = game.prev if game.prev.isa("nth") else game.next
    if nth.isa("nth") and nth.number != 1:
        return True
    if game.prev.isa("then", "more"):
        return True
    return game.prev.isa("number") and story.has("finish")


def _is_a_win(cue: Mention) -> bool:
    """A battle won, in so many words or by the spell's last word."""
    if cue.negated:
        return False
    return not cue.isa("spell") or cue.value == Word.KORINTIBUS


def _sole_winner(wins: list[Mention]) -> str | None:
    """Who won, unless several are said to have won a battle."""
    winners = {each.player for each in wins if each.clause.named and not each.proposed}
    return wins[0].player if len(winners) < 2 else None


def _is_the_very_first(nth: Mention) -> bool:
    """The beginning of play: "our first fight"."""
    return nth.number == 1 and nth.counts("period", "battle")


def _tells_of_ages(story: Story) -> bool:
    """Ages compared or given: "Bo is the eldest", "Ann is 31"."""
    if story.has("youngest", "oldest"):
        return True
    ages = [each for each in _plain_numbers(story) if each.clause.has("person")]
    return len(ages) > 1 if story.has("suited") else bool(ages)


def _plain_numbers(story: Story) -> list[Mention]:
    return [each for each in story.all("number", "aside") if each.number and not each.suit]


def _youngest(story: Story) -> str | None:
    if youngest := story.first("youngest"):
        return _called_youngest(youngest)
    if story.has("oldest") and len(story.all("number")) < 2:
        return "the youngest"
    return _youngest_by_age(story)


def _called_youngest(youngest: Mention) -> str | None:
    if youngest.negated:
        return "somebody else"
    if youngest.clause.subjects:
        return youngest.clause.subjects[0]
    return youngest.after(3, across=True).first("person").value or None


def _youngest_by_age(story: Story) -> str | None:
    ages = [each for each in _plain_numbers(story) if not each.counts("player")]
    if not ages:
        return None
    least = min(ages, key=lambda age: age.number or 0)
    if len(ages) > 1:
        return "the youngest" if least.clause.has("others") else least.player
    among_adults = any(each.word == "adults" for each in story)
    return least.player if among_adults and (least.number or 0) < ADULT else None
