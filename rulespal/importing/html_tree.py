"""A forgiving tree of a web page, without the parts that are not there to be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

_MAX_DEPTH = 120
_VOID = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
_UNREAD = re.compile(
    r"script|style|template|noscript|iframe|object|svg|canvas|audio|video|nav|footer|dialog"
    r"|select|textarea|del|s"
)
_UNREAD_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "menu"}
_UNREAD_CLASS = re.compile(
    r"(^|\s)(nav|navbar|navbox|menu|breadcrumbs?|toc|(site-)?footer|site-header|comments|ads?"
    r"|advert\w*|cookie-(banner|notice|consent)|mw-editsection|headerlink|sr-only)(\s|$)"
)
# A start tag: the open tags that it ends, and those that it cannot see past.
_IMPLIED_ENDS = {
    "li": ({"li"}, {"ul", "ol"}),
    "dt": ({"dt", "dd"}, {"dl"}),
    "dd": ({"dt", "dd"}, {"dl"}),
    "tr": ({"tr"}, {"table"}),
    "td": ({"td", "th"}, {"table"}),
    "th": ({"td", "th"}, {"table"}),
    "p": ({"p"}, {"div", "li", "td", "blockquote"}),
}


@dataclass
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def find(self, *tags: str) -> Iterator["Element"]:
        """The outermost elements within this one that have one of these tags."""
        for child in self.children:
            if isinstance(child, Element):
                yield from [child] if child.tag in tags else child.find(*tags)

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    @property
    def letters(self) -> int:
        return len("".join(self.text.split()))


def parse(html: str) -> Element:
    builder = _Builder()
    builder.feed(html.replace("<![", "<!-["))  # a comment, as in a browser: HTMLParser would raise
    builder.close()
    root = builder.open[0]
    _prune(root, root.letters)
    return root


def _prune(element: Element, page_letters: int) -> None:
    kept: list[Element | str] = []
    for child in element.children:
        if isinstance(child, Element):
            # A wrapper of most of the page is the page, whatever it is called.
            if _is_furniture(child) and child.letters < page_letters / 2:
                continue
            _prune(child, page_letters)
        kept.append(child)
    element.children = kept


def _is_furniture(element: Element) -> bool:
    get = element.attributes.get
    names = f"{get('class', '')} {'' if re.fullmatch('h[1-6]', element.tag) else get('id', '')}"
    return get("role") in _UNREAD_ROLES or bool(_UNREAD_CLASS.search(names.lower()))


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _IMPLIED_ENDS:
            self._end(*_IMPLIED_ENDS[tag])
        element = Element(tag, {name: value or "" for name, value in attrs})
        unread = _UNREAD.fullmatch(tag)
        if not unread:
            self.open[-1].children.append(element)
        if unread or (not _VOID.fullmatch(tag) and len(self.open) < _MAX_DEPTH):
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self._end({tag}, set() if tag == "table" else {"table"})

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)

    def _end(self, tags: set[str], walls: set[str]) -> None:
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].tag in tags:
                del self.open[depth:]
                return
            if self.open[depth].tag in walls:
                return
