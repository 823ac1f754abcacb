"""Tells a file's format from its content, and decodes text."""

import codecs
import email
import re
from typing import Literal

from msgspec import Struct

from rulespal.errors import BadInputError, TooLargeError
from rulespal.importing.limits import MAX_FILE_BYTES, MEGABYTE

Format = Literal["pdf", "photo", "docx", "html", "markdown", "text"]

_PHOTO = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|RIFF....WEBP|GIF8[79]a|BM....\0{4}", re.S)
_UNSUPPORTED = (
    (rb"\xd0\xcf\x11\xe0", "an old or encrypted Word file: save it as a plain DOCX or a PDF"),
    (rb"\{\\rtf", "an RTF file: save it as DOCX or PDF"),
    (rb"....ftyp(hei[cx]|mif1)", "a HEIC photo: save it as JPEG"),
)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = [f"cp{page}" for page in (*range(1250, 1258), 874, 932, 936, 949, 950)]
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_HTML = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_HTML_BLOCK = re.compile(r"</?(?:p|div|h[1-6]|li|tr|br)\b[^<>]*>", re.IGNORECASE)
_MARKDOWN = re.compile(
    r"^ {0,3}#{1,6} +\w|\w.*\n {0,3}(?:===+|---+)$|\*\*\w[^*\n]*\*\*|\]\((?:http|#)|^\|[ :|-]+\|$",
    re.MULTILINE,
)


class File(Struct, frozen=True):
    """A file as the owner gave it. Its name is only a label."""

    name: str
    content: bytes


def is_photo(start: bytes) -> bool:
    return bool(_PHOTO.match(start))


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // MEGABYTE
        raise TooLargeError("file_too_large", f"The file is over the limit of {limit} MB.")


def format_of(content: bytes) -> Format:
    if not content:
        raise BadInputError("empty_file", "The file is empty.")
    if re.search(rb"(?:^|[\r\n\0]|\xef\xbb\xbf)\s*%PDF-\d", content[:1024]):
        return "pdf"
    if is_photo(content):
        return "photo"
    if content.startswith(b"PK\x03\x04"):
        return "docx"
    for signature, what in _UNSUPPORTED:
        if re.match(signature, content, re.DOTALL):
            raise BadInputError("unknown_format", f"The file is {what}.")
    text = decode(content)
    if re.match(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', text):  # JSON is data, not a book
        raise unknown_format()
    tagged = text.lstrip().startswith("<")
    if tagged and _HTML.search(text[:4000]):
        return "html"
    if _MARKDOWN.search("\n".join(line[:200] for line in text.split("\n", 5000)[:5000])):
        return "markdown"
    return "html" if len(_HTML_BLOCK.findall(text[:100_000])) > (0 if tagged else 5) else "text"


def decode(content: bytes) -> str:
    """Text in any usual encoding, with plain line ends and spaces."""
    content = _page_within(content)
    text = content.decode(_encoding(content), "replace")
    if len(_CONTROL.findall(text[:20_000])) > min(len(text), 20_000) * 0.02:
        raise unknown_format()
    text = re.sub("[\xa0\u2002-\u200a\u202f]", " ", re.sub("\r+\n|\r", "\n", text))
    text = re.sub("[\u200b\ufeff\x1a]|\x1b\\[[0-9;]*m", "", text)
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n") + "\n"


def unknown_format() -> BadInputError:
    return BadInputError(
        "unknown_format", "The file is not a PDF, DOCX, web page, Markdown, text or photo."
    )


def _page_within(content: bytes) -> bytes:
    """The page in an MHTML file, which is what a browser saves as "a single file"."""
    if not re.search(rb"^Content-Type: multipart/related", content[:2000], re.I | re.MULTILINE):
        return content
    for part in email.message_from_bytes(content).walk():
        page = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(page, bytes):
            return page
    raise unknown_format()


def _encoding(content: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    sample = content[:20_000]
    for encoding, high_bytes in ("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2]):
        if sum(byte < 7 for byte in high_bytes) > len(high_bytes) * 0.7:
            return encoding
    text = content.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    if damaged * 10 <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf-8"
    return _code_page(content)


def _code_page(content: bytes) -> str:
    """The Western code page, unless another one reads better."""
    from charset_normalizer import from_bytes

    telling = b"\n".join(line for line in content.splitlines() if not line.isascii())[:100_000]
    if len(re.findall(rb"[\xc0-\xff]", telling)) < len(content[:100_000]) * 0.005:
        return "cp1252"  # curly quotes and the odd accent are too little to go on
    matches = from_bytes(telling, cp_isolation=_CODE_PAGES)
    best = matches.best()
    if best is None:
        raise unknown_format()
    western = [match for match in matches if "cp1252" in match.could_be_from_charset]
    as_good = western and western[0].chaos <= best.chaos
    return "cp1252" if as_good and western[0].coherence >= best.coherence - 0.05 else best.encoding
