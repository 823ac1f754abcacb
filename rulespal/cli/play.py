"""The commands for playing: serve the site, or ask one question."""

import dataclasses
import os
import sys
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from rulespal.cli.terminal import lines
from rulespal.settings import Settings

if TYPE_CHECKING:
    from rulespal.chat.reply import Reply
    from rulespal.rulebook import Citation


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="The port."
)
@click.option("--lan", is_flag=True, help="Serve the home network, and show a QR code for phones.")
@click.option("--no-browser", is_flag=True, help="Don't open a browser.")
def serve(host: str | None, port: int, lan: bool, no_browser: bool) -> None:
    """Serve the site and the API."""
    from rulespal.library import Library
    from rulespal.web import server

    if lan and host:
        raise click.UsageError("Give --lan or --host, not both.")
    settings = Settings.from_environment()
    with server.listen(server.EVERY_ADDRESS if lan else host or "127.0.0.1", port) as listener:
        if lan and not settings.url:
            url = f"http://{server.home_network_address()}:{listener.getsockname()[1]}"
            settings = dataclasses.replace(settings, url=url)
        if host:
            settings = dataclasses.replace(settings, hosts=(*settings.hosts, host))
        library = Library(settings)
        click.echo(f"RulesPal is at {server.local_url(listener)} (Ctrl+C stops it)")
        if lan:
            _show_to_phones(settings.url)
        if sys.stdout.isatty() and not no_browser:
            _open_browser(server.local_url(listener))
        server.run(library, listener)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("game")
@click.argument("message")
@click.option("--json", "wants_json", is_flag=True, help="Print JSON, as the API does.")
def ask(game: str, message: str, wants_json: bool) -> None:
    """Get one reply about a game, with no server."""
    import msgspec

    from rulespal.chat import conversation
    from rulespal.chat.seat import open_table
    from rulespal.library import Library

    library = Library(Settings.from_environment())
    seat = open_table(library, game)
    message = conversation.checked(message)
    library.lookup.start(wait=True)
    reply = conversation.ask(seat, message)
    if wants_json:
        click.echo(msgspec.json.format(msgspec.json.encode(reply).decode()))
    else:
        click.echo(lines("\n\n".join(filter(None, _paragraphs(reply)))))


def _show_to_phones(url: str) -> None:
    import segno

    click.echo(f"Phones on this network can open {url}")
    segno.make(url, micro=False).terminal(compact=True)
    sys.stdout.flush()


def _open_browser(url: str) -> None:
    import webbrowser

    # With no desktop, the only browsers are those that would take over the terminal.
    wanted = any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    if wanted or sys.platform in ("win32", "darwin"):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _paragraphs(reply: "Reply") -> Iterator[str]:
    if not any(citation.quote == reply.text for citation in reply.citations):
        yield reply.text
    if ruling := reply.ruling:
        yield f"Understood: {ruling.understood}"
        yield "\n".join(f"Assumed: {fact}" for fact in ruling.assumed)
        yield "\n".join(f"{n}. {step.text}" for n, step in enumerate(ruling.steps, 1))
        yield "\n".join(f"- {each.text} {each.outcome}" for each in ruling.alternatives)
    for citation in reply.citations[:1] if reply.ruling else reply.citations:
        yield f"“{citation.quote}”\n  {_place(citation)}"
    yield reply.notice


def _place(citation: "Citation") -> str:
    page = f"page {citation.page}" if citation.page else ""
    return " · ".join(filter(None, (citation.document, citation.title, citation.rule, page)))


COMMANDS = (serve, ask)
