"""What players' messages may take of the LLM: so many calls a day, and so long a wait each."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rulespal.errors import RulesPalError, UnavailableError
from rulespal.llm.endpoint import T, Task, complete
from rulespal.settings import Settings
from rulespal.store import llm_use
from rulespal.store.database import Database

CALLS_AT_ONCE = 2  # in each process, so that a slow model never holds all of the server's threads
REST_SECONDS = 30
_DAY_SECONDS = 24 * 3600
_EXCUSES = {
    "llm_spent": "today's calls to it are used up",
    "llm_busy": "it is busy",
    "llm_slow": "it took too long",
    "llm_resting": "it took too long a moment ago",
}

_lines = threading.BoundedSemaphore(CALLS_AT_ONCE)

log = logging.getLogger(__name__)


class Allowance:
    """One message's use of the LLM. All of its calls share one deadline."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self.excuse = ""  # for the player, once a call has come to nothing
        self._settings, self._database = settings, database
        self._deadline = time.monotonic() + settings.llm_seconds

    def ask(self, task: Task[T]) -> T | None:
        """The model's reply, or None for any failure."""
        seconds = self._deadline - time.monotonic()
        if self.excuse or seconds <= 0:
            return None
        try:
            with _free_line():
                self._spend()
                return self._complete(task, seconds)
        except RulesPalError as error:
            why = _EXCUSES.get(error.code, "it gave no usable reply")
            self.excuse = f"Answered without the LLM, since {why}."
            return None

    def _spend(self) -> None:
        now = int(time.time())
        with self._database.transaction() as db:
            if llm_use.calls_on(db, now // _DAY_SECONDS) >= self._settings.llm_calls:
                raise UnavailableError("llm_spent", "The day's LLM calls are used up.")
            if now < llm_use.rests_until(db) <= now + REST_SECONDS:
                raise UnavailableError("llm_resting", "The LLM took too long a moment ago.")
            llm_use.count_call(db, now // _DAY_SECONDS)

    def _complete(self, task: Task[T], seconds: float) -> T:
        try:
            return complete(self._settings, task, seconds)
        except RulesPalError as error:
            log.warning("%s", error)
            if error.code == "llm_slow":  # spare the next players the same wait
                with self._database.transaction() as db:
                    llm_use.rest(db, int(time.time()) + REST_SECONDS)
            raise


@contextmanager
def _free_line() -> Iterator[None]:
    if not _lines.acquire(blocking=False):
        raise UnavailableError("llm_busy", "The LLM is busy.")
    try:
        yield
    finally:
        _lines.release()
