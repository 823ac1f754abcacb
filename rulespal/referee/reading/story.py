"""What the reader makes of a conversation: mentions, in clauses, in a story."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from rulespal.referee.situation import ME
from rulespal.referee.table import Table


class Standing(Enum):
    FACT = auto()
    PROPOSAL = auto()  # a move that somebody wants to make, or a what-if
    CLAIM = auto()  # what somebody says is so, which a ruling never rests on
    DOUBT = auto()  # what the writer says is not known
    PAST = auto()  # background: what happened in an earlier round, or nearly happened


class Ask(Enum):
    NOTHING = auto()
    LEGAL = auto()
    SCORE = auto()
    WINNER = auto()
    STARTER = auto()
    OVER = auto()
    NEXT = auto()


@dataclass(eq=False)
class Mention:
    """A word or phrase, with what it can mean and where it stands."""

    kinds: frozenset[str] = frozenset()
    text: str = ""
    word: str = ""
    value: str = ""  # which one of its kind: a person's name, a suit, a Flavor
    number: int | None = None
    suit: str = ""
    unit: frozenset[str] = frozenset()  # the kinds of the noun that a number counts
    count: int | None = None  # the number that counts a noun
    article: str = ""  # "a", "the" or "this"
    owner: str = ""  # the "my" of "my dish", or the "for Ann" of "6 for Ann"
    negated: bool = False
    used: bool = False
    index: int = 0
    clause: "Clause" = field(default_factory=lambda: _NOWHERE, repr=False)
    _prev: "Mention | None" = field(default=None, repr=False)
    _next: "Mention | None" = field(default=None, repr=False)

    def isa(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def counts(self, *kinds: str) -> bool:
        return not self.unit.isdisjoint(kinds)

    def __bool__(self) -> bool:
        return bool(self.kinds)

    @property
    def prev(self) -> "Mention":
        return self._prev or NOTHING

    @property
    def next(self) -> "Mention":
        return self._next or NOTHING

    def before(self, reach: int = 6, *, across: bool = False) -> "Span":
        """The mentions just before, nearest first: in the clause, or `across` the sentence."""
        return Span(self._walk("prev", reach, across))

    def after(self, reach: int = 6, *, across: bool = False) -> "Span":
        return Span(self._walk("next", reach, across))

    def _walk(self, direction: str, reach: int, across: bool) -> Iterator["Mention"]:
        mention = self
        for _ in range(reach):
            mention = getattr(mention, direction)
            if not mention or mention.clause.sentence is not self.clause.sentence:
                return
            if not across and mention.clause is not self.clause:
                return
            yield mention

    @property
    def players(self) -> tuple[str, ...]:
        """Whose this is: its own owner, or the clause's subjects, or else the writer."""
        return (self.owner,) if self.owner else self.clause.subjects or (ME,)

    @property
    def player(self) -> str:
        return self.players[0]

    @property
    def proposed(self) -> bool:
        return self.clause.standing is Standing.PROPOSAL


def link(mentions: list[Mention]) -> list[Mention]:
    for index, mention in enumerate(mentions):
        mention.index = index
        mention._prev = mentions[index - 1] if index else None
        mention._next = mentions[index + 1] if index + 1 < len(mentions) else None
    return mentions


class Span:
    """A run of mentions that can be searched by kind."""

    def __init__(self, mentions: Iterable[Mention] = ()) -> None:
        self.mentions = list(mentions)

    def __iter__(self) -> Iterator[Mention]:
        return iter(self.mentions)

    def __len__(self) -> int:
        return len(self.mentions)

    @cached_property
    def _by_kind(self) -> dict[str, list[Mention]]:
        index: dict[str, list[Mention]] = {}
        for mention in self.mentions:
            for kind in mention.kinds:
                index.setdefault(kind, []).append(mention)
        return index

    def changed(self) -> None:
        self.__dict__.pop("_by_kind", None)

    def has(self, *kinds: str) -> bool:
        return any(kind in self._by_kind for kind in kinds)

    def all(self, *kinds: str) -> list[Mention]:
        if len(kinds) == 1:
            return list(self._by_kind.get(kinds[0], ()))
        return [mention for mention in self.mentions if mention.isa(*kinds)]

    def first(self, *kinds: str) -> Mention:
        return next(iter(self.all(*kinds)), NOTHING)

    def last(self, *kinds: str) -> Mention:
        return next(reversed(self.all(*kinds)), NOTHING)

    def affirms(self, *kinds: str) -> bool:
        return any(not mention.negated for mention in self.all(*kinds))

    def denies(self, *kinds: str) -> bool:
        return any(mention.negated for mention in self.all(*kinds))

    def counting(self, *units: str) -> list[Mention]:
        """The numbers that count one of these kinds of noun."""
        return [mention for mention in self.all("number") if mention.counts(*units)]

    def until(self, *kinds: str) -> "Span":
        stop = self.first(*kinds)
        return Span(self.mentions[: self.mentions.index(stop)]) if stop else self

    def use(self) -> None:
        """Mark everything here as accounted for."""
        for mention in self.mentions:
            mention.used = True


