"""Arbitrary messages and rulebooks, and what must hold of them whatever they say.

test_arbitrary_text.py tries a few seeds of these, and fuzz.py as many as there is time for.
"""

import re
from random import Random

import msgspec
from msgspec.structs import replace

from rulespal.chat.answers import answer
from rulespal.chat.conversation import MAX_MESSAGE
from rulespal.chat.rulings import reply_for
from rulespal.errors import BadInputError
from rulespal.referee.consult import consult, situation_from
from rulespal.referee.table import Table, Thread
from rulespal.rulebook import MAX_QUOTE_WORDS
from tests.samples import RULES, book_of, line, pdf

FLOODS = 0.04
NUMBERS = [*map(str, range(16)), "20", "45", "100", "-3", "2.5", "1/2", "3x", "2nd", "007", "5-7"]
PEOPLE = ["I", "me", "my", "we", "Ann", "Ann's", "Bo", "Bo:", "Cy", "she", "they", "player 2"]
MARKS = [",", ",", ".", ".", "?", "!", ":", ";", "\n", "-", "(", ")", "=", "+", "/", '"', "…", "|"]
ODDITIES = [
    *["9" * 30, "9" * 400, "1e9", "-0", "²", "½", "٣", "Ⅷ", "①", "1,000,000", "million"],
    *[
        "İ",
        "ß",
        "ǅ",
        "é",
        "e\u0301",
        "ход",
        "勝",
        "🃏",
        "♠",
        "\u200b",
        "\u202e",
        "\ufeff",
        "\x1b[2J",
    ],
    *["NEAR(", "AND", "*", "'", "\\", "%s", "{0}", "{{7*7}}", "<b>", "_", "\t", "\r", "\u2028"],
]
MARKUP = [
    *["# ", "## ", "###### ", "- ", "  - ", "1. ", "1.1. ", "100.1a ", "a) ", "IV. ", "• ", "> "],
    *["| a | b |", "| --- | --- |", "---", "===", "```", "**", "Q: ", "A: ", "Example: ", "\f"],
    *["<h1>", "</h1>", "<h3>", "<p>", "<ul>", "<ol start=x>", "<li>", "</ul>", "<b>", "<br>"],
    *["<table>", "<tr>", "<td>", "<th colspan=999>", "</table>", "<dl>", "<dt>", "<dd>", "<pre>"],
    *["<script>", "<!--", "<![", "<nav>", "<main>", "&#0;", "&#xD800;", "<img alt=x>", "</"],
    *["Page 3", "Contents", "SETUP", "Setup ..... 2", "\t", "    ", "\n", "\n", "\n\n", "\n\n"],
]


def soup(random, *pots):
    """Words drawn from the pots, each pot as often as the next."""
    length = random.choice([1, 2, 4, 8, 12, 20, 40])
    return " ".join(random.choice(random.choice(pots)) for _ in range(length))


def garbled(random, text, *pots):
    """The text with a few words dropped, swapped, added or repeated many times."""
    words = re.findall(r"\w+|\n|[^\w\s]", text)
    for _ in range(random.randint(0, 4)):
        start = random.randint(0, len(words))
        end = start + random.choice([0, 1, 1, 3])
        new = [random.choice(random.choice(pots))]
        repeated = words[start:end] * random.choice([2, 3, 20, 200])
        words[start:end] = random.choice([[], new, new, new, repeated])
    return " ".join(words)


def flood(random, letters, *pots):
    """A few words over and over, which is what makes a careless loop or pattern slow."""
    gap = random.choice([" ", " ", ""])
    words = [random.choice(random.choice(pots)) + gap for _ in range(random.randint(1, 5))]
    return ("".join(words) * letters)[:letters]


def conversation(random, game, examples=()):
    """One to four messages in the game's words, some of them nearly sensible."""
    senses = game.vocabulary.senses
    english = [" ".join(phrase) for phrase in senses]
    terms = [" ".join(phrase) for phrase, sense in senses.items() if "term" in sense.kinds]
    pots = english, terms, terms, NUMBERS, NUMBERS, PEOPLE, MARKS, random.choice([MARKS, ODDITIES])
    messages = [
        garbled(random, random.choice([*game.samples, *examples]), *pots)
        if random.random() < 0.6
        else soup(random, *pots)
        for _ in range(random.randint(1, 4))
    ]
    if random.random() < FLOODS:
        messages[-1] += " " + flood(random, MAX_MESSAGE, *pots)
    return [message[:MAX_MESSAGE] for message in messages]


