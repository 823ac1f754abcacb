import pytest

from rulespal.lookup.words import sentences, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("I drew two cards", "draws 2 card"),
        ("the player's colours", "players color"),
        ("can’t", "cannot"),
        ("три 7s", "ТРИ 7"),
        ("завершённый город", "завершенного города"),
    ],
)
def test_forms_of_a_word_are_one_term(one, other):
    assert terms(one) == terms(other) != []


def test_unspaced_scripts_are_split_into_characters():
    assert terms("手札5枚") == ["手", "札", "5", "枚"]


def test_sentences_end_at_stops_and_lines_but_not_abbreviations():
    parts = ["1. Ask Mr. Green (e.g. Tom).", "Say “stop!”", "Then wait", "Ход окончен."]
    text = f"{parts[0]} {parts[1]} {parts[2]}\n{parts[3]}"
    assert [text[start:end] for start, end in sentences(text)] == parts
