import io
import textwrap

import pypdfium2
import pytest
from PIL import Image

from rulespal.errors import BadInputError
from rulespal.importing.formats import File
from rulespal.importing.jobs import Draw
from rulespal.importing.printed import ocr
from rulespal.importing.worker import draw
from tests.samples import (
    OUTLINE,
    SAILING,
    SETUP,
    WINNING,
    book_of,
    column,
    line,
    outline_of,
    passages_of,
    pdf,
    photo,
    rules_pdf,
)

DRAWING = "0 0 100 100 re f\n"
GARBAGE = "".join(line("\x01\x03\x04\x05\x06 \x07\x08\x0e\x0f" * 4, 50, y) for y in (140, 152, 164))
TIP = "Young players may team up with an adult, who keeps the score while they sail the boat."
STORMS = (
    "A storm blows in whenever two dice match. Move it one space toward the nearest boat. "
    "That boat drops a lantern into the sea, and its owner draws a chart to make up for the loss. "
    "No storm ever enters the harbour, nor may two storms share a space. "
    "When the last chart is drawn, every storm dies down until the end of the game."
)


def heading(title, x, y):
    return line(title, x, y, 14, bold=True)


def test_columns_are_read_in_order_whatever_the_file_says():
    page = (
        column(WINNING, 320, 140)
        + column(SAILING, 50, 220)
        + column(SETUP, 50, 140)
        + heading("Winning", 320, 120)
        + heading("Setup", 50, 120)
        + heading("Sailing", 50, 200)
    )
    assert outline_of(pdf(page)) == OUTLINE


def test_a_sentence_runs_on_past_a_page_end_and_its_furniture():
    parts = [
        "On your turn, sail up to three spaces. A boat may",
        "not pass through a reef or a storm.",
        WINNING,
    ]
    pages = [
        line("Beacons rulebook", 50, 30, 8) + column(text, 50, 140) + line(str(number), 300, 780)
        for number, text in enumerate(parts, 1)
    ]
    book = book_of(pdf(heading("Sailing", 50, 120) + pages[0], *pages[1:]))
    [section] = book.sections
    assert section.text.split() == f"{SAILING} {WINNING}".split()
    assert section.passages[0].text.startswith(SAILING)
    assert [box.page for box in book.marks[section.passages[0].anchor]][1:3] == [1, 2]


def test_each_passage_knows_its_page_and_its_lines():
    book = book_of(rules_pdf())
    assert [section.passages[0].page for section in book.sections] == [1, 2, 3]
    first, second = book.marks[book.sections[1].passages[0].anchor]
    assert first.left == pytest.approx(50 / 600, abs=0.005)
    assert first.top < 140 / 800 < first.bottom < 152 / 800 < second.bottom


def test_marks_turn_with_a_rotated_page():
    book = book_of(rules_pdf(page_keys="/Rotate 90"))
    box = book.marks[book.sections[0].passages[0].anchor][0]
    assert box.top == pytest.approx(50 / 600, abs=0.005)
    assert box.left < 1 - 140 / 800 < box.right


def test_a_hyphen_stays_only_where_it_belongs():
    lines = [
        "Turn a face-up card over, and keep every lan-",
        "tern that you have drawn so far face-",
        "up beside you.",
    ]
    [passage] = passages_of(pdf("".join(line(t, 50, 140 + 12 * n) for n, t in enumerate(lines))))
    assert passage.text == (
        "Turn a face-up card over, and keep every lantern "
        "that you have drawn so far face-up beside you."
    )


def test_widely_spaced_lines_are_one_paragraph():
    [passage] = passages_of(pdf(column(f"{SETUP} {SAILING}", 50, 140, leading=21)))
    assert passage.text == f"{SETUP} {SAILING}"


def test_a_drop_capital_begins_its_word():
    [passage] = passages_of(pdf(column(SETUP[1:], 84, 140, 30) + line("G", 50, 164, 40)))
    assert passage.text == SETUP


def test_numbers_in_the_margin_join_their_rules():
    rules = [column(text, 90, 140 + 50 * n) for n, (_, text) in enumerate(OUTLINE)]
    numbers = [line(f"2.{n + 1}", 60, 140 + 50 * n) for n in range(3)]
    passages = passages_of(pdf("".join(rules + numbers)))
    assert [(p.number, p.text) for p in passages] == [
        ("2.1", SETUP),
        ("2.2", SAILING),
        ("2.3", WINNING),
    ]


def test_a_table_stored_by_columns_is_read_by_rows():
    columns = {50: ["Players", "2", "3", "4"], 200: ["Boats", "9", "7", "5"]}
    cells = [line(c, x, 200 + 18 * n) for x, each in columns.items() for n, c in enumerate(each)]
    [passage] = passages_of(pdf(column(SETUP, 50, 140) + "".join(cells)))
    assert [(block.kind, block.cells) for block in passage.blocks[1:]] == [
        ("header", ("Players", "Boats")),
        ("row", ("2", "9")),
        ("row", ("3", "7")),
        ("row", ("4", "5")),
    ]


