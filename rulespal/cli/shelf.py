"""The commands that list the library and change it."""

import json
from typing import TYPE_CHECKING

import click

from rulespal.settings import Settings

if TYPE_CHECKING:
    from rulespal.library import Library

json_option = click.option(
    "--json", "wants_json", is_flag=True, help="Print JSON, as the API does."
)


def open_library() -> "Library":
    from rulespal.library import Library

    return Library(Settings.from_environment())


@click.command()
@json_option
def games(wants_json: bool) -> None:
    """List the library."""
    entries = open_library().games()
    if wants_json:
        listed = [{"slug": e.slug, "title": e.title, "referee": e.referee} for e in entries]
        click.echo(json.dumps({"games": listed}, ensure_ascii=False, indent=2))
        return
    width = max((len(entry.slug) for entry in entries), default=0)
    for entry in entries:
        click.echo(f"{entry.slug:{width}}  {entry.title}{' (referee)' if entry.referee else ''}")


@click.command()
@click.argument("game")
@json_option
def show(game: str, wants_json: bool) -> None:
    """Print a game's rulebook as Markdown."""
    from rulespal.library import as_json, as_markdown

    rulebook = open_library().rulebook(game)
    if wants_json:
        click.echo(json.dumps(as_json(rulebook), ensure_ascii=False, indent=2))
    else:
        click.echo(as_markdown(rulebook), nl=False)


COMMANDS = (games, show)
