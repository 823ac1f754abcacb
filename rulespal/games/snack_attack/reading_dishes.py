"""Reads what is on the dishes: whose they are, their Snacks, and the cards played on them."""

from dataclasses import dataclass, field

from rulespal.games.snack_attack.situations import Card, CardPlay, Dish, Options, Play, TopFlavor
from rulespal.referee.reading.order import in_order
from rulespal.referee.reading.people import SOMEONE
from rulespal.referee.reading.story import Ask, Clause, Mention, Span, Story
from rulespal.referee.situation import ME, Situation

_RESETS = (Card.REX, Card.MOMNISAUR)


def _card(mention: Mention) -> Card:
    if mention.isa("any-flavor"):
        return Card.SOME_FLAVOR
    return Card.NOM if mention.isa("claim") else Card(mention.value)


def _is_some_flavor(mention: Mention) -> bool:
    """Whether "flavor" stands for a card that isn't named."""
    if not mention.isa("any-flavor") or mention.negated or mention.after(3).has("nothing", "not"):
        return False
    named = mention.clause.has("flavor", "plain", "revised") or (
        mention.article != "a" and mention.clause.sentence.has("flavor")
    )
    named |= mention.before(5).has("flavor")
    named |= (
        mention.after(3, across=True).until("play", "can", "want").has("flavor")
        or mention.word.endswith("s")
        and mention.count is None
    )
    return not named and (
        mention.article == "a"
        or mention.count is not None
        or mention.clause.has("have", "play", "with", "be")
    )


def shown_cards(story: Story) -> list[Mention]:
    """The cards that the story speaks of, without an emoji or a second word for the same one."""
    cards = []
    for mention in story.all("piece", "any-flavor"):
        echo = (
            not mention.word[0].isalpha()
            and mention.value == mention.prev.value
            and mention.isa("flavor")
        )
        if not mention.negated and not echo and (mention.isa("piece") or _is_some_flavor(mention)):
            cards.append(mention)
    return cards


def _same_card(earlier: Mention, later: Mention) -> bool:
    if (
        _card(earlier) is not _card(later)
        or later.isa("snack")
        or later.prev.isa("other", "more", "nth")
    ):
        return False
    placed = (
        later.after(3)
        .until("piece")
        .has("top", "under", "bottom", "before", "after", "nth", "last")
    )
    placed &= not later.before(3).has("play", "then") and later.article != "a"
    return (
        later.article in ("the", "this")
        or placed
        or earlier.clause.sentence.turn != later.clause.sentence.turn
        and not later.clause.has("play", "get", "then")
    )


def _plays(cards: list[Mention]) -> tuple[tuple[Play, ...], bool]:
    flavors = [each for each in cards if each.isa("flavor", "any-flavor")]
    items, ordered = in_order(flavors, _same_card)
    others = [each for each in cards if each not in flavors]
    slots = sorted(item.first.index for item in items)
    placed = [(slot, item.first) for slot, item in zip(slots, items, strict=True)]
    plays: list[Play] = []
    for _, mention in sorted(
        [*placed, *((each.index, each) for each in others)], key=lambda pair: pair[0]
    ):
        card = _card(mention)
        if card is Card.NOM:
            player = mention.owner or (mention.player if mention.clause.subjects else None)
            plays.append(Play(card, player=player))
        elif not (card in _RESETS and plays and plays[-1].card is card):
            plays.append(Play(card, mention.count or 1))
    return tuple(plays), ordered or len({_card(item.first) for item in items}) < 2


