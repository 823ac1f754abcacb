import pytest

from rulespal.errors import BadInputError
from rulespal.importing.restatement import read_restatement
from rulespal.rulebook import Block, Document, Passage, Section

RULES = """# Beacons

In our own
words.

## Scoring

### A beacon {#scoring}

It is worth 1.

> Our reading: lit
> or not.

### Ties {#open-tie}

The rules do not say.
"""


def test_each_rule_is_a_passage_and_no_section_takes_its_id():
    beacon = (Block("It is worth 1."), Block("Our reading: lit or not.", "reading"))
    passages = (
        Passage("scoring", beacon, "A beacon"),
        Passage("open-tie", (Block("The rules do not say."),), "Ties", open_point=True),
    )
    sections = (Section("scoring-2", "Scoring", 1, passages),)
    expected = Document("rules", "Beacons", "rules", sections, "In our own words.")
    assert read_restatement(RULES, "rules") == expected


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("open-tie", "scoring", "used twice"),
        (" {#open-tie}", "", "“Ties” needs"),
        ("## Scoring\n", "## Scoring\nLoose text.\n", "belongs to no rule"),
        ("## Scoring\n", "", "nested too deep"),
    ],
)
def test_a_mistake_is_named(old, new, cause):
    with pytest.raises(BadInputError, match=cause):
        read_restatement(RULES.replace(old, new), "rules")
