"""Decides what a message is: an answer, a follow-up, a new situation, or a rules question."""

from collections.abc import Sequence

from rulespal.referee.reading.story import Ask, Mention, Span, Story

_PADDING = frozenset(
    ["filler", "stop", "comma", "correction", "be", "do", "have", "it", "this", "just"]
) | {"top", "of", "left"}
_CONTENT = ("number", "term", "person", "verb", "not", "backwards", "noun", "nth", "all", "one")
_FEWEST_KNOWN_WORDS = 0.3


def short_answer(message: str, story: Story, choices: Sequence[str]) -> str | None:
    """The choice or number that a message of a word or two gives to the referee's question."""
    by_text = {choice.casefold(): choice for choice in choices}
    if chosen := by_text.get(message.strip(" .!").casefold()):
        return chosen
    words = [each for each in story.everything if not each.isa(*_PADDING)]
    if "yes" in by_text:
        return by_text.get(_yes_or_no(story, words))
    number = _lone_number(words)
    if number is not None and (not choices or number in choices):
        return number
    if len(words) == 1:
        return by_text.get(words[0].value.casefold())
    people = story.everything.all("person")
    just_who = len(people) == 1 and not story.everything.has("number", "not", "piece", "query")
    return by_text.get(people[0].value.casefold()) if just_who else None


def _yes_or_no(story: Story, words: list[Mention]) -> str:
    """As in "yes" or "no, we haven't", with nothing else told."""
    opener = next(iter(story.everything), Mention())
    if not all(each.isa("person", "we", "not", "pronoun") for each in words[1:]):
        return ""
    return "yes" if opener.isa("yes") else "no" if opener.word in ("no", "nope", "nah") else ""


def _lone_number(words: list[Mention]) -> str | None:
    numbers = [each for each in words if each.isa("number", "nothing", "quantifier", "one")]
    if len(numbers) != 1 or numbers[0].suit:
        return None
    rest = (each for each in words if each is not numbers[0])
    only_its_unit = all(each.count is not None or each.isa("score") for each in rest)
    return str(numbers[0].number or 0) if only_its_unit else None


def asks_something(story: Story) -> bool:
    return story.ask is not Ask.NOTHING and not story.implied


def follows_up(story: Story, *, complete: bool, awaited: bool) -> bool:
    """Whether a message goes on from the one before.

    It is `complete` if it can be ruled on by itself, and `awaited` if the referee asked a question.
    """
    words = story.everything
    if not words.has(*_CONTENT):
        return False
    particulars = _particulars(words)
    concludes = any(each.opener.isa("so") for each in story.claims) and not words.has(
        "say", "query"
    )
    if concludes and not _has_a_question(words) and particulars < 3:
        return True
    if words.has("anew") or (complete and _calls_for_a_recount(story)):
        return True
    if complete and particulars > 2:
        goes_on = words.has("same", "more", "so", "correction") or words.mentions[0].word == "it"
        goes_on |= any(each.value in ("he", "she") for each in words.all("pronoun"))
        return not asks_something(story) and (goes_on or awaited or _opens_as_a_follow_up(words))
    if _opens_as_a_follow_up(words) or _owns_up(words):
        return True
    if complete and not awaited and words.has("start", "deal"):
        return False  # "Kim led a 7" tells of a new beginning
    stands_alone = complete and particulars > 1 and words.has("query")
    only_tells = particulars > 0 and words.first("score", "total").after(2).has("be")
    only_tells |= particulars > 0 and story.ask is Ask.LEGAL and not complete
    if not asks_something(story) or (only_tells and not _has_a_question(words)):
        return not _wonders(words) and (awaited or not stands_alone)
    if awaited and not (is_general(story) and _has_a_question(words)):
        return not stands_alone
    if complete:
        return (
            particulars < 2
            and _leans(story)
            and words.has("same", "pronoun", "now", "left", "more")
        )
    return _leans(story)


def moves_on(words: Span) -> bool:
    """As in "next one: ..."."""
    opening = Span(words.mentions[:5]).first("colon").before(2)
    return opening.has("one", "hand") and any(each.word in ("next", "new") for each in opening)


def _calls_for_a_recount(story: Story) -> bool:
    """As in "sorry, Ida has 3, 5 and 8. And the scores now?"."""
    asks_again = story.question.has("now") or any(each.word == "still" for each in story.question)
    return asks_again and Span(story.everything.mentions[:4]).has("correction")


def _particulars(words: Span) -> int:
    return len(words.all("number", "piece"))


