"""Cribbage on a phone: count, correct in the form, peg, keep score and adopt a house rule."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import chromium, new_phone, phone, site  # noqa: F401

pytestmark = pytest.mark.browser


def test_a_game(phone):  # noqa: F811
    page = phone.page
    phone.open("/cribbage/chat")
    question = phone.ask("I have 4, 5, 5 and 6. How many?")
    count = phone.next_reply(lambda: phone.tap("K", question))
    expect(count.locator(".verdict")).to_contain_text("16 points")
    phone.add_to_sheet(count)

    phone.go("Not what I meant", phone.ask("Ann led a 4, I played a 6, she played a 4. Points?"))
    page.get_by_role("button", name="Take out 4").last.click()
    expect(page.get_by_role("button", name="Take out 4")).to_have_count(1)
    phone.tap("5", page.locator(".keys"))
    expect(phone.get_the_ruling().locator(".verdict")).to_contain_text("pegs 5")

    phone.add_to_sheet(phone.ask("Ann dealt and the cut is a jack. What does she peg?"))
    skunk = phone.ask("I won 121 to 85. Is that a skunk?")
    expect(skunk.locator(".stamp")).to_have_text("Unsettled")
    reading = "A loser with 90 or fewer is skunked, and the game counts as two."
    phone.next_reply(lambda: phone.tap(f"Adopt: {reading}", skunk))

    phone.go("Scores")
    phone.expect_totals({"You": "16", "Ann": "2"})
    phone.type_round(You=105, Ann=80)
    expect(page.locator(".standing.over")).to_contain_text("it is a skunk")
