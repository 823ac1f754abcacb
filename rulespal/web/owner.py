"""The owner's pages and API, and the pictures of the pages that the owner imported."""

from flask import Blueprint

from rulespal.web import owner_access, owner_api, owner_pages, owner_pictures

blueprint = Blueprint("owner", __name__)

for part in (owner_access, owner_api, owner_pages, owner_pictures):
    blueprint.register_blueprint(part.blueprint)
