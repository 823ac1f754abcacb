"""For a WSGI server: `gunicorn wsgi:app`."""

from rulespal.library import Library
from rulespal.settings import Settings
from rulespal.web import create_app

library = Library(Settings.from_environment())
library.lookup.start(wait=False)
app = create_app(library)