def words_of(spans: Iterable[Span]) -> Span:
    return Span(mention for span in spans for mention in span)


class Sentence(Span):
    def __init__(self, *, turn: int = 0, line: int = 0) -> None:
        super().__init__()
        self.turn = turn  # which message of the conversation it is in
        self.line = line  # and which line of that message
        self.question = False


class Clause(Span):
    def __init__(self, sentence: Sentence) -> None:
        super().__init__()
        self.sentence = sentence
        self.subjects: tuple[str, ...] = ()
        self.named = False  # whether the subjects stand in the clause, or are carried over
        self.standing = Standing.FACT
        self.claimant = ""

    @property
    def opener(self) -> Mention:
        return self.mentions[0]


def reindex(clauses: Iterable[Clause]) -> None:
    """Have these clauses and their sentences take note that mentions' kinds have changed."""
    for clause in clauses:
        clause.changed()
        clause.sentence.changed()


_NOWHERE: Clause = Clause(Sentence())
NOTHING = Mention()  # stands where there is no mention, so that look-ups can be chained


class Story(Span):
    """A conversation, read. Its mentions are all but the claims and doubts, which stand apart."""

    def __init__(
        self,
        clauses: list[Clause],
        question: Span,
        ask: Ask,
        table: Table,
        *,
        implied: bool = False,
    ) -> None:
        self.clauses = [
            each for each in clauses if each.standing in (Standing.FACT, Standing.PROPOSAL)
        ]
        self.doubts = words_of(each for each in clauses if each.standing is Standing.DOUBT)
        self.claims = [each for each in clauses if each.claimant]
        super().__init__(words_of(self.clauses))
        self.everything = words_of(clauses)
        self.question = question
        self.ask = ask
        self.implied = implied  # whether nothing is asked, and a move is only told of
        self.chatty = False  # whether small talk was set aside
        self.table = table
        self.assumed: list[str] = []
        self.unexplained: list[Mention] = []  # words that could forbid what looks allowed
        self.misread: list[Mention] = []  # words that put any ruling in doubt

    def changed(self) -> None:
        """Take note that the kinds of some mentions have been changed."""
        super().changed()
        self.question.changed()
        reindex(self.clauses)

    @cached_property
    def people(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.value for each in self.everything.all("person")))

    @cached_property
    def asked_about(self) -> str | None:
        """The one player whose number the question wants, if it is about just one."""
        if _is_about_everyone(self.question):
            return None
        people = {each.value for each in self.question.all("person") if _is_asked_about(each)}
        if _asks_as_scorekeeper(self.question):
            people.discard(ME)
        return people.pop() if len(people) == 1 else None

    def count_of(self, *units: str) -> int | None:
        """The last number given for these nouns, which is then accounted for."""
        numbers = Span(self.counting(*units))
        numbers.use()
        last = numbers.last("number")
        self.unexplained += [
            each
            for each in numbers
            if each.number != last.number and each.clause.sentence.turn == last.clause.sentence.turn
        ]
        return last.number

    def assume(self, text: str) -> None:
        if text not in self.assumed:
            self.assumed.append(text)


def _is_asked_about(person: Mention) -> bool:
    """Not so the people of "could you...", "I need...", "for my group" or "not mine"."""
    if person.prev.word == "not" or person.next.isa("group"):
        return False
    if person.word == "you" and person.prev.isa("can"):
        return not person.next.isa("score", "sum", "say", "give", "anew")
    return person.word != "i" or all(each.word != "need" for each in person.after(2))


def _asks_as_scorekeeper(question: Span) -> bool:
    """As in "what should I note for that hand?", which need not be the writer's own."""
    obliged = any(each.word in ("should", "shall") for each in question)
    return obliged and question.has("for") and not question.first("for").next.isa("person")


def _is_about_everyone(question: Span) -> bool:
    """A question such as "how do I score this game?" or "what does each get?"."""
    verb = question.first("score")
    for_oneself = question.first("what").next.isa("do") and verb.prev.isa("person")
    if verb.word == "score" and verb.next.isa("round", "game", "it") and not for_oneself:
        return True
    if question.has("all", "both", "we", "scores", "who", "others"):
        return True
    return any(not each.prev.isa("number", "point", "card") for each in question.all("each"))
