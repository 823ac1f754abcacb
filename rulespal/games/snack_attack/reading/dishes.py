"""Reads the dishes to be scored: whose they are, their Snacks, and the cards played on them."""

from rulespal.games.snack_attack.reading.alike import add_counted_dishes
from rulespal.games.snack_attack.reading.cards import (
    CLAIMING,
    DISH,
    FLAVOR,
    card_of,
    is_commentary,
    is_off_the_table,
    player_of,
    shown_cards,
)
from rulespal.games.snack_attack.reading.counts import (
    counts_all_the_cards,
    counts_claims,
    follows_a_change,
    has_only_a_flavor,
    heads_a_list_of_dishes,
    is_a_reckoning,
    is_a_subject,
    is_added,
    is_an_exclamation,
    is_another_one,
    is_bare_number,
    is_beside_the_dishes,
    is_in_a_sequence,
    is_one_snack,
    is_somebodys_count,
    numbers_a_place,
    says_empty,
)
from rulespal.games.snack_attack.reading.drafts import Draft, Drafts
from rulespal.games.snack_attack.reading.holders import (
    claims_it,
    holder_of,
    is_a_log,
    is_another,
    is_new,
    names_the_owner,
    stands_for_a_dish,
)
from rulespal.games.snack_attack.reading.labels import label_of, labelled_dishes
from rulespal.games.snack_attack.reading.misfits import misfits
from rulespal.games.snack_attack.situations import Card, Dish
from rulespal.referee.reading.story import NOTHING, Clause, Mention, Span, Story
from rulespal.referee.situation import ME


def read_dishes(story: Story) -> tuple[Dish, ...]:
    follower = _Follower(story)
    for clause in story.clauses:
        if is_off_the_table(clause) or is_commentary(clause) or _only_asks(clause):
            Span(clause.all("piece") + clause.counting("card")).use()
        else:
            follower.follow(clause)
    drafts = follower.drafts
    _add_doubted_flavor(story, drafts.current)
    story.unexplained += misfits(story, [each for each in drafts.all if each.described])
    add_counted_dishes(story, drafts.all)
    if _may_be_one_dish(story, drafts.all):  # its cards stay unaccounted for, and so asked about
        return tuple(draft.dish(story) for draft in drafts.all)
    Span(story.all("piece")).use()
    sizes = {draft.size for draft in drafts.all}
    Span(
        n for n in story.all("number") if any(counts_all_the_cards(n, size) for size in sizes)
    ).use()
    Span(story.counting("dish", "player", "turn", "piece", "any-flavor")).use()
    return tuple(draft.dish(story) for draft in drafts.all if draft.described)


def _only_asks(clause: Clause) -> bool:
    """Only wonders about a card: "would Bitter matter?"."""
    if not clause.sentence.question or not clause.has("do"):
        return False
    return not clause.has("number", "if", "variation", "with")


def _add_doubted_flavor(story: Story, draft: Draft | None) -> None:
    """Put an unknown Flavor on the dish for "no idea what its Flavor was"."""
    doubted = story.doubts.first(*FLAVOR)
    if draft and doubted and not story.has("flavor"):
        doubted.kinds = doubted.kinds | {"any-flavor"}
        draft.add(doubted)


def _may_be_one_dish(story: Story, drafts: list[Draft]) -> bool:
    """One player has several counts of Snacks, but nothing says that there are several dishes."""
    if len(drafts) < 2 or len({draft.owner or ME for draft in drafts}) > 1:
        return False
    if len(story.all(*DISH, "other", "nth", "last")) > 1:
        return False
    if any(each.word.endswith("s") for each in story.all("dish")):
        return False
    return len({each.clause.sentence.line for each in story.counting("snack")}) < 2


