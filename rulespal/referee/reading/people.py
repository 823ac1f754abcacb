"""Finds the players: names, relations, "me", and whom each pronoun means."""

from dataclasses import dataclass, field

from rulespal.referee.reading.given_names import USUAL_PRONOUN
from rulespal.referee.reading.names import find_names, gloss_on, is_nicknamed, means_the_player
from rulespal.referee.reading.story import NOTHING, Mention, Span, link
from rulespal.referee.situation import ME

SOMEONE = "someone"

_NAME = frozenset(["person", "name"])
_KEPT_BY_A_PERSON = frozenset(["relation", "possessive", "pronoun", "name", "you"])
_POSSESSIVE_PRONOUNS = ("my", "mine", "his", "hers", "their", "theirs", "your")
_OWNED = ("noun", "number", "term", "last", "nth", "filler", "other")
_MINE = ("hand", "score", "particular", "turn", "go", "last")
_TITLES = ("uncle", "aunt", "auntie", "aunty", "grandma", "grandpa", "granny", "nana", "grandad")
_ASKED_OF_THE_REFEREE = ("explain", "help", "confirm", "settle", "check")
_REMEMBERED = 8  # how many people before the latest a pronoun can mean
_NICKNAME_REACH = 6  # how far a nickname can stand from the relation that it names


def mark_names(lines: list[list[Mention]]) -> None:
    """Make a person of each name. A word that is a name once is one wherever it stands."""
    mentions = [mention for line in lines for mention in link(line)]
    names = find_names(mentions, several_lines=len(lines) > 1)
    suits_told = any(each.isa("suit") and not each.isa("namelike") for each in mentions)
    for mention in mentions:
        word = mention.word
        if mention.isa("unknown") and word.endswith("s") and word[:-1] in names:  # "Idas hand"
            mention.kinds, mention.value, mention.word = (
                _NAME | {"possessive"},
                names[word[:-1]],
                "",
            )
        elif word in names and means_the_player(mention, suits_told=suits_told):
            mention.kinds, mention.value = _NAME, names[word]


