import pytest

from rulespal.chat import conversation, feedback, house_replies, lessons, questions
from rulespal.chat.reply import Reply
from rulespal.chat.seat import delete_table, open_table
from rulespal.errors import BadInputError, NotFoundError
from rulespal.library import Library
from rulespal.store import games
from rulespal.store.notes import Note
from tests.chat.beacons import shelve_beacons
from tests.samples import RULES, SAILING, WINNING, upload

CORAL = "Do coral banks block my ship?"
TRADE = "Can we swap lanterns with each other?"
RULING = "Lanterns may be swapped, one for one. Boats may not."


@pytest.fixture
def sailing(library):
    """Shelves the book, and gives the anchor of its rule on sailing."""
    shelve_beacons(library)
    return anchor_of(library, SAILING)


def anchor_of(library, text):
    places = library.rulebook("beacons").places()
    return next(place.passage.anchor for place in places if place.passage.text == text)


def ask(library, message, slug="beacons"):
    return conversation.ask(open_table(library, slug), message)


def waiting(library):
    return [question.message for question in questions.page(library).questions]


def test_a_lesson_holds_at_once_in_another_worker_until_it_is_undone(library, settings, sailing):
    worker = Library(settings)
    assert ask(worker, CORAL).kind == "unsure"
    lesson = lessons.teach(library, "beacons", CORAL, anchor=sailing)
    for message in (CORAL, "will my ship be blocked by a coral bank"):
        reply = ask(worker, message)
        assert (reply.kind, reply.source, reply.text) == ("answer", "rulebook", SAILING)
    assert waiting(library) == []
    lessons.undo(library, "beacons", lesson.id)
    assert waiting(library) == [CORAL]
    assert ask(worker, CORAL).kind == "unsure"


def test_a_house_ruling_is_labelled_and_stands_in_the_book(library, settings, sailing):
    worker = Library(settings)
    before = worker.rulebook("beacons")
    lesson = lessons.teach(library, "beacons", TRADE, ruling=RULING)
    reply = ask(worker, "is swapping lanterns with each other ok")
    citation = reply.citations[0]
    assert (reply.kind, reply.source, citation.document) == ("answer", "house", "House rulings")
    assert reply.text == f"The owner's ruling on “{TRADE}”: {RULING}"
    assert (
        citation.quote
        == worker.rulebook("beacons").by_anchor[citation.anchor].passage.text
        == RULING
    )
    lessons.undo(library, "beacons", lesson.id)
    assert worker.rulebook("beacons") == before


def test_a_house_ruling_that_only_sounds_alike_follows_the_books_answer(library, sailing):
    lessons.teach(library, "beacons", "May a boat pass through a whale?", ruling="No, never.")
    book, lookup = library.rulebook("beacons"), library.lookup
    ruling = ask(library, "May a boat pass through a whale?").citations[0]

    def weighed(text):
        rule = book.cite(book.by_anchor[anchor_of(library, text)])
        found, published = (
            Reply(kind="answer", text=each.quote, citations=(each,), answered=1)
            for each in (ruling, rule)
        )
        reply = house_replies.weighed(lookup, book, "", found, lambda: published)
        return [citation.quote for citation in reply.citations[: reply.answered]]

    assert weighed(SAILING) == ["No, never."]
    assert weighed(WINNING) == [WINNING, "No, never."]


def test_a_house_ruling_is_offered_wherever_the_book_is_silent_on_its_point(library, sailing):
    asked = ("Can somebody quit halfway?", "What if a friend goes home early?")
    library.lookup.notes.add(
        "beacons", [Note("bundled", "silent", "how to leave", q) for q in asked]
    )
    assert ask(library, asked[1]).text == "The rulebook doesn't say how to leave."
    lessons.teach(library, "beacons", asked[0], ruling="Their boat stays put.")
    reply = ask(library, asked[1])
    assert (reply.kind, reply.citations[0].quote) == ("unsure", "Their boat stays put.")
    assert "house ruling" in reply.text


def test_teaching_the_same_words_again_replaces_the_lesson(library, sailing):
    ask(library, CORAL)
    lessons.teach(library, "beacons", CORAL, ruling=RULING)
    for _ in range(2):
        latest = lessons.teach(library, "beacons", CORAL.upper(), anchor=sailing)
    assert lessons.of(library, "beacons") == [latest]
    assert len(library.rulebook("beacons").documents) == 1
    assert (ask(library, CORAL).text, waiting(library)) == (SAILING, [])


def test_a_house_ruling_stays_while_any_lesson_points_at_it(library, sailing):
    first = lessons.teach(library, "beacons", TRADE, ruling=RULING)
    lessons.teach(library, "beacons", "Is bartering allowed?", anchor=first.citation.anchor)
    lessons.undo(library, "beacons", first.id)
    assert ask(library, "Is bartering allowed?").text.endswith(RULING)


