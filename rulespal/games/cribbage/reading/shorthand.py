"""Spells out cards as people write them: 5H, J♣, A-2-3, 55JQ, "jack of clubs", "four hearts"."""

import re

_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_VARIANTS = str.maketrans("♧♢♡♤❤’ſ", "♣♦♥♠♥'s", "\ufe0f")
# To the shared reader, "A" is an article and "ace" may be a name. This letter is neither.
_ACE = "\N{GREEK CAPITAL LETTER ALPHA}"
_NAMES = {"a": _ACE, "t": "10", "j": "J", "q": "Q", "k": "K"}
_PLURALS = {"a": "aces", "j": "jacks", "q": "queens", "k": "kings"}

_IN_ORDER = (_ACE, *map(str, range(2, 11)), "J", "Q", "K")
_IN_WORDS = ("1", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACES = {"deuce": 1, "trey": 2} | {
    rank.lower(): place for ranks in (_IN_ORDER, _IN_WORDS) for place, rank in enumerate(ranks)
}

_RANK = r"(?:10|[2-9ajqkt])"
_SPELT = rf"(?:10|[1-9jqk]|{_ACE}|deuce|trey|two|three|four|five|six|seven|eight|nine|ten)"
_SEVERAL_OF = r"(?:ace|deuce|trey|jack|queen|king|two|three|four|five|sixe|seven|eight|nine|ten)s\b"
_PLURAL = rf"(?:10|[2-9])'?s\b|{_SEVERAL_OF}"
_SUIT = r"(?:club|diamond|heart|spade)s?"
_RUNNING = "straight|consecutive|successive|back.to.back"
_VERBS = "cut|has|had|holds|play|la[iy]|le[ad]|says|said|peg|score|get|put|call|can|deal|follow|add"
_ACTS = rf"(?:'s|:| (?:then )?(?:{_VERBS}))"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_LETTERED = re.compile(
    rf"\b(?:[Pp]layer ([A-D])\b|([A-D])(?={_ACTS}| the )|(?<=does )([A-D])\b|(B)\b)"
)
_A_TURN = re.compile(r"\bA(?= \w+[,;.] B \w+[,;.])")  # "A 4, B 6," has no ace
_LABEL = re.compile(r"\b([A-Z][a-z]{3,}|person|team|friend) B\b")
_HEADING = _pattern(r"(?<![\d,-] )(?<![\w-])[qa]:|(?<=quick )q\b")  # "Q:" is no queen
_JACK_THE_PLAYER = re.compile(
    rf"(?<!\b[Aa] )(?<![Tt]he )(?<![Mm]y )(?<!his )(?<!, )\bJack(?! led[,.]){_ACTS}"
)
_MAKE_IT = _pattern(r"\b(I|we|they|you|to|and) make (?:it|that)\b")  # no correction, here
_COURT = _pattern(r"\b(?:jack|queen|king|ace)\b")
_GLUED = _pattern(rf"(?<![\w']){_RANK}{{2,8}}(?![\w'])")
_GLUED_SUITS = _pattern(rf"\b(?:{_RANK}[cdhs]){{3,8}}\b")
_SIGNED = _pattern(rf"\b({_RANK}|{_SPELT}) ?(?:of )?([♣♦♥♠])")
_SIGN_FIRST = _pattern(rf"([♣♦♥♠])({_RANK})\b")
_LETTER_SUIT = _pattern(rf"(?<![\w'])({_RANK})('?)([cdhs])(?![\w'])")
_SURELY_SUITED = re.compile(r"\b(?:(?:10|[2-9JQKjqk])[cdhCDH]|(?:10|[2-9JQK])S)\b")
_ALL_SPADES = _pattern(rf"\b(?:{_RANK}s[ ,/-]+){{3}}{_RANK}s\b")
_COUNTED = _pattern(r"\b(?:two|three|four|both|of|trip|triple|double|all|the|my) $")
_GAP = r"[ ,/+-]+(?:and )?"
_LISTED = _pattern(rf"\b(?:10|[2-9jqk])[cdhs]{_GAP}$|^{_GAP}(?:10|[2-9jqk])[cdhs]\b")
_PHRASE = _pattern(r" (?!(?:and|with|cut|turned|in)\b|[jqka][cdhs]\b)(?:[a-z]|\d+\b(?![♣♦♥♠]))")
_RANGE = _pattern(rf"\b({_SPELT}) (?:through|thru)(?: to)?(?: the)? ({_SPELT})\b")
_LONE_LETTER = _pattern(r"(?<![\w'])[at](?![\w'])")
_NAMED_SUIT = _pattern(rf"\b({_SPELT}) (of )?({_SUIT})\b")
_NO_COUNT = _pattern(rf"\b([jqk]|{_ACE}|deuce|trey) (?=\d|{_SEVERAL_OF})")  # "J 5" is not eleven 5s
_SEVERAL = _pattern(rf"\b(trip|triple|quad|double) (?={_PLURAL})")
_ALL_OF = _pattern(rf"\b(?:all )?(two|three|four) (?:(?:of (?:the|my)|{_RUNNING}) )?(?={_PLURAL})")
_TIMES = {"double": "two", "trip": "three", "triple": "three", "quad": "four"}
_SIZES = ("2", "3", "4", "5", "two", "three", "four", "five")
_WORDS = ("as", "ah", "ad", "th")
_NEAR = 16  # letters of context that decide a doubtful token


def spell_out(text: str) -> str:
    """Write each card as a number or a name, and its own suit as a sign after it."""
    text = text.translate(_VARIANTS)
    if text.isupper() and re.search(r"\b(?:I|THE|IS|AND|WHAT|HOW)\b", text):
        text = text.lower()
    text = _lettered(_HEADING.sub(":", text))
    text = _courts(_MAKE_IT.sub(r"\1 made it", text))
    text = _GLUED.sub(_unglued, text)
    text = _GLUED_SUITS.sub(lambda found: re.sub(r"(?i)([cdhs])\B", r"\1 ", found[0]), text)
    if len(_SIGN_FIRST.findall(text)) > len(re.findall(r"\w[♣♦♥♠]", text)):
        text = _SIGN_FIRST.sub(r"\2\1 ", text)
    text = _SIGNED.sub(lambda found: f"{_suited(found[1], found[2])} ", text)
    text = _letter_suits(text)
    text = _LONE_LETTER.sub(_lone_letter, text)
    text = _ALL_OF.sub(r"\1 ", text)
    text = _SEVERAL.sub(lambda found: f"{_TIMES[found[1].lower()]} ", text)
    text = _named_suits(_RANGE.sub(_counted_out, text))
    return _NO_COUNT.sub(r"\1, ", text)


def number_of(word: str) -> int | None:
    """The number of a rank, as it has been spelt out."""
    return _PLACES[word] + 1 if word in _PLACES else None


def _lettered(text: str) -> str:
    """ "Team A" and "B" are players, in a message that has a B."""
    for label in set(_LABEL.findall(text)):
        text = re.sub(rf"(?i:\b{label}) (?=[A-D]\b)", "Player ", text)
    if not re.search(r"\bB\b|[Pp]layer A\b", text):
        return text
    text = _A_TURN.sub("Player A", text)
    return _LETTERED.sub(lambda found: f"Player{''.join(filter(None, found.groups()))}", text)


def _counted_out(found: re.Match[str]) -> str:
    """ "Ace through four" is four cards."""
    low, high = (_PLACES.get(each.lower(), len(_IN_ORDER)) for each in found.groups())
    return "-".join(_IN_ORDER[low : high + 1]) or found[0]


def _suited(rank: str, sign: str) -> str:
    return f"{_NAMES.get(rank.lower(), rank)} {sign}"


def _around(found: re.Match[str]) -> tuple[str, str]:
    text, start, end = found.string, found.start(), found.end()
    return text[max(0, start - _NEAR) : start], text[end : end + _NEAR]


def _courts(text: str) -> str:
    """Write "Jack" and "King" so that they can't be taken for players, unless Jack is one."""
    kept = "Jack" if _JACK_THE_PLAYER.search(text) else ""
    return _COURT.sub(lambda found: kept if found[0] == kept else _NAMES[found[0][0].lower()], text)


def _unglued(found: re.Match[str]) -> str:
    """ "A234" and "7788" are cards; "25", "108" and "at" are not."""
    glued = found[0]
    number = glued.isdigit() and int(glued) < 200
    word = glued.isalpha() and not set(glued.lower()) & set("jqk") and set(glued) != {"A"}
    if number or word or glued.lower() in ("aka", "kat"):
        return glued
    return "-".join(_NAMES.get(rank, rank) for rank in re.findall(_RANK, glued.lower()))


def _letter_suits(text: str) -> str:
    """ "5s" is the five of spades among other suited cards, and else it is several fives."""
    in_use = bool(_SURELY_SUITED.search(text) or _ALL_SPADES.search(text))

    def spelt(found: re.Match[str]) -> str:
        token, rank, suit = found[0], found[1].lower(), found[3].lower()
        if not found[2] and _is_suited(found, in_use):
            return _suited(rank, _SIGNS[suit])
        several = rank != "a" or (token[0] == "A" and _COUNTED.search(_around(found)[0]))
        return _PLURALS.get(rank, token) if suit == "s" and several else token

    return _LETTER_SUIT.sub(spelt, text)


def _is_suited(found: re.Match[str], in_use: bool) -> bool:
    """`in_use` is whether the message surely writes suits as letters."""
    token = found[0]
    before, after = _around(found)
    if token.isupper():
        return True
    if token[0] in "AaTt":
        is_a_word = token.lower() in _WORDS and _PHRASE.match(after)
        return in_use and not is_a_word
    if token[-1] != "s":
        return True
    if counted := _COUNTED.search(before):  # "two 5s", and "the 5s"
        return in_use and counted[0].lower() in ("the ", "my ", "of ")
    listed = _LISTED.search(before) or _LISTED.match(after)
    return in_use or bool(listed and not re.search(r"\b[234] $", before))


def _lone_letter(found: re.Match[str]) -> str:
    """An "A" is an ace, and a "T" a ten, where it can't be the start of a phrase."""
    before, after = _around(found)
    ends = re.match(rf"[,/+>)?.!;-]| *$| *\n| [-+>] | (?:and|then|of {_SUIT})\b", after)
    in_a_row = re.match(rf"(?i) {_RANK} {_RANK}\b", after) and not re.search(r"[a-z]{2} $", before)
    opens = re.search(r"(?:^|[.?!:\n])\W*$", before)
    capital = found[0].isupper() and (not opens or re.match(r" [AT]\b", after))
    return _NAMES[found[0].lower()] if ends or in_a_row or capital else found[0]


def _named_suits(text: str) -> str:
    """ "4 hearts" is one card in a list of such cards, and else it is four cards."""
    cards = len(_NAMED_SUIT.findall(text)) > 2 and text.count(" of ") < 2

    def spelt(found: re.Match[str]) -> str:
        if not found[2] and not cards and found[1].lower() in _SIZES and found[3][-1] in "sS":
            return f"{found[1]} cards {found[3]}"
        return _suited(found[1], _SIGNS[found[3][0].lower()])

    return _NAMED_SUIT.sub(spelt, text)
