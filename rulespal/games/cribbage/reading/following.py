"""Follows the play card by card, and tells a new card from one that is mentioned again."""

from collections import Counter

from rulespal.games.cribbage.reading.parts import (
    CARD,
    COUNT,
    Group,
    is_among,
    is_asked,
    rank_of,
    says,
    turn_of,
    value_of,
)
from rulespal.games.cribbage.reading.pile import Entry, Pile, is_held, is_laid
from rulespal.games.cribbage.reading.players import Players, is_player, is_subject
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.games.cribbage.situations import MOST_CARDS
from rulespal.plugin import Mention, Span


def follow(telling: Telling) -> Pile:
    pile, players = Pile(), telling.players
    starts = {group[0]: group for group in telling.lists if group != [telling.starter]}
    for word in telling.words:
        if len(pile.entries) > MOST_CARDS:
            break
        if word in starts:
            _take(pile, starts[word], players)
        elif pile.entries and _repeats_the_rank(word, pile):
            pile.entries.append(Entry(pile.entries[-1].rank, word, players.before(word)))
        elif word.isa("play") and not word.negated:
            _lay_unnamed(pile, word, players)
    pile.held = [card for card in pile.held if not _is_laid_later(card, pile)]
    return pile


def _is_laid_later(card: Mention, pile: Pile) -> bool:
    return any(each.rank is rank_of(card) and each.word.index > card.index for each in pile.entries)


def _repeats_the_rank(word: Mention, pile: Pile) -> bool:
    """As in "he pairs it" and "I play a third", where no card is named."""
    if word.after(4).until("comma", "and").has(CARD) or word.clause.claimant or word.negated:
        return False
    if word.isa("copy") and word.next.isa("it", "this"):
        return is_player(word.prev) or word.prev.isa("then", "who") or _is_a_strangers_turn(word)
    if word.isa("copy") and word.next.isa("comma", "stop", "for", "and"):
        return _is_paired_by_a_player(word) or _is_a_bare_turn(word)
    if _does_the_same(word) or _makes_one_more_of_a_kind(word, pile):
        return True
    next_alike = word.isa("nth") and word.number == pile.ranks.count(pile.ranks[-1]) + 1
    one_more = (next_alike or word.word == "another") and word.prev.isa("play")
    one_more |= next_alike and word.prev.isa("have") and word.next.isa("for", "stop")
    return one_more and not word.next.isa("card", "person", "player", "unknown")


def _is_a_strangers_turn(verb: Mention) -> bool:
    """As in "the next player paired it" and "the computer matches it"."""
    told = verb.word.endswith(("s", "ed")) and not is_asked(verb)
    return (
        told and not verb.before(4).has(CARD, "it", "this") and verb.prev.isa("player", "unknown")
    )


def _is_a_bare_turn(verb: Mention) -> bool:
    """As in "a 3 led, paired, tripled"."""
    return verb.prev.isa("comma") and verb.word.endswith("ed") and not is_asked(verb)


def _makes_one_more_of_a_kind(size: Mention, pile: Pile) -> bool:
    """As in "Cy made it three of a kind", after two alike."""
    verb = size.prev.prev if size.prev.isa("it") else size.prev
    made = verb.isa("bring") and is_subject(verb.prev) and size.next.word.endswith("kind")
    return made and not is_asked(size) and size.number == pile.ranks.count(pile.ranks[-1]) + 1


def _does_the_same(word: Mention) -> bool:
    """As in "she played the same" and "so did he", but not "so do I get 2?"."""
    if word.word == "same" and word.prev.isa("play", "do"):
        return is_player(word.prev.prev) and not is_asked(word)
    echoes = word.isa("do") and word.prev.word == "so" and is_subject(word.next)
    ends = word.next.next.isa("stop", "comma", "and", "for")
    return echoes and ends and word.prev.before(4, across=True).until("verb").has(CARD)


def _is_paired_by_a_player(verb: Mention) -> bool:
    """As in "he paired", but not "his pair" or "did he pair?"."""
    told = not (verb.article or verb.negated or is_asked(verb))
    return verb.isa("copy") and is_subject(verb.prev) and told


def _pair(pile: Pile, card: Mention, players: Players) -> None:
    """ "He paired my 6" is his 6, on top of mine."""
    rank = rank_of(card)
    if pile.ranks[-1:] != [rank]:
        pile.entries.append(Entry(rank, card, players.before(card) if card.owner else None))
    pile.entries.append(Entry(rank, card, players.before(_word_before(card))))


def _word_before(card: Mention) -> Mention:
    """The word before a card, past its "my" or "her"."""
    return card.prev.prev if card.prev.isa("possessive") else card.prev


