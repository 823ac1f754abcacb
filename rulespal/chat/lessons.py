"""The owner teaches the answer to a question: a passage of the book, or a house ruling."""

from msgspec import Struct
from sqlite_utils import Database

from rulespal.chat import house
from rulespal.chat.feedback import place_of
from rulespal.chat.questions import wording
from rulespal.errors import BadInputError, NotFoundError, TooLargeError
from rulespal.library import Library
from rulespal.lookup import turns
from rulespal.lookup.words import terms
from rulespal.rulebook import MAX_QUOTE_WORDS, Citation, Rulebook
from rulespal.store import lessons, questions
from rulespal.store.lessons import LessonRow

MAX_QUESTION = 300
MAX_RULING = 500  # so that a ruling is always quoted whole


class Lesson(Struct, frozen=True, kw_only=True):
    id: int
    question: str
    house: bool
    quote: str  # the answer as it read when it was taught
    citation: Citation | None  # none while its passage is not in the book


def of(library: Library, slug: str) -> list[Lesson]:
    """A game's lessons, newest first."""
    book = library.rulebook(slug)
    return [_lesson(book, row) for row in lessons.of(library.database.db, slug)]


def teach(
    library: Library,
    slug: str,
    question: str,
    *,
    anchor: str = "",
    ruling: str = "",
    answers: int | None = None,
) -> Lesson:
    """Teach a question, in place of any earlier lesson on the same words.

    `answers` is a question on the owner's list that this settles, if it was worded otherwise.
    """
    book = library.rulebook(slug)
    question, ruling = _checked_question(question), _checked_ruling(ruling)
    if bool(anchor) == bool(ruling):
        raise BadInputError("bad_lesson", "Either point at a rule or write a house ruling.")
    quote = ruling or book.cite(place_of(book, anchor)).quote
    with library.database.transaction() as db:
        library.game(slug)
        anchor = anchor or house.write(db, slug, question, ruling)
        taught = lessons.add(db, slug, library.lookup.teach(slug, anchor, question), quote)
        for earlier in lessons.of(db, slug):
            if earlier.id != taught.id and wording(earlier.question) == wording(question):
                questions.hand_over(db, earlier.id, taught.id)
                _remove(db, slug, earlier)
        questions.close(db, slug, wording(question), taught.id)
        if answers and (subject := questions.subject(db, answers)) and subject[0] == slug:
            questions.close(db, *subject, taught.id)
    return _lesson(library.rulebook(slug), taught)


def undo(library: Library, slug: str, id: int) -> None:
    """Forget a lesson. The questions that it settled return to the owner's list."""
    with library.database.transaction() as db:
        rows = lessons.of(db, library.game(slug).slug)
        row = next((row for row in rows if row.id == id), None)
        if row is None:
            raise NotFoundError("unknown_lesson", "This game has no such lesson.")
        _remove(db, slug, row)


def _remove(db: Database, slug: str, lesson: LessonRow) -> None:
    """A house ruling goes with the last lesson that points at it."""
    lessons.remove(db, lesson.id)
    anchor = lesson.anchor
    if house.is_ruling(anchor) and all(row.anchor != anchor for row in lessons.of(db, slug)):
        house.strike(db, slug, anchor)


def _lesson(book: Rulebook, row: LessonRow) -> Lesson:
    place = book.by_anchor.get(row.anchor)
    return Lesson(
        id=row.id,
        question=row.question,
        house=house.is_ruling(row.anchor),
        quote=row.quote,
        citation=book.cite(place) if place else None,
    )


def _checked_question(question: str) -> str:
    question = _one_line(question)
    if len(question) > MAX_QUESTION:
        message = f"A question to teach can have up to {MAX_QUESTION} characters: shorten it."
        raise TooLargeError("question_too_long", message)
    if not terms(question):
        raise BadInputError("bad_question", "The question needs a word that says what it is about.")
    if len(turns.questions(question)) > 1:
        raise BadInputError("bad_question", "That is more than one question: teach each by itself.")
    return question


def _checked_ruling(ruling: str) -> str:
    ruling = _one_line(ruling)
    if len(ruling) > MAX_RULING or len(ruling.split()) > MAX_QUOTE_WORDS:
        message = (
            f"A house ruling can have up to {MAX_QUOTE_WORDS} words, in {MAX_RULING} characters."
        )
        raise TooLargeError("ruling_too_long", message)
    return ruling


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").encode(errors="replace").decode().split())
