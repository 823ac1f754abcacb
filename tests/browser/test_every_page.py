import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.phone import DESKTOP
from tests.browser.tour import stock, tour

pytestmark = pytest.mark.browser

NARROW = {"viewport": {"width": 320, "height": 640}}
# A phone's browser widens its layout to fit what overflows, so compare with the screen.
OVERFLOW = "document.documentElement.scrollWidth - screen.width"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("screen", [NARROW, DESKTOP], ids=["narrow", "desktop"])
def test_every_page_is_accessible_fits_and_loads_only_our_own(
    new_phone, library, site, screen, theme
):
    stock(library)
    host, guest = (new_phone(color_scheme=theme, **screen) for _ in range(2))
    requested, faults = [], []
    host.page.on("request", lambda request: requested.append(request.url))
    for stop, phone in tour(host, guest):
        faults += [
            (stop, violation["id"], [node["target"] for node in violation["nodes"]])
            for violation in Axe().run(phone.page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
        if phone.page.evaluate(OVERFLOW) > 0:
            faults.append((stop, "scrolls sideways"))
    assert faults == []
    assert all(url.startswith(site) for url in requested)