@dataclass
class _Draft:
    """A dish as the story has told it so far."""

    owner: str | None = None
    first_owner: str | None = None
    snacks: int | None = None
    unclaimed: bool = False
    cards: list[Mention] = field(default_factory=list)

    @property
    def counted(self) -> bool:
        return self.snacks is not None or any(each.isa("snack") for each in self.cards)

    def dish(self) -> Dish:
        plays, ordered = _plays(self.cards)
        kinds = [play.card for play in plays]
        if Card.MOMNISAUR in kinds:
            claimed_first = Card.NOM not in kinds[: kinds.index(Card.MOMNISAUR)]
            owner = self.first_owner if claimed_first else None
            return Dish(owner, claimed_first or None, self.snacks, plays, ordered)
        if Card.NOM in kinds:
            plays = tuple(
                Play(each.card, player=self.owner) if each.card is Card.NOM else each
                for each in plays
            )
        elif self.owner and {Card.SNACK, Card.REX} & set(kinds):
            plays = (*plays, Play(Card.NOM, player=self.owner))
        elif self.unclaimed:
            return Dish(None, False, self.snacks, plays, ordered)
        else:
            return Dish(self.owner, None, self.snacks, plays, ordered)
        return Dish(None, None, self.snacks, plays, ordered)


class _Dishes:
    """Follows a story from dish to dish."""

    def __init__(self) -> None:
        self.drafts: list[_Draft] = []
        self.current: _Draft | None = None
        self.holder: str | None = None  # whose dish the story has turned to
        self.fresh = False  # whether it has turned to one not yet described

    def turn_to(self, holder: str | None, *, fresh: bool = False) -> None:
        self.holder = holder or self.holder
        self.fresh |= fresh

    def dish(self, *, counting: bool = False) -> _Draft:
        draft, holder = self.current, self.holder
        if draft and holder and draft.owner not in (None, holder):
            draft = next((each for each in reversed(self.drafts) if each.owner == holder), None)
        if draft is None or self.fresh or (counting and draft.counted):
            self.drafts.append(draft := _Draft())
        if (
            holder
            and draft.owner is None
            and not any(_card(each) in _RESETS for each in draft.cards)
        ):
            draft.owner = draft.first_owner = holder
        self.current, self.fresh = draft, False
        return draft


def read_dishes(story: Story) -> tuple[Dish, ...]:
    dishes = _Dishes()
    shown = set(shown_cards(story))
    for clause in story.clauses:
        if clause.has("hand") or _is_commentary(clause) or _only_asks(clause, story):
            Span(clause.all("piece")).use()
            continue
        holder = _holder(clause)
        dishes.turn_to(holder)
        for mention in clause:
            _follow(mention, dishes, shown, story)
    if dishes.current and story.doubts.has("flavor", "any-flavor") and not story.has("flavor"):
        unknown = story.doubts.first("flavor", "any-flavor")
        unknown.kinds |= {"any-flavor"}
        dishes.current.cards.append(unknown)
    for noun in story.all("dish"):
        if noun.count and not noun.clause.has("all", "unclaimed") and noun.clause.subjects:
            _fill_in(noun, dishes.drafts)
    owners = [draft.owner or ME for draft in dishes.drafts]
    several = (
        len(story.all("dish", "one", "other", "nth", "last")) > 1
        or any(each.word.endswith("s") for each in story.all("dish"))
        or len({each.clause.sentence.line for each in story.counting("snack")}) > 1
    )
    if len(set(owners)) < len(owners) and not several and len(set(owners)) < 2:
        return tuple(
            draft.dish() for draft in dishes.drafts
        )  # left unaccounted for, and so asked about
    Span(
        [*story.all("piece"), *story.counting("dish", "player", "turn", "piece", "any-flavor")]
    ).use()
    return tuple(
        draft.dish() for draft in dishes.drafts if draft.counted or draft.cards or draft.owner
    )


def _is_commentary(clause: Clause) -> bool:
    """Whether the clause only says what a card does: "Spicy protects it"."""
    return clause.has("protect") and not clause.first("protect").prev.isa("person")


def _only_asks(clause: Clause, story: Story) -> bool:
    """Whether the clause only wonders about a card: "does the Sweet add anything?"."""
    return (
        clause.sentence.question
        and clause.has("do")
        and not clause.has("number", "if", "variation", "with")
    )


