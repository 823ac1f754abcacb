"""Reads the words of the spell, and which card each was said with."""

from itertools import takewhile

from msgspec import structs

from rulespal.games.snippsnapper.situations import SPELL, Play, Word
from rulespal.referee.reading.order import Item
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.situation import MAX_CARDS

SPEECH = ("spell", "silent", "misspoke", "say", "word")

_NOT_ALOUD = ("think", "believe", "tell", "reckon", "argue", "complain")


def add_words(plays: list[Play], items: list[Item], story: Story, gone: set[Mention]) -> None:
    """Give each word to its card. A word with no card adds a play, and an item to match."""
    cues = [each for each in story.all(*SPEECH) if each not in gone]
    words = {cue: word for cue in cues if (word := _word(cue, story))}
    if recited := _recited_before(list(words), items):
        plays[:0] = [Play(word=words.pop(cue), fits=True) for cue in recited]
        items[:0] = [Item([cue]) for cue in recited]
    elif _are_listed_apart(list(words), items):
        for at, word in enumerate(words.values()):
            plays[at] = structs.replace(plays[at], word=word)
        return
    for cue, word in words.items():
        if len(plays) > MAX_CARDS:
            break  # such a battle is refused, whatever was said
        _add_word(cue, word, plays, items, story)


def _word(cue: Mention, story: Story) -> Word | None:
    if cue.isa("spell"):
        return _spell_word(cue, story)
    if _is_silence(cue):
        return Word.NONE
    if _is_a_slip(cue) or _says_something_else(cue) or _is_called_wrong(cue, story):
        return Word.OTHER
    return None


def _spell_word(word: Mention, story: Story) -> Word | None:
    if word.negated:
        said_instead = word.after(6, across=True).affirms("spell")
        return Word.NONE if word.before(3).has("say") and not said_instead else None
    if word.before(4).has("not") or _is_only_due(word) or _won_an_earlier_battle(word, story):
        return None
    return None if story.ask is Ask.WINNER and _comes_with_no_card(word) else Word(word.value)


def _comes_with_no_card(word: Mention) -> bool:
    """A shout that wins nothing: "Bo cried Korintibus without a card"."""
    return word.after(6, across=True).until("person", "suited", "power").denies("card")


def _is_only_due(word: Mention) -> bool:
    """The word that was called for, and not one that was said: "it would be Snurre"."""
    if word.before(2).has("say"):
        return word.prev.prev.word.startswith(("meant", "supposed")) and word.next.isa("but")
    return word.before(3).has("to", "instead-of") or all(map(word.before(3).has, ("do", "be")))


def _won_an_earlier_battle(word: Mention, story: Story) -> bool:
    """A word told by the way: "Bo won that fight with Korintibus"."""
    return story.ask is Ask.LEGAL and word.clause.has("win") and word.clause.has("battle")


def _is_silence(cue: Mention) -> bool:
    """No word at all: "Bo was mute", "Bo never shouted"."""
    if cue.isa("silent"):
        return True
    return cue.isa("say") and cue.negated and not _has_other_matter(cue)


def _has_other_matter(verb: Mention) -> bool:
    """What went unsaid is not the spell: "never said which card"."""
    if verb.word in _NOT_ALOUD or (verb.next.isa("nothing") and verb.next.next.isa("can", "be")):
        return True
    return verb.after(3).has("spell", "forbidden") or verb.next.isa(
        "what", "who", "doubt", "colour"
    )


def _is_a_slip(cue: Mention) -> bool:
    """A word got wrong: "Bo fluffed the word"."""
    return cue.isa("misspoke") and not cue.negated


def _says_something_else(verb: Mention) -> bool:
    """A word from outside the spell: "Bo yelled marmalade"."""
    return (
        verb.isa("say")
        and verb.next.isa("power", "unknown", "name")
        and not verb.after(3).affirms("spell", "word")
    )


def _is_called_wrong(noun: Mention, story: Story) -> bool:
    """A slip that isn't spelt out: "Bo used an invalid chant"."""
    if noun.clause.sentence.question or story.has("spell"):
        return False
    return noun.isa("word") and noun.prev.isa("forbidden", "not")


def _recited_before(words: list[Mention], items: list[Item]) -> list[Mention]:
    """The spell so far, told with no cards ahead of a last card that has a word of its own."""
    if len(items) != 1:
        return []
    ahead = [each for each in words if each.index < items[0].first.index]
    in_order = [each.value for each in ahead] == list(SPELL[: len(ahead)])
    return ahead if in_order and 1 < len(ahead) < len(words) else []


def _are_listed_apart(words: list[Mention], items: list[Item]) -> bool:
    """A word for every card, with the words' list begun before or after all of the cards."""
    if len(words) != len(items) or len(items) < 2:
        return False
    cards = [item.first.index for item in items]
    return not min(cards) <= words[0].index <= max(cards)


def _add_word(cue: Mention, word: Word, plays: list[Play], items: list[Item], story: Story) -> None:
    if story.ask is Ask.WINNER and cue.clause.subjects == (SOMEONE,):
        cue.clause.subjects = ()
    speaker = cue.owner or next(iter(cue.clause.subjects), None)
    at = _card_for(cue, speaker, plays, items)
    if at is not None and not _is_a_further_play(cue, plays[at], plays, story):
        plays[at] = structs.replace(plays[at], word=word, player=plays[at].player or speaker)
    elif not plays or plays[-1].word is not word:
        plays.append(Play(player=speaker, word=word, fits=True))
        items.append(Item([cue]))


def _card_for(
    cue: Mention, speaker: str | None, plays: list[Play], items: list[Item]
) -> int | None:
    """The speaker's card in the word's clause, or told before it, or else in the next sentence."""
    free = [at for at, play in enumerate(plays) if play.word is None and could_be_by(play, speaker)]
    beside = [at for at in free if items[at].first.clause is cue.clause]
    told = [at for at in free if min(each.index for each in items[at].mentions) < cue.index]
    beside = [at for at in beside if at in told] or beside
    last_spoken = max((at for at, play in enumerate(plays) if play.word), default=-1)
    candidates = [at for at in beside or told or free if at > last_spoken]
    if not candidates:
        return None
    if beside or told:
        return candidates[max(len(candidates) - 1 - _words_listed_after(cue), 0)]
    sentence = items[candidates[0]].first.clause.sentence
    return max(at for at in candidates if items[at].first.clause.sentence is sentence)


def _words_listed_after(cue: Mention) -> int:
    """How many more words follow in one breath, each for a later card: "Snapp and Snurre"."""
    run = takewhile(lambda each: each.isa("spell", "and"), cue.after(2 * len(SPELL), across=True))
    return len(Span(run).all("spell"))


def could_be_by(play: Play, player: str | None) -> bool:
    return player is None or play.player in (player, None)


def _is_a_further_play(cue: Mention, card: Play, plays: list[Play], story: Story) -> bool:
    """A named player's winning word, where other cards have players and this one has none."""
    if story.ask is not Ask.WINNER or not cue.clause.named:
        return False
    if cue.clause.opener.isa("name") and cue.clause.opener.prev.isa("suited", "power"):
        return False  # "teal 2 Bo, saying..."
    has_speaker = bool(cue.owner or cue.clause.subjects)
    return has_speaker and card.player is None and any(play.player for play in plays)
