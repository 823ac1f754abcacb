"""The reader's process: does one job from standard input and answers on standard output."""

import faulthandler
import os
import re
import sys
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing.formats import Format, decode, format_of
from rulespal.importing.html import read_html
from rulespal.importing.jobs import COVER_PIXELS, REFUSED, Book, Draw, Drawn, Read, Refusal
from rulespal.importing.outline import outline
from rulespal.importing.pieces import Piece
from rulespal.importing.text import read_text

_HEADING_ID = re.compile(r" \{#[\w-]+\}$", re.MULTILINE)

# Each reader is imported when it is needed, since this process starts anew for every file.


def main(step_seconds: float) -> int:
    def tick() -> None:
        """Allow time for one more step. The watchdog is a thread that no reader can block."""
        faulthandler.dump_traceback_later(step_seconds, exit=True)

    tick()
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answers:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no answer
        job = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Read | Draw)
        answer: Book | Drawn | Refusal
        try:
            answer = read(job, tick) if isinstance(job, Read) else draw(job)
        except BadInputError as error:
            answer = Refusal(error.code, error.message, isinstance(error, TooLargeError))
        answers.write(msgspec.msgpack.encode(answer))
    return REFUSED if isinstance(answer, Refusal) else 0


def read(job: Read, tick: Callable[[], None] = lambda: None) -> Book:
    contents = [file.content for file in job.files]
    format = format_of(contents[0])
    if format not in ("pdf", "photo"):
        return replace(outline(_read_flowing(format, contents[0])), format=format)
    from rulespal.importing.printed.book import read_pdf, read_photos

    pieces, notice = read_pdf(contents[0], tick) if format == "pdf" else read_photos(contents, tick)
    tick()
    book = outline(pieces)
    cover = draw(Draw(job.files, 1, COVER_PIXELS)).jpeg
    return replace(book, format=format, notice=notice, cover=cover)


def _read_flowing(format: Format, content: bytes) -> list[Piece]:
    if format == "docx":
        from rulespal.importing.docx import read_docx

        return read_docx(content)
    if format == "markdown":
        from rulespal.importing.markdown import read_markdown

        return read_markdown(_HEADING_ID.sub("", decode(content)))
    return read_html(decode(content)) if format == "html" else read_text(decode(content))


def draw(job: Draw) -> Drawn:
    from rulespal.importing.printed import pdf, pictures

    contents = [file.content for file in job.files]
    if format_of(contents[0]) == "pdf":
        picture = pdf.render(pdf.numbered_page(pdf.open_pdf(contents[0]), job.page), job.pixels)
    else:
        picture = pictures.open_photo(*pictures.frames(contents)[job.page - 1], job.pixels)
    return Drawn(pictures.as_jpeg(picture))


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
