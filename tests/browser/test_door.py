from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_phone_gives_the_passphrase_once_and_plays(phone, library):
    library.settings = replace(library.settings, passphrase="tea time")
    phone.open("/nom-nom/chat")
    assert Axe().run(phone.page).violations_count == 0
    for attempt in "coffee", "Tea time ":
        phone.page.get_by_label("Passphrase").fill(attempt)
        phone.tap("Come in")
    expect(phone.ask("I called with 6, Ann has 6, Bo has 9. Points?")).to_contain_text("Ann")
