"""The app factory."""

from flask import Flask

from rulespal import resources
from rulespal.library import Library
from rulespal.web import (
    api,
    chat,
    context,
    door,
    errors,
    guards,
    logs,
    openapi,
    owner,
    rulebook,
    sheet,
    shelf,
    situation,
    table,
    teaching,
    templating,
)

BLUEPRINTS = (api, openapi, door, shelf, chat, rulebook, situation, sheet, table, owner, teaching)


def create_app(library: Library) -> Flask:
    """The site and the API over a library. The caller starts the library's lookup."""
    app = Flask(__name__, template_folder=resources.TEMPLATES)
    for part in (logs, errors, templating):
        part.install(app)
    guards.install(app, library.settings)
    context.install(app, library)
    for module in BLUEPRINTS:
        app.register_blueprint(module.blueprint)
    return app
