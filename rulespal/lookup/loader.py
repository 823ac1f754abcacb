"""Get the model ready without ever keeping a player waiting for the network."""

import logging
import threading
import time
from pathlib import Path

from rulespal.errors import UnavailableError
from rulespal.lookup import download
from rulespal.lookup.model import Model
from rulespal.settings import Settings

RETRY_SECONDS = 300

log = logging.getLogger(__name__)


class ModelLoader:
    """Holds `model` once it is ready. Until then `problem` says why not, if anything went wrong."""

    def __init__(self, settings: Settings) -> None:
        self.model: Model | None = None
        self.problem = ""
        self._settings = settings
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._started_at = 0.0

    def start(self, wait: bool) -> None:
        """Begin loading, unless that is done or under way, or failed a moment ago."""
        with self._lock:
            if self._thread is None or self._retry_is_due(self._thread):
                self._started_at = time.monotonic()
                self._thread = threading.Thread(target=self._load, name="model", daemon=True)
                self._thread.start()
            thread = self._thread
        if wait:
            thread.join()

    def current(self) -> Model | None:
        """The model, if there is one to be had from disk. A failed download is tried again."""
        if self.model is None and self._thread is not None:
            self.start(wait=not self.problem and self._is_on_disk())
        return self.model

    def _retry_is_due(self, last: threading.Thread) -> bool:
        failed = self.model is None and not last.is_alive()
        return failed and time.monotonic() - self._started_at > RETRY_SECONDS

    def _is_on_disk(self) -> bool:
        weights = download.model_folder(self._settings.cache) / download.WEIGHTS.path
        return bool(self._settings.model) or weights.is_file()

    def _load(self) -> None:
        try:
            if self._settings.model:
                path = Path(self._settings.model).expanduser()
            else:
                path = download.model_folder(self._settings.cache)
                download.download(path)
            self.model, self.problem = Model(path), ""
        except UnavailableError as error:
            self.problem = error.message
            log.warning("%s Answering by keywords only.", error.message)