def _holder(clause: Clause) -> str | None:
    for noun in clause.all("dish", "one"):
        if owner := noun.owner or noun.before(4).first("number").owner:
            return owner
    for person in clause.all("possessive"):
        if (
            person.word in ("mine", "hers", "theirs")
            or not person.next
            or person.next.isa("verb", "be", "comma", "stop")
        ):
            return person.value
    if (
        len(clause) == 2
        and clause.has("colon")
        and clause.mentions[-1].next.isa("person", "and", "but", "so", "correction")
    ):
        return None  # only the speaker of a line
    acts = any(
        not each.isa("have", "claim", "take", "get", "score", "win", "finish")
        for each in clause.all("verb")
    )
    acts |= any(each.next.isa("it") for each in clause.all("piece"))
    if clause.named and not acts and not _claims_it(clause) and clause.subjects != (SOMEONE,):
        return clause.subjects[0]
    return None


def _claims_it(clause: Clause) -> bool:
    """Whether the clause claims the dish already under discussion."""
    verb = clause.first("claim", "take")
    rest = verb.after(3)
    again = rest.first("dish", "one")
    return (
        bool(verb)
        and not verb.next.isa("from")
        and (rest.has("it") and not again or again.article == "this" or again.prev.isa("same"))
    )


def _follow(mention: Mention, dishes: _Dishes, shown: set[Mention], story: Story) -> None:
    clause = mention.clause
    told = next(
        (
            each
            for each in dishes.drafts
            if each.snacks is not None and each.snacks == mention.number
        ),
        None,
    )
    if told and mention.isa("number") and mention.article == "the" and not mention.used:
        mention.used = True  # "the 5 one", "the 5 Snack dish"
        dishes.current, dishes.holder, dishes.fresh = told, told.owner, False
    elif mention.isa("dish", "one") and mention.count is None and not mention.prev.isa("empty"):
        another = mention.prev.isa("other", "last", "nth", "more") or mention.next.isa("nth")
        listed = (
            mention.isa("one")
            and not mention.article
            and not mention.owner
            and mention.clause.has("number", "empty", "piece", "plain")
        )
        new = mention.article == "a" and not mention.prev.isa("piece")
        if another and mention.before(4).has("claim", "take") and clause.subjects:
            dishes.turn_to(clause.subjects[0])
        dishes.turn_to(mention.owner, fresh=(another or listed or new) and not _claims_it(clause))
    elif (
        mention.isa("number")
        and mention.owner
        and mention.next.isa("for", "snack") | mention.next.next.isa("for")
    ):
        dishes.turn_to(mention.owner)
        if not mention.unit:
            mention.used, dishes.dish(counting=True).snacks = True, mention.number
    elif mention.isa("other") and mention.next.isa("with", "have", "be"):
        dishes.turn_to(None, fresh=True)
    elif mention.isa("number") and not mention.used and not mention.unit:
        mention.used = not mention.next.isa("verb", "be", "unknown") or (
            bool(mention.owner) and mention.next.isa("have")
        )
        if not mention.used:
            return
        if mention.number == 1 and mention.next.isa("empty", "plain"):
            dishes.turn_to(None, fresh=True)
        elif _is_added(mention) and dishes.current:
            mention.kinds, mention.value, mention.count = (
                mention.kinds | {"snack"},
                Card.SNACK,
                mention.number,
            )
            dishes.dish().cards.append(mention)
        else:
            dishes.dish(counting=True).snacks = mention.number
    elif mention.isa("snack") and not mention.isa("number"):
        _snacks(mention, dishes, shown)
    elif mention.isa("empty") and not mention.negated and not clause.has("deck"):
        dishes.turn_to(None, fresh=mention.article == "a")
        dishes.dish(counting=not clause.has("snack")).snacks = 0
    elif mention.isa("unclaimed") or (
        mention.isa("claim")
        and mention.negated
        and clause.has("it", "dish", "one")
        and dishes.current
    ):
        if dishes.current is None or not any(
            _card(each) in _RESETS for each in dishes.current.cards
        ):
            dishes.holder = None
            dishes.dish().unclaimed = (
                not story.has("claim", "take") or mention.negated or not story.affirms("claim")
            )
    elif mention in shown or (
        mention.isa("claim", "take") and _claims_it(clause) and not mention.negated
    ):
        _played(mention, dishes)


