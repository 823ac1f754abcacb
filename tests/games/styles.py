"""Writes one account of a situation in the many ways that players type."""

import re
from dataclasses import dataclass

from hypothesis import strategies as st

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

CHATTER = st.sampled_from(
    [
        "Sorry to bother you again.",
        "We are having a huge argument here.",
        "The pizza arrives in 20 minutes.",
        "It's 11pm and the dog keeps barking.",
        "lol 😂",
        "We've been at this for 2 hours.",
        "Thanks in advance!",
    ]
)


@dataclass(frozen=True)
class Fact:
    """Something about one player, as others would say it and as they would themselves."""

    player: str
    told: str  # after the player's name: "has 6"
    own: str  # after "I": "have 6"

    def __str__(self):
        return f"I {self.own}" if self.player == "me" else f"{self.player} {self.told}"


def has(player, what):
    return Fact(player, f"has {what}", f"have {what}")


def did(player, what):
    return Fact(player, what, what)


def in_words(number):
    if number < len(_SMALL):
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return f"{_TENS[tens]} {_SMALL[units]}" if units else _TENS[tens]


def plain(facts, question):
    return " ".join([*(f"{fact}." for fact in facts), question])


def run_on(facts, question):
    return f"{', '.join(map(str, facts))}, {question[0].lower()}{question[1:]}"


def dictated(facts, question):
    spoken = re.sub(r"\d+", lambda digits: in_words(int(digits[0])), plain(facts, question))
    return re.sub(r"[.,?!:]", "", spoken).lower()


def capitals(facts, question):
    return plain(facts, question).upper()


def bullets(facts, question):
    return "\n".join([*(f"- {fact}" for fact in facts), question])


def numbered(facts, question):
    return "\n".join([*(f"{place}. {fact}" for place, fact in enumerate(facts, 1)), question])


def chat_log(facts, question):
    """Each player speaks for themselves, and the one who pasted it adds the rest."""
    lines = [
        f"[20:{14 + minute}] {fact.player}: I {fact.own}"
        if isinstance(fact, Fact)
        else f"[20:{14 + minute}] me: {fact}"
        for minute, fact in enumerate(facts)
    ]
    return "\n".join([*lines, question])


def table(headings, rows, question):
    return "\n".join([*(" | ".join(map(str, row)) for row in (headings, *rows)), question])


STYLES = (plain, run_on, dictated, capitals, bullets, numbered, chat_log)
