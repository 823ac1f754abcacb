"""The rules of a battle: the next card, the spell's words, and who takes the battle card."""

from dataclasses import dataclass

from msgspec import structs

from rulespal.games.snippsnapper.situations import SPELL, Battle, Play, Wanted, Word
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
from rulespal.referee.wording import does, name, ordinal, sentence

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
        colour = self.colour if play.power else play.colour or self.colour
        number = self.number if play.power or play.number is None else play.number
        return Pile((*self.plays, play), colour, number and number % HIGHEST + 1)

    @property
    def needed(self) -> str:
        if self.number is None:
            return f"the next {self.colour or 'matching'} card"
        return (
            f"{self.colour} {self.number}" if self.colour else f"the {self.number} of that colour"
        )


def battle(situation: Battle, doubts: Doubts) -> Ruling:
    plays = situation.plays
    for play in plays:
        if play.number is not None and not 1 <= play.number <= HIGHEST:
            text = f"There is no {play.number}: the cards run from 1 to {HIGHEST}."
            return impossible(text, rule="cards")
    if not plays:
        doubts.ask("Which cards have been played in this battle?", rule="next-card")
    pile, rulings = Pile(), []
    for play in plays:
        rulings.append(_may_play(play, pile, situation, doubts))
        if rulings[-1].verdict is Verdict.LEGAL:
            pile = pile.plus(play)
        elif situation.wanted is Wanted.LEGAL or rulings[-1].verdict is not Verdict.ILLEGAL:
            break
    steps = [step for ruling in rulings for step in ruling.steps]
    faults = [ruling for ruling in rulings if ruling.verdict is not Verdict.LEGAL]
    if faults and (situation.wanted is Wanted.LEGAL or faults[-1] is rulings[-1]):
        ruling = structs.replace(faults[0], steps=tuple(steps))
    elif situation.wanted is Wanted.WINNER:
        ruling = _winner(pile, situation, doubts).after(*steps)
    elif situation.wanted is Wanted.NEXT:
        ruling = _next(pile, situation, doubts).after(*steps)
    else:
        if not all(play.word for play in plays):
            doubts.assume("The right word was said wherever none is given.")
        ruling = structs.replace(rulings[-1], steps=tuple(steps))
    return ruling.showing(_picture(situation, rulings))


def _place(pile: Pile, situation: Battle, doubts: Doubts) -> int:
    """Where in the battle the next card comes, from 1."""
    if situation.first_place is not None:
        return situation.first_place + len(pile.plays)
    later = len(situation.plays) - 1
    choices = {
        f"The {ordinal(first + later)}": first for first in range(1, max(2, len(SPELL) - later + 1))
    }
    question = "Which card of the battle was the last one that you mention?"
    return doubts.fact(question, choices, rule="spell") + len(pile.plays)


