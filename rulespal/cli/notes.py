"""The command that has the LLM write a book's notes."""

import sys
from typing import TYPE_CHECKING

import click

from rulespal.cli.shelf import open_library
from rulespal.errors import BadInputError, UnavailableError

if TYPE_CHECKING:
    from rulespal.library import Library

FAILURES_IN_A_ROW = 10


@click.command()
@click.argument("game", required=False)
@click.option("--all", "every", is_flag=True, help="Every game in the library.")
@click.option("--forget", is_flag=True, help="Remove the notes that the LLM wrote.")
def notes(game: str | None, every: bool, forget: bool) -> None:
    """Have the LLM write how players ask for each rule.

    Answers then use the notes with the LLM off. A run that stops carries on where it left off.
    """
    from rulespal.llm.notes import forget_notes

    if every == (game is not None):
        raise click.UsageError("Give a game, or --all.")
    library = open_library()
    slugs = [entry.slug for entry in (library.games() if game is None else [library.game(game)])]
    if forget:
        for slug in slugs:
            click.echo(f"{slug}: {forget_notes(library.database, slug)} notes removed.")
        return
    if not library.settings.llm_url:
        raise BadInputError(
            "no_llm", "Notes need an LLM: set RULESPAL_LLM_URL and RULESPAL_LLM_MODEL."
        )
    if missed := sum(_write(library, slug) for slug in slugs):
        message = f"The LLM gave no usable notes for {missed} of the passages: run this again."
        raise UnavailableError("llm_malformed", message)


def _write(library: "Library", slug: str) -> int:
    """Note each of a game's passages that has no notes, and say how many were missed."""
    from rulespal.llm.notes import unnoted, write_notes

    book = library.rulebook(slug)
    places = unnoted(library.database, book)
    if not places:
        click.echo(f"{slug}: every passage has notes.")
        return 0
    written = failures = 0
    hidden = not sys.stderr.isatty()
    try:
        with click.progressbar(
            places, label=slug, show_pos=True, file=sys.stderr, hidden=hidden
        ) as bar:
            for place in bar:
                wrote = write_notes(library.settings, library.database, book, place)
                written, failures = written + wrote, 0 if wrote else failures + 1
                if failures == FAILURES_IN_A_ROW:
                    break
    finally:
        click.echo(f"{slug}: notes written for {written} of {len(places)} passages.")
    library.lookup.start(wait=True)
    library.lookup.index(book)
    return len(places) - written


COMMANDS = (notes,)
