"""Finds the players: names, relations, "me", and whom each pronoun means."""

from dataclasses import dataclass, field

from rulespal.referee.reading.spelling import EVERYDAY, uses
from rulespal.referee.reading.story import Mention, link
from rulespal.referee.situation import ME

SOMEONE = "someone"
LONGEST_NAME = 30

_PERSON = frozenset(["person"])
_POSSESSIVE_PRONOUNS = ("my", "mine", "his", "hers", "their", "theirs", "your")
_TITLES = ("uncle", "aunt", "auntie", "aunty", "grandma", "grandpa", "granny", "nana", "grandad")
_ALSO_NAMES = frozenset(
    "will may even mark per drew pop rob chuck nick jack king ace violet ty yo ya bin tuck pine".split()  # noqa: SIM905
)
_DONE_BY_A_PERSON = ("have", "say", "win", "take", "play", "get", "want", "personal", "discard")


def mark_names(lines: list[list[Mention]]) -> None:
    """Make a person of each name. A word that is a name once is one wherever it stands."""
    mentions = [mention for line in lines for mention in link(line)]
    capitals = [each for each in mentions if _has_capital(each) and len(each.text) > 1]
    cased = (
        any(_is_capitalised(each) and each.isa("unknown") for each in capitals) or len(capitals) > 2
    )
    spelt: dict[str, str] = {}
    for mention in mentions:
        if _looks_like_a_name(mention, cased, len(lines) > 1):
            spelt.setdefault(mention.word, mention.text[:LONGEST_NAME])
    for mention in mentions:  # "Zed and Yas": the company that a word keeps
        if mention.isa("unknown") and _is_rare(mention) and _in_a_list(mention, spelt):
            spelt.setdefault(mention.word, mention.text[:LONGEST_NAME])
    suited = sum(each.isa("suit") and not each.isa("namelike") for each in mentions)
    for mention in mentions:
        if mention.isa("unknown"):
            _possessive_without_apostrophe(mention, spelt)
        if mention.word in spelt and (mention.isa("unknown") or _is_the_player(mention, suited)):
            mention.kinds, mention.value = _PERSON | {"name"}, spelt[mention.word]


def _has_capital(mention: Mention) -> bool:
    return mention.text[:1].isupper() and not mention.text[1:].isupper()


def _is_capitalised(mention: Mention) -> bool:
    """Whether it has a capital that the start of a sentence doesn't explain."""
    opens = not mention.prev or mention.prev.isa("stop", "query", "colon")
    return _has_capital(mention) and not opens


def _is_rare(mention: Mention) -> bool:
    inflected = len(mention.word) > 5 and mention.word.endswith(("ing", "ed", "ly"))
    return (
        len(mention.word) > 1
        and uses(mention.word) < EVERYDAY
        and not inflected
        and not mention.prev.isa("a", "the", "my")
    )