def _may_play(play: Play, pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    if pile.plays and pile.plays[-1].went_out:
        text = f"The game stopped the moment that {name(pile.plays[-1].player)} went out."
        return illegal(text, rule="going-out")
    if (situation.first_place or 1) + len(pile.plays) > len(SPELL):
        return illegal("A battle is five cards, so it was over before that one.", rule="battle")
    if play.together:
        text = "Cards go down one at a time. Play them one after the other, each with its word."
        return illegal(text, rule="next-card")
    ruling = _fits(play, pile, situation, doubts)
    if play.word is None or ruling.verdict is not Verdict.LEGAL:
        return ruling
    if play.word in (Word.NONE, Word.OTHER):
        text = "A card needs its word of the spell, so that one must be taken back."
        return illegal(text, rule="say-the-word")
    place = _place(pile, situation, doubts)
    if place > len(SPELL):
        return illegal("A battle is five cards, so it was over before that one.", rule="battle")
    needs = f"The {ordinal(place)} card's word is {SPELL[place - 1]}"
    if play.word is not SPELL[place - 1]:
        return illegal(f"{needs}, not {play.word}, so take the card back.", rule="say-the-word")
    if play.fits and not play.power:
        return legal(f"{needs}.", rule="spell")
    return legal(
        f"{ruling.text} {needs}.", *ruling.steps, Step(f"{needs}.", "spell"), rule=ruling.rule
    )


def _fits(play: Play, pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    if play.power:
        stands = f", here {pile.needed}" if pile.number else ", at any point in a battle"
        return legal(f"A power card stands in for any card{stands}.", rule="power-card")
    if not pile.plays and situation.first_place == 1:
        return legal("A battle may start with any card.", rule="first-card")
    about_the_card = situation.wanted is Wanted.LEGAL and len(situation.plays) == 1
    if play.fits or not (pile.plays or about_the_card):
        return legal(sentence(f"{play.card} is down"), rule="next-card")
    if pile.number is None:
        return _after_an_unknown_card(play, pile, situation, doubts)
    after_power = pile.plays[-1].power
    rule = "power-card" if after_power else "next-card"
    why = "The power card used up a number, so the" if after_power else "The"
    wrong = illegal(
        f"{why} next card is {pile.needed} or a power card, not {play.card}.", rule=rule
    )
    if play.colour and pile.colour and play.colour.casefold() != pile.colour.casefold():
        return wrong
    if doubts.number(play.number, "What number is the card?", rule="next-card") != pile.number:
        return wrong
    same = True if play.colour and pile.colour else None
    if not doubts.whether(same, "Are the cards the same colour?", rule="next-card"):
        return illegal("Every card of a battle has the same colour.", rule="next-card")
    wrap = ", since 1 follows 13" if pile.number == 1 else ""
    return legal(sentence(f"{pile.needed} is the next card{wrap}"), rule=rule)


def _after_an_unknown_card(play: Play, pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    if play.colour and pile.colour and play.colour.casefold() != pile.colour.casefold():
        return illegal(f"This battle is in {pile.colour}, not {play.colour}.", rule="next-card")
    if not pile.plays or not all(each.power for each in pile.plays):
        doubts.ask("Which card is on top of the battle: its colour and number?", rule="next-card")
    if situation.first_place != 1:
        doubts.ask("Which card is under the power card, if any?", rule="power-card")
    if doubts.reading(POWER_START) == "any":
        return legal(f"Any card may follow, so {play.card} sets the run.", rule="power-card")
    text = sentence(f"{play.card} stands only if it follows the card that the starter named")
    return decided(text, rule="power-card")


def _winner(pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    last = pile.plays[-1]
    if last.went_out:
        text = f"{does(last.player, 'take')} the battle card by going out, which stops the game"
        return scored(sentence(text), rule="going-out", winners=(last.player or "someone",))
    if situation.broken:
        text = (
            f"Nobody takes it: the spell is broken, and the card goes under the battle deck. "
            f"{sentence(does(last.player or 'whoever played last', 'take') + ' the penalty')}"
            " The same player starts the next battle."
        )
        return decided(text, rule="broken-spell")
    down = _place(pile, situation, doubts) - 1
    if down < len(SPELL):
        text = f"Nobody has it yet: {down} of the five cards are down."
        return decided(text, rule="win-battle", answer=False)
    if last.player is None:
        doubts.ask("Who played the fifth card?", rule="win-battle")
    if last.word is None:
        doubts.assume("Korintibus was said with the fifth card.")
    text = f"{does(last.player, 'take')} the battle card with the fifth card, and the next start"
    return scored(sentence(text), rule="win-battle", winners=(last.player,))


def _next(pile: Pile, situation: Battle, doubts: Doubts) -> Ruling:
    place = situation.first_place and situation.first_place + len(pile.plays)
    if place and place > len(SPELL):
        return decided("The battle is won. Its winner starts the next.", rule="win-battle")
    saying = f', saying "{SPELL[place - 1]}"' if place else ", with its word"
    if not all(play.power for play in pile.plays):
        return decided(f"Next is {pile.needed} or a power card{saying}.", rule="next-card")
    if situation.first_place != 1:
        doubts.ask("Which card is under the power card, if any?", rule="power-card")
    if doubts.reading(POWER_START) == "any":
        return decided(f"Any card may come next{saying}.", rule="power-card")
    return decided(
        f"Next is the card after the one that the starter named{saying}.", rule="power-card"
    )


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