def _played(mention: Mention, dishes: _Dishes) -> None:
    covered = mention.article in ("the", "this") and next(
        (each for each in dishes.drafts if any(card.value == mention.value for card in each.cards)),
        None,
    )
    if covered:
        dishes.current, dishes.holder = covered, covered.owner
    if mention.isa("take"):
        mention.kinds |= {"claim"}
    card = _card(mention)
    if card is Card.NOM and mention.after(4).first("dish").article == "a":
        dishes.turn_to(mention.player)
        return
    draft = dishes.dish()
    if card is Card.NOM:
        claimer = mention.owner or (mention.player if mention.clause.subjects else draft.owner)
        draft.owner = dishes.holder = claimer or ME
        draft.unclaimed = False
        if draft.cards and _card(draft.cards[-1]) is Card.NOM:
            return
    elif card is Card.MOMNISAUR:
        draft.owner = dishes.holder = None
    draft.cards.append(mention)


def _is_added(snacks: Mention) -> bool:
    lead = snacks.before(5).until("with", "have", "dish")
    if snacks.next.isa("dish"):
        return False
    return lead.has("play", "more", "then", "go") or snacks.after(2).has("more", "go", "play")


def _snacks(mention: Mention, dishes: _Dishes, shown: set[Mention]) -> None:
    single = mention.count is None and mention in shown and not mention.word.endswith(("s", "x"))
    if mention.negated:
        if not mention.prev.isa("more", "other"):
            dishes.dish().snacks = 0
    elif mention.count is None and not single:
        dishes.dish()
    elif single or _is_added(mention):
        dishes.dish().cards.append(mention)
    elif not (
        mention.article == "the" and dishes.current and dishes.current.snacks == mention.count
    ):
        draft = dishes.current
        if draft and draft.counted and draft.cards and not dishes.fresh and _is_a_sequence(mention):
            dishes.dish().cards.append(mention)
        else:
            dishes.dish(counting=True).snacks = mention.count


def _is_a_sequence(snacks: Mention) -> bool:
    sentence = snacks.clause.sentence
    return not snacks.clause.named and (
        sentence.has("upward")
        or any(each.value == Card.NOM for each in sentence.all("move"))
        or snacks.next.isa("times")
    )


def _fill_in(noun: Mention, drafts: list[_Draft]) -> None:
    """Make as many dishes as "two dishes" says, alike if they are said to be."""
    own = [each for each in drafts if each.owner == noun.player]
    missing = min(noun.count or 0, 9) - len(own)
    if own and noun.clause.sentence.has("each") and len(own) == 1:
        drafts += [own[0]] * missing
    elif own and not noun.clause.sentence.has("total", "between"):
        drafts += [_Draft(noun.player) for _ in range(missing)]


def read_leftover_flavor(story: Story) -> Situation | None:
    """ "Does the Sour stay?", after Rex or Momnisaur."""
    question = story.question
    reset = next((each for each in reversed(story.all("move")) if _card(each) in _RESETS), None)
    flavors = [each for each in story.everything.all("flavor", "any-flavor") if not each.negated]
    wonders = question.has("stay", "left", "empty") or (
        question.has("flavor", "any-flavor")
        and question.has("do", "be")
        and not question.has("play", "can", "protect")
    )
    if (
        (story.ask in (Ask.SCORE, Ask.WINNER) and not question.has("stay"))
        or not (reset and flavors and wonders)
        or question.has("can", "snack")
        or reset.proposed
        or reset.index > question.mentions[-1].index
    ):
        return None
    if not story.question.has("flavor", "any-flavor", "it", "this") or (
        reset.clause.sentence.question and not story.has("flavor")
    ):
        return None
    story.use()
    return TopFlavor(Dish(plays=(Play(_card(flavors[0])), Play(_card(reset)))))


