import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_every_page import NARROW, OVERFLOW
from tests.chat.beacons import shelve_beacons
from tests.samples import SAILING

pytestmark = pytest.mark.browser

CORAL = "Do coral banks block my ship?"
TRADE = "Can we swap lanterns or lend a boat to a friend?"
RULING = "Lanterns may be swapped, one for one."


def lesson(player, owner):
    """Feedback, then teaching, then undoing. Yields the phone at each page worth a look."""
    player.open("/beacons/chat")
    reply = player.ask(CORAL)
    player.tap("Didn't help", reply)
    expect(reply).to_contain_text("The owner will see this question")
    yield player
    player.go("Pick the right rule")
    player.page.get_by_role("searchbox").fill("reef")
    player.go("Search")
    yield player
    player.go("That's it: Sailing")
    expect(player.replies.last).to_contain_text(SAILING)
    reply = player.ask(TRADE)
    yield player
    player.go("Pick the rule", reply)
    player.go("That's it: Setup")
    expect(reply).to_contain_text("Your table picked this rule")
    player.tap("Take it back", reply)
    expect(reply).not_to_contain_text("Your table picked this rule")

    owner.open("/owner")
    owner.page.locator("[name=token]").fill("the-owners-token")
    owner.go("Sign in")
    owner.open("/owner/questions")
    expect(owner.page.locator("article h2")).to_have_text([CORAL, TRADE])
    yield owner
    owner.go("Teach the answer")
    owner.go("Teach this rule: Sailing")
    owner.go("Players' questions")
    owner.go("Teach the answer")
    owner.page.get_by_text("Write a house ruling").click()
    owner.page.get_by_label("Your ruling").fill(RULING)
    yield owner
    owner.go("Teach this ruling")
    expect(owner.page.locator("article h2")).to_have_text([TRADE, CORAL])
    yield owner

    expect(player.ask(CORAL)).to_contain_text(SAILING)
    reply = player.ask(TRADE)
    expect(reply.get_by_role("heading", name="House ruling")).to_be_visible()
    expect(reply).to_contain_text(RULING)
    yield player
    owner.go("Undo")
    expect(player.ask(TRADE)).to_contain_text("Not sure")


def test_teaching_works_without_javascript(new_phone, library):
    shelve_beacons(library)
    player, owner = (new_phone(java_script_enabled=False) for _ in range(2))
    player.ask = lambda message: player.next_reply(
        lambda: (player.box.fill(message), player.go("Send"))
    )
    for phone in lesson(player, owner):
        expect(phone.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_teaching_is_accessible_and_fits_a_narrow_phone(new_phone, library, theme):
    shelve_beacons(library)
    faults = []
    for phone in lesson(*(new_phone(color_scheme=theme, **NARROW) for _ in range(2))):
        violations = Axe().run(phone.page).response["violations"]
        faults += [(phone.page.url, each["id"], each["nodes"][0]["target"]) for each in violations]
        if phone.page.evaluate(OVERFLOW) > 0:
            faults.append((phone.page.url, "scrolls sideways"))
    assert faults == []
