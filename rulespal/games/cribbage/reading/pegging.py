"""Reads the play: the count, who said go, and whether points or a ruling on a move is wanted."""

from collections.abc import Sequence

from rulespal.games.cribbage.cards import VALUES, Rank
from rulespal.games.cribbage.play import LIMIT
from rulespal.games.cribbage.reading.numbers import CARD, COUNT, POINTS, card_of, groups, is_asked, rank_of
from rulespal.games.cribbage.reading.pile import Entry, Pile, follow, is_laid
from rulespal.games.cribbage.reading.players import Players, is_player
from rulespal.games.cribbage.situations import Ending, Laid, Move, Pegging, Wish
from rulespal.plugin import Ask, Mention, Span, Story

_HIGHEST = VALUES[Rank.KING]


def is_go(word: Mention) -> bool:
    """Whether "go" is the call, and not the ordinary verb."""
    if word.word != "go":
        return False
    called = word.prev.isa("say", "call", "for", "be", "get", "take", "give", "peg", "colon") or bool(word.article or word.owner)
    return called or word.next.isa("point") or word.prev.isa("comma", "break", "dash", "and", CARD) and not word.next.isa("beyond", "to", "on")


def _is_blocked(word: Mention) -> bool:
    """Whether a word tells that a player can't go on: "says go", "can't play", "has no cards"."""
    if word.isa("play", "go") and word.clause.has("can") and (word.negated or word.clause.has("nobody")):
        return not word.after(2).has(CARD, "beyond") or not word.clause.claimant and not is_asked(word)
    told = is_go(word) or word.isa("knock", "blocked") or word.word == "stuck with"
    return told and not _is_left_out(word) or word.isa("cardless")


def _is_left_out(word: Mention) -> bool:
    """ "No go was called", "leaving the go aside", "not counting last card"."""
    return word.negated or word.before(5).has("alone", "nobody") or word.after(2).until("and").has("alone") and word.next.word != "before"


def _is_last_card(word: Mention) -> bool:
    """Whether "last card" is the last in a hand or of the play, and not just the latest."""
    if not word.isa("last") or _is_left_out(word):
        return False
    noun = word.next
    if word.prev.isa("for") and not word.article and not noun.isa(CARD):
        return True
    if noun.counts("card"):
        return noun.after(4).has("hand", "the-play") and noun.next.next.isa("of") or bool(word.owner)
    if not noun.isa("card", CARD, "one", "point") and not noun.next.isa("card"):
        return False
    ends = noun.after(3).has("hand", "round", "play", "the-play", "deal", "point", "all") and noun.next.isa("of", "in", "the-play", "point")
    told = word.prev.isa("be", "because", "play", "get", "take", "with", "and") or word.prev.word in ("very", "as")
    ends |= noun.next.isa("who", "left", "we", "all", "same") or word.prev.isa("comma") and noun.next.isa("stop", "comma")
    return bool(word.owner) or ends or (noun.word == "card" and (told or not word.article and not noun.next.isa("be", "colon", "play")))


def is_the_play(words: Span) -> bool:
    lists = groups(words)
    if any(map(is_laid, lists)) or words.has("the-play") or any(map(is_go, words)) or _is_summed(words):
        return True
    counted = any(each.before(4).has("count", "bring", "in", "on") or each.number == LIMIT for each in words.all(COUNT))
    in_hand = words.has("hand", "crib", "starter", "hold") or any(len(each) >= 5 for each in lists) and not words.has("peg", "last")
    few = sum(map(len, lists)) < 4 and not words.has("starter")
    if (few or not words.has("hand", "crib", "starter", "hold")) and (_names_the_play(words) or any(map(_is_blocked, words)) or _asks_about_one_card(words) or _take_turns(lists) or any(map(_is_last_card, words))):
        return True
    return (counted and not (in_hand and sum(map(len, lists)) > 3)) or (words.has("peg", "lead") and not in_hand)


def _is_summed(words: Span) -> bool:
    """ "K, 9, 6 for 25": a number that is the sum of the few cards before it is the count."""
    count = words.first(COUNT)
    cards = [each for each in words.all(CARD) if each.index < count.index]
    summed = sum(VALUES[rank_of(each)] for each in cards) == count.number != 15
    return summed and not count.clause.claimant and not words.has("hand", "crib", "starter", "hold")


