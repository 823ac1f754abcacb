"""Words, stems and sentences."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

# Scripts that are written without spaces are indexed a character at a time.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+(?:['’][a-z]{{1,2}}\b)?")
_SENTENCE_END = re.compile(r"(?<=[.!?…])[\"”’»)]*\s+(?=[\"“«(]?[^\Wa-zа-я])|(?<=[。！？])|\n+")
_NO_END = re.compile(r"(?:\b(?:e\.g|i\.e|vs|mr|mrs|col|prof|no|p|fig)|^\W*\w{1,2})\.\s*$", re.I)

ENGLISH_FILLER = frozenset(
    """a about am an and any are as at be been being but by can could did do does doing for from
    had has have he her hers him his how i if im in into is it its ive just me my of on or our
    ours please she should so some than that the their them then there these they this those to
    u ur us was we were what whats when where which who whom why will with would you your
    yours""".split()  # noqa: SIM905
)
_RUSSIAN_FILLER = frozenset(
    """а бы был была были было быть в вам вас во вот вы где да для его ее если есть же за и из или
    им их к как какая какие какой когда кто ли меня мне мной могу мой может можно мы на надо нам
    нас не нет но нужно о об он она они оно от по при с со так там то тоже ты у чем что чтобы эта
    эти это этот я""".split()  # noqa: SIM905
)
FILLER = ENGLISH_FILLER | _RUSSIAN_FILLER

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_SAME = {word: str(number) for number, word in enumerate(_NUMBERS.split())} | {
    "bought": "buy",
    "built": "build",
    "cannot": "not",
    "cant": "not",
    "chose": "choose",
    "chosen": "choose",
    "dealt": "deal",
    "dice": "die",
    "doesnt": "not",
    "dont": "not",
    "drawn": "draw",
    "drew": "draw",
    "gave": "give",
    "given": "give",
    "goes": "go",
    "held": "hold",
    "kept": "keep",
    "laid": "lay",
    "lost": "lose",
    "paid": "pay",
    "ran": "run",
    "shown": "show",
    "sold": "sell",
    "spent": "spend",
    "stole": "steal",
    "stolen": "steal",
    "taken": "take",
    "threw": "throw",
    "thrown": "throw",
    "took": "take",
    "went": "go",
    "won": "win",
}
_BRITISH = re.compile(r"(?<=...)our$")
_STEMMERS = Stemmer.Stemmer("english"), Stemmer.Stemmer("russian")
_STEMMING = threading.Lock()  # a stemmer has state


def words(text: str) -> list[str]:
    """The text's words in lower case, without endings such as 's and 're."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").replace("’", "'")
    return [
        "not" if word.endswith("n't") else word.partition("'")[0] for word in WORD.findall(plain)
    ]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    word = _SAME.get(word, word)
    if word[:-1].isdigit() and word.endswith("s"):
        return word[:-1]
    with _STEMMING:
        root = str(_STEMMERS["а" <= word[:1] <= "я"].stemWord(word))
    return _BRITISH.sub("or", root)


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def terms(text: str) -> list[str]:
    """The stems of the words that say what the text is about."""
    return [stem(word) for word in words(text) if word not in FILLER]


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each sentence or line of the text starts and ends."""
    spans, start = [], 0
    for gap in _SENTENCE_END.finditer(text):
        end = gap.start() + len(gap.group().rstrip())
        if "\n" in gap.group() or not _NO_END.search(text[start:end][-40:]):
            spans.append((start, end))
            start = gap.end()
    spans.append((start, len(text)))
    return [(start, end) for start, end in spans if text[start:end].strip()]