def _looks_like_a_name(mention: Mention, cased: bool, several_lines: bool) -> bool:
    following = (
        mention.next.next
        if mention.next.isa("just", "same", "filler") or mention.next.word in ("then", "plus")
        else mention.next
    )
    labels = (
        several_lines
        and not mention.prev
        and (following.isa("colon", "dash") or following.word == "|")
        and (
            len(mention.word) > 1
            or mention.text.isupper()
            and several_lines
            and not mention.isa("a")
        )
    )
    acts = following.isa(*_DONE_BY_A_PERSON) or (following.isa("and") and following.next.isa("me"))
    if (
        mention.isa("suit", "piece")
        and _has_capital(mention)
        and not mention.isa("namelike")
        and (mention.prev.isa("relation") or mention.isa("suit"))
        and (
            mention.prev.isa("relation", "nickname")
            or following.word in ("has", "had", "says", "called")
        )
    ):
        mention.kinds |= {"namelike"}
        return True
    if mention.isa("namelike"):
        passive = following.next.isa("be", "play", "on") and not following.next.article
        acts |= following.isa("verb") and not following.isa("go", "piece", "finish")
        acts &= not (following.isa("play") and following.next.isa("it", "the"))  # "Rex hit it"
        acts &= not passive and not mention.prev.isa(
            "play", "a", "the", "my", "of", "all", "number"
        )
        owns = following.isa("'s") and following.next.isa("noun")
        introduced = following.word == "(" and following.next.isa("my", "we", "yes")
        return (
            acts
            or owns
            or labels
            or introduced
            or mention.prev.isa("relation", "nickname")
            or mention.prev.word == "called"
        )
    if not mention.isa("unknown"):
        if mention.word not in _ALSO_NAMES or mention.prev.isa(
            "a", "the", "my", "suit", "person", "me"
        ):
            return False
        third_person = (
            not mention.prev.isa("have", "be", "we", "not", "do", "can", "to")
            and following.isa("verb", "left")
            and (
                following.word.endswith(("s", "ed", "left"))
                or following.isa("past", "go", "win")
                or following.word in ("said", "put", "laid", "took")
                or following.isa("term")
            )
        )
        valued = (
            following.isa("number", "'s", "colon")
            and following.word != "one"
            and _has_capital(mention)
            and not mention.isa("verb", "suit", "number")
        )
        return (
            labels
            or third_person
            or valued
            or (acts and following.isa("and"))
            or (_is_capitalised(mention) and not following.isa("of"))
        )
    if len(mention.word) == 1 and not labels:
        return False
    if _is_capitalised(mention):
        of_a_suit = mention.prev.isa("of") and mention.prev.prev.isa("number")
        return not mention.prev.isa("a", "the") and not following.isa("suit-word") and not of_a_suit
    in_place = following.isa("verb", "'s", "colon", "number", "be", "suit", "on", "nothing", "not")
    in_place |= (
        acts or following.isa("term", "can", "do", "left") or mention.next.word in ("out", "(")
    )
    in_place |= (
        mention.next.isa("same")
        and mention.next.next.isa("verb")
        or mention.next.isa("from")
        and _has_capital(mention)
    )
    in_place |= (
        _has_capital(mention)
        and following.isa("unknown")
        and following.word.endswith(("ed", "ght"))
    )
    in_place |= mention.prev.isa("colon") and _has_capital(mention)
    in_place |= following.isa("comma") and following.next.isa("who", "my", "we")
    if _has_capital(mention):
        return (
            labels
            or (acts and (following.isa("and") or uses(mention.word) < 10 * EVERYDAY))
            or (in_place and _is_rare(mention))
        )
    return (labels or in_place) and not cased and _is_rare(mention) and not _describes(mention)


def _describes(word: Mention) -> bool:
    """Whether an unknown word stands as an adjective does: "two measly Snacks"."""
    if word.prev.word in ("i", "he", "she", "we", "they"):
        return True
    if (
        word.word.endswith("s")
        and uses(word.word)
        and (word.prev.isa("person", "me", "pronoun") or word.prev.prev.isa("my", "the"))
    ):
        return True  # or as a verb does
    return (
        word.next.isa("noun") and not word.next.isa("verb") and word.prev.isa("number", "unknown")
    )


def _in_a_list(mention: Mention, names: dict[str, str]) -> bool:
    def is_person(each: Mention) -> bool:
        return each.word in names or each.isa("me", "relation")

    before, after = mention.prev, mention.next
    return (before.isa("and") and is_person(before.prev)) or (
        after.isa("and") and is_person(after.next)
    )


def _possessive_without_apostrophe(mention: Mention, names: dict[str, str]) -> None:
    if mention.word.endswith("s") and mention.word[:-1] in names:
        mention.kinds = _PERSON | {"name", "possessive"}
        mention.value = names[mention.word[:-1]]
        mention.word = ""


def _is_the_player(mention: Mention, suited: int) -> bool:
    """For a player named like a card or a common word: whether this use is the player."""
    if not mention.isa("namelike"):
        return not mention.prev.isa("a", "the", "my", "me", "suit") and (
            _has_capital(mention)
            or not mention.isa("verb", "do", "can")
            or mention.next.isa("verb", "left")
        )
    if mention.prev.isa("play", "a", "the", "my", "of", "all", "draw", "have"):
        return False
    return not (
        mention.next.isa("number") and mention.isa("suit") and (suited or mention.text.islower())
    )


