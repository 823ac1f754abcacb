"""Reads whether the dish that a card is played on is claimed, and whether every dish is."""

from typing import NamedTuple

from rulespal.games.snack_attack.reading.cards import CLAIMING, DISH, card_of, is_reset, names_nom
from rulespal.games.snack_attack.reading.holders import LONE_POSSESSIVES, stands_for_a_dish
from rulespal.games.snack_attack.reading.labels import about_other_dishes, label_of
from rulespal.games.snack_attack.scoring import DISHES
from rulespal.games.snack_attack.situations import Card
from rulespal.referee.reading.story import NOTHING, Clause, Mention, Story

_RESET_REACH = 7  # a claim this soon after Rex or Momnisaur describes the dish that it went on


class Claim(NamedTuple):
    claimed: bool | None = None
    owner: str | None = None


def claim_before(story: Story, move: Mention | None, history: list[Mention]) -> Claim:
    """Whether the dish is claimed when the move is made, and by whom."""
    if story.doubts.has("claim", "unclaimed", "who"):
        return Claim()
    dish = _Target(move, history)
    claim = dish.claim_in(story)
    if claim.claimed is None and _needs_an_unclaimed_dish(move) and dish.looks_unclaimed(story):
        story.assume("Nobody has claimed the dish.")
        return Claim(claimed=False)
    return claim


def _needs_an_unclaimed_dish(move: Mention | None) -> bool:
    return move is not None and card_of(move) in (Card.NOM, Card.SNACK)


class _Target:
    """The dish that a move is made on."""

    def __init__(self, move: Mention | None, history: list[Mention]) -> None:
        self._move = move
        self._noms = {each for each in history if card_of(each) is Card.NOM}
        self._reset = max((each.index for each in history if is_reset(each)), default=None)
        self._noun = move.after(8).first(*DISH, "other") if move else NOTHING
        place = self._noun.prev
        self._is_another = (
            self._noun.isa("other") or place.isa("other", "nth") or place.word == "second"
        )

    def looks_unclaimed(self, story: Story) -> bool:
        """Just any dish, or one with nothing on it: "onto a bowl"."""
        sequel = self._noun.after(4, across=True).until("query", "and", "but", "if")
        if sequel.has("name", "take") or (sequel.has("person") and sequel.has("have")):
            return False  # it may be theirs: "a bowl in front of Bo"
        if self._is_another or self._noun.article == "a":
            return True
        return story.has("nothing") or story.affirms("empty") or story.denies("snack")

    def claim_in(self, story: Story) -> Claim:
        """The story's last word on it, since any Rex or Momnisaur."""
        claim = Claim() if self._reset is None else Claim(claimed=False)
        start = self._reset or 0
        if self._move and self._is_another and not self._was_named_before(story):
            start = max(start, self._move.index)
        elsewhere = about_other_dishes(story, self._move)
        for cue in story:
            if cue.index >= start and cue is not self._move and cue not in elsewhere:
                claim = self._after(cue, claim)
        return claim

    def _was_named_before(self, story: Story) -> bool:
        label = label_of(self._noun)
        return bool(label) and sum(label_of(each) == label for each in story.all(*DISH)) > 1

    def _after(self, cue: Mention, claim: Claim) -> Claim:
        settled = claim.claimed is not None and not self._is_another
        if settled and cue.isa("unclaimed", "nobody", *CLAIMING) and _is_about_the_rest(cue.clause):
            return claim
        if claim.claimed is not None and _is_the_exception(cue):
            return Claim(claimed=not claim.claimed)
        if _says_unclaimed(cue) and not self._is_the_outcome(cue):
            return Claim(claimed=cue.negated)
        if cue.isa("claim") or cue in self._noms or _takes_the_dish(cue):
            if self._restates_the_move(cue) or self._describes_the_reset(cue):
                return claim
            return _claim_by(cue)
        if (
            _is_nobodys(cue)
            or _lacks_a_nom(cue)
            or (claim.claimed is None and _is_the_one_left(cue))
        ):
            return Claim(claimed=False)
        owner = _owner_named_by(cue)
        if not owner or self._reset is not None:
            return claim
        if claim.claimed is None or (claim.claimed and cue is self._noun):
            return Claim(claimed=True, owner=owner)
        return claim

    def _is_the_outcome(self, cue: Mention) -> bool:
        """Where Momnisaur sent the dish: "she hit Bo's bowl, and it went to the centre"."""
        move = self._move
        if move is None or card_of(move) is not Card.MOMNISAUR or cue.index < move.index:
            return False
        sent_back = cue.prev.isa("to", "in") and cue.prev.prev.word == "back"
        return sent_back or (bool(self._noun.owner) and cue.index > self._noun.index)

    def _restates_the_move(self, cue: Mention) -> bool:
        """The claim that the move would make: "lay Nom! to claim the bowl"."""
        move = self._move
        if move is None:
            return False
        if _is_a_proposed_claim(cue):
            return True
        follows = cue.index > move.index and cue.prev.isa("to", "and", "for")
        return follows and card_of(move) is Card.NOM

    def _describes_the_reset(self, cue: Mention) -> bool:
        """The claim that was undone: "Momnisaur hit the bowl Bo had bagged"."""
        if self._reset is None or cue.index - self._reset >= _RESET_REACH:
            return False
        return not cue.after(2).has("it") and not cue.clause.has("then", "again")


