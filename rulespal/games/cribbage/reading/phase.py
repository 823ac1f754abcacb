"""Tells the play from the show. The same cards score differently in each."""

from itertools import accumulate

from rulespal.games.cribbage.combinations import HAND_SIZE
from rulespal.games.cribbage.play import LIMIT
from rulespal.games.cribbage.reading.goes import is_blocked, is_go, is_last_card
from rulespal.games.cribbage.reading.parts import CARD, COUNT, Group, is_jack, value_of
from rulespal.games.cribbage.reading.pile import is_held, is_laid
from rulespal.games.cribbage.reading.players import is_player
from rulespal.games.cribbage.reading.telling import Telling
from rulespal.plugin import Mention, Span


def is_the_play(telling: Telling) -> bool:
    words = telling.words
    if _is_a_whole_hand(telling) or _is_too_much_for_one_count(telling):
        return False
    if _is_during_the_play(words) or any(map(is_laid, telling.lists)) or any(map(is_go, words)):
        return True
    cards = [each for each in words.all(CARD) if each.article != "the"]
    in_hand = words.has("hand", "crib", "starter", "hold")
    few = len(cards) < HAND_SIZE and not words.has("starter") and len(words.all(CARD)) <= HAND_SIZE
    if (few or not in_hand) and _hints_at_the_play(telling):
        return True
    in_hand |= any(len(each) > HAND_SIZE for each in telling.lists) and not words.has("peg", "last")
    if not words.has("starter", "hold") and _ends_on_thirty_one(words):
        return True
    if in_hand:
        return len(words.all(CARD)) < HAND_SIZE and _tells_the_count(words)
    return _tells_the_count(words) or _is_summed(words) or words.has("peg", "lead")


def _is_a_whole_hand(telling: Telling) -> bool:
    """Four cards and a starter are the show, whatever else is said about the play."""
    words, starter = telling.words, telling.starter
    lists = [[card for card in each if card is not starter] for each in telling.lists]
    held = [each for each in lists if each and _may_be_held(each, words)]
    if sum(map(len, held)) < HAND_SIZE or _asks_what_a_card_pegs(telling):
        return False
    if words.has("starter") and any(len(each) == HAND_SIZE and is_held(each) for each in held):
        return True
    five = len(words.all(CARD)) == HAND_SIZE + 1
    with_one_more = five and words.has("hold") and not words.has("play", COUNT)
    return starter is not None or with_one_more or words.has("the-show")


def _asks_what_a_card_pegs(telling: Telling) -> bool:
    """As in "the play went 3, 4, 6, 5. What does the 5 peg?", whatever was cut."""
    cards = [each for each in telling.question.all(CARD) if not is_jack(each)]
    singled_out = any(
        each.next.isa("score", "get", "peg") and _scores_alone(each) for each in cards
    )
    return (
        singled_out and any(map(is_laid, telling.lists)) and not telling.words.has("hand", "crib")
    )


def _is_during_the_play(words: Span) -> bool:
    """Whether the play is named, and not as being over."""
    return any(not each.prev.isa("after") for each in words.all("the-play"))


def _is_too_much_for_one_count(telling: Telling) -> bool:
    """As in "she laid down 7-7-8-8-K": five cards that pass 31, with no word of the play."""
    words, cards = telling.words, telling.words.all(CARD)
    if len(cards) != HAND_SIZE + 1 or len(telling.lists) > 1 or _hints_at_the_play(telling):
        return False
    counts = list(accumulate(map(value_of, cards)))
    during = _is_during_the_play(words)
    of_a_move = during or words.has("lead", "can", "beyond", "go") or _tells_the_count(words)
    return counts[-1] > LIMIT and LIMIT not in counts and not of_a_move


def _is_in_order(telling: Telling) -> bool:
    """Order matters only in the play: "9 then 3 then 3", "in that order", "on the table"."""
    words, cards = telling.words, telling.words.all(CARD)
    if words.has("hand", "crib", "starter", "hold") or any(
        len(each) > HAND_SIZE for each in telling.lists
    ):
        return False
    in_turn = any(each.before(2).has("then") for each in cards[1:])
    return in_turn or words.has("upward", "table") or any(map(_parts_a_pair, telling.lists))


def _parts_a_pair(group: Group) -> bool:
    """A few cards of a hand would be told as "5, 5, 9", and not as "5, 9, 5"."""
    ranks = [card.number for card in group]
    had = group[0].before(3).has("have")
    return len(ranks) == 3 and ranks[0] == ranks[2] != ranks[1] and not had


def _may_be_held(group: Group, words: Span) -> bool:
    """A hand is "laid down" too, and cards are "put" in the crib."""
    at_once = len(group) == HAND_SIZE and not _is_during_the_play(words) and not _went(group)
    clause = group[0].clause
    return at_once or not is_laid(group) or clause.has("hand") or clause.sentence.has("crib")


def _went(group: Group) -> bool:
    """As in "the play went 3, 4, 6, 5"."""
    return group[0].prev.isa("go", "be") and group[0].prev.prev.word == "play"


def _hints_at_the_play(telling: Telling) -> bool:
    words = telling.words
    if any(is_blocked(each) or is_last_card(each) or _scores_alone(each) for each in words):
        return True
    return _names_the_play(words) or _take_turns(telling.lists) or _is_in_order(telling)


def _scores_alone(word: Mention) -> bool:
    """Only in the play does one card score: "what does the 6 get?", "2 for the last card"."""
    if word.isa("nth") and word.article == "the":
        return word.next.isa("score", "get", "peg")
    picked = word.article == "the" or word.owner or word.prev.isa("nth", "last")
    if not (picked and word.isa(CARD)) and not (word.prev.isa("last") and word.isa("card", "one")):
        return False
    scored_for = word.before(2).has("for", "from") and not word.next.isa("comma", "dash", "and")
    return scored_for or word.next.isa("score", "get", "peg")


def _names_the_play(words: Span) -> bool:
    """As in "the play", "the cards were played" and "first card 2, second card 4"."""
    named = any(each.word == "play" and (each.article or each.next.isa("colon")) for each in words)
    passive = any(each.before(2).has("card") for each in words.all("play", "go"))
    numbered = [each for each in words.all("nth") if each.next.isa("card")]
    return named or passive or len(numbered) > 1 or words.has("afresh")


def _take_turns(lists: list[Group]) -> bool:
    """As in "Ann: 6, Bo: 4, Ann: 3"."""
    singles = [group[0] for group in lists if len(group) == 1 and not group[0].owner]
    return sum(any(map(is_player, each.before(2))) for each in singles) > 2


def _ends_on_thirty_one(words: Span) -> bool:
    return any(map(is_last_card, words)) and any(each.number == LIMIT for each in words.all(COUNT))


def _tells_the_count(words: Span) -> bool:
    return any(
        each.number == LIMIT or each.before(4).has("count", "bring", "in", "on")
        for each in words.all(COUNT)
    )


def _is_summed(words: Span) -> bool:
    """In "K, 9, 6 for 25", a number that is the sum of the cards before it is the count."""
    count = words.first(COUNT)
    total = sum(value_of(each) for each in words.all(CARD) if each.index < count.index)
    return count.number == total != 15 and not count.clause.claimant
