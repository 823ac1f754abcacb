"""Reads a battle: its cards in order, who played each, and what they said."""

from msgspec import structs

from rulespal.games.snippsnapper.battles import HIGHEST
from rulespal.games.snippsnapper.situations import SPELL, Battle, Play, Race, Wanted, Word
from rulespal.referee.reading.order import Item, in_order
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.situation import ME, Situation

_WANTED = {Ask.WINNER: Wanted.WINNER, Ask.NEXT: Wanted.NEXT}


def spell_broke(story: Story) -> bool:
    """Whether the spell broke, or nobody could go on."""
    said = any(
        not each.negated
        and not each.next.isa("unknown")
        and each.word != "break"
        or each.after(2).has("the-spell")
        for each in story.all("broken")
    )
    return said or any(
        each.negated and each.clause.has("nobody") and not each.before(2).has("unknown")
        for each in story.all("play", "broken", "go", "have")
    )


def read_race(story: Story) -> Situation | None:
    both = story.first("both", "same")
    racers = next((each.subjects for each in story.clauses if len(each.subjects) == 2), ())
    if not racers and story.has("both") and story.has("we") and len(story.people) == 2:
        racers = story.people
    timed = (
        story.has("together")
        or any(each.clause.subjects for each in story.all("quicker", "slower"))
        or any(_landed_first(each) for each in story.all("nth", "before"))
    )
    cards = story.all("suited", "power")
    twice = (
        len(cards) > 1 and _is_same(cards[-2], cards[-1]) and cards[-2].player != cards[-1].player
    )
    if not (racers and both) and not (
        timed
        and (
            twice
            or story.has("slower", "quicker")
            or (story.has("together") and (racers or story.counting("player")))
        )
    ):
        return None
    if (
        story.has("out", "oldest", "youngest")
        or any(each.owner and each.prev.isa("last") for each in story.all("card"))
        or not story.has("suited", "card", "power", "spell")
    ):
        return None
    if story.has("withdraw") and len({each.value for each in story.all("spell")}) > 1:
        return None
    if not timed and story.ask is not Ask.WINNER:
        return None
    people = (
        racers
        or tuple(dict.fromkeys(each.player for each in cards[-2:])) * twice
        or story.people[-2:]
    )
    if not story.has("person") and not story.has("together"):
        return None
    story.use()
    quicker = _quicker(story, people)
    stays = None
    if story.ask is Ask.LEGAL:
        asked = story.question.first("person").value
        slower = next((each for each in people if each != quicker), None)
        staying = story.last("leave", "keep")
        stays = asked or (staying.player if staying and staying.clause.named else slower)
    dead_heat = story.affirms("together") and quicker is None
    fifth = story.ask is Ask.WINNER or any(
        each.value == Word.KORINTIBUS for each in story.all("spell")
    )
    return Race(people, quicker, dead_heat, fifth, stays)


def _landed_first(cue: Mention) -> bool:
    if cue.isa("before"):
        return cue.next.isa("person")
    return (
        cue.number == 1
        and not cue.unit
        and cue.clause.has("go", "be", "get", "play")
        and not cue.clause.has("out")
    )


def _quicker(story: Story, people: tuple[str, ...]) -> str | None:
    for cue in sorted(
        story.all("quicker", "slower", "nth", "before", "after"),
        key=lambda each: -each.clause.sentence.turn,
    ):
        if (
            cue.negated
            or len(cue.clause.subjects) != 1
            or not (cue.clause.named or cue.clause.has("be", "get"))
            or cue.clause.sentence.question
        ):
            continue
        who = cue.clause.subjects[0]
        if cue.isa("quicker") or _landed_first(cue):
            return who
        if cue.isa("slower") or (cue.isa("after") and cue.next.isa("person")):
            return next((each for each in people if each != who), "the other player")
    return None


def _is_same(one: Mention, other: Mention) -> bool:
    return (
        one.number == other.number
        and one.isa("power") == other.isa("power")
        and other.suit in ("", one.suit)
    )


def _refers_back(earlier: Mention, later: Mention) -> bool:
    if not _is_same(earlier, later) or later.prev.isa("other", "more", "nth"):
        return False
    if later.isa("power"):
        restated = (
            later.clause.sentence.question
            and len(later.clause.sentence.all("number", "power")) <= 1 + later.clause.has("can")
            and not later.clause.has("more", "other", "same", "then", "it")
            and not later.clause.has("person")
        )
        return later.article in ("the", "this") or restated
    if (
        earlier.clause.named
        and later.clause.named
        and earlier.player != later.player
        and later.before(3).has("play")
        and later.article != "the"
    ):
        return earlier.clause.has("need", "have", "be") and not earlier.clause.has("play")
    return bool(
        later.article in ("the", "this")
        or later.owner
        or later.before(2).has("on", "after")
        or (later.index - earlier.index > 3 and not _is_played_again(earlier, later))
    )


