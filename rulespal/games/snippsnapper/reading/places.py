"""Reads where in the battle, from first to fifth, the cards came."""

from rulespal.games.snippsnapper.situations import SPELL, Play
from rulespal.referee.reading.order import Item
from rulespal.referee.reading.story import Ask, Mention, Span, Story


def number_the_places(story: Story) -> None:
    """Have "as card 3" and "card number 3" read as "the third card"."""
    for number in filter(_numbers_a_place, story.all("number")):
        number.kinds, number.unit = frozenset(["nth"]), frozenset(["card"])
        if number.next.isa("power"):
            number.next.count = None
    story.changed()


def mark_what_follows(story: Story) -> None:
    """Have "teal 2 follows teal 1" read as "teal 2 after teal 1"."""
    for verb in story.all("play"):
        between = verb.prev.isa("suited", "power") and verb.next.isa("suited", "power")
        if between and verb.word.startswith("follow"):
            verb.kinds = frozenset(["after"])
    story.changed()


def _numbers_a_place(number: Mention) -> bool:
    noun = number.prev.prev if number.prev.word == "number" else number.prev
    if noun.word != "card" or noun.article or noun.owner or number.suit:
        return False
    if number.unit and (not number.counts("power") or number.next.word.endswith("s")):
        return False
    introduced = (
        noun.prev.isa("as", "play", "do", "filler", "stop", "be", "in", "comma") or not noun.prev
    )
    return introduced and 0 < (number.number or 0) <= len(SPELL)


def place_of(item: Item) -> int | None:
    """Where in the battle the story says that this card came."""
    for card in item.mentions:
        if card.prev.word == "opening":
            return 1
        if card.before(2).has("on", "after"):
            continue
        sides = card.before(7), card.after(6)
        near = Span(each for side in sides for each in side.until("number", "power"))
        if nth := next(filter(_is_a_place, near.all("nth") or _placed_in_passing(card)), None):
            return nth.number
        if any(not each.negated and not each.article for each in near.all("start")):
            return 1
    return None


def _placed_in_passing(card: Mention) -> list[Mention]:
    """A place that a clause of its own adds: "teal 2, which came third"."""
    opener = next(
        (each for each in card.after(3, across=True) if each.clause is not card.clause), None
    )
    if opener is None or not (opener.isa("it", "what", "as") or opener.article == "the"):
        return []
    if opener.clause.has("number", "power", "suit", "person", "colon", "then"):
        return []
    return opener.clause.all("nth")


def _is_a_place(nth: Mention) -> bool:
    """A place in the spell: "his 4th card", but not "got there first" or "fourth game"."""
    if (nth.number or 0) > len(SPELL) + 1:
        return False
    if nth.unit:
        return nth.counts("card", "power")
    in_a_race = (
        nth.clause.has("get", "out") or nth.next.isa("to") or nth.prev.word.startswith("land")
    )
    return not (nth.number == 1 and in_a_race)


def first_place(plays: list[Play], items: list[Item], story: Story) -> int | None:
    """Where the first of these plays came, by the surest sign that the story gives."""
    if place := _by_a_cards_place(items) or _by_the_count(plays, story):
        return place
    if len(plays) >= len(SPELL) or _tells_of_the_start(plays, story):
        return 1
    said = [(at, SPELL.index(play.word)) for at, play in enumerate(plays) if play.word in SPELL]
    if said and (place := _by_the_first_word(*said[0], plays, story)):
        return place
    cards = len([play for play in plays if not play.fits])
    if cards > 2 or (cards == 2 and _opens_with_power(plays, items)):
        story.assume("The first card that you give started the battle.")
        return 1
    snapp_came_second = said[-1:] == [(1, 1)]
    return 1 if cards == 2 and snapp_came_second else None


def _by_a_cards_place(items: list[Item]) -> int | None:
    """Counting back from a card with a place: "teal 2 came fourth"."""
    for at, item in enumerate(items):
        if (place := place_of(item)) and place > at:
            return place - at
    return None


def _by_the_count(plays: list[Play], story: Story) -> int | None:
    """Counting back from how far the battle has come: "we're on the fourth", "3 cards so far"."""
    nths = filter(_is_a_place, story.all("nth"))
    places = [each.number or 0 for each in nths if not _tells_of_the_opener(each)]
    places += [
        each.number + 1
        for each in story.counting("card")
        if each.number and each.number < len(SPELL) and not each.clause.has("hand", "left")
    ]
    if not places or max(places) < len(plays):
        return None
    return max(places) - len(plays) + 1


def _tells_of_the_opener(nth: Mention) -> bool:
    """A follow-up about the first card, which needn't be the one asked about."""
    described = nth.next.isa("card") and nth.next.next.isa("be")
    return nth.number == 1 and described and bool(nth.clause.sentence.turn)


def _tells_of_the_start(plays: list[Play], story: Story) -> bool:
    """This battle's opening: "Bo kicked off"."""
    if story.question.has("start"):
        return True
    if story.ask is Ask.WINNER and len(plays) < 2:
        return False  # the one card is the winning one, whoever started
    return any(
        (each.clause.named or each.next.isa("battle"))
        and not each.negated
        and not each.clause.has("earlier")
        for each in story.all("start")
    )


def _by_the_first_word(at: int, word: int, plays: list[Play], story: Story) -> int | None:
    """Counting back from the first word said, unless that may be the very thing in question."""
    if word < at:
        return None
    if story.ask in (Ask.WINNER, Ask.NEXT) or (at == 0 and len(plays) > 1):
        return word - at + 1
    if story.ask is not Ask.LEGAL or _word_is_in_question(story):
        return None
    story.assume("The word that you give was the one that was due.")
    return word - at + 1


def _word_is_in_question(story: Story) -> bool:
    """Whether the message is about the word, and not about a power card, a turn or going out."""
    if story.doubts or story.question.has("spell", "say", "word"):
        return True
    if any(claim.has("word", "spell") for claim in story.claims) and not story.has("out"):
        return True
    return not story.everything.has("power", "out", "turn", "must", "quicker")


def _opens_with_power(plays: list[Play], items: list[Item]) -> bool:
    """A power card told first, and not merely as what lies on top or underneath."""
    return plays[0].power and not items[0].pinned and not items[-1].below
