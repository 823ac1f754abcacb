"""The site and the API."""

from rulespal.web.app import create_app

__all__ = ["create_app"]