def _take_turns(lists: Sequence[Sequence[Mention]]) -> bool:
    """ "Ann: 6, Bo: 4, Ann: 3"."""
    singles = [group[0] for group in lists if len(group) == 1]
    return sum(any(map(is_player, each.before(2))) and not each.owner for each in singles) > 2


def _names_the_play(words: Span) -> bool:
    """ "In the play", "the cards were played", "first card 2, second card 4"."""
    named = any(each.word == "play" and (each.article or each.next.isa("colon")) for each in words)
    passive = any(each.before(2).has("card") for each in words.all("play", "go"))
    numbered = [each for each in words.all("nth") if each.next.isa("card")]
    return named or passive or len(numbered) > 1 or words.has("afresh")


def _asks_about_one_card(words: Span) -> bool:
    """Only in the play does a single card score: "what does the 6 get?"."""
    cards = [each for each in words.all(CARD, "last") if each.article == "the" or each.owner or each.isa("last") or each.prev.isa("nth")]
    cards = [each.next if each.isa("last") else each for each in cards]
    return any(each.next.isa("score", "get", "peg") or each.before(2).has("for", "from") and not each.next.isa("comma", "dash", "and") for each in cards if each.isa(CARD, "card", "one"))


def read_play(story: Story, words: Span, players: Players, starter: Mention | None) -> Pegging | Move | None:
    pile = follow(words, players, starter)
    counts = [each for each in words.all(COUNT) if _is_told(each)]
    Span(each for each in words.all(COUNT) if each not in counts).use()
    _start_count(pile, counts, words)
    _mark_restarts(pile, words, players)
    running = [pile.before, *pile.counts()]
    Span(each for each in counts if each.number in (*running, 12) or _is_a_sum(each)).use()
    if move := _move(story, words, pile, counts):
        return move
    ending = _ending(pile, words, players)
    if not pile.entries:
        return _without_cards(words, counts, ending, players)
    if len(pile.entries) == 1 and not counts and not pile.entries[0].word.before(3).has("lead"):
        return Pegging(_laid(pile, players, False), ending, None) if players.everyone else None
    question = Span(each for each in words if each.clause.sentence.question) or story.question
    if (shorter := _up_to_the_card_asked_about(pile, question)) is not None:
        pile.entries, ending = shorter, Ending.PLAY_ON
    player = players.asked_about(question)
    in_all = _wants_all(pile, question, player)
    return Pegging(_laid(pile, players, in_all), ending, pile.before, in_all, player)


def _is_told(count: Mention) -> bool:
    """Whether a number is given as the count. Often 15 and 31 are only the names of scores."""
    if count.number not in (15, LIMIT):
        return not count.clause.claimant or count.before(4).has("count", "bring", "in")
    if count.prev.isa("for") and count.prev.prev.isa(POINTS) and not count.before(6).has("play"):
        return False
    if count.negated or count.prev.isa("beyond", "or", "not") or count.clause.claimant and not count.before(4).has("bring"):
        return False
    stated = count.before(4).has("count", "bring", "in", "to") or count.prev.isa("for", "get", "break", "on") or count.prev.word == "="
    return stated and not (is_asked(count) and count.prev.isa("for") and count.article)


def _is_a_sum(count: Mention) -> bool:
    """ "The 7 and the 8 make fifteen" is somebody's reasoning, and not the count."""
    return count.number == 15 and len(count.before(6, across=True).all(CARD)) > 1


def _start_count(pile: Pile, counts: Sequence[Mention], words: Span) -> None:
    """Work out the count before the first card, from the first count that is told."""
    if not counts or (pile.entries and pile.entries[0].word.before(3).has("lead")):
        return
    count = counts[0]
    if count.number in pile.counts() and count.index > pile.entries[0].word.index:
        return
    if count.number in (15, LIMIT) and is_asked(count) and len(pile.entries) > 2:
        return
    pile.before = max(0, (count.number or 0) - _included(pile.entries, count))
    if not pile.entries:
        pile.before = counts[-1].number or 0
        Span(counts).use()


