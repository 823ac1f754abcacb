import textwrap

import pytest

from rulespal.errors import BadInputError
from rulespal.importing.printed import ocr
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


def test_a_blank_page_is_named():
    pages = column(SETUP, 50, 140), "", column(SAILING, 50, 140)
    assert book_of(pdf(*pages)).notice == "No text was found on page 2."


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)


def test_without_ocr_a_scan_is_refused_with_its_pages_and_the_cure(no_ocr):
    with pytest.raises(BadInputError, match=r"pages 1-2, 4: install .*rulespal\[ocr\]"):
        book_of(pdf(DRAWING, GARBAGE, column(SETUP, 50, 140), DRAWING))
    with pytest.raises(BadInputError, match=r"photos of pages, install .*rulespal\[ocr\]"):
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