def questions(random, rulebook):
    """One to three messages in the book's words."""
    passage = random.choice(list(rulebook.places())).passage.text
    asking = ["can I", "what if", "how many", "and", "what about", "it", "rule", "who wins"]
    pots = passage.split(), passage.split(), asking, NUMBERS, MARKS, ODDITIES
    if random.random() < FLOODS:
        return [flood(random, MAX_MESSAGE, *pots)]
    return [
        random.choice([soup(random, *pots), garbled(random, passage, *pots)])[:MAX_MESSAGE]
        for _ in range(random.randint(1, 3))
    ]


def manuscript(random):
    """Text, Markdown and HTML, stirred together."""
    pots = MARKUP, MARKUP, RULES.split(), RULES.splitlines(), NUMBERS, MARKS, ODDITIES
    lines = [
        random.choice(MARKUP) * random.choice([0, 1, 1, 1, 2, 30]) + soup(random, *pots)
        for _ in range(random.choice([1, 3, 10, 30]))
    ]
    if random.random() < FLOODS:
        lines.append(flood(random, 30_000, *pots))
    lines += random.choices(lines, k=random.choice([0, 0, len(lines)]))
    return random.choice(["", "", "# Rules\n\n", "<!doctype html><html>"]) + "\n".join(lines)


def typeset(text):
    """The text as a PDF. A line's own words decide its place, so dropping one moves no other."""
    pages = [""] * 3
    for words in text.splitlines():
        random = Random(words)
        x = random.choice([50, 50, 50, 62, 320, 320, 590, -20])
        y = random.choice([100 + 12 * random.randrange(20), random.uniform(0, 800), 30, 780])
        size = random.choice([10, 10, 10, 10, 6, 16, 40, 0.01, 900])
        plain = words.encode("cp1252", "ignore").decode("cp1252").replace("\\", "")[:500]
        for page in random.sample(range(3), random.choice([1, 1, 1, 3])):
            pages[page] += line(plain, x, y, size, bold=random.random() < 0.2)
    return pdf(*pages)


def check_referee(game, rulebook, messages):
    """Each reply cites the book, and what it leaves on the table can be stored and used again."""
    table = Table()
    for message in filter(None, map(str.strip, messages)):
        outcome = consult(game, message, table)
        if outcome is None:
            table = Table(replace(table.thread, aside=message))
            continue
        reply = reply_for(outcome, rulebook)
        assert reply.text, "a reply has no text"
        assert reply.citations or reply.kind == "clarify", "a ruling cites nothing"
        for step in reply.ruling.steps if reply.ruling else ():
            assert step.anchor in rulebook.by_anchor, "a step names a rule that the book lacks"
        if reply.situation:
            situation_from(game, reply.situation)
        msgspec.json.decode(msgspec.json.encode(reply), type=type(reply))
        table = Table(msgspec.json.decode(msgspec.json.encode(outcome.thread), type=Thread))
        if reply.choices and len(message) % 2:
            consult(game, reply.choices[len(message) % len(reply.choices)], table)


def check_lookup(lookup, rulebook, messages):
    """Whatever is quoted stands word for word in the book."""
    messages = list(filter(None, map(str.strip, messages)))
    for position, message in enumerate(messages):
        reply = answer(lookup, rulebook, message, earlier=messages[:position])
        assert reply.text, "a reply has no text"
        assert reply.citations or reply.kind == "unsure", "an answer cites nothing"
        for citation in reply.citations:
            section = rulebook.by_anchor[citation.anchor].section
            assert citation.quote in section.text, "a quote is not in its section"
            assert 1 <= len(citation.quote.split()) <= MAX_QUOTE_WORDS, "a quote's length is off"
        lookup.search(rulebook, message)


def check_outliner(text):
    """A file is refused with a reason, or else becomes a book whose names are all different."""
    try:
        book = book_of(text)
    except BadInputError:
        return
    passages = [passage for section in book.sections for passage in section.passages]
    names = [section.id for section in book.sections] + [each.anchor for each in passages]
    assert passages, "a book has no passages"
    assert all(names) and len(set(names)) == len(names), "two parts have one name"
    assert all(passage.text.strip() for passage in passages), "a passage is blank"
    printed = "".join([*(s.title for s in book.sections), *(each.text for each in passages)])
    assert not re.search(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", printed), "a control character is kept"
    msgspec.msgpack.decode(msgspec.msgpack.encode(book), type=type(book))
