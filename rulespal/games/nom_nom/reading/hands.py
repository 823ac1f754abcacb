"""Reads everybody's hand at the end of a round, or else just whose was lowest."""

from rulespal.games.nom_nom.reading.cards import card_of, unnamed_after
from rulespal.games.nom_nom.situations import Hand
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Mention, Story
from rulespal.referee.situation import ME

ANOTHER_PLAYER = "another player"
_NAMELESS = (SOMEONE, "they")
_WIDEST_GAP = 3  # words between two cards of one hand
_LONGEST_TURN = 25  # words after a hand in which a move may still change it


def read_hands(story: Story, caller: str | None, went_out: str | None) -> dict[str, Hand]:
    """The hands whose value or cards are given, by player."""
    held: dict[str, list[Mention]] = {}
    for clause in story.clauses:
        numbers = [each for each in clause.all("number") if _may_be_held(each)]
        for place, number in enumerate(numbers):
            number.used = True
            if _may_follow_a_name(number):
                story.unexplained.append(number)
            if _changes_hands(number) or _is_laid_out(number) or number.player == went_out:
                continue
            for player in _holders(numbers, place, caller, story):
                if not _hold(number, player, held.setdefault(player, [])):
                    story.unexplained.append(number)
    hands = {player: _hand(player, numbers) for player, numbers in held.items()}
    if not went_out:
        for player, numbers in held.items():
            story.unexplained += _doubts_about(player, numbers, story)
    for cue in filter(_says_hands_are_equal, story.all("tie", "same")):
        _share_a_value(cue, hands)
    return hands


def _may_be_held(number: Mention) -> bool:
    if number.used or number.negated:
        return False
    return not number.unit or number.counts("point", "hand")


def _may_follow_a_name(number: Mention) -> bool:
    """A stranger's word stands where a list has its names: "Bo 6, zuzu 9"."""
    word = number.prev.prev if number.prev.isa("have") else number.prev
    if number.clause.named or word is not number.clause.opener or not word.prev.isa("comma"):
        return False
    strange = (word.isa("unknown", "get") or word.text.istitle()) and not word.isa("have", "and")
    return strange and word.prev.prev.isa("number") and not number.article


def _changes_hands(number: Mention) -> bool:
    """As in "drew a 6", but not "got down to 6"."""
    if number.prev.isa("from") and number.after(2).has("to"):  # "from 20 to 6"
        return True
    verb = number.before(8).first("verb")
    if (verb.isa("get") and verb.prev.isa("hand", "card")) or _is_the_better_hand(number):
        return False
    moved = verb.isa("discard", "lay", "play", "draw", "give", "take", "steal", "lose", "get")
    return moved and not verb.isa("have") and not number.prev.isa("to")


def _is_the_better_hand(number: Mention) -> bool:
    """As in "beaten by a 6" and "lost to a 6"."""
    return (
        number.prev.isa("by", "to")
        and number.prev.prev.isa("beat", "lose")
        and bool(number.article)
    )


def _is_a_strangers(number: Mention) -> bool:
    """As in "the tall one has 6"."""
    holder = number.clause.first("have").prev
    return not number.clause.named and holder.isa("unknown", "player") and holder.article == "the"


def _is_laid_out(number: Mention) -> bool:
    """As in "6, 7, 8 on the table", but not "shows 6 on the table"."""
    listed = number.isa("plural") or number.prev.isa("number") or number.after(2).has("number")
    return listed and number.after(7).until("and", "but", "hand", "person").has("table")


def _doubts_about(player: str, held: list[Mention], story: Story) -> list[Mention]:
    """The numbers that show a hand to be other than it is told."""
    moved = [
        number
        for number in held[-1].after(_LONGEST_TURN, across=True).all("number")
        if number.player == player and _is_moved_afterwards(number)
    ]
    counts = [each for each in held[0].before(4, across=True).counting("card") if len(held) > 1]
    too_many = [
        each for each in counts if (each.number or 0) > len(held) + len(unnamed_after(held))
    ]
    return [*filter(_is_inexact, held), *moved, *too_many]


def _is_moved_afterwards(number: Mention) -> bool:
    """As in "and then drew a 6", but not "after drawing a 6"."""
    verb = number.before(4).first("verb")
    moved = verb.isa("discard", "lay", "draw", "take", "steal") and not verb.negated
    return moved and not number.unit and not verb.before(3).has("after", "because")


def _is_inexact(number: Mention) -> bool:
    """As in "at least 6", "2 more than Bo" and "6 or 7"."""
    if number.prev.isa("than", "under") or number.prev.word in ("least", "most", "over"):
        return True
    compared = number.next.isa("more", "lowest", "highest") and number.next.next.isa("than")
    return compared or _is_one_of_a_pair(number)


def _is_one_of_a_pair(number: Mention) -> bool:
    """As in "6 or 7" and "won 4 to 6", but not "from 9 to 6"."""
    first = number.prev.prev
    return number.prev.isa("or", "to") and first.isa("number") and not first.prev.isa("from")


def _holders(
    numbers: list[Mention], place: int, caller: str | None, story: Story
) -> tuple[str, ...]:
    """Whose hand is told by the number at this place among those of its clause."""
    number = numbers[place]
    clause = number.clause
    if number.owner:
        return (number.owner,)
    if _is_the_better_hand(number) or _is_a_strangers(number):
        return (ANOTHER_PLAYER,)
    if _is_of_the_others(number):
        return (f"{ANOTHER_PLAYER} ({place + 1})" if len(numbers) > 1 else ANOTHER_PLAYER,)
    if len(clause.subjects) == len(numbers) > 1:  # "Ann and Bo have 6 and 9"
        return (clause.subjects[place],)
    lead = number.before(8, across=True).until("number")
    tie = lead.first("tie", "beat") or number.after(4).first("tie")
    if tie.isa("tie") and (partner := tie.after(3).first("person")):
        return tuple(dict.fromkeys((*tie.players, partner.value)))
    if tie.isa("tie") and number.next.word == "between":
        return number.next.next.players
    if clause.named:
        return number.players
    if caller and lead.has("call"):
        return (caller,)
    if clause.has("lowest", "then") and clause.has("be", "have"):  # "next lowest is 9"
        return (ANOTHER_PLAYER,)
    return number.players