def _included(entries: Sequence[Entry], count: Mention) -> int:
    """The part of a count that these cards make: "a 5 for 25", but not "a 5 on 25"."""
    onto = count.before(4).until(CARD).has("on", "when") and not count.before(4).has("bring")
    total = 0
    for entry in entries:
        card = entry.word
        if card.index < count.index:
            part = not (onto and card.clause.sentence is count.clause.sentence and entry.fresh)
        elif not (part := _explains(entry, count)):
            break
        total += VALUES[entry.rank] * part
    return total


def _explains(entry: Entry, count: Mention) -> bool:
    """Whether a card told after a count is in it: "25 with a 5", "22, and the last was a 7"."""
    card = entry.word
    lead_in = card.before(7, across=True).until(COUNT, CARD)
    same_breath = card.clause is count.clause and lead_in.has("with", "by", "on")
    just_played = lead_in.has("play") and (lead_in.has("just") or any(each.word == "having" for each in lead_in))
    recalled = lead_in.has("after") or lead_in.has("last") and lead_in.has("be") and not lead_in.first("last").owner
    return same_breath or just_played or recalled or not entry.fresh and not is_asked(card)


def _mark_restarts(pile: Pile, words: Span, players: Players) -> None:
    """A card starts a new count where that is said, or where somebody said go and it can't fit."""
    since = 0
    for place, entry in enumerate(pile.entries[1:], 1):
        told = Span(words.mentions[pile.entries[place - 1].word.index + 1 : entry.word.index])
        blocked = [each for each in words.mentions[since : entry.word.index] if _is_blocked(each)]
        stopped = {players.before(each) for each in blocked} - {None}
        count = pile.counts()[place - 1]
        full = bool(blocked) and (count + VALUES[entry.rank] > LIMIT or entry.player in stopped)
        pegged = any(is_go(each) and each.before(4).has("peg", "take", "get", POINTS) for each in told)
        said = told.affirms("afresh") or len(told) > 2 and entry.word.after(5).until(CARD).affirms("afresh")
        led = told.has("lead") and (bool(blocked) or count > LIMIT - _HIGHEST)
        entry.restarts = count < LIMIT and (full or pegged or said or led)
        since = entry.word.index if entry.restarts or count == LIMIT else since


def _ending(pile: Pile, words: Span, players: Players) -> Ending | None:
    counts = pile.counts()
    starts = [each.word.index for each, count in zip(pile.entries[1:], counts, strict=False) if each.restarts or count == LIMIT]
    told = words.mentions[starts[-1] if starts else 0 :]
    count = counts[-1] if counts else None
    layer = pile.entries[-1].player if pile.entries else None
    blocked = [each for each in told if _is_blocked(each)]
    lasts = [each for each in told if _is_last_card(each)]
    if starts:  # a go that is told again after the new count began belongs to the old one
        blocked = [each for each in blocked if not is_go(each) or (count or 0) > LIMIT - _HIGHEST]
    if count is not None and any(count + VALUES[rank_of(card)] <= LIMIT for card in pile.held if not _was_laid(card, pile)):
        return Ending.PLAY_ON
    if any(_is_left_out(each) and is_asked(each) for each in told if is_go(each) or each.isa("last")):
        return Ending.PLAY_ON
    own_last = any(not each.owner or layer in (None, players.before(each)) for each in lasts)
    if own_last and not any(map(is_go, blocked)):
        return Ending.LAST_CARD
    if not blocked and not lasts:
        return None if len(pile.entries) == 8 and len(players.everyone) < 3 else Ending.PLAY_ON
    if count is None or count > LIMIT - _HIGHEST:
        return Ending.GO
    both_out = own_last or len(blocked) + len(lasts) > 1 or any(each.clause.has("we", "both", "all", "nobody") for each in blocked)
    return Ending.LAST_CARD if both_out else None


def _was_laid(card: Mention, pile: Pile) -> bool:
    return any(each.rank is rank_of(card) and each.word.index > card.index for each in pile.entries)


