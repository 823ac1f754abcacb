"""For a WSGI server: `gunicorn wsgi:app`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy loads, as rulespal.cli does

from rulespal.library import Library
from rulespal.settings import Settings
from rulespal.web import create_app
from rulespal.web.logs import log_to_stderr

log_to_stderr()
library = Library(Settings.from_environment())
library.lookup.start(wait=False)
app = create_app(library)
