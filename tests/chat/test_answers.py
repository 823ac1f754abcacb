import pytest

from rulespal.chat.answers import answer
from tests.lookup.books import add, upload

BASKET = "How many apples does a basket hold?"


@pytest.fixture
def ask(library):
    add(library)

    def ask(*turns, slug="orchard", **options):
        rulebook = library.rulebook(slug)
        return answer(library.lookup, rulebook, turns[-1], earlier=turns[:-1], **options)

    return ask


def titles(reply):
    return [citation.title for citation in reply.citations]


def test_an_answer_is_a_quote_with_the_deciding_sentence_marked(ask):
    reply = ask(BASKET)
    assert (reply.kind, reply.answered, reply.yes_no) == ("answer", 1, None)
    assert reply.text == "A basket holds at most seven apples. Surplus apples rot at dusk."
    assert reply.citations[0].marked == "A basket holds at most seven apples."


def test_a_weak_match_gives_the_three_closest_rules(ask):
    reply = ask("Can a tree, a seed or an apple be lent overnight?")
    assert (reply.kind, reply.answered, len(reply.citations)) == ("unsure", 0, 3)


def test_a_rule_that_the_answer_refers_to_stands_beside_it(ask):
    reply = ask("How does planting work?")
    assert (reply.kind, titles(reply)[0]) == ("answer", "Planting")
    assert "Flooding" in titles(reply)[1:]


def test_a_rule_can_be_asked_for_by_its_number(library, ask):
    rules = "\n\n".join(
        f"1.{n} Gate {n} opens when the bell has rung {n} times." for n in (1, 2, 3)
    )
    add(library, f"# Gates\n\n## 1. Gates\n\n{rules}", "gates")
    reply = ask("What does rule 1.2 say?", slug="gates")
    assert (reply.kind, reply.citations[0].anchor) == ("answer", "1.2")


def test_a_follow_up_uses_the_last_turn_and_a_new_subject_does_not(ask):
    assert titles(ask(BASKET, "and with 2 of us?"))[0] == "Baskets"
    assert titles(ask("What does a sapling cost?", "and with 2 of us?"))[0] == "Planting"
    assert ask(BASKET, "Who is the winner?") == ask("Who is the winner?")


def test_two_questions_get_two_answers(ask):
    reply = ask(f"{BASKET} What does a crow eat?")
    assert (reply.kind, reply.answered, titles(reply)[:2]) == ("answer", 2, ["Baskets", "Crows"])
    assert reply.text.splitlines() == [
        f"“{BASKET}” A basket holds at most seven apples.",
        "“What does a crow eat?” A crow eats one apple from each unguarded tree.",
    ]


def test_a_second_question_with_no_answer_is_told_so(ask):
    reply = ask(f"{BASKET} Who designed the logo?")
    assert reply.answered == 1
    assert reply.text.endswith("logo?” I can't find a rule that clearly answers that.")


def test_an_open_point_is_said_to_be_open(ask):
    reply = ask("What happens when the deck runs out?", slug="snack-attack")
    assert (reply.kind, reply.citations[0].anchor) == ("unsure", "open-empty-deck")
    assert reply.text == "The rules do not say what happens when the deck runs out."


def test_a_topic_that_the_book_leaves_out_is_said_to_be_so(ask):
    reply = ask("Can we play in teams?", slug="nom-nom")
    assert reply.kind == "unsure"
    assert reply.text == "The rulebook doesn't say whether you can play in teams."


def test_another_games_question_is_sent_there(ask):
    reply = ask("Who is the starting player in Snack Attack?")
    assert (reply.kind, reply.citations) == ("unsure", ())
    assert "Snack Attack's own chat" in reply.text


def test_words_that_the_book_lacks_are_named(ask):
    reply = ask("Can a bishop castle on a meadow?")
    assert reply.kind == "unsure"
    assert reply.text.startswith("The rules of Orchard never mention “bishop” or “castle”.")


@pytest.mark.parametrize("message", ["Lasagne recipes?", "🙂", "???"])
def test_no_games_question_gets_no_rules(ask, message):
    reply = ask(message)
    assert (reply.kind, reply.citations) == ("unsure", ())
    assert "rules of Orchard" in reply.text


def test_a_dispute_is_not_scored_without_a_referee(ask):
    dispute = "After autumn I have 6 cider and Ann has 9 cider. Who wins?"
    reply = ask(dispute)
    assert reply.text.startswith("I have no referee for Orchard, so I can't score this")
    assert titles(reply)[0] == "Victory"
    assert "no referee" not in ask(dispute, refereed=True).text


@pytest.mark.parametrize("kind", ["errata", "faq"])
def test_an_amendment_comes_before_its_rule_unless_left_out(library, ask, kind):
    text = "# Changes\n\n## Second printing\n\nA basket holds at most nine apples, as was meant."
    library.attach("orchard", upload(text, "changes.md"), kind)
    reply = ask(BASKET)
    assert (reply.kind, reply.answered) == ("answer", 2)
    assert ["nine" in reply.citations[0].quote, "seven" in reply.citations[1].quote] == [True, True]
    assert titles(ask("What does a crow eat?"))[0] == "Crows"
    changes = library.rulebook("orchard").documents[1].id
    assert not any("nine" in each.quote for each in ask(BASKET, without={changes}).citations)


def test_a_russian_question_finds_its_rule_in_any_case_ending(library, ask):
    text = (
        "# Сад\n\n## Вороны\n\nВорона съедает одно яблоко с каждого дерева.\n\n"
        "## Корзины\n\nВ корзину помещается семь груш.\n\n"
        "## Конец партии\n\nПосле четвёртой осени считают сидр."
    )
    add(library, text, "sad")
    assert titles(ask("Сколько груш помещается в корзине?", slug="sad"))[0] == "Корзины"
    assert titles(ask("Когда заканчивается игра?", slug="sad"))[0] == "Конец партии"
