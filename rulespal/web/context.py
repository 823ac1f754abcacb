"""What every view can reach: the library, and the site's own address."""

from flask import Flask, current_app, request

from rulespal.library import Library


def install(app: Flask, library: Library) -> None:
    app.extensions["rulespal"] = library


def library() -> Library:
    found: Library = current_app.extensions["rulespal"]
    return found


def public_url(path: str) -> str:
    """An address for other phones, which may differ from the one that this browser used."""
    return (library().settings.url or request.host_url.rstrip("/")) + path
