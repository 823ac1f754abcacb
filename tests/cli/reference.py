"""Writes docs/cli.md from the commands' own help: `python -m tests.cli.reference`."""

from pathlib import Path

import click

from rulespal.cli import cli

PAGE = Path(__file__).parents[2] / "docs" / "cli.md"
OPENING = """\
# Command line

<!-- Written by `python -m tests.cli.reference` from the commands' own help. -->

Every command works on the library that `RULESPAL_DATA` names (see [Settings](settings.md)). A
failure is one line on standard error and a non-zero exit. `rulespal --version` prints the version.

| Command | What it does |
| --- | --- |
"""


def page():
    parent = click.Context(cli, info_name="rulespal", terminal_width=90, **cli.context_settings)
    rows, sections = [], []
    for name, command in cli.commands.items():
        rows.append(f"| [`{name}`](#{name}) | {command.get_short_help_str(200).rstrip('.')} |\n")
        text = click.Context(command, parent, name).get_help()
        sections.append(f"\n## {name}\n\n```\n{text}\n```\n")
    return "".join([OPENING, *rows, *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
