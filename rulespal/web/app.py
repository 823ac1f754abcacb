"""The app factory."""

from flask import Flask

from rulespal import resources
from rulespal.library import Library
from rulespal.web import (
    api,
    chat,
    context,
    errors,
    guards,
    owner,
    rulebook,
    sheet,
    shelf,
    situation,
    table,
    templating,
)

BLUEPRINTS = (api, shelf, chat, rulebook, situation, sheet, table, owner)


def create_app(library: Library) -> Flask:
    """The site and the API over a library. The caller starts the library's lookup."""
    app = Flask(__name__, template_folder=resources.TEMPLATES)
    for part in (errors, guards, templating):
        part.install(app)
    context.install(app, library)
    for module in BLUEPRINTS:
        app.register_blueprint(module.blueprint)
    return app