@dataclass
class Cast:
    """The people met so far in a conversation, most recent last."""

    recent: list[str] = field(default_factory=list)
    genders: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    last_speaker: str = ME  # whom "you" means in a log
    labelled: str = ME  # who spoke the line before
    reporters: set[str] = field(default_factory=set)  # who has only given an opinion, or stood by

    def read(self, line: list[Mention], *, logged: bool) -> list[Mention]:
        """Make each person one mention. In a log, "I" is whoever the line is labelled with."""
        speaker = ME
        kept: list[Mention] = []
        for mention in link(self._without_glosses(line)):
            if mention.isa("'s") and _can_own(_last(kept)) and not _is_a_verb(mention):
                kept[-1].kinds |= {"possessive"}
                continue
            if kind := _impersonal_kind(mention):
                mention.kinds = frozenset([kind])
                mention.word = "is" if kind == "be" else mention.word
            elif name := self._identify(mention, kept, speaker):
                self._become(mention, name)
            kept.append(mention)
            if logged and _is_a_label(kept):
                speaker = kept[0].value
                if speaker == self.labelled and mention.next.word == "and":
                    kept.clear()  # the line goes on from the one before
        self.labelled = speaker
        if speaker != ME and _only_asks(kept):
            self.recent.sort(key=lambda each: each != speaker)
        self._hand_over(speaker)
        return kept

    def _without_glosses(self, line: list[Mention]) -> list[Mention]:
        """Drop the brackets of "Ida (my niece)", and note that the niece is Ida."""
        glosses: set[Mention] = set()
        for name in link(line):
            gloss = gloss_on(name) if name.isa("name") else Span()
            glosses.update(gloss)
            if (relation := gloss.last("relation")) and not relation.next.isa("'s"):
                self.aliases.setdefault(relation.word, name.value)
                self.genders.setdefault(name.value, relation.value)
        return [each for each in line if each not in glosses]

    def _hand_over(self, speaker: str) -> None:
        """Note whom the next line's "you" will mean."""
        if speaker == self.last_speaker:
            speaker = next((each for each in reversed(self.recent) if each != speaker), ME)
        self.last_speaker = speaker

    def _identify(self, mention: Mention, kept: list[Mention], speaker: str) -> str | None:
        """Whom a mention means, if anybody. Words that only led up to it are taken off `kept`."""
        if mention.isa("relation"):
            return self._relation(mention, kept)
        if mention.isa("name"):
            return self._name(mention, kept)
        if mention.isa("me", "my") and not mention.prev.isa("my"):
            return speaker
        if mention.isa("you") and not mention.prev.isa("my"):
            return ME if speaker == ME else self.last_speaker
        if mention.isa("someone"):
            return SOMEONE
        if mention.isa("pronoun"):
            return self._meant_by(mention.value, speaker)
        if _numbers_a_player(mention):
            kept.pop()
            mention.number = None
            return f"Player {mention.text}"
        return None

    def _relation(self, relation: Mention, kept: list[Mention]) -> str:
        """The one person of "my big sister"."""
        name = relation.text
        if _last(kept).isa("size"):
            name = f"{kept.pop().text} {name}"
        if _last(kept).isa("possessive", "we", "the"):
            kept.pop()
        name = self.aliases.setdefault(relation.word, name)
        self.genders.setdefault(name, relation.value)
        return name

    def _name(self, mention: Mention, kept: list[Mention]) -> str:
        """The one person of "Ida", "my niece Ida" or "my niece, known as Ida"."""
        name = mention.value
        nearby = Span(kept[-_NICKNAME_REACH:])
        if is_nicknamed(mention) and (nicknamed := nearby.last("relation", "youngest")):
            self.aliases[nicknamed.word] = name
            del kept[kept.index(nicknamed, -len(nearby)) :]
        elif _introduces(_last(kept), mention):
            name = self._merge(kept.pop(), name)
        else:
            name = self.aliases.get(name, name)
        self.genders.setdefault(name, "")
        return name

    def _merge(self, relation: Mention, name: str) -> str:
        """From now on "aunt" and "Ida" both mean "aunt Ida"."""
        self.recent.remove(relation.value)
        is_title = relation.word in _TITLES and (
            relation.text.istitle() or relation.prev.word != "my"
        )
        titled = f"{relation.text} {name}" if is_title else name
        name = self.aliases[relation.word] = self.aliases.setdefault(name, titled)
        self.genders.setdefault(name, self.genders.get(relation.value, ""))
        return name

    def _become(self, mention: Mention, name: str) -> None:
        if _is_possessive(mention):
            mention.kinds |= {"possessive"}
        mention.kinds = (mention.kinds & _KEPT_BY_A_PERSON) | {"person"}
        mention.value = name
        if not mention.isa("pronoun"):
            self._remember(name, stands_by=_stands_by(mention))

    def _remember(self, name: str, *, stands_by: bool) -> None:
        if not stands_by:
            self.reporters.discard(name)
        elif name not in self.recent:
            self.reporters.add(name)
        self.recent = [*(each for each in self.recent[-_REMEMBERED:] if each != name), name]

    def _meant_by(self, pronoun: str, speaker: str) -> str | None:
        """Whom "he", "she" or "they" means. With several people about, "they" is no one person."""
        others = [each for each in reversed(self.recent) if each not in (ME, SOMEONE, speaker)]
        others += [speaker] * (speaker != ME and pronoun != "they")
        if pronoun == "they" and len(others) > 1:
            return None
        if SOMEONE in self.recent:
            others.append(SOMEONE)
        known = [each for each in others if self.genders.get(each) == pronoun]
        if known:
            others = [each for each in others if each in known or each not in self.reporters]
        if pronoun == "they" and others:
            return others[0]
        fitting = [each for each in others if self.genders.get(each, "") in (pronoun, "", "any")]
        likely = (each for each in fitting if _could_go_by(each, pronoun))
        name = next(likely, None) or next(iter(fitting), None)
        if name is None:
            name = pronoun
            self.recent.append(name)
        if name == SOMEONE or _could_go_by(name, pronoun):
            self.genders[name] = pronoun
        return name


