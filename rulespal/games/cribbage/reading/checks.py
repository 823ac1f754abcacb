"""Checks the play as a whole, for signs that a card was dropped or taken twice."""

from collections.abc import Sequence
from itertools import combinations, pairwise, takewhile

from rulespal.games.cribbage.play import is_high
from rulespal.games.cribbage.reading.goes import is_blocked, is_last_card
from rulespal.games.cribbage.reading.order import doubts_about_order
from rulespal.games.cribbage.reading.parts import CARD, card_of, is_asked
from rulespal.games.cribbage.reading.pile import Entry, Pile, is_laid
from rulespal.games.cribbage.reading.players import is_subject
from rulespal.games.cribbage.reading.remarks import is_opinion
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.plugin import Mention, Span


def doubtful_words(pile: Pile, telling: Telling, counts: Sequence[Mention]) -> list[Mention]:
    """The words that the players must be asked about before the play is pegged."""
    if not pile.entries:
        return []
    words = telling.words
    later = words.mentions[min(each.word.index for each in pile.entries) :]
    return [
        *(each for each in later if _lays_an_unread_card(each, pile)),
        *(each.word for each in pile.entries if _may_be_other_cards(each, pile)),
        *_out_of_turn(pile, words),
        *_maybe_told_twice(pile),
        *_out_of_place(pile),
        *_laid_twice(pile, telling.starter),
        *doubts_about_order(pile, words),
        *(each.word for each in pile.entries if each.word.before(4).has("nearly")),
        *(each.word for each in pile.entries[1:] if _may_start_the_telling_again(each, words)),
        *(each for each in later if _is_one_of_two(each, pile)),
        *(each for each in later if _starts_an_unread_count(each, pile)),
        *_earlier_cards_in_dispute(pile, telling),
        *(each for each in counts if each.word.endswith("ies")),  # "in the twenties"
        *(counts[:1] if pile.before and _is_told_whole(pile, counts) else ()),
        *(each for each in counts if _is_made_by_another(each, pile, telling)),
    ]


def _is_told_whole(pile: Pile, counts: Sequence[Mention]) -> bool:
    """After "the play went K, 5, 8", a higher count is a slip and no sign of untold cards."""
    first = pile.entries[0].word
    return first.prev.isa("go") and first.index < counts[0].index


def _may_start_the_telling_again(entry: Entry, words: Span) -> bool:
    """As in "no, wait: the play went 9, 10, J", after other cards."""
    corrected = any(each.index < entry.word.index for each in words.all("correction"))
    return corrected and entry.word.prev.isa("go") and not entry.restarts


def _is_one_of_two(card: Mention, pile: Pile) -> bool:
    """As in "and then a 6 or a 9"."""
    either = card.isa(CARD) and card.next.isa("or") and card.next.next.isa(CARD)
    return either and card.clause.sentence is pile.entries[-1].word.clause.sentence


def _starts_an_unread_count(word: Mention, pile: Pile) -> bool:
    """As in "hers started the next count", where the cards as read are all of one count."""
    started = word.isa("afresh") and word.prev.isa("start", "play") and not word.negated
    started &= not word.word.startswith("from")  # "starting from zero" is said of them all
    return started and len(pile.entries) > 1 and not (pile.latest_start() or is_asked(word))


def _earlier_cards_in_dispute(pile: Pile, telling: Telling) -> list[Mention]:
    """ "Is he right about the jack?" may want what it pegged, though more cards followed."""
    return [
        word
        for word, entry in pile.recalled[-1:]
        if telling.asks(word) and word.prev.word == "about" and entry is not pile.entries[-1]
    ]


def _is_made_by_another(count: Mention, pile: Pile, telling: Telling) -> bool:
    """As in "his 7 made 31", where the card that comes to 31 is mine."""
    card = count.before(4).first(CARD)
    if not (card.owner and card.after(2).until("to").has("bring")):
        return False
    turns = zip(pile.entries, pile.counts(), strict=True)
    makers = {each.player for each, made in turns if made == count.number}
    return bool(makers) and makers.isdisjoint([None, telling.players.before(card)])


