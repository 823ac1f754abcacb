"""Reads which card is the move in question, and which were on the dish before it."""

from rulespal.games.snack_attack.reading.cards import DISH, card_of, turn_of
from rulespal.games.snack_attack.reading.piles import same_card
from rulespal.games.snack_attack.situations import Card
from rulespal.referee.reading.order import in_order
from rulespal.referee.reading.story import Ask, Mention, Span, Story
from rulespal.referee.situation import ME

_PLAYING = ("play", "can", "want", "do", "give")
_LYING = ("on", "with", "have", "dish", "to", "be", "under")


def the_move(story: Story, cards: list[Mention]) -> Mention | None:
    """The card to rule on, by the strongest sign that the story gives."""
    if proposed := _proposed_cards(cards):
        return _last_named(_without_asides(proposed))
    claims = [each for each in story.all("claim") if _is_an_act(each)]
    if wanted := [each for each in claims if _is_wanted(each)]:
        return _last_named(wanted)
    cards = _without_replies(story, cards)
    return (
        _asked_about(story, cards)
        or _corrected(cards)
        or _held_to_play(story, cards)
        or _implied(story, cards)
        or _last_made(story, cards, claims)
        or _last_listed(story, cards)
    )


def _implied(story: Story, cards: list[Mention]) -> Mention | None:
    """The card that only a pronoun plays: "Bo says Rex is barred. May I lay it?", "add a third"."""
    verb = next((each for each in reversed(story.all("play")) if _plays_a_pronoun(each)), None)
    if verb is None or any(map(is_played, cards)):
        return None
    named = [each for each in story.everything.all("piece") if each.index < verb.index]
    if verb.next.isa("nth", "other", "more") or verb.next.next.isa("more"):
        return named[-1] if named and named[-1].isa("snack") else None
    loose = [each for each in named if not each.count and not each.before(2).has(*_LYING)]
    return loose[0] if loose and loose[0] not in cards else None


def _plays_a_pronoun(verb: Mention) -> bool:
    if verb.negated or verb.after(2).has("piece"):
        return False
    if verb.next.isa("it"):
        return verb.next.word == "it" and verb.next.next.isa("on", "to", "filler")
    return (
        verb.proposed
        and verb.after(2).has("nth", "other", "more")
        and not verb.after(3).has("noun")
    )


def _proposed_cards(cards: list[Mention]) -> list[Mention]:
    """Cards that somebody would play: "may Bo add Sour?"."""
    return [
        each
        for each in cards
        if (each.proposed or each.clause.has("can", "want", "if")) and is_played(each)
    ]


def _without_asides(proposed: list[Mention]) -> list[Mention]:
    """The cards asked about, without those that only set the scene or give a motive."""
    asked = [each for each in proposed if each.clause.has("can") and not _is_a_motive(each)]
    if not asked:
        return proposed
    return [
        each for each in proposed if not _is_a_motive(each) and not _is_a_condition(each, asked[-1])
    ]


def _is_a_motive(card: Mention) -> bool:
    """A play that the move is to forestall: "may Bo lay Spicy, so that Ann can't lay Bitter?"."""
    clause = card.clause
    joint = clause.opener if clause.opener.isa("so", "before") else clause.opener.prev
    if not joint.isa("so", "before") or not joint.before(12, across=True).has("can"):
        return False
    return clause.has("can", "not") and joint.next.isa("person", "this")


def _is_a_condition(card: Mention, asked: Mention) -> bool:
    """On the dish by the time of the move: "may Ann lay Bitter if Bo lays Spicy first?"."""
    if card.clause is asked.clause or not card.clause.has("if") or card.clause.has("can"):
        return False
    if turn_of(card) == turn_of(asked):
        return True
    return not card.clause.named or card.player != asked.player or card.clause.has("nth")


def _last_named(cards: list[Mention]) -> Mention:
    """The last of these, with a card's own name preferred to "a Flavor"."""
    return next((each for each in reversed(cards) if each.isa("piece")), cards[-1])


def _is_an_act(claim: Mention) -> bool:
    """Somebody claims, as against "a claimed bowl"."""
    if not claim.negated and not claim.isa("adjective"):
        return True
    return claim.clause.has("then", "just", "same") and not claim.next.isa("dish")