@dataclass
class Cast:
    """The people met so far in a conversation, most recent last."""

    recent: list[str] = field(default_factory=list)
    genders: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    last_speaker: str = ME  # whom "you" means in a log
    reporters: set[str] = field(default_factory=set)  # who has only given an opinion, or stood by

    def read(self, line: list[Mention], *, logged: bool) -> list[Mention]:
        """Make each person one mention. In a log, "I" is whoever the line is labelled with."""
        speaker = ME
        kept: list[Mention] = []
        for mention in link(line):
            if mention.isa("'s"):
                _apostrophe_s(mention, kept)
                continue
            if (
                mention.isa("relation")
                and mention.prev.isa("comma")
                and (mention.next.isa("query", "stop") or not mention.next)
            ):
                mention.kinds = frozenset(["filler"])  # "what's it worth, mate?"
            elif mention.isa("relation", "name"):
                self._named(mention, kept)
            elif mention.isa("me", "my", "you") and not mention.prev.isa("my"):
                self._become(
                    mention,
                    speaker
                    if mention.isa("me", "my")
                    else self.last_speaker
                    if speaker != ME
                    else ME,
                )
            elif mention.isa("someone"):
                self._become(mention, SOMEONE)
            elif (
                mention.word == "they"
                and mention.next.isa("be")
                and not mention.next.next.isa("verb", "on", "both")
            ):
                mention.kinds = frozenset(["it"])
            elif mention.isa("pronoun") and (mention.value != "they" or not self._several()):
                self._become(mention, self._meant_by(mention.value))
            elif (
                mention.isa("number")
                and mention.prev.word in ("player", "p")
                and not mention.prev.prev.isa("number")
            ):
                kept.pop()
                mention.number = None
                self._become(mention, f"Player {mention.text}")
            kept.append(mention)
            if logged and len(kept) == 2 and mention.isa("colon") and kept[0].isa("person"):
                speaker = kept[0].value
        self.last_speaker = (
            speaker
            if speaker != self.last_speaker
            else next((each for each in reversed(self.recent) if each != speaker), ME)
        )
        return kept

    def _several(self) -> bool:
        return len([each for each in self.recent if each not in (ME, SOMEONE)]) > 1

    def _named(self, mention: Mention, kept: list[Mention]) -> None:
        name, gender = mention.value, ""
        if mention.isa("relation"):
            name, gender = mention.text, mention.value
            if kept and kept[-1].isa("size"):
                name = f"{kept.pop().text} {name}"
            if kept and kept[-1].isa("possessive", "we", "the"):
                kept.pop()
            name = self.aliases.setdefault(mention.word, name)
        elif mention.prev.isa("nickname") and (
            relation := next(
                (each for each in reversed(kept[-6:]) if each.isa("relation", "youngest")), None
            )
        ):
            relation.kinds, relation.value = _PERSON | {"name"}, name
            del kept[kept.index(relation) :]
        elif kept and kept[-1].isa("relation") and not self._stands_alone(kept[-1], mention):
            relation = kept.pop()
            gender = self.genders.get(relation.value, "")
            self.recent.remove(relation.value)
            titled = f"{relation.text} {name}" if relation.word in _TITLES else name
            name = self.aliases[relation.word] = self.aliases.setdefault(name, titled)
        else:
            name = self.aliases.get(name, name)
        self.genders.setdefault(name, gender)
        self._become(mention, name)

    @staticmethod
    def _stands_alone(relation: Mention, name: Mention) -> bool:
        return relation.isa("possessive") or relation.next is not name

    def _become(self, mention: Mention, name: str) -> None:
        owns = mention.word in _POSSESSIVE_PRONOUNS or (
            mention.word == "her"
            and mention.next.isa("noun", "number", "term", "last", "nth", "filler", "other")
        )
        kept = mention.kinds & {"relation", "possessive", "pronoun", "name", "you"}
        mention.kinds = _PERSON | kept | ({"possessive"} if owns else set())
        mention.value = name
        if not mention.isa("pronoun"):
            reports = (
                mention.next.isa("say")
                or mention.prev.isa("with", "from", "to", "than")
                and not mention.next.isa("number", "verb")
            ) and (name not in self.recent or name in self.reporters)
            (self.reporters.add if reports else self.reporters.discard)(name)
            self.recent = [each for each in self.recent[-8:] if each != name] + [name]

    def _meant_by(self, gender: str) -> str:
        others = [each for each in reversed(self.recent) if each not in (ME, SOMEONE)]
        others += [SOMEONE] * (SOMEONE in self.recent)
        known = [each for each in others if self.genders.get(each) == gender]
        for name in [
            each for each in others if each not in self.reporters or not known or each in known
        ]:
            if gender == "they" or self.genders.get(name) in (gender, "", "any", None):
                if gender != "they":
                    self.genders[name] = gender
                return name
        name = {"he": "he", "she": "she"}.get(gender, "they")
        self.genders[name] = gender
        self.recent.append(name)
        return name


def _apostrophe_s(mention: Mention, kept: list[Mention]) -> None:
    """Read "'s" as a possessive, or as "is" or "has"."""
    following = mention.next
    verb = following.isa("a", "the", "on", "not", "just", "earlier", "want", "be") or (
        following.isa("verb")
        and not following.isa("noun")
        and following.word not in ("had", "has", "go")
    )
    verb &= following.word not in ("is", "was", "are")
    if kept and kept[-1].isa("person") and not kept[-1].isa("pronoun") and not verb:
        kept[-1].kinds |= {"possessive"}
    else:
        mention.kinds, mention.word = frozenset(["be"]), "is"
        kept.append(mention)
