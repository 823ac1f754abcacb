"""The ways of saying that a player has no cards left."""

from rulespal.referee.reading.story import Mention, Sentence, Story

_BEFORE_A_BARE_OUT = ("person", "colon", "be", "nth", "one", "break", "dash")


def is_own_last_card(card: Mention) -> bool:
    """A last card with an owner: "Bo's final card"."""
    return bool(card.owner) and card.prev.isa("last")


def goes_out(mention: Mention) -> bool:
    """Going out, however it is put: "Bo emptied his hand", "Bo: out"."""
    if mention.isa("out"):
        return not sheds_some(mention) and not mention.before(2).has("from", "nearly")
    if mention.word == "out":
        return not mention.prev or mention.prev.isa(*_BEFORE_A_BARE_OUT)
    return _finishes_the_hand(mention) or _plays_the_last_card(mention)


def sheds_some(verb: Mention) -> int:
    """How many cards leave a hand that they needn't empty: "got rid of 2 more"."""
    count = verb.next.next if verb.next.isa("just") else verb.next
    if not verb.isa("play", "out") or verb.negated or count.suit or count.article == "a":
        return 0
    if verb.isa("out") and verb.word.split()[-1] not in ("of", "shed"):
        return 0
    if count.isa("one"):
        return 1
    counted = count.isa("number", "quantifier") and not count.counts("point", "battle", "period")
    return count.number or 0 if counted else 0


def _finishes_the_hand(verb: Mention) -> bool:
    """Finishing with nothing over: "Bo completed his hand", but not "Bo stopped with 2 cards"."""
    if not verb.isa("finish") or not verb.before(2).has("person"):
        return False
    if verb.after(2).has("number", "with", "of"):
        return False
    return verb.after(3, across=True).has("card", "hand", "nth")


def _plays_the_last_card(card: Mention) -> bool:
    """A last card put down: "Bo laid his final card"."""
    if card.word != "card" or not is_own_last_card(card):
        return False
    return card.after(2, across=True).has("play") or card.clause.has("play", "out")


def going_out_sentences(story: Story) -> set[Sentence]:
    """The sentences in which somebody goes out."""
    sentences = {clause.sentence for clause in story.clauses}
    return {each for each in sentences if any(map(goes_out, each))}
