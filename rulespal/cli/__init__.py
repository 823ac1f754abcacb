"""The `rulespal` command."""

import io
import os
import sqlite3
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from rulespal.cli import notes, operate, play, shelf
from rulespal.cli.terminal import one_line
from rulespal.errors import RulesPalError
from rulespal.store.failures import explained


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulespal")
def cli() -> None:
    """A rules assistant and referee for tabletop games."""


for _command in (*play.COMMANDS, *shelf.COMMANDS, *notes.COMMANDS, *operate.COMMANDS):
    cli.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. A failure is one line on standard error and a non-zero exit."""
    # Our matrices are small: numpy's own threads would only spin, at half of a server's CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = cli.main(arguments, "rulespal", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        _fail("Interrupted.", 130)
    except RulesPalError as error:
        _fail(error.message, 1)
    except (OSError, sqlite3.DatabaseError) as error:
        _fail(str(explained(error) or error), 1)
    else:
        if status:
            sys.exit(status)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"rulespal: {one_line(message)}", err=True)
    sys.exit(status)
