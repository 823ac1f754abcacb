"""A walk through every page and kind of reply, for checking them all and for screenshots."""

from rulespal.library.uploads import Upload

IMPORTED = """# A Harbour Game With a Title That Goes On and On

## Sailing

1. Roll the die.
2. Move your ship that many spaces.
    - Never through a reef.

| Cargo | Price in the north | Price in the south | Price in the east | Price in the west |
| --- | --- | --- | --- | --- |
| Timber | 2 | 3 | 4 | 5 |

## Trading

Sell one crate at each harbour that you reach.
"""

MESSAGES = {
    "nom-nom": (
        "who goes first?",
        "what is the capital of Peru?",
        "I called with cheese 2, pickle 4. Ann has donut 6. Bo has 9. Points?",
        "I called Nom Nom, then Ann went out in her final turn. Points?",
    ),
    "snippsnapper": ("red 4, then a power card, then red 5. Is that legal?",),
    "snack-attack": (
        "The dish has 2 Snacks and Sweet on top. Can I play Bitter on it?",
        "My dish has 30 Snacks. What is it worth?",
        "The dish has 2 Snacks and a Flavor on top. Can I play Sour on it?",
    ),
}


def stock(library):
    library.add([Upload.of_bytes("rules.md", IMPORTED.encode())], slug="harbour")
    storms = b"# Storms\n\n## Weather\n\nA hurricane sinks every ship at sea."
    library.attach("harbour", [Upload.of_bytes("storms.md", storms)], "expansion", "Storms")


def tour(phone, guest):
    """Yields each stop's name, and the phone that shows it."""
    page = phone.page
    for path in "/", "/?q=zzz", "/nom-nom/chat", "/nom-nom/scores", "/no/such/page", "/owner":
        phone.open(path)
        yield path, phone

    for slug, messages in MESSAGES.items():
        phone.open(f"/{slug}/chat")
        for message in messages:
            reply = phone.ask(message)
            if reply.locator(".points").count():
                phone.add_to_sheet(reply)
        yield f"{slug} replies", phone
        page.locator("footer a[href*=situation]").first.click()
        page.wait_for_selector(".situation")
        yield f"{slug} form", phone

    phone.open("/nom-nom/chat")
    shared = page.get_by_role("link", name="Share").nth(2).get_attribute("href")
    page.locator(".cite").last.click()
    page.wait_for_selector("dialog[open]")
    yield "a rule in place", phone

    for path in (
        shared,
        "/nom-nom/examples",
        "/nom-nom/situation",
        "/nom-nom/situation?type=Turn",
        "/nom-nom/rulebook#spread",
        "/nom-nom/rulebook?q=discard",
        "/nom-nom/scores",
        "/nom-nom/card",
        "/harbour/rulebook",
        "/harbour/table",
        "/nom-nom/table",
    ):
        phone.open(path)
        yield path, phone

    phone.go("Invite other phones")
    yield "the invitation", phone
    guest.open(page.get_by_label("Invitation link").input_value())
    yield "joining", guest
    guest.go("I'm Ann")
    yield "a guest's chat", guest
    guest.go("Scores")
    guest.type_round(Ann=3)
    yield "a finished game", guest
