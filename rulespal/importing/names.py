"""Names fit for a URL: a game's slug, a section's id, a passage's anchor."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

_CYRILLIC = str.maketrans(
    dict(zip("абвгдезиіклмнопрстуфыэ", "abvgdeziiklmnoprstufye", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya"}
    | {"ъ": "", "ь": "", "'": "", "’": ""}
)
_PAGE_PREFIX = "rp-"  # the site's own ids start with this


def slugify(text: str, limit: int = 48) -> str:
    """Lower-case ASCII words joined by single hyphens; empty if nothing can be spelled so."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_CYRILLIC)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[a-z0-9]+", bare))[:limit].strip("-")


class Names:
    """Hands out each name once; a second asker gets `name-2`."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._next: dict[str, count[int]] = {}

    def claim(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            name = f"{wanted}-{next(self._next.setdefault(wanted, count(2)))}"
        self._taken.add(name)
        return name

    def for_section(self, title: str, prefix: str = "") -> str:
        name = slugify(title) or "section"
        return self.claim(prefix + (f"section-{name}" if name.startswith(_PAGE_PREFIX) else name))
