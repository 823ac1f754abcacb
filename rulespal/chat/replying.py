"""Who replies to a message: the owner's lessons, the referee, the rulebook, or an LLM."""

from functools import cached_property, partial

from msgspec.structs import replace

from rulespal.chat import agreements, generated, house, house_replies
from rulespal.chat.answers import answer
from rulespal.chat.notices import noting
from rulespal.chat.questions import wording
from rulespal.chat.reply import Reply
from rulespal.chat.rulings import is_borne_out, reply_for
from rulespal.chat.seat import Seat
from rulespal.llm.allowance import Allowance
from rulespal.referee.consult import consult
from rulespal.referee.game import Game
from rulespal.referee.outcome import Outcome
from rulespal.referee.table import Table, Thread
from rulespal.store import exchanges, lessons

EARLIER_MESSAGES = 4


class Asking:
    """One message at a table. Nothing is looked up, or sent to the LLM, until it is needed."""

    def __init__(self, seat: Seat, message: str, game: Game | None, table: Table) -> None:
        self._seat, self._message, self._game, self._table = seat, message, game, table
        library = seat.library
        self._book = library.rulebook(seat.slug)
        self._llm = (
            Allowance(library.settings, library.database) if library.settings.llm_url else None
        )

    def reply(self) -> tuple[Reply, Thread | None]:
        """The reply, and the thread that the referee leaves with the seat, if there is one."""
        game = self._game
        if game is None:
            return self._from_the_book(), None
        outcome = consult(game, self._message, self._table)
        if outcome and self._stands(game, outcome):
            read = self._read_by_llm(game) if generated.is_stuck(outcome) else None
            return read or (self._ruled(outcome), outcome.thread)
        read = self._read_by_llm(game) if outcome is None and self._may_be_misread(game) else None
        return read or (self._from_the_book(), replace(self._table.thread, aside=self._message))

    def _stands(self, game: Game, outcome: Outcome) -> bool:
        """A lesson outranks the referee only on the very situation that it was taught for."""
        if outcome.general and not is_borne_out(outcome, self._looked_up):
            return False
        for question in self._taught:
            taught = consult(game, question, Table())
            same = taught and outcome.situation and taught.situation == outcome.situation
            if same or wording(question) == wording(self._message):
                return False
        return True

    def _ruled(self, outcome: Outcome) -> Reply:
        reply = reply_for(outcome, self._book)
        return house_replies.beside(reply, self._looked_up) if self._taught else reply

    def _may_be_misread(self, game: Game) -> bool:
        return bool(self._llm) and generated.may_be_situation(game, self._message, self._looked_up)

    def _read_by_llm(self, game: Game) -> tuple[Reply, Thread] | None:
        if self._llm is None or self._taught:
            return None
        return generated.read_and_ruled(self._llm, game, self._book, self._message, self._table)

    def _from_the_book(self) -> Reply:
        reply = house_replies.labelled(self._looked_up)
        if self._llm is None or self._taught:
            return reply
        reply = generated.worded(
            self._llm,
            self._seat.library,
            self._book,
            self._message,
            reply,
            earlier=self._earlier,
            without=self._without,
        )
        return noting(reply, self._llm.excuse)

    def _look_up(self, *without: str) -> Reply:
        return answer(
            self._seat.library.lookup,
            self._book,
            self._message,
            earlier=self._earlier,
            without=self._without.union(without),
            refereed=self._game is not None,
        )

    @cached_property
    def _looked_up(self) -> Reply:
        lookup, published = self._seat.library.lookup, partial(self._look_up, house.DOCUMENT)
        return house_replies.weighed(lookup, self._book, self._message, self._look_up(), published)

    @cached_property
    def _taught(self) -> list[str]:
        """The questions that the owner taught with the passage that lookup answers with."""
        return [
            lesson.question
            for lesson in lessons.of(self._seat.db, self._seat.slug)
            if self._looked_up.kind == "answer"
            and lesson.anchor == self._looked_up.citations[0].anchor
        ]

    @cached_property
    def _earlier(self) -> list[str]:
        seat = self._seat
        return exchanges.messages(seat.db, seat.table, seat.number, EARLIER_MESSAGES)

    @cached_property
    def _without(self) -> frozenset[str]:
        return agreements.left_out(self._seat)
