"""Reads a Word document, by way of HTML."""

import io
import zipfile

import mammoth

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing.formats import unknown_format
from rulespal.importing.html import read_html
from rulespal.importing.limits import MAX_UNPACKED_BYTES, MEGABYTE
from rulespal.importing.pieces import Piece

# People underline their headings as often as they embolden them.
_STYLES = "u => strong\np[style-name='Title'] => h1:fresh"


def read_docx(content: bytes) -> list[Piece]:
    try:
        _check_archive(content)
        converted = mammoth.convert_to_html(
            io.BytesIO(content),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        )
    except zipfile.BadZipFile as error:
        raise BadInputError("damaged_file", "The Word file is truncated or damaged.") from error
    return read_html(converted.value)


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise TooLargeError("file_too_large", f"The archive expands past the limit of {limit} MB.")
    if any(member.flag_bits & 1 for member in members):
        raise BadInputError("encrypted_file", "The archive is encrypted.")
    if not any(member.filename.startswith("word/document") for member in members):
        raise unknown_format()
