"""Follows the play as it is told: which cards were laid, by whom, and on what count."""

from dataclasses import dataclass, field

from rulespal.games.cribbage.cards import VALUES, Rank
from rulespal.games.cribbage.play import LIMIT
from rulespal.games.cribbage.reading.numbers import CARD, COUNT, Group, groups, is_among, is_asked, rank_of
from rulespal.games.cribbage.reading.players import Players, is_player
from rulespal.plugin import Mention, Span

_LONGEST = 40  # cards followed, which is more than any play has


@dataclass
class Entry:
    """One card on the pile. `word` is where it is told, and `fresh` that it is told as a move."""

    rank: Rank
    word: Mention
    player: str | None
    fresh: bool = True
    restarts: bool = False


@dataclass
class Pile:
    entries: list[Entry] = field(default_factory=list)
    held: Group = field(default_factory=list)
    recalled: list[tuple[Mention, Entry]] = field(default_factory=list)  # "the 5", and which 5
    before: int = 0

    def counts(self) -> list[int]:
        """The count after each card."""
        counts, count = [], self.before
        for entry in self.entries:
            count = VALUES[entry.rank] + (0 if entry.restarts or count == LIMIT else count)
            counts.append(count)
        return counts


def verb_of(card: Mention) -> Mention:
    """The verb that a card is the object of."""
    before = card.before(7).until(CARD, COUNT, "colon")
    verbs = [each for each in before.all("verb") if not each.isa("kind") or each.next.isa("it")]
    return verbs[0] if verbs else Mention()


def is_laid(group: Group) -> bool:
    """ "She plays a 5", "a 5 was played", "he makes 31 with a 6"."""
    verb, passive = verb_of(group[0]), group[-1].after(4).until(CARD).first("verb")
    if group[0].prev.isa("with") and group[0].before(8).has("bring", "copy", "play", "finish", "start", "take"):
        return not verb.isa("hold")
    finishes = verb.isa("finally") and not verb.isa("hold")
    passively = passive.isa("play") and not verb and not passive.prev.isa("to", "person")
    return (verb.isa("play", "go") and not verb.negated) or finishes or passively


def _is_held(group: Group) -> bool:
    verb, after = verb_of(group[0]), group[-1].after(4).until(CARD, "verb")
    if verb.negated and verb.isa("play", "go"):
        return not is_asked(verb)
    if is_laid(group) and not after.has("left") or group[0].clause.has("table", "the-play"):
        return False
    hand = after.first("hand") or group[0].before(5).first("hand")
    in_hand = bool(hand) and not hand.prev.isa("of", "finish")  # "of the hand" means the deal
    left = after.has("left") or group[0].before(5).until(CARD).has("left") or verb.isa("hold", "keep")
    return (verb.isa("have") and not after.has("filler")) or in_hand or left


def follow(words: Span, players: Players, starter: Mention | None) -> Pile:
    pile = Pile()
    starts = {group[0]: group for group in groups(words) if group != [starter]}
    for word in words:
        if len(pile.entries) > _LONGEST:
            break
        if word in starts:
            _take(pile, starts[word], players)
        elif pile.entries and _repeats_the_rank(word):
            pile.entries.append(Entry(pile.entries[-1].rank, word, players.before(word)))
        elif word.isa("play") and not word.negated:
            _lay_unnamed(pile, word, players)
    return pile


def _lay_unnamed(pile: Pile, verb: Mention, players: Players) -> None:
    """ "I have two aces and play both", "I put down both my aces"."""
    rest, player = verb.after(5).until(CARD, "on", "for", "to"), players.before(verb)
    if rest.has("both") and (plural := rest.first("plural")) and plural.number:
        plural.used = True
        pile.entries += [Entry(rank_of(plural), plural, player) for _ in range(2)]
    elif verb.next.isa("both", "all") or verb.next.word in ("it", "them") and not verb.clause.has("can", "must"):
        pile.entries += [Entry(rank_of(card), verb, player) for card in pile.held]
        pile.held = []


def _repeats_the_rank(word: Mention) -> bool:
    """ "He pairs it", "I play a third", "she adds another", where no card is named."""
    if word.after(4).until("comma", "and").has(CARD) or word.clause.claimant or word.negated:
        return False
    if word.isa("copy") and word.next.isa("it", "this"):
        return is_player(word.prev) or word.prev.isa("then", "who")
    one_more = word.word in ("third", "fourth", "3rd", "4th", "another") and not word.next.isa("card", "person", "player")
    return one_more and word.prev.isa("play") and not word.next.isa("unknown")


