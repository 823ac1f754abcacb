"""Looking after a library: clearing out old tables, and checking that all its parts work."""

import io
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.util import find_spec
from typing import NamedTuple

import msgspec
from PIL import Image, ImageDraw, ImageFont

from rulespal import llm
from rulespal.errors import RulesPalError, UnavailableError
from rulespal.importing.child import read_book
from rulespal.importing.formats import File
from rulespal.importing.limits import MAX_FILE_BYTES, MEGABYTE
from rulespal.library.library import Library
from rulespal.library.token import owner_token
from rulespal.lookup.loader import ModelLoader
from rulespal.settings import Settings
from rulespal.store import backup, tables
from rulespal.store.database import Database

TABLES_AT_A_TIME = 100  # so that players' messages are stored in between
_DAY_SECONDS = 24 * 3600


class Finding(NamedTuple):
    part: str
    works: bool
    text: str


def purge(settings: Settings, days: int) -> int:
    """Delete the tables that have not changed for so many days, and say how many."""
    backup.existing(settings.data)
    total = 0
    with closing(Database(settings.data)) as database:
        while True:
            with database.transaction() as db:
                total += (removed := tables.remove_idle(db, days * _DAY_SECONDS, TABLES_AT_A_TIME))
            if removed < TABLES_AT_A_TIME:
                database.settle()
                return total


def examine(settings: Settings) -> Iterator[Finding]:
    """Try each part for real. An optional one that is off is not a failure."""
    checks: dict[str, Callable[[Settings], str]] = {
        "Library": _library,
        "Model": _model,
        "OCR": _ocr,
        "LLM": llm.check,
    }
    for part, check in checks.items():
        try:
            yield Finding(part, True, check(settings))
        except (RulesPalError, OSError, sqlite3.DatabaseError, msgspec.DecodeError) as error:
            yield Finding(part, False, str(error))


def _library(settings: Settings) -> str:
    with closing(Database(settings.data)) as database:
        if fault := backup.damage(database.db.conn):
            message = f"{database.path} is damaged: {fault}. Restore a backup."
            raise UnavailableError("library_damaged", message)
        with database.transaction():  # which fails if it is locked or read-only
            owner_token(settings)
    free = shutil.disk_usage(settings.data).free
    if free < MAX_FILE_BYTES:
        raise UnavailableError("disk_full", f"Its disk has only {free // MEGABYTE} MB free.")
    library = Library(settings)
    with closing(library.database):
        books = [library.rulebook(game.slug).slug for game in library.games()]
    size = database.path.stat().st_size / MEGABYTE
    return f"{len(books)} games, {size:,.1f} MB at {database.path}; {free // MEGABYTE:,} MB free."


def _model(settings: Settings) -> str:
    """Loading it fetches any file that is missing or damaged, and encodes a word."""
    loader = ModelLoader(settings)
    loader.start(wait=True)
    if loader.model is None:
        raise UnavailableError("model_unavailable", f"{loader.problem} Lookup is by keywords only.")
    return f"Loaded from {settings.model or settings.cache}."


def _ocr(settings: Settings) -> str:
    if not find_spec("rapidocr"):
        return "Off. To import scans and photos, run pip install '.[ocr]' in the clone."
    picture, png = Image.new("RGB", (900, 200), "white"), io.BytesIO()
    words = "Shuffle the deck and deal five cards to each player."
    ImageDraw.Draw(picture).text((50, 80), words, "black", ImageFont.load_default(30))
    picture.save(png, "PNG")
    try:
        sections = read_book([File("sample.png", png.getvalue())]).sections
    except RulesPalError as error:
        raise UnavailableError("ocr_broken", f"A sample picture was not read: {error}") from error
    if not any("cards" in section.text for section in sections):
        raise UnavailableError("ocr_broken", "A sample picture was misread.")
    return "Read a sample picture."
