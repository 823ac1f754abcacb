"""Seeded, so that a run never differs from the last. `python -m tests.fuzz` searches further."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulespal.library import Library
from rulespal.referee.registry import referees
from rulespal.settings import Settings
from tests import arbitrary

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)
messages = st.lists(st.text(max_size=80), min_size=1, max_size=3)
every_referee = pytest.mark.parametrize("game", referees().values(), ids=list(referees()))


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    library = Library(Settings(data=folder, cache=folder))
    yield library
    library.database.close()


@every_referee
@seeded
@given(messages=messages)
def test_a_referee_takes_any_text(shelf, game, messages):
    arbitrary.check_referee(game, shelf.rulebook(game.slug), [game.samples[0], *messages])


@every_referee
def test_a_referee_takes_its_own_words_in_any_order(shelf, game):
    for seed in range(20):
        messages = arbitrary.conversation(Random(seed), game)
        arbitrary.check_referee(game, shelf.rulebook(game.slug), messages)


@seeded
@given(messages=messages)
def test_the_lookup_takes_any_text(shelf, messages):
    arbitrary.check_lookup(shelf.lookup, shelf.rulebook("nom-nom"), messages)


def test_the_lookup_takes_a_books_words_in_any_order(shelf):
    for game in shelf.games():
        book = shelf.rulebook(game.slug)
        for seed in range(15):
            arbitrary.check_lookup(shelf.lookup, book, arbitrary.questions(Random(seed), book))


@seeded
@given(text=st.text())
def test_the_outliner_takes_any_text(text):
    arbitrary.check_outliner(text)


def test_the_outliner_takes_any_mix_of_markup():
    for seed in range(60):
        arbitrary.check_outliner(arbitrary.manuscript(Random(seed)))


def test_the_outliner_takes_print_in_any_place_and_size(monkeypatch):
    monkeypatch.setattr("rulespal.importing.printed.ocr.is_installed", lambda: False)
    for seed in range(20):
        arbitrary.check_outliner(arbitrary.typeset(arbitrary.manuscript(Random(seed))))