def _is_about_the_rest(clause: Clause) -> bool:
    """Tells how the other dishes stand: "the others are free", "2 bowls that nobody holds"."""
    subject = clause.opener.prev if clause.opener.isa("nobody") else clause.first("dish", "others")
    if clause.has("piece", "it", "one"):
        return False
    several = subject.isa("others") or (subject.isa("dish") and subject.word.endswith("s"))
    return several or (subject.prev.isa("other") and subject.next.isa("be"))


def _is_the_exception(word: Mention) -> bool:
    """The denial of "3 bowls are bagged, but this one isn't"."""
    bare = word.isa("not") and word.prev.isa("be") and word.next.isa("stop", "comma")
    return bare and word.prev.prev.isa(*DISH)


def _says_unclaimed(word: Mention) -> bool:
    """An unclaimed dish, as against "bagged a free bowl" or "3 bowls are free"."""
    lead = word.before(4)
    return word.isa("unclaimed") and not lead.has("claim") and not lead.first("dish").count


def _takes_the_dish(verb: Mention) -> bool:
    """Claims by another word: "Bo nabbed it", "the bowl Bo nabbed"."""
    if not verb.isa("take"):
        return False
    if verb.after(3).has("dish", "it") and not verb.proposed:
        return True
    return verb.before(4).has("dish") and verb.before(3).has("person")


def _is_a_proposed_claim(verb: Mention) -> bool:
    """A claim yet to be made, as against "may Sour go on a bowl Bo bagged?"."""
    if not verb.isa("claim") or not verb.proposed or verb.isa("adjective"):
        return False
    return not verb.prev.isa("person", "earlier", "be", "dish", "have")


def _claim_by(verb: Mention) -> Claim:
    if verb.negated or verb.before(5).has("nothing"):
        return Claim(claimed=False)
    return Claim(claimed=True, owner=verb.player if verb.clause.named else None)


def _is_nobodys(word: Mention) -> bool:
    """A dish without an owner: "a bowl nobody holds"."""
    if word.isa("owner"):
        return word.negated
    lead = word.before(3, across=True)
    held = word.next.isa("have") and (lead.has(*DISH) or word.next.next.isa("dish"))
    return word.isa("nobody") and (held or word.after(3).has("owner"))


def _lacks_a_nom(card: Mention) -> bool:
    """No claim has been made: "there is no Nom! on it"."""
    denied = card.isa("move") and card.value == Card.NOM and card.negated and not card.proposed
    return denied and card.next.isa("on") and (not card.clause.named or card.clause.has("nobody"))


