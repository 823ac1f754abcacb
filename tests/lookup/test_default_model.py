"""With the real model, which is downloaded to the user's cache on the first run."""

import pytest

from rulespal.chat.answers import answer
from rulespal.lookup.download import WEIGHTS, model_folder
from rulespal.lookup.model import Model
from rulespal.settings import Settings
from tests.lookup.books import add, anchor, started

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    library = started(Settings.from_environment(), data=tmp_path_factory.mktemp("data"), model="")
    assert library.lookup.mode == "semantic", library.lookup.problem
    add(library)
    return library


def ask(library, slug, *turns):
    return answer(library.lookup, library.rulebook(slug), turns[-1], earlier=turns[:-1])


@pytest.mark.parametrize(
    ("question", "phrase"),
    [
        ("what do birds do to my fruit", "crow"),
        ("how much produce fits in a hamper", "basket"),
        ("which of us kicks off", "climbed"),
        ("what happens when it rains heavily", "storm"),
    ],
)
def test_a_rule_is_found_without_the_books_words(library, question, phrase):
    assert phrase in ask(library, "orchard", question).citations[0].quote


def test_typos_are_mended_and_ordinary_words_are_not(library):
    index = library.lookup.index_of(library.rulebook("orchard"))
    assert index.query("hwo many aples can a crowd hold").text == "how many apples can a crowd hold"


def test_a_follow_up_that_names_another_card_gets_that_cards_rule(library):
    reply = ask(library, "nom-nom", "What does Peek a Boo do?", "and Dig it Up?")
    assert reply.citations[0].anchor == "dig-it-up"


@pytest.mark.parametrize("slug", ["orchard", "snippsnapper"])
def test_a_question_about_no_game_is_told_so(library, slug):
    reply = ask(library, slug, "Which airline flies to Lisbon?")
    assert (reply.kind, reply.citations) == ("unsure", ())
    assert "can't find anything about that" in reply.text


def test_a_lesson_holds_for_a_rewording_and_not_for_another_question(library):
    book = add(library, slug="taught")
    rule = anchor(book, "cider")
    library.lookup.teach("taught", rule, "What if grandma flips the board?")
    reworded = ask(library, "taught", "what happens when grandma flips the table")
    assert (reworded.kind, reworded.citations[0].anchor) == ("answer", rule)
    assert ask(library, "taught", "What does a crow eat?").citations[0].anchor != rule


def test_a_russian_book_is_matched_by_keywords_and_says_so(library):
    add(library, "# Сад\n\n## Вороны\n\nВорона съедает одно яблоко с каждого дерева.", "sad")
    reply = ask(library, "sad", "Сколько яблок съедают вороны?")
    assert "яблоко" in reply.citations[0].quote
    assert "isn't in English" in reply.notice


def test_a_phones_autocorrection_is_undone_where_notes_show_it_to_be_one(library):
    index = library.lookup.index_of(library.rulebook("snack-attack"))
    assert index.query("where does a smack go").text == "where does a snack go"


def test_tuning_brings_a_players_words_nearer_to_the_rule_and_leaves_the_file_alone(library):
    folder = model_folder(library.settings.cache)
    tuned, plain = Model(folder), Model(folder, tune=False)

    def lead(model):
        texts = (
            "we ended up dead even, now what?",
            "If scores are tied, the player with more coins wins.",
            "Dead characters are removed at the end of the round.",
        )
        question, rule, decoy = (model.encode([text]).vector for text in texts)
        return question @ rule - question @ decoy

    assert lead(tuned) > lead(plain) + 0.05
    assert (tuned.is_default, plain.is_default) == (True, False)
    assert plain.digest == WEIGHTS.sha256 != tuned.digest