def _take(pile: Pile, group: Group, players: Players) -> None:
    first, entries = group[0], pile.entries
    if _is_held(group):
        pile.held += group
    elif first.prev.isa("upward") and sorted(map(rank_of, group)) == sorted(each.rank for each in entries):
        entries[:] = _entries(group, players, [])
    elif entries and _is_told_again(group, pile, players):
        entry = next(each for each in reversed(entries) if each.rank is rank_of(group[-1]))
        entry = _nth(first, entries) or entry
        if len(group) == 1:
            pile.recalled.append((first, entry))
            if first.owner or is_laid(group):
                entry.player = entry.player or players.before(first, 4)
    elif entries and first.clause.claimant and not is_laid(group) and len(group) == 1:
        return
    elif entries and len(group) > 1 and not is_laid(group) and (overlap := _overlap(entries, group)):
        entries += _entries(group[overlap:], players, entries)
    elif entries and _lies_beneath(first, entries[-1].word):
        top = next(at for at, each in enumerate(entries) if each.word.clause.sentence is first.clause.sentence)
        entries[top:top] = [Entry(rank_of(card), card, card.owner and players.before(card) or None, fresh=False) for card in group]
    else:
        entries += _entries(group, players, entries)
    Span(group).use()


def _nth(card: Mention, entries: list[Entry]) -> Entry | None:
    """The entry that "the second 5" means."""
    same = [each for each in entries if each.rank is rank_of(card)]
    place = card.prev.number if card.prev.isa("nth") else None
    return same[place - 1] if place and place <= len(same) else None


def _entries(group: Group, players: Players, earlier: list[Entry]) -> list[Entry]:
    """A list is all one player's only where that player can lay several in a row."""
    first = group[0]
    since = first.before(14, across=True).until(CARD)
    player = players.before(first, len(since)) if not first.next.isa("by", "from") else None
    credit = group[-1].after(3).until(CARD)
    if credit.has("by", "from") and credit.has("person"):
        player = players.named(credit.first("person"))
    elif player is None and earlier and is_laid(group) and not first.clause.named and since.has("and", "then"):
        player = earlier[-1].player
    fresh = is_laid(group) or player is not None
    told_before = bool(earlier) or first.clause.sentence.has("go", "cardless", COUNT)
    own = told_before or len(group) == 1
    return [Entry(rank_of(card), card, player if own else None, fresh) for card in group]


def _is_told_again(group: Group, pile: Pile, players: Players) -> bool:
    """Whether these cards are ones that have been laid already, and not more of the same rank."""
    first = group[0]
    laid = [Mention(number=list(Rank).index(each.rank) + 1) for each in pile.entries]
    if not is_among(group, laid):
        return False
    if len(group) == 1 and _adds_up(first, pile):
        return False
    if first.prev.isa("nth"):
        return _nth(first, pile.entries) is not None
    if first.prev.isa("more", "other") or first.next.isa("same") or _comes_then(first):
        return first.article == "the" and not is_laid(group)
    player = players.before(first, 3)
    if not is_laid(group):
        return not (is_player(first.prev) and not first.owner and not is_asked(first)) and not _is_next(first)
    last = next(each for each in reversed(pile.entries) if each.rank is rank_of(group[-1]))
    if first.article in ("the", "this"):
        return is_asked(first) or last.player in (None, player) or first.clause.has("when", "after", "who")
    if is_asked(first) and not first.clause.has("can", "then", "now"):
        return last is pile.entries[-1] and last.player in (None, player or last.player)
    return False


def _adds_up(card: Mention, pile: Pile) -> bool:
    """Whether the count told with a card shows that it is one more: "my 6 made 31"."""
    count = card.after(5).until(CARD).first(COUNT)
    return not is_asked(card) and count.number == pile.counts()[-1] + VALUES[rank_of(card)]


def _comes_then(card: Mention) -> bool:
    before = card.prev.prev if card.prev.isa("possessive") else card.prev
    return before.isa("then")


def _is_next(card: Mention) -> bool:
    """ "The next card is a 5", "his last card, a 5"."""
    lead_in = card.before(5, across=True).until(CARD)
    return card.article == "a" and lead_in.has("then", "card") and not card.clause.claimant


def _overlap(entries: list[Entry], group: Group) -> int:
    """How many cards at the start of a list only repeat the end of the pile."""
    ranks, told = [each.rank for each in entries], [rank_of(card) for card in group]
    return next((size for size in range(len(told) - 1, 1, -1) if ranks[-size:] == told[:size]), 0)


def _lies_beneath(card: Mention, top: Mention) -> bool:
    """ "A 6 on his 7", "a 6 after 4, 5"."""
    lead_in = card.before(5, across=True).until(CARD, COUNT)
    under = card.prev.isa("on", "to") or lead_in.has("after") or (card.prev.isa("possessive") and card.prev.prev.isa("on", "to", "copy"))
    return under and top.clause.sentence is card.clause.sentence
