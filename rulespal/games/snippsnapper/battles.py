"""The rules of a battle: the next card, the spell's words, and who takes the battle card."""

from dataclasses import dataclass

from msgspec import structs

from rulespal.games.snippsnapper.situations import SPELL, Battle, Play, Wanted
from rulespal.referee.doubts import Doubts
from rulespal.referee.picture import Picture, Row
from rulespal.referee.ruling import (
    Ruling,
    Step,
    Verdict,
    decided,
    illegal,
    impossible,
    legal,
    scored,
)
from rulespal.referee.table import OpenPoint, Reading
from rulespal.referee.wording import counted, does, name, nth, ordinal, sentence, sentences

HIGHEST = 13

POWER_START = OpenPoint(
    "open-power-start",
    "What follows a power card that starts a battle?",
    (
        Reading("any", "Any card may follow an opening power card, and sets the run."),
        Reading("named", "The starter names the card that an opening power card stands for."),
    ),
)


@dataclass(frozen=True)
class Pile:
    """The cards that stand so far, and what must come next, as far as it is known."""

    plays: tuple[Play, ...] = ()
    colour: str | None = None
    number: int | None = None

    def plus(self, play: Play) -> "Pile":
        """A power card, or one that isn't described, stands for the card that was needed."""
        colour, number = self.colour, self.number
        if not play.power:
            colour, number = play.colour or colour, play.number or number
        following = None if number is None else number % HIGHEST + 1
        return Pile((*self.plays, play), colour, following)

    def clashes_with(self, play: Play) -> bool:
        if not self.colour or not play.colour:
            return False
        return self.colour.casefold() != play.colour.casefold()

    @property
    def only_power_cards(self) -> bool:
        return bool(self.plays) and all(play.power for play in self.plays)

    @property
    def needed(self) -> str:
        if self.number is None:
            return f"the next number up in {self.colour or 'the same colour'}"
        if self.colour is None:
            return f"the {self.number} of that colour"
        return f"{self.colour} {self.number}"


def battle(situation: Battle, doubts: Doubts) -> Ruling:
    if fault := _not_in_the_game(situation):
        return fault
    if not situation.plays:
        doubts.ask("Which cards have been played in this battle?", rule="next-card")
    pile, rulings = _play_out(situation, doubts)
    steps = tuple(step for ruling in rulings for step in ruling.steps)
    faults = [ruling for ruling in rulings if ruling.verdict is Verdict.ILLEGAL]
    conditional = [ruling for ruling in rulings if ruling.verdict is Verdict.DECIDED]
    if rulings[-1].verdict is Verdict.ILLEGAL:
        ruling = structs.replace(faults[0], steps=steps)
    elif conditional and situation.wanted is not Wanted.WINNER:
        ruling = structs.replace(conditional[0], steps=steps)
    elif situation.wanted is Wanted.WINNER:
        ruling = _winner(pile, situation, doubts).after(*steps)
    elif situation.wanted in (Wanted.NEXT, Wanted.NUMBER):
        ruling = _next(pile, situation, doubts).after(*steps)
    else:
        if not all(play.word for play in situation.plays):
            doubts.assume("Each card came with its word of the spell.")
        ruling = structs.replace(rulings[-1], steps=steps)
    return ruling.showing(_picture(situation, rulings))


def _not_in_the_game(situation: Battle) -> Ruling | None:
    if situation.first_place == 0:
        return impossible("A battle's cards are counted from 1 to 5.", rule="battle")
    for play in situation.plays:
        if play.number is not None and not 1 <= play.number <= HIGHEST:
            text = f"There is no {play.number}: the cards run from 1 to {HIGHEST}."
            return impossible(text, rule="cards")
    return None


def _play_out(situation: Battle, doubts: Doubts) -> tuple[Pile, list[Ruling]]:
    """The cards that stand, and a ruling on each play. A card that isn't allowed is taken back."""
    pile, rulings = Pile(), []
    for place, play in enumerate(situation.plays, 1):
        called = f"the {nth('card', place, len(situation.plays))}"
        ruling = _may_play(play, called, pile, situation, doubts)
        rulings.append(ruling)
        if ruling.verdict is not Verdict.ILLEGAL:
            pile = pile.plus(play)
        elif situation.wanted is Wanted.LEGAL:
            break
    return pile, rulings