def test_lessons_survive_a_new_edition_and_say_when_their_rule_has_gone(library, sailing):
    lessons.teach(library, "beacons", CORAL, anchor=sailing)
    lessons.teach(library, "beacons", TRADE, ruling=RULING)
    lessons.teach(library, "beacons", "Who takes a dead heat?", anchor=anchor_of(library, WINNING))
    library.replace("beacons", upload(RULES.replace("three", "four").replace(WINNING, "Play on.")))
    assert ask(library, CORAL).text == SAILING.replace("three", "four")
    assert ask(library, TRADE).text.endswith(RULING)
    gone = lessons.of(library, "beacons")[0]
    assert (gone.citation, gone.quote) == (None, WINNING)


def test_lessons_survive_an_upgrade_of_a_bundled_game(library, settings):
    lessons.teach(library, "nom-nom", "Who fetches the biscuits?", ruling="The dealer does.")
    with library.database.transaction() as db:
        games.save_document(db, "nom-nom", library.rulebook("nom-nom").documents[0], "older")
        library.lookup.notes.replace_bundled("nom-nom", [], "older")
    assert ask(Library(settings), "who fetches biscuits", "nom-nom").text.endswith(
        "The dealer does."
    )


def test_a_lesson_outranks_the_referee_only_on_the_situation_taught(library):
    told = "I called Nom Nom with {} and Ann has 9. What do we score?".format
    lessons.teach(library, "nom-nom", told(4), ruling="A call with exactly 4 scores double.")
    assert ask(library, told(4), "nom-nom").source == "house"
    other = ask(library, told(5), "nom-nom")
    assert other.ruling.verdict == "scored"
    assert other.citations[-1].document == "House rulings"
    assert "house ruling may change this" in other.notice


@pytest.mark.parametrize(
    ("question", "lesson", "code"),
    [
        (CORAL, {}, "bad_lesson"),
        (CORAL, {"anchor": "x", "ruling": "No."}, "bad_lesson"),
        (CORAL, {"anchor": "nowhere"}, "unknown_rule"),
        (CORAL, {"ruling": "no " * 81}, "ruling_too_long"),
        ("boats " * 60, {"ruling": "No."}, "question_too_long"),
        ("is it?", {"ruling": "No."}, "bad_question"),
        ("Who sails first? How many boats do we get?", {"ruling": "No."}, "bad_question"),
    ],
)
def test_a_bad_lesson_changes_nothing(library, question, lesson, code):
    before = library.game("nom-nom")
    with pytest.raises((BadInputError, NotFoundError)) as caught:
        lessons.teach(library, "nom-nom", question, **lesson)
    assert caught.value.code == code
    assert (library.game("nom-nom"), lessons.of(library, "nom-nom")) == (before, [])


def test_feedback_reaches_the_owner_and_no_other_table(library):
    seat = open_table(library, "nom-nom")
    reply = conversation.ask(seat, seat.referee.samples[0])
    assert (reply.kind, waiting(library)) == ("ruling", [])
    feedback.give(seat, reply.id, unhelpful=True, anchor="failed-call")
    (listed,) = questions.page(library).questions
    assert (listed.unhelpful, listed.picked[0].anchor, listed.reply.table) == (1, "failed-call", "")
    assert ask(library, listed.message, "nom-nom").citations == reply.citations
    with pytest.raises(NotFoundError):
        feedback.give(open_table(library, "nom-nom"), reply.id, unhelpful=False)
    feedback.give(seat, reply.id, unhelpful=False)
    assert waiting(library) == []


def test_the_list_counts_repeats_and_puts_feedback_first(library, sailing):
    seat = open_table(library, "beacons")
    feedback.give(seat, conversation.ask(seat, "Any pirates?").id, unhelpful=True)
    for message in (CORAL.lower(), CORAL, "Any whales?"):
        ask(library, message)
    listed = questions.page(library, "beacons").questions
    counts = [(each.message, each.asked) for each in listed]
    assert counts == [("Any pirates?", 1), (CORAL, 2), ("Any whales?", 1)]
    assert questions.page(library, "nom-nom").questions == []
    questions.dismiss(library, listed[1].id)
    delete_table(seat)
    assert waiting(library) == ["Any whales?"]
    ask(library, CORAL)
    assert waiting(library) == [CORAL, "Any whales?"]


def test_pages_of_the_list_hold_every_question_once(library, sailing, monkeypatch):
    monkeypatch.setattr(questions, "PAGE_QUESTIONS", 2)
    for animal in ("whales", "seals", "crabs"):
        ask(library, animal)
    pages = [questions.page(library, number=number) for number in (1, 2)]
    shown = [([each.message for each in page.questions], page.more) for page in pages]
    assert shown == [(["crabs", "seals"], True), (["whales"], False)]


def test_a_follow_up_is_listed_with_its_subject_and_closed_by_a_reworded_lesson(library, sailing):
    seat = open_table(library, "beacons")
    conversation.ask(seat, CORAL)
    conversation.ask(seat, "and whales?")
    listed = questions.page(library).questions[0]
    assert (listed.message, listed.after) == ("and whales?", CORAL)
    lessons.teach(library, "beacons", "Do whales block a ship?", anchor=sailing, answers=listed.id)
    assert waiting(library) == [CORAL]
