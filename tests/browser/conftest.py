"""A real server on loopback, and Chromium at phone size. CHROMIUM names a browser not on PATH."""

import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from tests.browser.phone import PHONE, Phone


@pytest.fixture(scope="module")
def chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.fail("Install Chromium, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        # A plain-HTTP name for loopback, which the browser trusts no more than a home network.
        rules = "--host-resolver-rules=MAP rulespal.test 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture
def site(app):
    app.testing = False
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield f"http://rulespal.test:{server.port}"
    server.shutdown()
    server.server_close()


@pytest.fixture
def new_phone(chromium, site):
    """Opens browsers of their own. A script's error or a breach of the CSP fails the test."""
    phones = []

    def open_one(**options):
        phones.append(Phone(chromium.new_context(base_url=site, **PHONE | options)))
        return phones[-1]

    yield open_one
    for each in phones:
        each.page.context.close()
    assert [fault for each in phones for fault in each.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
