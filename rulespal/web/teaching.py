"""Players' feedback on replies, and the owner's lessons: pages and API."""

from flask import Blueprint

from rulespal.chat import house
from rulespal.web import teaching_api, teaching_owner, teaching_players

blueprint = Blueprint("teaching", __name__)
blueprint.add_app_template_test(house.is_ruling, "house_ruling")

for part in (teaching_api, teaching_owner, teaching_players):
    blueprint.register_blueprint(part.blueprint)
