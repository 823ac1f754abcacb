import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from rulespal.lookup.book import Book
from rulespal.lookup.quotes import best_quotes
from rulespal.rulebook import MAX_QUOTE_WORDS, Block, Document, Passage, Rulebook, Section


def sentence(name, length=10):
    return f"{name.title()}{' la' * (length - 1)}."


def book_of(*texts, numbered=False):
    passages = tuple(
        Passage(f"p{n}", (Block(text),), number=f"1.{n}" if numbered else "")
        for n, text in enumerate(texts)
    )
    document = Document("rules", "Rules", "rules", (Section("all", "All", 1, passages),))
    return Book(Rulebook("game", "Game", (document,)), [])


def quotes(book, *chances):
    entries = [n for n, entry in enumerate(book.entries) for _ in entry.spans]
    return list(best_quotes(book, np.array(entries), np.array(chances)))


def test_a_short_passage_is_quoted_whole_with_the_likeliest_sentence_marked():
    text = " ".join(map(sentence, ["ant", "bee", "cat"]))
    best = quotes(book_of(text, sentence("dog")), 0, 1, 0, 0)[0]
    assert (best.text, best.marked) == (text, sentence("bee"))


def test_a_long_passage_is_quoted_around_the_answer():
    parts = [sentence(name, 30) for name in ["ant", "bee", "cat", "dog"]]
    assert quotes(book_of(" ".join(parts)), 0, 0, 0.3, 0.7)[0].text == " ".join(parts[2:])


def test_a_quote_runs_on_into_a_likely_neighbour_and_cites_the_marked_one():
    best = quotes(book_of(sentence("ant"), sentence("bee")), 0.4, 0.6)[0]
    assert (best.text, best.entry) == (f"{sentence('ant')}\n\n{sentence('bee')}", 1)


def test_a_quote_never_runs_on_into_another_numbered_rule():
    found = quotes(book_of(sentence("ant"), sentence("bee"), numbered=True), 0.4, 0.6)
    assert [quote.text for quote in found] == [sentence("bee"), sentence("ant")]


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(st.lists(st.integers(2, 120), min_size=1, max_size=4), min_size=1, max_size=5))
def test_every_citation_fits_and_stands_in_the_book(lengths):
    book = book_of(*(" ".join(sentence("word", n) for n in passage) for passage in lengths))
    chances = np.random.default_rng(0).dirichlet(np.ones(sum(map(len, lengths))))
    for quote in quotes(book, *chances):
        citation = quote.cite(book)
        assert citation.quote in book.rulebook.documents[0].sections[0].text
        assert citation.marked in citation.quote
        assert 0 < len(citation.quote.split()) <= MAX_QUOTE_WORDS