def _is_the_one_left(dish: Mention) -> bool:
    """Still to be claimed: "the final bowl is bare", "one bowl remains"."""
    if (
        not dish.isa("dish")
        or dish.clause.has("possessive", "name")
        or dish.clause.sentence.has(*CLAIMING)
    ):
        return False
    return (
        dish.prev.isa("last")
        or dish.prev.word == "remaining"
        or dish.next.word in ("left", "remains", "remaining")
    )


def _owner_named_by(word: Mention) -> str:
    """Whose a dish is called: "Bo's bowl", "onto hers"."""
    if word.isa(*DISH):
        return word.owner
    if word.isa("possessive") and word.prev.isa("be") and word.before(3).has(*DISH):
        return word.value if stands_for_a_dish(word) else ""
    return word.value if word.isa("possessive") and word.word in LONE_POSSESSIVES else ""


def round_is_over(story: Story, move: Mention | None) -> bool:
    """Whether the Round had ended before the move."""
    if _both_dishes_are_claimed(story, move):
        return True
    for clause in story.clauses:
        if _leaves_no_dish(clause):
            return not _is_the_last_claim(move, clause)
        if (move and move.clause is clause) or _leaves_the_round_open(clause):
            continue
        if _claims_the_last_dish(clause):
            return not _is_the_last_claim(move, clause)
        if _ends_the_round(clause):
            return True
    return False


def _both_dishes_are_claimed(story: Story, move: Mention | None) -> bool:
    """Two players have a dish each: "just 2 of us, I bagged one and Bo bagged the other"."""
    if not any(each.number == 2 for each in story.counting("player")):
        return False
    claims = [each for each in story.all("claim") if each is not move and not each.negated]
    made = [each for each in claims if each.prev.isa("person") and not each.proposed]
    return len({each.player for each in made}) == 2 and story.has("other")


def _leaves_no_dish(clause: Clause) -> bool:
    """Nothing is left to claim: "no free bowls remain", "we are now scoring"."""
    if clause.has("if", "can", "want", "before"):
        return False
    if any(each.prev.word == "no" and each.next.isa("dish") for each in clause.all("unclaimed")):
        return True
    bare = clause.has("nothing", "empty") and not clause.has(*DISH, "piece", "play")
    if bare and clause.has("unclaimed"):
        return True
    if clause.has("all") and clause.has("dish") and clause.has("owner") and not clause.has("not"):
        return True
    return clause.has("we") and clause.first("score").word == "scoring" and not clause.has("not")


def _leaves_the_round_open(clause: Clause) -> bool:
    """Denies or supposes an end, or tells of a free dish: "if Bo bags the final bowl"."""
    if clause.has("not", "if", "before", "can", "want"):
        return True
    return clause.has("unclaimed") and not clause.has(*CLAIMING)


def _claims_the_last_dish(clause: Clause) -> bool:
    """No dish is left: "Bo bagged the final bowl", "all are bagged"."""
    if not clause.has(*CLAIMING) and not names_nom(clause):
        return False
    if clause.has("all") and clause.has("be"):
        return True
    if any(each.article == "the" and _ends_its_clause(each) for each in clause.all("last")):
        return True
    if any(each.number == DISHES and each.prev.isa(*CLAIMING) for each in clause.all("nth")):
        return clause.has("last")
    return any(each.before(3).has("last", "all", "both") for each in clause.all(*DISH))


def _ends_its_clause(word: Mention) -> bool:
    return not word.next or word.next.isa("stop", "comma")


def _is_the_last_claim(move: Mention | None, clause: Clause) -> bool:
    """The move is the Nom! of which the clause goes on to say that it left no dish."""
    return move is not None and card_of(move) is Card.NOM and move.index < clause.mentions[0].index


def _ends_the_round(clause: Clause) -> bool:
    """Says that this Round, and no earlier one, is over: "our Round has stopped"."""
    noun = clause.first("round", "game")
    if not noun or noun.next.isa("nth") or noun.prev.isa("last", "nth"):
        return False
    rest = noun.after(3)
    return rest.has("finish") or rest.first("on").word == "over"