def _lay_unnamed(pile: Pile, verb: Mention, players: Players) -> None:
    """As in "I put down both my aces" and "I have two aces and play them"."""
    rest, player = verb.after(5).until(CARD, "on", "for", "to"), players.before(verb)
    plural = rest.first("plural")
    them = verb.next.word in ("it", "them") and not verb.clause.has("can", "must")
    if rest.has("both") and plural.number and not plural.used and plural.number <= 13:
        plural.used = True
        pile.entries += [Entry(rank_of(plural), plural, player) for _ in range(2)]
    elif them or verb.next.isa("both", "all"):
        pile.entries += [Entry(rank_of(card), verb, player) for card in pile.held]
        pile.held = []


def _take(pile: Pile, group: Group, players: Players) -> None:
    """Add a list of cards to the pile or to the hand, unless it only repeats what is there."""
    first, entries = group[0], pile.entries
    if is_held(group):
        pile.held += group
    elif _is_still_in_hand(group, pile):
        pass
    elif _is_paired_by_a_player(_word_before(first)) and not first.after(3).has(CARD):
        _pair(pile, first, players)
    elif not entries or _puts_in_order(group, pile) or _is_another_play(group, pile):
        pile.entries = _entries(group, players, [])
    elif _retells(group, pile):
        pile.entries = _retold(group, entries)
    elif _shows_its_place(group, pile):
        entries[:0] = [Entry(rank_of(card), card, None, fresh=False) for card in group[:-1]]
    elif _is_told_again(group, pile, players) and not _is_under_its_twin(first, pile):
        _recall(pile, group, players)
    elif _is_doubtful(group):
        return
    elif overlap := _overlap(group, pile):
        entries += _entries(group[overlap:], players, entries)
    elif _lies_beneath(first, entries[-1].word):
        told = first.clause if first.clause is entries[-1].word.clause else first.clause.sentence
        top = next(at for at, each in enumerate(entries) if each.word in told.mentions)
        owner = players.before(first) if first.owner else None
        entries[top:top] = [Entry(rank_of(card), card, owner, fresh=False) for card in group]
    else:
        entries += _entries(group, players, entries)
    Span(group).use()


def _is_doubtful(group: Group) -> bool:
    """A lone number in a question or claim, which nobody is said to play, may be no card at all."""
    card = group[0]
    unplayed = len(group) == 1 and is_asked(card) and not is_laid(group)
    return unplayed and (bool(card.clause.claimant) or not (card.article or card.isa("named")))


def _puts_in_order(group: Group, pile: Pile) -> bool:
    """As in "3-4-5 played in the order 5, 3, 4"."""
    return group[0].prev.isa("upward") and sorted(map(rank_of, group)) == sorted(pile.ranks)


def _is_another_play(group: Group, pile: Pile) -> bool:
    """A later message that says "the play went ..." tells it from the start."""
    first = group[0]
    told_whole = len(group) > 1 and says(first.before(3), "play", "pegging")
    return (
        told_whole and first.prev.isa("go", "be") and turn_of(first) > turn_of(pile.entries[0].word)
    )


def _is_still_in_hand(group: Group, pile: Pile) -> bool:
    """As in "he only noticed the king", of a king that he holds."""
    first = group[0]
    looked_at = first.before(2).has("look", "spot", "miss") and not is_laid(group)
    return looked_at and is_among(group, map(rank_of, pile.held))


def _retells(group: Group, pile: Pile) -> bool:
    """As in "so it went A, 7, 7": the whole play, with the cards so far or in place of them."""
    first = group[0]
    lead_in = first.before(8, across=True).until(CARD)
    if len(group) < 3 or is_asked(first) or lead_in.has("then", "after"):
        return False
    ranks = [rank_of(card) for card in group]
    if first.clause.sentence.has("correction", "forbidden") and not first.prev.isa("play"):
        return not is_among(group, pile.ranks) and len(set(ranks) & set(pile.ranks)) > 1
    return first.prev.isa("go", "be") and Counter(pile.ranks) <= Counter(ranks)


def _shows_its_place(group: Group, pile: Pile) -> bool:
    """As in "the 4 at the end of 9, 2, 4": the list takes in the one card told so far."""
    card, link = pile.entries[0].word, group[0].before(8, across=True)
    added = card.next.isa("on", "to") and card.next.next.article
    within = link.first(CARD) is card and link.until(CARD).has("finish", "last") and not added
    return within and len(group) > 2 and card.article != "a" and pile.ranks == [rank_of(group[-1])]


def _retold(group: Group, earlier: list[Entry]) -> list[Entry]:
    if [each.rank for each in earlier] == [rank_of(card) for card in group]:
        return earlier
    return [Entry(rank_of(card), card, None) for card in group]


def _recall(pile: Pile, group: Group, players: Players) -> None:
    card = group[0]
    if len(group) == 1 and (entry := pile.meant_by(card)):
        pile.recalled.append((card, entry))
        if card.owner or is_laid(group):
            entry.player = entry.player or players.before(card, 4)


