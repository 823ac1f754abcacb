"""Reads a web page: its text and its shape, never its markup."""

import re
from dataclasses import replace

from rulespal.importing.html_tree import Element, parse
from rulespal.importing.letters import clean, count_in
from rulespal.importing.pieces import Piece
from rulespal.importing.text import read_text

_BLOCK = re.compile(
    r"address|article|aside|body|center|dd|details|div|dl|fieldset|figcaption|figure|form"
    r"|header|hr|li|main|p|section|table|td|th|tr|caption|button|label"
)
_BOLD_STYLE = re.compile(r"font-weight:\s*(bold|[6-9]00)")
_LONGEST_CELL = 400  # a table with longer cells lays out the page


def read_html(html: str) -> list[Piece]:
    page = parse(html)
    walker = _Walker()
    walker.block(_content(page), Piece(""))
    return walker.pieces


def _content(page: Element) -> Element:
    """The page's main text where it marks one, and else all of it."""
    for tag in "article", "main":
        part = max(page.find(tag), key=lambda element: element.letters, default=None)
        if part and part.letters > page.letters * 0.7:
            return part
    return page


class _Walker:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._shape = Piece("")  # what the text being gathered will be
        self._text = ""
        self._bold = ""  # its emphasised start
        self._soft = False
        self._lists = 0

    def block(self, element: Element, shape: Piece, bold: bool = False) -> None:
        self._flush()
        outer, self._shape = self._shape, shape
        self._children(element, bold)
        self._flush()
        self._shape = outer

    def _children(self, element: Element, bold: bool) -> None:
        for child in element.children:
            if isinstance(child, Element):
                self._element(child, bold)
                continue
            if bold and self._text.strip() == self._bold.strip():
                self._bold = self._text + child
            self._text += child

    def _element(self, element: Element, bold: bool) -> None:
        tag = element.tag
        if re.fullmatch("h[1-6]", tag):
            self.block(element, Piece("", "heading", int(tag[1])))
        elif tag in ("ul", "ol"):
            self._list(element)
        elif tag == "table" and (rows := _rows(element)):
            for caption in element.find("caption"):
                self.block(caption, Piece(""))
            self._flush()
            self.pieces += rows
        elif tag == "pre":
            self._flush()
            self.pieces += read_text(element.text)
        elif tag == "blockquote":
            self.block(element, Piece("", "quote"))
        elif tag in ("dt", "summary"):
            self.block(element, Piece(""), bold=True)
        elif tag == "br":
            self._line_break()
        elif _BLOCK.fullmatch(tag):
            self._break()
            self._children(element, bold)
            self._break()
        elif tag == "img":
            self._text += _icon(element)
        elif tag != "title":
            styled = _BOLD_STYLE.search(element.attributes.get("style", ""))
            self._children(element, bold or tag in ("b", "strong") or bool(styled))

    def _list(self, element: Element) -> None:
        self._flush()
        led_in = self.pieces and self.pieces[-1].text.endswith(":")
        if _is_menu(element) and not led_in:
            return
        start = element.attributes.get("start", "")
        number = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
        self._lists += 1
        for child in element.children:
            if isinstance(child, Element) and child.tag == "li":
                style = element.attributes.get("type", "1")
                marker = f"{count_in(style, number)}." if element.tag == "ol" else ""
                self.block(child, Piece("", "item", self._lists - 1, marker))
                number += 1
            else:
                self._children(Element("", children=[child]), bold=False)
        self._flush()
        self._lists -= 1

    def _line_break(self) -> None:
        if self._shape.kind == "item":
            self._text += " "
            return
        after_text = bool(self._text.strip())
        self._break()
        self._soft = after_text

    def _break(self) -> None:
        if self._shape.kind in ("heading", "item"):
            self._text += " "
        else:
            self._flush()

    def _flush(self) -> None:
        if text := clean(self._text):
            bold = len(clean(self._bold))
            self.pieces.append(
                replace(self._shape, text=text, bold=bold, soft=self._soft, spans=[])
            )
            if self._shape.kind == "item":
                self._shape = Piece("")  # what follows a nested list is not the item again
        self._text = self._bold = ""
        self._soft = False


def _icon(image: Element) -> str:
    """An icon in a sentence stands for a word; a picture's description is no part of the rules."""
    words = image.attributes.get("alt", "")
    return f" {words} " if re.fullmatch(r"[\w$+-]{1,12}", words) else ""


def _is_menu(element: Element) -> bool:
    links = list(element.find("a"))
    return len(links) >= 3 and sum(link.letters for link in links) >= element.letters * 0.9


def _rows(table: Element) -> list[Piece]:
    """A table's rows, or none if it only lays out the page."""
    grid = [list(row.find("td", "th")) for row in table.find("tr")]
    if (
        max(map(len, grid), default=0) < 2
        or any(cell.letters > _LONGEST_CELL for row in grid for cell in row)
        or any(table.find("table", "h1", "h2", "h3"))
    ):
        return []
    rows = [
        Piece.row(
            [_cell(cell) for cell in row],
            header=position == 0 and all(map(_is_heading_cell, row)),
        )
        for position, row in enumerate(grid)
    ]
    return [row for row in rows if row.text]


def _is_heading_cell(cell: Element) -> bool:
    return cell.tag == "th" or sum(b.letters for b in cell.find("b", "strong")) == cell.letters


def _cell(cell: Element) -> str:
    walker = _Walker()
    walker.block(cell, Piece(""))
    return " ".join(piece.text for piece in walker.pieces)
