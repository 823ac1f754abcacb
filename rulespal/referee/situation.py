"""Typed situations: the only way into a game's rules, from text, a form or an LLM alike."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from rulespal.referee.picture import Picture

ME = "me"
MAX_PLAYERS = 16
MAX_CARDS = 120

Player = Annotated[str, Meta(title="Player", max_length=60, extra={"widget": "player"})]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Points = Annotated[int, Meta(ge=-100_000, le=100_000)]


def label(title: str, *, most: int | None = None, suggest: tuple[str, ...] = ()) -> Meta:
    """Annotate a field with its words on a form, a list's longest length, or values to offer."""
    extra: dict[str, Any] | None = {"suggest": suggest} if suggest else None
    return Meta(title=title, max_length=most, extra=extra)


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of a situation, such as a card, a dish or one player's hand."""


class Situation(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", tag=True):
    """One kind of thing that a referee can be asked, with the facts that bear on it.

    Fields hold `int`, `bool`, `str`, `Player`, a `StrEnum`, a `Part`, or a tuple of one of
    these. `None` means "not known". Every field has a default, so that a form can start empty.
    """

    title: ClassVar[str]

    def describe(self) -> str:
        """The facts in plain words, so that the players can check what was understood."""
        raise NotImplementedError

    def picture(self) -> Picture:
        return ()