def _place(pile: Pile, situation: Battle, doubts: Doubts) -> int:
    """Where in the battle the next card comes, from 1."""
    first = situation.first_place
    if first is None:
        later = len(situation.plays) - 1
        firsts = range(1, max(1, len(SPELL) - later) + 1)
        choices = {f"The {ordinal(each + later)}": each for each in firsts}
        question = "Which card of the battle was the last one that you mention?"
        first = doubts.fact(question, choices, rule="spell")
    return first + len(pile.plays)


def _may_play(play: Play, called: str, pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    last = pile.plays[-1] if pile.plays else Play()
    if last.went_out:
        return illegal(_stopped_by(last), rule="going-out")
    if (situation.first_place or 1) + len(pile.plays) > len(SPELL):
        return _one_too_many()
    if play.together:
        text = "Cards go down one at a time. Play them one after the other, each with its word."
        return illegal(text, rule="next-card")
    ruling = _fits(play, called, pile, situation, doubts)
    if ruling.verdict is Verdict.ILLEGAL:
        return ruling
    if play.player and play.player == last.player:
        again = f"There are no turns, so {name(play.player)} may play again."
        ruling = ruling.after(Step(again, "no-turns"))
    return ruling if play.word is None else _with_its_word(play, ruling, pile, situation, doubts)


def _stopped_by(last: Play) -> str:
    return f"The game stopped the moment that {name(last.player)} went out. Score it now."


def _one_too_many() -> Ruling:
    text = "A battle is five cards, so it was over before that one. Its winner starts the next."
    return illegal(text, rule="battle")


def _with_its_word(
    play: Play, fits: Ruling, pile: Pile, situation: Battle, doubts: Doubts
) -> Ruling:
    if play.word not in SPELL and situation.first_place is None:
        text = "A card needs its word of the spell, so that one must be taken back."
        return illegal(text, rule="say-the-word")
    place = _place(pile, situation, doubts)
    if place > len(SPELL):
        return _one_too_many()
    needs = f"The {ordinal(place)} card's word is {SPELL[place - 1]}"
    if play.word is not SPELL[place - 1]:
        fault = f", not {play.word}, so" if play.word in SPELL else ". Without it,"
        return illegal(f"{needs}{fault} the card must be taken back.", rule="say-the-word")
    if play.fits and not play.power:
        return legal(f"{needs}.", rule="spell")
    steps = (*fits.steps, Step(f"{needs}.", "spell"))
    return structs.replace(fits, text=f"{fits.text} {needs}.", steps=steps)


def _fits(play: Play, called: str, pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    if play.power:
        stands = f"here {pile.needed}" if pile.number else "at any point in a battle"
        return legal(f"A power card stands in for any card, {stands}.", rule="power-card")
    if not pile.plays and situation.first_place == 1:
        return legal("A battle may start with any card.", rule="first-card")
    in_question = situation.wanted is Wanted.LEGAL and len(situation.plays) == 1
    if play.fits or not (pile.plays or in_question):
        return legal(sentence(f"{play.card} is down"), rule="next-card")
    if pile.number is None:
        return _after_an_unknown_card(play, pile, situation, doubts)
    return _follows(play, called, pile, doubts)


def _follows(play: Play, called: str, pile: Pile, doubts: Doubts) -> Ruling:
    """The same colour, and the next number up."""
    after_power = pile.plays[-1].power
    rule = "power-card" if after_power else "next-card"
    question = f"What number is {called}?"
    if pile.clashes_with(play) or doubts.number(play.number, question, rule=rule) != pile.number:
        why = "The power card used up a number, so the" if after_power else "The"
        text = f"{why} next card is {pile.needed} or a power card, not {play.card}."
        return illegal(text, rule=rule)
    same = True if play.colour and pile.colour else None
    if not doubts.whether(same, "Are the cards the same colour?", rule="next-card"):
        text = f"A battle keeps to one colour, so the next card is {pile.needed} or a power card."
        return illegal(text, rule="next-card")
    wrap = ", since 1 follows 13" if pile.number == 1 else ""
    return legal(sentence(f"{pile.needed} is the next card{wrap}"), rule=rule)


def _after_an_unknown_card(play: Play, pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    if pile.clashes_with(play):
        text = f"This battle needs the next {pile.colour} card or a power card, not {play.card}."
        return illegal(text, rule="next-card")
    if not pile.only_power_cards:
        doubts.ask("What colour and number is the card before it?", rule="next-card")
    if _any_card_may_follow(situation, doubts):
        return legal(f"Any card may follow, so {play.card} sets the run.", rule="power-card")
    text = sentence(f"{play.card} stands only if it follows the card that the starter named")
    return decided(text, rule="power-card")


def _any_card_may_follow(situation: Battle, doubts: Doubts) -> bool:
    """What comes after power cards, where no other card is known."""
    if situation.first_place != 1:
        doubts.ask("Which card is under the power card, if any?", rule="power-card")
    return doubts.reading(POWER_START) == "any"


def _winner(pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    last = pile.plays[-1]
    if last.went_out:
        if last.player is None:
            doubts.ask("Who went out?", rule="going-out")
        text = f"{does(last.player, 'take')} the battle card by going out, which stops the game"
        return scored(sentence(text), rule="going-out", winners=(last.player,))
    if situation.broken:
        return _broken(last)
    to_come = len(SPELL) + 1 - _place(pile, situation, doubts)
    if to_come > 0:
        text = f"Nobody has won it yet: the spell needs {counted(to_come, 'more card')}."
        return decided(text, rule="win-battle", answer=False)
    if last.player is None:
        doubts.ask("Who played the fifth card?", rule="win-battle")
    if last.word is None:
        doubts.assume("Korintibus was said with the fifth card.")
    text = sentences(
        f"{does(last.player, 'take')} the battle card, having played the fifth card",
        f"{does(last.player, 'start')} the next battle",
    )
    return scored(text, rule="win-battle", winners=(last.player,))


def _broken(last: Play) -> Ruling:
    text = sentences(
        "nobody takes it: the spell is broken, so the battle card goes under its deck",
        f"{does(last.player or 'whoever played last', 'take')} the penalty",
        f"{does(last.player or 'the same player', 'start')} the next battle",
    )
    return decided(text, rule="broken-spell")


def _next(pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    if pile.plays[-1].went_out:
        return decided(_stopped_by(pile.plays[-1]), rule="going-out")
    saying = "with its word"
    if situation.first_place is not None:
        place = _place(pile, situation, doubts)
        if place > len(SPELL):
            text = "The battle is won. Its winner starts the next, with any card."
            return decided(text, rule="win-battle")
        saying = f"with the word {SPELL[place - 1]}"
    if not pile.only_power_cards:
        text = f"Next is {pile.needed} or a power card, {saying}."
        if situation.wanted is Wanted.NUMBER and pile.number:
            return scored(text, rule="next-card", value=pile.number)
        return decided(text, rule="next-card")
    if _any_card_may_follow(situation, doubts):
        return decided(f"Any card may come next, {saying}.", rule="power-card")
    text = f"Next is the card after the one that the starter named, {saying}."
    return decided(text, rule="power-card")


def _picture(situation: Battle, rulings: list[Ruling]) -> Picture:
    faces, place = [], situation.first_place
    for index, play in enumerate(situation.plays):
        face = play.face(SPELL[place - 1] if place and place <= len(SPELL) else "")
        if index < len(rulings) and rulings[index].verdict is Verdict.ILLEGAL:
            face = structs.replace(face, mark="faulty")
        elif place:
            place += 1
        faces.append(face)
    return (Row("The battle", tuple(faces)),)
