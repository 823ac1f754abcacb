"""The commands for whoever runs the site."""

import logging
from pathlib import Path

import click

from rulespal.cli.terminal import one_line
from rulespal.errors import UnavailableError
from rulespal.settings import Settings


@click.command()
@click.option("--new", is_flag=True, help="Replace it first, which signs every browser out.")
def token(new: bool) -> None:
    """Print the owner's token, for signing in at /owner and for the API."""
    from rulespal.library.token import owner_token, replace_token

    settings = Settings.from_environment()
    if new:
        replace_token(settings)
    click.echo(owner_token(settings))


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False), default=".")
def backup(file: Path) -> None:
    """Save the whole library as one new file, even while it is being served.

    Given a folder, or nothing for the current one, it names the file by the date and time.
    """
    from rulespal.store.backup import back_up, dated

    target = file / dated("rulespal") if file.is_dir() else file
    back_up(Settings.from_environment().data, target)
    click.echo(one_line(f"Saved the library as {target}"))


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--replace", is_flag=True, help="Set aside the library that is there, if any.")
def restore(file: Path, replace: bool) -> None:
    """Bring a library back from a backup."""
    from rulespal.store import backup

    folder = Settings.from_environment().data
    kept = backup.restore(file, folder, replace=replace)
    click.echo(one_line(f"Restored the library in {folder}"))
    if kept:
        click.echo(one_line(f"The library that was there is kept as {kept}"))


@click.command()
@click.option(
    "--days",
    type=click.IntRange(0, 100_000),
    required=True,
    help="How long a table has been idle. 0 takes them all.",
)
def purge(days: int) -> None:
    """Delete old tables, with their messages, scores and house rules."""
    from rulespal.library import upkeep

    count = upkeep.purge(Settings.from_environment(), days)
    click.echo(f"Deleted {count:,} table{'' if count == 1 else 's'}.")


@click.command()
def doctor() -> None:
    """Check the library, the model, OCR and the LLM endpoint."""
    from rulespal.library import upkeep

    logging.getLogger("rulespal.lookup").setLevel(logging.ERROR)  # its warning is a finding here
    failed = []
    for part, works, text in upkeep.examine(Settings.from_environment()):
        click.echo(one_line(f"{part:8} {'ok' if works else 'FAILED':7} {text}"))
        if not works:
            failed.append(part)
    if failed:
        raise UnavailableError("unwell", f"These need attention: {', '.join(failed)}.")


COMMANDS = (token, backup, restore, purge, doctor)