def read_card_play(story: Story) -> Situation | None:
    cards = [
        each
        for each in shown_cards(story)
        if not _in_an_earlier_round(each, story) and not _is_commentary(each.clause)
    ]
    if (
        (story.question.has("stay") and not story.question.has("can"))
        or story.ask is Ask.NOTHING
        and not (story.has("query", "can", "want", "look") or story.claims)
    ):
        return None
    move = None if story.ask is Ask.NEXT else _the_move(cards, story)
    if move is None and not (
        story.has("dish")
        and story.has("play", "go")
        and (story.ask is Ask.NEXT or story.first("card").article == "a" or story.has("something"))
    ):
        return None
    story.use()
    history = [each for each in cards if _is_history(each, move)]
    if move and any(
        _card(each) in _RESETS for each in cards
    ):  # what became of the cards, or of the dish
        story.unexplained += [
            each
            for each in story.all("keep", "steal", "take")
            if not each.negated and each.after(4).has("snack", "card")
        ]
        story.unexplained += [each for each in story.all("hand") if each.before(6).has("snack")]
        story.unexplained += [
            each
            for each in story.all("person")
            if each.word.endswith("self")
            and each.prev.isa("of", "for", "to")
            and _card(move) is not Card.NOM
        ]
    snacks = next((each.count for each in history if each.isa("snack") and each.count), None)
    if sum(map(_is_played, cards)) > 2 and (
        story.question.has("all") or len({each.clause.sentence.line for each in cards}) > 2
    ):
        plays, ordered = _plays(history)
        return CardPlay(move and _card(move), Dish(None, False, None, plays, ordered))
    plays, ordered = _plays([each for each in history if _card(each) not in (Card.SNACK, Card.NOM)])
    claimed = Span(each for clause in story.claims for each in clause)
    hidden = (
        claimed.affirms("any-flavor")
        and not claimed.has("flavor")
        and claimed.has("top", "have", "protect")
    )
    if not plays and (hidden or story.doubts.has("flavor", "any-flavor", "top")):
        plays = (Play(Card.SOME_FLAVOR),)
    claimed, owner = _claim(story, move, history)
    if any(play.card in _RESETS for play in plays):
        plays += (Play(Card.NOM, player=owner),) * bool(claimed)
        claimed = owner = None
    dish = Dish(owner, claimed, snacks, plays, ordered)
    if story.ask is Ask.NEXT:
        return Options(dish)
    card = move and _card(move)
    used = card is Card.MOMNISAUR and _is_played_again(story)
    return CardPlay(card, dish, _round_is_over(story, move), used)


def _is_played_again(story: Story) -> bool:
    """Whether Momnisaur is said to have been played already in this Round."""
    this_round = any(each.article == "this" or each.prev.isa("same") for each in story.all("round"))
    before = any(
        each.clause.has("earlier", "past") and each.clause.has("play") and not each.proposed
        for each in story.all("move")
        if each.value == Card.MOMNISAUR
    )
    return this_round and (before and len(story.all("play")) > 1 or story.has("again"))


def _in_an_earlier_round(card: Mention, story: Story) -> bool:
    period = card.clause.first("round")
    earlier = (
        period.prev.isa("last")
        or period.prev.word == "previous"
        or period.next.isa("nth")
        or period.prev.isa("nth")
    )
    later = any(each.index > period.index for each in story.all("round", "now"))
    return (
        card.value == Card.MOMNISAUR
        and earlier
        and later
        and not card.proposed
        and sum(each.value == card.value for each in story.all("move")) > 1
    )


def _is_held(card: Mention) -> bool:
    """Whether a card is in somebody's hand, and not on the dish."""
    lead = card.before(5).until("on", "with", "dish", "it", "possessive")
    holds = (
        lead.has("have", "draw", "keep")
        and lead.has("person")
        or card.after(3).has("hand")
        or lead.has("draw", "keep")
    )
    return (
        holds
        and not card.after(3).has("top", "under")
        and not card.next.isa("on")
        and not lead.has("play", "one")
    )