def _is_played_again(earlier: Mention, later: Mention) -> bool:
    """Whether a card is told a second time as a new play, in a list or after "played"."""
    listed = (
        later.before(2, across=True).has("number", "power")
        and earlier.clause.sentence is later.clause.sentence
    )
    replayed = later.prev.isa("play") and earlier.prev.isa("play") and not later.proposed
    return (listed or replayed) and earlier.clause.sentence.turn == later.clause.sentence.turn


def _cards(story: Story) -> list[Mention]:
    cards = []
    for mention in story.all("number", "power"):
        if mention.isa("power"):
            shouted = mention.before(2).has("say") or (
                mention.word == "power"
                and mention.next.isa("unknown")
                and not mention.clause.has("play", "on", "then", "go")
            )
            if not shouted and not mention.negated and not mention.clause.has("because"):
                cards += [mention] * (mention.count or 1)
        elif not mention.suit and any(
            each.article in ("the", "this")
            for each in mention.before(5).until("on", "after", "person").all("power")
        ):
            mention.used = True  # what the power card is said to stand for
        elif not mention.unit and not mention.clause.has("point", "score", "because"):
            mention.used = mention.negated or mention.prev.negated and mention.prev.isa("with")
            mention.used |= mention.clause.has("must") and not mention.suit
            if _is_a_card(mention) and (not mention.used or mention.before(3).has("play")):
                cards.append(mention)
    played = [each for each in cards if each.before(4).has("play")]
    held = [
        each
        for each in cards
        if each.before(4).until("play", "on").has("have")
        and each.clause.named
        and each not in played
    ]
    kept_back = [
        each
        for each in held
        if any(other.player == each.player and other.isa("power") for other in played)
        or each.after(12, across=True).has("keep")
    ]
    Span([*cards, *story.all("power")]).use()
    return [each for each in cards if not any(_is_same(other, each) for other in kept_back)]


def _is_a_card(number: Mention) -> bool:
    """Whether a number with no colour stands as a card does, and not as an age or a score."""
    if number.suit or number.article or number.owner:
        return True
    lead = number.before(3, across=True).until("be")
    return (
        lead.has("play", "on", "then", "number", "power", "go", "after", "start")
        or number.after(2, across=True)
        .until("person", "colon")
        .has("on", "then", "power", "suited")
        or (not lead and number.next.isa("number", "comma"))
    )


def read_battle(story: Story) -> Situation | None:
    if story.ask not in (Ask.LEGAL, Ask.WINNER, Ask.NEXT, Ask.NOTHING):
        return None
    cards = _cards(story)
    spoken = story.has("spell", "silent") or story.denies("say")
    too_late = (
        story.ask is Ask.LEGAL
        and story.has("play")
        and any(each.owner and each.prev.isa("last") for each in story.all("card"))
        | story.affirms("out")
        and len(story.people) > 1
    )
    if (
        not cards
        and not too_late
        and not (spoken and story.has("person"))
        and not (story.ask is Ask.WINNER and story.has("out", "nth"))
    ):
        return None
    if story.ask is Ask.NOTHING and (
        len(cards) < 2 or story.has("what", "hand", "point", "score") or not story.has("suited")
    ):
        return None
    if (
        cards
        and not story.has("suited", "power")
        and all((each.number or 0) > HIGHEST for each in cards)
    ):
        return None  # points, more likely, than cards
    items = _items(cards, story)
    plays = [_play(item, story) for item in items]
    plays = _inherit_colours(plays, items, story)
    plays, items = _add_words(plays, items, story)
    plays = _add_going_out(plays, items, story)
    if story.affirms("together") and not story.has("separately"):
        plays = _together(plays, story)
    Span(
        [
            *story.all("spell"),
            *(each for each in story.all("number") if each.unit or each.clause.has("because")),
        ]
    ).use()
    broken = spell_broke(story)
    return Battle(
        tuple(plays),
        _first_place(plays, items, story),
        broken,
        _WANTED.get(story.ask, Wanted.LEGAL),
    )


def _items(cards: list[Mention], story: Story) -> list[Item]:
    items, _ = in_order(list(dict.fromkeys(cards)), _refers_back)
    items = [each for item in items for each in [item] * cards.count(item.first)]
    numbered = [(_place(item), item) for item in items]
    moves = [item for item in items if _is_the_move(item)]
    if (
        len(moves) == 1
        and not moves[0].first.next.next.isa("number", "power")
        and not moves[0].below
        and not any(moves[0] in item.below for item in items)
    ):
        items = [item for item in items if item is not moves[0]] + moves
    elif len(items) > 1 and all(place for place, _ in numbered):
        items = [item for _, item in sorted(numbered, key=lambda pair: pair[0] or 0)]
    return items