def _is_wanted(claim: Mention) -> bool:
    """A Nom! proposed by its verb: "may Bo claim?"."""
    return claim.proposed and claim.before(3).has("can", "want")


def _without_replies(story: Story, cards: list[Mention]) -> list[Mention]:
    """The cards up to the question, if later messages tell of other players' cards."""
    if not story.question:
        return cards
    asked = turn_of(story.question.mentions[0])
    later = (each for each in cards if turn_of(each) > asked)
    if any(each.clause.named and each.player != ME for each in later):
        return [each for each in cards if turn_of(each) <= asked]
    return cards


def _asked_about(story: Story, cards: list[Mention]) -> Mention | None:
    """The card played in the question itself, unless that only recalls a play told elsewhere."""
    question = set(story.question)
    played = [each for each in cards if is_played(each)]
    asked = [each for each in played if each in question]
    told = {each.value for each in played if each not in question}
    return _last_named(asked) if asked and asked[-1].value not in told else None


def _corrected(cards: list[Mention]) -> Mention | None:
    """A card put right with a star: "*Bitter"."""
    return next((each for each in reversed(cards) if each.prev.word == "*"), None)


def _held_to_play(story: Story, cards: list[Mention]) -> Mention | None:
    """A card in hand, with talk of playing: "Bo holds Sour and wants to use it"."""
    if not story.has("can", "want", "play"):
        return None
    held = (each for each in reversed(cards) if _is_held(each))
    return next((each for each in held if not _is_taken_to_hand(each)), None)


def _is_taken_to_hand(card: Mention) -> bool:
    return _is_kept(card) and card.before(5).has("play", "keep", "take")


def _last_made(story: Story, cards: list[Mention], claims: list[Mention]) -> Mention | None:
    """The last card played or dish claimed, in the first message that tells of a play."""
    played = [each for each in cards if is_played(each)]
    claim = next(filter(_claims_the_dish, reversed(claims)), None)
    if played:
        turn = turn_of(played[-1] if _goes_on_from_there(played[-1]) else played[0])
        last = [each for each in played if turn_of(each) == turn][-1]
        last = next((each for each in reversed(cards) if _answers(each, last)), last)
        return claim if claim and _comes_next(claim, last) else last
    return None if cards and _is_about_a_flavor(story) else claim


def _answers(card: Mention, played: Mention) -> bool:
    """A card that follows a play, by whatever verb: "Bo laid Spicy, and Ann retorts with Sour"."""
    if card.index <= played.index or turn_of(card) != turn_of(played) or not card.isa("piece"):
        return False
    clause = card.clause
    if card.isa("snack") or card.article == "the" or clause.has("have", "top", "past", "dish"):
        return False
    if clause.has("earlier") or card.before(6, across=True).has("after", "but", "because", "this"):
        return False
    anothers = clause.named and card.player != played.player and not card.owner
    return (anothers and clause.has("unknown", "go", "then")) or card.prev.isa("variation")


def _goes_on_from_there(card: Mention) -> bool:
    """A later message's next move: "and then I lay Rex"."""
    return card.clause.named and card.before(4).has("then") and card.prev.isa("play")


def _claims_the_dish(claim: Mention) -> bool:
    """A claim made just now: "Bo bagged it", but not "Bo already bagged it"."""
    if claim.before(2).has("earlier") or claim.prev.isa("possessive"):
        return False
    return claim.after(2).has("it", "dish", "one")


def _comes_next(claim: Mention, card: Mention) -> bool:
    """A claim that follows a play in the opening message: "Sour went on, then Bo bagged it"."""
    return claim.index > card.index and claim.clause.has("then") and turn_of(claim) == 0


def _is_about_a_flavor(story: Story) -> bool:
    """A Flavor is at issue, and any claim is only background."""
    if not story.has("flavor"):
        return False
    return story.question.has("flavor") or not story.has("person")


def _last_listed(story: Story, cards: list[Mention]) -> Mention | None:
    """The top card of a list with no verb: "Sour, Bitter: valid?"."""
    singles = [each for each in cards if each.isa("piece") and (each.count or 1) == 1]
    items, _ = in_order(singles, same_card)
    if not items:
        return None
    top = items[-1].first
    if len(items) > 1 and top.clause.sentence.question and top.clause.sentence.has("turn"):
        return top
    if story.ask is Ask.LEGAL and len(items) > 1:
        return top if story.has("allowed", "forbidden", "can", "on") else None
    return top if top.isa("move") and story.has("dish", "claim") else None