def test_a_caption_does_not_interrupt_a_rule():
    first, second = textwrap.wrap(SAILING, 45)
    page = line(first, 50, 140) + line("Reef tile", 400, 146, 8) + line(second, 50, 152)
    assert [passage.text for passage in passages_of(pdf(page))] == [SAILING, "Reef tile"]


def test_a_shadow_is_not_read_twice():
    page = heading("Setup", 50, 120) + column(SETUP, 50, 140) + heading("Setup", 51, 121)
    assert outline_of(pdf(page)) == OUTLINE[:1]


def test_nor_is_a_shadow_that_is_printed_word_by_word():
    title = "".join(
        f"0.6 g {heading(word, x + 2, 122)} 0 g {heading(word, x, 120)}"
        for word, x in (("First", 50), ("Voyage", 86))
    )
    assert outline_of(pdf(title + column(SETUP, 50, 140))) == [("First Voyage", SETUP)]


def test_a_sentence_runs_on_past_a_small_picture():
    rule = line("At the start of your turn, spend one", 50, 140)
    rule += line("to sail again with the same boat.", 228, 140)
    page = rule + heading("Winning", 50, 170) + column(WINNING, 50, 190, 30)
    assert [passage.text for passage in passages_of(pdf(page))] == [
        "At the start of your turn, spend one to sail again with the same boat.",
        WINNING,
    ]


def test_a_wide_introduction_comes_before_the_columns_under_it():
    page = heading("Setup", 50, 200) + column(SETUP, 50, 220, 20) + line(SAILING, 170, 140)
    assert [text for _, text in outline_of(pdf(page))] == [SAILING, SETUP]


def test_headings_at_the_left_divide_every_column_under_them():
    page = ""
    for n, (title, text) in enumerate(OUTLINE):
        first, second = text.split(". ")
        top = 120 + 90 * n
        page = column(second, 320, top + 20, 30) + page
        page += heading(title, 50, top) + column(f"{first}.", 50, top + 20, 30)
    assert [(title, " ".join(text.split())) for title, text in outline_of(pdf(page))] == OUTLINE


def test_a_heading_in_spaced_letters_is_read_as_words():
    spaced = f"4 Tc {heading('FIRST VOYAGE', 50, 120)} 0 Tc "
    assert outline_of(pdf(spaced + column(SETUP, 50, 140))) == [("First Voyage", SETUP)]


def test_headings_in_the_margin_head_the_text_beside_them():
    page = "".join(
        line(title, 50, 140 + 40 * n, bold=True) + column(text, 160, 140 + 40 * n)
        for n, (title, text) in enumerate(OUTLINE)
    )
    assert outline_of(pdf(page)) == OUTLINE


def test_names_in_a_table_stay_with_their_wrapped_cells():
    page = heading("Phases", 50, 90) + line("Phase", 50, 120, bold=True)
    page += line("What happens", 160, 120, bold=True)
    for n, (name, text) in enumerate(OUTLINE):
        page += line(name, 50, 140 + 40 * n) + column(text, 160, 140 + 40 * n)
    [(title, text)] = outline_of(pdf(page))
    assert title == "Phases"
    assert all(f"{name}: {rule}" in text for name, rule in OUTLINE)


def test_the_last_name_of_a_list_is_no_heading():
    names = ["Red Boat", "Blue Boat", "Green Boat", "Harbour Board"]
    listed = "".join(line(name, 50, 180 + 22 * n) for n, name in enumerate(names))
    page = heading("Setup", 50, 120) + column(SETUP, 50, 140) + listed + column(SAILING, 50, 270)
    [(_, text)] = outline_of(pdf(page))
    assert text.split() == " ".join([SETUP, *names, SAILING]).split()


def test_a_sidebar_does_not_claim_the_text_after_it():
    sidebar = line("With Children", 420, 140, 12, True) + column(TIP, 420, 156, 25)
    setup = heading("Setup", 50, 120) + column(SETUP, 50, 140, 60)
    page = setup + column(SAILING, 50, 176, 60) + sidebar + column(STORMS, 50, 220, 110)
    outline = outline_of(pdf(page, heading("Winning", 50, 120) + column(WINNING, 50, 140)))
    assert [(title, text.split()) for title, text in outline] == [
        ("Setup", f"{SETUP} {SAILING} {STORMS}".split()),
        ("With Children", TIP.split()),
        ("Winning", WINNING.split()),
    ]


