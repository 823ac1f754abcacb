"""Sets small talk aside, so that the 5 of "dinner is in 5" is taken for no card.

A logistic model weighs each clause that names nothing in the game. training/chatter.py fits it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec

from rulespal.referee.reading.forms import form
from rulespal.referee.reading.story import Clause, Mention, Sentence, Span, reindex, words_of

WEIGHTS = Path(__file__).with_suffix(".json")
SURE_FROM = 2.0  # the log odds from which a clause is chatter

_MARKS = ("stop", "query", "comma", "break", "dash", "colon")
_AGES_MATTER = ("start", "youngest", "oldest")
_LONGEST_CONTEXT = 30  # words of a sentence that colour its clauses


def without_chatter(turns: list[list[Clause]]) -> tuple[list[list[Clause]], Span]:
    """Each message's other clauses, and the chatter's words, which lose their kinds."""
    chatter = {clause for turn in turns for clause in chatter_in(turn)}
    words = words_of(clause for turn in turns for clause in turn if clause in chatter)
    for word in words:
        if not word.isa(*_MARKS):
            word.kinds = frozenset(["idle-number" if word.isa("number") else "chatter"])
    reindex(chatter)
    return [[clause for clause in turn if clause not in chatter] for turn in turns], words


def chatter_in(turn: Sequence[Clause]) -> list[Clause]:
    """A message that seems to be all chatter may be an answer, and is left whole."""
    weights = _weights()
    found = [
        clause
        for clause, traits in described(turn)
        if sum(weights.get(trait, 0) for trait in traits) >= SURE_FROM
    ]
    return found if len(found) < len(turn) else []


def described(turn: Sequence[Clause]) -> Iterator[tuple[Clause, set[str]]]:
    """The clauses that could be chatter, each with the traits that the model weighs."""
    ages_matter = words_of(turn).has(*_AGES_MATTER)
    context = cache(_context)
    for clause in turn:
        if _names_a_thing(clause) or (ages_matter and _could_give_an_age(clause)):
            continue
        if _gives_a_headcount(clause):
            continue
        if clause.sentence.turn and clause.has("number"):
            continue  # in a follow-up, any words may bring the new number
        place = {
            "first" if clause.sentence is turn[0].sentence else "",
            "last" if clause.sentence is turn[-1].sentence else "",
            "follow-up" if clause.sentence.turn else "",
            "lines" if turn[-1].sentence.line else "",
        }
        yield clause, {"base", *place, *_traits(clause), *context(clause.sentence)} - {""}


def _names_a_thing(clause: Clause) -> bool:
    """Whether it has a game's word. Among strange words a verb may have its everyday sense."""
    terms = clause.all("term")
    everyday = clause.has("unknown") and all(each.isa("verb") for each in terms)
    return bool(terms) and (not everyday or clause.has("piece", "person"))


def _gives_a_headcount(clause: Clause) -> bool:
    """As in "we are nine at the lake"."""
    verb = clause.first("we").next
    return verb.word in ("are", "number") and verb.next.isa("number") and not verb.next.unit


def _could_give_an_age(clause: Clause) -> bool:
    return clause.has("person") and clause.has("number", "aside") and clause.has("be")


def _traits(clause: Clause) -> set[str]:
    forms = ["^", *map(form, clause), "$"]
    kinds = ["^", *map(_kind, clause), "$"]
    return {
        *(f"word {form}" for form in forms[1:-1]),
        *(f"words {one} {other}" for one, other in pairwise(forms)),
        *(f"kind {kind}" for word in clause for kind in word.kinds),
        *(f"kinds {one} {other}" for one, other in pairwise(kinds)),
        f"strange {_strangeness(clause)}",
    }


def _context(sentence: Sentence) -> set[str]:
    words = Span(sentence.mentions[:_LONGEST_CONTEXT])
    traits = {f"near {form(word)}" for word in words if not word.isa("term")}
    traits |= {f"near {kind}" for kind in ("term", "aside", "occasion") if sentence.has(kind)}
    return {*traits, f"near strange {_strangeness(words)}", f"asks {sentence.question}"}


def _kind(word: Mention) -> str:
    return min(word.kinds - {"noun", "verb"}, default="")


def _strangeness(words: Span) -> int:
    """The share of words that the reader doesn't know, in fifths."""
    return 5 * len(words.all("unknown")) // len(words)


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, float])
