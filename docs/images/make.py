"""Remakes the screenshots beside this file: `python -m docs.images.make`, with Chromium on PATH."""

import io
import shutil
import tempfile
import threading
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from rulespal.library import Library
from rulespal.settings import Settings
from rulespal.web import create_app
from tests.browser.phone import DESKTOP, PHONE, Phone

HERE = Path(__file__).parent
SCALE = 1.5
GAP = 30


def shot(phone: Phone) -> Image.Image:
    phone.page.evaluate("document.activeElement.blur()")
    phone.page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB")


def on_a_phone(phone: Phone) -> list[Image.Image]:
    phone.open("/")
    shots = [shot(phone)]
    phone.open("/snippsnapper/chat")
    phone.ask("Red 4, then a power card, then red 5. Is that legal?")
    shots.append(shot(phone))
    phone.open("/nom-nom/chat")
    reply = phone.ask("I called with cheese 2, pickle 4. Ann has donut 6. Bo has 9. Points?")
    shots.append(shot(phone))
    phone.add_to_sheet(reply)
    phone.go("Scores")
    phone.type_round(Bo=1)
    phone.type_round(Ann=2)
    phone.page.emulate_media(color_scheme="dark")
    return [*shots, shot(phone)]


def on_a_desktop(phone: Phone) -> list[Image.Image]:
    phone.open("/snack-attack/chat")
    phone.ask("who goes first?")
    phone.ask("The dish has 2 Snacks and Sweet on top. Can I play Sour on it?")
    phone.page.evaluate("scrollTo(0, 0)")
    return [shot(phone)]


def save(shots: list[Image.Image], name: str) -> None:
    """Side by side, with round corners on a clear ground, in few enough colours to stay small."""
    width, height = shots[0].size
    sheet = Image.new("RGBA", ((width + GAP) * len(shots) - GAP, height))
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), GAP, fill=255)
    for place, each in enumerate(shots):
        sheet.paste(each, (place * (width + GAP), 0), corners)
    sheet.quantize(255, Image.Quantize.FASTOCTREE).save(HERE / name, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        library = Library(replace(Settings.from_environment(), data=Path(folder)))
        library.lookup.start(wait=True)
        server = make_server("127.0.0.1", 0, create_app(library), threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        site = f"http://127.0.0.1:{server.port}"
        phone = browser.new_context(base_url=site, device_scale_factor=SCALE, **PHONE)
        save(on_a_phone(Phone(phone)), "phone.png")
        save(on_a_desktop(Phone(browser.new_context(base_url=site, **DESKTOP))), "desktop.png")
        server.shutdown()


if __name__ == "__main__":
    main()
