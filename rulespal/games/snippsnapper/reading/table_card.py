"""Reads the battle card on the table: its value, and whether a player's figures count it."""

from rulespal.referee.reading.story import Mention, Story

_ENDS_A_PHRASE = ("number", "person", "comma", "and", "before", "break", "include", "with")


def is_on_the_table(number: Mention) -> bool:
    """The value of the battle card still being fought for: "15 in the centre"."""
    if not number.isa("number") or number.counts("card") or number.suit or number.negated:
        return False
    if _is_told_with_the_going_out(number) or _ends_a_sentence_on_the_table(number):
        return True
    lead = number.before(8, across=True).until("number", "person")
    if lead.has("table") and not lead.has("include") and _may_describe_the_table(number):
        return not _has_its_value(lead.first("table"))
    current = lead.has("battle") and lead.has("under", "last", "now") and not lead.has("include")
    if current and number.clause.has("be", "score"):
        return True  # "the monster is now worth 15"
    tail = number.after(6, across=True).until(*_ENDS_A_PHRASE)
    return tail.has("table") or _is_taken_on_going_out(number)


def _ends_a_sentence_on_the_table(number: Mention) -> bool:
    """As in "the table's card, which nobody has added yet, is worth 15"."""
    lead = number.before(16, across=True)
    opening = number.clause.sentence.mentions[0].clause
    about_it = opening.has("table") and not opening.named and not opening.has("include")
    return about_it and number.before(2).has("be") and not lead.has("number", "and", "name")


def _is_told_with_the_going_out(number: Mention) -> bool:
    """As in "the one in the centre when I went out is worth 15"."""
    lead = number.before(8, across=True).until("number", "comma", "and")
    table = lead.first("table")
    return table.next.isa("when") and lead.has("out") and not _has_its_value(table)


def _may_describe_the_table(number: Mention) -> bool:
    return number.clause.has("table") or not number.clause.has("battle", "card", "hand", "person")


def _has_its_value(table: Mention) -> bool:
    """A table card whose value came first: "15 in the centre, 20"."""
    return table.before(5).until("comma", "and", "person").has("number")


def _is_taken_on_going_out(number: Mention) -> bool:
    """The prize for finishing: "Bo is out and grabs the 15"."""
    return (
        number.article == "the"
        and number.before(3).has("take", "get", "capture", "and")
        and number.clause.sentence.has("out")
    )


def is_counted_in(table: Mention) -> bool:
    """The table's card as part of somebody's figure: "35 with the table card"."""
    return table.clause.affirms("include") or (
        table.prev.isa("with") and table.clause.has("number")
    )


def says_the_table_is_included(story: Story, table_card: int | None) -> bool:
    """Whether the figures of the player who went out already count the table's battle card."""
    if story.affirms("include"):
        return True
    if table_card is not None:
        return False
    last = [each for each in story.all("prize") if each.prev.isa("last")]
    return any(
        each.before(2).has("with") or (each.before(4).has("with") and not each.clause.has("on"))
        for each in (*story.all("table"), *last)
    )
