"""A whole game of each, on a phone: ask, dispute, correct, score, adopt a house rule, win."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def adopt(phone, unsettled, reading):
    expect(unsettled.locator(".stamp")).to_have_text("Unsettled")
    settled = phone.next_reply(lambda: phone.tap(f"Adopt: {reading}", unsettled))
    expect(settled).to_contain_text(f"House rule: {reading}")
    return settled


def test_nom_nom(phone):
    page = phone.page
    phone.open("/")
    page.get_by_role("link", name="Nom Nom").click()
    expect(phone.ask("who goes first?")).to_contain_text("pickle")
    expect(phone.ask("Can I lay down cheese 12, cheese 13, cheese 1?")).to_contain_text("Illegal")

    phone.go("Not what I meant", phone.ask("I called with 6, Ann has 6, Bo has 9, points?"))
    phone.group("Ann").get_by_role("spinbutton", name="Hand value").fill("8")
    corrected = phone.get_the_ruling()
    expect(corrected.locator(".points dd")).to_have_text(["+1", "0", "0"])
    phone.add_to_sheet(corrected)

    unsettled = phone.ask("I called Nom Nom, then Ann went out in her final turn. Points?")
    reading = "The caller loses nothing when someone goes out in the final turns."
    phone.add_to_sheet(adopt(phone, unsettled, reading))

    phone.go("Scores")
    phone.expect_totals({"You": "1", "Ann": "2", "Bo": "0"})
    expect(page.locator(".standing")).to_contain_text("Ann starts")
    phone.type_round(Bo=1)
    phone.go("Correct round 3")
    page.get_by_role("spinbutton", name="Bo").fill("0")
    page.get_by_role("spinbutton", name="Ann").fill("1")
    phone.tap("Save")
    phone.expect_totals({"You": "1", "Ann": "3", "Bo": "0"})
    expect(page.locator(".standing.over")).to_contain_text("Ann wins")
    phone.go("Chat")
    expect(phone.ask("has anyone won?").locator(".verdict")).to_contain_text("Ann wins")


def test_snack_attack(phone):
    page = phone.page
    phone.open("/snack-attack/chat")
    expect(phone.ask("who goes first?")).to_contain_text("candy")
    dispute = phone.ask("The dish has 2 Snacks and Sweet on top. Can I play Sour on it?")
    expect(dispute.locator(".card.faulty")).to_contain_text("Sour")

    phone.go("Not what I meant", dispute)
    phone.tap("Take out Sweet")
    phone.tap("Spicy", page.locator(".keys"))
    expect(phone.get_the_ruling().locator(".stamp")).to_have_text("Legal")

    scored = phone.ask("Round over. My dish has 3 Snacks. Ann's dish has 1 Snack. Scores?")
    phone.add_to_sheet(scored)
    phone.go("Scores")
    expect(page.locator(".standing")).to_contain_text("Ann starts")
    phone.type_round(You=9)
    phone.tap("Undo")
    phone.expect_totals({"You": "3", "Ann": "1"})
    phone.type_round(You=1, Ann=2)
    phone.type_round(You=1, Ann=2)

    phone.go("Chat")
    adopt(phone, phone.ask("who won?"), "Players who finish level share the win.")
    phone.go("Scores")
    expect(page.locator(".standing.over")).to_contain_text("You and Ann win")
    phone.go("Table")
    phone.tap("Drop: Players who finish level share the win.")
    expect(page.locator(".adopted")).to_have_count(0)
    phone.go("Scores")
    expect(page.locator(".standing")).to_contain_text("leave this open")


def test_snippsnapper(phone):
    page = phone.page
    phone.open("/snippsnapper/chat")
    expect(phone.ask("who starts the first game?")).to_contain_text("youngest")
    dispute = phone.ask("red 4, then a power card, then red 5. Is that legal?")
    expect(dispute.locator(".card.faulty")).to_contain_text("5")
    expect(dispute.locator(".felt")).to_contain_text("Snurre")

    phone.go("Not what I meant", dispute)
    phone.tap("Take out red 5")
    page.get_by_role("radio", name="Red").check()
    phone.tap("6")
    expect(phone.get_the_ruling().locator(".stamp")).to_have_text("Legal")

    phone.go("Tap in the cards")
    phone.go("Two players raced for one card")
    for name in "Ann", "Bo":
        page.get_by_label("The players: another player").fill(name)
        phone.tap("The players: add this player")
        expect(page.get_by_role("button", name=f"Take out {name}")).to_be_visible()
    page.get_by_label("They landed at the same moment").check()
    reading = "In a dead heat, both take their card back and race again."
    adopt(phone, phone.get_the_ruling(), reading)

    phone.go("Tap in the cards")
    phone.go("Score a game, or name the champion")
    phone.group("You").get_by_label("Points on captured").fill("20, 30")
    for _ in range(2):
        phone.tap("Cards left in hand: one more", phone.group("You"))
    page.get_by_label("This game: another player").fill("Ann")
    phone.tap("This game: add this player")
    phone.group("Ann").get_by_label("Points on captured").fill("10")
    phone.group("Ann").get_by_role("spinbutton", name="Cards left").fill("3")
    phone.add_to_sheet(phone.get_the_ruling())
    phone.go("Scores")
    phone.type_round(You=-10, Ann=60)
    phone.expect_totals({"You": "20", "Ann": "40"})
    phone.go("Chat")
    champion = phone.ask("That was the last game. Who is the champion?")
    expect(champion.locator(".verdict")).to_contain_text("Ann wins")
