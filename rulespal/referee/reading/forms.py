"""A word as the reader's two small models see it."""

from rulespal.referee.reading.story import Mention


def form(word: Mention) -> str:
    """The word, with all names alike and numbers told apart only by what they count."""
    if word.isa("number"):
        return f"#{min(word.unit - {'noun', 'term'}, default='')}"
    if word.isa("aside", "name", "relation") and not word.isa("noun"):
        return f"<{min(word.kinds)}>"
    return word.value if word.isa("piece") else word.word