def _entries(group: Group, players: Players, earlier: list[Entry]) -> list[Entry]:
    """A list is all one player's only where that player could lay several in a row."""
    player = _player(group, players, earlier)
    fresh = is_laid(group) or player is not None
    if len(group) > 1 and not earlier and not group[0].clause.sentence.has("go", "cardless", COUNT):
        player = None
    return [Entry(rank_of(card), card, player, fresh) for card in group]


def _player(group: Group, players: Players, earlier: list[Entry]) -> str | None:
    """As in "Ann plays a 4", "a 4 from Ann" and "... and then plays a 5"."""
    first = group[0]
    credit = group[-1].after(3).until(CARD)
    if credit.has("by", "from") and credit.has("person"):
        return players.named(credit.first("person"))
    since = first.before(14, across=True).until(CARD)
    goes_on = since.has("and", "then") and is_laid(group) and not first.clause.named
    return players.before(first, len(since)) or (
        earlier[-1].player if earlier and goes_on else None
    )


def _is_told_again(group: Group, pile: Pile, players: Players) -> bool:
    """Whether these cards are ones that have been laid already, and not more of the same rank."""
    first = group[0]
    if not is_among(group, pile.ranks) or (len(group) == 1 and _adds_up(first, pile)):
        return False
    if _is_of_another_suit(first, pile):
        return False
    earlier = pile.meant_by(first)
    if earlier is None or first.prev.isa("nth"):
        return earlier is not None
    if len(group) > 2 and is_asked(first) and not first.clause.has("then", "can"):
        return True
    if _is_one_more(first):
        return first.article == "the" and not is_laid(group)
    if not is_laid(group):
        return not (_is_next(first) or _is_somebody_elses(first, earlier, players))
    player = players.before(first, 3)
    if first.article in ("the", "this"):
        looks_back = is_asked(first) or first.clause.has("when", "after", "who")
        return looks_back or earlier.player in (None, player)
    looks_back = is_asked(first) and not first.clause.has("can", "then", "now")
    same_player = player is None or earlier.player in (None, player)
    return looks_back and same_player and earlier is pile.entries[-1]


def _is_somebody_elses(card: Mention, earlier: Entry, players: Players) -> bool:
    """As in "his 8 made 23 and my 8 made 31"."""
    both_count = all(each.next.isa("bring", "take") for each in (card, earlier.word))
    told = bool(card.owner) and not is_asked(card)
    return both_count and told and earlier.player != players.before(card)


def _is_of_another_suit(card: Mention, pile: Pile) -> bool:
    """The 3 of spades is a new card, if the 3s so far are a club and a heart."""
    suits = [each.word.suit for each in pile.entries if each.rank is rank_of(card)]
    return bool(card.suit) and all(suits) and card.suit not in suits


def _adds_up(card: Mention, pile: Pile) -> bool:
    """Whether the count told with a card shows that it is a new one: "my 6 made 31"."""
    count = card.after(5).until(CARD).first(COUNT)
    return not is_asked(card) and count.number == pile.counts()[-1] + value_of(card)


def _is_one_more(card: Mention) -> bool:
    """As in "another 5", "a 5 too" and "then my 5"."""
    more = card.prev.isa("more", "other") or card.next.isa("same") or says(card.after(2), "again")
    return more or _word_before(card).isa("then") or card.before(2).has("afresh")


def _is_next(card: Mention) -> bool:
    """As in "me 5", "the next card is a 5" and "his last card, a 5"."""
    teller = card.prev.prev if card.prev.isa("colon") else card.prev
    if is_player(teller) and not card.owner:
        return not is_asked(card)
    introduced = card.before(5, across=True).until(CARD).has("then", "card")
    return introduced and card.article == "a" and not card.clause.claimant


def _overlap(group: Group, pile: Pile) -> int:
    """How many cards at the start of a list only repeat the end of the pile."""
    ranks, told = pile.ranks, [] if is_laid(group) else [rank_of(card) for card in group]
    sizes = range(min(len(told) - 1, len(ranks)), 1, -1)
    return next((size for size in sizes if ranks[-size:] == told[:size]), 0)


def _is_under_its_twin(card: Mention, pile: Pile) -> bool:
    """As in "a queen on my queen", where mine has not been told before."""
    top = pile.entries[-1]
    only_twin = top.rank is rank_of(card) and pile.ranks.count(top.rank) == 1
    return only_twin and card.clause is top.word.clause and _word_before(card).isa("on")


def _lies_beneath(card: Mention, top: Mention) -> bool:
    """As in "a 6 on his 7" and "a 6 after 4, 5", but not "he put on a 6"."""
    before = _word_before(card)
    if before.prev.isa("play") and before.word == "on" and top.clause is not card.clause:
        return bool(card.owner)
    after = card.before(5, across=True).until(CARD, COUNT).has("after")
    after |= before.word == "following"
    after |= before.isa("of") and before.prev.isa("finish")
    under = after or before.isa("on", "to") or (before.isa("copy") and bool(card.owner))
    return under and top.clause.sentence is card.clause.sentence