def _is_played(card: Mention) -> bool:
    """Whether the story has somebody play this card, as against only seeing it on the dish."""
    if card.isa("verb"):
        return True
    lead = card.before(6).until("piece")
    if card.owner and lead.has("keep", "protect"):
        return False
    way = lead.first("play", "can", "want", "on", "with", "have", "dish", "to", "be", "do", "under")
    if way.isa("with") or (way.isa("on") and way.next.isa("it")):
        return way.before(4).has("play") and not way.prev.isa("dish", "one")
    if (
        way.isa("want", "do")
        and card.prev is not way
        and (card.owner or not card.prev.isa("person"))
    ):
        return False
    if way.isa("play", "can", "want", "do") or (
        not way and (lead.has("person") or card.prev.isa("correction"))
    ):
        return True
    following = card.next
    return (not way or way.isa("be")) and (
        following.isa("go", "play", "then", "allowed", "query", "it")
        or (following.isa("on") and not following.next.isa("it"))
    )


def _the_move(cards: list[Mention], story: Story) -> Mention | None:
    claims = [
        each
        for each in story.all("claim", "steal")
        if not each.negated
        and not each.isa("adjective")
        or each.clause.has("then", "just", "same")
        and not each.next.isa("dish")
    ]
    proposed = [each for each in cards if each.clause.has("can", "want", "if") or each.proposed]
    proposed = [each for each in proposed if _is_played(each)]
    if story.question and any(
        each.clause.sentence.turn > story.question.mentions[0].clause.sentence.turn
        and each.clause.named
        and each.player != ME
        for each in cards
    ):
        cards = [
            each
            for each in cards
            if each.clause.sentence.turn <= story.question.mentions[0].clause.sentence.turn
        ]
    proposed = proposed or [
        each
        for each in claims
        if each.proposed and each.before(3).has("can", "want") and each.isa("claim")
    ]
    asked = [each for each in cards if each in story.question.mentions and _is_played(each)]
    held = [each for each in cards if _is_held(each)]
    if proposed or (
        asked
        and not any(
            _is_played(each) and each.value == asked[-1].value
            for each in cards
            if each not in asked
        )
    ):
        return next(
            (each for each in reversed(proposed or asked) if each.isa("piece")),
            (proposed or asked)[-1],
        )
    starred = [each for each in cards if each.prev.word == "*"]
    if starred:
        return starred[-1]
    if held and any(each.has("can", "want", "play") for each in story.clauses):
        return held[-1]
    played = [each for each in cards if _is_played(each)]
    played = [
        each for each in played if each.clause.sentence.turn == played[0].clause.sentence.turn
    ]
    late = [
        each
        for each in claims
        if each.isa("claim")
        and each.after(2).has("it", "dish")
        and not each.before(2).has("earlier")
    ]
    late = [each for each in late if not each.prev.isa("possessive")]
    if late and (
        not cards
        or not played
        and not story.has("flavor")
        or not played
        and story.has("person")
        and not story.question.has("flavor")
        or played
        and (
            late[-1].index > played[-1].index
            and late[-1].clause.has("then")
            and late[-1].clause.sentence.turn == 0
        )
    ):
        return late[-1]
    if played:
        return played[-1]
    items, _ = in_order(
        [each for each in cards if each.isa("piece") and (each.count or 1) == 1], _same_card
    )
    return (
        items[-1].first
        if items
        and story.ask is Ask.LEGAL
        and len(items) > 1
        or items
        and story.has("dish", "claim")
        and items[-1].first.isa("move")
        else None
    )


