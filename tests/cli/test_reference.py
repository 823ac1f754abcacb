from tests.cli import reference


def test_the_reference_is_what_the_commands_say():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "python -m tests.cli.reference"
