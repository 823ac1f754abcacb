"""The `rulespal` command. Each module beside this one adds its `COMMANDS`."""

import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from rulespal.errors import RulesPalError


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulespal")
def cli() -> None:
    """A rules assistant and referee for tabletop games."""


for _module in pkgutil.iter_modules(__path__):
    for _command in getattr(importlib.import_module(f"{__name__}.{_module.name}"), "COMMANDS", ()):
        cli.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. A failure is one line on standard error and a non-zero exit."""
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
    except (RulesPalError, OSError) as error:
        _fail(str(error), 1)
    else:
        if status:
            sys.exit(status)


def _fail(message: str, status: int) -> NoReturn:
    line = "".join(letter if letter.isprintable() else " " for letter in message)
    click.echo(f"rulespal: {line}", err=True)
    sys.exit(status)
