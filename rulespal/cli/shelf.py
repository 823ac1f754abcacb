"""The commands that list the library and change it."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulespal.errors import BadInputError
from rulespal.settings import Settings

if TYPE_CHECKING:
    from rulespal.library import Imported, Library, Upload

files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
json_option = click.option(
    "--json", "wants_json", is_flag=True, help="Print JSON, as the API does."
)


def open_library() -> "Library":
    from rulespal.library import Library

    return Library(Settings.from_environment(), load_model=True)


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


@click.command()
@files_argument
@click.option("--slug", default="", help="The game's name in links and commands.")
@click.option("--title", default="", help="The game's name on its pages.")
def add(files: tuple[Path, ...], slug: str, title: str) -> None:
    """Import a rulebook as a new game, or each rulebook of several or of a folder.

    Photos from one folder are the pages of one book. The file - is standard input.
    """
    from rulespal.library import into_books

    books = into_books(_uploads(files))
    if not books:
        raise BadInputError("no_file", "The folder has no files.")
    if len(books) == 1 and (slug or title or not files[0].is_dir()):
        _report("Added", open_library().add(books[0], slug=slug, title=title))
    elif slug or title:
        raise click.UsageError(f"--slug and --title name one game, but there are {len(books)}.")
    else:
        _add_shelf(books)


def _add_shelf(books: list[list["Upload"]]) -> None:
    tally: Counter[str] = Counter()
    for done, result in enumerate(open_library().add_each(books), 1):
        tally[result.status] += 1
        said = {"added": "added as", "present": "already there as", "refused": "skipped"}
        outcome = f"{said[result.status]} {result.slug}".strip()
        click.echo(f"[{done}/{len(books)}] {result.file}: {outcome}. {result.message}".strip())
    click.echo(f"Added {tally['added']}, already there {tally['present']}.")
    if tally["refused"]:
        raise BadInputError("files_skipped", f"Skipped {tally['refused']} of {len(books)} files.")


@click.command()
@click.argument("game")
@files_argument
@click.option("--kind", required=True, type=click.Choice(["faq", "errata", "expansion", "rules"]))
@click.option("--title", default="", help="The document's name in citations.")
def attach(game: str, files: tuple[Path, ...], kind: str, title: str) -> None:
    """Add a document to a game: an FAQ, errata, an expansion or the publisher's rules."""
    _report("Attached to", open_library().attach(game, _uploads(files), kind, title))


@click.command()
@click.argument("game")
@files_argument
@click.option("--document", default="rules", show_default=True, help="Which document, by its id.")
def replace(game: str, files: tuple[Path, ...], document: str) -> None:
    """Replace a game's rules, or another of its documents, keeping links and history."""
    _report("Replaced in", open_library().replace(game, _uploads(files), document))


@click.command()
@click.argument("game")
@click.argument("title")
def rename(game: str, title: str) -> None:
    """Change a game's title. Its slug and its links stay."""
    click.echo(f"Renamed {game} to {open_library().rename(game, title).title}.")


@click.command()
@click.argument("game")
@click.argument("picture", type=click.Path(path_type=Path, readable=False))
def cover(game: str, picture: Path) -> None:
    """Give a game a picture for its cover."""
    from rulespal.library import Upload

    open_library().set_cover(game, Upload.of_path(picture))
    click.echo(f"Changed the cover of {game}.")


@click.command()
@click.argument("game")
@click.option("--document", help="Remove only this document, by its id.")
def remove(game: str, document: str | None) -> None:
    """Remove an imported game with its tables, or one document of any game."""
    if document is None:
        open_library().remove(game)
        click.echo(f"Removed {game}.")
    else:
        open_library().remove_document(game, document)
        click.echo(f"Removed {document} from {game}.")


def _uploads(paths: tuple[Path, ...]) -> list["Upload"]:
    from rulespal.importing.limits import MAX_FILE_BYTES
    from rulespal.library.uploads import Upload, uploads_in

    if paths == (Path("-"),):
        return [Upload.of_bytes("pasted.txt", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))]
    return list(uploads_in(paths))


def _report(verb: str, imported: "Imported") -> None:
    game, document = imported.game, imported.document
    count = len(document.sections)
    sections = f"{count} sections" if count > 1 else "1 section"
    click.echo(f"{verb} {game.title} ({game.slug}): document {document.id}, {sections}.")
    if imported.notice:
        click.echo(imported.notice, err=True)


COMMANDS = (games, show, add, attach, replace, rename, cover, remove)
