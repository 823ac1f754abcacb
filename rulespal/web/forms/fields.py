"""The fields of a situation's form, found by inspecting its type.

A form's state is a *draft*: the situation as builtins, not yet checked. Each control is named by
its path in the draft, such as `hands.0.cards.1.suit`.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, TypeAlias

import msgspec
from msgspec import inspect

from rulespal.referee.picture import Face
from rulespal.referee.situation import MAX_CARDS, Situation

MOST_TAPS = 21  # a number with more possible values than this is typed


@dataclass(frozen=True, kw_only=True)
class _Field:
    name: str = ""
    title: str = ""
    default: Any = None
    optional: bool = False  # None is allowed, and means "not known"


@dataclass(frozen=True, kw_only=True)
class Flag(_Field):
    control: ClassVar = "flag"


@dataclass(frozen=True, kw_only=True)
class Number(_Field):
    control: ClassVar = "number"
    least: int | None = None
    most: int | None = None


@dataclass(frozen=True, kw_only=True)
class Choice(_Field):
    """One of some options. Text, and a player's name, may also be typed."""

    control: ClassVar = "choice"
    options: tuple[Any, ...] = ()
    holds: type = str
    typed: bool = False
    player: bool = False


@dataclass(frozen=True, kw_only=True)
class Group(_Field):
    control: ClassVar = "group"
    struct: type[msgspec.Struct]
    fields: tuple["Field", ...]

    @property
    def blank(self) -> dict[str, Any]:
        return {field.name: field.default for field in self.fields}

    @property
    def is_card(self) -> bool:
        """Whether this is a few simple facts, led by a choice that a tap can make."""
        lead = self.fields[0]
        simple = not any(isinstance(field, Group | Many) for field in self.fields)
        return simple and isinstance(lead, Choice) and not lead.player

    @property
    def key(self) -> Choice:
        """Of a card's first two facts, such as its suit and number, the one with more options."""
        choices = (each for each in self.fields[:2] if isinstance(each, Choice))
        return max(choices, key=lambda choice: len(choice.options))

    @property
    def special(self) -> tuple[Flag, ...]:
        """A card's flags that make it another kind of card, as a joker is."""
        flags = (field for field in self.fields if isinstance(field, Flag))
        return tuple(flag for flag in flags if self.face({flag.name: True}) != self.face({}))

    @property
    def set_first(self) -> list[Choice]:
        """What is chosen before a card's key and stays for the next: its player and its suit."""
        choices = [each for each in self.fields if isinstance(each, Choice) and each != self.key]
        suits = [each for each in choices if each in self.fields[:2] and not each.player]
        return [each for each in choices if each.player] + suits

    @property
    def rarer(self) -> list["Field"]:
        """The rest of a card's facts."""
        common = (self.key, *self.special, *self.set_first)
        return [field for field in self.fields if field not in common]

    def face(self, draft: dict[str, Any]) -> Face:
        """The card as its game draws it, if it does, or else just its leading values."""
        try:
            part = msgspec.convert(self.blank | draft, self.struct)
        except msgspec.ValidationError:
            part = None
        face = part.face() if part is not None and hasattr(part, "face") else None
        if isinstance(face, Face):
            return face
        label = draft.get(self.key.name)
        rest = (draft.get(field.name) for field in self.fields[:2] if field is not self.key)
        name = next((value for value in rest if isinstance(value, str)), "")
        return Face("?" if label is None else str(label), name)


@dataclass(frozen=True, kw_only=True)
class Many(_Field):
    item: "Field"
    most: int

    @property
    def control(self) -> str:
        if isinstance(self.item, Number):
            return "numbers"
        return "entries" if isinstance(self.item, Group) and not self.item.is_card else "tokens"

    @property
    def lead(self) -> Choice | None:
        """The choice whose options each add an item: a card, or a player."""
        if not isinstance(self.item, Group):
            return self.item if isinstance(self.item, Choice) else None
        first = self.item.fields[0]
        if isinstance(first, Choice) and first.player and not first.optional:
            return first
        return self.item.key if self.item.is_card else None


Field: TypeAlias = Flag | Number | Choice | Group | Many


@cache
def form_for(situation: type[Situation]) -> Group:
    form = _field(inspect.type_info(situation))
    assert isinstance(form, Group)
    return replace(form, title=situation.title)


def _field(info: inspect.Type) -> Field:
    title, extra, optional = "", dict[str, Any](), False
    while isinstance(info, inspect.Metadata | inspect.UnionType):
        if isinstance(info, inspect.Metadata):
            title = title or (info.extra_json_schema or {}).get("title", "")
            extra = (info.extra or {}) | extra
            info = info.type
        else:
            optional = info.includes_none
            (info,) = (each for each in info.types if not isinstance(each, inspect.NoneType))
    return replace(_control(info, extra, optional), title=title, optional=optional)


def _control(info: inspect.Type, extra: dict[str, Any], optional: bool) -> Field:
    suggested = tuple(extra.get("suggest", ()))
    match info:
        case inspect.BoolType():
            return Choice(options=(True, False), holds=bool) if optional else Flag()
        case inspect.EnumType():
            return Choice(options=tuple(member.value for member in info.cls))
        case inspect.StrType():
            return Choice(options=suggested, typed=True, player=extra.get("widget") == "player")
        case inspect.IntType() if suggested:
            return Choice(options=tuple(map(int, suggested)), holds=int)
        case inspect.IntType(ge=int(least), le=int(most)) if most - least < MOST_TAPS:
            return Choice(options=tuple(range(least, most + 1)), holds=int)
        case inspect.IntType():
            return Number(least=info.ge, most=info.le)
        case inspect.StructType():
            return Group(struct=info.cls, fields=tuple(map(_member, info.fields)))
        case inspect.VarTupleType():
            return Many(item=_field(info.item_type), most=info.max_length or MAX_CARDS)
    raise TypeError(f"A situation's form has no control for {info}")


def _member(member: inspect.Field) -> Field:
    field = _field(member.type)
    default = None if member.default is msgspec.NODEFAULT else member.default
    return replace(
        field,
        name=member.encode_name,
        title=field.title or member.name.replace("_", " ").capitalize(),
        default=msgspec.json.decode(msgspec.json.encode(default)),
    )