def _is_of_the_others(number: Mention) -> bool:
    """As in "the rest have 9 and 11"."""
    clause = number.clause
    if clause.has("others"):
        return True
    if clause.named or not clause.sentence.has("others"):
        return False
    return clause.sentence.first("others").index < number.index


def _hold(number: Mention, player: str, held: list[Mention]) -> bool:
    """Add a card to a hand, or start it afresh. False if that clashes with what it held."""
    agrees = True
    if held and not _continues(held[-1], number):
        adds_up = sum(each.number or 0 for each in held) == number.number
        agrees = adds_up or _is_an_update(number, player) or _is_after_a_move(number, held[-1])
        held.clear()
    held.append(number)
    return agrees


def _is_after_a_move(number: Mention, earlier: Mention) -> bool:
    """As in "had 20, laid a run, and shows 6"."""
    gap = number.before(min(number.index - earlier.index, _LONGEST_TURN), across=True)
    return gap.affirms("lay", "discard") and number.clause.has("have", "so")


def _continues(earlier: Mention, number: Mention) -> bool:
    """Whether two numbers are cards of one hand."""
    width = number.index - earlier.index - 1
    if width > _WIDEST_GAP or earlier.clause.sentence is not number.clause.sentence:
        return False
    gap = number.before(width, across=True)
    return not gap.has("verb", "be", "so", "total", "break") and all(w.word != "=" for w in gap)


def _is_an_update(number: Mention, player: str) -> bool:
    """As in "and now has 6"."""
    clause = number.clause
    if not clause.has("finally", "now", "then", "left", "finish", "last"):
        return False
    return all(person.value == player for person in clause.all("person"))


def _hand(player: str, numbers: list[Mention]) -> Hand:
    unnamed = unnamed_after(numbers)
    if len(numbers) == 1 and not numbers[0].suit and not unnamed:
        return Hand(player, numbers[0].number)
    return Hand(player, cards=(*map(card_of, numbers), *unnamed))


def _says_hands_are_equal(cue: Mention) -> bool:
    """As in "Bo has the same" and "Bo tied with me"."""
    clause = cue.clause
    if cue.negated or clause.has("number") or not clause.named:
        return False
    return clause.has("have") or cue.word not in ("too", "also", "as well", "either")


def _share_a_value(cue: Mention, hands: dict[str, Hand]) -> None:
    if not hands:
        return
    players = [*cue.players, *_people_after(cue)]
    known = next((hands[each] for each in players if each in hands), next(iter(hands.values())))
    for player in players:
        hands.setdefault(player, Hand(player, known.value, known.cards))


def _people_after(cue: Mention) -> list[str]:
    rest = cue.after(2, across=True) if cue.next.isa("as") else cue.after(4)
    return [person.value for person in rest.all("person")]


def players_in_the_round(story: Story) -> list[str]:
    """Those who are said to take part, whether or not their hands are given."""
    claims = set(story.claims)
    people = story.everything.all("person")
    return [each.value for each in people if each.clause not in claims and _takes_part(each)]


def _takes_part(person: Mention) -> bool:
    """As in "Bo is playing too" and "no idea what Bo has"."""
    clause = person.clause
    if person.value in _NAMELESS or person.isa("you") or person.prev.isa("with"):
        return False
    if clause.sentence.question and person.isa("name") and clause.has("each", "both"):
        return True
    if clause.sentence.question or (person.value == ME and clause.has("doubt")):
        return False
    has_cards = (
        clause.named and clause.sentence.has("card", "hand") and not person.isa("possessive")
    )
    return has_cards or clause.has("play", "not", "few", "call", "and", "doubt", "include")


def read_lowest(story: Story, caller: str | None) -> tuple[str, ...]:
    """Who had the lowest hand, where the story says so without giving the values."""
    cues = [each for each in story.all("tie", "lowest", "beat") if _is_stated(each)]
    cue = min(cues, key=lambda each: each.isa("beat"), default=None)
    if cue is None or story.doubts.has("others", "hand", "who"):
        return ()
    if cue.isa("tie"):
        return _tied(cue, caller, story)
    if cue.isa("beat") and (cue.negated or cue.before(2).has("be", "get")):  # "was beaten by Bo"
        return (next(iter(_people_after(cue)), ANOTHER_PLAYER),)
    if cue.negated:
        return (ANOTHER_PLAYER,)
    clear = cue.clause.named or not caller or cue.clause.subjects == (caller,)
    return cue.players if clear else ()


def _is_stated(cue: Mention) -> bool:
    """Told or supposed, and not asked: "if Bo is lowest, who scores?"."""
    return not cue.clause.sentence.question or cue.clause.has("if", "and", "but")


def _tied(cue: Mention, caller: str | None, story: Story) -> tuple[str, ...]:
    if cue.clause.has("we") and len(story.people) == 2:
        return story.people
    players = tuple(dict.fromkeys([*cue.players, *_people_after(cue)]))
    if len(players) > 1:
        return players
    return (*players, caller if caller and caller not in players else ANOTHER_PLAYER)
