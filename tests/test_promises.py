"""Additions pass, and removals fail."""

import runpy

from flask import Flask

from tests import promises


def test_all_that_was_promised_is_still_offered(app):
    promised = promises.promised()
    kinds = {line.split()[0] for line in promised}
    assert kinds == {"command", "setting", "page", "route", "field", "python"}
    assert sorted(promised - promises.offered(app)) == []


def test_every_setting_is_documented():
    page = (promises.DOCS / "settings.md").read_text("utf-8")
    assert [line for line in promises.variables() if f"`{line.split()[1]}`" not in page] == []


def test_wsgi_exposes_the_app(settings, monkeypatch):
    monkeypatch.setenv("RULESPAL_DATA", str(settings.data))
    monkeypatch.setenv("RULESPAL_MODEL", "none")
    monkeypatch.setattr("rulespal.web.logs.log_to_stderr", lambda: None)
    assert isinstance(runpy.run_module("wsgi")["app"], Flask)
