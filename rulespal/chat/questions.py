"""The owner's list: questions that got an unsure reply, or one that a table gave feedback on."""

from collections import Counter
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from rulespal.chat.reply import Reply
from rulespal.errors import BadInputError, NotFoundError
from rulespal.library import Library
from rulespal.lookup import turns
from rulespal.lookup.words import words
from rulespal.rulebook import Citation
from rulespal.store import questions

PAGE_QUESTIONS = 25
MOST_PICKS = 3


class OpenQuestion(Struct, frozen=True, kw_only=True):
    """Every asking of the same words, with nothing that tells whose they were."""

    id: int
    game: str
    message: str
    after: str  # the message that it follows up, if it makes no sense alone
    reply: Reply  # the latest
    asked: int
    unhelpful: int
    picked: tuple[Citation, ...]  # the most picked first


class Page(NamedTuple):
    questions: list[OpenQuestion]
    more: bool


def wording(message: str) -> str:
    """What two askings of one question have in common, whatever their case and punctuation."""
    return " ".join(words(message)) or message


def put_to_owner(db: Database, slug: str, reply_id: str, message: str) -> None:
    questions.add(db, reply_id, slug, wording(message))


def page(library: Library, slug: str = "", number: int = 1) -> Page:
    """One game's questions, or every game's. Those with feedback lead, then the most asked."""
    if number < 1:
        raise BadInputError("bad_page", "Pages are numbered from 1.")
    game = library.game(slug).slug if slug else None
    skip = (number - 1) * PAGE_QUESTIONS
    rows = questions.waiting(library.database.db, game, None, PAGE_QUESTIONS + 1, skip)
    return Page([_question(row) for row in rows[:PAGE_QUESTIONS]], len(rows) > PAGE_QUESTIONS)


def find(library: Library, slug: str, id: int) -> OpenQuestion | None:
    """One of a game's questions, if it is still on the list."""
    db = library.database.db
    game, asked = questions.subject(db, id) or ("", "")
    return (
        next(map(_question, questions.waiting(db, game, asked, 1)), None) if game == slug else None
    )


def dismiss(library: Library, id: int) -> None:
    """Take a question off the list, until it is asked again."""
    with library.database.transaction() as db:
        subject = questions.subject(db, id)
        if subject is None:
            raise NotFoundError("unknown_question", "That question is no longer on the list.")
        questions.dismiss(db, *subject)


def _question(row: questions.QuestionRow) -> OpenQuestion:
    picks = Counter(msgspec.json.decode(row.picks, type=list[Citation]))
    return OpenQuestion(
        id=row.number,
        game=row.game,
        message=row.message,
        after=row.earlier if row.earlier and turns.leaning(row.message) != "alone" else "",
        reply=msgspec.json.decode(row.reply, type=Reply),
        asked=row.asked,
        unhelpful=row.unhelpful,
        picked=tuple(citation for citation, _ in picks.most_common(MOST_PICKS)),
    )