def is_played(card: Mention) -> bool:
    """Somebody plays this card, as against only seeing it on the dish."""
    if card.isa("verb"):
        return True
    lead = card.before(6).until("piece")
    if (card.owner and lead.has("keep", "protect")) or _is_kept(card):
        return False
    way = Span(each for each in lead if each.word != "own").first(*_PLAYING, *_LYING)
    if not way:
        return lead.has("person") or card.prev.isa("correction") or _leads_its_play(card)
    if way.isa("with") and card.proposed and way.before(4).has("attack"):
        return True  # "ruin the bowl with Sour"
    if way.isa("with") or (way.isa("on") and way.next.isa("it")):  # "covered it with Sour"
        return way.before(4).has("play") and not way.prev.isa(*DISH)
    if way.isa("want", "do"):
        return _follows_at_once(card, way)
    return way.isa(*_PLAYING) or (way.isa("be") and _leads_its_play(card))


def _is_kept(card: Mention) -> bool:
    """Snacks that leave a dish: "Bo pocketed its Snacks", "put the Snacks in the deck"."""
    if not card.isa("snack"):
        return False
    whither = card.after(6, across=True).until("dish", "comma", "and")
    put_away = card.after(2).has("to", "in") and whither.has("hand", "deck", "score")
    return put_away or card.before(3).until("play", "can").has("keep")


def _follows_at_once(card: Mention, verb: Mention) -> bool:
    """Only a player comes between: "will Bo Rex", but not "will Bo's Sour"."""
    return card.prev is verb or (card.prev.isa("person") and not card.owner)


def _leads_its_play(card: Mention) -> bool:
    """The words after a card play it: "Sour lands", "Sour onto Bitter"."""
    following = card.next
    if following.isa("query") and card.prev.isa("and") and card.before(6, across=True).has("with"):
        return False  # the end of the dish's description
    if following.isa("go", "play", "then", "allowed", "query", "it"):
        return True
    return following.isa("on") and not following.next.isa("it")


def _is_held(card: Mention) -> bool:
    """In somebody's hand, and not on the dish: "Bo holds Sour"."""
    lead = card.before(5).until("on", "with", "dish", "it", "possessive")
    if card.after(3).has("top", "under") or card.next.isa("on") or lead.has("play", "one"):
        return False
    if card.value == Card.NOM and card.next.isa("earlier"):
        return False
    if lead.has("draw", "keep") or card.after(4).has("hand"):
        return True
    still = card.prev.isa("have") and card.prev.prev.isa("left") and card.player == ME
    return still or (lead.has("have") and lead.has("person"))


def _is_held_too(card: Mention) -> bool:
    """The second card of a hand: "Bo holds Rex and Sour"."""
    first = card.prev.prev
    listed = card.prev.isa("and") and first.isa("piece") and not first.isa("snack")
    return listed and _is_held(first) and not card.after(2).has("on", "top")


def _is_discarded(card: Mention) -> bool:
    return card.prev.isa("discard") and not card.prev.isa("play")


def came_before(card: Mention, move: Mention | None) -> bool:
    """On the dish before the move, and not just the move spoken of again."""
    if card is move or _is_held(card) or _is_held_too(card) or _is_discarded(card):
        return False
    unnamed_move = card.isa("any-flavor") and card.proposed and card.before(2).has("play")
    if unnamed_move or _is_a_motive(card):
        return False
    if move is None or card_of(card) is not card_of(move):
        return True
    if card_of(card) is Card.NOM:
        anothers = card.index < move.index and card.owner not in ("", move.player)
        made = card.index < move.index and card.clause.has("earlier") and not card.proposed
        return anothers or made or card.before(3).has("on")
    played_earlier = card.index < move.index and is_played(card) and not card.proposed
    if card_of(card) is Card.MOMNISAUR:
        return played_earlier and card.player != move.player
    return card.isa("flavor") and (played_earlier or card.before(2).has("on", "with"))
