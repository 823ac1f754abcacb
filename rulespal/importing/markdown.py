"""Reads Markdown, by way of HTML, which it may also contain."""

import re

from markdown_it import MarkdownIt

from rulespal.importing.html import read_html
from rulespal.importing.pieces import Piece

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+---\n")


def read_markdown(text: str) -> list[Piece]:
    # Every line break is passed on, so that trailing spaces make no difference.
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    return read_html(markdown.render(_FRONT_MATTER.sub("", text)))
