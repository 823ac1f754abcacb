"""The site's habits: sending, drafts, rules in place, sharing, and doing without JavaScript."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

ROUND = "I called with 6, Ann has 6, Bo has 9, points?"


def pasted(phone):
    phone.open("/nom-nom/chat")
    phone.box.clear()
    phone.box.press("ControlOrMeta+V")
    return phone.box.input_value()


def test_two_phones_at_one_table(new_phone):
    host, ann = new_phone(), new_phone()
    host.open("/nom-nom/chat")
    host.add_to_sheet(host.ask(ROUND))
    host.go("Table")
    host.page.get_by_label("Your name").fill("Kim")
    host.tap("Save")
    expect(host.page.get_by_text("Name saved")).to_be_visible()
    host.go("Invite other phones")
    assert host.page.evaluate("navigator.clipboard") is None  # as on a home network
    host.tap("Copy")
    invitation = pasted(host)

    ann.open(invitation)
    ann.go("I'm Ann")
    assert "table=" not in ann.page.url
    expect(ann.page.locator(".message")).to_have_text(f"Kim{ROUND}")
    host.box.fill("half a question")
    ann.add_to_sheet(ann.ask("I called with 2, Kim has 7, Bo has 9, points?"))
    expect(host.replies).to_have_count(2)
    expect(host.page.locator(".scoreline")).to_have_text("Kim (you) −1 · Ann 2 · Bo 0")
    expect(host.box).to_have_value("half a question")

    for phone in host, ann:
        phone.go("Scores")
    host.page.get_by_role("spinbutton", name="Bo").fill("2")
    ann.type_round(Ann=1)
    host.expect_totals({"Kim (you)": "−1", "Ann": "3", "Bo": "0"})
    expect(host.page.get_by_role("spinbutton", name="Bo")).to_have_value("2")
    expect(host.page.locator(".standing")).to_contain_text("Ann wins")
    expect(ann.page.locator(".standing")).to_contain_text("You win")

    ann.go("Table")
    ann.page.get_by_text("Delete this table").click()
    ann.go("Delete for good")
    expect(host.page.get_by_text("Who's playing?")).to_be_visible()


def test_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    page = phone.page
    phone.open("/")
    page.get_by_role("searchbox").fill("nomm nom")
    phone.go("Search")
    page.get_by_role("link", name="Nom Nom").click()
    phone.box.fill(ROUND)
    phone.go("Send")
    phone.go("Add to score sheet")
    phone.go("Not what I meant")
    phone.group("Ann").get_by_role("spinbutton").fill("8")
    expect(phone.get_the_ruling().locator(".points dd")).to_have_text(["+1", "0", "0"])

    phone.go("Tap in the cards")
    phone.go("Is this a spread?")
    page.get_by_role("radio", name="Pickle").first.check()
    for number in "4", "9", "6":
        phone.go(number)
    phone.go("Take out Pickle 9")
    phone.go("5")
    reply = phone.get_the_ruling()
    expect(reply.locator(".stamp")).to_have_text("Legal")
    expect(reply.locator(".card b")).to_have_text(["4", "5", "6"])

    reply.locator(".cite").last.click()
    expect(page.locator("#spread:target")).to_be_in_viewport()
    phone.go("Scores")
    phone.type_round(Bo=2)
    phone.expect_totals({"You": "−1", "Ann": "1", "Bo": "2"})


def test_sending_needs_no_page_load_and_takes_several_lines(phone):
    phone.open("/nom-nom/chat")
    phone.page.evaluate("window.stayed = true")
    phone.next_reply(phone.page.locator(".samples button").first.click)
    phone.box.fill("I called with 6")
    phone.box.press("Shift+Enter")
    phone.box.press_sequentially("Ann has 9, points?")
    reply = phone.next_reply(lambda: phone.box.press("Enter"))
    assert phone.page.locator(".message").last.inner_text().endswith("with 6\nAnn has 9, points?")
    expect(reply.locator(".verdict")).to_be_in_viewport()
    expect(phone.box).to_have_value("")
    expect(phone.box).to_be_focused()
    assert phone.page.evaluate("window.stayed")


def test_a_message_that_fails_is_kept(phone):
    phone.open("/nom-nom/chat")
    phone.page.context.set_offline(True)
    phone.box.fill("who goes first?")
    phone.box.press("Enter")
    expect(phone.page.get_by_text("can't be reached")).to_be_visible()
    expect(phone.box).to_have_value("who goes first?")
    phone.page.context.set_offline(False)
    phone.box.fill("x" * 4001)
    phone.box.press("Enter")
    expect(phone.page.get_by_text("the limit is 4,000")).to_be_visible()
    expect(phone.box).to_have_value("x" * 4001)
    expect(phone.page.locator(".message")).to_have_count(0)


def test_the_box_stays_above_the_keyboard(phone):
    phone.open("/nom-nom/chat")
    phone.ask(ROUND)
    phone.page.evaluate(
        """() => {
            Object.defineProperty(visualViewport, "height", {value: 420});
            visualViewport.dispatchEvent(new Event("resize"));
        }"""
    )
    box = phone.box.bounding_box()
    assert 360 < box["y"] + box["height"] <= 420


def test_a_visit_to_the_rulebook_loses_nothing(phone):
    page = phone.page
    phone.open("/nom-nom/chat")
    first = phone.ask(ROUND)
    phone.ask("who goes first?")
    phone.box.fill("and what if")
    first.locator(".quote .cite").click()
    expect(page.get_by_role("dialog")).to_contain_text("you lose 1 point")
    place = page.evaluate("scrollY")
    phone.go("Open in the rulebook")
    expect(page.locator("#failed-call:target")).to_be_in_viewport()
    expect(page.locator("[data-here]")).to_have_text("Scoring")
    phone.go("Chat")
    expect(phone.box).to_have_value("and what if")
    assert page.evaluate("scrollY") == place


def test_the_contents_lead_to_a_rule_to_link_to_or_ask_about(phone, site):
    page = phone.page
    phone.open("/nom-nom/rulebook")
    page.get_by_text("Table of Contents").click()
    phone.tap("Your Turn")
    expect(page.locator("[data-here]")).to_have_text("Your Turn")
    phone.tap("Link", page.locator("#spread"))
    phone.go("Ask about this", page.locator("#spread"))
    expect(phone.box).to_have_value("Spreads: ")
    assert pasted(phone) == f"{site}/nom-nom/rulebook#spread"


def test_the_library_narrows_as_you_type(phone):
    phone.open("/")
    phone.page.get_by_role("searchbox").press_sequentially("snipsnap")
    expect(phone.page.locator(".shelf b")).to_have_text(["Snippsnapper"])


def test_taps_that_outrun_the_network_all_count(phone):
    page, held = phone.page, []
    phone.open("/nom-nom/situation?type=HandValue")
    page.route("**/situation", lambda route: held.append(route), times=1)
    for suit, number in ("Cheese", "4"), ("Pickle", "5"), ("Donut", "6"):
        page.get_by_role("radio", name=suit).check()
        phone.tap(number)
    held[0].continue_()
    expect(page.locator(".felt .card small")).to_have_text(["Cheese", "Pickle", "Donut"])
    expect(page.get_by_role("radio", name="Donut")).to_be_checked()
    expect(phone.get_the_ruling().locator(".verdict")).to_contain_text("15")