def _opens_as_a_follow_up(words: Span) -> bool:
    """As in "sorry...", "and if...", "great, and...", or anything with "instead"."""
    opening = Span(words.mentions[:4])
    if opening.has("correction", "variation") or opening.mentions[0].isa("and", "but"):
        return True
    if any(each.word == "and" and each.prev.isa("comma", "stop", "allowed") for each in opening):
        return True
    if words.has("if") and words.first("what").next.word == "would":
        return True
    return words.has("instead-of", "backwards") or any(each.word == "instead" for each in words)


def _owns_up(words: Span) -> bool:
    """As in "we added it up wrong" or "it is 6, not 8"."""
    contrasts = (each for each in words.all("number") if each.prev.word == "not")
    if not words.has("query") and any(
        each.before(3, across=True).has("number") for each in contrasts
    ):
        return True
    return words.has("correction") or (words.has("forbidden") and not words.has("query"))


def _wonders(words: Span) -> bool:
    """Whether it asks a question of its own, and not just "what is it now?"."""
    asked = (each.clause.sentence for each in words.all("what", "how-many", "who"))
    return any(each.question and not (each.has("now") and each.has("it")) for each in asked)


def _has_a_question(words: Span) -> bool:
    return any(each.clause.sentence.question for each in words)


def _leans(story: Story) -> bool:
    """Whether a question needs the last situation to make sense: "can he now?", "total?"."""
    words = story.everything
    if words.has("it", "this", "pronoun", "now", "then", "same", "left"):
        return True
    particular = not words.has("do") or (words.mentions[0].isa("so") and words.has("person"))
    return len(words) < 7 and story.ask in (Ask.SCORE, Ask.WINNER) and particular


def returns_to_the_situation(story: Story, *, awaited: bool) -> bool:
    """Whether a message after a rules question goes back to the situation from before that."""
    words = story.everything
    return words.has("correction", "name", "relation") or (awaited and not words.has("query"))


def supplies_facts(story: Story) -> bool:
    """Whether a message could be the particulars of a general question just asked."""
    if story.has("variation", "now") and story.has("number", "piece"):
        return True
    return not asks_something(story) and not story.has("query", "what")


def is_readable(story: Story) -> bool:
    """Whether a message, taken alone, says enough in known words to be a situation."""
    return not _is_foreign(story) and not _is_fragment(story)


def _is_foreign(story: Story) -> bool:
    words = [each for each in story.everything if each.word[:1].isalpha()]
    known = [each for each in words if not each.isa("unknown", "name")]
    return len(known) < _FEWEST_KNOWN_WORDS * len(words) and not story.has("term")


def _is_fragment(story: Story) -> bool:
    """Whether, like "and a 12?" or "with 8?", it goes on from a rules question."""
    words = story.everything
    opener = next(iter(words), Mention())
    leans = opener.isa("and", "with") or (opener.isa("variation") and not opener.isa("if"))
    tells_a_deed = opener.isa("with") and words.first("person").next.isa("verb")
    if leans and _particulars(words) < 2 and not tells_a_deed:
        return True
    return story.ask is Ask.NOTHING and len(words.all("number", "piece", "noun", "verb")) < 2


def is_general(story: Story) -> bool:
    """Whether a message is about the rules at large, more than about one position."""
    words = story.everything
    several = len({each.clause.sentence for each in words}) > 1
    if several or story.chatty or _points_at_something(story):
        return False
    when = story.question.first("when")
    if when.word == "when" and when.next.isa("can", "do", "be"):
        return True
    named = words.has("name", "relation", "pronoun", "suited", "now", "doubt")
    return not named and _particulars(words) < 2


def may_be_about_the_sheet(story: Story) -> bool:
    """Whether a table that keeps a score sheet asks about winning."""
    return bool(story.table.rounds) and story.ask is Ask.WINNER


def asks_who_leads(story: Story) -> bool:
    """As "who won?" does, and "how do you win?" or "who wins a tie?" does not."""
    return not story.has("what", "you", "if", "when", "tie", "number")


def _points_at_something(story: Story) -> bool:
    """Whether it asks about "that dish" or "my hand"."""
    words = story.everything
    if story.ask is Ask.LEGAL:
        things = words.all("particular")
        pointed = any(each.article in ("the", "this") or each.owner for each in things)
        return pointed and words.has("can", "allowed") and not words.has("when", "must")
    if not story.question or story.question.mentions[0].isa("do"):
        return False
    return any(each.owner for each in words.all("particular", "hand"))