def _is_the_move(item: Item) -> bool:
    first = item.first
    held = first.before(3).has("have") and first.clause.named and first.player == ME
    return (
        first.proposed
        and not first.before(2).has("on", "after")
        and not first.prev.isa("number", "comma", "then")
        and not first.after(3, across=True).until("now").has("then")
    ) or held


def _play(item: Item, story: Story) -> Play:
    played = [
        each
        for each in item.mentions
        if each.owner or (each.clause.subjects and not each.before(3).has("on", "after", "under"))
    ]
    card = item.first
    player = played[-1].player if played else None
    if card.isa("power"):
        return Play(power=True, player=player)
    return Play(
        next((each.suit for each in item.mentions if each.suit), None), card.number, player=player
    )


def _inherit_colours(plays: list[Play], items: list[Item], story: Story) -> list[Play]:
    """A bare number in a told sequence has the battle's colour, unless that is in doubt."""
    lone = [each.value for each in story.all("suit") if not each.negated]
    if len({*lone, *(play.colour for play in plays if play.colour)}) > 1 and lone:
        return plays
    colours = [play.colour for play in plays if play.colour] + lone
    if story.doubts.has("colour", "suit"):
        return plays
    colour_word = story.first("colour")
    doubtful = bool(colour_word) and not colour_word.before(2).has(
        "same", "allowed", "all", "number"
    )
    if colour_word and colour_word.before(2).has("other", "forbidden") and len(plays) > 1:
        first = colours[0] if colours else "one colour"
        return [structs.replace(play, colour=play.colour or first) for play in plays[:-1]] + [
            structs.replace(plays[-1], colour=plays[-1].colour or "another colour")
        ]
    if colour_word and not doubtful:
        colours.append("same-colour")
    apart = any(
        (item.first.article == "a" or item.first.owner) and play.colour is None and not play.power
        for item, play in zip(items, plays, strict=True)
    )
    if not colours or doubtful or (len(plays) == 2 and not lone and not colour_word and apart):
        return plays
    if not any(play.colour is None and not play.power for play in plays):
        return plays
    story.assume("Cards given without a colour are the battle's colour.")
    colour = colours[0]
    inherited = []
    for play in plays:
        colour = play.colour or colour
        inherited.append(play if play.power else structs.replace(play, colour=colour))
    return inherited


def _words(story: Story) -> list[tuple[Mention, Word]]:
    words = []
    for mention in story.all("spell", "silent", "say", "word"):
        if mention.isa("spell"):
            hoped = mention.before(3).has("to", "instead-of") or (
                mention.clause.has("do") and mention.clause.has("be")
            )
            if mention.negated and mention.before(3).has("say"):
                words.append((mention, Word.NONE))
            elif (
                story.ask is Ask.LEGAL
                and mention.clause.has("win")
                and mention.clause.has("battle")
            ):
                continue  # an earlier battle's
            elif (
                not mention.negated
                and not mention.before(4).has("not")
                and not (hoped and not mention.before(2).has("say"))
            ):
                words.append((mention, Word(mention.value)))
        elif mention.isa("silent") or (
            mention.isa("say")
            and mention.negated
            and not mention.after(3).has("spell", "forbidden")
        ):
            words.append((mention, Word.NONE))
        elif (
            mention.isa("say")
            and mention.next.isa("power", "unknown", "name")
            and not mention.after(3).affirms("spell", "word")
        ):
            words.append((mention, Word.OTHER))
        elif (
            mention.isa("word")
            and (mention.prev.isa("forbidden") or mention.prev.isa("not"))
            and not mention.clause.sentence.question
            and not story.has("spell")
        ):
            words.append((mention, Word.OTHER))
    return words