def _could_go_by(name: str, pronoun: str) -> bool:
    return name != SOMEONE and USUAL_PRONOUN.get(name.casefold(), "any") in (pronoun, "any")


def _last(kept: list[Mention]) -> Mention:
    return kept[-1] if kept else NOTHING


def _is_a_label(kept: list[Mention]) -> bool:
    """Whether the line so far is just "Ida:"."""
    return len(kept) == 2 and kept[0].isa("person") and kept[1].isa("colon")


def _only_asks(line: list[Mention]) -> bool:
    """Whether a speaker's line is a question about others, so that "she" is not the speaker."""
    return _last(line).isa("query") and not any(each.word in ("i", "my") for each in line)


def _can_own(mention: Mention) -> bool:
    return mention.isa("person") and not mention.isa("pronoun")


def _is_a_verb(apostrophe_s: Mention) -> bool:
    """The "is" or "has" of "Ida's on 12" or "Ida's drawn"."""
    after = apostrophe_s.next
    if after.word in ("is", "was", "are"):
        return False
    if after.isa("a", "the", "on", "not", "just", "earlier", "want", "be") or after.word == "like":
        return True
    if after.word == "out":
        return True
    if after.isa("unknown") and after.word.endswith("ing") and not after.next.isa("noun"):
        return True
    return after.isa("verb") and not after.isa("noun") and after.word not in ("had", "has", "go")


def _impersonal_kind(word: Mention) -> str | None:
    """What a word really is, if it only looks as if it had to do with a player."""
    if word.isa("'s"):
        return "be"
    if _reckons(word):
        return "say"
    if _addresses_the_referee(word):
        return "filler"
    return "it" if _means_things(word) else None


def _reckons(word: Mention) -> bool:
    """The verb of "I make it 31", or the strange one of "Ida surmises it is 31"."""
    if word.isa("unknown") and word.word.endswith("s") and word.prev.isa("person"):
        opines = word.next.word in ("it", "that") and word.next.next.isa("be", "'s", "do")
        return opines and not word.prev.isa("possessive")
    if word.word == "makes" and word.next.word in ("it", "that"):
        return word.prev.isa("person") and word.next.next.isa("number")
    return word.word in ("make it", "make that") and word.prev.word == "i"


def _addresses_the_referee(word: Mention) -> bool:
    """The last word of "who deals, buddy?", or the "you" of "can you explain?"."""
    if word.word == "you" and word.prev.isa("can") and word.next.word in _ASKED_OF_THE_REFEREE:
        return True
    closes = word.next.isa("query", "stop") or not word.next
    return word.isa("relation") and word.prev.isa("comma") and closes


def _means_things(word: Mention) -> bool:
    """The "they" of "they are green", but not of "they are winning"."""
    if word.word != "they":
        return False
    verb = word.next
    tag = word.prev.isa("not") and word.prev.prev.isa("be") and verb.isa("break", "query")
    printed = verb.word == "say" and verb.next.isa("number") and verb.next.next.isa("and", "comma")
    return tag or printed or (verb.isa("be") and not verb.next.isa("verb", "on", "both"))


def _numbers_a_player(number: Mention) -> bool:
    """The number of "player 2", but not the last of "4 player 2 rounds"."""
    noun = number.prev
    return number.isa("number") and noun.word in ("player", "p") and not noun.prev.isa("number")


def _introduces(relation: Mention, name: Mention) -> bool:
    """As in "niece Ida", but not "niece's Ida"."""
    return relation.isa("relation") and not relation.isa("possessive") and relation.next is name


def _is_possessive(word: Mention) -> bool:
    if word.word == "me":  # as dialects say "in me hand"
        return word.prev.isa("be", "in", "on", "of", "from") and word.next.isa(*_MINE)
    return word.word in _POSSESSIVE_PRONOUNS or (word.word == "her" and word.next.isa(*_OWNED))


def _stands_by(person: Mention) -> bool:
    """Mentioned without taking part: "Ida says", "playing with Ida"."""
    if person.next.isa("say"):
        return True
    return person.prev.isa("with", "from", "to", "than") and not person.next.isa("number", "verb")
