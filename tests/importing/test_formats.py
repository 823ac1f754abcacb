from email.message import EmailMessage

import pytest

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing import docx as docx_reader
from rulespal.importing.printed import book, pictures
from tests import samples
from tests.samples import OUTLINE, RULES, SAILING, book_of, outline_of, passages_of

PLAIN = "\n".join(f"{title}\n{text}" for title, text in OUTLINE)
HTML = "<html><body>" + "".join(f"<h2>{title}</h2><p>{text}" for title, text in OUTLINE)
DOCX = samples.docx(*(each for t, text in OUTLINE for each in [("Heading1", t), (None, text)]))
FORMATS = {"markdown": RULES, "text": PLAIN, "html": HTML, "docx": DOCX, "pdf": samples.rules_pdf()}
FRENCH = "Règles\nChaque joueur reçoit un dé. Le cadet commence, après avoir mélangé l’éventail.\n"
RUSSIAN = "Подготовка\nКаждый игрок получает четыре фонаря и одну лодку. Первым ходит младший.\n"
POLISH = (
    "Początek\nKażdy gracz otrzymuje cztery łodzie. Najmłodszy gracz zaczyna grę i rzuca kością.\n"
)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_the_same_book(format):
    assert book_of(FORMATS[format]).format == format
    assert outline_of(FORMATS[format]) == OUTLINE


@pytest.mark.parametrize(
    ("text", "code_page"), [(FRENCH, "cp1252"), (RUSSIAN, "cp1251"), (POLISH, "cp1250")]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", None])
def test_any_encoding_gives_the_same_book(text, code_page, encoding):
    assert outline_of(text.encode(encoding or code_page)) == [tuple(text.splitlines())]


@pytest.mark.parametrize("text", [RULES, PLAIN], ids=["markdown", "text"])
@pytest.mark.parametrize(
    ("old", "new"),
    [("\n", "\r\n"), ("\n", "\r"), ("\n", " \t\n"), (" ", "\xa0"), (" ", "  "), ("a", "a\u200b")],
)
def test_line_ends_and_stray_spaces_change_nothing(text, old, new):
    assert book_of(text.replace(old, new)) == book_of(text)


def test_a_web_page_loses_its_scripts_markup_and_furniture():
    page = f"""<!doctype html><title>Shop</title><style>p {{ color: red }}</style>
        <nav>Home</nav><ul><li><a href=a>One</a><li><a href=b>Two</a><li><a href=c>Three</a></ul>
        <h1>Sailing</h1><script>alert("<p>no</p>")</script>
        <p onclick="steal()">{SAILING} Roll &lt;3 &amp; <b>drift</b>.
        <div class="cookie-banner">We use cookies.</div><footer>All rights reserved.</footer>"""
    assert outline_of(page) == [("Sailing", f"{SAILING} Roll <3 & drift.")]


def test_a_web_page_saved_as_a_single_file_is_read():
    message = EmailMessage()
    message.set_content(HTML, "html", cte="quoted-printable")
    message.add_related(samples.photo(), "image", "png")
    assert outline_of(bytes(message)) == OUTLINE


def test_lists_and_tables_keep_their_shape():
    [passage] = passages_of(
        "# Dealing\n\nDo this:\n\n1. Shuffle.\n   - Cut twice.\n2. Deal.\n\n"
        "| Players | Cards |\n| --- | --- |\n| 2 | 7 |\n"
    )
    assert [(b.kind, b.marker, b.depth, b.cells or b.text) for b in passage.blocks] == [
        ("paragraph", "", 0, "Do this:"),
        ("item", "1.", 0, "Shuffle."),
        ("item", "", 1, "Cut twice."),
        ("item", "2.", 0, "Deal."),
        ("header", "", 0, ("Players", "Cards")),
        ("row", "", 0, ("2", "7")),
    ]


def test_deeply_nested_markup_is_read():
    assert passages_of("<html>" + "<div>" * 5000 + SAILING)[0].text == SAILING


ENCRYPTED = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
REFUSED = {
    "empty": (b"", "empty_file"),
    "blank": (b" \r\n\t\n", "empty_file"),
    "binary": (bytes(range(256)) * 4, "unknown_format"),
    "json": (b'[{"file": "x"}]', "unknown_format"),
    "zip": (samples.archive({"rules.txt": RULES}), "unknown_format"),
    "old word": (b"\xd0\xcf\x11\xe0" + bytes(60), "unknown_format"),
    "encrypted pdf": (samples.rules_pdf(trailer_keys=ENCRYPTED), "encrypted_file"),
    "half a pdf": (samples.rules_pdf()[:900], "damaged_file"),
    "nearly a pdf": (samples.rules_pdf()[:-12], "damaged_file"),
    "half a docx": (DOCX[:200], "damaged_file"),
    "half a photo": (samples.photo("Setup")[:900], "damaged_file"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    content, code = REFUSED[case]
    with pytest.raises(BadInputError) as refusal:
        book_of(content)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("module", "limit", "content", "cause"),
    [
        (book, "MAX_PAGES", samples.rules_pdf(), "has 3 pages"),
        (docx_reader, "MAX_UNPACKED_BYTES", DOCX, "expands past"),
        (pictures, "MAX_PIXELS", samples.photo(), "megapixels"),
    ],
    ids=["pages", "archive", "picture"],
)
def test_what_is_past_a_limit_is_refused(monkeypatch, module, limit, content, cause):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(TooLargeError, match=cause):
        book_of(content)


@pytest.mark.parametrize("marked", ["<![if !supportLists]>", "<![ odd ]>", "<![word]>"])
def test_a_marked_section_in_a_web_page_is_passed_over(marked):
    assert outline_of(HTML.replace("<p>", f"<p>{marked}")) == OUTLINE
