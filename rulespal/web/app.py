"""The app factory."""

from importlib import import_module
from importlib.util import find_spec

from flask import Flask

from rulespal import resources
from rulespal.library import Library
from rulespal.web import api, chat, context, errors, guards, rulebook, shelf, templating

BLUEPRINTS = (api, shelf, chat, rulebook)


def create_app(library: Library) -> Flask:
    """The site and the API over a library. The caller starts the library's lookup."""
    app = Flask(__name__, template_folder=resources.TEMPLATES)
    for part in (errors, guards, templating):
        part.install(app)
    context.install(app, library)
    for module in BLUEPRINTS:
        app.register_blueprint(module.blueprint)
    if find_spec("rulespal.web.owner"):
        app.register_blueprint(import_module("rulespal.web.owner").blueprint)
    return app
