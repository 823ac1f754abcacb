"""What a player does with the site, in the words that the pages use."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}


class Phone:
    def __init__(self, context):
        context.set_default_timeout(15_000)
        expect.set_options(timeout=15_000)
        self.page = context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("console", self._note_breach)

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    @property
    def box(self):
        return self.page.get_by_label("Your message")

    @property
    def replies(self):
        return self.page.get_by_role("log").locator(".reply")

    def open(self, path):
        self.page.goto(path)

    def ask(self, message):
        self.box.fill(message)
        return self.next_reply(lambda: self.box.press("Enter"))

    def next_reply(self, action):
        seen = self.page.locator(".exchange").last
        before = seen.get_attribute("id") if seen.count() else ""
        action()
        expect(self.page.locator(".exchange").last).not_to_have_id(before)
        return self.page.locator(f"[id='{seen.get_attribute('id')}'] .reply")

    def tap(self, name, within=None):
        scope = within or self.page
        button = scope.get_by_role("button", name=name, exact=True)
        button.or_(scope.get_by_role("link", name=name, exact=True)).first.click()

    def go(self, name, within=None):
        """Follow a link or button to another page."""
        with self.page.expect_navigation():
            self.tap(name, within)

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True).first

    def get_the_ruling(self):
        self.go("Get the ruling")
        return self.replies.last

    def add_to_sheet(self, reply):
        self.tap("Add to score sheet", reply)
        expect(reply).to_contain_text("On the score sheet")

    def type_round(self, **points):
        rows = self.page.locator("tbody tr")
        before = rows.count()
        for player, gain in points.items():
            self.page.get_by_role("spinbutton", name=player).fill(str(gain))
        self.tap("Add round")
        expect(rows).to_have_count(before + 1)

    def expect_totals(self, totals):
        expect(self.page.locator("thead th")).to_have_text(["Round", *totals])
        expect(self.page.locator("tfoot td")).to_have_text(list(totals.values()))