def _is_history(card: Mention, move: Mention | None) -> bool:
    if card is move or _is_held(card):
        return False
    if move is None or _card(card) is not _card(move):
        return True
    if _card(move) is Card.NOM:
        return card.before(3).has("on")
    if _card(move) is Card.MOMNISAUR:
        return (
            card.index < move.index
            and _is_played(card)
            and not card.proposed
            and card.player != move.player
        )
    return card.isa("flavor") and (
        card.index < move.index
        and _is_played(card)
        and not card.proposed
        or card.before(2).has("on", "with")
    )


def _claim(
    story: Story, move: Mention | None, history: list[Mention]
) -> tuple[bool | None, str | None]:
    """Whether the dish is claimed when the move is made, and by whom."""
    reset = max((each.index for each in history if _card(each) in _RESETS), default=-1)
    state: tuple[bool | None, str | None] = (False if reset >= 0 else None, None)
    target = move.after(8).first("dish", "one", "other") if move else Mention()
    elsewhere = target.isa("other") or target.prev.isa("other", "nth")
    for cue in story:
        if cue is move or cue.index < reset or (elsewhere and move and cue.index < move.index):
            continue
        if cue.isa("unclaimed") and cue.before(4).has("claim"):
            continue
        if cue.isa("unclaimed") and not cue.before(4).first("dish").count:
            state = (cue.negated, None)
        elif (
            cue.isa("claim")
            or cue in history
            and _card(cue) is Card.NOM
            or (
                cue.isa("take")
                and (
                    cue.after(3).has("dish", "it")
                    and not cue.proposed
                    or cue.before(4).has("dish")
                    and cue.before(3).has("person")
                )
            )
        ):
            about_the_move = (
                move is not None
                and cue.isa("claim")
                and cue.proposed
                and not cue.prev.isa("person", "earlier", "be", "dish", "have")
                and not cue.isa("adjective")
            )
            described = (
                reset >= 0
                and cue.index - reset < 7
                and not cue.after(2).has("it")
                and not cue.clause.has("then", "again")
            )
            same_move = (
                move is not None
                and _card(move) is Card.NOM
                and cue.prev.isa("to", "and", "for")
                and cue.index > move.index
            )
            if not about_the_move and not described and not same_move:
                state = (
                    not cue.negated,
                    cue.player if cue.clause.named and not cue.negated else None,
                )
        elif cue.isa("nobody") and cue.next.isa("have") and cue.prev.isa("dish", "one"):
            state = (False, None)
        elif (
            cue.isa("dish", "one")
            and cue.owner
            and reset < 0
            and (state[0] is None or cue is target and state[0])
        ):
            state = (True, cue.owner)
        elif (
            cue.isa("possessive")
            and cue.word in ("mine", "hers", "theirs")
            and reset < 0
            and state[0] is None
        ):
            state = (True, cue.value)
    card = move and _card(move)
    plain_dish = (
        story.has("nothing")
        or target.article == "a"
        or elsewhere
        or story.affirms("empty")
        or story.denies("snack")
    )
    if story.doubts.has("claim", "unclaimed", "who"):
        return None, None
    if state[0] is None and card in (Card.NOM, Card.SNACK) and plain_dish:
        story.assume("Nobody has claimed the dish.")
        return False, None
    return state


def _round_is_over(story: Story, move: Mention | None) -> bool:
    for clause in story.clauses:
        if (
            (move and move.clause is clause)
            or clause.has("not", "if", "before", "can", "want")
            or (clause.has("unclaimed") and not clause.has("claim", "take"))
        ):
            continue
        last = any(each.before(3).has("last", "all", "both") for each in clause.all("dish", "one"))
        last |= clause.has("all") and clause.has("be")
        if last and (
            clause.has("claim", "take")
            or any(each.value == Card.NOM for each in clause.all("move"))
        ):
            return move is None or not (
                _card(move) is Card.NOM and move.index < clause.mentions[0].index
            )
        this_round = clause.first("round")
        if (
            this_round
            and not this_round.next.isa("nth")
            and not this_round.prev.isa("last", "nth")
            and (
                this_round.after(3).has("finish") or this_round.after(3).first("on").word == "over"
            )
        ):
            return True
    return False