def _maybe_told_twice(pile: Pile) -> list[Mention]:
    """A rank comes up again in a later sentence, and not as a move that somebody made."""
    return [
        entry.word
        for place, (earlier, entry) in enumerate(pairwise(pile.entries), 1)
        if entry.rank in pile.ranks[:place] and entry.word.isa(CARD)
        if entry.word.clause.sentence is not earlier.word.clause.sentence
        if is_opinion(entry.word) or not entry.fresh or _is_looked_back_on(entry.word)
        if not entry.word.prev.isa("more", "nth")
    ]


def _is_looked_back_on(card: Mention) -> bool:
    """As in "do I score for playing a 5?", but not "what if I play a 5?"."""
    return is_asked(card) and not card.clause.has("can", "then", "now", "variation")


def _out_of_place(pile: Pile) -> list[Mention]:
    """ "The fourth 6" has three before it."""
    return [
        entry.word
        for place, entry in enumerate(pile.entries, 1)
        if entry.word.prev.isa("nth") and entry.word.isa(CARD)
        if (entry.word.prev.number or 0) > pile.ranks[:place].count(entry.rank)
    ]


def _laid_twice(pile: Pile, starter: Mention | None) -> list[Mention]:
    """One card comes up twice: by its suit, or as the next turn after others have covered it."""
    cards = filter(None, [starter, *(each.word for each in pile.entries)])
    suited = [each for each in dict.fromkeys(cards) if each.suit]
    twins = [two for one, two in combinations(suited, 2) if card_of(one) == card_of(two)]
    top = pile.entries[-1]
    return twins + [
        word
        for word, entry in pile.recalled
        if entry is not top and is_laid([word]) and not is_asked(word)
        if word.index > top.word.index and word.clause.sentence is top.word.clause.sentence
    ]


def _lays_an_unread_card(verb: Mention, pile: Pile) -> bool:
    """As in "he played a picture" and "she topped it"."""
    if not is_subject(verb.prev) or verb.prev.prev.isa("give"):
        return False
    if verb.negated or not _may_lay(verb, pile):
        return False
    rest = Span(takewhile(lambda each: not is_subject(each), verb.after(8, across=True)))
    read = any(each.word is verb or each.word in rest.mentions for each in pile.entries)
    numbered = any(each.word != "one" for each in rest.all("number"))
    told_otherwise = numbered or rest.has("revised", "nth", "last", "muggins", "skunk", "cardless")
    return not (read or told_otherwise or is_asked(verb))


def _may_lay(verb: Mention, pile: Pile) -> bool:
    """A strange verb may be a turn if it comes after the last card: "he led a 7 and I doubled"."""
    if verb.isa("unknown"):
        latest = pile.entries[-1].word
        follows_on = latest.index < verb.index and latest.clause.sentence is verb.clause.sentence
        return follows_on or verb.next.word == "it"
    return verb.isa("play", "copy") or (verb.isa("have") and verb.next.word == "another")


def _may_be_other_cards(entry: Entry, pile: Pile) -> bool:
    """As in "we both played a 6", which is two, and "I played one too", which is no ace."""
    card = entry.word
    if card.word == "one" and not card.article:
        return card.next.isa("same")
    alone = sum(each.word.clause is card.clause for each in pile.entries) == 1
    by_several = card.before(3).first("play").prev.isa("both", "each", "player")
    return alone and by_several and card.clause.has("both", "each", "all")


def _out_of_turn(pile: Pile, words: Span) -> list[Mention]:
    """Nobody lays two cards running on a low count, while the others still have cards."""
    if any(is_blocked(each) or is_last_card(each) for each in words):
        return []
    turns = zip(pairwise(pile.entries), pile.counts(), strict=False)
    return [
        entry.word
        for (earlier, entry), count in turns
        if entry.player and entry.player == earlier.player and not is_high(count)
        if _is_told_as_a_turn(entry) and entry.word.clause is not earlier.word.clause
    ]


def _is_told_as_a_turn(entry: Entry) -> bool:
    """Whether a card's player is named with it. There may be two who are called "partner"."""
    player = next(filter(is_subject, entry.word.before(4)), Mention())
    return bool(player) and not (player.isa("relation") or entry.restarts)