class _Follower:
    """Follows a story from dish to dish, putting each thing said on the right one."""

    def __init__(self, story: Story) -> None:
        self.drafts = Drafts()
        self._shown = set(shown_cards(story))
        self._any_claimed = story.affirms("claim")
        self._claiming = False  # whether the clause in hand claims the current dish
        self._recalling = NOTHING  # the "Snack" of "the 4 Snack bowl"
        self._snackless = not story.has("snack")
        self._logged = is_a_log(story)

    def follow(self, clause: Clause) -> None:
        for holder in self._holders(clause):
            self._follow_for(holder, clause)

    def _holders(self, clause: Clause) -> tuple[str | None, ...]:
        """Whose dishes a clause describes: several for "Bo and Ann each have 4"."""
        if len(clause.subjects) > 1 and _is_said_of_each(clause):
            return clause.subjects
        return (None if self._logged else holder_of(clause),)

    def _follow_for(self, holder: str | None, clause: Clause) -> None:
        self._claiming = claims_it(clause)
        if labelled := labelled_dishes(clause):
            self._turn_to_labelled(labelled[0], holder)
        elif holder and names_the_owner(clause):
            self.drafts.give_to(holder)
        self.drafts.turn_to(holder)
        base = clause.first("on").next
        if base.isa("flavor") and _is_recalled(base) and (covered := self.drafts.with_card(base)):
            self.drafts.return_to(covered)
        for mention in clause:
            self._note(mention)

    def _turn_to_labelled(self, dish: Mention, holder: str | None) -> None:
        """A dish that is given its Snacks may be the next of the last holder's."""
        clause, label = dish.clause, label_of(dish)
        self._claiming = clause.affirms(*CLAIMING)
        if not holder and not clause.named and not self.drafts.has_label(label):
            holder = self.drafts.holder
        own = dish.owner or (holder if clause.has("number", "empty") else None)
        self.drafts.turn_to_label(label, own)
        if holder and dish.before(2).has("get", "have", "win"):
            self.drafts.give_to(holder)

    def _note(self, mention: Mention) -> None:
        if recalled := self._recalled_by(mention):
            mention.used = True
            self._recalling = mention.next
            self.drafts.return_to(recalled)
            self.drafts.fresh = False
        elif mention.isa("number") and self._adds_nothing(mention):
            mention.used = not follows_a_change(mention)
        elif is_one_snack(mention):
            mention.used = True
            self.drafts.turn_to(mention.next.next.value)
            self.drafts.count(1)
        elif _names_one_dish(mention):
            self._note_dish(mention)
        elif is_somebodys_count(mention):
            self._note_somebodys_count(mention)
        elif _stands_for_another_dish(mention):
            self.drafts.fresh = True
        elif is_bare_number(mention):
            self._note_bare_number(mention)
        elif mention.isa("snack") and not mention.isa("number"):
            self._note_snacks(mention)
        elif says_empty(mention) or (self._snackless and has_only_a_flavor(mention)):
            self._note_empty(mention)
        elif mention.isa("unclaimed") or (self.drafts.current and _denies_a_claim(mention)):
            self._note_unclaimed(mention)
        elif mention in self._shown or self._is_the_claim(mention):
            self._note_card(mention)

    def _recalled_by(self, number: Mention) -> Draft | None:
        """The dish that is known by its count: "the 4 Snack bowl"."""
        if not number.isa("number") or number.used:
            return None
        if number.owner and number.after(2).has(*DISH) and number.prev.isa("possessive"):
            return self.drafts.with_snacks(number.number, number.owner)
        return self.drafts.with_snacks(number.number) if number.article == "the" else None

    def _adds_nothing(self, number: Mention) -> bool:
        """Only sums up or stresses a dish whose Snacks have been told."""
        draft = self.drafts.current
        if draft is None or not draft.counted or self.drafts.fresh:
            return False
        if is_an_exclamation(number):
            return number.text.isupper() and number.number == draft.snacks
        return is_a_reckoning(number)

    def _is_the_claim(self, verb: Mention) -> bool:
        return self._claiming and verb.isa(*CLAIMING) and not verb.negated

    def _note_dish(self, dish: Mention) -> None:
        if label := label_of(dish):
            if not self.drafts.current or self.drafts.current.label != label:
                self.drafts.turn_to_label(label, dish.owner or self.drafts.holder)
            return
        if dish.prev.isa("unclaimed") and dish.article in ("a", "the"):
            return  # its adjective has begun it
        subjects = dish.clause.subjects
        if subjects and is_another(dish) and dish.before(4).has(*CLAIMING):
            self.drafts.turn_to(subjects[0])
        self.drafts.turn_to(dish.owner)
        if is_new(dish) and not self._claiming:
            self.drafts.fresh = True

    def _note_somebodys_count(self, number: Mention) -> None:
        self.drafts.turn_to(number.owner)
        if not number.unit:
            number.used = True
            self.drafts.count(number.number)

    def _note_bare_number(self, number: Mention) -> None:
        if is_a_subject(number) or counts_claims(number) or is_beside_the_dishes(number):
            return
        number.used = True
        if numbers_a_place(number):
            return
        if number.next.isa("colon", "comma", "same") and heads_a_list_of_dishes(number):
            return  # "Bo has three: one with..."
        if number.number == 1 and (number.next.isa("empty", "plain") or is_another_one(number)):
            self.drafts.fresh = True
        elif self.drafts.current and is_added(number):
            number.kinds = number.kinds | {"snack"}
            number.value, number.count = Card.SNACK, number.number
            self.drafts.dish().add(number)
        else:
            self.drafts.count(number.number)

    def _note_snacks(self, snacks: Mention) -> None:
        if snacks.negated:
            if not snacks.prev.isa("more", "other"):
                self.drafts.dish().snacks = 0
        elif snacks is self._recalling:
            return
        elif snacks.count is None:
            draft = self.drafts.dish()
            if snacks in self._shown and not snacks.word.endswith(("s", "x")):  # just the one
                draft.add(snacks)
        elif is_added(snacks):
            self.drafts.dish().add(snacks)
        elif not self._repeats_the_count(snacks):
            self._note_count(snacks)

    def _repeats_the_count(self, snacks: Mention) -> bool:
        """The Snacks already told of: "beneath the 4 Snacks"."""
        draft = self.drafts.current
        return draft is not None and snacks.article == "the" and draft.snacks == snacks.count

    def _note_count(self, snacks: Mention) -> None:
        draft = self.drafts.current
        under_way = draft is not None and draft.counted and bool(draft.cards)
        refills = draft is not None and draft.was_cleared and snacks.clause.has("it", "then")
        if under_way and not self.drafts.fresh and (refills or is_in_a_sequence(snacks)):
            self.drafts.dish().add(snacks)
        else:
            self.drafts.count(snacks.count)

    def _note_empty(self, word: Mention) -> None:
        if word.article == "a":
            self.drafts.fresh = True
        if word.clause.has("snack"):
            self.drafts.dish().snacks = 0
        else:
            self.drafts.count(0)

    def _note_unclaimed(self, word: Mention) -> None:
        if self.drafts.current and self.drafts.current.was_reset:
            return  # only says what the Rex or Momnisaur did
        self.drafts.holder = None
        owned = self.drafts.current is not None and self.drafts.current.owner is not None
        set_apart = word.article == "a" or (
            owned and word.article == "the" and word.next.isa(*DISH)
        )
        begins_a_dish = set_apart and not word.before(3).has(*CLAIMING)
        self.drafts.fresh |= begins_a_dish
        self.drafts.dish().unclaimed = word.negated or not self._any_claimed

    def _note_card(self, mention: Mention) -> None:
        if _is_recalled(mention) and (covered := self.drafts.with_card(mention)):
            self.drafts.return_to(covered)
        if mention.isa("take") and mention.prev.isa("move") and not mention.isa("move"):
            return  # only says what Rex or Momnisaur did
        if mention.isa("take"):
            mention.kinds = mention.kinds | {"claim"}
        card = card_of(mention)
        if card is Card.NOM:
            self._note_claim(mention)
            return
        draft = self.drafts.dish()
        draft.add(mention)
        if card is Card.MOMNISAUR:
            draft.owner = self.drafts.holder = None

    def _note_claim(self, claim: Mention) -> None:
        if claim.after(4).first("dish").article == "a":  # the dish is yet to be described
            self.drafts.turn_to(claim.player)
            return
        if claim.prev.isa("last") and not claim.clause.named and not self.drafts.current:
            return  # only says that the Round is over
        if self._claiming and not self.drafts.fresh and self.drafts.current:
            self.drafts.return_to(self.drafts.current)
        draft = self.drafts.dish()
        draft.owner = self.drafts.holder = player_of(claim) or draft.owner or ME
        draft.unclaimed = False
        if not draft.cards or card_of(draft.cards[-1]) is not Card.NOM:
            draft.add(claim)