def _without_cards(words: Span, counts: Sequence[Mention], ending: Ending | None, players: Players) -> Pegging | None:
    """ "My last card made 31": enough to rule on, if it is about somebody."""
    reached = counts[-1].number if counts else None
    if not any(map(is_player, words)):
        return None
    if ending is Ending.PLAY_ON and reached not in (15, LIMIT):
        return Pegging(before=reached) if reached and words.has("peg", "point", "score") else None
    if reached is None and not any(_is_last_card(each) for each in words):
        return None
    layer = next((each for each in reversed(words.all("bring", "play")) if not each.negated), None)
    return Pegging(ending=ending, player=players.before(layer) if layer else None, reached=reached)


def _move(story: Story, words: Span, pile: Pile, counts: Sequence[Mention]) -> Move | None:
    """A question of what may be played, as against what it pegs."""
    question = Span(each for each in words if each.clause.sentence.question) or story.question
    wants_points = story.ask is Ask.SCORE or question.has("kind", "peg", "claim", "point", "score", "get", POINTS)
    wants_points |= words.has(POINTS, "kind") and not question.has("play", "say")
    count = pile.counts()[-1] if pile.entries else pile.before if counts else None
    if wants_points or count is None or story.ask not in (Ask.LEGAL, Ask.NEXT) and not question.has("can", "must"):
        return None
    held = tuple(card_of(card) for card in pile.held if not _was_laid(card, pile))
    last = pile.entries[-1] if pile.entries else None
    passes = [each for each in words if is_go(each) or each.isa("knock")]
    if last and (count > LIMIT or last.word in question.mentions and not question.has("must")):
        return Move(count - VALUES[last.rank], Wish.PLAY, last.rank, held)
    if last and (last.word in question.mentions or passes and last.word.index > passes[-1].index and last.word.clause.has("can")):
        count, held = count - VALUES[last.rank], (*held, card_of(last.word))
    if passes and story.ask is not Ask.NEXT and (held or not last or last.word.index < passes[-1].index):
        return Move(count, Wish.GO, held=held)
    if len(held) == 1 and not question.has("must", "what"):
        return Move(count, Wish.PLAY, held[0].rank)
    if last and not held and story.ask is Ask.LEGAL and pile.before + len(pile.entries) > 1:
        return Move(count - VALUES[last.rank], Wish.PLAY, last.rank)
    return Move(count, Wish.KNOW, held=held)


def _up_to_the_card_asked_about(pile: Pile, question: Span) -> list[Entry] | None:
    """ "What did the 6 peg?", where more cards followed it."""
    asked = [entry for word, entry in pile.recalled if word in question.mentions]
    if len(asked) != 1 or asked[0] is pile.entries[-1] or question.has("in-all"):
        return None
    word = next(word for word, _ in pile.recalled if word in question.mentions)
    scores = word.next.isa("peg", "score", "get") or word.prev.isa("for")
    return pile.entries[: pile.entries.index(asked[0]) + 1] if scores else None


def _wants_all(pile: Pile, question: Span, player: str | None) -> bool:
    """Whether the question is about more than the latest card."""
    entries = pile.entries
    if len(entries) < 2 or any(word in question.mentions for word, _ in pile.recalled[-1:]) and len(question.all(CARD)) in (1, len(entries) + 1):
        return False
    if any(each.isa("last") and each.next.isa("card", CARD, "one", "play") for each in question):
        return False
    if question.has("each", "we", "scores") or any(each.next.isa("get", "peg", "score") and each.next.next.isa("what") for each in question.all("who")):
        return True
    if any(each.player is None for each in entries[-1:]):
        return False
    in_a_row = entries[-1].player == entries[-2].player and entries[-1].word not in question.mentions
    return question.has("in-all") and not question.has("kind") or in_a_row or player not in (None, entries[-1].player)


def _laid(pile: Pile, players: Players, in_all: bool) -> tuple[Laid, ...]:
    """The pile's cards. To add them all up, two players are taken to alternate where not told."""
    names = [each.player for each in pile.entries]
    if in_all and not any(names):
        names[0] = "the leader"
    for order in (range(1, len(names)), range(len(names) - 2, -1, -1)) if in_all else ():
        for place in order:
            neighbour = names[place - order.step]
            if names[place] is None and neighbour:
                names[place] = players.other_than(neighbour) if any(e.player for e in pile.entries) else {"the leader": "the dealer"}.get(neighbour, "the leader")
    return tuple(Laid(each.rank, name, each.restarts) for each, name in zip(pile.entries, names, strict=True))
