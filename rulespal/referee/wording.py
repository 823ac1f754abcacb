"""Small pieces of English that rulings share."""

from collections.abc import Iterable, Mapping, Sequence

from rulespal.referee.situation import ME

_THIRD_PERSON = {"have": "has", "are": "is", "go": "goes", "do": "does", "were": "was"}


def name(player: str | None) -> str:
    return "you" if player == ME else player or "someone"


def whose(player: str | None) -> str:
    pronouns = {ME: "your", "he": "his", "she": "her", "they": "their"}
    return pronouns.get(player, f"{player}'s") if player else "the"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def names(players: Iterable[str | None]) -> str:
    return listed(map(name, players))


def does(players: str | Sequence[str] | None, verb: str) -> str:
    """A subject with its verb agreeing: "you win", "Ann wins", "Ann and Bo win"."""
    group = [players] if players is None or isinstance(players, str) else list(players)
    if len(group) == 1 and group[0] != ME:
        verb = _THIRD_PERSON.get(verb, f"{verb}s")
    return f"{names(group)} {verb}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if abs(number) == 1 else plural or noun + 's'}"


def figure(number: int) -> str:
    """A number with a true minus sign, which a small screen doesn't lose."""
    return f"−{-number}" if number < 0 else str(number)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Start with a capital and end with a stop."""
    return capital(text) + ("" if text.endswith((".", "?", "!")) else ".")


def sentences(*parts: str) -> str:
    return " ".join(sentence(part) for part in parts if part)


def by_player(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{name(player)} {figure(number)}" for player, number in numbers.items())


def added(numbers: Sequence[int]) -> str:
    """A sum written out: "4 + 0 − 3 = 1", or the number itself if there is only one."""
    if len(numbers) < 2:
        return figure(sum(numbers))
    terms = "".join(f" {'−' if number < 0 else '+'} {abs(number)}" for number in numbers[1:])
    return f"{figure(numbers[0])}{terms} = {figure(sum(numbers))}"


def ordinal(number: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth", "sixth")
    if 1 <= number <= len(words):
        return words[number - 1]
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def nth(noun: str, place: int, among: int) -> str:
    """One of several, "second dish", or just "dish" if it is the only one."""
    return f"{ordinal(place)} {noun}" if among > 1 else noun
