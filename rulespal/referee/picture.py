"""A situation drawn as rows of cards, in terms that belong to no one game."""

from typing import Literal

from msgspec import Struct


class Face(Struct, frozen=True, omit_defaults=True):
    """One card. Its label and name carry its whole meaning; the colour only helps."""

    label: str  # large: "7", "Sweet", "×4"
    name: str = ""  # small, under the label: "red", "Pickle", "Snacks"
    symbol: str = ""  # one emoji or suit sign
    colour: str = ""  # a colour's English name; it may come from a player, so may be unknown
    caption: str = ""  # beneath the card: "Snapp · Ann"
    mark: Literal["", "played", "faulty", "spent"] = ""


class Row(Struct, frozen=True, omit_defaults=True):
    """Cards that belong together, first played first: a dish, a battle, a hand."""

    title: str
    faces: tuple[Face, ...]
    total: str = ""  # "= 21", "4 points"


Picture = tuple[Row, ...]
