"""Reading a posted form into a draft, with the tap that came with it.

A button named `add` has the value `<list's path>=<key>`. One named `remove` has an item's path;
a card that is taken out leaves a gap, which the next card fills.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from rulespal.chat.seat import means_me
from rulespal.referee.situation import ME
from rulespal.web.forms.fields import Choice, Field, Flag, Group, Many, Number

Form = Mapping[str, str]

MAX_ITEMS = 400  # in all of a form's lists together
ROOT = "s"


class Posted:
    """A posted form.

    After `read`, `gaps` has, by a list's path, the place where its next card will go, and `problem`
    names a number that can't be used.
    """

    def __init__(self, form: Form) -> None:
        self._form = form
        self._room = MAX_ITEMS
        self.gaps: dict[str, int] = {}
        self.problem = ""

    def read(self, field: Field, path: str = ROOT) -> Any:
        match field:
            case Flag():
                return self._text(path) == "True"
            case Number():
                text = self._text(path)
                return self._count(field, field.title, text) if text else _unknown(field)
            case Choice():
                return _chosen(field, self._text(f"{path}.typed") or self._text(path))
            case Group():
                draft = {each.name: self.read(each, f"{path}.{each.name}") for each in field.fields}
                return None if field.optional and draft == field.blank else draft
            case Many():
                items = self._items(field, path)
                return None if field.optional and not (items or self._text(path)) else items

    def _text(self, name: str) -> str:
        return self._form.get(name, "").strip()

    def _count(self, field: Number, title: str, text: str) -> int | str:
        number = _number(text)
        if isinstance(number, str):
            self.problem = f"“{title}” takes whole numbers, and “{text[:20]}” isn't one."
        elif field.least is not None and number < field.least:
            self.problem = f"“{title}” can't be less than {field.least:,}."
        elif field.most is not None and number > field.most:
            self.problem = f"“{title}” can't be more than {field.most:,}."
        return number

    def _items(self, field: Many, path: str) -> list[Any]:
        if isinstance(field.item, Number):
            words = re.findall(r"[^\s,;+]+", self._text(path))
            return [self._count(field.item, field.title, word) for word in words if word != "none"]
        count = max(0, min(self._whole(f"{path}.count") or 0, field.most, self._room))
        self._room -= count
        items = [self.read(field.item, f"{path}.{place}") for place in range(count)]
        gap = self._whole(f"{path}.gap")
        if (removed := self._removed(path)) is not None:
            gap = removed if removed in range(count) else None
            items = [item for place, item in enumerate(items) if place != removed]
        elif (added := self._added(field, path)) is not None and count < field.most:
            items.insert(count if gap is None else gap, added)
            gap = None
        if gap is not None and gap in range(len(items)) and field.control == "tokens":
            self.gaps[path] = gap
        return items

    def _whole(self, name: str) -> int | None:
        number = _number(self._text(name))
        return number if isinstance(number, int) else None

    def _removed(self, path: str) -> int | None:
        target, _, place = self._text("remove").rpartition(".")
        number = _number(place)
        return number if target == path and isinstance(number, int) else None

    def _added(self, field: Many, path: str) -> Any:
        """The item for the key that was tapped, or for a name that was typed and left there."""
        target, _, key = self._text("add").partition("=")
        typed = self._text(f"{path}.typed")
        if target != path and not typed:
            return None
        key = (key if target == path else "") or typed
        item, lead = field.item, field.lead
        if lead is not None and lead.player and not key:
            return None
        if not isinstance(item, Group):
            return _chosen(lead, key) if lead else None
        if field.control == "entries":
            return item.blank | ({lead.name: _chosen(lead, key)} if lead else {})
        return self._card(item, f"{path}.next", key)

    def _card(self, card: Group, path: str, key: str) -> dict[str, Any]:
        draft = {field.name: self.read(field, f"{path}.{field.name}") for field in card.fields}
        for flag in card.special:
            if key == f"!{flag.name}":
                plain = {field.name: field.default for field in card.fields[:2]}
                return draft | plain | {flag.name: True}
        return draft | {card.key.name: _chosen(card.key, key)}


def map_players(field: Field, draft: Any, change: Callable[[str], str]) -> Any:
    """The draft with each player's name changed."""
    if draft is None:
        return None
    match field:
        case Choice(player=True):
            return change(draft)
        case Group():
            whole = field.blank | draft
            return {each.name: map_players(each, whole[each.name], change) for each in field.fields}
        case Many():
            return [map_players(field.item, item, change) for item in draft]
    return draft


def players_in(field: Field, draft: Any) -> list[str]:
    found: dict[str, str] = {}
    map_players(field, draft, lambda name: found.setdefault(name, name))
    return list(found)


def _chosen(field: Choice, text: str) -> Any:
    if not text:
        return _unknown(field)
    if field.holds is bool:
        return text == "True"
    if field.holds is int:
        return _number(text)
    return ME if field.player and means_me(text) else text


def _unknown(field: Field) -> Any:
    return None if field.optional else field.default


def _number(text: str) -> int | str:
    """What is not a number stays as typed, so that the form can show it again."""
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        return text
