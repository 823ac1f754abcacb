"""Small rulebooks in each format, made on the spot."""

import io
import textwrap
import zipfile

from PIL import Image, ImageDraw, ImageFont

from rulespal.importing.formats import File
from rulespal.importing.jobs import Read
from rulespal.importing.worker import read
from rulespal.library import Upload

SETUP = "Give each player four lanterns and one boat. Put the harbour board in the middle."
SAILING = "On your turn, sail up to three spaces. A boat may not pass through a reef or a storm."
WINNING = "The first player to light every beacon wins. If two do so at once, the younger wins."
RULES = f"# Beacons\n\n## Setup\n\n{SETUP}\n\n## Sailing\n\n{SAILING}\n\n## Winning\n\n{WINNING}\n"
OUTLINE = [("Setup", SETUP), ("Sailing", SAILING), ("Winning", WINNING)]


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def book_of(*contents):
    """Read in this process, which is quicker than the library's way."""
    return read(Read(tuple(File("sample", encoded(content)) for content in contents)))


def outline_of(content):
    return [(section.title, section.text) for section in book_of(content).sections if section.text]


def passages_of(content):
    return [passage for section in book_of(content).sections for passage in section.passages]


def upload(content=RULES, name="beacons.md"):
    return [Upload.of_bytes(name, encoded(content))]


def line(text, x, y, size=10, bold=False):
    """A line of Helvetica, `y` points down a page of 600 by 800."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F{int(bold)} {size} Tf {x} {800 - y} Td ({escaped}) Tj ET\n"


def column(text, x, y, letters=45, leading=12):
    lines = textwrap.wrap(text, letters)
    return "".join(line(each, x, y + leading * row) for row, each in enumerate(lines))


def pdf(*pages, page_keys="", trailer_keys=""):
    font = "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding/WinAnsiEncoding>>".format
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{page_keys}"
            f"/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F0 {font('Helvetica')}/F1 {font('Helvetica-Bold')}>>>>>>",
            f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R{trailer_keys}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{trailer}".encode("cp1252")


def rules_pdf(**keys):
    pages = (line(title, 50, 120, 16, True) + column(text, 50, 140) for title, text in OUTLINE)
    return pdf(*pages, **keys)


def docx(*paragraphs):
    """Each paragraph is a style's name, or None, and its text."""
    word = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = "".join(
        f"<w:p><w:pPr><w:pStyle w:val='{style or 'Normal'}'/></w:pPr>"
        f"<w:r><w:t>{text}</w:t></w:r></w:p>"
        for style, text in paragraphs
    )
    return archive(
        {"word/document.xml": f"<w:document {word}><w:body>{body}</w:body></w:document>"}
    )


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return buffer.getvalue()


def photo(text="", format="PNG", turn=0):
    picture = Image.new("RGB", (900, 500), "white")
    font = ImageFont.load_default(30)
    ImageDraw.Draw(picture).multiline_text((50, 90), text, "black", font, spacing=12)
    buffer = io.BytesIO()
    picture.rotate(turn, expand=True).save(buffer, format)
    return buffer.getvalue()