def _is_recalled(card: Mention) -> bool:
    """A card that finds its dish: "on the Sour", with no other word for which dish."""
    clause = card.clause
    described = clause.has("number") and holder_of(clause) is not None
    return card.article in ("the", "this") and not labelled_dishes(clause) and not described


def _names_one_dish(noun: Mention) -> bool:
    """One dish, as against "3 bowls", or "an empty bowl", whose adjective has begun it."""
    return noun.isa(*DISH) and noun.count is None and not noun.prev.isa("empty")


def _stands_for_another_dish(word: Mention) -> bool:
    """An "other" without its noun: "the other holds 4"."""
    return word.isa("other") and word.next.isa("with", "have", "be")


def _denies_a_claim(verb: Mention) -> bool:
    """Says that the dish went to nobody: "Bo never bagged it"."""
    return verb.isa("claim") and verb.negated and _has_a_dish_for_object(verb)


def _has_a_dish_for_object(verb: Mention) -> bool:
    return verb.clause.has("it", *DISH) or verb.clause.opener.prev.word in ("that", "which")


def _is_said_of_each(clause: Clause) -> bool:
    """True of every subject, as against "both bowls are bagged, mine holds 4"."""
    return clause.has("each", "both") and not any(map(stands_for_a_dish, clause.all("possessive")))
