import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from rulespal.errors import BadInputError
from rulespal.importing.letters import squash
from tests.samples import OUTLINE, SAILING, SETUP, WINNING, book_of, outline_of, passages_of

PLAIN = "\n\n".join(f"{title}\n\n{text}" for title, text in OUTLINE)


def prose(subject, count):
    return " ".join(
        f"The {subject} number {n} counts for {n} more {subject} marks." for n in range(count)
    )


def test_a_long_paragraph_is_cut_between_sentences():
    passages = passages_of(f"# Tides\n\n{prose('tide', 18)}")
    assert " ".join(passage.text for passage in passages) == prose("tide", 18)
    assert all(30 <= len(p.text.split()) <= 70 and p.text.endswith("marks.") for p in passages)


def test_a_lead_in_stays_with_its_list_and_titles_the_rest_of_it():
    items = "\n".join(f"- {prose(subject, 3)}" for subject in ("reef", "gull", "wave", "fog"))
    passages = passages_of(f"# Turn\n\n{prose('tide', 5)}\n\nChoose one of these:\n\n{items}")
    assert [block.kind for block in passages[1].blocks[:2]] == ["paragraph", "item"]
    assert passages[1].text.startswith("Choose one of these:")
    assert passages[-1].title == "Choose one of these:"


def test_each_part_of_a_long_table_has_the_header():
    rows = "".join(f"| Boat {n} | {n} lanterns |\n" for n in range(30))
    passages = passages_of(f"# Costs\n\n| Boat | Cost |\n| --- | --- |\n{rows}")
    assert len(passages) > 1
    assert {passage.blocks[0].cells for passage in passages} == {("Boat", "Cost")}
    assert sum(block.kind == "row" for passage in passages for block in passage.blocks) == 30


def test_a_question_stays_with_its_answer():
    pairs = [f"Q: May boat {n} pass a reef?\nA: No, not on turn {n}." for n in range(4)]
    assert [passage.text for passage in passages_of("\n\n".join(pairs))] == pairs


def test_a_numbered_rule_is_cited_by_its_number():
    book = book_of(
        f"1. Basics\n1.1 Starting\n1.1.1 {SETUP}\n1.1.2 Take no more.\n"
        f"2. Play\n2.1. {SAILING}\n2.1a {WINNING}\n"
    )
    assert [(s.level, s.title, [p.anchor for p in s.passages]) for s in book.sections] == [
        (1, "1. Basics", []),
        (2, "1.1 Starting", ["1.1.1", "1.1.2"]),
        (1, "2. Play", ["2.1", "2.1a"]),
    ]


def test_capitals_make_headings_alone_or_run_in():
    assert outline_of("\n".join(f"{t.upper()}\n{text}" for t, text in OUTLINE)) == OUTLINE
    assert outline_of("\n".join(f"{t.upper()}: {text}" for t, text in OUTLINE)) == OUTLINE


def test_a_note_is_no_heading():
    assert outline_of(f"{PLAIN}\nIMPORTANT\nNever peek.")[-1][0] == "Winning"


def test_text_without_headings_is_divided_by_topic():
    topics = [f"{prose(subject, 6)}\n{prose(subject, 5)}" for subject in ("reef", "gull", "wave")]
    sections = outline_of("\n".join(topics))
    assert [squash(text) for _, text in sections] == list(map(squash, topics))
    assert sections[1][0].startswith("The gull number")


def test_wrapped_lines_are_joined():
    wrapped = "\n".join(textwrap.fill(line, 40) for line in PLAIN.splitlines())
    assert outline_of(wrapped) == OUTLINE


def test_text_copied_from_a_pdf_loses_its_hyphens_and_page_numbers():
    wrapped = "\n".join(textwrap.fill(line, 40) for line in PLAIN.splitlines())
    copied = wrapped.replace("one\nboat.", "one bo-\nat.").replace(
        "\nstorm", "\nPage 2 of 3\nstorm"
    )
    assert "bo-" in copied and "Page" in copied
    assert outline_of(copied) == OUTLINE


def test_a_text_pasted_twice_stands_once():
    assert outline_of(f"{PLAIN}\n{PLAIN}") == OUTLINE


def test_a_rule_that_stands_under_two_headings_stays():
    text = f"# Two players\n\n{SETUP}\n\n# Three players\n\n{SETUP}\n"
    assert outline_of(text) == [("Two players", SETUP), ("Three players", SETUP)]
    assert len({passage.anchor for passage in passages_of(text)}) == 2


def test_a_printed_table_of_contents_goes():
    contents = "Contents\nSetup ..... 2\nSailing ..... 3\nWinning ..... 4\nStorms ..... 4\n\n"
    storms = ("Storms", "A storm moves one space east each round, and sinks any boat there.")
    assert outline_of(f"{contents}{PLAIN}\n\n{storms[0]}\n{storms[1]}") == [*OUTLINE, storms]


def test_an_anchor_depends_on_the_text_alone():
    assert passages_of(f"Extra\nAn added rule comes first now.\n{PLAIN}")[1:] == passages_of(PLAIN)


FRAGMENTS = st.sampled_from(
    [
        *(
            "\n",
            "\n\n",
            " ",
            "\t",
            "# ",
            "## ",
            "- ",
            "* ",
            "• ",
            "1. ",
            "2) ",
            "1.2 ",
            "Q: ",
            "> ",
        ),
        *("**", ":", ".", "?", " | ", "---", "<p>", "<li>", "<table>", "<td>", "<br>", "◆"),
        *(
            "SETUP",
            "Rp-Main",
            "Contents",
            "Note",
            "the",
            "Ход",
            "游戏。",
            SAILING,
            prose("fog", 30),
        ),
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(FRAGMENTS | st.text(max_size=4), max_size=40).map("".join))
def test_any_text_gives_a_sound_book_or_a_refusal(text):
    try:
        sections = book_of(text).sections
    except BadInputError:
        return
    passages = [passage for section in sections for passage in section.passages]
    ids = [section.id for section in sections] + [passage.anchor for passage in passages]
    assert len(set(ids)) == len(ids) and not any(id.startswith("rp-") for id in ids)
    assert passages and all(block.text.strip() for p in passages for block in p.blocks)
    assert all(section.title and section.level >= 1 for section in sections)