def _add_words(plays: list[Play], items: list[Item], story: Story) -> tuple[list[Play], list[Item]]:
    """Give each word to its card: the speaker's, told just before it, or else the next one."""
    words = _words(story)
    if len(words) == len(plays) > 1:
        pairs = zip(plays, words, strict=True)
        if all(item.first.index < words[0][0].index for item in items) or words[0][0].index < min(
            item.first.index for item in items
        ):
            return [structs.replace(play, word=word) for play, (_, word) in pairs], items
    for mention, word in words:
        if story.ask is Ask.WINNER and mention.clause.subjects == (SOMEONE,):
            mention.clause.subjects = ()
        speaker = mention.owner or (mention.clause.subjects[0] if mention.clause.subjects else None)
        free = [
            at
            for at, play in enumerate(plays)
            if play.word is None and (play.player in (speaker, None) or speaker is None)
        ]
        told = [at for at in free if min(each.index for each in items[at].mentions) < mention.index]
        spoken = max((at for at, play in enumerate(plays) if play.word), default=-1)
        own = [at for at in free if items[at].first.clause is mention.clause]
        later = [at for at in (own or told or free) if at > spoken]
        if (
            word is not Word.NONE
            and story.has("withdraw")
            and not later
            and plays[-1:]
            and plays[-1].word is None
        ):
            continue  # that card was taken back, and another played in its place
        elif later and (
            speaker is None
            or plays[later[-1]].player == speaker
            or not any(play.player for play in plays)
            or not mention.clause.named
            or story.ask is not Ask.WINNER
        ):
            at = (
                later[-1]
                if told or own
                else next(
                    (
                        at
                        for at in reversed(later)
                        if items[at].first.clause.sentence is items[later[0]].first.clause.sentence
                    ),
                    later[-1],
                )
            )
            plays[at] = structs.replace(plays[at], word=word, player=plays[at].player or speaker)
        elif not (plays and plays[-1].word is word):
            plays.append(Play(player=speaker, word=word, fits=True))
            items.append(Item([mention]))
    return plays, items


def _add_going_out(plays: list[Play], items: list[Item], story: Story) -> list[Play]:
    cues = [each for each in story.all("out") if not each.negated]
    cues += [
        each
        for each in story.all("card")
        if each.before(2).has("last") and (each.owner or each.after(3).has("hand"))
    ]
    if not cues:
        return plays
    cue = min(cues, key=lambda each: each.index)
    who = (
        cue.owner
        or cue.after(3).first("hand").owner
        or (cue.clause.subjects[0] if cue.clause.subjects else None)
    )
    own = [at for at, play in enumerate(plays) if play.player in (who, None) or who is None]
    if not own:
        own, plays = [0], [Play(player=who, fits=True), *plays]
    at = max(
        (
            each
            for each in own
            if each < len(items) and items[each].first.clause.sentence is cue.clause.sentence
        ),
        default=own[-1],
    )
    plays[at] = structs.replace(plays[at], went_out=True, player=plays[at].player or who)
    after = [
        each
        for each in story.all("play")
        if each.index > cue.index and each.player != who and not each.negated
    ]
    if after and at == len(plays) - 1 and story.ask is Ask.LEGAL:
        plays.append(Play(player=after[-1].player, fits=True))
    return plays


def _together(plays: list[Play], story: Story) -> list[Play]:
    if len(plays) < 2:
        return [*plays, Play(fits=True, together=True)]
    return [*plays[:-1], structs.replace(plays[-1], together=True)]


def _place(item: Item) -> int | None:
    """Where in the battle the story says that this card came."""
    for card in item.mentions:
        if card.before(2).has("on", "after"):
            continue
        near = Span(
            [*card.before(7).until("number", "power"), *card.after(6).until("number", "power")]
        )
        for nth in near.all("nth"):
            if _is_a_place(nth):
                return nth.number
        if any(not each.negated and not each.article for each in near.all("start")):
            return 1
    return None


def _is_a_place(nth: Mention) -> bool:
    ordinal = not nth.unit or nth.counts("card", "power")
    return (
        ordinal
        and (nth.number or 0) <= len(SPELL) + 1
        and not (
            nth.number == 1
            and not nth.unit
            and nth.clause.has("get", "out") | nth.prev.word.startswith("land")
        )
    )


def _first_place(plays: list[Play], items: list[Item], story: Story) -> int | None:
    for at, item in enumerate(items):
        if (place := _place(item)) and place > at:
            return place - at
    stray = [each.number or 0 for each in story.all("nth") if _is_a_place(each)]
    stray += [
        each.number + 1
        for each in story.counting("card")
        if each.number and not each.clause.has("hand", "left") and each.number < len(SPELL)
    ]
    if stray and max(stray) >= len(plays):
        return max(stray) - len(plays) + 1
    if (
        any(
            each.clause.named
            and not each.negated
            and not each.clause.has("earlier")
            and (story.ask is not Ask.WINNER or len(plays) > 1)
            for each in story.all("start")
        )
        or story.question.has("start")
        or len(plays) >= len(SPELL)
    ):
        return 1
    said = [(at, SPELL.index(play.word)) for at, play in enumerate(plays) if play.word in SPELL]
    cards = [play for play in plays if not play.fits]
    if (
        said
        and (said[0][0] == 0 < len(plays) - 1 or story.ask is Ask.WINNER)
        and said[0][1] >= said[0][0]
    ):
        return said[0][1] - said[0][0] + 1
    if len(cards) > 2 or (
        len(cards) > 1 and plays[0].power and not items[0].pinned and not items[-1].below
    ):
        story.assume("The first card that you give started the battle.")
        return 1
    if len(cards) == 2 and said and said[-1] == (1, 1):
        return 1
    return None