def test_a_heading_over_a_flourish_is_no_sidebar():
    flourish = heading("Sailing", 170, 180) + line(TIP, 70, 200, 8)
    page = heading("Setup", 170, 120) + column(SETUP, 50, 140, 70) + flourish
    outline = dict(outline_of(pdf(page + column(SAILING, 50, 225, 70))))
    assert outline["Setup"] == SETUP
    assert outline["Sailing"].endswith(SAILING)


class TestCropBox:
    LEFT, RIGHT = (0, 0, 300, 800), (300, 0, 600, 800)
    SHOWN = heading("Setup", 50, 120) + column(SETUP, 50, 140)
    SHEET = SHOWN + heading("Storms", 350, 120) + column(STORMS, 350, 140)

    @staticmethod
    def cropped(sheet, *windows, turn=0):
        document = pypdfium2.PdfDocument(pdf(*[sheet] * len(windows), page_keys=f"/Rotate {turn}"))
        for page, window in zip(document, windows, strict=True):
            page.set_cropbox(*window)
        document.save(buffer := io.BytesIO())
        return buffer.getvalue()

    def test_hidden_text_is_read_once_and_last_and_the_owner_is_told(self):
        book = book_of(self.cropped(self.SHEET, self.LEFT, (0, 0, 300, 400)))
        assert [(each.title, each.level, each.page, each.text) for each in book.sections] == [
            ("Setup", 1, 1, SETUP),
            ("Text cropped from the pages", 1, 3, ""),
            ("Storms", 2, 3, STORMS),
        ]
        assert "beyond the edge of page 1," in book.notice
        assert "added as page 3," in book.notice

    @pytest.mark.parametrize("turn", [0, 90])
    def test_its_marks_cover_its_lines_in_the_picture_of_its_page(self, turn):
        content = self.cropped(self.SHEET, self.LEFT, turn=turn)
        book = book_of(content)
        marks = [box for each in book.sections[-1].passages for box in book.marks[each.anchor]]
        drawn = draw(Draw((File("sample", content),), marks[0].page, 200_000))
        picture = Image.open(io.BytesIO(drawn.jpeg)).convert("L")
        ink = sum(picture.histogram()[:128])
        for _, *edges in marks:
            scaled = zip(edges, picture.size * 2, strict=True)
            picture.paste(255, [round(share * side) for share, side in scaled])
        assert 0 < sum(picture.histogram()[:128]) < ink / 10  # the heading

    def test_the_halves_of_a_spread_hide_nothing(self):
        book = book_of(self.cropped(self.SHEET, self.LEFT, self.RIGHT))
        assert [(each.text, each.page) for each in book.sections] == [(SETUP, 1), (STORMS, 2)]
        assert not book.notice

    def test_printers_marks_are_not_rules(self):
        slug = line("beacons_rules_v3.indd 1 Cyan Magenta Yellow Black", 320, 780)
        book = book_of(self.cropped(self.SHOWN + slug, self.LEFT))
        assert ([each.text for each in book.sections], book.notice) == ([SETUP], "")


def test_a_blank_page_is_named():
    pages = column(SETUP, 50, 140), "", column(SAILING, 50, 140)
    assert book_of(pdf(*pages)).notice == "No text was found on page 2."


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)


def test_without_ocr_a_scan_is_refused_with_its_pages_and_the_cure(no_ocr):
    with pytest.raises(BadInputError, match=r"pages 1-2, 4: install .*\.\[ocr\]"):
        book_of(pdf(DRAWING, GARBAGE, column(SETUP, 50, 140), DRAWING))
    with pytest.raises(BadInputError, match=r"photos of pages, install .*\.\[ocr\]"):
        book_of(photo("Setup"))


def test_without_ocr_a_book_goes_without_its_cover_and_says_so(no_ocr):
    book = book_of(pdf(DRAWING, column(SETUP, 50, 140), column(SAILING, 50, 140)))
    assert "no readable text on page 1: install" in book.notice
    assert SAILING in book.sections[0].text


@pytest.mark.slow
@pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")
class TestOcr:
    @staticmethod
    def page(title, text, **how):
        return photo(f"{title.upper()}\n{textwrap.fill(text, 45)}", **how)

    def test_photos_are_the_pages_of_a_book_whichever_way_up(self):
        book = book_of(self.page(*OUTLINE[0]), self.page(*OUTLINE[1], turn=90, format="JPEG"))
        assert [(section.title, section.text) for section in book.sections] == OUTLINE[:2]
        assert [section.page for section in book.sections] == [1, 2]
        box = book.marks[book.sections[1].passages[0].anchor][0]
        assert box.bottom - box.top > 0.5 > box.right

    def test_a_scanned_pdf_is_read(self):
        assert outline_of(self.page(*OUTLINE[2], format="PDF")) == OUTLINE[2:]
